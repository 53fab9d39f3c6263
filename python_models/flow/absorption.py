"""Where a Markov chain of statuses ends."""

import numpy as np

from python_models.arrays import Flags, Floats, row_shares

# Lost at every move. It keeps the system solvable where statuses only lead to each other.
_LEAK = 1e-12


def absorption(moves: Floats, is_ending: Flags) -> Floats:
    """From each status, the chance of first reaching each ending, as (statuses, statuses).

    These are the absorption probabilities of the chain whose transitions `moves` counts, read from
    its fundamental matrix. A row adds up to less than 1 if some objects never reach an ending.
    """
    onward = row_shares(moves) * ~is_ending[:, None]
    visits = np.linalg.inv(np.eye(len(moves)) - (1 - _LEAK) * onward)
    return np.clip(visits * is_ending, 0, 1)
