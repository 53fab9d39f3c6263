"""Forecast counts with their 90% prediction intervals, from the replicates of a simulation.

Where only a share of the objects was walked, the replicates scatter more than the real counts
would. A one-way analysis of variance, by world, takes that extra scatter out again.
"""

from dataclasses import dataclass, replace

import numpy as np

from python_models.arrays import Floats
from python_models.bounds import BOUND_DEVIATIONS, BOUND_SHARES
from python_models.forecast.sampling import REPLICATES_PER_WORLD

_ROUNDING_ERROR = 1e-9
_FEW_WALKERS = 30  # In one replicate.
_CLEAR_ERRORS = 2  # Standard errors.


@dataclass(frozen=True)
class Counts:
    """Forecasts, as arrays (horizons, quantities) whose columns `Layout` describes.

    Attributes:
        mean: The expected value.
        low: With `high`, the bounds of the 90% interval.
        traffic: The part of each value that depends on the rates.
        ceiling: By quantity, what no widening may exceed.
    """

    mean: Floats
    low: Floats
    high: Floats
    traffic: Floats
    ceiling: Floats | float = np.inf

    def widened(self, drift: Floats) -> "Counts":
        """Allow for rates that are off by the share `drift` (horizons,) at the 90% level.

        That error is independent of the simulated ones, so the two are added in quadrature.
        """
        extra = drift[:, None] * self.traffic
        low = self.mean - np.hypot(self.mean - self.low, extra)
        high = np.minimum(self.mean + np.hypot(self.high - self.mean, extra), self.ceiling)
        low = np.where(self.low >= 0, np.maximum(low, 0), low)
        return replace(self, low=low, high=np.maximum(high, self.high))

    def whole(self) -> "Counts":
        """With the bounds rounded to whole numbers, but never past the mean."""
        low = np.minimum(np.floor(self.low + 0.5), np.floor(self.mean + _ROUNDING_ERROR))
        high = np.maximum(np.floor(self.high + 0.5), self.mean)
        return replace(self, low=low, high=high)


def variance_within_worlds(values: Floats) -> Floats:
    """By entry, how much replicates of one world differ, from `values` (replicates, entries)."""
    by_world = values.reshape(-1, REPLICATES_PER_WORLD, *values.shape[1:])
    return by_world.var(axis=1, ddof=1).mean(axis=0)


def mean_and_bounds(
    values: Floats,
    within: Floats,
    true_within: Floats | None,
    rough_between: Floats | None,
    *,
    may_be_negative: bool,
) -> tuple[Floats, Floats, Floats]:
    """By entry, the mean of `values` (replicates, entries) and its low and high bounds.

    `within` is their variance within worlds. `true_within` is what that would be had every object
    been walked, or None if every object was. `rough_between` is None unless worlds come as twins.
    Then it is about the variance between worlds, or NaN where that is not known beforehand.
    """
    mean = values.mean(axis=0)
    if true_within is None:
        low, high = np.quantile(values, BOUND_SHARES, axis=0)
    else:
        variance = values.var(axis=0, ddof=1)
        between_worlds, of_the_mean = variance - within, variance / len(values)
        if rough_between is not None:
            between_worlds, of_the_mean = _between_twins(values, rough_between), 2 * of_the_mean
        between_worlds = np.maximum(between_worlds, 0)
        # Few distinct values make ragged quantiles, so the bounds are those of a normal.
        half_width = BOUND_DEVIATIONS * np.sqrt(between_worlds + true_within + of_the_mean)
        low, high = mean - half_width, mean + half_width
    if not may_be_negative:
        mean, low = np.maximum(mean, 0), np.maximum(low, 0)
    return mean, np.minimum(low, mean), np.maximum(high, mean)


def _between_twins(values: Floats, rough: Floats) -> Floats:
    """By entry, the variance between worlds: half the covariance of twins' two differences.

    Chance mostly cancels within each difference, and what is left is independent between the two.
    Where few walkers take part, that estimate is itself too much a matter of chance. There the
    `rough` one stands, unless the twins clearly differ by more.
    """
    by_twins = values.reshape(-1, 2, REPLICATES_PER_WORLD, *values.shape[1:])
    differences = by_twins[:, 0] - by_twins[:, 1]
    halves = differences[:, 0] * differences[:, 1] / 2
    simulated = halves.mean(axis=0)
    at_least = simulated - _CLEAR_ERRORS * halves.std(axis=0) / np.sqrt(len(halves))
    # A count of n walkers has a relative variance of about 1 / n.
    is_rare = values.mean(axis=0) ** 2 < _FEW_WALKERS * values.var(axis=0)
    return np.where(is_rare & ~np.isnan(rough), np.maximum(rough, at_least), simulated)
