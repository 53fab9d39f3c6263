"""Which objects, present and yet to arrive, are walked in each replicate.

Most present objects will not move within the horizon, so walking them all would be wasted. A stay's
*reach* bounds its chance of moving in time in any likely world. Only stays whose first draw falls
below it are walked. If those are still too many, a share of them is, and each counts for more.

Where that share is small, chance would drown the differences between worlds. Worlds then come as
*twins*, which walk the same objects with the same draws (common random numbers).
"""

from dataclasses import dataclass

import numpy as np

from python_models.arrays import Floats, Ints
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays
from python_models.forecast.arrivals import Arrivals

REPLICATES_PER_WORLD = 2  # The fewest that tell chance from the differences between worlds.
_SHARE_FOR_TWINS = 0.1  # Above it, twice as many independent draws are worth more.
# Reach allows for a hazard this many times the fitted one. More would walk more stays in vain.
_MOST_HAZARD_FACTOR = 6
# These bound the memory of a batch: its walkers, and its array of (replicates, cells).
_WALKERS_AT_ONCE = 200_000
_DRAWS_AT_ONCE = 5_000_000


@dataclass(frozen=True)
class Walkers:
    """The walkers of a batch of replicates: present objects, and from `first_arrival` on arrivals.

    Attributes:
        starts: Each one's first stay.
        replicate: The replicate that it belongs to.
        share: The share of such objects that is walked.
        reach: What its first draw for a wait lies below.
        draw_number: Walkers that share one stand next to each other, and get the same draws.
    """

    starts: Stays
    first_arrival: int
    replicate: Ints
    share: Floats
    reach: Floats
    draw_number: Ints


@dataclass(frozen=True)
class Sampler:
    """Draws the walkers of replicates that run from now to the time `until`.

    Attributes:
        reach: For each cell of `present`.
        present_share: The share that is walked, of the objects that are within reach.
        arrival_count: How many `arrivals` are expected.
        arrival_share: The share of those that is walked.
    """

    present: Stays
    reach: Floats
    present_share: float
    arrivals: Arrivals
    arrival_count: float
    arrival_share: float
    until: float

    @classmethod
    def of(
        cls, model: StayModel, present: Stays, arrivals: Arrivals, until: float, most_walkers: int
    ) -> "Sampler":
        """Plan for about `most_walkers` present objects in a replicate, and as many arrivals."""
        group = model.group_of(present.status, present.traits)
        age_now = model.age_at(present.status, present.entered_at, model.now)
        age_then = model.age_at(present.status, present.entered_at, until)
        hazard = model.hazard_by(group, age_then) - model.hazard_by(group, age_now)
        reach = -np.expm1(-_MOST_HAZARD_FACTOR * hazard)
        arrival_count = arrivals.expected(np.array([until]))[0]
        return cls(
            present=present,
            reach=reach,
            present_share=min(1, most_walkers / max(present.object_count @ reach, 1)),
            arrivals=arrivals,
            arrival_count=arrival_count,
            arrival_share=min(1, most_walkers / max(arrival_count, 1)),
            until=until,
        )

    @property
    def worlds_per_draw(self) -> int:
        """2 if worlds come as twins, and otherwise 1."""
        return 2 if min(self.present_share, self.arrival_share) < _SHARE_FOR_TWINS else 1

    @property
    def worlds_at_once(self) -> int:
        """How many worlds fit in one batch."""
        walker_count = float(self.present.object_count @ self.reach) * self.present_share
        walker_count += self.arrival_count * self.arrival_share
        replicate_count = min(
            _WALKERS_AT_ONCE / max(walker_count, 1), _DRAWS_AT_ONCE / max(len(self.present), 1)
        )
        draw_count = int(replicate_count / REPLICATES_PER_WORLD / self.worlds_per_draw)
        return max(1, draw_count) * self.worlds_per_draw

    def draw(self, worlds: range, rng: np.random.Generator) -> Walkers:
        """The walkers of every replicate of these worlds."""
        if self.worlds_per_draw == 1:
            return self._draw_apart(np.array(worlds), self.arrivals.rate_error, rng)
        # Twins cannot differ in how many arrive, so each arrival counts by its world's factor.
        firsts = self._draw_apart(np.array(worlds[::2]), 0, rng)
        rows = np.arange(len(firsts.starts)).repeat(2)
        replicate = firsts.replicate[rows] + np.resize([0, REPLICATES_PER_WORLD], len(rows))
        share, first_arrival = firsts.share[rows], 2 * firsts.first_arrival
        factors = _rate_factors(self.arrivals.rate_error, len(worlds), rng)
        share[first_arrival:] /= factors[
            replicate[first_arrival:] // REPLICATES_PER_WORLD - worlds.start
        ]
        return Walkers(
            firsts.starts[rows], first_arrival, replicate, share, firsts.reach[rows], rows
        )

    def _draw_apart(self, worlds: Ints, rate_error: float, rng: np.random.Generator) -> Walkers:
        replicates = (
            worlds[:, None] * REPLICATES_PER_WORLD + np.arange(REPLICATES_PER_WORLD)
        ).ravel()
        replicate_index, cell = self._draw_present(len(replicates), rng)
        factors = _rate_factors(rate_error, len(worlds), rng).repeat(REPLICATES_PER_WORLD)
        arrival_counts = rng.poisson(self.arrival_count * self.arrival_share * factors)
        present_count, arrival_count = len(cell), arrival_counts.sum()
        return Walkers(
            starts=self.present[cell] + self.arrivals.draw(arrival_count, self.until, rng),
            first_arrival=present_count,
            replicate=np.append(replicates[replicate_index], replicates.repeat(arrival_counts)),
            share=np.repeat(
                [float(self.present_share), self.arrival_share], [present_count, arrival_count]
            ),
            reach=np.append(self.reach[cell], np.ones(arrival_count)),
            draw_number=np.arange(present_count + arrival_count),
        )

    def _draw_present(self, replicate_count: int, rng: np.random.Generator) -> tuple[Ints, Ints]:
        """Each walker's replicate and cell. A cell gives a replicate a binomial number of them."""
        cells = np.flatnonzero(self.reach > 0)
        counts = rng.binomial(
            self.present.object_count[cells].astype(np.int64),
            self.reach[cells] * self.present_share,
            (replicate_count, len(cells)),
        )
        rows, columns = np.nonzero(counts)
        repeats = counts[rows, columns]
        return rows.repeat(repeats), cells[columns.repeat(repeats)]


def _rate_factors(error: float, world_count: int, rng: np.random.Generator) -> Floats:
    """By world, the gamma factor by which the rate of arrivals is off."""
    if not error:
        return np.ones(world_count)
    return np.maximum(rng.gamma(error**-2, error**2, world_count), np.finfo(float).eps)
