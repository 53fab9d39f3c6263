"""What lies ahead of each open object."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from python_models.arrays import Floats, ratio
from python_models.fate.futures import futures_of
from python_models.fate.model import STUCK_PROBABILITY, StayModel
from python_models.fate.stays import Stays
from python_models.survival.bins import BOUNDS


@dataclass(frozen=True)
class Outlook:
    """By object: `move` and `finish` (objects, horizons); `remaining` seconds (objects, shares),
    NaN where the object is less likely than that to finish within the history's length.

    `backlog` is how many of the objects that are not stuck will be finished by each of the bins' bounds.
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
    move = model.moves_within(stays, horizons)
    finish, remaining = np.zeros(move.shape), np.zeros((len(stays), len(shares)))
    backlog = np.zeros(len(BOUNDS) + 1)
    for batch in futures_of(model, stays, model.is_ending, count=futures, rng=rng):
        seconds, moving = np.sort(batch.seconds, axis=1), batch.moving[:, None]
        finish[batch.rows] = moving * (seconds[:, :, None] <= horizons).mean(axis=1)

        places = ratio(np.array(shares) * futures, moving)
        quantiles = np.take_along_axis(seconds, np.minimum(places, futures - 1).astype(int), axis=1)
        remaining[batch.rows] = np.where(np.array(shares) < moving, quantiles, np.inf)

        is_active = 1 - batch.moving <= STUCK_PROBABILITY
        weights = (stays.count[batch.rows] * batch.moving * is_active / futures).repeat(futures)
        backlog += np.bincount(np.searchsorted(BOUNDS, seconds.ravel()), weights, len(backlog))
    remaining[remaining > model.history_seconds] = np.nan
    return Outlook(move, np.minimum(finish, move), remaining, np.cumsum(backlog)[:-1])
