"""How many objects will be in each status, and how many will move along each edge.

Whole worlds are simulated, each with its own draw of the model's errors. Where there are too many
objects to walk them all in every world, a share is walked and the extra scatter is taken out again.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from python_models.arrays import Floats, Ints
from python_models.fate.model import StayModel
from python_models.fate.paths import Doubt, walk
from python_models.fate.stays import Stays
from python_models.forecast.arrivals import Arrivals
from python_models.forecast.ledger import Ledger
from python_models.forecast.sampling import RUNS_PER_WORLD, Sampler, Walkers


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
    times = model.now + horizons
    errors = (
        rng.standard_normal((worlds, *model.exits.shape[:1])),
        rng.standard_normal((worlds, *model.exits.shape)),
    )
    sampler = Sampler.of(model, present, arrivals, times[-1], walkers)
    held = {"count": present.count}
    if by_weight:
        held["weight"] = present.count * np.nan_to_num(present.weight)
    edge_times = None if edge_horizons is None else model.now + edge_horizons
    ledgers = {
        (is_new, unit): Ledger(model, times, worlds * RUNS_PER_WORLD, edge_times)
        for is_new in (False, True)
        for unit in held
    }
    for first in range(0, worlds, sampler.worlds_at_once):
        batch = sampler.draw(range(worlds)[first : first + sampler.worlds_at_once], rng)
        _record(model, batch, Doubt(*errors, batch.run // RUNS_PER_WORLD), ledgers, times[-1], rng)

    results = {}
    for unit, amount in held.items():
        ledger = ledgers.pop((False, unit))
        is_signed = unit == "weight" and bool(
            (np.append(amount, arrivals.examples.weight) < 0).any()
        )
        chance = true_chance = np.zeros(1)
        for includes_arrivals in (False, True):
            if includes_arrivals:
                ledger.absorb(ledgers.pop((True, unit)))
            totals, traffic = ledger.totals(present, amount)
            within = _chance_variance(totals)
            added = np.maximum(within - chance, 0)
            chance = chance + added
            share = sampler.new_share if includes_arrivals else sampler.share
            true_chance = true_chance + added * share
            is_thinned = min(share, sampler.share) < 1
            bounds = _summarise(totals, within, true_chance if is_thinned else None, is_signed)
            results[includes_arrivals, unit] = Counts(*map(ledger.by_time, (*bounds, traffic)))
        # Today's open objects can at most all end up in one place.
        is_finished = model.is_ending[present.status]
        ceiling = np.full(results[False, unit].mean.shape[1], np.abs(amount[~is_finished]).sum())
        np.add.at(ceiling, model.coding.shown[present.status], np.abs(amount) * is_finished)
        results[False, unit] = replace(results[False, unit], ceiling=ceiling)
    return results


def _record(
    model: StayModel,
    batch: Walkers,
    doubt: Doubt,
    ledgers: Mapping[tuple[bool, str], Ledger],
    until: float,
    rng: np.random.Generator,
) -> None:
    """Walk a batch, and enter its moves in the ledgers of new or present objects, by unit."""

    def uniforms(step: int, walker: Ints) -> Floats:
        draws = rng.random((2, len(walker)))
        draws[0] *= 1 if step else batch.reach
        return draws

    starts, new = batch.starts, slice(batch.first_new, None)
    amounts = {"count": 1 / batch.share, "weight": np.nan_to_num(starts.weight) / batch.share}
    for (is_new, unit), ledger in ledgers.items():
        if is_new:
            ledger.arrive(
                batch.run[new], starts.entered[new], starts.status[new], amounts[unit][new]
            )
    has_finished = model.is_ending[starts.status]
    for moves in walk(model, starts, uniforms, until=until, doubt=doubt):
        finishes = model.is_ending[moves.next_status] & ~has_finished[moves.walker]
        has_finished[moves.walker[finishes]] = True
        first_new = np.searchsorted(moves.walker, batch.first_new)
        for (is_new, unit), ledger in ledgers.items():
            own = slice(first_new, None) if is_new else slice(first_new)
            walker = moves.walker[own]
            ledger.move(
                batch.run[walker],
                moves.time[own],
                moves.status[own],
                moves.next_status[own],
                moves.exit[own],
                amounts[unit][walker],
            )
            walker, time = walker[finishes[own]], moves.time[own][finishes[own]]
            ledger.finish(batch.run[walker], time, amounts[unit][walker])


def _chance_variance(totals: Floats) -> Floats:
    """The variance between runs of one world."""
    return totals.reshape(-1, RUNS_PER_WORLD, *totals.shape[1:]).var(axis=1, ddof=1).mean(axis=0)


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
