"""What really happened after a past time, counted exactly as a forecast counts its walkers."""

import numpy as np

from python_models.arrays import Floats, Ints
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays
from python_models.forecast.ledger import Ledger


def followed_throughout(sample: Stays) -> Stays:
    """Without the objects that have a gap or a delete, which cannot be set against a forecast."""
    is_cut_off = ~sample.is_open & ~sample.has_moved
    return sample[~np.isin(sample.object_number, sample.object_number[is_cut_off])]


def finish_times(model: StayModel, sample: Stays) -> Floats:
    """By object, when it first entered an ending after the cut-off; infinite if it has not yet."""
    times = np.full(sample.object_number.max(initial=0) + 1, np.inf)
    endings = sample[model.is_ending[sample.status] & (sample.entered_at > model.now)]
    np.minimum.at(times, endings.object_number, endings.entered_at)
    return times


def actual_counts(
    model: StayModel, sample: Stays, horizons: Floats, *, since: float, includes_arrivals: bool
) -> Floats:
    """The quantities of `Counts` as they turned out, as (horizons, quantities).

    The model only says which statuses are endings, and which edges are counted.
    """
    times = since + horizons
    stays = sample if includes_arrivals else sample[sample.started_at <= since]
    present = stays.held_at(since)
    moves = stays[(stays.left_at > since) & (stays.left_at <= times[-1]) & stays.has_moved]
    arrivals = stays[(stays.started_at > since) & (stays.entered_at <= times[-1]) & stays.is_first]
    finishes = _first_finishes(model, moves, present + arrivals)

    ledger = Ledger(model, times, replicate_count=1)
    ledger.move(
        _sole_replicate(moves),
        moves.left_at,
        moves.status,
        moves.next_status,
        _exit_ranks(model, moves),
        moves.object_count,
    )
    ledger.arrive(
        _sole_replicate(arrivals), arrivals.entered_at, arrivals.status, arrivals.object_count
    )
    ledger.finish(_sole_replicate(finishes), finishes.left_at, finishes.object_count)
    [entries], _ = ledger.entries(present, present.object_count)
    return ledger.by_time(entries)


def _sole_replicate(stays: Stays) -> Ints:
    return np.zeros(len(stays), np.int64)


def _exit_ranks(model: StayModel, moves: Stays) -> Ints:
    """Each move's position among its status's exits, or -1 if the model lacks that exit."""
    is_taken = model.exits[moves.status] == moves.next_status[:, None]
    return np.where(is_taken.any(axis=1), is_taken.argmax(axis=1), -1)


def _first_finishes(model: StayModel, moves: Stays, starts: Stays) -> Stays:
    """Each object's first move to an ending, unless its stay in `starts` was in one already."""
    already_finished = starts.object_number[model.is_ending[starts.status]]
    is_finish = model.is_ending[moves.next_status] & ~np.isin(moves.object_number, already_finished)
    finishes = moves[is_finish]
    _, first_rows = np.unique(finishes.object_number, return_index=True)
    return finishes[first_rows]
