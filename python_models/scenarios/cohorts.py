"""Walkers whose draws are fixed, and the record of every stay that they have."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats, Ints
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays
from python_models.fate.walks import MOST_STEPS, WalkerWorlds, Worlds, walk

_POOL_SIZE = 200_000  # Of random numbers. Each status and visit reads them from its own offset.
_ENDLESS_DRAW = np.nan  # It gives a wait that never ends.


class _Step(NamedTuple):
    """The walkers that move, each with the group and the length of the stay that it leaves."""

    walker: Ints
    group: Ints
    seconds: Floats
    next_status: Ints


@dataclass(frozen=True)
class Itineraries:
    """A row for each stay, in order of walker and step. A walker's last stay never ends.

    Attributes:
        starts: The stay that each walker of a world begins with. All worlds have the same.
        seconds: How long each stay lasts from now or from its later beginning; 0 for a last one.
        first_rows: By walker, its first row. The walkers are in order of world.
        group_moves: By group of the model, how many of the stays end in a move.
    """

    model: StayModel
    starts: Stays
    status: Ints
    seconds: Floats
    first_rows: Ints
    group_moves: Floats

    @cached_property
    def last_rows(self) -> Ints:
        """By walker, its last row."""
        return np.append(self.first_rows[1:], len(self.status)) - 1

    @cached_property
    def walker(self) -> Ints:
        """By row, whose it is."""
        return np.repeat(np.arange(len(self.first_rows)), self.last_rows - self.first_rows + 1)

    @cached_property
    def elapsed(self) -> Floats:
        """By row, the seconds of its walker's earlier rows."""
        return self.earlier_sums(self.seconds)

    @property
    def entered_at(self) -> Floats:
        """By row, when it begins, or now if it has begun."""
        began_at = np.maximum(self.starts.entered_at, self.model.now)
        return began_at[self.walker % len(self.starts)] + self.elapsed

    @cached_property
    def rest_rows(self) -> Ints:
        """By walker, the first of the endings that it closes with, or -1 if it stalls."""
        is_work = ~self.model.is_ending[self.status]
        rows = np.maximum.reduceat(np.where(is_work, np.arange(len(is_work)), -1), self.first_rows)
        return np.where(rows < self.last_rows, np.maximum(rows + 1, self.first_rows), -1)

    @cached_property
    def closings(self) -> Floats:
        """By row: 1 where its walker becomes finished, -1 where it is reopened, and else 0."""
        is_finished = self.model.is_ending[self.status].astype(float)
        changes = np.diff(is_finished, prepend=0)
        changes[self.first_rows] = is_finished[self.first_rows]
        return changes

    def exit_shares(self, name: str) -> pd.Series:
        """By next status, from the commonest: its share of the moves, or of an ending's stays."""
        coding = self.model.coding
        names = coding.name_index[self.status]
        status = coding.names.get_loc(name)
        stays = np.flatnonzero(names == status)
        moves = stays[stays != self.last_rows[self.walker[stays]]]
        counted = stays if self.model.is_ending[status] else moves
        return coding.names[names[moves + 1]].value_counts() / len(counted)

    def earlier_sums(self, values: Floats) -> Floats:
        """By row, the sum of the values in its walker's earlier rows."""
        sums = np.append(0, np.cumsum(values)[:-1])
        return sums - sums[self.first_rows][self.walker]

    def first_where(self, is_wanted: Flags) -> Ints:
        """By walker, the first of its rows that is wanted, or -1."""
        rows = np.where(is_wanted, np.arange(len(is_wanted)), len(is_wanted))
        firsts = np.minimum.reduceat(rows, self.first_rows)
        return np.where(firsts < len(is_wanted), firsts, -1)

    def seconds_until(self, rows: Ints) -> Floats:
        """(worlds, starts): each walker's time until its row begins; infinite for row -1."""
        return self.by_world(np.where(rows >= 0, self.elapsed[rows], np.inf))

    def by_world(self, by_walker: Floats) -> Floats:
        """The same values, as (worlds, starts)."""
        return by_walker.reshape(-1, len(self.starts))

    def retimed(self, wait_factors: Floats, inflows: Mapping[int, float]) -> "Itineraries":
        """With each status's waits multiplied, and its queue answering to a multiplied inflow."""
        seconds = self.seconds * wait_factors[self.status]
        for status, inflow in inflows.items():
            rows = np.flatnonzero(self.status == status)
            seconds[rows] *= self.model.queues[status].response(self.entered_at[rows], inflow)
        return replace(self, seconds=seconds)


@dataclass(frozen=True)
class Cohort:
    """A walker from each of `starts`, in the model as it is or else in each of some `worlds`.

    The worlds share their draws, so they differ by their rates and hardly by chance. A walker that
    has been in an ending for `reopens_within` seconds does not go back to work.
    """

    model: StayModel
    starts: Stays
    worlds: Worlds | None
    reopens_within: float
    seed: int

    @cached_property
    def usual(self) -> Itineraries:
        """What its walkers do if nothing changes."""
        return self._itineraries(self.model)

    def through(self, model: StayModel) -> Itineraries:
        """What they do in a model that may have been tilted."""
        return self.usual if model is self.model else self._itineraries(model)

    def _itineraries(self, model: StayModel) -> Itineraries:
        world_count = len(self.worlds.hazard_errors) if self.worlds else 1
        world, start = np.divmod(np.arange(world_count * len(self.starts)), len(self.starts))
        worlds = WalkerWorlds(self.worlds.with_exits_of(model), world) if self.worlds else None
        steps = list(self._steps(model, start, worlds))
        stay_counts = np.ones(len(start), np.int64)
        for step in steps:
            stay_counts[step.walker] += 1
        first_rows = np.cumsum(stay_counts) - stay_counts

        status = np.repeat(self.starts.status[start], stay_counts)
        seconds, group_moves = np.zeros(len(status)), np.zeros(len(model.split_trait))
        for number, step in enumerate(steps):
            rows = first_rows[step.walker] + number
            status[rows + 1], seconds[rows] = step.next_status, step.seconds
            group_moves += np.bincount(step.group, minlength=len(group_moves))
        return Itineraries(model, self.starts, status, seconds, first_rows, group_moves)

    def _steps(self, model: StayModel, start: Ints, worlds: WalkerWorlds | None) -> Iterator[_Step]:
        """A stay's draws depend only on the walker's start, the status and which visit there it is.

        So a walker that is spared a loop has the same waits after it as it would have had.
        """
        rng, starts = np.random.default_rng(self.seed), self.starts[start]
        pool = rng.random((2, _POOL_SIZE))
        offsets = rng.integers(_POOL_SIZE, size=(len(model.exits), MOST_STEPS))
        status, entered_at = starts.status.copy(), np.maximum(starts.entered_at, model.now)
        visit_counts = np.zeros((len(start), len(model.exits)), np.int16)
        is_over = np.zeros(len(start), dtype=bool)

        def uniforms(_step: int, walkers: Ints) -> Floats:
            offset = offsets[status[walkers], visit_counts[walkers, status[walkers]]]
            draws = pool[:, (offset + start[walkers]) % _POOL_SIZE]
            return np.where(is_over[walkers], _ENDLESS_DRAW, draws)

        for moves in walk(model, starts, uniforms, worlds=worlds):
            walker = moves.walker
            seconds = np.maximum(moves.moved_at - entered_at[walker], 0)
            is_reopened = model.is_ending[moves.status] & ~model.is_ending[moves.next_status]
            is_over[walker] |= is_reopened & (seconds > self.reopens_within)
            visit_counts[walker, moves.status] += 1
            status[walker], entered_at[walker] = moves.next_status, moves.moved_at
            kept = ~is_over[walker]
            yield _Step(walker[kept], moves.group[kept], seconds[kept], moves.next_status[kept])
