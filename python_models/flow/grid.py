"""The posterior of a binomial rate on a grid, under a flat prior."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from python_models.arrays import Floats

_MASS_OUTSIDE = 1e-7
_CELLS_AT_ONCE = 2_000_000


@dataclass(frozen=True)
class GridPosterior:
    """Cell midpoints, widths and probabilities, each of shape (rates, cells)."""

    p: Floats
    width: Floats
    posterior: Floats

    def mass_above(self, threshold: float) -> Floats:
        """P(rate > threshold). The cell that holds the threshold counts in proportion."""
        part_above = np.clip((self.p - threshold) / self.width + 0.5, 0, 1)
        return np.clip((self.posterior * part_above).sum(axis=1), 0, 1)


def binomial_grid(counts: ArrayLike, bases: ArrayLike, *, size: int) -> GridPosterior:
    """Posteriors of rates seen `counts` times out of `bases`, with 0 <= counts <= bases.

    Each grid spans only where its posterior is, so that a base of a billion is resolved as finely
    as a base of ten.
    """
    hits = np.asarray(counts, dtype=float)[:, None]
    misses = np.asarray(bases, dtype=float)[:, None] - hits
    low = special.betaincinv(hits + 1, misses + 1, _MASS_OUTSIDE)
    high = 1 - special.betaincinv(misses + 1, hits + 1, _MASS_OUTSIDE)
    width = (high - low) / size
    p = low + width * (np.arange(size) + 0.5)
    log_likelihood = special.xlogy(hits, p) + special.xlog1py(misses, -p)
    return GridPosterior(
        p, np.broadcast_to(width, p.shape), special.softmax(log_likelihood, axis=1)
    )


def probability_above(
    counts: ArrayLike, bases: ArrayLike, *, threshold: float, size: int
) -> Floats:
    """P(rate > threshold) for each count and base; NaN where the count exceeds its base."""
    pairs, pair_of = np.unique(np.column_stack([counts, bases]), axis=0, return_inverse=True)
    probability = np.full(len(pairs), np.nan)
    possible = np.flatnonzero(pairs[:, 0] <= pairs[:, 1])
    step = max(1, _CELLS_AT_ONCE // size)
    for start in range(0, len(possible), step):
        chunk = possible[start : start + step]
        grid = binomial_grid(pairs[chunk, 0], pairs[chunk, 1], size=size)
        probability[chunk] = grid.mass_above(threshold)
    return probability[pair_of]
