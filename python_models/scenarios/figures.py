"""Measuring itineraries: cycle times, successes, targets kept, and counts within each horizon."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from python_models.arrays import Flags, Floats, ratio
from python_models.fate.clock import WEEK
from python_models.forecast.arrivals import Arrivals
from python_models.scenarios.cohorts import Itineraries
from python_models.scenarios.goals import Goals, Target
from python_models.survival.bins import DAY

_CYCLE_SHARES = {"cycle_p50_seconds": 0.5, "cycle_p85_seconds": 0.85, "cycle_p95_seconds": 0.95}


class Key(NamedTuple):
    """What a figure measures."""

    measure: str
    horizon_days: float | None = None
    span: str | None = None


@dataclass(frozen=True)
class Figure:
    """Its `values` by world, and for a total of amounts the expected sum of their squares."""

    values: Floats
    squares: float = 0


Figures = dict[Key, Figure]


def cycle_figures(new: Itineraries) -> Figures:
    """The percentiles count those that stall as never finishing. The mean leaves them out."""
    cycles = new.seconds_until(new.rest_rows)
    quantiles = np.quantile(cycles, list(_CYCLE_SHARES.values()), axis=1, method="inverted_cdf")
    finishes = np.isfinite(cycles)
    # The log cannot tell how much longer than itself a cycle is.
    total_seconds = (np.minimum(cycles, new.model.observed_seconds) * finishes).sum(axis=1)
    return {
        **{Key(name): Figure(row) for name, row in zip(_CYCLE_SHARES, quantiles, strict=True)},
        Key("cycle_mean_seconds"): Figure(_mean(total_seconds, finishes.sum(axis=1))),
    }


def goal_figures(new: Itineraries, goals: Goals) -> Figures:
    """The shares of new objects that succeed in the end, and that keep each target."""
    figures = {}
    if goals.is_success.any():
        succeeds = new.by_world(new.first_where(goals.is_success[new.status]) >= 0)
        figures[Key("success_share")] = Figure(succeeds.mean(axis=1))
    for target in goals.targets:
        figures[Key("attainment", span=target.span)] = Figure(_attainment(new, target, goals))
    return figures


def _attainment(new: Itineraries, target: Target, goals: Goals) -> Floats:
    """Those that meet it, of those that meet or miss it. To end another way in time is neither."""
    course, row = target.course, np.arange(len(new.status))
    begun, is_under_way = new.first_rows, np.ones(len(row), dtype=bool)
    if target.is_start is not None:
        begun = new.first_where(target.is_start[new.status])
        is_under_way = row > begun[new.walker]
    ended = new.rest_rows
    if not target.is_cycle:
        ended = new.first_where(is_under_way & (course.is_goal | course.is_dead_end)[new.status])

    object_number = np.resize(new.starts.object_number, len(begun))
    seconds = new.seconds
    if goals.working_clock:
        reading, entered_at = goals.working_clock.reading, new.entered_at
        worked = reading(entered_at + seconds) - reading(entered_at)
        seconds = np.where(target.is_working_time[object_number][new.walker], worked, seconds)
    clock = new.earlier_sums(np.where(course.is_paused[new.status], 0, seconds))
    taken = np.where(ended >= 0, clock[ended] - clock[begun], np.inf)
    allowed = np.where(begun >= 0, target.seconds[object_number], np.nan)
    met = new.by_world((taken <= allowed) & course.is_goal[new.status[ended]]).sum(axis=1)
    return _mean(met, met + new.by_world(taken > allowed).sum(axis=1))


@dataclass(frozen=True)
class Traffic:
    """The objects that count within a horizon: `open_count` today, and the arrivals times a factor.

    Attributes:
        waiting: Itineraries of open objects, each of which stands for as many. None if none is open.
        has_succeeded: By start of `waiting`.
    """

    new: Itineraries
    arrivals: Arrivals
    arrival_factor: float
    waiting: Itineraries | None
    open_count: float
    has_succeeded: Flags

    def figures(self, goals: Goals, horizon_days: Sequence[float]) -> Figures:
        """How many finish and succeed, what those are worth, and how many are left open."""
        is_ending, figures = self.new.model.is_ending, {}
        weights = goals.last_weights if not np.isnan(goals.last_weights).all() else None
        for days in horizon_days:
            finished = self._entering(is_ending, days * DAY)
            figures[Key("backlog", days)] = Figure(self._backlog(days * DAY))
            figures[Key("finished", days)] = finished
            if goals.is_success.any():
                is_new = ~self.has_succeeded
                succeeded = self._entering(goals.is_success, days * DAY, is_new)
                figures[Key("succeeded", days)] = succeeded
                if weights is not None:
                    value = self._entering(goals.is_success, days * DAY, is_new, weights)
                    figures[Key("value", days)] = value
        return figures

    def _entering(
        self,
        is_goal: Flags,
        horizon: float,
        is_counted: Flags | bool = True,
        weights: Floats | None = None,
    ) -> Figure:
        """The number that first enter a goal in time, or their weight."""
        new, waiting = self.new, self.waiting
        taken = new.seconds_until(new.first_where(is_goal[new.status]))
        counts = self._arrived(np.maximum(horizon - taken, 0)) * self._start_shares(horizon)
        amounts = np.ones(len(new.starts)) if weights is None else weights[new.starts.object_number]
        if waiting:
            is_in_time = (
                waiting.seconds_until(waiting.first_where(is_goal[waiting.status])) <= horizon
            )
            objects_each = self.open_count / len(waiting.starts)
            counts = np.hstack([counts, is_in_time * is_counted * objects_each])
            open_amounts = (
                np.ones(len(waiting.starts)) if weights is None else waiting.starts.weight
            )
            amounts = np.append(amounts, open_amounts)
        amounts = np.nan_to_num(amounts)
        return Figure(counts @ amounts, counts.mean(axis=0) @ amounts**2)

    def _backlog(self, horizon: float) -> Floats:
        """By world: today's and the new objects, less each finish, and plus each reopening."""
        new, waiting = self.new, self.waiting
        rows = np.flatnonzero(new.closings)
        arrived = self._arrived(np.maximum(horizon - new.elapsed[rows], 0))
        by_walker = np.bincount(new.walker[rows], arrived * new.closings[rows], len(new.first_rows))
        closed = new.by_world(by_walker) @ self._start_shares(horizon)
        if waiting:
            in_time = waiting.closings * (waiting.elapsed <= horizon)
            by_walker = np.add.reduceat(in_time, waiting.first_rows)
            closed += self.open_count * waiting.by_world(by_walker).mean(axis=1)
        return self.open_count + self._arrived(np.array([horizon])) - closed

    def _start_shares(self, horizon: float) -> Floats:
        """By start of `new`. A walker stands for this share of the arrivals with time for its walk."""
        began_in = self.new.starts.entered_at - self.new.model.now
        is_early = began_in <= max(horizon, WEEK, began_in.min())
        return is_early / is_early.sum()

    def _arrived(self, seconds: Floats) -> Floats:
        expected = self.arrivals.expected(self.arrivals.now + seconds.ravel())
        return self.arrival_factor * expected.reshape(seconds.shape)


def _mean(totals: Floats, counts: Floats) -> Floats:
    return np.where(counts > 0, ratio(totals, counts), np.nan)
