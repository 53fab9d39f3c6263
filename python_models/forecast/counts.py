"""How many objects will be in each status, and how many will move along each edge.

This is a Monte Carlo simulation of the whole process, with parameter uncertainty: each world has
its own draw of the model's errors, and is played out in more than one replicate.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from python_models.arrays import Flags, Floats, Ints
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays
from python_models.fate.walks import Moves, WalkerWorlds, Worlds, walk
from python_models.forecast.arrivals import Arrivals
from python_models.forecast.intervals import Counts, mean_and_bounds, variance_within_worlds
from python_models.forecast.ledger import Ledger, edge_numbers
from python_models.forecast.sampling import REPLICATES_PER_WORLD, Sampler, Walkers


@dataclass(frozen=True)
class _Ledgers:
    """One unit's ledgers: of the objects that are present, and of those that arrive."""

    present: Ledger
    arrivals: Ledger


def forecast_counts(
    model: StayModel,
    present: Stays,
    arrivals: Arrivals,
    horizons: Floats,
    *,
    world_count: int,
    most_walkers: int,
    by_weight: bool,
    rng: np.random.Generator,
    edge_horizons: Floats | None = None,
) -> dict[tuple[bool, str], Counts]:
    """Counts at each horizon, keyed by (includes_arrivals, unit).

    The unit is "count", and `by_weight` also "weight". `most_walkers` bounds the work of each
    replicate. Edges are NaN outside `edge_horizons`, if given, which must include the last horizon.
    """
    times = model.now + horizons
    edge_times = None if edge_horizons is None else model.now + edge_horizons
    sampler = Sampler.of(model, present, arrivals, times[-1], most_walkers)
    world_count += world_count % sampler.worlds_per_draw
    worlds = Worlds.draw(model, world_count, rng)

    def new_ledger() -> Ledger:
        return Ledger(model, times, world_count * REPLICATES_PER_WORLD, edge_times)

    units = ("count", "weight") if by_weight else ("count",)
    ledgers = {unit: _Ledgers(new_ledger(), new_ledger()) for unit in units}
    for first in range(0, world_count, sampler.worlds_at_once):
        batch = range(first, min(first + sampler.worlds_at_once, world_count))
        _simulate(model, sampler.draw(batch, rng), worlds, ledgers, times[-1], rng)

    counts = {}
    for unit in units:
        without_arrivals, with_arrivals = _summarise(model, sampler, ledgers.pop(unit), unit)
        counts[False, unit], counts[True, unit] = without_arrivals, with_arrivals
    return counts


def _amount_per_object(stays: Stays, unit: str) -> Floats:
    return np.nan_to_num(stays.weight) if unit == "weight" else np.ones(len(stays))


def _simulate(
    model: StayModel,
    walkers: Walkers,
    worlds: Worlds,
    ledgers: Mapping[str, _Ledgers],
    until: float,
    rng: np.random.Generator,
) -> None:
    """Walk a batch of replicates, and enter all that happens in the ledgers of every unit."""

    def uniforms(step: int, walker: Ints) -> Floats:
        draws = rng.random((2, len(walker)))
        twins = np.flatnonzero(np.diff(walkers.draw_number[walker]) == 0)
        draws[:, twins + 1] = draws[:, twins]
        if step == 0:
            draws[0] *= walkers.reach
        return draws

    starts, replicate = walkers.starts, walkers.replicate
    amounts = {unit: _amount_per_object(starts, unit) / walkers.share for unit in ledgers}
    new = slice(walkers.first_arrival, None)
    for unit, amount in amounts.items():
        ledger = ledgers[unit].arrivals
        ledger.arrive(replicate[new], starts.entered_at[new], starts.status[new], amount[new])

    has_finished = model.is_ending[starts.status]
    walker_worlds = WalkerWorlds(worlds, replicate // REPLICATES_PER_WORLD)
    for moves in walk(model, starts, uniforms, until=until, worlds=walker_worlds):
        is_finish = model.is_ending[moves.next_status] & ~has_finished[moves.walker]
        has_finished[moves.walker[is_finish]] = True
        first_arrival = np.searchsorted(moves.walker, walkers.first_arrival)
        of_present, of_arrivals = slice(first_arrival), slice(first_arrival, None)
        for unit, amount in amounts.items():
            _enter(ledgers[unit].present, moves, is_finish, of_present, replicate, amount)
            _enter(ledgers[unit].arrivals, moves, is_finish, of_arrivals, replicate, amount)


def _enter(
    ledger: Ledger, moves: Moves, is_finish: Flags, rows: slice, replicate: Ints, amount: Floats
) -> None:
    """Enter some rows of the moves. `is_finish` is by move; `replicate` and `amount` by walker."""
    walker, moved_at, is_finish = moves.walker[rows], moves.moved_at[rows], is_finish[rows]
    ledger.move(
        replicate[walker],
        moved_at,
        moves.status[rows],
        moves.next_status[rows],
        moves.exit_rank[rows],
        amount[walker],
    )
    finisher = walker[is_finish]
    ledger.finish(replicate[finisher], moved_at[is_finish], amount[finisher])


def _summarise(
    model: StayModel, sampler: Sampler, ledgers: _Ledgers, unit: str
) -> tuple[Counts, Counts]:
    """One unit's counts without arrivals, and with them. This uses up the ledgers."""
    present, ledger = sampler.present, ledgers.present
    amount = present.object_count * _amount_per_object(present, unit)
    arriving_amount = _amount_per_object(sampler.arrivals.examples, unit)
    may_be_negative = bool((amount < 0).any() or (arriving_amount < 0).any())

    def counts(values: Floats, traffic: Floats, within: Floats, true: Floats | None) -> Counts:
        rough = None
        if sampler.worlds_per_draw > 1:
            mean = values.mean(axis=0)
            rough = ledger.by_entry(_edge_doubts(model)) * mean**2
            rough += (sampler.arrivals.rate_error * (mean - present_mean)) ** 2
        bounds = mean_and_bounds(values, within, true, rough, may_be_negative=may_be_negative)
        return Counts(*map(ledger.by_time, (*bounds, traffic)))

    # To walk only a share of the objects divides the variance that they cause by that share.
    values, traffic = ledger.entries(present, amount)
    present_mean, present_within = values.mean(axis=0), variance_within_worlds(values)
    true_within = present_within * sampler.present_share
    is_thinned = sampler.present_share < 1
    without_arrivals = counts(values, traffic, present_within, true_within if is_thinned else None)

    ledger.absorb(ledgers.arrivals)
    values, traffic = ledger.entries(present, amount)
    within = variance_within_worlds(values)
    true_within += np.maximum(within - present_within, 0) * sampler.arrival_share
    is_thinned = is_thinned or sampler.arrival_share < 1
    with_arrivals = counts(values, traffic, within, true_within if is_thinned else None)

    ceiling = _ceiling(model, present, amount, quantity_count=with_arrivals.mean.shape[1])
    return replace(without_arrivals, ceiling=ceiling), with_arrivals


def _edge_doubts(model: StayModel) -> Floats:
    """By edge, the relative variance of its rate between worlds, were all stays new."""
    numbers = edge_numbers(model)
    is_edge = numbers >= 0
    moves = model.exit_counts[is_edge]
    weighted = np.bincount(numbers[is_edge], moves * Worlds.rate_variances(model)[is_edge])
    return weighted / np.bincount(numbers[is_edge], moves)


def _ceiling(model: StayModel, present: Stays, amount: Floats, quantity_count: int) -> Floats:
    """Without arrivals, a quantity can at most gain all of today's open objects."""
    is_finished = model.is_ending[present.status]
    ceiling = np.full(quantity_count, np.abs(amount[~is_finished]).sum())
    endings = model.coding.name_index[present.status[is_finished]]
    np.add.at(ceiling, endings, np.abs(amount[is_finished]))
    return ceiling
