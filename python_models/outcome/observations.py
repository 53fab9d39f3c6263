"""Past objects as they looked while open, with whether they then succeeded."""

import numpy as np
import pandas as pd

from python_models.fate.stays import unix_seconds

PERIODS = ("predictors", "pool", "test")
_MOST_PER_OBJECT = 12


def label_objects(stays: pd.DataFrame, now: float) -> pd.DataFrame:
    """By object: started, decided (infinite while open), is_success, and its period if it has one.

    Only objects old enough for nearly all to have been decided get a period, so those that happened
    to finish early are not favoured. One that is still open by then has not succeeded.
    """
    times = stays.assign(
        time=unix_seconds(stays["entered_at"]), started=unix_seconds(stays["started_at"])
    )
    objects = times.groupby("object_id")[["started"]].min()
    first = {
        name: times[times[name]].groupby("object_id")["time"].min()
        for name in ("is_success", "is_finished")
    }
    objects["decided"] = pd.DataFrame(first).min(axis=1).reindex(objects.index).fillna(np.inf)
    objects["is_success"] = objects.index.isin(first["is_success"].index)
    # An ending may be followed by the success itself, as Resolved is by Closed.
    life = objects["decided"] - objects["started"]
    oldest = life[(objects["started"] <= objects["started"].quantile(0.4)) & np.isfinite(life)]
    patience = (
        max(oldest.quantile(0.95), oldest[objects["is_success"]].quantile(0.95))
        if len(oldest)
        else np.inf
    )
    objects["decided"] = np.minimum(objects["decided"], objects["started"] + 2 * patience).clip(
        upper=now
    )
    mature = objects[objects["started"] <= now - np.nan_to_num(patience, nan=np.inf)].sort_values(
        "started", kind="stable"
    )
    period = np.searchsorted([0.45, 0.75], (np.arange(len(mature)) + 0.5) / max(len(mature), 1))
    return objects.assign(period=pd.Series(np.array(PERIODS)[period], mature.index, dtype=object))


def observe(stays: pd.DataFrame, objects: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """The stays that a look at regular intervals would have found open, as a run finds them today.

    Adds observed_at (Unix seconds), age_seconds, period and the object's is_success.
    """
    own = objects.dropna(subset="period")
    life = own["decided"] - own["started"]
    interval = max(
        life.mean() if len(own) else 0, life.max() / _MOST_PER_OBJECT if len(own) else 0, 1e-3
    )
    own = own.assign(phase=own["started"] + interval * rng.random(len(own)))
    rows = stays.drop(columns="is_success").join(own, on="object_id", how="inner")
    entered, left = (
        unix_seconds(rows["entered_at"]),
        np.minimum(unix_seconds(rows["left_at"]), rows["decided"].to_numpy()),
    )
    first, last = (
        np.ceil((time - rows["phase"].to_numpy()) / interval) for time in (entered, left)
    )
    looks = np.maximum(last - first, 0).astype(int)
    number = (
        np.arange(looks.sum())
        - np.repeat(np.cumsum(looks) - looks, looks)
        + np.repeat(first, looks)
    )
    seen = rows.iloc[np.repeat(np.arange(len(rows)), looks)].reset_index(drop=True)
    observed_at = seen["phase"] + interval * number
    return seen.assign(
        observed_at=observed_at, age_seconds=np.maximum(observed_at - np.repeat(entered, looks), 0)
    )
