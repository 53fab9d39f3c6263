"""Counts of consecutive statuses (the directly-follows graph), as a table and as a matrix.

In a table, `BOUNDARY` stands before and after each path. A pair matrix over K statuses is
(K + 1, K + 1), from by to, with the boundary last:

    matrix[:-1, :-1]    transitions, with repeated rows on the diagonal
    matrix[-1, :-1]     first statuses
    matrix[:-1, -1]     last statuses
"""

import numpy as np
import pandas as pd

from python_models.arrays import Floats, Ints

BOUNDARY = ""


def count_pairs(object_ids: pd.Series, statuses: pd.Series) -> pd.DataFrame:
    """from_status, to_status and pair_count, for rows that are in time order within each object."""
    by_object = statuses.groupby(object_ids.to_numpy(), sort=False)
    entries = pd.DataFrame(
        {"from_status": by_object.shift(fill_value=BOUNDARY), "to_status": statuses}
    )
    ends = pd.DataFrame({"from_status": by_object.last(), "to_status": BOUNDARY})
    return pd.concat([entries, ends]).value_counts().rename("pair_count").reset_index()


def pair_matrix(pairs: pd.DataFrame, statuses: pd.Index) -> Floats:
    """The table that `count_pairs` gives as a pair matrix, with statuses in the given order."""
    labels = statuses.append(pd.Index([BOUNDARY]))
    matrix = np.zeros((len(labels), len(labels)))
    cells = labels.get_indexer(pairs["from_status"]), labels.get_indexer(pairs["to_status"])
    np.add.at(matrix, cells, pairs["pair_count"].to_numpy(dtype=float))
    return matrix


def decode_paths(codes: pd.Series) -> list[Ints]:
    """Positions in the list of statuses, from paths that SQL has spelled in numbers from 1."""
    return [np.array(code.split(), dtype=np.int64) - 1 for code in codes]
