"""Stays as arrays, and what may be known of one when it begins."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats, Ints

# The columns of `Stays.traits`: these, then whether the object has been in each of the busiest
# statuses, then the user's predictors.
TRAITS = ("previous status", "earlier status", "object age", "step", "start known")
PREVIOUS, EARLIER, OBJECT_AGE, STEP, START_KNOWN = range(len(TRAITS))
REMEMBERED_STATUSES = 16  # Each one is another trait to try at every split, and to carry in walks.
FIRST_VISIT_TRAIT = len(TRAITS)
FIRST_PREDICTOR = FIRST_VISIT_TRAIT + REMEMBERED_STATUSES
LAST_STEP = 30  # Later steps share this level, which bounds the number of splits to try.


def unix_seconds(times: pd.Series) -> Floats:
    """Seconds since 1970 of timestamps without a zone; infinite where there is no time."""
    return ((times - pd.Timestamp(0)) / pd.Timedelta(seconds=1)).to_numpy(float, na_value=np.inf)


@dataclass(frozen=True)
class Stays:
    """A table with a row per stay or per cell, held as one array per column.

    Attributes:
        object_number: Which object the stay belongs to, from 0.
        status: A position in a `Coding`'s list of statuses.
        next_status: The same, or -1 if the stay is open, or a gap or a delete cut it off.
        started_at: When the object's first stay began.
        entered_at: When this stay began.
        left_at: When it ended or was cut off; infinite while it is open.
        traits: (stays, traits). Each trait's level.
        object_count: How many objects the row stands for: 1, unless it is a cell.
        weight: The user's weight of one such object, or NaN.
    """

    object_number: Ints
    status: Ints
    next_status: Ints
    started_at: Floats
    entered_at: Floats
    left_at: Floats
    traits: Ints
    object_count: Floats
    weight: Floats

    def __len__(self) -> int:
        return len(self.status)

    def __getitem__(self, rows: Ints | Flags | slice) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def __add__(self, other: Self) -> Self:
        """These rows, followed by the other's."""
        pairs = ((getattr(self, field.name), getattr(other, field.name)) for field in fields(self))
        return type(self)(*map(np.concatenate, pairs))

    @property
    def has_moved(self) -> Flags:
        """Which stays ended in a transition. The others are censored."""
        return self.next_status >= 0

    @property
    def is_open(self) -> Flags:
        """Which stays still last: they have neither moved nor been cut off."""
        return np.isinf(self.left_at)

    @property
    def is_first(self) -> Flags:
        """Which stays began their object."""
        return self.traits[:, STEP] == 1

    @property
    def is_last(self) -> Flags:
        """Which stays are their object's latest. The rows must be in order of object and step."""
        return np.diff(self.object_number, append=-1) != 0

    @property
    def fold(self) -> Ints:
        """0 or 1, for two-fold cross-validation that keeps each object's stays together."""
        return self.object_number % 2

    def seconds_by(self, time: float) -> Floats:
        """How long each stay had lasted by that time, on the calendar."""
        return np.minimum(self.left_at, time) - self.entered_at

    def until(self, cutoff: float) -> Self:
        """The stays as they were known at the cut-off."""
        known = self[self.entered_at <= cutoff]
        was_open = known.left_at > cutoff
        return replace(
            known,
            left_at=np.where(was_open, np.inf, known.left_at),
            next_status=np.where(was_open, -1, known.next_status),
        )

    def held_at(self, time: float) -> Self:
        """The stay that each object was in at that time."""
        return self[(self.entered_at <= time) & (self.left_at > time)]

    def thinned(self, most_rows: int) -> Self:
        """At most so many rows, which stand for as many objects as all do (systematic sampling)."""
        if len(self) <= most_rows:
            return self
        rows, repeats = np.unique(self.evenly_spread_rows(most_rows), return_counts=True)
        return replace(self[rows], object_count=repeats * self.object_count.sum() / most_rows)

    def evenly_spread_rows(self, count: int) -> Ints:
        """So many row numbers, with each row as often as its share of the objects asks."""
        objects_so_far = np.cumsum(self.object_count)
        return np.searchsorted(
            objects_so_far, (np.arange(count) + 0.5) / count * objects_so_far[-1]
        )

    def by_status(self, status_count: int) -> list[Self]:
        """The stays of each status in turn, in their present order."""
        order = np.argsort(self.status, kind="stable")
        starts = np.searchsorted(self.status[order], range(1, status_count))
        return [self[rows] for rows in np.split(order, starts)]
