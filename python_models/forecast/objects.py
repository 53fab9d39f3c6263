"""What lies ahead of each open object: whether it moves, and when it finishes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from python_models.arrays import Floats, ratio
from python_models.fate.futures import Futures, futures_of
from python_models.fate.model import STUCK_PROBABILITY, StayModel
from python_models.fate.stays import Stays
from python_models.survival.bins import BOUNDS


@dataclass(frozen=True)
class Outlook:
    """The forecast of some open stays.

    Attributes:
        move_chance: (stays, horizons). The chance that the stay ends within the horizon.
        finish_chance: (stays, horizons). The chance that its object enters an ending within it.
        remaining_seconds: (stays, shares). Quantiles of the time until it does. One is NaN where
            the object is less likely than that to finish within the log's length.
        finished_count: By each of the bins' BOUNDS, how many objects will have finished, of those
            that are not stuck.
    """

    move_chance: Floats
    finish_chance: Floats
    remaining_seconds: Floats
    finished_count: Floats


def outlook(
    model: StayModel,
    stays: Stays,
    horizons: Floats,
    shares: Sequence[float],
    *,
    futures: int,
    rng: np.random.Generator,
) -> Outlook:
    """Moves are read off the life tables, and finishing from so many `futures` of each stay.

    `shares` says which quantiles of the remaining time are wanted.
    """
    move_chance = model.moves_within(stays, horizons)
    finish_chance = np.zeros(move_chance.shape)
    remaining = np.zeros((len(stays), len(shares)))
    finishes_by_bound = np.zeros(len(BOUNDS) + 1)  # The last is for "never".
    for batch in futures_of(model, stays, model.is_ending, count=futures, rng=rng):
        seconds = np.sort(batch.seconds, axis=1)
        finishes_if_moving = (seconds[:, :, None] <= horizons).mean(axis=1)
        finish_chance[batch.rows] = batch.move_chance[:, None] * finishes_if_moving
        remaining[batch.rows] = _quantiles(seconds, batch.move_chance[:, None], np.array(shares))
        finishes_by_bound += _finishes_by_bound(batch, seconds, stays.object_count[batch.rows])
    remaining[remaining > model.observed_seconds] = np.nan
    return Outlook(
        move_chance=move_chance,
        # Finishing is simulated and moving is exact, so chance alone could put the first above.
        finish_chance=np.minimum(finish_chance, move_chance),
        remaining_seconds=remaining,
        finished_count=np.cumsum(finishes_by_bound)[:-1],
    )


def _quantiles(sorted_seconds: Floats, move_chance: Floats, shares: Floats) -> Floats:
    """(stays, shares), allowing for the chance of never moving, which the futures leave out."""
    future_count = sorted_seconds.shape[1]
    ranks = np.minimum(ratio(shares * future_count, move_chance), future_count - 1).astype(int)
    return np.where(shares < move_chance, np.take_along_axis(sorted_seconds, ranks, axis=1), np.inf)


def _finishes_by_bound(batch: Futures, seconds: Floats, object_count: Floats) -> Floats:
    """The expected objects that finish between each of BOUNDS and the one before, if not stuck."""
    future_count = seconds.shape[1]
    is_stuck = 1 - batch.move_chance > STUCK_PROBABILITY
    objects_per_future = np.where(is_stuck, 0, object_count * batch.move_chance / future_count)
    bounds = np.searchsorted(BOUNDS, seconds.ravel())
    return np.bincount(bounds, objects_per_future.repeat(future_count), len(BOUNDS) + 1)
