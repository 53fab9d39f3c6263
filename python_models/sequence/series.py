"""A numeric series as a network from seasonal slots to levels, and what is unusual in it.

A slot is a place in the season, such as Tuesday, and a level is a range of values. Scoring is
prequential: each point is judged by the earlier ones alone. It is set against its slot's
exponentially weighted mean and variance, with Student's t for the tails.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from python_models.arrays import Flags, Floats, Ints, ratio, row_shares

LEVELS = 8  # More would tell finer changes, and take longer to learn.
# The levels span this share of the first points, or this many if that is more.
_WARM_UP_SHARE, _FEWEST_WARM_UP_POINTS = 0.15, 8

_DEGREES_OF_FREEDOM = 8  # Of Student's t. With fewer, the tails are heavier and alarms rarer.
# The p-values below which a point and a whole cycle are anomalies. Both trade missed incidents
# against false alarms.
_POINT_ALARM = 0.002
_CYCLE_ALARM = 0.005
_FEWEST_EARLIER = 4  # No alarm is raised until this many of the slot, or cycles, have been seen.

# One wild point must not hide the next, so a squared error is capped at this many mean ones.
_WILDEST = 10
# A slot's variance is shrunk towards that of all slots, which weighs as much as this many points.
_POOLED_POINTS = 6
_POINTS_PER_HALF_LIFE = 3  # Exponential weights are worth about 2.9 half-lives of equal ones.
_CURVE_POINTS = 2  # What the t curve weighs beside a slot's own counts of each level.
_LEVEL_SMOOTHING = 0.05  # Added to each count of the network, so that no level is impossible.

_CYCLE_TAILS = 3  # A Bonferroni factor: a cycle may be too high, too low or out of shape.
_SD_PER_MAD = 1.48  # A normal's standard deviation, in median absolute deviations.

_ENDLESS_MEMORY = 1e12  # pandas takes no infinite half-life.
_TINY = 1e-9  # Gives the levels and the spread of a constant series some width.
_LEAST_CHANCE = 1e-300  # Keeps its logarithm finite.


@dataclass(frozen=True)
class SeriesScores:
    """How unusual each point is, and what was learned by the end.

    Attributes:
        expected: By point, the mean of the earlier ones in its slot.
        z: By point, its distance from that in standard deviations.
        surprise: By point, minus the log of its chance, in nats.
        is_anomaly: By point, the verdict.
        network: P(level | slot), as (slots, levels).
        bounds: The values that divide the levels.
    """

    expected: Floats
    z: Floats
    surprise: Floats
    is_anomaly: Flags
    network: Floats
    bounds: Floats


def score_series(
    values: ArrayLike,
    slots: ArrayLike,
    *,
    memory: float = np.inf,
    least_sd: float = 0.0,
    echo: float = 8,
) -> SeriesScores:
    """Score each point of a series by the points before it.

    Args:
        values: The points, in time order.
        slots: Each point's place in the season, numbered from 0.
        memory: A point's weight halves after this many more of its slot.
        least_sd: The standard deviation that the values are known to have at least.
        echo: Incidents last, so a point's surprise is averaged with those before it, with a
            half-life of this many points. At 0 each point is scored alone.
    """
    series = pd.Series(np.asarray(values, dtype=float))
    slot = np.asarray(slots, dtype=np.int64)
    if series.empty or not np.isfinite(series).all() or len(slot) != len(series):
        raise ValueError("Give at least one value, all of them finite, and a slot for each.")
    bounds = _level_bounds(series, least_sd)
    level = np.searchsorted(bounds, series)

    earlier_count = series.groupby(slot).cumcount().to_numpy()
    expected = np.where(earlier_count > 0, _earlier_mean(series, slot, memory), series)
    variance = _earlier_variance(series - expected, slot, earlier_count, memory)
    sd = np.maximum(np.sqrt(variance), max(least_sd, _TINY))
    is_scored = earlier_count > 1
    z = np.where(is_scored, (series - expected) / sd, 0)
    tail = 2 * special.stdtr(_DEGREES_OF_FREEDOM, -np.abs(z))

    # The curve backs the slot's counts, so an unseen level surprises more the further off it is.
    level_count = series.groupby([slot, level]).cumcount().to_numpy()
    curve_chance = _curve_chance(level, bounds, expected, sd)
    level_chance = (level_count + _CURVE_POINTS * curve_chance) / (earlier_count + _CURVE_POINTS)
    # The outermost levels are open-ended, and how far into them a point lies counts too.
    surprise = np.where(is_scored, _surprise(level_chance * tail), 0)
    if echo:
        surprise = pd.Series(surprise).ewm(halflife=echo).mean().to_numpy()
    is_anomaly = (tail < _POINT_ALARM) & (earlier_count >= _FEWEST_EARLIER)
    return SeriesScores(expected, z, surprise, is_anomaly, _network(slot, level), bounds)


def score_cycles(z: Floats, cycle: Ints) -> tuple[Floats, Flags]:
    """The surprise and the verdict of each whole cycle, from its points' `z`.

    `cycle` numbers each point's cycle from 0. A cycle is unusual if its points lie to one side
    (Stouffer's sum) or are widely scattered (chi-square, made normal as by Wilson and Hilferty).
    Points are seldom independent, so both measures are scaled by how large earlier cycles' were.
    """
    size = np.bincount(cycle)
    shift = ratio(np.bincount(cycle, z), np.sqrt(size))
    mean_square = ratio(np.bincount(cycle, z**2), size)
    scatter = (np.cbrt(mean_square) - 1) * np.sqrt(9 * size / 2)
    distances = np.column_stack([np.abs(shift), np.maximum(scatter, 0)])
    earlier_medians = pd.DataFrame(distances).expanding().median().shift().fillna(0).to_numpy()
    distance = (distances / np.maximum(_SD_PER_MAD * earlier_medians, 1)).max(axis=1)
    tail = np.minimum(_CYCLE_TAILS * special.stdtr(_DEGREES_OF_FREEDOM, -distance), 1)
    return _surprise(tail), (tail < _CYCLE_ALARM) & (np.arange(len(size)) >= _FEWEST_EARLIER)


def _level_bounds(series: pd.Series, least_sd: float) -> Floats:
    """Even steps over the range of the first points. The outermost levels lie beyond that."""
    early = series[: max(int(_WARM_UP_SHARE * len(series)), _FEWEST_WARM_UP_POINTS)]
    bounds = np.linspace(early.min() - least_sd, early.max() + least_sd, LEVELS - 1)
    return bounds + _TINY * np.arange(LEVELS - 1)


def _earlier_mean(values: pd.Series, slot: Ints, memory: float) -> Floats:
    """The exponentially weighted mean of the earlier values in each one's slot; NaN if none."""
    by_slot = values.groupby(slot).ewm(halflife=min(memory, _ENDLESS_MEMORY)).mean()
    return by_slot.droplevel(0).sort_index().groupby(slot).shift().to_numpy()


def _earlier_variance(errors: pd.Series, slot: Ints, earlier_count: Ints, memory: float) -> Floats:
    """The mean squared error before each point: its slot's, shrunk towards that of all slots."""
    squared = (errors**2).where(earlier_count > 0)  # A slot's first point has no forecast.
    pooled = squared.expanding().mean().shift().fillna(0)
    squared = squared.clip(upper=_WILDEST * pooled.where(pooled > 0, np.inf))
    slot_variance = np.nan_to_num(_earlier_mean(squared, slot, memory))
    slot_points = np.clip(earlier_count - 1, 0, _POINTS_PER_HALF_LIFE * memory)
    total = slot_points * slot_variance + _POOLED_POINTS * pooled.to_numpy()
    return total / (slot_points + _POOLED_POINTS)


def _curve_chance(level: Ints, bounds: Floats, expected: Floats, sd: Floats) -> Floats:
    """The chance of each point's level under a t curve around its expected value."""
    limits = np.concatenate([[-np.inf], bounds, [np.inf]])
    low = (limits[level] - expected) / sd
    high = (limits[level + 1] - expected) / sd
    # Mirrored into the lower tail, where small chances keep their digits.
    sign = np.where(low + high > 0, -1, 1)
    below_low = special.stdtr(_DEGREES_OF_FREEDOM, sign * low)
    below_high = special.stdtr(_DEGREES_OF_FREEDOM, sign * high)
    return np.abs(below_low - below_high)


def _network(slot: Ints, level: Ints) -> Floats:
    counts = np.zeros((slot.max() + 1, LEVELS))
    np.add.at(counts, (slot, level), 1)
    return row_shares(counts + _LEVEL_SMOOTHING)


def _surprise(chance: Floats) -> Floats:
    return -np.log(np.maximum(chance, _LEAST_CHANCE))
