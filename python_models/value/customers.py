"""How often each customer will come back.

A customer's state is its visits in the latest period. Each state has a Poisson rate, scaled by the
customer's own frequency. Churn is then learned from frequency and recency, as the later decline
that this chain leaves unexplained, so that it is not counted twice.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import optimize, special

from python_models.arrays import Floats, Ints
from python_models.value.chain import VISITS, future_visits, poisson_chain

_USUAL_CHURN = 0.025
_MOST_CUTS = 8
_LEAST_CHURN = 0.005


def describe(visits: pd.DataFrame, before: float = 0) -> pd.DataFrame:
    """latest_count, visit_count, tenure and recency by customer, `before` periods ago.

    `visits` has customer_id and periods_ago, a row per customer and day.
    """
    ago = visits["periods_ago"][visits["periods_ago"] >= before] - before
    by_customer = ago.groupby(visits["customer_id"])
    return pd.DataFrame(
        {
            "latest_count": (ago < 1).groupby(visits["customer_id"]).sum(),
            "visit_count": by_customer.size(),
            "tenure": by_customer.max(),
            "recency": by_customer.min(),
        }
    )


@dataclass(frozen=True)
class CustomerModel:
    state_weights: Floats
    rate_weights: Floats
    churn_weights: Floats

    def rates(self, customers: pd.DataFrame) -> Floats:
        return np.exp((_traits(customers)[:, :2] @ self.rate_weights)[:, None] + self.state_weights)

    def churn(self, customers: pd.DataFrame) -> Floats:
        return _churn(_traits(customers), self.churn_weights)

    def visits(self, customers: pd.DataFrame, periods: int) -> Floats:
        """Expected visits (customers, periods)."""
        return self.staying_visits(customers, periods) * (1 - self.churn(customers))[
            :, None
        ] ** np.arange(periods)

    def staying_visits(self, customers: pd.DataFrame, periods: int) -> Floats:
        rates = self.rates(customers)
        chain, state, visits = poisson_chain(rates), np.eye(len(VISITS))[_state(customers)], []
        for _ in range(periods):
            visits.append((state * rates).sum(axis=1))
            state = np.einsum("cs,cst->ct", state, chain)
        return np.column_stack(visits)

    def lifetime_visits(self, customers: pd.DataFrame, discount: float) -> Floats:
        return future_visits(
            _state(customers), self.rates(customers), self.churn(customers), discount
        )


def fit_customers(visits: pd.DataFrame) -> CustomerModel:
    """Learn from each past period's end what followed it. Needs more than one period of history."""
    cuts = range(1, min(int(np.ceil(visits["periods_ago"].max())), _MOST_CUTS + 1))
    if not cuts:
        raise ValueError("The history must be longer than one period.")
    counts = pd.crosstab(
        visits["customer_id"], np.minimum(visits["periods_ago"] // 1, _MOST_CUTS)
    ).reindex(columns=range(_MOST_CUTS), fill_value=0)
    past = [describe(visits, cut) for cut in cuts]
    later = np.vstack(
        [
            np.pad(
                counts.loc[own.index].to_numpy(float)[:, cut - 1 :: -1],
                ((0, 0), (0, cuts[-1] - cut)),
                constant_values=np.nan,
            )
            for cut, own in zip(cuts, past, strict=True)
        ]
    )
    customers = pd.concat(past)
    traits = _traits(customers)
    design = np.column_stack([np.eye(len(VISITS))[_state(customers)], traits[:, :2]])

    def rate_cost(weights: Floats) -> tuple[float, Floats]:
        log_rate = np.minimum(design @ weights, 20)
        cost = (np.exp(log_rate) - later[:, 0] * log_rate).sum() + weights @ weights / 2
        return cost, design.T @ (np.exp(log_rate) - later[:, 0]) + weights

    weights = optimize.minimize(rate_cost, np.zeros(design.shape[1]), jac=True).x
    model = CustomerModel(weights[: len(VISITS)], weights[len(VISITS) :], np.zeros(traits.shape[1]))
    staying = model.staying_visits(customers, later.shape[1]) * ~np.isnan(later)
    # The cooling after a first purchase happens once, and would overstate the churn of a lifetime.
    is_settled = customers["tenure"].to_numpy()[:, None] >= 1
    lag, actual, staying = (
        np.arange(later.shape[1]),
        np.nan_to_num(later) * is_settled,
        staying * is_settled,
    )

    def churn_cost(weights: Floats) -> float:
        log_staying = np.log1p(-_churn(traits, weights))[:, None] * lag
        # Customers' counts scatter more than Poisson ones, so each is given a third of the weight.
        return float(
            (staying * np.exp(log_staying) - actual * log_staying).sum() / 3 + weights @ weights / 2
        )

    return CustomerModel(
        model.state_weights,
        model.rate_weights,
        optimize.minimize(churn_cost, model.churn_weights).x,
    )


def _state(customers: pd.DataFrame) -> Ints:
    return np.minimum(customers["latest_count"].to_numpy(np.int64), VISITS[-1])


def _traits(customers: pd.DataFrame) -> Floats:
    frequency = np.log((customers["visit_count"] - 0.5) / (customers["tenure"] + 1))
    return np.column_stack([np.ones(len(customers)), frequency, np.log1p(customers["recency"])])


def _churn(traits: Floats, weights: Floats) -> Floats:
    return _LEAST_CHURN + (0.99 - _LEAST_CHURN) * special.expit(
        traits @ weights + special.logit(_USUAL_CHURN)
    )
