"""Discrete-time hazards: the stays of one status, counted in fine bins of their age."""

import numpy as np

from python_models.arrays import Flags, Floats, Ints, ratio
from python_models.survival.life_table import at_risk

_FINE_PER_DOUBLING = 16  # This resolves a five-day timer to a few hours.
_DOUBLINGS = 32  # From a second to 136 years.
# In seconds. Fine bin 0 is under a second.
FINE_BOUNDS = np.append(
    0, 2 ** (np.arange(_FINE_PER_DOUBLING * _DOUBLINGS + 1) / _FINE_PER_DOUBLING)
)
FINE_COUNT = len(FINE_BOUNDS) - 1
FINE_PER_BAND = 8  # Moves are divided among the exits, so those are counted in wider ranges.
BAND_COUNT = FINE_COUNT // FINE_PER_BAND + 1

# How many stays at risk the hazard of a broader group is worth. More would steady a small group,
# and hide more of what sets it apart.
_HAZARD_STRENGTH = 15.0
# The held-out log likelihood, in nats, that a richer model must gain to be used. A lower bar would
# find weaker effects, and more that are only chance.
LEAST_GAIN = 4.0
HAZARD_MARGIN = 1e-9  # Hazards are kept this far from 0 or 1 where their logarithm is taken.


def fine_bin(seconds: Floats) -> Ints:
    """The fine bin of each age. The last bin also takes all that is older."""
    bins = 1 + np.floor(_FINE_PER_DOUBLING * np.log2(np.maximum(seconds, 0.5)))
    return np.clip(bins, 0, FINE_COUNT - 1).astype(np.int64)


def band_of(bins: Ints) -> Ints:
    """The band of each fine bin. Bin 0, under a second, is a band by itself."""
    return (bins + FINE_PER_BAND - 1) // FINE_PER_BAND


def tally(bins: Ints, has_moved: Flags, counts: Floats, bin_count: int) -> tuple[Floats, Floats]:
    """The moves in each bin, and the stays at risk there. `counts` is what each stay counts for."""
    moved = np.bincount(bins, counts * has_moved, bin_count).astype(float)
    cut_off = np.bincount(bins, counts * ~has_moved, bin_count)
    return moved, np.maximum(at_risk(moved, cut_off), 0)


def shrunk_hazard(moved: Floats, risk: Floats, prior: Floats) -> Floats:
    """moved / risk in each bin, drawn towards the `prior` hazard: a beta-binomial posterior mean."""
    return ratio(moved + _HAZARD_STRENGTH * prior, risk + _HAZARD_STRENGTH)


def log_likelihood(hazard: Floats, moved: Floats, risk: Floats) -> float:
    """The binomial log likelihood of a `tally` under these hazards, without its constant."""
    hazard = np.clip(hazard, HAZARD_MARGIN, 1 - HAZARD_MARGIN)
    return float(moved @ np.log(hazard) + (risk - moved) @ np.log1p(-hazard))
