"""The bins that waiting times are counted in; dbt's `wait_bin` macro is the same rule.

Bin 0 is under a second. From there, each bin is 19% wider than the last: four per doubling.
"""

import numpy as np
from numpy.typing import ArrayLike

from python_models.arrays import Flags, Floats, Ints

DAY = 86_400.0
BINS_PER_DOUBLING = 4
BIN_COUNT = 130  # Reaches 160 years.
# In seconds. Bin i runs from BOUNDS[i] to BOUNDS[i + 1].
BOUNDS = np.concatenate([[0], 2 ** (np.arange(BIN_COUNT) / BINS_PER_DOUBLING)])
LOWER, UPPER = BOUNDS[:-1], BOUNDS[1:]
MIDDLE = (LOWER + UPPER) / 2

# Sixteen sharp bins make up each of those after the first. They place a quantile to within 1%.
SHARP_PER_BIN = 16
_SHARP_PER_DOUBLING = SHARP_PER_BIN * BINS_PER_DOUBLING
SHARP_BOUNDS = np.append(
    0, 2 ** (np.arange(SHARP_PER_BIN * (BIN_COUNT - 1) + 1) / _SHARP_PER_DOUBLING)
)

_ROUNDING_ERROR = 1e-12  # A sum of probabilities may fall this far short of its true value.


def wait_bin(seconds: ArrayLike) -> Ints:
    """The bin of each length of time. The last bin also takes all that is longer."""
    seconds = np.asarray(seconds, dtype=float)
    bins = 1 + np.floor(BINS_PER_DOUBLING * np.log2(np.maximum(seconds, 1)))
    return np.where(seconds >= 1, np.minimum(bins, BIN_COUNT - 1), 0).astype(np.int64)


def count_by_bin(status: Ints, seconds: Floats, is_open: Flags, status_count: int) -> Floats:
    """Counts of the completed stays and then of the open ones, as (2, statuses, bins)."""
    counts = np.zeros((2, status_count, BIN_COUNT))
    np.add.at(counts, (is_open.astype(int), status, wait_bin(seconds)), 1)
    return counts


def quantile_seconds(mass: Floats, share: float, bounds: Floats = BOUNDS) -> Floats:
    """The `share` quantile of probabilities over the bins (last axis), interpolated in its bin.

    The probabilities may add up to less than 1. The quantile is NaN if they never reach `share`.
    """
    cumulative = np.cumsum(mass, axis=-1)
    is_reached = cumulative >= share - _ROUNDING_ERROR
    first_bin = is_reached.argmax(axis=-1)[..., None]
    bin_mass = np.take_along_axis(mass, first_bin, -1)
    excess = np.take_along_axis(cumulative, first_bin, -1) - share
    part_beyond = np.clip(excess / np.maximum(bin_mass, 1e-300), 0, 1)
    seconds = bounds[first_bin + 1] - part_beyond * np.diff(bounds)[first_bin]
    return np.where(is_reached[..., -1], seconds[..., 0], np.nan)
