"""Fitting the stay model straight from a DataFrame of events, for notebooks and tests.

A run makes the same tables in SQL, where it also cleans the log and finds the endings. Here the
log is taken as it is, and every object is a cell by itself.
"""

from collections.abc import Collection
from datetime import datetime

import numpy as np
import pandas as pd

from python_models.fate.fitted import Fitted

_NEEDED_COLUMNS = ["object_id", "status", "entered_at"]
_OPTIONAL_COLUMNS = {"weight": np.nan, "actor": None, "predictors": None, "is_start_known": True}


def fit_log(
    events: pd.DataFrame, endings: Collection[str], *, as_of: datetime | str | None = None
) -> Fitted:
    """Fit the stay model to one process's events. Each cell_id of the result is an object_id.

    Args:
        events: A row for each time that an object entered a status, with object_id, status and
            entered_at. It may have weight, actor, is_start_known, and predictors as JSON objects.
            A repeated status is a move from that status to itself. Times with no zone are UTC.
        endings: The statuses in which an object is finished.
        as_of: Today, for the model. Later events are left out. By default it is the last event's.
    """
    _check(events, endings)
    events = events.assign(entered_at=_in_utc(events["entered_at"]))
    now = events["entered_at"].max() if as_of is None else _in_utc(pd.Series([as_of])).iloc[0]
    stays = stay_table(events[events["entered_at"] <= now])
    if stays.empty:
        raise ValueError(f"The log has no event by {now}. Give a later as_of.")
    stays["is_ending"] = stays["status"].isin(endings)
    names = pd.Index(sorted(set(stays["status"])))
    roles = pd.DataFrame(
        {
            "status": names,
            "ending_status": names,
            "is_terminal": names.isin(endings),
            "is_late_ending": False,
        }
    )
    return Fitted.of(stays, _cell_table(stays, names), roles, now)


def stay_table(events: pd.DataFrame) -> pd.DataFrame:
    """A stay for each event, with all that `Coding.encode_sample` reads but is_ending.

    An object's events that have the same time keep their order.
    """
    absent = {name: value for name, value in _OPTIONAL_COLUMNS.items() if name not in events}
    stays = events.assign(**absent)[[*_NEEDED_COLUMNS, *_OPTIONAL_COLUMNS]]
    stays = stays.sort_values(["object_id", "entered_at"], kind="stable", ignore_index=True)
    by_object = stays.groupby("object_id")
    return stays.assign(
        step=by_object.cumcount() + 1,
        left_at=by_object["entered_at"].shift(-1),
        started_at=by_object["entered_at"].transform("min"),
        next_status=by_object["status"].shift(-1),
        previous_status=by_object["status"].shift(),
        earlier_status=by_object["status"].shift(2),
    )


def _check(events: pd.DataFrame, endings: Collection[str]) -> None:
    for column in _NEEDED_COLUMNS:
        if column not in events:
            raise ValueError(f"The log has no column {column}. Rename one of its columns to that.")
        if events[column].isna().any():
            raise ValueError(f"Some rows have no {column}. Drop them, or fill it in.")
    if pd.api.types.is_numeric_dtype(events["entered_at"]):
        raise ValueError("entered_at holds numbers. Convert it with pandas.to_datetime.")
    if unknown := sorted(set(endings) - set(events["status"])):
        raise ValueError(f"No event has the status {unknown[0]!r}. List endings as in the log.")


def _in_utc(times: pd.Series) -> pd.Series:
    return pd.to_datetime(times, utc=True).dt.tz_localize(None)


def _cell_table(stays: pd.DataFrame, names: pd.Index) -> pd.DataFrame:
    """Each object's current stay, with its path spelled in status numbers from 1, as SQL does."""
    status_numbers = pd.Series(names.get_indexer(stays["status"]) + 1).astype(str)
    path_codes = status_numbers.groupby(stays["object_id"]).agg(" ".join)
    cells = stays[stays["left_at"].isna()].rename(columns={"object_id": "cell_id"})
    return cells.assign(object_count=1, path_code=cells["cell_id"].map(path_codes))
