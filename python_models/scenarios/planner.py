"""One process's cohorts, which are asked about one change after another."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from python_models.arrays import Floats
from python_models.fate.clock import WEEK
from python_models.fate.fitted import Fitted
from python_models.fate.model import StayModel
from python_models.fate.walks import Worlds
from python_models.forecast.arrivals import Arrivals
from python_models.scenarios.change import Change
from python_models.scenarios.cohorts import Cohort, Itineraries
from python_models.scenarios.comparison import Outcome, comparison
from python_models.scenarios.figures import Figures, Traffic, cycle_figures, goal_figures
from python_models.scenarios.goals import Goals
from python_models.scenarios.tilting import SharesOutOfReachError, tilted
from python_models.wording import listed, percent

_STARTS_WITHIN = 13 * WEEK  # New objects are those that start in the coming quarter.
_FEWEST_FINISHED = 10  # In the sample. With fewer, the model knows little of a whole cycle.
_RESTED_SHARE = 0.9
# A note says so if the exits that a change does not name grow so many times, to this share.
_MOST_GROWTH = 5
_LEAST_REST = 0.05
# These trade time for precision, and shrink with the effort.
_WALKERS = 20_000
_WALKERS_IN_A_WORLD = 500
_LEAST_EFFORT = 0.1
_WORLDS = 30
_FORECAST_COLUMNS = ["object_count", "object_count_low", "object_count_high"]


class Planner:
    """Says what changes would bring. The same change always gets the same answer."""

    def __init__(
        self, fitted: Fitted, goals: Goals, totals: pd.DataFrame, effort: float = 1
    ) -> None:
        """`totals` are the forecast's, with arrivals, at the horizons that are wanted."""
        self.model, self._fitted, self._goals = fitted.model, fitted, goals
        self._forecasts = totals.set_index(["measure", "horizon_days"])[_FORECAST_COLUMNS]
        self._horizon_days = sorted(set(totals["horizon_days"]))
        self._arrivals = Arrivals.ahead_of(fitted)
        effort = max(effort * fitted.path_effort, _LEAST_EFFORT)
        worlds = Worlds.draw(self.model, _WORLDS, np.random.default_rng(0))
        self._sizes = [(int(effort * _WALKERS), None), (int(effort * _WALKERS_IN_A_WORLD), worlds)]

    @property
    def obstacle(self) -> str | None:
        """Why this process cannot be asked anything, if it cannot."""
        sample = self._fitted.sample
        has_finished = sample.is_last & ~sample.is_first & self.model.is_ending[sample.status]
        if has_finished.sum() < _FEWEST_FINISHED or not self._horizon_days:
            return f"fewer than {_FEWEST_FINISHED} objects have been seen to finish"
        if not len(self._arrivals.examples):
            return "no object has been seen to arrive"
        return None

    @property
    def usual(self) -> Itineraries:
        """Those of new objects, if nothing changes."""
        return self._new[0].usual

    def compare(self, change: Change) -> pd.DataFrame:
        """Every figure beside the baseline's, with a `note` on what was assumed."""
        outcome, notes = self._outcome(change)
        table = comparison(outcome, self._baseline, self._forecasts, self.model.observed_seconds)
        return table.assign(note=" ".join(notes))

    def compare_cycles(self, change: Change) -> pd.DataFrame:
        """The same for the cycle times alone, which is quicker."""
        itineraries, notes = self._follow(change, self._new)
        outcome = Outcome(*map(cycle_figures, itineraries))
        table = comparison(
            outcome, self._usual_cycles, self._forecasts, self.model.observed_seconds
        )
        return table.assign(note=" ".join(notes))

    @cached_property
    def _reopens_within(self) -> float:
        """How long finished objects have been seen to rest. Of later reopenings, little is known.

        An export of lately closed objects has only those old endings that were reopened. Its model
        would have every object reopen in the end.
        """
        sample = self._fitted.sample
        resting = sample[sample.is_last & self.model.is_ending[sample.status]]
        return float(np.quantile(resting.seconds_by(self.model.now), _RESTED_SHARE))

    @cached_property
    def _new(self) -> list[Cohort]:
        rng, until = np.random.default_rng(1), self.model.now + _STARTS_WITHIN
        return [
            Cohort(
                self.model,
                self._arrivals.draw(count, until, rng),
                worlds,
                self._reopens_within,
                seed=2,
            )
            for count, worlds in self._sizes
        ]

    @cached_property
    def _open(self) -> list[Cohort]:
        waiting = self._fitted.waiting
        return [
            Cohort(
                self.model,
                waiting[waiting.evenly_spread_rows(count)],
                worlds,
                self._reopens_within,
                seed=3,
            )
            for count, worlds in self._sizes
            if len(waiting)
        ]

    @cached_property
    def _usual_cycles(self) -> Outcome:
        return Outcome(*(cycle_figures(cohort.usual) for cohort in self._new))

    @cached_property
    def _baseline(self) -> Outcome:
        return self._outcome(Change())[0]

    def _outcome(self, change: Change) -> tuple[Outcome, list[str]]:
        (new, doubted_new, *waiting), notes = self._follow(change, self._new + self._open)
        fitted = self._figures(new, waiting[0] if waiting else None, change)
        doubted = self._figures(doubted_new, waiting[1] if waiting else None, change)
        return Outcome(fitted, doubted), notes

    def _figures(self, new: Itineraries, waiting: Itineraries | None, change: Change) -> Figures:
        cells, goals = self._fitted.waiting, self._goals
        has_succeeded = goals.has_succeeded
        if waiting:
            has_succeeded = has_succeeded[cells.evenly_spread_rows(len(waiting.starts))]
        open_count = cells.object_count.sum()
        traffic = Traffic(new, self._arrivals, change.arrivals, waiting, open_count, has_succeeded)
        totals = traffic.figures(goals, self._horizon_days)
        return cycle_figures(new) | goal_figures(new, goals) | totals

    def _follow(
        self, change: Change, cohorts: Sequence[Cohort]
    ) -> tuple[list[Itineraries], list[str]]:
        """Each cohort's itineraries under the change, and sentences on what was assumed."""
        model, notes = self._tilted(change)
        routes = [cohort.through(model) for cohort in cohorts]
        inflows = {
            status: change.arrivals * _visits(routes[0], status) / _visits(self.usual, status)
            for status in model.queues
        }
        coding = model.coding
        factors = np.array([change.waits.get(name, 1) for name in coding.names])[coding.name_index]
        for name in sorted(self._endings & change.waits.keys()):
            notes.append(f"Objects are finished in {name}, so its wait hardly counts.")
        itineraries = [route.retimed(factors, inflows) for route in routes]
        return itineraries, notes + _load_notes(model, inflows)

    def _tilted(self, change: Change) -> tuple[StayModel, list[str]]:
        model, notes = self.model, []
        for name, wanted in change.shares.items():
            is_ending = name in self._endings
            counts = self._group_stays if is_ending else self.usual.group_moves
            try:
                model = tilted(model, name, wanted, counts, self._reopens_within)
            except SharesOutOfReachError as error:
                notes.append(str(error))
                continue
            if not is_ending:
                notes += _rare_exit_notes(name, wanted, self.usual.exit_shares(name))
        return model, notes

    @cached_property
    def _endings(self) -> set[str]:
        names = self.model.coding.names
        return set(names[self.model.is_ending[: len(names)]])

    @cached_property
    def _group_stays(self) -> Floats:
        sample = self._fitted.sample
        groups = self.model.group_of(sample.status, sample.traits)
        return np.bincount(groups, minlength=len(self.model.split_trait))


def _rare_exit_notes(name: str, wanted: Mapping[str, float], usual: pd.Series) -> list[str]:
    """Rare exits are often mistakes, so the user should hear if a change sends many along them."""
    others, rest = usual.drop(list(wanted), errors="ignore"), 1 - sum(wanted.values())
    if not 0 < _MOST_GROWTH * others.sum() < rest or rest < _LEAST_REST:
        return []
    return [
        f"The other {percent(rest)} would leave {name} by exits that only {percent(others.sum())} "
        f"take now, most often to {others.index[0]}."
    ]


def _visits(itineraries: Itineraries, status: int) -> int:
    return max(int((itineraries.status == status).sum()), 1)


def _load_notes(model: StayModel, inflows: dict[int, float]) -> list[str]:
    if not inflows:
        return [
            "Waits are taken as fixed, since the history does not show that they grow with the queue."
        ]
    names = model.coding.names[model.coding.name_index]
    notes = [
        f"Waits in {listed(names[list(inflows)])} grow with the queue. Others are taken as fixed."
    ]
    for status, inflow in inflows.items():
        load = model.queues[status].utilisation * inflow
        if load >= 1:
            notes.append(
                f"{names[status]} would get {percent(load)} of what it can handle, so its queue "
                "would keep growing."
            )
    return notes
