"""Which moves send an object back over old ground.

A status has no place in an order, so no edge points backwards by itself. Of the objects that have not
repeated a status yet, those that take a rework edge are far likelier than its status's others to go
on to one that they have been in.
"""

import numpy as np

from python_models.fate.fitted import Fitted

_FEWEST_MOVES = 10
_MOST_SHARE = 0.75  # A commoner exit is the normal way on. The choice was made before it.
_MOST_CLEAN_RATIO = 0.5  # Of an edge's share of objects that never return, to its status's share.


def rework_edges(fitted: Fitted) -> list[tuple[str, str]]:
    """(status, next status) of each such edge in the sample, from the busiest."""
    sample, coding = fitted.sample, fitted.model.coding
    stays = fitted.stays[["status", "next_status"]].assign(
        object_number=sample.object_number, row=np.arange(len(sample))
    )
    first_visit = stays.groupby(["object_number", "status"])["row"].transform("min")
    is_first_pass = (first_visit == stays["row"]).groupby(stays["object_number"]).cummin()
    # Later objects have later rows, so their visits cannot pass for an earlier object's.
    earliest_revisited = np.minimum.accumulate(first_visit.to_numpy()[::-1])[::-1]
    stays["is_clean"] = np.append(earliest_revisited[1:], len(stays)) > stays["row"]
    stays = stays[is_first_pass & (sample.has_moved | coding.is_ending[sample.status])]

    edges = stays.groupby(["status", "next_status"])["is_clean"].agg(["mean", "size"])
    by_status = stays.groupby("status")["is_clean"].agg(["mean", "size"])
    usual = by_status.reindex(edges.index, level="status")
    is_rework = edges["mean"] < _MOST_CLEAN_RATIO * usual["mean"]
    is_rework &= (edges["size"] >= _FEWEST_MOVES) & (edges["size"] <= _MOST_SHARE * usual["size"])
    return list(edges[is_rework].sort_values("size", ascending=False, kind="stable").index)
