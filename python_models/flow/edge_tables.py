"""The long tables in which every method reports on edges. `edges` are rows of fct_edges."""

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats
from python_models.flow.grid import GridPosterior

EDGE_KEY = ["process", "from_status", "to_status"]
# A stored posterior takes a row per method and grid cell, so only so many edges get one.
_POSTERIOR_EDGES_PER_PROCESS = 100
_POSTERIOR_EDGES_IN_ALL = 1000


def score_table(
    edges: pd.DataFrame, method: str, probability: Floats, is_kept: Flags
) -> pd.DataFrame:
    """One verdict per edge.

    `result` is True-Pos, False-Pos, True-Neg or False-Neg against the edges' `is_declared`, and
    null where that is null or missing.
    """
    scores = edges[EDGE_KEY].assign(method=method, probability=probability, is_kept=is_kept)
    declared = pd.Series(edges.get("is_declared"), index=edges.index, dtype="boolean")
    agrees = declared.fillna(False).to_numpy(dtype=bool) == is_kept
    result = np.char.add(np.where(agrees, "True-", "False-"), np.where(is_kept, "Pos", "Neg"))
    return scores.assign(result=pd.Series(result, index=edges.index).where(declared.notna()))


def busiest(edges: pd.DataFrame) -> pd.DataFrame:
    """The edges whose whole posterior is worth storing. Many processes share one allowance."""
    allowance = _POSTERIOR_EDGES_IN_ALL // max(1, edges["process"].nunique())
    ranked = edges.sort_values(["transition_count", *EDGE_KEY], ascending=[False, True, True, True])
    return ranked.groupby("process").head(max(1, min(_POSTERIOR_EDGES_PER_PROCESS, allowance)))


def posterior_table(edges: pd.DataFrame, method: str, grid: GridPosterior) -> pd.DataFrame:
    """One row per edge and grid cell. `grid` has a row for each of the `edges`, in their order."""
    cells = edges[EDGE_KEY].iloc[np.repeat(np.arange(len(edges)), grid.p.shape[1])]
    return cells.assign(
        method=method,
        p=grid.p.ravel(),
        posterior=grid.posterior.ravel(),
        density=(grid.posterior / grid.width).ravel(),
    )
