"""The posterior of a binomial rate under a flat prior, by grid approximation."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from python_models.arrays import Floats

# The posterior mass left off each end of a grid. Less would spend cells on empty tails.
_MASS_OUTSIDE = 1e-7
_CELLS_AT_ONCE = 2_000_000  # Holds each working array to 16 MB.


@dataclass(frozen=True)
class GridPosterior:
    """Cell midpoints (`p`), widths and probabilities, each of shape (rates, cells)."""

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
    posterior = special.softmax(log_likelihood, axis=1)
    return GridPosterior(p, np.broadcast_to(width, p.shape), posterior)


def probability_above(
    counts: ArrayLike, bases: ArrayLike, *, threshold: float, size: int
) -> Floats:
    """P(rate > threshold) for each count and base; NaN where the count exceeds its base."""
    distinct, position = np.unique(np.column_stack([counts, bases]), axis=0, return_inverse=True)
    distinct_counts, distinct_bases = distinct.T
    probability = np.full(len(distinct), np.nan)
    possible = np.flatnonzero(distinct_counts <= distinct_bases)
    chunk_size = max(1, _CELLS_AT_ONCE // size)
    for start in range(0, len(possible), chunk_size):
        chunk = possible[start : start + chunk_size]
        grid = binomial_grid(distinct_counts[chunk], distinct_bases[chunk], size=size)
        probability[chunk] = grid.mass_above(threshold)
    return probability[position]
