"""Customer lifetime value: how many more visits each customer will make. SQL prices them.

- A *visit* is a day on which a customer ordered.
- A *period* is the unit of time here: `customer_period_days`, counted back from today.
- A customer's *state* is their number of visits in the latest period.
- *Tenure* is the periods since their first visit, and *recency* the periods since their last.
- *Churn* is the chance, in each period, that they leave for good.
- A *cell* is one row that stands for all customers with the same habits.

Start at `analysis`. `tables` makes its results, `customers` is the model, and `chain` has the
mathematics of Markov chains with rewards.
"""
