"""The value of a Markov chain with rewards."""

import numpy as np
from scipy import special

from python_models.arrays import Floats

VISITS = np.arange(5)  # The last state is four or more.


def chain_value(transition: Floats, rewards: Floats, discount: float) -> Floats:
    """V = (I - P / (1 + d))^-1 r, today's reward included. States that never pay again are worth 0."""
    is_live = ~((np.diag(transition) == 1) & (rewards == 0))
    values, live = np.zeros(len(rewards)), np.ix_(is_live, is_live)
    values[is_live] = np.linalg.solve(
        np.eye(is_live.sum()) - transition[live] / (1 + discount), rewards[is_live]
    )
    return values


def poisson_chain(rates: Floats) -> Floats:
    """From each state's rate (..., states), the chances of next period's visits (..., states, states)."""
    rates = rates[..., None]
    exact = np.exp(special.xlogy(VISITS[:-1], rates) - rates - special.gammaln(VISITS[:-1] + 1))
    return np.concatenate([exact, np.maximum(1 - exact.sum(axis=-1, keepdims=True), 0)], axis=-1)


def future_visits(state: np.ndarray, rates: Floats, churn: Floats, discount: float) -> Floats:
    """Discounted visits over a geometric lifetime, for customers with rates (customers, states).

    Churn applies from the second period on: the first period's rates already reflect those who left.
    """
    lasting = poisson_chain(rates) * ((1 - churn) / (1 + discount))[:, None, None]
    totals = np.linalg.solve(np.eye(len(VISITS)) - lasting, rates[..., None])[..., 0]
    return totals[np.arange(len(state)), state] / (1 + discount)
