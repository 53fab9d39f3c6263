"""How recording errors turn true pair counts into observed ones.

A pair matrix over K statuses is (K + 1, K + 1): the last row counts first statuses, and the last
column counts last ones.
"""

from dataclasses import astuple, dataclass

import numpy as np

from python_models.arrays import Floats, row_shares


@dataclass(frozen=True)
class NoiseRates:
    """Chances per true row. Logs differ in where spurious rows occur, so each place has its own."""

    substitution: float = 0.0
    skip: float = 0.0
    insertion_before: float = 0.0
    insertion_between: float = 0.0
    insertion_after: float = 0.0
    neighbour_substitution: float = 0.0

    def as_array(self) -> Floats:
        return np.array(astuple(self))

    def insertion(self, size: int) -> Floats:
        """The chance that a spurious row splits each kind of pair."""
        rate = np.full((size, size), self.insertion_between)
        rate[-1], rate[:, -1] = self.insertion_before, self.insertion_after
        return rate

    def survival(self, size: int) -> Floats:
        """The chance that a true pair is recorded untouched."""
        row = np.full(size, (1 - self.substitution - self.neighbour_substitution) * (1 - self.skip))
        row[-1] = 1
        return np.outer(row, row) * (1 - self.insertion(size))


def confusion(rates: NoiseRates, neighbours: Floats) -> Floats:
    """P(recorded status | true status). A wrong row is drawn evenly from all statuses, or from
    the true one's neighbours in the flow, for which `neighbours` has a row of shares."""
    near = rates.neighbour_substitution * neighbours
    unchanged = np.diag(1 - rates.substitution - near.sum(axis=1))
    return unchanged + rates.substitution / len(neighbours) + near


def after_skips(true: Floats, skip: float) -> Floats:
    """Pair counts once rows are lost, in runs of any length."""
    if not skip:
        return true
    onward = skip * row_shares(true)[:-1]
    total = true + true[:, :-1] @ np.linalg.solve(np.eye(len(onward)) - onward[:, :-1], onward)
    kept = np.append(np.full(len(true) - 1, 1 - skip), 1)
    return total * np.outer(kept, kept)


def expected_noise(true: Floats, rates: NoiseRates, neighbours: Floats) -> Floats:
    """The part of each observed pair count that errors are expected to have made."""
    size = len(true)
    recorded = np.eye(size)
    recorded[:-1, :-1] = confusion(rates, neighbours)
    remaining = after_skips(true, rates.skip)
    split = remaining * rates.insertion(size)
    expected = recorded.T @ (remaining - split) @ recorded
    expected[:, :-1] += (split.sum(axis=1) @ recorded)[:, None] / (size - 1)
    expected[:-1] += split.sum(axis=0) @ recorded / (size - 1)
    return np.maximum(expected - true * rates.survival(size), 0)
