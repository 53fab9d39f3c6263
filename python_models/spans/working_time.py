"""A clock that runs only in working hours. Times are Unix seconds.

A moment is working time if the local wall clock then shows working hours of a working day. So an
hour that a change of the clocks repeats counts twice, and one that it skips does not count.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from math import ceil
from typing import Protocol
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd

from python_models.arrays import Floats, Ints
from python_models.fate.stays import unix_seconds

_DAY = 86_400
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_EPOCH_WEEKDAY = 3  # A Thursday.
_SPARE_DAYS = 2  # A shift may begin a day before the UTC day that it runs into, in any zone.


class Week(Protocol):
    """When work is done."""

    @property
    def days(self) -> Sequence[int]:
        """The working days, with Monday as 0."""

    @property
    def shifts(self) -> Sequence[tuple[int, int]]:
        """In order, when each stretch of work opens and closes, in seconds after midnight."""


@dataclass(frozen=True)
class WorkingClock:
    """The `readings`, in working seconds, at the `times` at which the clock starts or stops."""

    times: Floats
    readings: Floats

    @classmethod
    def of(
        cls,
        week: Week,
        holidays: Sequence[date],
        zone: str,
        *,
        first_at: float,
        last_at: float,
        seconds_ahead: float = 0,
    ) -> "WorkingClock":
        """A clock from before `first_at` until at least `seconds_ahead` of work after `last_at`."""
        shifts = np.array(week.shifts)
        working_days_ahead = seconds_ahead / np.diff(shifts).sum() + len(holidays)
        days_ahead = 7 * (ceil(working_days_ahead / len(week.days)) + 1)
        first_day = int(first_at // _DAY) - _SPARE_DAYS
        days = np.arange(first_day, int(last_at // _DAY) + days_ahead + _SPARE_DAYS)

        is_working = np.isin((days + _EPOCH_WEEKDAY) % 7, week.days)
        is_working &= ~np.isin(days, np.array(holidays, "datetime64[D]").astype(np.int64))
        local = (days[is_working, None, None] * _DAY + shifts).reshape(-1, 2)
        work = np.concatenate(
            [np.clip(local - offset, start, end) for start, end, offset in _eras(days, zone)]
        )
        work = work[work[:, 0] < work[:, 1]]

        lengths = work[:, 1] - work[:, 0]
        readings = np.column_stack([lengths.cumsum() - lengths, lengths.cumsum()])
        times, firsts = np.unique(np.append(first_day * _DAY, work), return_index=True)
        return cls(times.astype(float), np.append(0.0, readings)[firsts])

    @classmethod
    def from_pieces(cls, pieces: pd.DataFrame) -> "WorkingClock":
        """The clock that gave these `pieces`."""
        pieces = pieces.sort_values("from_at")
        times = np.append(unix_seconds(pieces["from_at"]), unix_seconds(pieces["until_at"])[-1])
        return cls(times, np.append(0, pieces["seconds_after"]))

    def reading(self, times: Floats) -> Floats:
        """What the clock shows at these times. Past its end it goes on at its average pace."""
        pace = self.readings[-1] / (self.times[-1] - self.times[0])
        beyond = np.maximum(times - self.times[-1], 0)
        return np.interp(times, self.times, self.readings) + pace * beyond

    def pieces(self) -> pd.DataFrame:
        """The clock as a table for SQL, in which `pace` is 1 during work and 0 otherwise.

        Each piece lies within one UTC day, and within one block of 86,400 working seconds. So SQL
        can find it by an equal key, from a time or from a reading.
        """
        midnights = np.arange(self.times[0], self.times[-1], _DAY)
        block_starts = np.arange(0, self.readings[-1], _DAY)
        before = np.searchsorted(self.readings, block_starts, side="right") - 1
        block_times = self.times[before] + block_starts - self.readings[before]
        times = np.unique(np.concatenate([self.times, midnights, block_times]))
        readings = self.reading(times).round()
        moments = times.astype(np.int64).astype("datetime64[s]").astype("datetime64[us]")
        return pd.DataFrame(
            {
                "day_date": pd.Series(moments[:-1]).dt.floor("D"),
                "from_at": moments[:-1],
                "until_at": moments[1:],
                "pace": (np.diff(readings) > 0).astype(int),
                "seconds_before": readings[:-1],
                "seconds_after": readings[1:],
                "reading_block": readings[:-1] // _DAY,
            }
        )


def _eras(days: Ints, zone: str) -> Iterator[tuple[int, int, int]]:
    """The start, the end and the UTC offset of each stretch of these days with one offset."""
    rules = ZoneInfo(zone)

    def offset_at(time: int) -> int:
        offset = (_EPOCH + timedelta(seconds=time)).astimezone(rules).utcoffset()
        return int(offset.total_seconds()) if offset else 0

    midnights = (days * _DAY).tolist()
    starts = midnights[:1]
    for midnight, next_midnight in pairwise(midnights):
        if offset_at(midnight) != (new_offset := offset_at(next_midnight)):
            day = range(midnight, next_midnight)
            starts.append(
                midnight + bisect_left(day, True, key=lambda t: offset_at(t) == new_offset)
            )
    for start, end in pairwise([*starts, midnights[-1]]):
        yield start, end, offset_at(start)
