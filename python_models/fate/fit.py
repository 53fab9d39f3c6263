"""Fitting the stay model to one process's history."""

from dataclasses import dataclass, field

import numpy as np

from python_models.arrays import Flags, Floats, Ints, row_shares
from python_models.fate import hazards
from python_models.fate.clock import WEEK, WeeklyClock
from python_models.fate.hazards import BAND_COUNT, FINE_BOUNDS, FINE_COUNT, fine_bin, shrunk
from python_models.fate.model import StayModel
from python_models.fate.splits import Split, best_split
from python_models.fate.stays import START_KNOWN, Stays
from python_models.fate.tails import fit_tails, smooth_hazard

_MOST_EXITS = 40
_DEEPEST = 6
_TRAITS_ARE_ORDERED = [False, False, True, True, False]
# How many observations a broader group is worth: for the wait, and for the way out.
_WAIT_STRENGTH, _EXIT_STRENGTH = 10.0, 6.0


@dataclass
class _Group:
    hazard: Floats
    exit_shares: Floats
    split: Split | None = None
    sides: list["_Group"] = field(default_factory=list)


def fit_stays(
    history: Stays,
    now: float,
    is_terminal: Flags,
    predictors_are_ordered: list[bool],
    *,
    may_forget: bool = True,
) -> StayModel:
    """Fit on what was known at `now`; later stays and moves in `history` are not looked at."""
    stays = history.until(now)
    is_known = stays.traits[:, START_KNOWN] == 1
    count = len(is_terminal)
    # Stays of unknown start only show how long they lasted after they were first seen.
    has_known = np.bincount(stays.status, is_known & (stays.next_status >= 0), count) > 0
    timed = stays[is_known | ~has_known[stays.status]]
    cures = fit_tails(timed, now, is_terminal)
    history_seconds = now - stays.entered.min(initial=now)
    stays = stays[is_known | (stays.left > stays.entered) | ~has_known[stays.status]]
    by_status = _by_status(stays, count)

    moves = np.zeros((count, count))
    np.add.at(moves, (stays.status, stays.next_status), stays.next_status >= 0)
    # A working status that nothing has left yet borrows, faintly, where the others lead.
    is_untried = ~is_terminal & (moves.sum(axis=1) == 0)
    moves[is_untried] = 0.01 * row_shares(moves.sum(axis=0) * ~is_untried)
    width = int(np.clip((moves > 0).sum(axis=1).max(), 1, _MOST_EXITS))
    exits = np.argsort(-moves, axis=1, kind="stable")[:, :width]
    exit_counts = np.take_along_axis(moves, exits, axis=1)
    clock, is_weekly = _fit_clock(stays, by_status, now)

    roots, memory, moves_after, calendar = [], [], [], []
    for status, (own, own_timed) in enumerate(
        zip(by_status, _by_status(timed, count), strict=True)
    ):
        rank = np.full(count + 1, -1)
        rank[exits[status]] = np.arange(width)
        ends = np.minimum(own.left, now)
        seconds = (
            clock.reading(ends) - clock.reading(own.entered)
            if is_weekly[status]
            else ends - own.entered
        )
        is_whole = (own.next_status >= 0) | np.isinf(own.left)
        memory.append(
            hazards.best_memory(own.entered[is_whole], own.left[is_whole], now)
            if may_forget and is_whole.sum() >= 50
            else np.inf
        )
        grower = _Grower(
            own,
            fine_bin(seconds),
            rank[own.next_status],
            [*_TRAITS_ARE_ORDERED, *predictors_are_ordered],
            *hazards.recency(own.entered, now, memory[-1], FINE_BOUNDS[:-1]),
        )
        smooth = smooth_hazard(cures[status]) * exit_counts[status].any()
        prior = _Group(smooth, np.tile(row_shares(exit_counts[status]), (BAND_COUNT, 1)))
        roots.append(grower.tree(prior, is_recent=np.isfinite(memory[-1])))
        moves_after.append(
            np.bincount(grower.bins, own.next_status >= 0, FINE_COUNT)[::-1].cumsum()[::-1]
        )
        bins = fine_bin(np.minimum(own_timed.left, now) - own_timed.entered)
        counted = hazards.tally(bins, own_timed.next_status >= 0, own_timed.count, FINE_COUNT)
        calendar.append(shrunk(*counted, smooth, _WAIT_STRENGTH))

    groups = list(roots)
    for group in groups:  # Grows as it goes: breadth first, with the roots in front.
        groups += group.sides
    number = {id(group): index for index, group in enumerate(groups)}
    levels = max((len(group.split.goes_right) for group in groups if group.split), default=1)
    children = np.tile(np.arange(len(groups))[:, None], levels)
    for index, group in enumerate(groups):
        if group.split:
            side = np.pad(group.split.goes_right, (0, levels - len(group.split.goes_right)), "edge")
            children[index] = np.where(side, number[id(group.sides[1])], number[id(group.sides[0])])
    return StayModel(
        now=now,
        history_seconds=history_seconds,
        is_terminal=is_terminal,
        exits=exits,
        exit_counts=exit_counts,
        clock=clock,
        is_weekly=is_weekly,
        memory=np.array(memory),
        moves_after=np.array(moves_after),
        cures=cures,
        calendar_hazard=_cumulative(np.array(calendar)),
        trait=np.array([group.split.trait if group.split else -1 for group in groups]),
        children=children,
        hazard=_cumulative(np.array([group.hazard for group in groups])),
        exit_shares=np.array([group.exit_shares for group in groups]),
        traits_used=[_traits_used(root) for root in roots],
    )


@dataclass(frozen=True)
class _Grower:
    """The stays of one status, from which its tree of groups grows."""

    stays: Stays
    bins: Ints
    exits: Ints
    is_ordered: list[bool]
    weights: Floats
    weight_by_age: Floats

    def tree(self, prior: _Group, *, is_recent: bool) -> _Group:
        every = np.arange(len(self.stays))
        if is_recent:
            prior = self._group(every, prior, self.stays.count, np.ones(FINE_COUNT))
        return self._grow(every, prior, depth=0)

    def _grow(self, rows: Ints, parent: _Group, depth: int) -> _Group:
        group = self._group(rows, parent, self.weights[rows], self.weight_by_age)
        if depth < _DEEPEST:
            traits, fold = self.stays.traits[rows], self.stays.owner[rows] % 2
            group.split = best_split(
                traits, self.is_ordered, self.bins[rows], self.exits[rows], fold
            )
        if group.split:
            is_right = group.split.goes_right[traits[:, group.split.trait]]
            group.sides = [
                self._grow(rows[side], group, depth + 1) for side in (~is_right, is_right)
            ]
        return group

    def _group(self, rows: Ints, parent: _Group, weights: Floats, by_age: Floats) -> _Group:
        bins, exits = self.bins[rows], self.exits[rows]
        moved, risk = hazards.tally(bins, self.stays.next_status[rows] >= 0, weights, FINE_COUNT)
        left = np.zeros(parent.exit_shares.shape)
        np.add.at(left, (hazards.band_of(bins), exits), weights * by_age[bins] * (exits >= 0))
        # A band with few moves leans on the parent's, tilted by this group's own mix of exits.
        expected = left.sum(axis=1) @ parent.exit_shares
        leaning = row_shares(parent.exit_shares * (left.sum(axis=0) + 2) / (expected + 2))
        return _Group(
            shrunk(moved * by_age, risk * by_age, parent.hazard, _WAIT_STRENGTH),
            row_shares(left + _EXIT_STRENGTH * leaning),
        )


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


def _cumulative(hazard: Floats) -> Floats:
    steps = -np.log1p(-np.minimum(hazard, 1 - 1e-9))
    return np.minimum(np.pad(np.cumsum(steps, axis=1), ((0, 0), (1, 0))), 2000)


def _traits_used(group: _Group) -> set[int]:
    return {group.split.trait}.union(*map(_traits_used, group.sides)) if group.split else set()
