"""How many objects will be in each status, and how many will move along each edge.

Whole worlds are simulated, each with its own draw of the model's errors. Where there are too many
objects to walk them all in every world, a share is walked and the extra scatter is taken out again.
"""

from dataclasses import dataclass, replace

import numpy as np

from python_models.arrays import Floats, Ints
from python_models.forecast.arrivals import Arrivals
from python_models.forecast.model import StayModel
from python_models.forecast.paths import Doubt, walk
from python_models.forecast.stays import Stays

_RUNS_PER_WORLD = 2


@dataclass(frozen=True)
class Counts:
    """Arrays (times, quantities). `traffic` is the part of each quantity that rests on the rates.

    Quantities are, in turn: the statuses; the model's exits, status by status; the backlog; the
    moves into an ending; and arrivals. `layout` gives their slices.
    """

    mean: Floats
    low: Floats
    high: Floats
    traffic: Floats
    ceiling: Floats | float = np.inf

    def widened(self, drift: Floats) -> "Counts":
        """Allow for rates that are off by the share `drift` (times,) at the 90% level."""
        extra = drift[:, None] * self.traffic
        low = self.mean - np.hypot(self.mean - self.low, extra)
        high = np.minimum(self.mean + np.hypot(self.high - self.mean, extra), self.ceiling)
        low = np.where(self.low >= 0, np.maximum(low, 0), low)
        return replace(self, low=low, high=np.maximum(high, self.high))

    def whole(self) -> "Counts":
        """With bounds that are whole numbers around the mean."""
        low, high = np.floor(self.low + 0.5), np.floor(self.high + 0.5)
        low = np.minimum(low, np.floor(self.mean + 1e-9))
        return replace(self, low=low, high=np.maximum(high, self.mean))


def layout(model: StayModel) -> dict[str, slice]:
    statuses, edges = len(model.exits), model.exits.size
    totals = {
        name: slice(statuses + edges + at, statuses + edges + at + 1)
        for at, name in enumerate(("backlog", "finished", "arrived"))
    }
    return {"statuses": slice(0, statuses), "edges": slice(statuses, statuses + edges)} | totals


class Ledger:
    """Adds up moves and arrivals into the quantities of `Counts`, for each run and time."""

    def __init__(self, model: StayModel, times: Floats, runs: int) -> None:
        self._model, self._times = model, times
        self._places = {name: part.start for name, part in layout(model).items()}
        self._shape = (runs, len(times), self._places["arrived"] + 1)
        self._gained, self._lost = np.zeros((2, int(np.prod(self._shape))))

    def move(
        self, run: Ints, time: Floats, status: Ints, following: Ints, exit_: Ints, amount: Floats
    ) -> None:
        """`exit_` is -1 for a move along an edge that the model does not have."""
        row, ended = self._row(run, time), self._model.is_terminal
        edge = self._places["edges"] + status * self._model.exits.shape[1] + exit_
        finishing = amount * (ended[following] & ~ended[status])
        np.add.at(self._gained, row + following, amount)
        np.add.at(self._lost, row + status, amount)
        np.add.at(self._gained, row + edge, amount * (exit_ >= 0))
        np.add.at(self._gained, row + self._places["finished"], finishing)
        np.add.at(self._lost, row + self._places["backlog"], finishing)
        np.add.at(
            self._gained,
            row + self._places["backlog"],
            amount * (ended[status] & ~ended[following]),
        )

    def arrive(self, run: Ints, time: Floats, status: Ints, amount: Floats) -> None:
        row, is_done = self._row(run, time), self._model.is_terminal[status]
        np.add.at(self._gained, row + status, amount)
        np.add.at(self._gained, row + self._places["arrived"], amount)
        total = np.where(is_done, self._places["finished"], self._places["backlog"])
        np.add.at(self._gained, row + total, amount)

    def totals(self, present: Stays, amount: Floats) -> tuple[Floats, Floats]:
        """Each quantity (runs, times, quantities), starting from the present, and its traffic."""
        start = np.bincount(present.status, amount, self._shape[-1]).astype(float)
        start[self._places["backlog"]] = amount[~present.is_finished].sum()
        gained, lost = (
            np.cumsum(each.reshape(self._shape), axis=1) for each in (self._gained, self._lost)
        )
        totals = start + gained - lost
        # However many pass through a status, its count can only be off by about what it holds.
        passing = np.hypot(gained.mean(axis=0), lost.mean(axis=0))
        return totals, np.minimum(passing, np.maximum(np.abs(start), np.abs(totals.mean(axis=0))))

    def _row(self, run: Ints, time: Floats) -> Ints:
        return (run * len(self._times) + np.searchsorted(self._times, time)) * self._shape[-1]


def forecast_counts(
    model: StayModel,
    present: Stays,
    arrivals: Arrivals,
    horizons: Floats,
    *,
    worlds: int,
    walkers: int,
    by_weight: bool,
    rng: np.random.Generator,
) -> dict[tuple[bool, str], Counts]:
    """Counts at each horizon, keyed by (includes_arrivals, "count" or "weight").

    `present` holds every object's current stay, and `walkers` bounds the work of each run.
    """
    times, runs = model.now + horizons, worlds * _RUNS_PER_WORLD
    errors = (
        rng.standard_normal((worlds, *model.exits.shape[:1])),
        rng.standard_normal((worlds, *model.exits.shape)),
    )
    group = model.group(present.status, present.traits)
    age, last_age = (
        model.age(present.status, present.entered, at) for at in (model.now, times[-1])
    )
    hazard = model.hazard_by(group, last_age) - model.hazard_by(group, age)
    # Only stays whose draw is below `reach` can move in time in any world, so only those are walked.
    reach = -np.expm1(-6 * hazard)
    expected = arrivals.expected(times[-1:])[0]
    walked, new_walked = (
        min(1, walkers / max(each, 1)) for each in (present.count @ reach, expected)
    )
    run, cell, count = _thin(present.count, reach * walked, runs, rng)
    run, cell = np.repeat(run, count), np.repeat(cell, count)
    rates = rng.gamma(arrivals.error**-2, arrivals.error**2, worlds).repeat(_RUNS_PER_WORLD)
    new_counts = rng.poisson(expected * new_walked * rates)
    starts = present[cell] + arrivals.draw(new_counts, times[-1], rng)
    run = np.append(run, np.repeat(np.arange(runs), new_counts))
    is_new, first_reach = (
        np.arange(len(run)) >= len(cell),
        np.append(reach[cell], np.ones(new_counts.sum())),
    )

    def uniforms(step: int, walker: Ints) -> Floats:
        draws = rng.random((2, len(walker)))
        draws[0] *= 1 if step else first_reach
        return draws

    doubt = Doubt(*errors, run // _RUNS_PER_WORLD)
    steps = list(walk(model, starts, uniforms, until=times[-1], stop_at_endings=False, doubt=doubt))
    units = {"count": (np.ones(len(run)), present.count)}
    if by_weight:
        units["weight"] = (
            np.nan_to_num(starts.weight),
            present.count * np.nan_to_num(present.weight),
        )
    results = {}
    for unit, (amount, held) in units.items():
        ledger, amount = Ledger(model, times, runs), amount / np.where(is_new, new_walked, walked)
        chance = true_chance = np.zeros(1)
        for includes_arrivals in (False, True):
            for moves in steps:
                own = np.flatnonzero(is_new[moves.walker] == includes_arrivals)
                walker = moves.walker[own]
                ledger.move(
                    run[walker],
                    moves.time[own],
                    moves.status[own],
                    moves.next_status[own],
                    moves.exit[own],
                    amount[walker],
                )
            if includes_arrivals:
                ledger.arrive(
                    run[is_new], starts.entered[is_new], starts.status[is_new], amount[is_new]
                )
            is_signed = bool((held < 0).any() or (amount < 0).any())
            totals, traffic = ledger.totals(present, held)
            added = np.maximum(_chance_variance(totals) - chance, 0)
            chance = chance + added
            true_chance = true_chance + added * (new_walked if includes_arrivals else walked)
            is_thinned = walked < 1 or (includes_arrivals and new_walked < 1)
            results[includes_arrivals, unit] = _summarise(
                totals, traffic, true_chance if is_thinned else None, is_signed
            )
        # Today's open objects can at most all end up in one place.
        ceiling = np.full(traffic.shape[1], np.abs(held[~present.is_finished]).sum())
        np.add.at(ceiling, present.status, np.abs(held) * present.is_finished)
        results[False, unit] = replace(results[False, unit], ceiling=ceiling)
    return results


def _thin(
    counts: Floats, chance: Floats, runs: int, rng: np.random.Generator
) -> tuple[Ints, Ints, Ints]:
    """Binomial draws for each run and cell, as the run, cell and count of those above zero."""
    live = np.flatnonzero(chance > 0)
    drawn = rng.binomial(counts[live].astype(np.int64), chance[live], (runs, len(live)))
    run, cell = np.nonzero(drawn)
    return run, live[cell], drawn[run, cell]


def _chance_variance(totals: Floats) -> Floats:
    """The variance between runs of one world."""
    return totals.reshape(-1, _RUNS_PER_WORLD, *totals.shape[1:]).var(axis=1, ddof=1).mean(axis=0)


def _summarise(
    totals: Floats, traffic: Floats, true_chance: Floats | None, is_signed: bool
) -> Counts:
    """`true_chance` is what the variance within a world would be, had every object been walked."""
    mean = totals.mean(axis=0)
    low, high = np.quantile(totals, [0.05, 0.95], axis=0)
    if true_chance is not None:
        scatter = totals.var(axis=0, ddof=1)
        true = (
            np.maximum(scatter - _chance_variance(totals), 0) + true_chance + scatter / len(totals)
        )
        # Few distinct values make ragged quantiles, so the bounds are those of a normal.
        reach = 1.645 * np.sqrt(true)
        low, high = mean - reach, mean + reach
    if not is_signed:
        mean, low = np.maximum(mean, 0), np.maximum(low, 0)
    return Counts(mean, np.minimum(low, mean), np.maximum(high, mean), traffic)
