"""Adding up moves and arrivals into counts of statuses, edges and totals."""

import numpy as np

from python_models.arrays import Floats, Ints
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays

TOTALS = ("backlog", "finished", "arrived")


def layout(model: StayModel) -> dict[str, slice]:
    """The quantities in turn: the statuses, the TOTALS, and the edges."""
    statuses = len(model.coding.names)
    edges = statuses + len(TOTALS)
    return {
        "statuses": slice(0, statuses),
        "totals": slice(statuses, edges),
        "edges": slice(edges, edges + edge_numbers(model).max() + 1),
    }


def edge_numbers(model: StayModel) -> Ints:
    """The edge that each of the model's exits is (statuses, exits), in order of from and to; else -1.

    Two exits are one edge where they differ only in that one leads to, or from, a late ending.
    """
    shown, is_exit = model.coding.shown, model.exit_counts > 0
    pairs = shown[:, None] * len(shown) + shown[model.exits]
    numbers = np.full(pairs.shape, -1)
    numbers[is_exit] = np.unique(pairs[is_exit], return_inverse=True)[1]
    return numbers


class Ledger:
    """Each quantity in each run at each time. A quantity at one time is an entry.

    Edges can far outnumber statuses, so they are kept only at `edge_times`, some of the `times`
    that include the last.
    """

    def __init__(
        self, model: StayModel, times: Floats, runs: int, edge_times: Floats | None = None
    ) -> None:
        self._model, self._times = model, times
        self._edge_times = times if edge_times is None else edge_times
        parts = layout(model)
        self._backlog, self._finished, self._arrived = range(
            parts["totals"].start, parts["totals"].stop
        )
        self._edge, self._shown = edge_numbers(model), model.coding.shown
        self._changes = np.zeros((runs, len(times), parts["totals"].stop))
        self._gains = np.zeros(self._changes.shape[1:])
        self._moves = np.zeros((runs, len(self._edge_times), self._edge.max() + 1))

    def move(
        self, run: Ints, time: Floats, status: Ints, following: Ints, exit_: Ints, amount: Floats
    ) -> None:
        """`exit_` is -1 for a move along an edge that the model does not have."""
        at, ended = np.searchsorted(self._times, time), self._model.is_ending
        self._gain(run, at, self._shown[following], amount)
        _add(self._changes, run, at, self._shown[status], -amount)
        own = np.flatnonzero(ended[following] & ~ended[status])
        _add(self._changes, run[own], at[own], self._backlog, -amount[own])
        own = np.flatnonzero(ended[status] & ~ended[following])
        self._gain(run[own], at[own], self._backlog, amount[own])
        edge, edge_at = self._edge[status, exit_], np.searchsorted(self._edge_times, self._times)
        own = np.flatnonzero((exit_ >= 0) & (edge >= 0))
        _add(self._moves, run[own], edge_at[at[own]], edge[own], amount[own])

    def finish(self, run: Ints, time: Floats, amount: Floats) -> None:
        """An open or new object's first ending. One that reopens and ends again counts once."""
        self._gain(run, np.searchsorted(self._times, time), self._finished, amount)

    def arrive(self, run: Ints, time: Floats, status: Ints, amount: Floats) -> None:
        at = np.searchsorted(self._times, time)
        total = np.where(self._model.is_ending[status], self._finished, self._backlog)
        for quantity in (self._shown[status], self._arrived, total):
            self._gain(run, at, quantity, amount)

    def absorb(self, other: "Ledger") -> None:
        self._changes += other._changes
        self._gains += other._gains
        self._moves += other._moves

    def totals(self, present: Stays, amount: Floats) -> tuple[Floats, Floats]:
        """The entries of each run (runs, entries), starting from the present, and their traffic."""
        runs = len(self._changes)
        quantities = self._changes.shape[-1]
        start = np.bincount(self._shown[present.status], amount, quantities).astype(float)
        start[self._backlog] = amount[~self._model.is_ending[present.status]].sum()
        held, moved = np.cumsum(self._changes, axis=1), np.cumsum(self._moves, axis=1)
        gained, change = np.cumsum(self._gains, axis=0) / runs, held.mean(axis=0)
        held += start
        # However many pass through a status, its count can only be off by about what it holds.
        traffic = np.minimum(
            np.hypot(gained, gained - change), np.maximum(np.abs(start), np.abs(start + change))
        )
        return (
            np.hstack([held.reshape(runs, -1), moved.reshape(runs, -1)]),
            np.append(traffic, np.abs(moved.mean(axis=0))),
        )

    def by_time(self, entries: Floats) -> Floats:
        """One value for each entry as (times, quantities), NaN where an edge is not kept."""
        held, moved = np.split(entries, [self._gains.size])
        edges = np.full((len(self._times), self._moves.shape[-1]), np.nan)
        edges[np.searchsorted(self._times, self._edge_times)] = moved.reshape(self._moves.shape[1:])
        return np.hstack([held.reshape(self._gains.shape), edges])

    def _gain(self, run: Ints, at: Ints, quantity: Ints | int, amount: Floats) -> None:
        _add(self._changes, run, at, quantity, amount)
        np.add.at(self._gains.reshape(-1), at * self._gains.shape[1] + quantity, amount)


def _add(book: Floats, run: Ints, at: Ints, quantity: Ints | int, amount: Floats) -> None:
    # With one flat index, add.at is many times faster.
    np.add.at(book.reshape(-1), (run * book.shape[1] + at) * book.shape[2] + quantity, amount)
