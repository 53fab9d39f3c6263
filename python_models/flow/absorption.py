"""Where a Markov chain of statuses ends, and after how many steps."""

import numpy as np

from python_models.arrays import Flags, Floats, ratio, row_shares


def absorption(moves: Floats, is_ending: Flags) -> tuple[Floats, Floats]:
    """From each status: the chance of first reaching each ending (statuses, statuses), and the
    expected steps of the paths that reach one. The chances may add up to less than 1."""
    onward = row_shares(moves) * ~is_ending[:, None]
    # The leak keeps the system solvable where statuses only lead to each other.
    visits = np.linalg.inv(np.eye(len(moves)) - (1 - 1e-12) * onward)
    chances = np.clip(visits * is_ending, 0, 1)
    reached = chances.sum(axis=1)
    return chances, np.where(
        reached > 1e-6, ratio(visits @ (reached * ~is_ending), reached), np.nan
    )
