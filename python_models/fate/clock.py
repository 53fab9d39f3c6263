"""A clock that runs fast in the busy hours of the week and slowly in the idle ones."""

from dataclasses import dataclass

import numpy as np

from python_models.arrays import Floats, Ints, row_shares

WEEK = 7 * 86_400.0
_HOURS = 168
_HOUR_BOUNDS = np.linspace(0, WEEK, _HOURS + 1)


@dataclass(frozen=True)
class WeeklyClock:
    """`pace` has a value per hour of the week and averages 1, so whole weeks keep their length."""

    pace: Floats

    @classmethod
    def of(cls, times: Floats) -> "WeeklyClock":
        """Fit to the times of events. Thin data borrows from its day and its hour of the day."""
        # Only whole weeks, or failing that whole days, give every hour the same chance to show.
        span = np.ptp(times) if len(times) else 0
        cycle = WEEK if span >= WEEK else WEEK / 7
        times = times[times > times.max(initial=0) - cycle * (span // cycle)]
        counts = np.bincount(_hour(times), minlength=_HOURS).reshape(7, 24)
        if span < WEEK:
            counts = np.tile(counts.mean(axis=0), (7, 1))
        by_day = row_shares(counts.sum(axis=1) + 3.0)
        by_hour = row_shares(counts.sum(axis=0) + 2.0)
        shares = row_shares((counts + 500 * np.outer(by_day, by_hour)).ravel())
        return cls(0.97 * _HOURS * shares + 0.03)

    def pace_at(self, times: Floats) -> Floats:
        return self.pace[_hour(times)]

    def reading(self, times: Floats) -> Floats:
        weeks = np.floor(times / WEEK) * WEEK
        return weeks + np.interp(times - weeks, _HOUR_BOUNDS, self._readings)

    def time(self, readings: Floats) -> Floats:
        weeks = np.floor(readings / WEEK) * WEEK
        return weeks + np.interp(readings - weeks, self._readings, _HOUR_BOUNDS)

    @property
    def _readings(self) -> Floats:
        return np.append(0, np.cumsum(self.pace)) * 3600


def _hour(times: Floats) -> Ints:
    return (times // 3600).astype(np.int64) % _HOURS
