"""A numeric series as a network from seasonal slots to levels, and what is unusual in it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from python_models.arrays import Flags, Floats, Ints, ratio

LEVELS = 8
_WARM_UP = 0.15
_LEAST_SEEN = 4
_DEGREES = 8
_ALARM = 0.002


@dataclass(frozen=True)
class SeriesScores:
    """By point: `expected`, `z`, `surprise` and `is_anomaly`, each from earlier points alone.

    `network` (slots, levels) is P(level | slot) at the end, and `bounds` divide the levels.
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
    """`slots` number each point's place in the season from 0. Levels span the first 15% of points.

    A slot's chances are its counts of each level, backed by a heavy-tailed curve around its mean, so
    a level far from any seen is more surprising than a near one. An observation's weight halves
    after `memory` more of its slot. Incidents last, so a point's surprise is averaged with those
    before it, with a half-life of `echo` points; 0 scores each point alone.
    """
    series, slot = pd.Series(np.asarray(values, dtype=float)), np.asarray(slots, dtype=np.int64)
    if series.empty or not np.isfinite(series).all() or len(slot) != len(series):
        raise ValueError("Give at least one value, all of them finite, and a slot for each.")
    early = series[: max(int(_WARM_UP * len(series)), 8)]
    bounds = np.linspace(
        early.min() - least_sd, early.max() + least_sd, LEVELS - 1
    ) + 1e-9 * np.arange(LEVELS - 1)
    level = np.searchsorted(bounds, series)

    def earlier_mean(own: pd.Series) -> Floats:
        smooth = own.groupby(slot).ewm(halflife=min(memory, 1e12)).mean().droplevel(0).sort_index()
        return smooth.groupby(slot).shift().to_numpy()

    seen = series.groupby(slot).cumcount().to_numpy()
    expected = np.where(seen > 0, earlier_mean(series), series)
    squared = ((series - expected) ** 2).where(seen > 0)
    # One wild point must not hide the next, so none counts for more than ten typical ones.
    pooled = squared.expanding().mean().shift().fillna(0)
    squared = squared.clip(upper=10 * pooled.where(pooled > 0, np.inf))
    known = np.clip(seen - 1, 0, 3 * memory)
    variance = (known * np.nan_to_num(earlier_mean(squared)) + 6 * pooled.to_numpy()) / (known + 6)
    sd = np.maximum(np.sqrt(variance), max(least_sd, 1e-9))
    z = np.where(seen > 1, (series - expected) / sd, 0)

    ends = np.concatenate([[-np.inf], bounds, [np.inf]])
    low, high = ((ends[level + side] - expected) / sd for side in (0, 1))
    side = np.where(low + high > 0, -1, 1)  # The near tail, where small chances keep their digits.
    curve = np.abs(special.stdtr(_DEGREES, side * low) - special.stdtr(_DEGREES, side * high))
    chance = (series.groupby([slot, level]).cumcount().to_numpy() + 2 * curve) / (seen + 2)
    tail = 2 * special.stdtr(_DEGREES, -np.abs(z))
    # The outermost levels are open-ended, and how far into them a point lies counts too.
    surprise = np.where(seen > 1, -np.log(np.maximum(chance * tail, 1e-300)), 0)
    surprise = pd.Series(surprise).ewm(halflife=echo).mean().to_numpy() if echo else surprise
    counts = np.zeros((slot.max() + 1, LEVELS))
    np.add.at(counts, (slot, level), 1)
    network = (counts + 0.05) / (counts + 0.05).sum(axis=1, keepdims=True)
    return SeriesScores(
        expected, z, surprise, (tail < _ALARM) & (seen >= _LEAST_SEEN), network, bounds
    )


def score_cycles(z: Floats, cycle: Ints) -> tuple[Floats, Flags]:
    """Surprise and verdict for each whole cycle (numbered from 0), by how far its points lay from
    the usual ones, together and in shape, against how far earlier cycles did."""
    size = np.bincount(cycle)
    shift = ratio(np.bincount(cycle, z), np.sqrt(size))
    shape = (np.cbrt(ratio(np.bincount(cycle, z**2), size)) - 1) * np.sqrt(4.5 * size)
    distance = np.column_stack([np.abs(shift), np.maximum(shape, 0)])
    usual = 1.48 * pd.DataFrame(distance).expanding().median().shift().fillna(0).to_numpy()
    tail = np.minimum(
        3 * special.stdtr(_DEGREES, -(distance / np.maximum(usual, 1)).max(axis=1)), 1
    )
    return -np.log(np.maximum(tail, 1e-300)), (tail < 2.5 * _ALARM) & (
        np.arange(len(size)) >= _LEAST_SEEN
    )
