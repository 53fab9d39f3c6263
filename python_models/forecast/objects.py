"""What lies ahead of each open object."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from python_models.arrays import Flags, Floats, Ints
from python_models.fate.hazards import FINE_BOUNDS
from python_models.fate.model import StayModel
from python_models.fate.paths import walk
from python_models.fate.stays import Stays
from python_models.survival.bins import BOUNDS

_WALKERS_AT_ONCE = 200_000
LIMIT_SHARE = 0.9
_LEAST_LIMIT_MOVES = 5


@dataclass(frozen=True)
class Outlook:
    """By object: `move` and `finish` (objects, horizons); `remaining` seconds (objects, shares),
    NaN where the history is too short to tell.

    `backlog` is the share of all the objects that is finished by each of the bins' bounds.
    """

    move: Floats
    finish: Floats
    remaining: Floats
    backlog: Floats


def outlook(
    model: StayModel,
    stays: Stays,
    horizons: Floats,
    shares: Sequence[float],
    *,
    futures: int,
    rng: np.random.Generator,
) -> Outlook:
    """Moves are read off the life tables; finishing is read from `futures` walks of each object."""
    group = model.group(stays.status, stays.traits)
    age = model.age(stays.status, stays.entered, model.now)
    later = [model.age(stays.status, stays.entered, model.now + each) for each in horizons]
    hazard = np.array([model.hazard_by(group, each) for each in later]) - model.hazard_by(
        group, age
    )
    move = -np.expm1(-hazard.T)

    # All objects share one evenly spread set of draws, so like objects get like answers.
    draws: list[Floats] = []

    def uniforms(step: int, walkers: Ints) -> Floats:
        if step == len(draws):
            draws.append(rng.permuted(np.tile(np.arange(futures) + 0.5, (2, 1)), axis=1) / futures)
        return draws[step][:, walkers % futures]

    finish, remaining = np.zeros(move.shape), np.zeros((len(stays), len(shares)))
    backlog = np.zeros(len(BOUNDS) + 1)
    reach = max(model.history_seconds, horizons.max())
    size = max(1, _WALKERS_AT_ONCE // futures)
    for first in range(0, len(stays), size):
        rows = np.arange(first, min(first + size, len(stays)))
        starts = stays[np.repeat(rows, futures)]
        seconds = np.full(len(starts), np.inf)
        for moves in walk(model, starts, uniforms, until=model.now + reach, stop_at_endings=True):
            is_done = model.is_terminal[moves.next_status]
            seconds[moves.walker[is_done]] = moves.time[is_done] - model.now
        backlog += np.bincount(np.searchsorted(BOUNDS, seconds), starts.count, len(backlog))
        seconds = np.sort(seconds.reshape(len(rows), futures), axis=1)
        finish[rows] = np.column_stack([(seconds <= each).mean(axis=1) for each in horizons])
        remaining[rows] = seconds[:, (np.array(shares) * futures).astype(int)]
    remaining[remaining > model.history_seconds] = np.nan
    finished = np.cumsum(backlog)[:-1] / max(backlog.sum(), 1)
    return Outlook(move, np.minimum(finish, move), remaining, finished)


def stuck_probability(model: StayModel, stays: Stays) -> Floats:
    """The chance that each open stay never ends by itself."""
    probability = np.zeros(len(stays))
    for status in np.unique(stays.status):
        own: Flags = stays.status == status
        probability[own] = np.interp(
            model.now - stays.entered[own], BOUNDS, model.cures[status].never
        )
    return probability


def default_limits(model: StayModel) -> Floats:
    """For each status, the seconds within which nine in ten leave of those that ever do."""
    limits = np.full(len(model.cures), np.nan)
    for status, (cure, hazard) in enumerate(zip(model.cures, model.calendar_hazard, strict=True)):
        left = -np.expm1(-hazard)
        ever = min(1 - cure.mean, left[-1])
        if ever > 0 and model.exit_counts[status].sum() >= _LEAST_LIMIT_MOVES:
            upper = int(np.searchsorted(left, LIMIT_SHARE * ever)) + 1
            limits[status] = np.interp(
                LIMIT_SHARE * ever, left[upper - 2 : upper], FINE_BOUNDS[upper - 2 : upper]
            )
    return limits
