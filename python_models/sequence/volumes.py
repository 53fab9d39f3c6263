"""Unusual numbers of entries into a status."""

import numpy as np
import pandas as pd

from python_models.sequence.series import LEVELS, score_cycles, score_series

# Each period with its hours, its whole cycle, and how many of a slot's observations to remember.
_PERIODS = {"hour": (1, "day", 30), "day": (24, "week", 8), "week": (168, None, 8)}
_MONDAY = pd.Timestamp("1970-01-05")
_HOUR = pd.Timedelta(hours=1)
_ENTRIES_PER_PERIOD = 5
_MOST_PERIODS = 20_000


def volume_tables(
    entries: pd.Series, first: pd.Timestamp, last: pd.Timestamp
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The scored periods and cycles, and the network. `entries` are counts by local hour.

    Only periods that lie wholly between `first` and `last` count, empty ones included.
    """
    span = max((last - first) / _HOUR, 1)
    fitting = [
        name
        for name, (hours, *_) in _PERIODS.items()
        if entries.sum() * hours / span >= _ENTRIES_PER_PERIOD * (2 if hours == 1 else 1)
        and span / hours <= _MOST_PERIODS
    ]
    grain = fitting[0] if fitting else "week"
    hours, cycle_name, memory = _PERIODS[grain]
    numbers = np.arange(
        -((_MONDAY - first) // (hours * _HOUR)), (last - _MONDAY) // (hours * _HOUR)
    )
    if not len(numbers):
        return pd.DataFrame(), pd.DataFrame()
    counts = (
        entries.groupby((entries.index - _MONDAY) // (hours * _HOUR))
        .sum()
        .reindex(numbers, fill_value=0)
        .to_numpy()
    )
    starts = _MONDAY + pd.to_timedelta(numbers * hours, unit="h")
    labels = {
        "hour": np.where(starts.day_of_week > 4, "weekend ", "weekday ") + starts.strftime("%H:00"),
        "day": starts.day_name(),
        "week": np.full(len(starts), "week"),
    }
    slots, slot_names = pd.factorize(np.asarray(labels[grain], dtype=object))
    # On this scale a Poisson count has a standard deviation of 1, whatever its mean.
    scores = score_series(2 * np.sqrt(counts + 3 / 8), slots, memory=memory, least_sd=0.9, echo=0)
    periods = pd.DataFrame(
        {
            "grain": grain,
            "local_start_at": starts,
            "is_whole_cycle": False,
            "entry_count": counts,
            "expected_count": np.maximum(scores.expected**2 / 4 - 3 / 8, 0),
            "surprise": scores.surprise,
            "is_anomaly": scores.is_anomaly,
        }
    )
    edges = np.concatenate(
        [[0], np.maximum(np.maximum(scores.bounds, 0) ** 2 / 4 - 3 / 8, 0), [np.nan]]
    )
    network = pd.DataFrame(
        {
            "slot": slot_names.repeat(LEVELS),
            "level": np.tile(np.arange(1, LEVELS + 1), len(slot_names)),
            "from_count": np.tile(edges[:-1], len(slot_names)),
            "to_count": np.tile(edges[1:], len(slot_names)),
            "probability": scores.network.ravel(),
        }
    )
    if cycle_name is None:
        return periods, network
    size = _PERIODS[cycle_name][0] // hours
    cycle = numbers // size - numbers[0] // size
    surprise, is_anomaly = score_cycles(scores.z, cycle)
    cycles = periods.groupby(cycle).agg(
        {"local_start_at": "min", "entry_count": "sum", "expected_count": "sum"}
    )
    cycles = cycles.assign(
        grain=cycle_name, is_whole_cycle=True, surprise=surprise, is_anomaly=is_anomaly
    )
    return pd.concat([periods, cycles[np.bincount(cycle) == size]], ignore_index=True), network
