"""A clock that runs fast in the busy hours of the week and slowly in the idle ones.

This is operational time: events that follow the week's rhythm come evenly by its readings.
"""

from dataclasses import dataclass

import numpy as np

from python_models.arrays import Floats, Ints, row_shares
from python_models.survival.bins import DAY

WEEK = 7 * DAY
HOURS_PER_WEEK = 168
_HOUR = 3600
_HOUR_BOUNDS = np.linspace(0, WEEK, HOURS_PER_WEEK + 1)

# Strengths, in events. Higher ones steady the clock of a small log, and blur a real rhythm.
_EVEN_DAY_STRENGTH = 3.0  # Added to each day of the week.
_EVEN_HOUR_STRENGTH = 2.0  # Added to each hour of the day.
_PATTERN_STRENGTH = 500  # Of the pattern in which all days have the same busy hours.
_LEAST_SPEED = 0.03  # The clock never stops, so every reading has exactly one time.


@dataclass(frozen=True)
class WeeklyClock:
    """`speed` has a value per hour of the week and averages 1, so whole weeks keep their length."""

    speed: Floats

    @classmethod
    def of(cls, times: Floats) -> "WeeklyClock":
        """Fit to the times of events. Thin data borrows from its day and its hour of the day."""
        counts = _counts_by_day_and_hour(times)
        by_day = row_shares(counts.sum(axis=1) + _EVEN_DAY_STRENGTH)
        by_hour = row_shares(counts.sum(axis=0) + _EVEN_HOUR_STRENGTH)
        shares = row_shares((counts + _PATTERN_STRENGTH * np.outer(by_day, by_hour)).ravel())
        return cls((1 - _LEAST_SPEED) * HOURS_PER_WEEK * shares + _LEAST_SPEED)

    def speed_at(self, times: Floats) -> Floats:
        """The clock's seconds per calendar second at these times."""
        return self.speed[_hour_of_week(times)]

    def reading(self, times: Floats) -> Floats:
        """What the clock shows at these times, in seconds. Only differences mean anything."""
        week_starts = np.floor(times / WEEK) * WEEK
        return week_starts + np.interp(times - week_starts, _HOUR_BOUNDS, self._hourly_readings)

    def time(self, readings: Floats) -> Floats:
        """When the clock shows these readings: the inverse of `reading`."""
        week_starts = np.floor(readings / WEEK) * WEEK
        return week_starts + np.interp(readings - week_starts, self._hourly_readings, _HOUR_BOUNDS)

    @property
    def _hourly_readings(self) -> Floats:
        return np.append(0, np.cumsum(self.speed)) * _HOUR


def _counts_by_day_and_hour(times: Floats) -> Floats:
    """(7, 24). With under a week of events, all days are taken to be alike."""
    span = np.ptp(times) if len(times) else 0
    # Only whole weeks, or failing that whole days, give every hour the same chance to show.
    cycle = WEEK if span >= WEEK else DAY
    times = times[times > times.max(initial=0) - cycle * (span // cycle)]
    counts = np.bincount(_hour_of_week(times), minlength=HOURS_PER_WEEK).reshape(7, 24)
    if span < WEEK:
        return np.tile(counts.mean(axis=0), (7, 1))
    return counts


def _hour_of_week(times: Floats) -> Ints:
    return (times // _HOUR).astype(np.int64) % HOURS_PER_WEEK
