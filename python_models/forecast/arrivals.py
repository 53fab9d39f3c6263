"""How many new objects will arrive, when, and like which.

Arrivals are a Poisson process on a weekly clock. Its rate comes from simple exponential smoothing
of the weekly counts, and each arrival copies the first stay of a recent object.
"""

from dataclasses import dataclass, replace

import numpy as np

from python_models.arrays import Floats, Ints
from python_models.fate.clock import WEEK, WeeklyClock
from python_models.fate.fitted import Fitted
from python_models.fate.stays import Stays
from python_models.survival.bins import DAY

# How far back each estimate looks. Further back is steadier, and slower to follow a change.
_RHYTHM_ARRIVALS = 5000  # For the clock and the usual gaps.
_EXAMPLE_ARRIVALS = 1000  # To be copied.
_MOST_WEEKS = 104  # To be smoothed.
_TEST_WEEKS = 26  # To choose the smoothing's memory by, among the next.
_MEMORIES_IN_WEEKS = (1, 2, 4, 8, 26)

_FEWEST_WEEKS_TO_SMOOTH = 3
_SHORT_LOG_VARIANCE = 0.04  # With fewer weeks, the rate is taken to vary by 20% beyond chance.
_LEAST_WEEKLY_COUNT = 0.5  # Keeps the relative error finite where nothing has arrived.

# Arrivals have stopped once the silence is this many times all but the longest 1% of the gaps
# between them, and some days long. Half a year later they are taken to be over.
_UNUSUAL_GAP_FACTOR = 1.5
_USUAL_GAP_SHARE = 0.99
_SHORTEST_STOP = 2 * DAY
_LONGEST_STOP = 26 * WEEK
_FEWEST_GAPS = 30  # With fewer, there is no telling what is unusual.


@dataclass(frozen=True)
class Arrivals:
    """The arrivals that are expected from `now` on.

    Attributes:
        stopped_at: `now`, unless arrivals stop earlier, as in an export that was cut by start date.
            Then it is the time of the last, and the rate is the one that held until then.
        rate: Objects per second of the `clock`.
        rate_error: The rate's relative standard deviation.
        examples: The first stays of recent objects.
    """

    now: float
    stopped_at: float
    rate: float
    rate_error: float
    clock: WeeklyClock
    examples: Stays

    @classmethod
    def of(cls, sample: Stays, now: float, *, scale: float = 1) -> "Arrivals":
        """Fit on the objects that had started by `now`, each of which stands for `scale` objects."""
        firsts = sample[sample.is_first & (sample.entered_at <= now)]
        began_at = firsts.entered_at.min(initial=now)
        # Objects that were first seen mid-stay, as in a first snapshot, did not arrive then.
        firsts = firsts[firsts.entered_at > began_at]
        firsts = firsts[np.argsort(firsts.entered_at, kind="stable")]
        times = firsts.entered_at
        clock = WeeklyClock.of(times[-_RHYTHM_ARRIVALS:])
        stopped_at = times[-1] if _have_stopped(times[-_RHYTHM_ARRIVALS:], now, clock) else now

        week_count = min(int((stopped_at - began_at) // WEEK), _MOST_WEEKS)
        if week_count < _FEWEST_WEEKS_TO_SMOOTH:
            first_reading, last_reading = clock.reading(np.array([began_at, stopped_at]))
            rate = scale * len(times) / max(last_reading - first_reading, 1)
            rate_error = np.sqrt(_SHORT_LOG_VARIANCE + 1 / max(len(times), 1))
        else:
            counts, _ = np.histogram(times, stopped_at - WEEK * np.arange(week_count, -1, -1))
            weekly_count, rate_error = _smoothed_count(counts)
            rate = scale * weekly_count / WEEK
        return cls(now, stopped_at, rate, rate_error, clock, firsts[-_EXAMPLE_ARRIVALS:])

    @classmethod
    def ahead_of(cls, fitted: Fitted) -> "Arrivals":
        """Those of a whole process, of which the model has seen only a sample."""
        now = fitted.model.now
        # Like the present, this count leaves out deleted objects.
        sampled_count = len(fitted.sample.held_at(now))
        scale = fitted.present.object_count.sum() / sampled_count if sampled_count else 1
        return cls.of(fitted.sample, now, scale=scale)

    def expected(self, until: Floats) -> Floats:
        """The mean number of arrivals from now to each of these times."""
        return self.rate * (self.clock.reading(until) - self.clock.reading(np.array([self.now])))

    def draw(self, count: int, until: float, rng: np.random.Generator) -> Stays:
        """So many first stays, which begin at random times up to `until`, in the week's rhythm."""
        first_reading, last_reading = self.clock.reading(np.array([self.now, until]))
        readings = rng.uniform(first_reading, last_reading, count)
        times = np.maximum(self.clock.time(readings), self.now)
        copies = self.examples[rng.integers(max(len(self.examples), 1), size=count)]
        return replace(copies, started_at=times, entered_at=times)


def _have_stopped(times: Floats, now: float, clock: WeeklyClock) -> bool:
    gaps = np.diff(clock.reading(np.append(np.unique(times), now)))
    if len(gaps) <= _FEWEST_GAPS:
        return False
    silence = gaps[-1]
    unusual_gap = _UNUSUAL_GAP_FACTOR * np.quantile(gaps[:-1], _USUAL_GAP_SHARE)
    return max(_SHORTEST_STOP, unusual_gap) < silence < _LONGEST_STOP


def _smoothed_count(counts: Ints) -> tuple[float, float]:
    """Next week's count and its relative error, by the memory that best predicted recent weeks."""
    smoothed = [_running_means(counts, memory) for memory in _MEMORIES_IN_WEEKS]
    squared_errors = [((counts[1:] - means[:-1]) ** 2)[-_TEST_WEEKS:].mean() for means in smoothed]
    best = int(np.argmin(squared_errors))
    usual_count = max(counts[-_TEST_WEEKS:].mean(), _LEAST_WEEKLY_COUNT)
    # Poisson scatter, whose variance is the count, is simulated. It is no error of the rate.
    excess_variance = squared_errors[best] - usual_count
    # An exponentially weighted mean is as precise as a plain one over twice its memory.
    sampling_variance = usual_count / min(2 * _MEMORIES_IN_WEEKS[best], len(counts))
    error = np.sqrt(max(excess_variance, sampling_variance)) / usual_count
    return smoothed[best][-1], min(error, 1)


def _running_means(counts: Ints, memory: float) -> Floats:
    """The exponentially weighted mean after each week."""
    weeks = np.arange(len(counts))
    weeks_ago = np.subtract.outer(weeks, weeks)
    factors = np.tril(np.exp(-np.abs(weeks_ago) / memory))
    return factors @ counts / factors.sum(axis=1)
