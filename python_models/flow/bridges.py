"""Keeping the flow in one piece."""

import numpy as np

from python_models.arrays import Flags, Floats


def bridges(is_kept: Flags, preference: Floats, *, sources: Flags, needed: Flags) -> Flags:
    """The further edges it takes to reach the `needed` statuses from the `sources`.

    Edges are added by `preference`, which is zero for those that were never seen. Transpose both
    matrices to make statuses lead to an ending instead.
    """
    added = np.zeros(is_kept.shape, dtype=bool)
    while True:
        reached = reachable(is_kept | added, sources)
        options = preference * np.outer(reached, needed & ~reached)
        if not options.any():
            return added
        added[np.unravel_index(options.argmax(), options.shape)] = True


def reachable(is_edge: Flags, sources: Flags) -> Flags:
    """The `sources`, and every status that edges lead to from them."""
    reached = sources
    while (wider := reached | is_edge[reached].any(axis=0)).sum() > reached.sum():
        reached = wider
    return reached
