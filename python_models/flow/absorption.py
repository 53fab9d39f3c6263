"""Where a Markov chain of statuses ends."""

import numpy as np

from python_models.arrays import Flags, Floats, row_shares


def absorption(moves: Floats, is_ending: Flags) -> Floats:
    """From each status, the chance of first reaching each ending, as (statuses, statuses).

    A row may add up to less than 1.
    """
    onward = row_shares(moves) * ~is_ending[:, None]
    # The leak keeps the system solvable where statuses only lead to each other.
    visits = np.linalg.inv(np.eye(len(moves)) - (1 - 1e-12) * onward)
    return np.clip(visits * is_ending, 0, 1)
