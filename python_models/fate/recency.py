"""Exponential forgetting, so that the model follows a status whose waits have changed.

A status's *memory* is the seconds in which what was seen comes to count for 1/e as much. It is
infinite if nothing is forgotten.
"""

import numpy as np

from python_models.arrays import Floats
from python_models.fate.hazards import (
    BAND_COUNT,
    FINE_BOUNDS,
    FINE_PER_BAND,
    LEAST_GAIN,
    band_of,
    fine_bin,
    log_likelihood,
    tally,
)
from python_models.fate.stays import Stays

_FEWEST_STAYS_TO_FORGET = 50  # With fewer, there is too little to spare, or to test a memory on.
# The memories on trial are the status's span of time over these. A shorter one follows a change
# sooner, and rests on fewer stays.
_SPAN_DIVISORS = (4, 12)
# They are tested on the last two tenths of the span: (from, to), as shares of it before now.
_TEST_WINDOWS = ((0.2, 0.1), (0.1, 0.0))
# In the test, a recent hazard is drawn towards the long-run one as if by this many stays at risk.
_LONG_RUN_STRENGTH = 10
_PRIOR_MOVES = 0.1  # Of one more stay at risk, so that no band's long-run hazard is zero.
_BAND_STARTS = np.append(0, FINE_BOUNDS[1::FINE_PER_BAND])[:-1]


def best_memory(stays: Stays, now: float) -> float:
    """The memory that predicts one status's stays best, by rolling-origin validation.

    Each memory is fitted on what was known earlier, and judged on what happened since.
    """
    stays = stays[stays.has_moved | stays.is_open]
    if len(stays) < _FEWEST_STAYS_TO_FORGET:
        return np.inf
    span = now - stays.entered_at.min()
    if span <= 0:
        return np.inf
    memories = np.array([np.inf, *(span / divisor for divisor in _SPAN_DIVISORS)])
    scores = np.zeros(len(memories))
    for from_share, to_share in _TEST_WINDOWS:
        scores += _window_scores(stays, now - from_share * span, now - to_share * span, memories)
    handicaps = np.where(np.isfinite(memories), LEAST_GAIN, 0)
    return float(memories[np.argmax(scores - handicaps)])


def recency_factors(
    entered_at: Floats, now: float, memory: float, ages: Floats
) -> tuple[Floats, Floats]:
    """A factor per stay and one per age. Their product is what the stay counts for at that age.

    That is exp(-(time since the stay had that age) / memory), without an array of (stays, ages).
    """
    oldest_age = now - entered_at.min(initial=now)
    return np.exp((entered_at - now) / memory), np.exp(np.minimum(ages, oldest_age) / memory)


def _window_scores(stays: Stays, start: float, end: float, memories: Floats) -> Floats:
    """For each memory, the log likelihood of the moves in a window, from what was known before."""
    moved_before, risk_before = _tally_at(stays, start, np.inf)
    moved_by_end, risk_by_end = _tally_at(stays, end, np.inf)
    test_moved = moved_by_end - moved_before
    test_risk = np.maximum(risk_by_end - risk_before, test_moved)
    long_run_hazard = (moved_before + _PRIOR_MOVES) / (risk_before + 1)
    scores = []
    for memory in memories:
        moved, risk = _tally_at(stays, start, memory)
        hazard = (moved + _LONG_RUN_STRENGTH * long_run_hazard) / (risk + _LONG_RUN_STRENGTH)
        scores.append(log_likelihood(hazard, test_moved, test_risk))
    return np.array(scores)


def _tally_at(stays: Stays, time: float, memory: float) -> tuple[Floats, Floats]:
    """The moves and the stays at risk in each band, as they were remembered at that time."""
    is_known = stays.entered_at <= time
    entered_at, left_at = stays.entered_at[is_known], stays.left_at[is_known]
    by_stay, by_age = recency_factors(entered_at, time, memory, _BAND_STARTS)
    bands = band_of(fine_bin(np.minimum(left_at, time) - entered_at))
    moved, risk = tally(bands, left_at <= time, by_stay, BAND_COUNT)
    return moved * by_age, risk * by_age
