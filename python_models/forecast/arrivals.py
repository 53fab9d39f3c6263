"""How many new objects will arrive, when, and like which."""

from dataclasses import dataclass, replace

import numpy as np

from python_models.arrays import Floats, Ints
from python_models.fate.clock import WEEK, WeeklyClock
from python_models.fate.stays import Stays
from python_models.survival.bins import DAY

_MEMORIES_IN_WEEKS = (1, 2, 4, 8, 26)
_RECENT = 5000
# Arrivals have stopped once the silence is this many times all but the longest 1% of the gaps
# between them, and some days long. Half a year later they are taken to be over.
_UNUSUAL_GAP, _SHORTEST_STOP, _LONGEST_STOP = 1.5, 2 * DAY, 26 * WEEK
_FEWEST_GAPS = 30


@dataclass(frozen=True)
class Arrivals:
    """`rate` is per second of the clock, and `error` its relative standard deviation.

    Where arrivals stop before `now`, as in an export that was cut by start date, `stopped` is the
    time of the last, and the rate is the one that held until then. Otherwise it is `now`.
    """

    now: float
    stopped: float
    rate: float
    error: float
    clock: WeeklyClock
    examples: Stays

    @classmethod
    def of(cls, history: Stays, now: float, *, scale: float = 1) -> "Arrivals":
        """`scale` is how many objects each one in the history stands for."""
        # Objects that were first seen mid-stay, as in a first snapshot, did not arrive then.
        firsts = history[history.is_first & (history.entered <= now)]
        began = firsts.entered.min(initial=now)
        firsts = firsts[firsts.entered > began]
        firsts = firsts[np.argsort(firsts.entered, kind="stable")]
        clock = WeeklyClock.of(firsts.entered[-_RECENT:])
        end = firsts.entered[-1] if _have_stopped(firsts.entered[-_RECENT:], now, clock) else now
        weeks = min(int((end - began) // WEEK), 104)
        if weeks < 3:
            span = np.diff(clock.reading(np.array([began, end])))[0]
            error = np.sqrt(0.04 + 1 / max(len(firsts), 1))
            return cls(now, end, scale * len(firsts) / max(span, 1), error, clock, firsts[-1000:])
        counts = np.histogram(firsts.entered, end - WEEK * np.arange(weeks, -1, -1))[0]
        levels = [_levels(counts, memory) for memory in _MEMORIES_IN_WEEKS]
        misses = [((counts[1:] - level[:-1]) ** 2)[-26:].mean() for level in levels]
        best = int(np.argmin(misses))
        level, usual = levels[best][-1], max(counts[-26:].mean(), 0.5)
        # What chance alone would miss by is simulated, not added to the rate's own error.
        unexplained = max(misses[best] - usual, usual / min(2 * _MEMORIES_IN_WEEKS[best], weeks))
        error = min(np.sqrt(unexplained) / usual, 1)
        return cls(now, end, scale * level / WEEK, error, clock, firsts[-1000:])

    def expected(self, until: Floats) -> Floats:
        return self.rate * (self.clock.reading(until) - self.clock.reading(np.array([self.now])))

    def draw(self, counts: Ints, until: float, rng: np.random.Generator) -> Stays:
        """As many first stays as `counts` add up to, arriving by `until`."""
        first, last = self.clock.reading(np.array([self.now, until]))
        readings = rng.uniform(first, last, int(counts.sum()))
        times = np.maximum(self.clock.time(readings), self.now)
        like = self.examples[rng.integers(max(len(self.examples), 1), size=len(times))]
        return replace(like, started=times, entered=times)


def _have_stopped(times: Floats, now: float, clock: WeeklyClock) -> bool:
    gaps = np.diff(clock.reading(np.append(np.unique(times), now)))
    if len(gaps) <= _FEWEST_GAPS:
        return False
    gaps, silence = gaps[:-1], gaps[-1]
    return max(_SHORTEST_STOP, _UNUSUAL_GAP * np.quantile(gaps, 0.99)) < silence < _LONGEST_STOP


def _levels(counts: Ints, memory: float) -> Floats:
    """The exponentially weighted mean after each week."""
    ages = np.subtract.outer(np.arange(len(counts)), np.arange(len(counts)))
    weights = np.exp(-np.abs(ages) / memory) * (ages >= 0)
    return weights @ counts / weights.sum(axis=1)
