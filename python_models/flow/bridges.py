"""Keeping the flow in one piece. Matrices are (from, to)."""

import numpy as np

from python_models.arrays import Flags, Floats


def bridges(is_kept: Flags, preference: Floats, *, sources: Flags, needed: Flags) -> Flags:
    """The further edges it takes to reach the `needed` statuses from the `sources`.

    As in Prim's algorithm, the edge added next is the one of highest `preference` that leads from
    a reached status to a needed one. An edge whose preference is zero is never added. Transpose
    both matrices to make statuses lead to an ending instead.
    """
    added = np.zeros(is_kept.shape, dtype=bool)
    while True:
        reached = reachable(is_kept | added, sources)
        candidates = preference * np.outer(reached, needed & ~reached)
        if not candidates.any():
            return added
        added[np.unravel_index(candidates.argmax(), candidates.shape)] = True


def reachable(is_edge: Flags, sources: Flags) -> Flags:
    """The `sources`, and every status that edges lead to from them, by breadth-first search."""
    reached = sources
    while True:
        wider = reached | is_edge[reached].any(axis=0)
        if wider.sum() == reached.sum():
            return reached
        reached = wider
