"""The stay model's chance of success, by Monte Carlo: the pool's main predictor, and its bound."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats, Ints
from python_models.fate.futures import futures_of
from python_models.fate.model import StayModel
from python_models.fate.stays import OBJECT_AGE, Stays
from python_models.survival.bins import BINS_PER_DOUBLING, DAY, wait_bin

# The walkers are shared out among the kinds of stay; more would trade time for precision.
_WALKERS = 400_000
_FEWEST_FUTURES = 100
_MOST_FUTURES = 1000
_YEAR = 365.25 * DAY


@dataclass(frozen=True)
class Prospects:
    """Arrays by stay.

    Attributes:
        move_chance: The chance that the stay ends at all.
        success_chance: That, times the chance of then reaching a success.
        seconds: Given a success, the median time until it.
        discount_factor: Given a success, the mean factor that brings its value back to today.
    """

    move_chance: Floats
    success_chance: Floats
    seconds: Floats
    discount_factor: Floats

    def __getitem__(self, rows: Ints) -> "Prospects":
        return Prospects(
            self.move_chance[rows],
            self.success_chance[rows],
            self.seconds[rows],
            self.discount_factor[rows],
        )


def prospects(
    model: StayModel,
    stays: Stays,
    is_success: Flags,
    rng: np.random.Generator,
    *,
    seen_at: Floats | None = None,
    discount_rate: float = 0,
    effort: float = 1,
) -> Prospects:
    """The prospects of stays that have lasted until `seen_at`, or until now.

    `is_success` is by status, and `discount_rate` yearly. Only one example of each kind of stay is
    simulated, but every stay has its own chance of moving.
    """
    if seen_at is None:
        seen_at = np.full(len(stays), model.now)
    kind = _kinds(stays, seen_at)
    _, examples = np.unique(kind, return_index=True)
    count = int(np.clip(effort * _WALKERS / max(len(examples), 1), _FEWEST_FUTURES, _MOST_FUTURES))

    by_kind = np.zeros((3, len(examples)))
    for batch in futures_of(
        model, stays[examples], is_success, count=count, rng=rng, seen_at=seen_at[examples]
    ):
        by_kind[:, batch.rows] = _summarise(batch.seconds, discount_rate)
    success_share, seconds, discount_factor = by_kind[:, kind]
    move_chance = 1 - model.never_moves(stays, seen_at)
    return Prospects(move_chance, move_chance * success_share, seconds, discount_factor)


def _kinds(stays: Stays, seen_at: Floats) -> Ints:
    """A number that stays share if they have the same status and traits, and much the same ages."""
    likeness = pd.DataFrame(stays.traits).assign(
        status=stays.status, age=wait_bin(seen_at - stays.entered_at)
    )
    likeness[OBJECT_AGE] //= BINS_PER_DOUBLING
    return likeness.groupby(list(likeness), sort=False).ngroup().to_numpy()


def _summarise(seconds: Floats, discount_rate: float) -> tuple[Floats, Floats, Floats]:
    """By stay, the share of futures that succeed, and their median seconds and discount factor.

    `seconds` is (stays, futures), and infinite for a future with no success.
    """
    is_success = np.isfinite(seconds)
    success_count = is_success.sum(axis=1)
    # Jeffreys' prior, since no number of futures shows that a thing is certain or impossible.
    share = (success_count + 0.5) / (seconds.shape[1] + 1)
    median = np.sort(seconds, axis=1)[np.arange(len(seconds)), success_count // 2]
    years = np.where(is_success, seconds, 0) / _YEAR
    value_lost = (1 - (1 + discount_rate) ** -years).sum(axis=1)
    return share, median, 1 - value_lost / np.maximum(success_count, 1)
