"""Fitting the stay model to one process's sample of stays."""

import numpy as np

from python_models.arrays import Flags, Floats, Ints, row_shares, tail_sums
from python_models.fate.clock import WeeklyClock
from python_models.fate.clock_choice import fit_clock
from python_models.fate.coding import Coding
from python_models.fate.hazards import (
    BAND_COUNT,
    FINE_BOUNDS,
    FINE_COUNT,
    HAZARD_MARGIN,
    fine_bin,
    shrunk_hazard,
    tally,
)
from python_models.fate.model import MOST_CUMULATIVE_HAZARD, StayModel
from python_models.fate.queues import Queue
from python_models.fate.recency import best_memory, recency_factors
from python_models.fate.stays import START_KNOWN, Stays
from python_models.fate.tails import Tails
from python_models.fate.trees import Group, Grower, flattened

_MOST_EXITS = 40  # Rarer ones are left out, since every array of exits is as wide as the widest.
_BORROWED_MOVES = 0.01  # Far below one move, so that a borrowed exit is never shown as seen.


def fit_stays(sample: Stays, now: float, coding: Coding, *, may_forget: bool = True) -> StayModel:
    """Fit a survival tree to each status, on what was known at `now`.

    Later stays and moves in `sample` are not looked at. If it `may_forget`, a status's recent stays
    count for more, and its waits follow its queue, wherever that predicts better. Both need a
    sample that runs up to `now`.
    """
    status_count = len(coding.is_ending)
    known = sample.until(now)
    stays, timed = _usable(known, status_count)
    by_status = stays.by_status(status_count)
    tails = Tails.of(known, timed, now, coding.is_ending)
    exits, exit_counts = _exits(stays, coding.is_ending)
    priors = _root_priors(tails, exit_counts, coding.is_ending)
    clock, is_weekly = fit_clock(stays, by_status, now)

    roots, memories, moves_after, queues = [], [], [], {}
    for status, status_stays in enumerate(by_status):
        ages = _ages(status_stays, now, clock if is_weekly[status] else None)
        memory = best_memory(status_stays, now) if may_forget else np.inf
        may_queue = may_forget and not coding.is_ending[status]
        if may_queue and (queue := Queue.of(status_stays, ages, now, memory)):
            queues[status] = queue
            ages = ages / queue.wait_factors(status_stays.entered_at)
        bins = fine_bin(ages)
        exit_ranks = _exit_ranks(status_stays, exits[status], status_count)
        recency = recency_factors(status_stays.entered_at, now, memory, FINE_BOUNDS[:-1])
        grower = Grower(status_stays, bins, exit_ranks, coding.trait_is_ordered, tails, *recency)
        roots.append(grower.tree(priors[status], is_forgetting=np.isfinite(memory)))
        memories.append(memory)
        moved = np.bincount(bins, status_stays.has_moved, FINE_COUNT)
        moves_after.append(tail_sums(moved))

    groups, children = flattened(roots)
    return StayModel(
        now=now,
        observed_seconds=now - known.entered_at.min(initial=now),
        coding=coding,
        longest_path=int(np.bincount(known.object_number).max(initial=1)),
        clock=clock,
        exits=exits,
        exit_counts=exit_counts,
        is_weekly=is_weekly,
        memory_seconds=np.array(memories),
        queues=queues,
        moves_after=np.array(moves_after),
        calendar_hazard=_calendar_hazards(timed.by_status(status_count), now, priors),
        traits_used=[root.traits_used() for root in roots],
        split_trait=np.array([group.split.trait if group.split else -1 for group in groups]),
        children=children,
        cumulative_hazard=_cumulative(np.array([group.hazard for group in groups])),
        exit_shares=np.array([group.exit_shares for group in groups]),
    )


def _usable(known: Stays, status_count: int) -> tuple[Stays, Stays]:
    """The stays that say anything about waits, and those of them whose whole length is known.

    Stays of unknown start only show how long they lasted after they were first seen. They count as
    whole in a status that has no others.
    """
    is_start_known = known.traits[:, START_KNOWN] == 1
    has_whole_stays = np.bincount(known.status, is_start_known & known.has_moved, status_count) > 0
    is_timed = is_start_known | ~has_whole_stays[known.status]
    return known[is_timed | (known.left_at > known.entered_at)], known[is_timed]


def _exits(stays: Stays, is_ending: Flags) -> tuple[Ints, Floats]:
    """Each status's next statuses from the commonest (statuses, exits), and their counts."""
    moves = np.zeros((len(is_ending), len(is_ending)))
    np.add.at(moves, (stays.status, stays.next_status), stays.has_moved)
    # A working status that nothing has left yet borrows, faintly, where the others lead.
    is_untried = ~is_ending & (moves.sum(axis=1) == 0)
    moves[is_untried] = _BORROWED_MOVES * row_shares(np.where(is_untried, 0, moves.sum(axis=0)))
    width = int(np.clip((moves > 0).sum(axis=1).max(), 1, _MOST_EXITS))
    exits = np.argsort(-moves, axis=1, kind="stable")[:, :width]
    return exits, np.take_along_axis(moves, exits, axis=1)


def _root_priors(tails: Tails, exit_counts: Floats, is_ending: Flags) -> list[Group]:
    """What each status's tree is drawn towards: its smooth hazard, and its exits at any age."""
    is_never_left = is_ending & (exit_counts[:, 0] == 0)
    hazards = np.where(is_never_left[:, None], 0, tails.hazards)
    return [
        Group(hazard, np.tile(row_shares(counts), (BAND_COUNT, 1)))
        for hazard, counts in zip(hazards, exit_counts, strict=True)
    ]


def _ages(stays: Stays, now: float, clock: WeeklyClock | None) -> Floats:
    """Each stay's length so far, by the clock or else by the calendar."""
    if clock is None:
        return stays.seconds_by(now)
    return clock.reading(np.minimum(stays.left_at, now)) - clock.reading(stays.entered_at)


def _exit_ranks(stays: Stays, exits: Ints, status_count: int) -> Ints:
    """The position in `exits` of each stay's next status, or -1 if it is not there."""
    rank_of_status = np.full(status_count + 1, -1)  # A next status of -1 reads the spare last one.
    rank_of_status[exits] = np.arange(len(exits))
    return rank_of_status[stays.next_status]


def _calendar_hazards(by_status: list[Stays], now: float, priors: list[Group]) -> Floats:
    """Each status's cumulative hazard over all its stays, by the calendar."""
    hazards = []
    for stays, prior in zip(by_status, priors, strict=True):
        bins = fine_bin(stays.seconds_by(now))
        moved, risk = tally(bins, stays.has_moved, stays.object_count, FINE_COUNT)
        hazards.append(shrunk_hazard(moved, risk, prior.hazard))
    return _cumulative(np.array(hazards))


def _cumulative(hazards: Floats) -> Floats:
    """Minus the log survival at each fine bound, from rows of chances of leaving in each bin."""
    increments = -np.log1p(-np.minimum(hazards, 1 - HAZARD_MARGIN))
    cumulative = np.pad(np.cumsum(increments, axis=1), ((0, 0), (1, 0)))
    return np.minimum(cumulative, MOST_CUMULATIVE_HAZARD)
