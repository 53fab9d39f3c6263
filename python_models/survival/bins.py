"""The bins that waiting times are counted in; dbt's `wait_bin` macro is the same rule.

Bin 0 is under a second. From there, each bin is 19% wider than the last: four per doubling.
"""

import numpy as np
from numpy.typing import ArrayLike

from python_models.arrays import Flags, Floats, Ints

BINS_PER_DOUBLING = 4
BIN_COUNT = 130  # Reaches 160 years.
DAY = 86_400.0
BOUNDS = np.concatenate([[0], 2 ** (np.arange(BIN_COUNT) / BINS_PER_DOUBLING)])
LOWER, UPPER = BOUNDS[:-1], BOUNDS[1:]
MIDDLE = (LOWER + UPPER) / 2
# Sixteen sharp bins make up each of those after the first. They place a quantile to within 1%.
SHARP_PER_BIN = 16
SHARP_BOUNDS = np.append(0, 2 ** (np.arange(SHARP_PER_BIN * (BIN_COUNT - 1) + 1) / 64))


def wait_bin(seconds: ArrayLike) -> Ints:
    seconds = np.asarray(seconds, dtype=float)
    bins = 1 + np.floor(BINS_PER_DOUBLING * np.log2(np.maximum(seconds, 1)))
    return np.where(seconds >= 1, np.minimum(bins, BIN_COUNT - 1), 0).astype(np.int64)


def count_by_bin(status: Ints, seconds: Floats, is_open: Flags, status_count: int) -> Floats:
    """The completed and the open stays, as (2, statuses, bins)."""
    counts = np.zeros((2, status_count, BIN_COUNT))
    np.add.at(counts, (is_open.astype(int), status, wait_bin(seconds)), 1)
    return counts


def quantile_seconds(mass: Floats, share: float, bounds: Floats = BOUNDS) -> Floats:
    """When `share` is reached by probabilities over the bins (last axis); NaN if it never is."""
    reached = np.cumsum(mass, axis=-1)
    index = (reached >= share - 1e-12).argmax(axis=-1)[..., None]
    own = np.take_along_axis(mass, index, -1)
    past = (np.take_along_axis(reached, index, -1) - share) / np.maximum(own, 1e-300)
    seconds = bounds[index + 1] - np.clip(past, 0, 1) * np.diff(bounds)[index]
    return np.where(reached[..., -1] >= share - 1e-12, seconds[..., 0], np.nan)
