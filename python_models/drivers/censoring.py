"""Two ways to allow for what has not ended yet: fill it in, or let the rest stand for it."""

import numpy as np

from python_models.arrays import Flags, Floats, ratio, tail_sums

_MOST_WEIGHT = 10  # No object stands for more of those that are too young to tell.


def completed(values: Floats, is_censored: Flags, weights: Floats) -> tuple[Floats, Floats]:
    """Each censored value as the Kaplan-Meier mean of those beyond it (Buckley and James).

    Also the share of the values' variance that each row has revealed: 1, unless it is censored.
    """
    order = np.lexsort((is_censored, values))
    ordered, is_open, ordered_weights = values[order], is_censored[order], weights[order]
    is_open[-1] = False  # Nothing is known beyond the largest.
    hazard = np.where(is_open, 0, ordered_weights / tail_sums(ordered_weights))
    mass = hazard * np.append(1, np.cumprod(1 - hazard)[:-1])
    mass_beyond = tail_sums(mass)
    mean = ratio(tail_sums(mass * ordered), mass_beyond)
    variance = ratio(tail_sums(mass * ordered**2), mass_beyond) - mean**2
    revealed = np.clip(1 - ratio(variance, variance[:1]), 0, 1)

    filled, known_share = np.empty((2, len(values)))
    filled[order] = np.where(is_open, np.maximum(mean, ordered), ordered)
    known_share[order] = np.where(is_open, revealed, 1)
    return filled, known_share


def with_the_undecided(
    ages: Floats, weights: Floats, undecided_ages: Floats, undecided_weights: Floats
) -> Floats:
    """The weights of objects that were decided at these ages, raised to stand for undecided ones too.

    Each of those passes its weight on to all that lasted longer (inverse probability of censoring
    weights, by Efron's redistribution to the right).
    """
    order = np.argsort(np.append(ages, undecided_ages), kind="stable")
    ordered = np.append(weights, undecided_weights)[order]
    later = tail_sums(ordered) - ordered
    passed_on = np.where(order >= len(ages), ratio(ordered, later), 0)
    growth = np.empty(len(order))
    growth[order] = np.exp(np.minimum(np.log1p(passed_on).cumsum(), np.log(_MOST_WEIGHT)))
    return weights * growth[: len(ages)]
