"""How many objects will have finished by each time, and so when the n-th will, if the pace holds.

Each object finishes by its own chances. Their count is a sum of unlike coins, which is taken to be
binomial with the same mean and variance. The n-th finish is then an order statistic.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from python_models.arrays import Floats, Ints, ratio
from python_models.fate.clock import WEEK
from python_models.fate.futures import futures_of
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays
from python_models.forecast.arrivals import Arrivals

# The times ahead at which finishes are counted: 4% apart, up to ten years.
SECONDS = np.append(0, np.geomspace(1, 522 * WEEK, 500))
# These trade time for precision, and shrink with the effort.
_WALKERS = 20_000
_FEWEST_FUTURES = 10  # Of each cell that is followed. With fewer, their variance is hardly known.
_MOST_FUTURES = 1000
_ARRIVALS = 4000
_FUTURES_OF_A_FEW = 400
_LEAST_SHARE = 1e-6  # Of the binomial's coins that have come up: as good as a Poisson count.


@dataclass(frozen=True)
class Finishes:
    """The `mean` and the `variance` of the number that finish within each of `SECONDS`."""

    mean: Floats
    variance: Floats

    def __add__(self, other: "Finishes") -> "Finishes":
        return Finishes(self.mean + other.mean, self.variance + other.variance)

    @classmethod
    def of_open(
        cls, model: StayModel, waiting: Stays, rng: np.random.Generator, effort: float = 1
    ) -> "Finishes":
        """Of these open objects. A stuck one counts by its small chance."""
        walker_count = effort * _WALKERS
        stays = waiting.thinned(int(np.ceil(walker_count / _FEWEST_FUTURES)))
        count = int(np.clip(walker_count / max(len(stays), 1), _FEWEST_FUTURES, _MOST_FUTURES))
        mean, variance = np.zeros((2, len(SECONDS)))
        for batch in futures_of(
            model, stays, model.is_ending, count=count, rng=rng, shares_draws=False
        ):
            finished = np.zeros((len(batch.rows), len(SECONDS) + 1))  # The last is for "never".
            rows = np.arange(len(batch.rows))[:, None]
            np.add.at(finished, (rows, np.searchsorted(SECONDS, batch.seconds)), 1 / count)
            chances = batch.move_chance[:, None] * finished[:, :-1].cumsum(axis=1).clip(max=1)
            mean += stays.object_count[batch.rows] @ chances
            variance += stays.object_count[batch.rows] @ (chances * (1 - chances))
        return cls(mean, np.minimum(variance * count / (count - 1), mean))  # Bessel's correction.

    @classmethod
    def of_arrivals(
        cls, model: StayModel, arrivals: Arrivals, rng: np.random.Generator, effort: float = 1
    ) -> "Finishes":
        """Of the objects that are yet to start. Each week's fare as the coming week's do."""
        if not len(arrivals.examples):
            return cls(*np.zeros((2, len(SECONDS))))
        new = arrivals.draw(int(np.ceil(effort * _ARRIVALS)), model.now + WEEK, rng)
        seconds, chances = new.entered_at - model.now, np.ones(len(new))
        working = np.flatnonzero(~model.is_ending[new.status])
        for batch in futures_of(
            model, new[working], model.is_ending, count=1, rng=rng, shares_draws=False
        ):
            seconds[working[batch.rows]] += batch.seconds[:, 0]
            chances[working[batch.rows]] = batch.move_chance
        order = np.argsort(seconds)
        shares = np.append(0, np.cumsum(chances[order])) / len(new)
        since_each_week = SECONDS[:, None] - np.arange(0, SECONDS[-1], WEEK)
        begun = np.nonzero(since_each_week > 0)
        by_week = shares[np.searchsorted(seconds[order], since_each_week[begun], side="right")]
        mean = arrivals.rate * WEEK * np.bincount(begun[0], by_week, len(SECONDS))
        return cls(mean, mean)

    def seconds_until(self, object_counts: Ints, shares: Floats) -> Floats:
        """(object_counts, shares): quantiles of the time until so many have finished, or infinity."""
        middle = np.minimum(object_counts - 0.5, self.mean[-1])
        nearby = np.minimum(np.searchsorted(self.mean, middle), len(SECONDS) - 1)
        share_up = np.maximum(1 - ratio(self.variance, self.mean)[nearby], _LEAST_SHARE)
        coins = (self.mean[nearby] / share_up)[:, None]
        ranks = object_counts[:, None]
        later_coins = np.maximum(coins - ranks + 1, _LEAST_SHARE)
        means = coins * special.betaincinv(ranks, later_coins, shares)
        return np.where(
            coins > ranks - 1, np.interp(means, self.mean, SECONDS, right=np.inf), np.inf
        )


def seconds_until_each(
    model: StayModel, waiting: Stays, shares: Floats, rng: np.random.Generator
) -> Floats:
    """(objects, shares): quantiles of the time until 1, 2, ... of a few open objects have finished.

    Among a few, one slow object decides the last date, which the binomial would put too early. So
    their finishes are sorted in each of many futures.
    """
    each = waiting[np.repeat(np.arange(len(waiting)), waiting.object_count.astype(int))]
    batches = futures_of(
        model, each, model.is_ending, count=_FUTURES_OF_A_FEW, rng=rng, shares_draws=False
    )
    seconds = [
        np.where(
            rng.random(batch.seconds.shape) < batch.move_chance[:, None], batch.seconds, np.inf
        )
        for batch in batches
    ]
    return np.quantile(np.sort(np.vstack(seconds), axis=0), shares, axis=1, method="inverted_cdf").T
