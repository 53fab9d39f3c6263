"""Turning tables of stays into the numbers that the model works with."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Ints
from python_models.fate.stays import (
    FIRST_VISIT_TRAIT,
    LAST_STEP,
    REMEMBERED_STATUSES,
    TRAITS,
    Stays,
    unix_seconds,
)
from python_models.flow.pairs import decode_paths
from python_models.predictors import PredictorLevels
from python_models.survival.bins import wait_bin

_TRAITS_ARE_ORDERED = [False, False, True, True, False]


@dataclass(frozen=True)
class Coding:
    """The model's list of statuses: the process's `names`, and then its late endings once more.

    A late ending is thus two statuses to the model, a working one and an ending. For each of the
    model's statuses, `shown` is the position of its name, `ending_names` what it is called to
    rest there, and `visit_trait` the trait that says whether an object has been there, or -1.
    """

    names: pd.Index
    shown: Ints
    is_ending: Flags
    ending_names: pd.Index
    visit_trait: Ints
    predictors: PredictorLevels

    @classmethod
    def of(cls, roles: pd.DataFrame, stays: pd.DataFrame) -> "Coding":
        """`roles` has status, is_terminal, is_late_ending and ending_status, in the path codes' order."""
        names, late = pd.Index(roles["status"]), np.flatnonzero(roles["is_late_ending"])
        shown = np.append(np.arange(len(names)), late)
        is_ending = np.append(roles["is_terminal"].to_numpy(bool), np.ones(len(late), dtype=bool))
        visits = np.bincount(names.get_indexer(stays["status"]), minlength=len(names))
        busiest = np.argsort(-visits, kind="stable")[:REMEMBERED_STATUSES]
        visit_trait = np.full(len(names), -1)
        visit_trait[busiest] = FIRST_VISIT_TRAIT + np.arange(len(busiest))
        levels = PredictorLevels.of(stays["predictors"])
        ending_names = pd.Index(roles["ending_status"])[shown]
        return cls(names, shown, is_ending, ending_names, visit_trait[shown], levels)

    @property
    def trait_is_ordered(self) -> list[bool]:
        return [*_TRAITS_ARE_ORDERED, *[False] * REMEMBERED_STATUSES, *self.predictors.is_ordered]

    @cached_property
    def trait_names(self) -> list[str]:
        visits = [""] * REMEMBERED_STATUSES
        for name, trait in zip(self.names, self.visit_trait, strict=False):
            if trait >= 0:
                visits[trait - FIRST_VISIT_TRAIT] = f"has been in {name}"
        return [*TRAITS, *visits, *self.predictors.levels]

    def history(self, rows: pd.DataFrame) -> Stays:
        """Whole objects, as `in_neutral_order` gives them. Beside the columns of `_stays`, the rows
        have object_id, next_status and left_at."""
        owner = pd.factorize(rows["object_id"])[0]
        status = self._locate(rows)
        has_moved = rows["next_status"].notna().to_numpy()
        is_here = self.visit_trait[status, None] == self._visit_traits
        visits_before = pd.DataFrame(is_here).groupby(owner).cumsum().to_numpy() - is_here
        return self._stays(
            rows.assign(object_count=1),
            owner=owner,
            next_status=np.where(has_moved, np.roll(status, -1), -1),
            left_at=rows["left_at"],
            has_visited=visits_before > 0,
        )

    def present(self, cells: pd.DataFrame) -> Stays:
        """Cells of like objects' current stays. They also have object_count and path_code."""
        path, codes = pd.factorize(cells["path_code"])
        has_visited = np.zeros((len(codes), REMEMBERED_STATUSES), dtype=bool)
        for row, steps in enumerate(decode_paths(codes)):
            has_visited[row] = np.isin(self._visit_traits, self.visit_trait[steps[:-1]])
        return self._stays(
            cells,
            owner=np.arange(len(cells)),
            next_status=np.full(len(cells), -1),
            left_at=pd.Series(pd.NaT, cells.index, dtype="datetime64[us]"),
            has_visited=has_visited[path],
        )

    def _stays(
        self,
        rows: pd.DataFrame,
        *,
        owner: Ints,
        next_status: Ints,
        left_at: pd.Series,
        has_visited: Flags,
    ) -> Stays:
        """From status, is_ending, previous_status, earlier_status, step, started_at, entered_at,
        is_start_known, weight and predictors."""
        started, entered = unix_seconds(rows["started_at"]), unix_seconds(rows["entered_at"])
        traits = [
            self.names.get_indexer(rows["previous_status"]) + 1,
            self.names.get_indexer(rows["earlier_status"]) + 1,
            wait_bin(entered - started),
            np.minimum(rows["step"].to_numpy(np.int64), LAST_STEP),
            rows["is_start_known"].to_numpy(np.int64),
            has_visited,
            self.predictors.encode(rows["predictors"]),
        ]
        return Stays(
            owner=owner,
            status=self._locate(rows),
            next_status=next_status,
            started=started,
            entered=entered,
            left=unix_seconds(left_at),
            traits=np.column_stack([trait.astype(np.int16) for trait in traits]),
            count=rows["object_count"].to_numpy(float),
            weight=rows["weight"].to_numpy(float, na_value=np.nan),
        )

    def _locate(self, rows: pd.DataFrame) -> Ints:
        named = self.names.get_indexer(rows["status"])
        as_ending = np.arange(len(self.names))
        as_ending[self.shown[len(self.names) :]] = np.arange(len(self.names), len(self.shown))
        return np.where(rows["is_ending"].to_numpy(bool), as_ending[named], named)

    @property
    def _visit_traits(self) -> Ints:
        return FIRST_VISIT_TRAIT + np.arange(REMEMBERED_STATUSES)


def in_neutral_order(rows: pd.DataFrame, label: str) -> pd.DataFrame:
    """Objects or cells by their start and then by their contents, each one's rows by step.

    Random draws follow this order, so results do not depend on what the `label` column calls them.
    """
    contents = pd.util.hash_pandas_object(rows.drop(columns=label), index=False)
    keys = rows[["started_at", label, "step"]].assign(
        contents=contents.groupby(rows[label]).transform("sum")
    )
    order = keys.sort_values(["started_at", "contents", label, "step"]).index
    return rows.loc[order].reset_index(drop=True)
