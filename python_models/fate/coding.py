"""Turning tables of stays into the numbers that the model works with."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Ints
from python_models.fate.stays import (
    FIRST_PREDICTOR,
    FIRST_VISIT_TRAIT,
    LAST_STEP,
    OBJECT_AGE,
    REMEMBERED_STATUSES,
    STEP,
    TRAITS,
    Stays,
    unix_seconds,
)
from python_models.flow.pairs import decode_paths
from python_models.predictors import PredictorLevels
from python_models.survival.bins import wait_bin

_VISIT_TRAITS = FIRST_VISIT_TRAIT + np.arange(REMEMBERED_STATUSES)


@dataclass(frozen=True)
class Coding:
    """The model's list of statuses: the process's own, and then its late endings once more.

    A late ending is a status that finishes an object only when it follows an ending. It is thus
    two statuses to the model, a working one and an ending.

    Attributes:
        names: The process's statuses.
        name_index: For each of the model's statuses, the position of its name in `names`.
        is_ending: For each, whether an object is finished there.
        ending_names: For each, what it is called to rest there.
        visit_trait: For each, the trait that says whether an object has been there, or -1.
        predictors: The levels of the user's predictors.
    """

    names: pd.Index
    name_index: Ints
    is_ending: Flags
    ending_names: pd.Index
    visit_trait: Ints
    predictors: PredictorLevels

    @classmethod
    def of(cls, roles: pd.DataFrame, stays: pd.DataFrame) -> "Coding":
        """Number the statuses, and choose the traits from the sample's status and predictors.

        `roles` has status, is_terminal, is_late_ending and ending_status, in the path codes' order.
        """
        names = pd.Index(roles["status"])
        late_endings = np.flatnonzero(roles["is_late_ending"])
        name_index = np.append(np.arange(len(names)), late_endings)
        is_terminal = roles["is_terminal"].to_numpy(bool)

        visit_counts = np.bincount(names.get_indexer(stays["status"]), minlength=len(names))
        busiest = np.argsort(-visit_counts, kind="stable")[:REMEMBERED_STATUSES]
        visit_trait = np.full(len(names), -1)
        visit_trait[busiest] = _VISIT_TRAITS[: len(busiest)]
        return cls(
            names=names,
            name_index=name_index,
            is_ending=np.append(is_terminal, np.ones(len(late_endings), dtype=bool)),
            ending_names=pd.Index(roles["ending_status"])[name_index],
            visit_trait=visit_trait[name_index],
            predictors=PredictorLevels.of(stays["predictors"]),
        )

    @property
    def trait_is_ordered(self) -> list[bool]:
        """For each trait, whether its levels have an order, as ages do and statuses do not."""
        built_in = [trait in (OBJECT_AGE, STEP) for trait in range(FIRST_PREDICTOR)]
        return built_in + self.predictors.is_ordered

    @cached_property
    def trait_names(self) -> list[str]:
        """Each trait in words. A visit trait that no status uses has none."""
        visits = [""] * REMEMBERED_STATUSES
        for name, trait in zip(self.names, self.visit_trait, strict=False):
            if trait >= 0:
                visits[trait - FIRST_VISIT_TRAIT] = f"has been in {name}"
        return [*TRAITS, *visits, *self.predictors.levels]

    def encode_sample(self, rows: pd.DataFrame) -> Stays:
        """Every stay of some objects, from rows in order of object and step.

        The rows have object_id, next_status and left_at, and the columns that cells have too:
        status, is_ending, previous_status, earlier_status, step, started_at, entered_at,
        is_start_known, weight and predictors.
        """
        object_number = pd.factorize(rows["object_id"])[0]
        status = self._status_numbers(rows)
        has_moved = rows["next_status"].notna().to_numpy()
        is_here = self.visit_trait[status, None] == _VISIT_TRAITS
        visits_before = pd.DataFrame(is_here).groupby(object_number).cumsum().to_numpy() - is_here
        return self._encode(
            rows.assign(object_count=1),
            object_number=object_number,
            next_status=np.where(has_moved, np.roll(status, -1), -1),
            left_at=rows["left_at"],
            has_visited=visits_before > 0,
        )

    def encode_cells(self, cells: pd.DataFrame) -> Stays:
        """An open stay for each cell.

        Cells have object_count and path_code, beside the shared columns that `encode_sample` lists.
        """
        path_index, path_codes = pd.factorize(cells["path_code"])
        has_visited = np.zeros((len(path_codes), REMEMBERED_STATUSES), dtype=bool)
        for row, path in enumerate(decode_paths(path_codes)):
            has_visited[row] = np.isin(_VISIT_TRAITS, self.visit_trait[path[:-1]])
        return self._encode(
            cells,
            object_number=np.arange(len(cells)),
            next_status=np.full(len(cells), -1),
            left_at=pd.Series(pd.NaT, cells.index, dtype="datetime64[us]"),
            has_visited=has_visited[path_index],
        )

    def _encode(
        self,
        rows: pd.DataFrame,
        *,
        object_number: Ints,
        next_status: Ints,
        left_at: pd.Series,
        has_visited: Flags,
    ) -> Stays:
        started_at = unix_seconds(rows["started_at"])
        entered_at = unix_seconds(rows["entered_at"])
        traits = [
            self.names.get_indexer(rows["previous_status"]) + 1,  # Level 0 is "none".
            self.names.get_indexer(rows["earlier_status"]) + 1,
            wait_bin(entered_at - started_at),
            np.minimum(rows["step"].to_numpy(np.int64), LAST_STEP),
            rows["is_start_known"].to_numpy(np.int64),
            has_visited,
            self.predictors.encode(rows["predictors"]),
        ]
        return Stays(
            object_number=object_number,
            status=self._status_numbers(rows),
            next_status=next_status,
            started_at=started_at,
            entered_at=entered_at,
            left_at=unix_seconds(left_at),
            traits=np.column_stack([trait.astype(np.int16) for trait in traits]),
            object_count=rows["object_count"].to_numpy(float),
            weight=rows["weight"].to_numpy(float, na_value=np.nan),
        )

    def _status_numbers(self, rows: pd.DataFrame) -> Ints:
        """Each row's status in the model. A late ending that finishes its object is the second."""
        name_count = len(self.names)
        number_as_ending = np.arange(name_count)
        number_as_ending[self.name_index[name_count:]] = np.arange(name_count, len(self.name_index))
        name_index = self.names.get_indexer(rows["status"])
        return np.where(rows["is_ending"].to_numpy(bool), number_as_ending[name_index], name_index)


def in_neutral_order(rows: pd.DataFrame, id_column: str) -> pd.DataFrame:
    """Objects or cells by their start and then by their contents, each one's rows by step.

    Random draws follow this order, so results do not depend on what the `id_column` calls them.
    """
    contents = pd.util.hash_pandas_object(rows.drop(columns=id_column), index=False)
    keys = rows[["started_at", id_column, "step"]].assign(
        contents=contents.groupby(rows[id_column]).transform("sum")
    )
    order = keys.sort_values(["started_at", "contents", id_column, "step"]).index
    return rows.loc[order].reset_index(drop=True)
