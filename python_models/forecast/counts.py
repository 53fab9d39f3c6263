"""How many objects will be in each status, and how many will move along each edge.

Whole worlds are simulated, each with its own draw of the model's errors. Where there are too many
objects to walk them all in every world, a share is walked and the extra scatter is taken out again.
"""

from dataclasses import dataclass, replace

import numpy as np

from python_models.arrays import Floats, Ints
from python_models.forecast.arrivals import Arrivals
from python_models.forecast.ledger import Ledger
from python_models.forecast.model import StayModel
from python_models.forecast.paths import Doubt, walk
from python_models.forecast.stays import Stays

_RUNS_PER_WORLD = 2


@dataclass(frozen=True)
class Counts:
    """Arrays (times, quantities). `traffic` is the part of each quantity that rests on the rates.

    `ledger.layout` gives the quantities' slices.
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
    edge_horizons: Floats | None = None,
) -> dict[tuple[bool, str], Counts]:
    """Counts at each horizon, keyed by (includes_arrivals, "count" or "weight").

    `present` holds every object's current stay, and `walkers` bounds the work of each run.
    Edges are NaN outside `edge_horizons`, if given, which must include the last horizon.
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
    units = {"count": (np.ones(len(run)), present.count)}
    if by_weight:
        units["weight"] = (
            np.nan_to_num(starts.weight),
            present.count * np.nan_to_num(present.weight),
        )
    edge_times = None if edge_horizons is None else model.now + edge_horizons
    ledgers = {
        (new, unit): Ledger(model, times, runs, edge_times)
        for new in (False, True)
        for unit in units
    }
    share = np.where(is_new, new_walked, walked)
    amounts = {unit: amount / share for unit, (amount, _) in units.items()}
    for moves in walk(model, starts, uniforms, until=times[-1], stop_at_endings=False, doubt=doubt):
        # The walkers stay in order, the new ones last.
        first_new = np.searchsorted(moves.walker, len(cell))
        for (new, unit), ledger in ledgers.items():
            own = slice(first_new, None) if new else slice(first_new)
            walker = moves.walker[own]
            ledger.move(
                run[walker],
                moves.time[own],
                moves.status[own],
                moves.next_status[own],
                moves.exit[own],
                amounts[unit][walker],
            )
    results = {}
    for unit, (_, held) in units.items():
        ledger, amount = ledgers.pop((False, unit)), amounts[unit]
        is_signed = bool((held < 0).any() or (amount < 0).any())
        chance = true_chance = np.zeros(1)
        for includes_arrivals in (False, True):
            if includes_arrivals:
                ledger.absorb(ledgers.pop((True, unit)))
                ledger.arrive(
                    run[is_new], starts.entered[is_new], starts.status[is_new], amount[is_new]
                )
            totals, traffic = ledger.totals(present, held)
            within = _chance_variance(totals)
            added = np.maximum(within - chance, 0)
            chance = chance + added
            true_chance = true_chance + added * (new_walked if includes_arrivals else walked)
            is_thinned = walked < 1 or (includes_arrivals and new_walked < 1)
            bounds = _summarise(totals, within, true_chance if is_thinned else None, is_signed)
            results[includes_arrivals, unit] = Counts(*map(ledger.by_time, (*bounds, traffic)))
        # Today's open objects can at most all end up in one place.
        ceiling = np.full(
            results[False, unit].mean.shape[1], np.abs(held[~present.is_finished]).sum()
        )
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
    totals: Floats, within: Floats, true_within: Floats | None, is_signed: bool
) -> tuple[Floats, Floats, Floats]:
    """The mean and its bounds. `true_within` is what the variance `within` a world would be, had
    every object been walked."""
    mean = totals.mean(axis=0)
    if true_within is None:
        low, high = np.quantile(totals, [0.05, 0.95], axis=0)
    else:
        scatter = totals.var(axis=0, ddof=1)
        true = np.maximum(scatter - within, 0) + true_within + scatter / len(totals)
        # Few distinct values make ragged quantiles, so the bounds are those of a normal.
        reach = 1.645 * np.sqrt(true)
        low, high = mean - reach, mean + reach
    if not is_signed:
        mean, low = np.maximum(mean, 0), np.maximum(low, 0)
    return mean, np.minimum(low, mean), np.maximum(high, mean)
