"""The result of a simulation: the log, and the truth kept apart from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

from python_models.simulator.noise import Recording
from python_models.simulator.paths import Flags, Floats, Ints, Paths


@dataclass(frozen=True, eq=False)
class Simulation:
    """A log and what really happened. Times are naive UTC, in whole seconds.

    log: id, from, to, logtime, weight, then actor and attributes if asked for; sorted by time.
    schema: from, to of the true edges.
    row_truth: aligned with `log`. true_status, is_substituted (the row shows a wrong status; a
        redraw of the true one does not count) and is_inserted.
    object_truth: id, true_status (at `as_of`), is_open, is_frozen (it will never finish),
        is_stuck (frozen, and already in its last status), started_at, finished_at (null if
        frozen, after `as_of` if otherwise open), and next_status and next_at of its first move
        after `as_of`.
    as_of: the end of the window. No row is later.
    """

    log: pd.DataFrame
    schema: pd.DataFrame
    row_truth: pd.DataFrame
    object_truth: pd.DataFrame
    as_of: datetime


def tabulate(
    paths: Paths,
    recording: Recording,
    *,
    statuses: Sequence[str],
    schema: pd.DataFrame,
    start: datetime,
    end_seconds: int,
    weight: Floats,
    is_frozen: Flags,
    labels: Mapping[str, tuple[Sequence[str], Ints]],
    id_prefix: str = "",
) -> Simulation:
    """Turn codes into text. `labels` holds each extra column's values and its code per true row."""
    ids = (id_prefix + pd.Series(np.arange(1, weight.size + 1)).astype("str")).array
    object_index = paths.object_index[recording.true_row]
    previous = np.where(np.diff(object_index, prepend=-1), -1, np.roll(recording.status, 1))

    order = np.argsort(recording.seconds, kind="stable")
    true_row, object_index = recording.true_row[order], object_index[order]
    status, is_inserted = recording.status[order], recording.is_inserted[order]
    log = {
        "id": ids.take(object_index),
        "from": _text(statuses, previous[order]),
        "to": _text(statuses, status),
        "logtime": _times(start, recording.seconds[order]),
        "weight": weight[object_index],
        **{name: _text(values, codes[true_row]) for name, (values, codes) in labels.items()},
    }
    row_truth = {
        "true_status": _text(statuses, paths.status[true_row]),
        "is_substituted": (status != paths.status[true_row]) & ~is_inserted,
        "is_inserted": is_inserted,
    }

    seen_count = np.add.reduceat(paths.seconds <= end_seconds, paths.first_row)
    current_row = paths.first_row + seen_count - 1
    will_move = current_row < paths.last_row
    next_row = current_row + will_move
    never = np.datetime64("NaT", "us")
    object_truth = {
        "id": ids,
        "true_status": _text(statuses, paths.status[current_row]),
        "is_open": will_move | is_frozen,
        "is_frozen": is_frozen,
        "is_stuck": is_frozen & ~will_move,
        "started_at": _times(start, paths.seconds[paths.first_row]),
        "finished_at": np.where(is_frozen, never, _times(start, paths.seconds[paths.last_row])),
        "next_status": _text(statuses, np.where(will_move, paths.status[next_row], -1)),
        "next_at": np.where(will_move, _times(start, paths.seconds[next_row]), never),
    }
    return Simulation(
        log=pd.DataFrame(log, copy=False),
        schema=schema,
        row_truth=pd.DataFrame(row_truth, copy=False),
        object_truth=pd.DataFrame(object_truth, copy=False),
        as_of=seconds_after(start, end_seconds),
    )


def naive_utc(time: datetime) -> datetime:
    """`time` in UTC, to the second. A naive time is taken to be UTC already."""
    return (time.astimezone(UTC) if time.tzinfo else time).replace(tzinfo=None, microsecond=0)


def seconds_after(start: datetime, seconds: float) -> datetime:
    try:
        return start + timedelta(seconds=seconds)
    except OverflowError:
        raise ValueError(
            f"A window of {abs(seconds) / 86_400:g} days from {start:%Y-%m-%d} runs off the "
            "calendar; shorten days or the waits."
        ) from None


def _text(values: Sequence[str], codes: Ints) -> ExtensionArray:
    """The value at each code; null at -1."""
    return pd.array(list(values), dtype="str").take(codes, allow_fill=True)


def _times(start: datetime, seconds: Ints) -> NDArray[np.datetime64]:
    return np.datetime64(start, "us") + seconds.astype("timedelta64[s]")
