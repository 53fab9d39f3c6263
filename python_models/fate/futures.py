"""Following open stays to the very end, many times each (Monte Carlo)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from python_models.arrays import Flags, Floats, Ints
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays
from python_models.fate.walks import Moves, Uniforms, walk

_WALKERS_AT_ONCE = 200_000  # Bounds the memory that a batch takes.


@dataclass(frozen=True)
class Futures:
    """What becomes of a batch of stays, given that they end.

    Attributes:
        rows: Which of the stays these are.
        move_chance: By row, the chance that the stay ends at all.
        seconds: (rows, futures). The time until the object first enters a goal; infinite if never.
        rest: (rows, futures). Where it comes to rest: the first ending after its last work, or
            else the status that it stalls in.
        steps: (rows, futures). The moves that it takes to get there.
    """

    rows: Ints
    move_chance: Floats
    seconds: Floats
    rest: Ints
    steps: Ints


@dataclass(frozen=True)
class Walkers:
    """The walkers of a batch of stays, as many for each, all of which end their first stay.

    Attributes:
        rows: Which of the stays these are.
        move_chance: By row, the chance that the stay ends at all.
        status: By walker, where it starts.
        seen_at: By walker, until when its stay is known to have lasted.
        steps: Their moves, which can be read once.
    """

    rows: Ints
    move_chance: Floats
    status: Ints
    seen_at: Floats
    steps: Iterator[Moves]


def futures_of(
    model: StayModel,
    stays: Stays,
    is_goal: Flags,
    *,
    count: int,
    rng: np.random.Generator,
    seen_at: Floats | None = None,
    shares_draws: bool = True,
) -> Iterator[Futures]:
    """`count` futures of each stay, in batches. The stays had lasted until `seen_at`, or until now.

    The chance of never moving is exact, and only what follows a move is simulated. So no chance
    that is derived from these futures can exceed the chance of moving.

    `is_goal` is by status. If every stay `shares_draws` (common random numbers), like stays get
    like answers. With independent draws, the errors cancel in totals.
    """
    if seen_at is None:
        seen_at = np.maximum(stays.entered_at, model.now)
    batches = walker_batches(model, stays, seen_at, count=count, rng=rng, shares_draws=shares_draws)
    for batch in batches:
        columns = _follow(model, batch, is_goal)
        by_row = (column.reshape(len(batch.rows), count) for column in columns)
        yield Futures(batch.rows, batch.move_chance, *by_row)


def walker_batches(
    model: StayModel,
    stays: Stays,
    seen_at: Floats,
    *,
    count: int,
    rng: np.random.Generator,
    shares_draws: bool = True,
) -> Iterator[Walkers]:
    """The walkers behind `futures_of`, for those who want something else of their moves."""
    move_chance = 1 - model.never_moves(stays, seen_at)
    draws = _shared_draws(count, rng) if shares_draws else _independent_draws(rng)
    batch_size = max(1, _WALKERS_AT_ONCE // count)
    for first in range(0, len(stays), batch_size):
        rows = np.arange(first, min(first + batch_size, len(stays)))
        walker_rows = np.repeat(rows, count)
        uniforms = _given_a_move(draws, move_chance[walker_rows])
        starts, starts_seen_at = stays[walker_rows], seen_at[walker_rows]
        steps = walk(model, starts, uniforms, seen_at=starts_seen_at)
        yield Walkers(rows, move_chance[rows], starts.status, starts_seen_at, steps)


def _shared_draws(count: int, rng: np.random.Generator) -> Uniforms:
    """The same evenly spread draws for the futures of every stay (a Latin hypercube)."""
    evenly_spread = np.tile((np.arange(count) + 0.5) / count, (2, 1))
    by_step: list[Floats] = []

    def uniforms(step: int, walkers: Ints) -> Floats:
        if step == len(by_step):
            by_step.append(rng.permuted(evenly_spread, axis=1))
        return by_step[step][:, walkers % count]

    return uniforms


def _independent_draws(rng: np.random.Generator) -> Uniforms:
    return lambda step, walkers: rng.random((2, len(walkers)))


def _given_a_move(draws: Uniforms, move_chance: Floats) -> Uniforms:
    """The draws, with each walker's first wait kept to the range in which its stay ends."""

    def uniforms(step: int, walkers: Ints) -> Floats:
        for_wait, for_exit = draws(step, walkers)
        if step == 0:
            for_wait = for_wait * move_chance
        return np.array([for_wait, for_exit])

    return uniforms


def _follow(model: StayModel, walkers: Walkers, is_goal: Flags) -> tuple[Floats, Ints, Ints]:
    """Each walker's seconds, rest and steps, as `Futures` describes them."""
    rest = walkers.status.copy()
    reached_at = np.full(len(rest), np.inf)
    steps = np.zeros(len(rest), np.int64)
    for step, moves in enumerate(walkers.steps, 1):
        is_first_goal = is_goal[moves.next_status] & np.isinf(reached_at[moves.walker])
        reached_at[moves.walker[is_first_goal]] = moves.moved_at[is_first_goal]
        is_work = ~(model.is_ending[moves.status] & model.is_ending[moves.next_status])
        rest[moves.walker[is_work]] = moves.next_status[is_work]
        steps[moves.walker[is_work]] = step
    return reached_at - walkers.seen_at, rest, steps
