"""Counting the stays of one status by age, and testing what helps to predict them."""

import numpy as np

from python_models.arrays import Flags, Floats, Ints, ratio
from python_models.survival.life_table import at_risk

# Sixteen bins per doubling resolve a five-day timer to a few hours.
FINE_BOUNDS = np.append(0, 2 ** (np.arange(513) / 16))
FINE_COUNT = len(FINE_BOUNDS) - 1
FINE_PER_BAND = 8
BAND_COUNT = FINE_COUNT // FINE_PER_BAND + 1
WAIT_STRENGTH = 15.0  # How many stays at risk the hazard of a broader group is worth.
_NEEDED_GAIN = 4.0


def fine_bin(seconds: Floats) -> Ints:
    bins = 1 + np.floor(16 * np.log2(np.maximum(seconds, 0.5)))
    return np.clip(bins, 0, FINE_COUNT - 1).astype(np.int64)


def band_of(bins: Ints) -> Ints:
    return (bins + FINE_PER_BAND - 1) // FINE_PER_BAND


def tally(bins: Ints, is_moved: Flags, weights: Floats, size: int) -> tuple[Floats, Floats]:
    """Moves in each bin, and stays at risk there."""
    moved = np.bincount(bins, weights * is_moved, size).astype(float)
    return moved, np.maximum(at_risk(moved, np.bincount(bins, weights * ~is_moved, size)), 0)


def held_out_density(seconds: Floats, is_moved: Flags, fold: Ints) -> float:
    """Log density of waits, each half of the objects under the other half's life table."""
    bins = fine_bin(seconds)
    bands = band_of(np.arange(FINE_COUNT))
    halves = [tally(bins, is_moved, 1.0 * (fold == half), FINE_COUNT) for half in (0, 1)]
    density = 0.0
    for (moved, risk), other in zip(halves, halves[::-1], strict=True):
        by_band = (np.bincount(bands, moved) + 0.1) / (np.bincount(bands, risk) + FINE_PER_BAND)
        hazard = (moved + 2) / (risk + 2 / by_band[bands])
        density += _log_likelihood(hazard, *other) - float(other[0] @ np.log(np.diff(FINE_BOUNDS)))
    return density


def best_memory(entered: Floats, left: Floats, now: float) -> float:
    """Seconds in which an observation's weight should fall by e; infinite if forgetting is no help.

    Each choice is fitted on what was known earlier and judged on what happened since.
    """
    span = now - entered.min()
    if span <= 0:
        return np.inf
    memories = np.array([np.inf, span / 4, span / 12])
    scores = np.zeros(len(memories))
    for earlier, later in ((now - 0.2 * span, now - 0.1 * span), (now - 0.1 * span, now)):
        known, since = (_as_known(entered, left, time, np.inf) for time in (earlier, later))
        moved = since[0] - known[0]
        risk = np.maximum(since[1] - known[1], moved)
        lasting = (known[0] + 0.1) / (known[1] + 1)
        for index, memory in enumerate(memories):
            recent = _as_known(entered, left, earlier, memory)
            scores[index] += _log_likelihood(
                (recent[0] + 10 * lasting) / (recent[1] + 10), moved, risk
            )
    return float(memories[np.argmax(scores - _NEEDED_GAIN * np.isfinite(memories))])


def recency(entered: Floats, now: float, memory: float, ages: Floats) -> tuple[Floats, Floats]:
    """A weight per stay and one per age, whose product decays with the time since that age."""
    oldest = now - entered.min(initial=now)
    return np.exp((entered - now) / memory), np.exp(np.minimum(ages, oldest) / memory)


def _as_known(entered: Floats, left: Floats, time: float, memory: float) -> tuple[Floats, Floats]:
    entered, left = entered[entered <= time], left[entered <= time]
    weights, by_age = recency(
        entered, time, memory, np.append(0, FINE_BOUNDS[1::FINE_PER_BAND])[:-1]
    )
    bands = band_of(fine_bin(np.minimum(left, time) - entered))
    moved, risk = tally(bands, left <= time, weights, BAND_COUNT)
    return moved * by_age, risk * by_age


def _log_likelihood(hazard: Floats, moved: Floats, risk: Floats) -> float:
    hazard = np.clip(hazard, 1e-9, 1 - 1e-9)
    return float(moved @ np.log(hazard) + (risk - moved) @ np.log1p(-hazard))


def shrunk(counts: Floats, totals: Floats, parent: Floats, strength: float) -> Floats:
    """counts / totals, drawn towards the parent's rate as if by `strength` more observations."""
    return ratio(counts + strength * parent, totals + strength)
