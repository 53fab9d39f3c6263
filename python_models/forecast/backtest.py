"""Rolling-origin evaluation: forecasting from past cut-offs with the same code as from today."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from python_models.arrays import Flags, Floats
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays
from python_models.forecast import baselines
from python_models.forecast.actuals import actual_counts, finish_times, followed_throughout
from python_models.forecast.arrivals import Arrivals
from python_models.forecast.counts import forecast_counts
from python_models.forecast.intervals import Counts
from python_models.forecast.ledger import Layout
from python_models.forecast.objects import Outlook, outlook
from python_models.survival.bins import DAY

# Shares that may stand in for 10%, and their complements for 90%, when the intervals of remaining
# time were too narrow.
TAILS = (0.1, 0.07, 0.05, 0.03, 0.015)

# Cut-offs are a little over the longest horizon apart, so that each is due before the next. Sixteen
# days is two more than a fortnight, which puts them on different weekdays.
_SPARE_SECONDS = 2 * DAY
_SHORTEST_GAP_SECONDS = 16 * DAY
_GAPS_IN_A_LOG = 9  # At least, so that over half of the log lies before the earliest of four.

# A replay simulates less than today's forecast, trading precision for time.
_MOST_OBJECTS = 1000
_FUTURES = 100
_WORLDS = 40
_WALKERS_PER_REPLICATE = 600


class Score(NamedTuple):
    """One figure of the backtest: how a `model` did by a `metric`. `horizon` is NaN if none applies."""

    cutoff: float
    horizon: float
    metric: str
    model: str
    value: float
    case_count: int


@dataclass(frozen=True)
class CountCheck:
    """Counts (horizons, quantities): the forecast, a baseline, and the actual, NaN until known."""

    forecast: Counts
    baseline: Floats
    actual: Floats

    @property
    def is_telling(self) -> Flags:
        """Which were expected to change and are now known. The rest would flatter any score."""
        return (self.forecast.traffic >= 1) & ~np.isnan(self.actual)

    def is_covered(self, drift: Floats | None = None) -> Flags:
        """Which lie within their published bounds, once those are widened by any `drift`."""
        forecast = self.forecast if drift is None else self.forecast.widened(drift)
        bounds = forecast.whole()
        return (bounds.low <= self.actual) & (self.actual <= bounds.high)


@dataclass(frozen=True)
class Replay:
    """How the forecast from one cut-off turned out.

    Attributes:
        scores: The Brier scores of the objects' chances.
        counts: The counts without arrivals, and then with them.
        finished_quantity: Which of their quantities is the total of finished objects.
        tail_misses: (2, tails). For each of TAILS, how many objects finished before the lower
            bound of their remaining time, and how many after the upper one.
        tail_trials: (2, tails). How many such bounds could be judged.
    """

    cutoff: float
    scores: list[Score]
    counts: list[CountCheck]
    finished_quantity: int
    tail_misses: Floats
    tail_trials: Floats


def cutoffs(now: float, observed_seconds: float, horizons: Floats, count: int) -> list[float]:
    """So many evenly spaced recent times, earliest first, with most of the log before them."""
    wanted_gap = max(horizons.max() + _SPARE_SECONDS, _SHORTEST_GAP_SECONDS)
    gap = min(observed_seconds / _GAPS_IN_A_LOG, wanted_gap)
    return [now - gap * gaps_back for gaps_back in range(count, 0, -1)]


def replay(
    model: StayModel,
    sample: Stays,
    today: Arrivals,
    horizons: Floats,
    rng: np.random.Generator,
    effort: float = 1,
) -> Replay:
    """Score a model that was fitted at a cut-off on what `sample` shows up to today.

    `effort` below 1 follows fewer of the objects that were open then.
    """
    cutoff, now = model.now, today.now
    sample = followed_throughout(sample)
    known, present = sample.until(cutoff), sample.held_at(cutoff)
    waiting = present[~model.is_ending[present.status]]
    waiting = waiting[np.sort(rng.permutation(len(waiting))[: math.ceil(effort * _MOST_OBJECTS)])]

    shares = [*TAILS, *(1 - tail for tail in TAILS)]
    ahead = outlook(model, waiting, horizons, shares, futures=_FUTURES, rng=rng)
    remaining = finish_times(model, sample)[waiting.object_number] - cutoff
    tail_misses, tail_trials = _tail_record(ahead, remaining, now - cutoff)
    return Replay(
        cutoff=cutoff,
        scores=_brier_scores(model, known, waiting, ahead, remaining, horizons, now),
        counts=_count_checks(model, sample, known, today, horizons, rng),
        finished_quantity=Layout.of(model).total("finished"),
        tail_misses=tail_misses,
        tail_trials=tail_trials,
    )


def _brier_scores(
    model: StayModel,
    known: Stays,
    waiting: Stays,
    ahead: Outlook,
    remaining: Floats,
    horizons: Floats,
    now: float,
) -> list[Score]:
    """Of the model's and the baselines' chances of moving and of finishing, where those are due."""
    if not len(waiting):
        return []
    cutoff = model.now
    memoryless = baselines.memoryless_move(known, waiting, cutoff, horizons)
    kaplan_meier = baselines.kaplan_meier_move(known, waiting, cutoff, horizons)
    scores = []
    for index in np.flatnonzero(cutoff + horizons <= now):
        horizon = horizons[index]
        has_moved = waiting.left_at <= cutoff + horizon
        has_finished = remaining <= horizon
        recent_rate = baselines.recent_finish_rate(model, known, horizon)
        for metric, name, chances, has_happened in (
            ("move_brier", "statusflow", ahead.move_chance[:, index], has_moved),
            ("move_brier", "memoryless", memoryless[:, index], has_moved),
            ("move_brier", "kaplan_meier", kaplan_meier[:, index], has_moved),
            ("finish_brier", "statusflow", ahead.finish_chance[:, index], has_finished),
            ("finish_brier", "recent_rate", np.array(recent_rate), has_finished),
        ):
            brier = float(np.mean((chances - has_happened) ** 2))
            scores.append(Score(cutoff, horizon, metric, name, brier, len(waiting)))
    return scores


def _tail_record(ahead: Outlook, remaining: Floats, elapsed: float) -> tuple[Floats, Floats]:
    """The misses and trials of `Replay`, from the seconds that the objects really had `remaining`."""
    bounds = ahead.remaining_seconds.reshape(len(remaining), 2, len(TAILS))
    is_early = remaining[:, None] < bounds[:, 0]
    is_late = remaining[:, None] > bounds[:, 1]
    # A bound can be judged once as much time has passed, whether or not the object has finished.
    is_judged = bounds <= elapsed
    is_miss = np.stack([is_early, is_late], axis=1) & is_judged
    return is_miss.sum(axis=0, dtype=float), is_judged.sum(axis=0, dtype=float)


def _count_checks(
    model: StayModel,
    sample: Stays,
    known: Stays,
    today: Arrivals,
    horizons: Floats,
    rng: np.random.Generator,
) -> list[CountCheck]:
    cutoff = model.now
    forecasts = forecast_counts(
        model,
        sample.held_at(cutoff),
        Arrivals.of(sample, cutoff),
        horizons,
        world_count=_WORLDS,
        most_walkers=_WALKERS_PER_REPLICATE,
        by_weight=False,
        rng=rng,
    )
    checks = []
    for includes_arrivals, known_until in ((False, today.now), (True, today.stopped_at)):
        actual = actual_counts(
            model, sample, horizons, since=cutoff, includes_arrivals=includes_arrivals
        )
        actual[cutoff + horizons > known_until] = np.nan
        baseline = baselines.repeat_last_period(
            model, known, horizons, includes_arrivals=includes_arrivals
        )
        checks.append(CountCheck(forecasts[includes_arrivals, "count"], baseline, actual))
    return checks
