"""Unusual numbers of entries into a status, by hour, day or week.

The counts are scored by `series.py` after Anscombe's transform, on which a Poisson count has a
standard deviation of about 1 whatever its mean.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Floats, Ints
from python_models.sequence.series import LEVELS, SeriesScores, score_cycles, score_series


@dataclass(frozen=True)
class _Grain:
    """A length of period to count entries by.

    Attributes:
        name: As the tables give it.
        hours: Its length.
        least_entries: The mean count that it needs. With fewer, an empty period is no surprise.
        memory: The half-life of a slot's past, in its own periods. A shorter one follows a trend
            sooner, with a noisier mean.
        cycle: The longer grain over which its slots repeat.
    """

    name: str
    hours: int
    least_entries: int
    memory: int
    cycle: "_Grain | None" = None


_WEEK = _Grain("week", hours=168, least_entries=5, memory=8)
_DAY = _Grain("day", hours=24, least_entries=5, memory=8, cycle=_WEEK)
_HOUR = _Grain("hour", hours=1, least_entries=10, memory=30, cycle=_DAY)

_MONDAY = pd.Timestamp("1970-01-05")  # Periods are numbered from here, so weeks start on Mondays.
_SATURDAY = 5
# Limits on the size of the tables: the periods of one status, and the statuses of all processes.
_MOST_PERIODS = 20_000
_MOST_STATUSES = 300
_ANSCOMBE_SHIFT = 3 / 8
_LEAST_SD = 0.9  # A slot that has been steady by luck is still given nearly a Poisson's spread.


def busiest_entries(hourly_entries: pd.DataFrame) -> pd.DataFrame:
    """The rows of the statuses that are scored: those with the highest total entry_count."""
    totals = hourly_entries.groupby(["process", "status"])["entry_count"].sum()
    statuses = pd.MultiIndex.from_frame(hourly_entries[["process", "status"]])
    return hourly_entries[statuses.isin(totals.nlargest(_MOST_STATUSES).index)]


def volume_tables(
    entries: pd.Series, first: pd.Timestamp, last: pd.Timestamp
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The scored periods and cycles, and the network. `entries` are counts by local hour.

    Only periods that lie wholly between `first` and `last` count, empty ones included.
    """
    grain = _shortest_grain(entries.sum(), max((last - first) / pd.Timedelta(hours=1), 1))
    length = pd.Timedelta(hours=grain.hours)
    first_number = -((_MONDAY - first) // length)  # Division that rounds up.
    numbers = np.arange(first_number, (last - _MONDAY) // length)
    if not len(numbers):
        return pd.DataFrame(), pd.DataFrame()
    by_period = entries.groupby((entries.index - _MONDAY) // length).sum()
    counts = by_period.reindex(numbers, fill_value=0).to_numpy()
    starts = _MONDAY + pd.to_timedelta(numbers * grain.hours, unit="h")
    slots, slot_names = pd.factorize(_slot_names(starts, grain))

    scores = score_series(_anscombe(counts), slots, memory=grain.memory, least_sd=_LEAST_SD, echo=0)
    periods = pd.DataFrame(
        {
            "grain": grain.name,
            "local_start_at": starts,
            "is_whole_cycle": False,
            "entry_count": counts,
            "expected_count": _as_count(scores.expected),
            "surprise": scores.surprise,
            "is_anomaly": scores.is_anomaly,
        }
    )
    if grain.cycle:
        cycle_size = grain.cycle.hours // grain.hours
        cycles = _cycle_table(periods, scores.z, numbers, cycle_size).assign(grain=grain.cycle.name)
        periods = pd.concat([periods, cycles], ignore_index=True)
    return periods, _network_table(scores, slot_names)


def _shortest_grain(entry_count: int, span_hours: float) -> _Grain:
    """The shortest grain with enough entries and not too many periods; failing that, the week."""
    for grain in (_HOUR, _DAY):
        mean_entries = entry_count * grain.hours / span_hours
        if mean_entries >= grain.least_entries and span_hours / grain.hours <= _MOST_PERIODS:
            return grain
    return _WEEK


def _slot_names(starts: pd.DatetimeIndex, grain: _Grain) -> np.ndarray:
    """The slot of each period, such as "weekend 09:00", "Tuesday" or "week"."""
    if grain is _HOUR:
        day_kinds = np.where(starts.day_of_week >= _SATURDAY, "weekend ", "weekday ")
        return np.asarray(day_kinds + starts.strftime("%H:00"), dtype=object)
    if grain is _DAY:
        return np.asarray(starts.day_name(), dtype=object)
    return np.full(len(starts), "week", dtype=object)


def _cycle_table(periods: pd.DataFrame, z: Floats, numbers: Ints, cycle_size: int) -> pd.DataFrame:
    """A row for each cycle that has all of its `cycle_size` periods."""
    cycle = numbers // cycle_size - numbers[0] // cycle_size
    surprise, is_anomaly = score_cycles(z, cycle)
    cycles = periods.groupby(cycle).agg(
        {"local_start_at": "min", "entry_count": "sum", "expected_count": "sum"}
    )
    cycles = cycles.assign(is_whole_cycle=True, surprise=surprise, is_anomaly=is_anomaly)
    return cycles[np.bincount(cycle) == cycle_size]


def _network_table(scores: SeriesScores, slot_names: np.ndarray) -> pd.DataFrame:
    """A row per slot and level, with the level's range in counts. The top level has no end."""
    limits = np.concatenate([[0], _as_count(np.maximum(scores.bounds, 0)), [np.nan]])
    return pd.DataFrame(
        {
            "slot": slot_names.repeat(LEVELS),
            "level": np.tile(np.arange(1, LEVELS + 1), len(slot_names)),
            "from_count": np.tile(limits[:-1], len(slot_names)),
            "to_count": np.tile(limits[1:], len(slot_names)),
            "probability": scores.network.ravel(),
        }
    )


def _anscombe(counts: Ints) -> Floats:
    return 2 * np.sqrt(counts + _ANSCOMBE_SHIFT)


def _as_count(transformed: Floats) -> Floats:
    """The inverse of `_anscombe`."""
    return np.maximum(transformed**2 / 4 - _ANSCOMBE_SHIFT, 0)
