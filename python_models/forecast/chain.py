"""The discrete-time Markov chain of statuses, from the end of one period to the end of the next.

It ignores how long objects have waited, and arrivals.
"""

import numpy as np
import pandas as pd

from python_models.arrays import Floats, row_shares

_PERIODS_AHEAD = 30


def period_table(
    statuses: pd.Series, cells: pd.DataFrame, transitions: pd.DataFrame, *, grain: str
) -> pd.DataFrame:
    """The expected object_count of each status, for periods_ahead from 0.

    `cells` has today's status and object_count. `transitions` has from_status, to_status and
    object_count, staying put included.
    """
    matrix = transitions.pivot(index="from_status", columns="to_status", values="object_count")
    matrix = matrix.reindex(index=statuses, columns=statuses).fillna(0)
    today = cells.groupby("status")["object_count"].sum().reindex(statuses, fill_value=0)
    counts = propagate(today.to_numpy(), matrix.to_numpy(float), _PERIODS_AHEAD)
    return pd.DataFrame(
        {
            "status": np.tile(statuses, len(counts)),
            "grain": grain,
            "periods_ahead": np.arange(len(counts)).repeat(len(statuses)),
            "object_count": counts.ravel(),
        }
    )


def propagate(start: Floats, matrix: Floats, periods: int) -> Floats:
    """s(0) P^t for t from 0 to `periods`, as (periods + 1, states).

    P is `matrix` with its rows scaled to sum to 1. A state whose row is empty keeps what it has.
    """
    shares = row_shares(matrix) + np.diag(matrix.sum(axis=1) == 0)
    states = [np.asarray(start, dtype=float)]
    for _ in range(periods):
        states.append(states[-1] @ shares)
    return np.array(states)
