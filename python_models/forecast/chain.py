"""The Markov chain of statuses from one period to the next."""

import numpy as np

from python_models.arrays import Floats, row_shares


def propagate(start: Floats, matrix: Floats, periods: int) -> Floats:
    """s(0) P^t for t from 0 to `periods`, as (periods + 1, states). An empty row stays put."""
    matrix = row_shares(matrix) + np.diag(matrix.sum(axis=1) == 0)
    states = [np.asarray(start, dtype=float)]
    for _ in range(periods):
        states.append(states[-1] @ matrix)
    return np.array(states)
