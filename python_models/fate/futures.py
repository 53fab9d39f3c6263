"""Following open stays to the very end, many times each (Monte Carlo)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from python_models.arrays import Flags, Floats, Ints
from python_models.fate.model import StayModel
from python_models.fate.paths import Uniforms, walk
from python_models.fate.stays import Stays

_WALKERS_AT_ONCE = 200_000


@dataclass(frozen=True)
class Futures:
    """What becomes of some `rows` of the stays, given that they end. `moving` is the chance of that.

    The rest is (rows, futures). `seconds` pass until the object first enters a goal, and are
    infinite if it never does. `rest` is where it comes to rest, after `steps` moves: the first
    ending after its last work, or else the status that it stalls in.
    """

    rows: Ints
    moving: Floats
    seconds: Floats
    rest: Ints
    steps: Ints


def futures_of(
    model: StayModel,
    stays: Stays,
    is_goal: Flags,
    *,
    count: int,
    rng: np.random.Generator,
    seen: Floats | None = None,
    is_shared: bool = True,
) -> Iterator[Futures]:
    """`count` futures of each stay, in batches. The stays had lasted until `seen`, or until now.

    The chance of never moving is exact, and only the rest is simulated. So no chance that is
    derived from these futures can exceed the chance of moving. With draws that are shared,
    like stays get like answers; with draws of their own, the errors cancel in totals.
    """
    seen = np.maximum(stays.entered, model.now) if seen is None else seen
    moving = 1 - model.never_moves(stays, seen)
    draws = _shared_draws(count, rng) if is_shared else _own_draws(rng)
    size = max(1, _WALKERS_AT_ONCE // count)
    for first in range(0, len(stays), size):
        rows = np.arange(first, min(first + size, len(stays)))
        walkers = np.repeat(rows, count)
        results = _follow(model, stays[walkers], seen[walkers], moving[walkers], is_goal, draws)
        yield Futures(rows, moving[rows], *(each.reshape(len(rows), count) for each in results))


def _shared_draws(count: int, rng: np.random.Generator) -> Uniforms:
    """The same evenly spread draws for the futures of every stay (a Latin hypercube)."""
    evenly = np.tile((np.arange(count) + 0.5) / count, (2, 1))
    by_step: list[Floats] = []

    def uniforms(step: int, walkers: Ints) -> Floats:
        if step == len(by_step):
            by_step.append(rng.permuted(evenly, axis=1))
        return by_step[step][:, walkers % count]

    return uniforms


def _own_draws(rng: np.random.Generator) -> Uniforms:
    return lambda step, walkers: rng.random((2, len(walkers)))


def _follow(
    model: StayModel,
    starts: Stays,
    seen: Floats,
    moving: Floats,
    is_goal: Flags,
    draws: Uniforms,
) -> tuple[Floats, Ints, Ints]:
    def uniforms(step: int, walkers: Ints) -> Floats:
        for_wait, for_exit = draws(step, walkers)
        return np.array([for_wait * moving if step == 0 else for_wait, for_exit])

    reached = np.full(len(starts), np.inf)
    rest, steps = starts.status.copy(), np.zeros(len(starts), np.int64)
    for step, moves in enumerate(walk(model, starts, uniforms, seen=seen), 1):
        arrives = is_goal[moves.next_status] & np.isinf(reached[moves.walker])
        reached[moves.walker[arrives]] = moves.time[arrives]
        is_work = ~(model.is_ending[moves.status] & model.is_ending[moves.next_status])
        rest[moves.walker[is_work]] = moves.next_status[is_work]
        steps[moves.walker[is_work]] = step
    return reached - seen, rest, steps
