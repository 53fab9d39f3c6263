"""The result of a simulation: the log, and the truth kept apart from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

from python_models.arrays import Flags, Floats, Ints
from python_models.simulator.noise import Recording
from python_models.simulator.paths import Paths
from python_models.simulator.times import seconds_after

# Extra text columns by name: each one's values, and a position among them for every true row.
Labels = Mapping[str, tuple[Sequence[str], Ints]]
_NULL = -1  # The code that `_text` turns into null.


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
    labels: Labels,
    id_prefix: str = "",
) -> Simulation:
    """Turn codes into text and seconds into times. `weight` and `is_frozen` are by object."""
    ids = (id_prefix + pd.Series(np.arange(1, weight.size + 1)).astype("str")).array
    by_time = np.argsort(recording.seconds, kind="stable")
    true_row = recording.true_row[by_time]
    object_index = paths.object_index[true_row]
    status = recording.status[by_time]
    log = {
        "id": ids.take(object_index),
        "from": _text(statuses, _previous_status(paths, recording)[by_time]),
        "to": _text(statuses, status),
        "logtime": _times(start, recording.seconds[by_time]),
        "weight": weight[object_index],
        **{name: _text(values, codes[true_row]) for name, (values, codes) in labels.items()},
    }
    return Simulation(
        log=pd.DataFrame(log, copy=False),
        schema=schema,
        row_truth=_row_truth(
            statuses, status, paths.status[true_row], recording.is_inserted[by_time]
        ),
        object_truth=_object_truth(paths, ids, statuses, is_frozen, start, end_seconds),
        as_of=seconds_after(start, end_seconds),
    )


def _previous_status(paths: Paths, recording: Recording) -> Ints:
    """The status that was logged before each row of the recording, errors and all."""
    is_first = np.diff(paths.object_index[recording.true_row], prepend=-1) != 0
    return np.where(is_first, _NULL, np.roll(recording.status, 1))


def _row_truth(
    statuses: Sequence[str], shown_status: Ints, true_status: Ints, is_inserted: Flags
) -> pd.DataFrame:
    columns = {
        "true_status": _text(statuses, true_status),
        "is_substituted": (shown_status != true_status) & ~is_inserted,
        "is_inserted": is_inserted,
    }
    return pd.DataFrame(columns, copy=False)


def _object_truth(
    paths: Paths,
    ids: ExtensionArray,
    statuses: Sequence[str],
    is_frozen: Flags,
    start: datetime,
    end_seconds: int,
) -> pd.DataFrame:
    past_row_count = np.add.reduceat(paths.seconds <= end_seconds, paths.first_row)
    current_row = paths.first_row + past_row_count - 1
    will_move = current_row < paths.last_row
    next_row = np.where(will_move, current_row + 1, current_row)
    never = np.datetime64("NaT", "us")
    columns = {
        "id": ids,
        "true_status": _text(statuses, paths.status[current_row]),
        "is_open": will_move | is_frozen,
        "is_frozen": is_frozen,
        "is_stuck": is_frozen & ~will_move,
        "started_at": _times(start, paths.seconds[paths.first_row]),
        "finished_at": np.where(is_frozen, never, _times(start, paths.seconds[paths.last_row])),
        "next_status": _text(statuses, np.where(will_move, paths.status[next_row], _NULL)),
        "next_at": np.where(will_move, _times(start, paths.seconds[next_row]), never),
    }
    return pd.DataFrame(columns, copy=False)


def _text(values: Sequence[str], codes: Ints) -> ExtensionArray:
    """The value at each code; null at `_NULL`."""
    return pd.array(list(values), dtype="str").take(codes, allow_fill=True)


def _times(start: datetime, seconds: Ints) -> NDArray[np.datetime64]:
    return np.datetime64(start, "us") + seconds.astype("timedelta64[s]")
