"""How often each customer will come back: a Markov chain of visits, with a geometric lifetime.

The next period's visits are a Poisson regression on the customer's state and overall frequency.
Churn is a logistic function of frequency and recency. It is fitted second, to the later decline
that the chain leaves unexplained, so that it is not counted twice. Both are posterior modes, under
standard normal priors on their coefficients.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import scipy  # It loads `optimize`, which is slow to import, only for a log that has customers.
from scipy import special

from python_models.arrays import Floats, Ints
from python_models.value.chain import STATES, future_visits, poisson_chain

# Churn lies between these bounds. The lower keeps a lifetime's visits finite with no discount.
_LEAST_CHURN = 0.005
_MOST_CHURN = 0.99
# Before any data, it is this share of the way from one to the other: 2.96% a period.
_PRIOR_CHURN_SHARE = 0.025
# How many past periods are learned from. More would be steadier, and slower to follow a change.
_MOST_CUTOFFS = 8
# Customers' counts scatter more than Poisson ones, so the likelihood of churn is divided by this.
_OVERDISPERSION = 3
_MOST_LOG_RATE = 20  # Keeps a wild step of the optimiser from overflowing.
_RATE_FEATURES = slice(2)  # The columns of `_features` that rates depend on: all but recency.


def describe(visits: pd.DataFrame, before: float = 0) -> pd.DataFrame:
    """latest_count, visit_count, tenure and recency by customer, as of `before` periods ago.

    `visits` has customer_id and periods_ago, a row per customer and day.
    """
    periods_ago = visits["periods_ago"][visits["periods_ago"] >= before] - before
    by_customer = periods_ago.groupby(visits["customer_id"])
    return pd.DataFrame(
        {
            "latest_count": (periods_ago < 1).groupby(visits["customer_id"]).sum(),
            "visit_count": by_customer.size(),
            "tenure": by_customer.max(),
            "recency": by_customer.min(),
        }
    )


@dataclass(frozen=True)
class CustomerModel:
    """The fitted coefficients. Every method takes customers as `describe` gives them.

    Attributes:
        state_coefficients: What each state adds to the log rate of visits.
        rate_coefficients: Of a constant and the log frequency, in that log rate.
        churn_coefficients: Of a constant, the log frequency and the log recency, in churn.
    """

    state_coefficients: Floats
    rate_coefficients: Floats
    churn_coefficients: Floats

    def rates(self, customers: pd.DataFrame) -> Floats:
        """(customers, states): the next period's expected visits, were they in each state."""
        by_customer = _features(customers)[:, _RATE_FEATURES] @ self.rate_coefficients
        return np.exp(by_customer[:, None] + self.state_coefficients)

    def churn(self, customers: pd.DataFrame) -> Floats:
        """Each customer's chance, in each period, of leaving for good."""
        return _churn(_features(customers), self.churn_coefficients)

    def visits(self, customers: pd.DataFrame, periods: int) -> Floats:
        """(customers, periods): the expected visits in each coming period."""
        still_there = (1 - self.churn(customers))[:, None] ** np.arange(periods)
        return self.visits_without_churn(customers, periods) * still_there

    def visits_without_churn(self, customers: pd.DataFrame, periods: int) -> Floats:
        """The same by the chain alone, as if no customer ever left."""
        rates = self.rates(customers)
        transitions = poisson_chain(rates)
        state_chances = np.eye(len(STATES))[_state(customers)]
        visits = []
        for _ in range(periods):
            visits.append((state_chances * rates).sum(axis=1))
            state_chances = np.einsum("cs,cst->ct", state_chances, transitions)
        return np.column_stack(visits)

    def lifetime_visits(self, customers: pd.DataFrame, discount: float) -> Floats:
        """Each customer's expected visits in all periods to come, at this `discount` per period."""
        return future_visits(
            _state(customers), self.rates(customers), self.churn(customers), discount
        )


def fit_customers(visits: pd.DataFrame) -> CustomerModel:
    """Learn from the end of each past period what followed it. `visits` must span over a period.

    Churn keeps its prior unless they span three: one for customers to settle, one whose visits
    the rates explain, and one to show a decline.
    """
    customers, later_visits = _past_customers(visits)
    model = _fit_rates(customers, later_visits[:, 0])
    return replace(model, churn_coefficients=_fit_churn(model, customers, later_visits))


def _past_customers(visits: pd.DataFrame) -> tuple[pd.DataFrame, Floats]:
    """Every customer as of each cut-off, and their visits in each period since (rows, periods).

    A cut-off is the end of a past period. Periods that have yet to come are NaN.
    """
    cutoff_count = min(int(np.ceil(visits["periods_ago"].max())) - 1, _MOST_CUTOFFS)
    if cutoff_count < 1:
        raise ValueError("The history must be longer than one period.")
    whole_periods_ago = np.minimum(visits["periods_ago"] // 1, _MOST_CUTOFFS)
    counts = pd.crosstab(visits["customer_id"], whole_periods_ago)
    counts = counts.reindex(columns=range(_MOST_CUTOFFS), fill_value=0)

    all_customers, all_later_visits = [], []
    for cutoff in range(1, cutoff_count + 1):
        customers = describe(visits, cutoff)
        newest_first = counts.loc[customers.index].to_numpy(float)[:, :cutoff]
        later_visits = np.full((len(customers), cutoff_count), np.nan)
        later_visits[:, :cutoff] = newest_first[:, ::-1]
        all_customers.append(customers)
        all_later_visits.append(later_visits)
    return pd.concat(all_customers), np.vstack(all_later_visits)


def _fit_rates(customers: pd.DataFrame, next_visits: Floats) -> CustomerModel:
    """The Poisson regression of the next period's visits, with churn left at its prior."""
    features = _features(customers)
    design = np.column_stack([np.eye(len(STATES))[_state(customers)], features[:, _RATE_FEATURES]])

    def cost_and_gradient(coefficients: Floats) -> tuple[float, Floats]:
        log_rate = np.minimum(design @ coefficients, _MOST_LOG_RATE)
        rate = np.exp(log_rate)
        cost = (rate - next_visits * log_rate).sum() + coefficients @ coefficients / 2
        return cost, design.T @ (rate - next_visits) + coefficients

    coefficients = scipy.optimize.minimize(cost_and_gradient, np.zeros(design.shape[1]), jac=True).x
    by_state, by_feature = np.split(coefficients, [len(STATES)])
    return CustomerModel(by_state, by_feature, np.zeros(features.shape[1]))


def _fit_churn(model: CustomerModel, customers: pd.DataFrame, later_visits: Floats) -> Floats:
    """The coefficients under which the chain's visits, thinned by churn, best fit the later ones."""
    features = _features(customers)
    period_count = later_visits.shape[1]
    # The cooling after a first purchase happens once, and would overstate the churn of a lifetime.
    is_settled = customers["tenure"].to_numpy() >= 1
    is_used = is_settled[:, None] & ~np.isnan(later_visits)
    expected = np.where(is_used, model.visits_without_churn(customers, period_count), 0)
    actual = np.where(is_used, later_visits, 0)

    def cost(coefficients: Floats) -> float:
        churn = _churn(features, coefficients)
        log_still_there = np.log1p(-churn)[:, None] * np.arange(period_count)
        poisson_cost = (expected * np.exp(log_still_there) - actual * log_still_there).sum()
        return float(poisson_cost / _OVERDISPERSION + coefficients @ coefficients / 2)

    return scipy.optimize.minimize(cost, model.churn_coefficients).x


def _state(customers: pd.DataFrame) -> Ints:
    return np.minimum(customers["latest_count"].to_numpy(np.int64), STATES[-1])


def _features(customers: pd.DataFrame) -> Floats:
    """(customers, 3): a constant, the log of visits per period, and the log of 1 + recency."""
    # Repeat visits, with half a visit and one period added so that a new customer has a rate too.
    frequency = (customers["visit_count"] - 0.5) / (customers["tenure"] + 1)
    return np.column_stack(
        [np.ones(len(customers)), np.log(frequency), np.log1p(customers["recency"])]
    )


def _churn(features: Floats, coefficients: Floats) -> Floats:
    share = special.expit(features @ coefficients + special.logit(_PRIOR_CHURN_SHARE))
    return _LEAST_CHURN + (_MOST_CHURN - _LEAST_CHURN) * share
