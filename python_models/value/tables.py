"""One process's customer model as a table, with the notes that go with it."""

import pandas as pd

from python_models.steps import NOTES, note_table
from python_models.value.customers import fit_customers
from python_models.wording import counted

_FEWEST_CUSTOMERS = 20  # With fewer to learn from, the model would be mostly its priors.
_DAYS_PER_YEAR = 365.25
# For each column of the cells that is worth a note: what it counts, and what to say of those.
_REMARKS = {
    "one_time_count": ("customer", "came only once"),
    "refund_count": ("refund", "counted against value, and not as visits"),
    "unweighed_count": ("order", "had no weight, and counted at the usual value"),
}


def customer_tables(
    cells: pd.DataFrame,
    visits: pd.DataFrame,
    *,
    period_days: float,
    discount_rate: float,
    counts_only_successes: bool,
) -> dict[str, pd.DataFrame]:
    """The futures of the cells that have visited, or only notes if too few customers are old enough.

    `cells` have the columns that `describe` gives, and the counts that the notes speak of. `visits`
    is as `describe` takes it, and `discount_rate` is yearly.
    """
    notes = _notes(cells, counts_only_successes=counts_only_successes)
    if visits["customer_id"][visits["periods_ago"] > 1].nunique() < _FEWEST_CUSTOMERS:
        notes["too_little_data"] = (
            f"Future values need {_FEWEST_CUSTOMERS} customers who first came "
            f"over {period_days:g} days ago (customer_period_days)."
        )
        return {NOTES: note_table(notes)}

    model = fit_customers(visits)
    visitors = cells[cells["visit_count"] > 0]
    discount_per_period = (1 + discount_rate) ** (period_days / _DAYS_PER_YEAR) - 1
    futures = visitors.assign(
        churn_probability=model.churn(visitors),
        next_period_visits=model.visits(visitors, 1)[:, 0],
        discounted_visits=model.lifetime_visits(visitors, discount_per_period),
    )
    return {"cell_futures": futures, NOTES: note_table(notes)}


def _notes(cells: pd.DataFrame, *, counts_only_successes: bool) -> dict[str, str]:
    notes = {}
    for column, (noun, remark) in _REMARKS.items():
        if count := cells[column].sum():
            notes[column] = f"{counted(count, noun)} {remark}."
    if not cells["weighed_count"].any():
        notes["unweighed_count"] = "For customers' values, name the orders' amounts: --weight COL."
    if counts_only_successes:
        notes["successes_only"] = "Customers' visits and values count only orders that succeeded."
    return notes
