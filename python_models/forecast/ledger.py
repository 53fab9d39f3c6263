"""Adding up moves and arrivals into counts of statuses, edges and totals."""

from dataclasses import dataclass

import numpy as np

from python_models.arrays import Floats, Ints
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays

TOTALS = ("backlog", "finished", "arrived")


@dataclass(frozen=True)
class Layout:
    """Where the quantities lie along their axis: the statuses, then the TOTALS, then the edges."""

    statuses: slice
    totals: slice
    edges: slice

    @classmethod
    def of(cls, model: StayModel) -> "Layout":
        """With a quantity for each of the process's statuses, and for each edge of the model."""
        first_total = len(model.coding.names)
        first_edge = first_total + len(TOTALS)
        end = first_edge + edge_numbers(model).max() + 1
        return cls(slice(0, first_total), slice(first_total, first_edge), slice(first_edge, end))

    def total(self, name: str) -> int:
        """The position of one of TOTALS among all the quantities."""
        return self.totals.start + TOTALS.index(name)


def edge_numbers(model: StayModel) -> Ints:
    """The edge that each of the model's exits is (statuses, exits), or -1 where a row is padded.

    Edges are in order of from and to. Two exits are one edge where they differ only in that one
    leads to, or from, a late ending.
    """
    name_index, is_exit = model.coding.name_index, model.exit_counts > 0
    pairs = name_index[:, None] * len(name_index) + name_index[model.exits]
    numbers = np.full(pairs.shape, -1)
    numbers[is_exit] = np.unique(pairs[is_exit], return_inverse=True)[1]
    return numbers


class Ledger:
    """Each quantity in each replicate at each of some `times`.

    What happens is entered as arrays with an element per event: its replicate, its time, which is
    no later than the last of `times`, and the amount that it counts for.

    Edges can far outnumber statuses, so they are kept only at `edge_times`, some of the `times`
    that include the last.
    """

    def __init__(
        self,
        model: StayModel,
        times: Floats,
        replicate_count: int,
        edge_times: Floats | None = None,
    ) -> None:
        self._is_ending = model.is_ending
        self._name_index = model.coding.name_index
        self._edge_numbers = edge_numbers(model)
        self._times = times
        self._edge_times = times if edge_times is None else edge_times
        layout = Layout.of(model)
        self._backlog, self._finished, self._arrived = map(layout.total, TOTALS)
        edge_count = self._edge_numbers.max() + 1
        # A slot holds what happened since the time before it. Gains are of all replicates together.
        self._changes = np.zeros((replicate_count, len(times), layout.totals.stop))
        self._gains = np.zeros(self._changes.shape[1:])
        self._edge_moves = np.zeros((replicate_count, len(self._edge_times), edge_count))

    def move(
        self,
        replicate: Ints,
        time: Floats,
        status: Ints,
        next_status: Ints,
        exit_rank: Ints,
        amount: Floats,
    ) -> None:
        """Enter transitions. `exit_rank` is -1 for one along an edge that the model does not have."""
        slot = np.searchsorted(self._times, time)
        self._gain(replicate, slot, self._name_index[next_status], amount)
        _add(self._changes, replicate, slot, self._name_index[status], -amount)

        was_finished, is_finished = self._is_ending[status], self._is_ending[next_status]
        closing = np.flatnonzero(is_finished & ~was_finished)
        _add(self._changes, replicate[closing], slot[closing], self._backlog, -amount[closing])
        reopening = np.flatnonzero(was_finished & ~is_finished)
        self._gain(replicate[reopening], slot[reopening], self._backlog, amount[reopening])

        edge = self._edge_numbers[status, exit_rank]
        on_edge = np.flatnonzero((exit_rank >= 0) & (edge >= 0))
        edge_slot = np.searchsorted(self._edge_times, self._times)[slot[on_edge]]
        _add(self._edge_moves, replicate[on_edge], edge_slot, edge[on_edge], amount[on_edge])

    def finish(self, replicate: Ints, time: Floats, amount: Floats) -> None:
        """Enter open or new objects' first endings. One that reopens and ends again counts once."""
        self._gain(replicate, np.searchsorted(self._times, time), self._finished, amount)

    def arrive(self, replicate: Ints, time: Floats, status: Ints, amount: Floats) -> None:
        """Enter new objects. One that starts in an ending is finished at once."""
        slot = np.searchsorted(self._times, time)
        total = np.where(self._is_ending[status], self._finished, self._backlog)
        for quantity in (self._name_index[status], self._arrived, total):
            self._gain(replicate, slot, quantity, amount)

    def absorb(self, other: "Ledger") -> None:
        """Add all that was entered in another ledger of the same shape."""
        self._changes += other._changes
        self._gains += other._gains
        self._edge_moves += other._edge_moves

    def entries(self, present: Stays, amount: Floats) -> tuple[Floats, Floats]:
        """The values (replicates, entries) and their traffic (entries,).

        Each cell of the `present` starts them off with its `amount`.
        """
        replicate_count, _, quantity_count = self._changes.shape
        start = np.bincount(self._name_index[present.status], amount, quantity_count).astype(float)
        start[self._backlog] = amount[~self._is_ending[present.status]].sum()

        levels = np.cumsum(self._changes, axis=1)
        mean_change = levels.mean(axis=0)
        levels += start
        mean_gain = np.cumsum(self._gains, axis=0) / replicate_count
        passing_through = np.hypot(mean_gain, mean_gain - mean_change)
        # However many pass through a status, its count can only be off by about what it holds.
        holding = np.maximum(np.abs(start), np.abs(start + mean_change))

        edge_totals = np.cumsum(self._edge_moves, axis=1)
        values = np.hstack(
            [levels.reshape(replicate_count, -1), edge_totals.reshape(replicate_count, -1)]
        )
        traffic = np.append(np.minimum(passing_through, holding), np.abs(edge_totals.mean(axis=0)))
        return values, traffic

    def by_entry(self, by_edge: Floats) -> Floats:
        """Each edge's value for each of its entries, and NaN for all other entries."""
        return np.append(np.full(self._gains.size, np.nan), np.tile(by_edge, len(self._edge_times)))

    def by_time(self, entries: Floats) -> Floats:
        """One value for each entry as (times, quantities), NaN where an edge is not kept."""
        levels, edge_totals = np.split(entries, [self._gains.size])
        edges = np.full((len(self._times), self._edge_moves.shape[-1]), np.nan)
        kept_slots = np.searchsorted(self._times, self._edge_times)
        edges[kept_slots] = edge_totals.reshape(self._edge_moves.shape[1:])
        return np.hstack([levels.reshape(self._gains.shape), edges])

    def _gain(self, replicate: Ints, slot: Ints, quantity: Ints | int, amount: Floats) -> None:
        _add(self._changes, replicate, slot, quantity, amount)
        np.add.at(self._gains.reshape(-1), slot * self._gains.shape[1] + quantity, amount)


def _add(book: Floats, replicate: Ints, slot: Ints, quantity: Ints | int, amount: Floats) -> None:
    # With one flat index, add.at is many times faster.
    flat_index = (replicate * book.shape[1] + slot) * book.shape[2] + quantity
    np.add.at(book.reshape(-1), flat_index, amount)
