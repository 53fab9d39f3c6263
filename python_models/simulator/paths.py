"""True histories, drawn one step at a time for all objects at once."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from python_models.simulator.workflow import Workflow

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

HOUR_SECONDS = 3_600
DAY_SECONDS = 86_400
# Two seconds leave room for an inserted row without a tie.
MIN_WAIT_SECONDS = 2
MAX_WAIT_SECONDS = 50 * 365 * DAY_SECONDS
MAX_MEAN_STEP_COUNT = 1_000


@dataclass(frozen=True)
class Paths:
    """Rows in order of object, then time. Objects are numbered from 0 and each has a row."""

    object_index: Ints
    status: Ints
    seconds: Ints

    @cached_property
    def first_row(self) -> Ints:
        return np.flatnonzero(np.diff(self.object_index, prepend=-1))

    @cached_property
    def last_row(self) -> Ints:
        return np.append(self.first_row[1:], self.status.size) - 1

    def delayed(self, seconds: Ints) -> Self:
        """Shift each object's rows by its entry in `seconds`."""
        return replace(self, seconds=self.seconds + seconds[self.object_index])


def edge_codes(workflow: Workflow) -> tuple[Ints, Ints]:
    """Each edge's two ends as positions in `workflow.statuses`."""
    codes = {status: code for code, status in enumerate(workflow.statuses)}
    return (
        np.array([codes[edge.from_status] for edge in workflow.edges]),
        np.array([codes[edge.to_status] for edge in workflow.edges]),
    )


def walk(workflow: Workflow, wait_factor: Floats, rng: np.random.Generator) -> Paths:
    """Walk one object per entry of `wait_factor` from second 0 to an ending."""
    source, target = edge_codes(workflow)
    order = np.argsort(source, kind="stable")
    source, target, edges = source[order], target[order], workflow.to_frame().iloc[order]
    share, hours, sigma = edges[["share", "median_hours", "sigma"]].to_numpy(float).T
    start = pd.Series(workflow.starts).reindex(workflow.statuses, fill_value=0).to_numpy(float)
    start = start / start.sum()
    _check_length(start, source, target, share)

    # Status s owns the interval [s, s + 1), split among its exits: one search draws them all.
    upper = source + edges.groupby("from")["share"].cumsum().to_numpy().clip(max=1)
    last_edge = np.searchsorted(source, np.arange(start.size), side="right") - 1
    has_exit = np.isin(np.arange(start.size), source)

    index = np.arange(wait_factor.size)
    status = rng.choice(start.size, size=index.size, p=start)
    seconds = np.zeros(index.size, dtype=np.int64)
    steps = []
    while index.size:
        steps.append((index, status, seconds))
        moves = has_exit[status]
        index, status, seconds = index[moves], status[moves], seconds[moves]
        edge = np.searchsorted(upper, status + rng.random(index.size), side="right")
        edge = np.minimum(edge, last_edge[status])
        with np.errstate(over="ignore"):
            wait = hours[edge] * HOUR_SECONDS * wait_factor[index] * rng.lognormal(0, sigma[edge])
        seconds = seconds + wait.clip(MIN_WAIT_SECONDS, MAX_WAIT_SECONDS).astype(np.int64)
        status = target[edge]

    index, status, seconds = (np.concatenate(column) for column in zip(*steps, strict=True))
    order = np.argsort(index, kind="stable")
    return Paths(index[order], status[order], seconds[order])


def freeze(paths: Paths, is_frozen: Flags, rng: np.random.Generator) -> Paths:
    """End each frozen object's path at a row drawn evenly from those before its ending."""
    stop_row = np.where(is_frozen, rng.integers(paths.first_row, paths.last_row), paths.last_row)
    keep = np.arange(paths.status.size) <= stop_row[paths.object_index]
    return Paths(paths.object_index[keep], paths.status[keep], paths.seconds[keep])


def _check_length(start: Floats, source: Ints, target: Ints, share: Floats) -> None:
    """Refuse a loop so hard to leave that the walk would exhaust memory."""
    present, mean_step_count = start, 0.0
    while present.sum() > 1e-6:
        mean_step_count += present.sum()
        if mean_step_count > MAX_MEAN_STEP_COUNT:
            raise ValueError(
                f"Objects would take over {MAX_MEAN_STEP_COUNT:,} steps on average; "
                "raise the shares of the edges that lead to an ending."
            )
        present = np.bincount(target, present[source] * share, start.size).astype(np.float64)
