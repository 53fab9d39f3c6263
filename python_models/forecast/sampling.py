"""Which objects, present and yet to arrive, are walked in each run of a simulated world."""

from dataclasses import dataclass

import numpy as np

from python_models.arrays import Floats, Ints
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays
from python_models.forecast.arrivals import Arrivals

RUNS_PER_WORLD = 2
_WALKERS_AT_ONCE = 200_000
_CELLS_AT_ONCE = 5_000_000


@dataclass(frozen=True)
class Walkers:
    """Present objects, and from `first_new` on arrivals. Each has its run, the `share` of its kind
    that is walked, and the `reach` below which its first draw lies."""

    starts: Stays
    first_new: int
    run: Ints
    share: Floats
    reach: Floats


@dataclass(frozen=True)
class Sampler:
    """Only stays whose draw is below their `reach` can move in time in any world, so only those
    are walked: a `share` of them, and a `new_share` of the `expected` arrivals."""

    present: Stays
    reach: Floats
    share: float
    arrivals: Arrivals
    expected: float
    new_share: float
    until: float

    @classmethod
    def of(
        cls, model: StayModel, present: Stays, arrivals: Arrivals, until: float, walkers: int
    ) -> "Sampler":
        """About `walkers` of each kind at most, in each run."""
        group = model.group(present.status, present.traits)
        age, last_age = (
            model.age(present.status, present.entered, at) for at in (model.now, until)
        )
        reach = -np.expm1(-6 * (model.hazard_by(group, last_age) - model.hazard_by(group, age)))
        expected = arrivals.expected(np.array([until]))[0]
        share, new_share = (
            min(1, walkers / max(each, 1)) for each in (present.count @ reach, expected)
        )
        return cls(present, reach, share, arrivals, expected, new_share, until)

    @property
    def worlds_at_once(self) -> int:
        walkers = float(self.present.count @ self.reach) * self.share
        walkers += self.expected * self.new_share
        runs = min(_WALKERS_AT_ONCE / max(walkers, 1), _CELLS_AT_ONCE / max(len(self.present), 1))
        return max(1, int(runs / RUNS_PER_WORLD))

    def draw(self, worlds: range, rng: np.random.Generator) -> Walkers:
        runs = np.arange(worlds.start * RUNS_PER_WORLD, worlds.stop * RUNS_PER_WORLD)
        live = np.flatnonzero(self.reach > 0)
        drawn = rng.binomial(
            self.present.count[live].astype(np.int64),
            self.reach[live] * self.share,
            (len(runs), len(live)),
        )
        row, column = (np.repeat(each, drawn[drawn > 0]) for each in np.nonzero(drawn))
        cell, error = live[column], self.arrivals.error
        rates = rng.gamma(error**-2, error**2, len(worlds)).repeat(RUNS_PER_WORLD)
        new_counts = rng.poisson(self.expected * self.new_share * rates)
        return Walkers(
            starts=self.present[cell] + self.arrivals.draw(new_counts, self.until, rng),
            first_new=len(cell),
            run=np.append(runs[row], np.repeat(runs, new_counts)),
            share=np.repeat([self.share, self.new_share], [len(cell), new_counts.sum()]),
            reach=np.append(self.reach[cell], np.ones(new_counts.sum())),
        )
