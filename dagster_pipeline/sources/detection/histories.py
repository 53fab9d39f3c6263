"""The histories that a choice of id, status and time would give, and how like real ones they are."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dagster_pipeline.sources.detection.evidence import Evidence

# Few rows need many shuffles to show what chance can do, and many rows need few.
_SHUFFLED_ROWS = 50_000
_FEWEST_SHUFFLES, _MOST_SHUFFLES = 3, 100
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Objects:
    """The sampled rows, grouped by a column that may be the object's id."""

    evidence: Evidence
    id: str
    keys: pd.Series  # A number for each row's object.

    @classmethod
    def by(cls, evidence: Evidence, id_column: str, process: str | None = None) -> "Objects":
        """Rows that have no value in the column belong to no object. Processes may reuse ids."""
        evidence = evidence.of_objects(id_column)
        columns = [id_column, process] if process else [id_column]
        return cls(evidence, id_column, evidence.texts.groupby(columns, dropna=False).ngroup())

    @cached_property
    def varying_share(self) -> dict[str, float]:
        """For each column, the share of the objects whose rows differ in it."""
        repeated = self.evidence.texts[self.keys.duplicated(keep=False)]
        varying_counts = repeated.groupby(self.keys).nunique().gt(1).sum()
        return (varying_counts / max(self.keys.nunique(), 1)).to_dict()

    def varies(self, column: str) -> bool:
        """Whether any object's rows differ in the column."""
        return self.varying_share.get(column, 0) > 0

    def in_order(self, time: str) -> pd.Index:
        """The rows that have this time, object by object and from first to last."""
        keys = pd.DataFrame({"id": self.keys, "time": self.evidence.times[time]})
        return keys.dropna().sort_values(["id", "time"], kind="stable").index

    def following(self, values: pd.Series, time: str) -> pd.Series:
        """For each row that has this time, the value in its object's next row, or null."""
        rows = self.in_order(time)
        return values.loc[rows].groupby(self.keys).shift(-1)

    def orderliness(self, status: str, time: str) -> float:
        """How much better one status foretells the next than by chance, from 0 to 1.

        This is a permutation test on the conditional entropy of the next status. Chance is the
        more orderly of two things: each object's rows in a random order, and the rows dealt out to
        random objects. The first exposes a column such as the agent, who keeps doing the same step.
        The second exposes one such as the region, whose newest rows are all still open.
        It is 0 if any shuffle does as well as the real rows.
        """
        moments = [self.keys, self.evidence.times[time], self.evidence.texts[status]]
        is_copy = pd.concat(moments, axis="columns").duplicated()  # As the lines of one order are.
        rows = self.in_order(time)
        rows = rows[~is_copy.loc[rows]]
        ids = self.keys.loc[rows].to_numpy()
        statuses = pd.factorize(self.evidence.texts[status].loc[rows], use_na_sentinel=False)[0]
        times = self.evidence.times[time].loc[rows].to_numpy()
        generator = np.random.default_rng(0)
        reordered, regrouped = [], []
        for _ in range(
            np.clip(_SHUFFLED_ROWS // max(len(rows), 1), _FEWEST_SHUFFLES, _MOST_SHUFFLES)
        ):
            reordered.append(_entropy(ids, generator.random(len(ids)), statuses))
            regrouped.append(_entropy(generator.permutation(ids), times, statuses))
        observed = _entropy(ids, times, statuses)
        if observed >= min(*reordered, *regrouped) - _ROUNDING:
            return 0.0
        return float(1 - observed / min(np.mean(reordered), np.mean(regrouped)))


def _entropy(ids: NDArray[np.intp], times: NDArray, statuses: NDArray[np.intp]) -> float:
    """The conditional entropy of a status, given the object's previous one or that it has none."""
    order = np.lexsort((times, ids))
    ids, statuses = ids[order], statuses[order] + 1
    previous = np.where(np.diff(ids, prepend=-1) == 0, np.roll(statuses, 1), 0)
    pairs = previous * (statuses.max(initial=0) + 1) + statuses
    return _plain_entropy(pairs) - _plain_entropy(previous)


def _plain_entropy(codes: NDArray[np.intp]) -> float:
    shares = np.unique(codes, return_counts=True)[1] / max(len(codes), 1)
    return float(-np.sum(shares * np.log(shares)))
