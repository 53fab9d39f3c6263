"""The stay model's own account of each stay's prospects: the pool's main predictor, and its bound."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats
from python_models.fate.futures import futures_of
from python_models.fate.model import StayModel
from python_models.fate.stays import OBJECT_AGE, Stays
from python_models.survival.bins import BINS_PER_DOUBLING, DAY, wait_bin

_WALKERS = 400_000
_FEWEST_FUTURES, _MOST_FUTURES = 100, 1000
_YEAR = 365.25 * DAY


@dataclass(frozen=True)
class Prospects:
    """By stay. `chance` is that of `moving` at all, times that of then reaching a success.

    Given a success, `seconds` is the median time until it, and `discount` the mean discount factor.
    """

    moving: Floats
    chance: Floats
    seconds: Floats
    discount: Floats


def prospects(
    model: StayModel,
    stays: Stays,
    is_success: Flags,
    rng: np.random.Generator,
    *,
    seen: Floats | None = None,
    discount_rate: float = 0,
    effort: float = 1,
) -> Prospects:
    """Of stays that have lasted until `seen`, or until now. Like stays share their futures."""
    seen = np.full(len(stays), model.now) if seen is None else seen
    likeness = pd.DataFrame(stays.traits).assign(
        status=stays.status, age=wait_bin(seen - stays.entered)
    )
    likeness[OBJECT_AGE] //= BINS_PER_DOUBLING
    kind = likeness.groupby(list(likeness), sort=False).ngroup().to_numpy()
    examples = np.unique(kind, return_index=True)[1]

    count = int(np.clip(effort * _WALKERS / max(len(examples), 1), _FEWEST_FUTURES, _MOST_FUTURES))
    share, seconds, discount = np.zeros((3, len(examples)))
    for batch in futures_of(
        model, stays[examples], is_success, count=count, rng=rng, seen=seen[examples]
    ):
        successes = np.isfinite(batch.seconds).sum(axis=1)
        # No number of futures shows that a thing is certain or impossible.
        share[batch.rows] = (successes + 0.5) / (count + 1)
        middle = np.take_along_axis(np.sort(batch.seconds, axis=1), successes[:, None] // 2, axis=1)
        seconds[batch.rows] = middle[:, 0]
        years = np.where(np.isfinite(batch.seconds), batch.seconds, 0) / _YEAR
        lost = (1 - (1 + discount_rate) ** -years).sum(axis=1)
        discount[batch.rows] = 1 - lost / np.maximum(successes, 1)
    moving = 1 - model.never_moves(stays, seen)
    return Prospects(moving, moving * share[kind], seconds[kind], discount[kind])
