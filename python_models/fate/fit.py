"""Fitting the stay model to one process's history."""

import numpy as np

from python_models.arrays import Flags, Floats, Ints, row_shares
from python_models.fate import hazards
from python_models.fate.clock import WEEK, WeeklyClock
from python_models.fate.coding import Coding
from python_models.fate.hazards import BAND_COUNT, FINE_BOUNDS, FINE_COUNT, fine_bin, shrunk
from python_models.fate.model import StayModel
from python_models.fate.stays import START_KNOWN, Stays
from python_models.fate.tails import Tails
from python_models.fate.trees import Group, Grower, flattened

_MOST_EXITS = 40
_FEWEST_STAYS_TO_FORGET = 50
_BORROWED_MOVES = 0.01
_LARGEST_CUMULATIVE_HAZARD = 2000


def fit_stays(history: Stays, now: float, coding: Coding, *, may_forget: bool = True) -> StayModel:
    """Fit on what was known at `now`; later stays and moves in `history` are not looked at."""
    known, count = history.until(now), len(coding.is_ending)
    stays, timed = _usable(known, count)
    tails = Tails.of(known, timed, now, coding.is_ending)
    exits, exit_counts = _exits(stays, coding.is_ending)
    is_final = coding.is_ending & (exit_counts[:, 0] == 0)
    smooth = np.where(is_final[:, None], 0, tails.hazards)
    by_status = _by_status(stays, count)
    clock, is_weekly = _fit_clock(stays, by_status, now)

    roots, memories, moves_after = [], [], []
    for status, status_stays in enumerate(by_status):
        ends = np.minimum(status_stays.left, now)
        if is_weekly[status]:
            seconds = clock.reading(ends) - clock.reading(status_stays.entered)
        else:
            seconds = ends - status_stays.entered
        exit_rank = np.full(count + 1, -1)
        exit_rank[exits[status]] = np.arange(exits.shape[1])
        memory = _memory(status_stays, now) if may_forget else np.inf
        grower = Grower(
            status_stays,
            fine_bin(seconds),
            exit_rank[status_stays.next_status],
            coding.trait_is_ordered,
            tails,
            *hazards.recency(status_stays.entered, now, memory, FINE_BOUNDS[:-1]),
        )
        prior = Group(smooth[status], np.tile(row_shares(exit_counts[status]), (BAND_COUNT, 1)))
        roots.append(grower.tree(prior, is_recent=np.isfinite(memory)))
        memories.append(memory)
        moved = np.bincount(grower.bins, status_stays.next_status >= 0, FINE_COUNT)
        moves_after.append(moved[::-1].cumsum()[::-1])

    groups, children = flattened(roots)
    return StayModel(
        now=now,
        history_seconds=now - known.entered.min(initial=now),
        coding=coding,
        longest_path=int(np.bincount(known.owner).max(initial=1)),
        exits=exits,
        exit_counts=exit_counts,
        clock=clock,
        is_weekly=is_weekly,
        memory=np.array(memories),
        moves_after=np.array(moves_after),
        calendar_hazard=_calendar_hazards(_by_status(timed, count), now, smooth),
        trait=np.array([group.split.trait if group.split else -1 for group in groups]),
        children=children,
        hazard=_cumulative(np.array([group.hazard for group in groups])),
        exit_shares=np.array([group.exit_shares for group in groups]),
        traits_used=[root.traits_used() for root in roots],
    )


def _usable(known: Stays, count: int) -> tuple[Stays, Stays]:
    """The stays that say anything about waits, and those of them whose whole length is known.

    Stays of unknown start only show how long they lasted after they were first seen. They count as
    whole in a status that has no others.
    """
    is_known = known.traits[:, START_KNOWN] == 1
    has_known = np.bincount(known.status, is_known & (known.next_status >= 0), count) > 0
    is_timed = is_known | ~has_known[known.status]
    return known[is_timed | (known.left > known.entered)], known[is_timed]


def _exits(stays: Stays, is_ending: Flags) -> tuple[Ints, Floats]:
    """Each status's next statuses from the commonest (statuses, exits), and their counts."""
    moves = np.zeros((len(is_ending), len(is_ending)))
    np.add.at(moves, (stays.status, stays.next_status), stays.next_status >= 0)
    # A working status that nothing has left yet borrows, faintly, where the others lead.
    is_untried = ~is_ending & (moves.sum(axis=1) == 0)
    moves[is_untried] = _BORROWED_MOVES * row_shares(moves.sum(axis=0) * ~is_untried)
    width = int(np.clip((moves > 0).sum(axis=1).max(), 1, _MOST_EXITS))
    exits = np.argsort(-moves, axis=1, kind="stable")[:, :width]
    return exits, np.take_along_axis(moves, exits, axis=1)


def _memory(stays: Stays, now: float) -> float:
    whole = stays[(stays.next_status >= 0) | np.isinf(stays.left)]
    if len(whole) < _FEWEST_STAYS_TO_FORGET:
        return np.inf
    return hazards.best_memory(whole.entered, whole.left, now)


def _by_status(stays: Stays, count: int) -> list[Stays]:
    order = np.argsort(stays.status, kind="stable")
    return [
        stays[rows]
        for rows in np.split(order, np.searchsorted(stays.status[order], range(1, count)))
    ]


def _fit_clock(stays: Stays, by_status: list[Stays], now: float) -> tuple[WeeklyClock, Flags]:
    """The week's rhythm, and the statuses whose waits it explains better than the calendar does."""
    is_weekly = np.ones(len(by_status), dtype=bool)
    is_waited = (stays.next_status >= 0) & (stays.left - stays.entered >= 60)
    for _ in range(2):  # The second fit leaves out timers, which tick on through the weekend.
        clock = WeeklyClock.of(stays.left[is_waited & is_weekly[stays.status]])
        for status, own in enumerate(by_status):
            own = own[own.left - own.entered >= 60]
            ends, is_moved, fold = np.minimum(own.left, now), own.next_status >= 0, own.owner % 2
            by_week = clock.reading(ends) - clock.reading(own.entered)
            gain = hazards.held_out_density(by_week, is_moved, fold)
            gain += np.log(clock.pace_at(ends[is_moved])).sum()
            gain -= hazards.held_out_density(ends - own.entered, is_moved, fold)
            # The clock was fitted on these very moves, which flatters it by up to its hours.
            is_weekly[status] = gain > 4 + 84 * is_moved.sum() / max(is_waited.sum(), 500)
    return clock, is_weekly & (now - stays.entered.min(initial=now) >= 2 * WEEK)


def _calendar_hazards(by_status: list[Stays], now: float, smooth: Floats) -> Floats:
    """Each status's cumulative hazard over all its stays, by the calendar."""
    by_bin = []
    for stays, prior in zip(by_status, smooth, strict=True):
        bins = fine_bin(np.minimum(stays.left, now) - stays.entered)
        moved, risk = hazards.tally(bins, stays.next_status >= 0, stays.count, FINE_COUNT)
        by_bin.append(shrunk(moved, risk, prior, hazards.WAIT_STRENGTH))
    return _cumulative(np.array(by_bin))


def _cumulative(hazard: Floats) -> Floats:
    steps = -np.log1p(-np.minimum(hazard, 1 - 1e-9))
    cumulative = np.pad(np.cumsum(steps, axis=1), ((0, 0), (1, 0)))
    return np.minimum(cumulative, _LARGEST_CUMULATIVE_HAZARD)
