"""Waits that grow with the queue, as they do where staff are limited.

A status can work on so many objects at once: its *capacity*. A stay's *queue* is the number of
others that it finds there. Beyond the capacity, its wait grows in proportion, as it does on average
in an M/M/c queue. The queue to come follows from the pointwise stationary fluid approximation.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import integrate, special

from python_models.arrays import Flags, Floats, Ints
from python_models.fate.hazards import LEAST_GAIN
from python_models.fate.stays import Stays
from python_models.survival.bins import DAY

# The capacities on trial, as multiples of the mean queue. The first is no limit at all.
_CAPACITY_FACTORS = np.append(np.inf, np.geomspace(2.5, 0.1, 36))
_LEAST_SLOWING = 1.05  # A queue that adds less to the mean wait would hardly change a forecast.
# The stays are divided into eras, by when they began. Each later era is predicted from those before.
_ERAS = 8
_TESTED_ERAS = 4
_FEWEST_BETTER_ERAS = 3
_FEWEST_MOVES = 200
# A stay leaves the queue once it has lasted so many times this quantile of the completed ones. It is
# then stuck or forgotten, and takes nobody's time.
_LONG_QUANTILE = 0.9
_LONGEST_FACTOR = 3
_EVEN_SHARES = (np.arange(200) + 0.5) / 200
_SECONDS_AHEAD = np.append(0, np.geomspace(60, 730 * DAY, 200))  # Later, the queue stays as it is.
# The shares of the capacity in use at which the steady state is tabulated, ever closer to 1.
_UTILISATIONS = 1 - np.geomspace(1 - 1e-6, 1e-7, 400)


@dataclass(frozen=True)
class Queue:
    """One status's queue, up to `now`. What is *usual* is what its life tables stand for.

    Attributes:
        usual_length: The mean queue.
        slowings: Evenly spread quantiles of what the queue usually multiplies waits by.
        usual_seconds: The mean wait.
        changed_at: Each time that the queue changed, in order.
        lengths: The queue before each of those times, and after the last.
    """

    now: float
    capacity: float
    usual_length: float
    slowings: Floats
    usual_seconds: float
    changed_at: Floats
    lengths: Floats

    @classmethod
    def of(cls, stays: Stays, ages: Floats, now: float, memory: float) -> "Queue | None":
        """None unless the queue clearly predicts later stays' waits.

        `ages` are the stays' lengths by the status's clock, and `memory` is as in `recency`.
        """
        if stays.has_moved.sum() < _FEWEST_MOVES:
            return None
        seconds = stays.seconds_by(now)
        longest = _LONGEST_FACTOR * np.quantile(seconds[stays.has_moved], _LONG_QUANTILE)
        waits = _Waits.of(stays, ages, longest)
        usual_seconds = np.minimum(seconds, longest).mean()
        # A slow spell lengthens waits and queue alike. Only if a mere rush of entries also means
        # longer waits is the queue their cause.
        rush = _found_on_entry(stays.entered_at, stays.entered_at + usual_seconds)
        if longest <= 0 or not waits.grow_with(rush):
            return None
        left_at = np.minimum(stays.left_at, stays.entered_at + longest)
        found = _found_on_entry(stays.entered_at, left_at)
        if not waits.grow_with(found):
            return None

        capacity = _capacities(found)[waits.log_likelihoods(found).sum(axis=1).argmax()]
        recency = np.exp((stays.entered_at - now) / memory)
        usual_queues = np.quantile(found, _EVEN_SHARES, weights=recency, method="inverted_cdf")
        slowings = _slowing(usual_queues, capacity)
        if slowings.mean() < _LEAST_SLOWING:
            return None
        course = _course(stays.entered_at, left_at[left_at <= now])
        return cls(now, capacity, usual_queues.mean(), slowings, usual_seconds, *course)

    @cached_property
    def utilisation(self) -> float:
        """The share of the capacity that is usually in use."""
        return float(self._utilisation_at(np.array(self.usual_length)))

    def wait_factors(self, entered_at: Floats) -> Floats:
        """What the usual wait is multiplied by, for stays that begin at these times.

        The further ahead, the more the queue may differ from the expected one. A simulated stay
        begins at a random part of a second, which serves as the draw of that difference.
        """
        found = self.lengths[np.searchsorted(self.changed_at, entered_at)]
        past = _slowing(found, self.capacity) / self.slowings.mean()
        seconds_ahead = np.maximum(entered_at - self.now, 0)
        expected = np.interp(seconds_ahead, _SECONDS_AHEAD, self._usual_factors_ahead)
        drawn = self.slowings[(entered_at % 1 * len(self.slowings)).astype(int)]
        doubt = -np.expm1(-seconds_ahead / self.usual_seconds)
        ahead = expected * (1 + doubt * (drawn / self.slowings.mean() - 1))
        return np.where(entered_at <= self.now, past, ahead)

    def response(self, entered_at: Floats, inflow: float) -> Floats:
        """How many times longer such stays wait, if from now on `inflow` times as many enter."""
        factors = self._factors_ahead(inflow) / self._usual_factors_ahead
        return np.interp(entered_at - self.now, _SECONDS_AHEAD, factors)

    @cached_property
    def _usual_factors_ahead(self) -> Floats:
        return self._factors_ahead(1)

    def _factors_ahead(self, inflow: float) -> Floats:
        """The wait at `_SECONDS_AHEAD` over the usual one. By Little's law it is queue / outflow."""

        def outflow(length: Floats) -> Floats:
            return self._utilisation_at(length) / self.utilisation

        def growth(length: Floats, _time: float) -> Floats:
            return self.usual_length * (inflow - outflow(length))

        lengths = integrate.odeint(growth, self.lengths[-1], _SECONDS_AHEAD / self.usual_seconds)
        lengths = np.maximum(lengths[:, 0], self._steady_lengths[0])
        return lengths / self.usual_length / outflow(lengths)

    def _utilisation_at(self, length: Floats) -> Floats:
        return np.interp(length, self._steady_lengths, _UTILISATIONS)

    @cached_property
    def _steady_lengths(self) -> Floats:
        """The mean queue at each of `_UTILISATIONS`, by Erlang's formulas B and C."""
        capacity, busy = self.capacity, self.capacity * _UTILISATIONS
        all_busy = np.exp(capacity * np.log(busy) - busy - special.gammaln(capacity + 1))
        blocking = all_busy / special.gammaincc(capacity + 1, busy)
        waiting_chance = blocking / (1 - _UTILISATIONS * (1 - blocking))
        return busy + waiting_chance * _UTILISATIONS / (1 - _UTILISATIONS)


@dataclass(frozen=True)
class _Waits:
    """One status's stays: their seconds, whether they ended in a move by then, and their eras."""

    seconds: Floats
    has_moved: Flags
    era: Ints

    @classmethod
    def of(cls, stays: Stays, seconds: Floats, longest: float) -> "_Waits":
        rank = np.argsort(np.argsort(stays.entered_at, kind="stable"))
        has_moved = stays.has_moved & (seconds <= longest)
        return cls(np.minimum(seconds, longest), has_moved, rank * _ERAS // len(stays))

    def log_likelihoods(self, found: Floats) -> Floats:
        """(capacities, eras): the exponential quasi-likelihood, given the queue that each stay `found`.

        Each era has a pace of its own, so that a slow drift of both waits and queue counts for nothing.
        """
        moves = np.bincount(self.era, self.has_moved)
        by_capacity = []
        for capacity in _capacities(found):
            slowing = _slowing(found, capacity)
            exposure = np.maximum(np.bincount(self.era, self.seconds / slowing), 1)
            log_slowing = np.bincount(self.era, self.has_moved * np.log(slowing))
            by_capacity.append(-log_slowing - moves * np.log(exposure))
        return np.array(by_capacity)

    def grow_with(self, found: Floats) -> bool:
        """Whether the earlier eras' best capacity beats no limit in the later (rolling origin)."""
        scores = self.log_likelihoods(found)
        tested = np.arange(_ERAS - _TESTED_ERAS, _ERAS)
        best_before = scores.cumsum(axis=1).argmax(axis=0)[tested - 1]
        gains = scores[best_before, tested] - scores[0, tested]
        # Waits that vary more than exponential ones do also gain more by chance.
        dispersion = max(1, self.seconds.var() / max(self.seconds.mean(), 1) ** 2)
        return gains.sum() > LEAST_GAIN * dispersion and (gains > 0).sum() >= _FEWEST_BETTER_ERAS


def _capacities(found: Floats) -> Floats:
    return np.maximum(_CAPACITY_FACTORS * (found.mean() + 1), 1)


def _slowing(found: Floats, capacity: float) -> Floats:
    return np.maximum((found + 1) / capacity, 1)


def _found_on_entry(entered_at: Floats, left_at: Floats) -> Floats:
    changed_at, lengths = _course(entered_at, left_at)
    return lengths[np.searchsorted(changed_at, entered_at)]


def _course(entered_at: Floats, left_at: Floats) -> tuple[Floats, Floats]:
    """Each time that the queue changes, and its length before each and after the last."""
    times = np.append(entered_at, left_at)
    order = np.argsort(times, kind="stable")
    changes = np.repeat([1.0, -1.0], [len(entered_at), len(left_at)])
    return times[order], np.append(0, np.cumsum(changes[order]))
