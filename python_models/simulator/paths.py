"""True paths: walks of a semi-Markov chain, drawn one step at a time for all objects at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats, Ints
from python_models.simulator.times import DAY_SECONDS, HOUR_SECONDS
from python_models.simulator.workflow import Workflow

MIN_WAIT_SECONDS = 2  # Leaves room for an inserted row without a tie.
MAX_WAIT_SECONDS = 50 * 365 * DAY_SECONDS  # A lognormal's far tail would overflow a time.
MAX_MEAN_STEP_COUNT = 1_000  # Longer walks could exhaust memory.
_NEGLIGIBLE_SHARE = 1e-6  # Steps are counted until so few objects are still walking.


@dataclass(frozen=True)
class Paths:
    """Rows in order of object, then time. Objects are numbered from 0 and each has a row.

    `status` is a position in the workflow's statuses, and `seconds` is when it was entered.
    """

    object_index: Ints
    status: Ints
    seconds: Ints

    @cached_property
    def first_row(self) -> Ints:
        """The position of each object's first row."""
        return np.flatnonzero(np.diff(self.object_index, prepend=-1))

    @cached_property
    def last_row(self) -> Ints:
        """The position of each object's last row."""
        return np.append(self.first_row[1:], self.status.size) - 1

    def delayed(self, seconds: Ints) -> Self:
        """Shift each object's rows by its entry in `seconds`."""
        return replace(self, seconds=self.seconds + seconds[self.object_index])


@dataclass(frozen=True)
class _Edges:
    """A workflow's edges as arrays, sorted by their `source` status.

    Status s owns the interval [s, s + 1), which is split among its exits by their shares. `upper`
    is where each edge's part ends, so that one search draws the exits of all objects.
    """

    source: Ints
    target: Ints
    share: Floats
    median_hours: Floats
    sigma: Floats
    upper: Floats

    @classmethod
    def of(cls, workflow: Workflow) -> "_Edges":
        source, target = edge_codes(workflow)
        order = np.argsort(source, kind="stable")
        table = workflow.to_frame().iloc[order]
        return cls(
            source=source[order],
            target=target[order],
            share=table["share"].to_numpy(float),
            median_hours=table["median_hours"].to_numpy(float),
            sigma=table["sigma"].to_numpy(float),
            upper=source[order] + table.groupby("from")["share"].cumsum().to_numpy().clip(max=1),
        )

    @cached_property
    def _last_exit(self) -> Ints:
        return np.searchsorted(self.source, np.arange(self.source[-1] + 1), side="right") - 1

    def draw_exits(self, status: Ints, rng: np.random.Generator) -> Ints:
        """An edge out of each of these statuses, none of which may be an ending."""
        edge = np.searchsorted(self.upper, status + rng.random(status.size), side="right")
        return np.minimum(edge, self._last_exit[status])  # Rounded shares may add up to under 1.

    def draw_waits(self, edge: Ints, wait_factor: Floats, rng: np.random.Generator) -> Ints:
        """The lognormal wait before each of these edges is taken, in seconds."""
        with np.errstate(over="ignore"):
            median_seconds = self.median_hours[edge] * HOUR_SECONDS * wait_factor
            wait = median_seconds * rng.lognormal(0, self.sigma[edge])
        return wait.clip(MIN_WAIT_SECONDS, MAX_WAIT_SECONDS).astype(np.int64)


def edge_codes(workflow: Workflow) -> tuple[Ints, Ints]:
    """Each edge's two ends as positions in `workflow.statuses`."""
    codes = {status: code for code, status in enumerate(workflow.statuses)}
    return (
        np.array([codes[edge.from_status] for edge in workflow.edges]),
        np.array([codes[edge.to_status] for edge in workflow.edges]),
    )


def walk(
    workflow: Workflow,
    wait_factor: Floats,
    rng: np.random.Generator,
    status_factors: Sequence[tuple[str, Floats]] = (),
) -> Paths:
    """Walk one object per entry of `wait_factor` from second 0 to an ending.

    `status_factors` are further factors by object, each for the waits in one status.
    """
    edges = _Edges.of(workflow)
    starts = pd.Series(workflow.starts).reindex(workflow.statuses, fill_value=0).to_numpy(float)
    start_shares = starts / starts.sum()
    _check_length(start_shares, edges)
    has_exit = np.isin(np.arange(len(workflow.statuses)), edges.source)

    walking = np.arange(wait_factor.size)
    status = rng.choice(len(workflow.statuses), size=walking.size, p=start_shares)
    seconds = np.zeros(walking.size, dtype=np.int64)
    steps = []
    while walking.size:
        steps.append((walking, status, seconds))
        goes_on = has_exit[status]
        walking = walking[goes_on]
        edge = edges.draw_exits(status[goes_on], rng)
        factor = wait_factor[walking]
        for name, by_object in status_factors:
            factor *= np.where(
                status[goes_on] == workflow.statuses.index(name), by_object[walking], 1
            )
        seconds = seconds[goes_on] + edges.draw_waits(edge, factor, rng)
        status = edges.target[edge]

    object_index, status, seconds = (np.concatenate(column) for column in zip(*steps, strict=True))
    order = np.argsort(object_index, kind="stable")
    return Paths(object_index[order], status[order], seconds[order])


def freeze(paths: Paths, is_frozen: Flags, rng: np.random.Generator) -> Paths:
    """End each frozen object's path at a row drawn evenly from those before its ending."""
    stop_row = np.where(is_frozen, rng.integers(paths.first_row, paths.last_row), paths.last_row)
    is_kept = np.arange(paths.status.size) <= stop_row[paths.object_index]
    return Paths(paths.object_index[is_kept], paths.status[is_kept], paths.seconds[is_kept])


def _check_length(start_shares: Floats, edges: _Edges) -> None:
    """Refuse a loop so hard to leave that the walk would exhaust memory."""
    walking = start_shares  # The share of all objects that is in each status, at each step in turn.
    mean_step_count = 0.0
    while walking.sum() > _NEGLIGIBLE_SHARE:
        mean_step_count += walking.sum()
        if mean_step_count > MAX_MEAN_STEP_COUNT:
            raise ValueError(
                f"Objects would take over {MAX_MEAN_STEP_COUNT:,} steps on average; "
                "raise the shares of the edges that lead to an ending."
            )
        walking = np.bincount(edges.target, walking[edges.source] * edges.share, walking.size)
