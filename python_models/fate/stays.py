"""Stays as arrays, and what may be known of one when it begins. Times are Unix seconds."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats, Ints
from python_models.predictors import PredictorLevels
from python_models.survival.bins import wait_bin

TRAITS = ("previous status", "earlier status", "object age", "step", "start known")
PREVIOUS, EARLIER, OBJECT_AGE, STEP, START_KNOWN = range(len(TRAITS))
LAST_STEP = 30


def unix_seconds(times: pd.Series) -> Floats:
    return ((times - pd.Timestamp(0)) / pd.Timedelta(seconds=1)).to_numpy(float, na_value=np.inf)


@dataclass(frozen=True)
class Stays:
    """A row per stay, or per `count` open stays that are alike.

    Statuses are positions in the process's list. An open stay has `left` infinite and
    `next_status` -1; one that a gap or a delete cut off has a time but no next status.
    `traits` (stays, traits) holds the level of each of TRAITS, then of each
    predictor. `weight` is per object.
    """

    owner: Ints
    status: Ints
    next_status: Ints
    started: Floats
    entered: Floats
    left: Floats
    traits: Ints
    count: Floats
    weight: Floats
    is_finished: Flags

    def __len__(self) -> int:
        return len(self.status)

    def __getitem__(self, rows: Ints | Flags | slice) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def __add__(self, other: Self) -> Self:
        pairs = ((getattr(self, field.name), getattr(other, field.name)) for field in fields(self))
        return type(self)(*map(np.concatenate, pairs))

    @property
    def is_first(self) -> Flags:
        return self.traits[:, STEP] == 1

    def until(self, cutoff: float) -> Self:
        """The stays as they were known at the cut-off."""
        known = self[self.entered <= cutoff]
        is_open = known.left > cutoff
        return replace(
            known,
            left=np.where(is_open, np.inf, known.left),
            next_status=np.where(is_open, -1, known.next_status),
        )

    @classmethod
    def of(cls, rows: pd.DataFrame, statuses: pd.Index, predictors: PredictorLevels) -> Self:
        """From status, previous_status, earlier_status, step, started_at, entered_at,
        is_start_known, is_finished, weight and predictors; and where they apply object_id,
        left_at, next_status and object_count."""
        absent = {"object_id": rows.index, "next_status": None, "object_count": 1}
        rows = rows.assign(**{name: value for name, value in absent.items() if name not in rows})
        started, entered = unix_seconds(rows["started_at"]), unix_seconds(rows["entered_at"])
        traits = [
            statuses.get_indexer(rows["previous_status"]) + 1,
            statuses.get_indexer(rows["earlier_status"]) + 1,
            wait_bin(entered - started),
            np.minimum(rows["step"].to_numpy(np.int64), LAST_STEP),
            rows["is_start_known"].to_numpy(np.int64),
        ]
        return cls(
            owner=pd.factorize(rows["object_id"])[0],
            status=statuses.get_indexer(rows["status"]),
            next_status=statuses.get_indexer(rows["next_status"]),
            started=started,
            entered=entered,
            left=unix_seconds(rows["left_at"]) if "left_at" in rows else np.full(len(rows), np.inf),
            traits=np.column_stack([*traits, predictors.encode(rows["predictors"])]),
            count=rows["object_count"].to_numpy(float),
            weight=rows["weight"].to_numpy(float, na_value=np.nan),
            is_finished=rows["is_finished"].to_numpy(bool),
        )
