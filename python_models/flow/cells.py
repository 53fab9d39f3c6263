"""The cells of a pair matrix that the model of errors is fitted on.

With few statuses they are all of its cells. With many, nearly all cells are empty, and a weighted
sample stands for the empty ones, as in a case-control study. The fit then grows with the observed
edges, and not with the square of the statuses.
"""

from dataclasses import dataclass

import numpy as np

from python_models.arrays import Floats, Ints, ratio, row_shares
from python_models.flow.noise import NoiseRates, expected_noise

# Up to this many statuses, the exact methods are about as quick as those for sparse flows.
FEW_STATUSES = 100
_SAMPLED_CELLS = 10_000  # More would give the error rates more exactly, and take longer.
# Errors of the kinds that favour some cells. They only steer the sample.
_LIKELY_ERRORS = NoiseRates(substitution=0.02, skip=0.1, neighbour_substitution=0.05)


@dataclass(frozen=True)
class Cells:
    """Some cells of a pair matrix, row by row. Values on them are arrays of (cells,).

    Attributes:
        size: The length of the matrix's side.
        row: Each cell's row.
        column: Each cell's column.
        weight: How many cells of the matrix each stands for. It is 1 for all that have a count.
    """

    size: int
    row: Ints
    column: Ints
    weight: Floats

    @classmethod
    def of(cls, observed: Floats) -> "Cells":
        """The cells for a pair matrix, by systematic sampling with Horvitz-Thompson weights."""
        size = len(observed)
        if size - 1 <= FEW_STATUSES:
            row, column = np.divmod(np.arange(size**2), size)
            return cls(size, row, column, np.ones(size**2))
        chance = _sampling_chances(observed).ravel()
        is_certain = chance == 1
        is_drawn = np.diff(np.floor(np.cumsum(chance * ~is_certain)), prepend=0) > 0
        positions = np.flatnonzero(is_certain | is_drawn)
        row, column = np.divmod(positions, size)
        return cls(size, row, column, 1 / chance[positions])

    def values(self, matrix: Floats) -> Floats:
        """What a pair matrix holds in these cells."""
        return matrix[self.row, self.column]

    def matrix(self, values: Floats) -> Floats:
        """A pair matrix with these values, and zeros in the cells that were not sampled."""
        matrix = np.zeros((self.size, self.size))
        matrix[self.row, self.column] = values
        return matrix

    def row_sums(self, values: Floats) -> Floats:
        """The total of each whole row of the matrix, as (size,)."""
        return np.bincount(self.row, self.weight * values, self.size)

    def column_sums(self, values: Floats) -> Floats:
        """The total of each whole column of the matrix, as (size,)."""
        return np.bincount(self.column, self.weight * values, self.size)

    def row_shares(self, values: Floats) -> Floats:
        """Each value as a share of its row's total."""
        return ratio(values, self.row_sums(values)[self.row])


def _sampling_chances(observed: Floats) -> Floats:
    """Each cell's chance of being sampled. Counts, starts, ends and repeats are always taken.

    An empty cell tells most where errors would have filled it. So half of the sample goes by the
    noise to be expected, and the other half is spread evenly.
    """
    is_empty = observed == 0
    is_empty[-1] = is_empty[:, -1] = False
    np.fill_diagonal(is_empty, False)
    neighbours = row_shares((observed + observed.T)[:-1, :-1])
    noise = expected_noise(observed, _LIKELY_ERRORS, neighbours)[is_empty]
    share = (row_shares(noise) + row_shares(np.ones(len(noise)))) / 2
    chance = np.ones(observed.shape)
    chance[is_empty] = np.minimum(_SAMPLED_CELLS * share, 1)
    return chance
