"""Stays as arrays, and what may be known of one when it begins. Times are Unix seconds."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats, Ints

# The columns of `Stays.traits`: these, then whether the object has been in each of the busiest
# statuses, then the user's predictors.
TRAITS = ("previous status", "earlier status", "object age", "step", "start known")
PREVIOUS, EARLIER, OBJECT_AGE, STEP, START_KNOWN = range(len(TRAITS))
REMEMBERED_STATUSES = 16
FIRST_VISIT_TRAIT = len(TRAITS)
FIRST_PREDICTOR = FIRST_VISIT_TRAIT + REMEMBERED_STATUSES
LAST_STEP = 30


def unix_seconds(times: pd.Series) -> Floats:
    """Infinite where there is no time."""
    return ((times - pd.Timestamp(0)) / pd.Timedelta(seconds=1)).to_numpy(float, na_value=np.inf)


@dataclass(frozen=True)
class Stays:
    """A row per stay, or per `count` open stays that are alike.

    `owner` numbers the objects, and statuses are positions in a `Coding`. An open stay has `left`
    infinite and `next_status` -1; one that a gap or a delete cut off has a time but no next status.
    `traits` is (stays, traits). `weight` is per object.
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

    @property
    def is_last(self) -> Flags:
        """Each object's latest stay. The rows must be in order of object and step."""
        return np.diff(self.owner, append=-1) != 0

    def until(self, cutoff: float) -> Self:
        """The stays as they were known at the cut-off."""
        known = self[self.entered <= cutoff]
        is_open = known.left > cutoff
        return replace(
            known,
            left=np.where(is_open, np.inf, known.left),
            next_status=np.where(is_open, -1, known.next_status),
        )

    def held_at(self, time: float) -> Self:
        """The stay that each object was in at that time."""
        return self[(self.entered <= time) & (self.left > time)]
