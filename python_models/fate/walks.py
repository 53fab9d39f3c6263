"""Simulating many walkers through a stay model at once, by inverse transform sampling."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from python_models.arrays import Floats, Ints, row_shares
from python_models.fate.hazards import band_of, fine_bin
from python_models.fate.model import StayModel
from python_models.fate.stays import (
    EARLIER,
    LAST_STEP,
    OBJECT_AGE,
    PREVIOUS,
    START_KNOWN,
    STEP,
    Stays,
)
from python_models.survival.bins import wait_bin

# From a step's number and its walkers, uniform draws (2, walkers): for the wait, and for the exit.
Uniforms = Callable[[int, Ints], Floats]

# A walk is given up once it is far longer than any real path, as in a process with no ending:
# after twice the longest path and some spare steps, or after the most.
_SPARE_STEPS = 30
MOST_STEPS = 400
_SHARES_AT_ONCE = 100_000  # Bounds the size of an array of (walkers, exits).
# The variance of a log hazard is about 1 / moves. Counting each for less widens the intervals.
_WORTH_OF_A_MOVE = 0.5


@dataclass(frozen=True)
class Moves:
    """One step of the walkers that took it.

    Attributes:
        walker: Each one's row in the stays that the walk started from, in rising order.
        moved_at: When it moved.
        status: The status that it left.
        group: The group of the model that its stay there was in.
        exit_rank: The position of its exit in that status's row of the model's `exits`.
        next_status: The status that it entered.
    """

    walker: Ints
    moved_at: Floats
    status: Ints
    group: Ints
    exit_rank: Ints
    next_status: Ints


@dataclass(frozen=True)
class Worlds:
    """Parameter uncertainty: in each world, the model's rates are off by lognormal factors.

    Attributes:
        hazard_errors: (worlds, statuses). Standard normal errors of the log hazards.
        exit_factors: (worlds, statuses, exits). What the exit shares are multiplied by.
    """

    hazard_errors: Floats
    exit_factors: Floats

    @classmethod
    def draw(cls, model: StayModel, count: int, rng: np.random.Generator) -> "Worlds":
        """So many worlds. The fewer moves an exit has had, the further off its share may be."""
        hazard_errors = rng.standard_normal((count, len(model.exits)))
        exit_errors = rng.standard_normal((count, *model.exits.shape))
        return cls(hazard_errors, np.exp(exit_errors / np.sqrt(model.exit_counts + 1)))

    def with_exits_of(self, model: StayModel) -> "Worlds":
        """The same worlds for a model that has gained exits, whose shares are not in doubt."""
        gained = ((0, 0), (0, 0), (0, model.exits.shape[1] - self.exit_factors.shape[2]))
        return Worlds(self.hazard_errors, np.pad(self.exit_factors, gained, constant_values=1))

    @staticmethod
    def rate_variances(model: StayModel) -> Floats:
        """About how much the worlds differ in the log of each exit's rate, as (statuses, exits)."""
        of_hazard = 1 / (1 + _WORTH_OF_A_MOVE * model.moves_after[:, :1])
        of_share = (1 - row_shares(model.exit_counts)) ** 2 / (model.exit_counts + 1)
        return of_hazard + of_share


@dataclass(frozen=True)
class WalkerWorlds:
    """Some `worlds`, and for each walker the number of the `world` that it lives in."""

    worlds: Worlds
    world: Ints

    def hazard_factors(self, model: StayModel, walker: Ints, status: Ints, age: Floats) -> Floats:
        """What each walker's hazard is multiplied by; 1 on average over the worlds.

        The hazard at an age is known only as well as the moves seen after that age allow.
        """
        spread = 1 / np.sqrt(1 + _WORTH_OF_A_MOVE * model.moves_after[status, fine_bin(age)])
        errors = self.worlds.hazard_errors[self.world[walker], status]
        return np.exp(spread * errors - spread**2 / 2)

    def exit_factors(self, walker: Ints, status: Ints) -> Floats:
        """What each walker's exit shares are multiplied by, as (walkers, exits)."""
        return self.worlds.exit_factors[self.world[walker], status]


@dataclass(frozen=True)
class _Positions:
    """The walkers that are still going, each with its current stay and that stay's age."""

    walker: Ints
    status: Ints
    entered_at: Floats
    age: Floats
    traits: Ints


def walk(
    model: StayModel,
    starts: Stays,
    uniforms: Uniforms,
    *,
    until: float = np.inf,
    seen_at: Floats | None = None,
    worlds: WalkerWorlds | None = None,
) -> Iterator[Moves]:
    """Each step that a walker from every row of `starts` takes by the time `until`.

    Those stays are known to have lasted until `seen_at`, or else until now. Without `worlds`, the
    model's rates are taken to be exact.
    """
    seen_at = np.maximum(starts.entered_at, model.now if seen_at is None else seen_at)
    age = model.age_at(starts.status, starts.entered_at, seen_at)
    current = _Positions(
        np.arange(len(starts)), starts.status, starts.entered_at, age, starts.traits
    )
    for step in range(min(MOST_STEPS, _SPARE_STEPS + 2 * model.longest_path)):
        for_wait, for_exit = uniforms(step, current.walker)
        group = model.group_of(current.status, current.traits)
        left_at, bins = _draw_waits(model, current, group, for_wait, worlds, is_first=step == 0)
        is_in_time = np.isfinite(left_at) & (left_at <= until)
        rows = np.flatnonzero(is_in_time & model.has_exit[current.status])
        if not len(rows):
            return
        walker, status = current.walker[rows], current.status[rows]
        exit_rank = _draw_exits(
            model, walker, status, group[rows], band_of(bins[rows]), for_exit[rows], worlds
        )
        moved_at = np.maximum(left_at[rows], seen_at[walker])
        next_status = model.exits[status, exit_rank]
        moves = Moves(walker, moved_at, status, group[rows], exit_rank, next_status)
        yield moves
        current = _positions_after(model, moves, current.traits, rows, starts.started_at)


def _draw_waits(
    model: StayModel,
    current: _Positions,
    group: Ints,
    uniforms: Floats,
    worlds: WalkerWorlds | None,
    *,
    is_first: bool,
) -> tuple[Floats, Ints]:
    """When each stay ends, infinite for never, and the fine bin of its age then.

    A stay ends once its cumulative hazard has grown by an exponential draw.
    """
    hazard = -np.log1p(-uniforms)
    if worlds is not None:
        hazard /= worlds.hazard_factors(model, current.walker, current.status, current.age)
    if is_first:  # Later stays start at age 0, with no hazard behind them.
        hazard += model.hazard_by(group, current.age)
    age, bins = model.age_reaching(group, hazard)
    return model.time_at(current.status, current.entered_at, age), bins


def _draw_exits(
    model: StayModel,
    walker: Ints,
    status: Ints,
    group: Ints,
    band: Ints,
    uniforms: Floats,
    worlds: WalkerWorlds | None,
) -> Ints:
    """The rank of the exit that each walker takes, by the shares of the band that it leaves in."""
    exit_rank = np.empty(len(walker), np.int64)
    batch_size = _SHARES_AT_ONCE // model.exits.shape[1]
    for first in range(0, len(walker), batch_size):
        batch = slice(first, first + batch_size)
        shares = model.exit_shares[group[batch], band[batch]]
        if worlds is not None:
            shares *= worlds.exit_factors(walker[batch], status[batch])
        cumulative = np.cumsum(shares, axis=1)
        exit_rank[batch] = (cumulative > uniforms[batch, None] * cumulative[:, -1:]).argmax(axis=1)
    return exit_rank


def _positions_after(
    model: StayModel, moves: Moves, old_traits: Ints, old_rows: Ints, started_at: Floats
) -> _Positions:
    """The new stays of the walkers that can move again, with the traits that `Coding` would give.

    `old_rows` are the moves' rows in `old_traits`, and `started_at` is by walker.
    """
    going = np.flatnonzero(model.has_exit[moves.next_status])
    walker, entered_at = moves.walker[going], moves.moved_at[going]
    old_status = moves.status[going]

    traits = old_traits[old_rows[going]]
    traits[:, EARLIER] = traits[:, PREVIOUS]
    traits[:, PREVIOUS] = model.coding.name_index[old_status] + 1
    visit_trait = model.coding.visit_trait[old_status]
    remembered = np.flatnonzero(visit_trait >= 0)
    traits[remembered, visit_trait[remembered]] = 1
    traits[:, OBJECT_AGE] = wait_bin(entered_at - started_at[walker])
    traits[:, STEP] = np.minimum(traits[:, STEP] + 1, LAST_STEP)
    traits[:, START_KNOWN] = 1
    return _Positions(walker, moves.next_status[going], entered_at, np.zeros(len(going)), traits)
