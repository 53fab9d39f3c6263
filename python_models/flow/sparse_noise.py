"""The `expected_noise` of `noise.py` for a sparse flow, worked out only in some `Cells`.

What needs a product of matrices is prepared once for the true counts. The noise at any rates then
takes a few passes over the cells.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from python_models.arrays import Floats
from python_models.flow.cells import Cells
from python_models.flow.noise import NoiseRates

# Counts and shares below this are left out of the products, which keeps those sparse.
_NEGLIGIBLE = 1e-4


@dataclass(frozen=True)
class SparseNoise:
    """The noise that errors make from some true counts.

    Errors among neighbours are taken to fall on true pairs only. That is exact where no rows are
    lost or spurious, and `noise_fit.py` never fits those kinds together.

    Attributes:
        cells: Where the noise is worked out. The other attributes hold values on them.
        true: The true counts.
        runs: The true counts of pairs with one status between them, with two, and so on.
        neighbours: For each status, the shares of its neighbours, as a pair matrix.
        moved: The true counts with the first status, the second, and both redrawn from neighbours.
    """

    cells: Cells
    true: Floats
    runs: list[Floats]
    neighbours: sparse.csr_array
    moved: list[Floats]

    @classmethod
    def of(cls, cells: Cells, true: Floats, links: Floats, rates: NoiseRates) -> "SparseNoise":
        """Prepare for rates near these. `links` are as `neighbour_shares` takes them."""
        counts = _matrix(cells, true)
        neighbours = _neighbour_shares(cells, links * (rates.neighbour_substitution > 0))
        first_moved = neighbours.T @ counts
        moved = [first_moved, counts @ neighbours, first_moved @ neighbours]
        runs = _runs(cells, true, rates.skip)
        return cls(cells, true, runs, neighbours, [_values(cells, part) for part in moved])

    def __call__(self, rates: NoiseRates) -> Floats:
        """The part of each cell's count that errors are expected to have made."""
        cells = self.cells
        row, column = cells.row, cells.column
        is_status = np.arange(cells.size) < cells.size - 1
        evenly = is_status / is_status.sum()
        to_neighbour = rates.neighbour_substitution
        unchanged = 1 - rates.substitution * is_status - to_neighbour * self.neighbours.sum(axis=1)

        def unless_even(counts: Floats) -> Floats:
            """Counts by true status as counts by recorded status, without those redrawn evenly."""
            return counts * unchanged + to_neighbour * (counts @ self.neighbours)

        def recorded(counts: Floats) -> Floats:
            return unless_even(counts) + rates.substitution * counts[:-1].sum() * evenly

        kept = 1 - rates.skip * is_status
        joined = self.true + sum(rates.skip**lost * run for lost, run in enumerate(self.runs, 1))
        remaining = joined * kept[row] * kept[column]
        split = remaining * rates.insertion(cells.size, row, column)
        whole = remaining - split

        first_moved, second_moved, both_moved = self.moved
        expected = whole * unchanged[row] * unchanged[column]
        expected += to_neighbour * (first_moved * unchanged[column] + second_moved * unchanged[row])
        expected += to_neighbour**2 * both_moved
        # A row that is spurious, or redrawn evenly, may be of any status.
        before_any = recorded(cells.row_sums(split))
        before_any += rates.substitution * unless_even(cells.row_sums(whole * is_status[column]))
        after_any = recorded(cells.column_sums(split + rates.substitution * whole * is_status[row]))
        expected += before_any[row] * evenly[column] + evenly[row] * after_any[column]
        return np.maximum(expected - self.true * rates.untouched(cells.size, row, column), 0)


def _runs(cells: Cells, true: Floats, skip: float) -> list[Floats]:
    """The terms of the geometric series in `after_skips`, for as long as they matter."""
    onward = _matrix(cells, cells.row_shares(true) * (cells.row < cells.size - 1))
    run = _matrix(cells, true * (skip > 0))
    runs: list[Floats] = []
    while run.nnz:
        run = run @ onward
        runs.append(_values(cells, run))
        run.data[run.data * skip ** (len(runs) + 1) < _NEGLIGIBLE] = 0
        run.eliminate_zeros()
    return runs


def _neighbour_shares(cells: Cells, links: Floats) -> sparse.csr_array:
    """As `neighbour_shares`, with an empty row and column for the boundary."""
    is_change = (cells.row != cells.column) & (np.maximum(cells.row, cells.column) < cells.size - 1)
    one_way = _matrix(cells, links * is_change)
    linked = one_way.maximum(one_way.T)
    return sparse.diags_array(1 / np.maximum(linked.sum(axis=1), 1)) @ linked


def _matrix(cells: Cells, values: Floats) -> sparse.csr_array:
    is_kept = values >= _NEGLIGIBLE
    positions = cells.row[is_kept], cells.column[is_kept]
    return sparse.csr_array((values[is_kept], positions), shape=(cells.size, cells.size))


def _values(cells: Cells, matrix: sparse.csr_array) -> Floats:
    # A product's rows are unsorted, and sorting them to search takes longer than spreading them.
    return cells.values(matrix.toarray())
