"""Markov reward processes, as Pfeifer and Carraway use them for customer lifetime value."""

import numpy as np
from scipy import special

from python_models.arrays import Floats, Ints

STATES = np.arange(5)  # Visits in a period. The last state is four or more.


def chain_value(transitions: Floats, rewards: Floats, churn: Floats, discount: float) -> Floats:
    """The present value of starting in each state, today's reward included, as (chains, states).

    V = (I - (1 - c) P / (1 + d))^-1 r, for `transitions` P (chains, states, states), `rewards` r
    (chains, states), `churn` c (chains,) and the `discount` d per period. What a row of P lacks of
    1 leaves the chain, and earns nothing more.
    """
    carried_over = transitions * ((1 - churn) / (1 + discount))[:, None, None]
    identity = np.eye(rewards.shape[1])
    return np.linalg.solve(identity - carried_over, rewards[..., None])[..., 0]


def poisson_chain(rates: Floats) -> Floats:
    """Transitions (..., states, states), if each state's next visits are Poisson with its rate."""
    rates, counts = rates[..., None], STATES[:-1]
    exactly = np.exp(special.xlogy(counts, rates) - rates - special.gammaln(counts + 1))
    more = np.maximum(1 - exactly.sum(axis=-1, keepdims=True), 0)
    return np.concatenate([exactly, more], axis=-1)


def future_visits(state: Ints, rates: Floats, churn: Floats, discount: float) -> Floats:
    """Discounted visits over a geometric lifetime, for customers with `rates` (customers, states).

    A state's reward is the next period's visits, and so is discounted once more. Churn applies from
    the second period on: the first period's rates already reflect those who left.
    """
    values = chain_value(poisson_chain(rates), rates, churn, discount)
    return values[np.arange(len(state)), state] / (1 + discount)
