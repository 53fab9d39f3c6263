"""How recording errors turn true pair counts into observed ones: a noisy-channel model.

Counts are pair matrices, as `pairs.py` lays them out, and `size` is the length of their side.
"""

from dataclasses import dataclass

import numpy as np

from python_models.arrays import Floats, Ints, row_shares


@dataclass(frozen=True)
class NoiseRates:
    """The chance of each kind of error, per true row.

    Logs differ in where spurious rows occur, so each place has its own rate.

    Attributes:
        substitution: The row's status is redrawn evenly from all statuses.
        skip: The row is lost.
        insertion_before: A spurious row comes before an object's first.
        insertion_between: A spurious row comes between two true ones.
        insertion_after: A spurious row comes after an object's last.
        neighbour_substitution: The row's status is redrawn from its neighbours in the flow.
    """

    substitution: float = 0.0
    skip: float = 0.0
    insertion_before: float = 0.0
    insertion_between: float = 0.0
    insertion_after: float = 0.0
    neighbour_substitution: float = 0.0

    def as_array(self) -> Floats:
        """A new array of the rates, in the order that `NoiseRates(*array)` takes them."""
        return np.array(list(vars(self).values()))

    def insertion(self, size: int, row: Ints, column: Ints) -> Floats:
        """The chance that a spurious row splits a pair, in some cells of a pair matrix."""
        boundary = size - 1
        unless_last = np.where(row == boundary, self.insertion_before, self.insertion_between)
        return np.where(column == boundary, self.insertion_after, unless_last)

    def untouched(self, size: int, row: Ints, column: Ints) -> Floats:
        """The chance that a true pair is recorded as it was, in some cells of a pair matrix."""
        row_chance = (1 - self.substitution - self.neighbour_substitution) * (1 - self.skip)
        by_status = np.full(size, row_chance)
        by_status[-1] = 1  # The boundary is no row, so nothing can happen to it.
        return by_status[row] * by_status[column] * (1 - self.insertion(size, row, column))


def every_cell(size: int) -> tuple[int, Ints, Ints]:
    """The arguments for which `insertion` and `untouched` give a whole pair matrix."""
    return size, np.arange(size)[:, None], np.arange(size)


def neighbour_shares(links: Floats) -> Floats:
    """Each status's shares of those joined to it, either way. Doubtful links add up to under 1.

    `links` is a pair matrix of the chance that each cell joins two neighbours.
    """
    linked = np.maximum(links, links.T)[:-1, :-1]
    np.fill_diagonal(linked, 0)
    return linked / np.maximum(linked.sum(axis=1, keepdims=True), 1)


def confusion(rates: NoiseRates, neighbours: Floats) -> Floats:
    """The confusion matrix P(recorded status | true status), as (true, recorded).

    `neighbours` has a row for each true status, with the shares of its neighbours in the flow.
    """
    to_neighbour = rates.neighbour_substitution * neighbours
    unchanged = np.diag(1 - rates.substitution - to_neighbour.sum(axis=1))
    return unchanged + rates.substitution / len(neighbours) + to_neighbour


def after_skips(true: Floats, skip: float) -> Floats:
    """Pair counts once each row is lost with the chance `skip`.

    Rows may be lost in runs of any length: the geometric series of those is summed by one solve.
    """
    if not skip:
        return true
    past_one = skip * row_shares(true)[:-1]
    past_any_run = np.linalg.solve(np.eye(len(past_one)) - past_one[:, :-1], past_one)
    joined = true + true[:, :-1] @ past_any_run
    kept = np.append(np.full(len(true) - 1, 1 - skip), 1)
    return joined * np.outer(kept, kept)


def expected_noise(true: Floats, rates: NoiseRates, neighbours: Floats) -> Floats:
    """The part of each observed pair count that errors are expected to have made."""
    size = len(true)
    status_count = size - 1
    recorded_as = np.eye(size)
    recorded_as[:-1, :-1] = confusion(rates, neighbours)
    remaining = after_skips(true, rates.skip)
    split = remaining * rates.insertion(*every_cell(size))
    expected = recorded_as.T @ (remaining - split) @ recorded_as
    # A spurious row x, of any status, turns i > j into i > x and x > j.
    expected[:, :-1] += (split.sum(axis=1) @ recorded_as)[:, None] / status_count
    expected[:-1] += split.sum(axis=0) @ recorded_as / status_count
    return np.maximum(expected - true * rates.untouched(*every_cell(size)), 0)
