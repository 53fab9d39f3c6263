"""Choosing, for each status, whether its waits are timed by the weekly clock or by the calendar.

The choice goes by the cross-validated likelihood of the waits under a life table on each clock.
"""

import numpy as np

from python_models.arrays import Flags, Floats, Ints
from python_models.fate.clock import HOURS_PER_WEEK, WEEK, WeeklyClock
from python_models.fate.hazards import (
    FINE_BOUNDS,
    FINE_COUNT,
    FINE_PER_BAND,
    LEAST_GAIN,
    band_of,
    fine_bin,
    log_likelihood,
    tally,
)
from python_models.fate.stays import Stays

_SHORTEST_WAIT_SECONDS = 60  # A quicker move mostly repeats the hour of the move before it.
_SHORTEST_SPAN_SECONDS = 2 * WEEK  # A rhythm must have had the chance to repeat.
_FITTING_ROUNDS = 2  # The second fit leaves out timers, which tick on through the weekend.
# Fitting a parameter gains about half a nat by chance alone, and the clock has one for each hour.
_CLOCK_OVERFIT = HOURS_PER_WEEK / 2
_FEWEST_MOVES_TO_OVERFIT = 500  # A clock that rests on fewer is mostly its prior.
# These keep a held-out move in an empty bin from being impossible. Larger ones blur sharp timers.
_BAND_PRIOR_MOVES = 0.1
_BIN_PRIOR_MOVES = 2


def fit_clock(stays: Stays, by_status: list[Stays], now: float) -> tuple[WeeklyClock, Flags]:
    """The week's rhythm, and the statuses whose waits it explains better than the calendar does."""
    is_weekly = np.ones(len(by_status), dtype=bool)
    has_waited = stays.has_moved & (stays.left_at - stays.entered_at >= _SHORTEST_WAIT_SECONDS)
    for _ in range(_FITTING_ROUNDS):
        clock = WeeklyClock.of(stays.left_at[has_waited & is_weekly[stays.status]])
        for status, status_stays in enumerate(by_status):
            waits = status_stays[
                status_stays.left_at - status_stays.entered_at >= _SHORTEST_WAIT_SECONDS
            ]
            allowance = _overfit_allowance(waits.has_moved.sum(), has_waited.sum())
            is_weekly[status] = _weekly_gain(waits, clock, now) > LEAST_GAIN + allowance
    span = now - stays.entered_at.min(initial=now)
    return clock, is_weekly & (span >= _SHORTEST_SPAN_SECONDS)


def _overfit_allowance(move_count: int, all_move_count: int) -> float:
    """One status's part of the gain that comes from fitting the clock on these very moves."""
    return _CLOCK_OVERFIT * move_count / max(all_move_count, _FEWEST_MOVES_TO_OVERFIT)


def _weekly_gain(stays: Stays, clock: WeeklyClock, now: float) -> float:
    """The held-out log likelihood by the weekly clock, less that by the calendar."""
    ends = np.minimum(stays.left_at, now)
    clock_seconds = clock.reading(ends) - clock.reading(stays.entered_at)
    gain = _held_out_density(clock_seconds, stays.has_moved, stays.fold)
    # The Jacobian, which makes that a density per calendar second too.
    gain += np.log(clock.speed_at(ends[stays.has_moved])).sum()
    return gain - _held_out_density(ends - stays.entered_at, stays.has_moved, stays.fold)


def _held_out_density(seconds: Floats, has_moved: Flags, fold: Ints) -> float:
    """The log density of the waits, each fold's under the other fold's life table."""
    bins = fine_bin(seconds)
    bands = band_of(np.arange(FINE_COUNT))
    folds = [tally(bins, has_moved, (fold == half).astype(float), FINE_COUNT) for half in (0, 1)]
    density = 0.0
    for (moved, risk), (test_moved, test_risk) in zip(folds, folds[::-1], strict=True):
        band_moved = np.bincount(bands, moved) + _BAND_PRIOR_MOVES
        band_hazard = band_moved / (np.bincount(bands, risk) + FINE_PER_BAND)
        hazard = (moved + _BIN_PRIOR_MOVES) / (risk + _BIN_PRIOR_MOVES / band_hazard[bands])
        log_bin_widths = float(test_moved @ np.log(np.diff(FINE_BOUNDS)))
        density += log_likelihood(hazard, test_moved, test_risk) - log_bin_widths
    return density
