"""The long tables in which every method reports on edges."""

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats
from python_models.flow.grid import GridPosterior

EDGE = ["process", "from_status", "to_status"]
POSTERIOR_EDGES_PER_PROCESS = 100
POSTERIOR_EDGES_IN_ALL = 1000


def score_table(
    edges: pd.DataFrame, method: str, probability: Floats, is_kept: Flags
) -> pd.DataFrame:
    """One verdict per edge, judged against `is_declared` where the edges have that column."""
    scores = edges[EDGE].assign(method=method, probability=probability, is_kept=is_kept)
    declared = pd.Series(edges.get("is_declared"), index=edges.index, dtype="boolean")
    agrees = declared.fillna(False).to_numpy(dtype=bool) == is_kept
    result = np.char.add(np.where(agrees, "True-", "False-"), np.where(is_kept, "Pos", "Neg"))
    return scores.assign(result=pd.Series(result, index=edges.index).where(declared.notna()))


def busiest(edges: pd.DataFrame) -> pd.DataFrame:
    """The edges whose whole posterior is worth storing. Many processes share one allowance."""
    allowance = POSTERIOR_EDGES_IN_ALL // max(1, edges["process"].nunique())
    ranked = edges.sort_values(["transition_count", *EDGE], ascending=[False, True, True, True])
    return ranked.groupby("process").head(max(1, min(POSTERIOR_EDGES_PER_PROCESS, allowance)))


def posterior_table(edges: pd.DataFrame, method: str, grid: GridPosterior) -> pd.DataFrame:
    """One row per edge and grid cell."""
    cells = edges[EDGE].iloc[np.repeat(np.arange(len(edges)), grid.p.shape[1])]
    return cells.assign(
        method=method,
        p=grid.p.ravel(),
        posterior=grid.posterior.ravel(),
        density=(grid.posterior / grid.width).ravel(),
    )
