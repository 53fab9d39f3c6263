"""The statuses in which most stays last for good, allowing for those that are simply still open.

Open stays are right-censored. Each status is tested with a mixture cure model, and with its
Kaplan-Meier curve. Waits are counted in the bins of `survival/bins.py`: `moved` counts the
completed stays by their length, and `resting` the open ones by their age.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats, Ints, tail_sums
from python_models.flow import endings
from python_models.flow.timing import Timing
from python_models.survival.bins import BIN_COUNT, BINS_PER_DOUBLING, UPPER, count_by_bin
from python_models.survival.cure import Pace, fit_cure
from python_models.survival.life_table import exit_mass

# Over the cure model's EXPLANATIONS: about a third of all statuses are endings.
_PRIOR = np.array([0.3, 0.2, 0.2, 0.3])
# With a smaller share of its stays open, a status is not put to the cure model: most have left it.
_LEAST_RESTING_SHARE = 0.25
# The tests that need this many open stays would find endings sooner with fewer, and more by chance.
_FEWEST_RESTING = 10
_FEWEST_MOVED = 10  # With fewer, one late reopening could pass for the fate of most stays.
# A verdict rests on the ages that this share of the stays has reached, not on a few odd old ones.
_OLDEST_SHARE = 0.1
# "For good" is this many times as long as those ages, an object's life or the work before the
# status. A smaller factor would take more slow statuses for endings.
_FAR_LONGER = 10
# The chance that a verdict needs. A status that leads on to something new needs the most.
_CREDIBLE = 0.95
_CREDIBLE_IF_DEAD_END = 0.7
_CREDIBLE_IF_NEVER_LEFT = 0.5
# Moves die down if the later half of the ages sees under this share of the earlier half's. At a
# low and steady hazard the two halves would see about as many.
_DYING_DOWN = 0.5


@dataclass(frozen=True)
class Lasting:
    """The evidence of one process's waits on which statuses are endings.

    Attributes:
        statuses: The order of every array.
        timing: The waits that the rest was counted from.
        moved: Stays that ended along a real edge, as (statuses, bins). Moves between statuses that
            are stamped together are left out, so that each is judged on the stays that remain.
        resting: Open stays, as (statuses, bins).
        moves: Transitions along real edges, as (from, to).
        is_together: The pairs of statuses that are stamped together.
        pace: The process's sense of time, for the cure model.
    """

    statuses: pd.Index
    timing: Timing
    moved: Floats
    resting: Floats
    moves: Floats
    is_together: Flags
    pace: Pace

    @classmethod
    def of(cls, timing: Timing, statuses: pd.Index, is_exit: Flags) -> "Lasting":
        """Count the waits. A stay that ended along no edge of `is_exit` (from, to) is left out."""
        status = statuses.get_indexer(timing.waits["status"])
        next_status = statuses.get_indexer(timing.waits["next_status"])
        wait_bin = timing.waits["wait_bin"].to_numpy()
        count = timing.waits["stay_count"].to_numpy()
        is_open = next_status < 0
        is_move = ~is_open & is_exit[status, next_status]

        moves, instant_moves = np.zeros((2, len(statuses), len(statuses)))
        np.add.at(moves, (status, next_status), count * is_move)
        np.add.at(instant_moves, (status, next_status), count * (is_move & (wait_bin == 0)))
        is_together = endings.stamped_together(moves, instant_moves)

        moved, resting = np.zeros((2, len(statuses), BIN_COUNT))
        np.add.at(moved, (status, wait_bin), count * (is_move & ~is_together[status, next_status]))
        np.add.at(resting, (status, wait_bin), count * is_open)
        pace = Pace.of(moved.sum(axis=0), timing.life_seconds())
        return cls(statuses, timing, moved, resting, moves, is_together, pace)

    def terminal_statuses(self, false_ends: Floats) -> Flags:
        """The endings. If no status passes the tests, those that are held but never left count.

        `false_ends` is how many of each status's open stays are wrongly recorded last rows.
        """
        resting = _without_oldest(self.resting, false_ends)
        resting_counts = resting.sum(axis=1)
        is_dead_end = self.timing.dead_ends(self.statuses)
        work_seconds = self.timing.work_seconds(self.statuses)

        is_terminal = np.zeros(len(self.statuses), dtype=bool)
        for status, moved in enumerate(self.moved):
            is_terminal[status] = _lasts_for_good(
                moved, resting[status], self.pace, is_dead_end=is_dead_end[status]
            ) or _outlasts_the_work(moved, resting[status], work_seconds[status])
        is_terminal |= endings.main_resting_place(self.moves, resting_counts, is_terminal)
        # Objects that stay where they were born have not finished: they have not started.
        is_birthplace = self.timing.birthplaces(self.statuses)
        is_terminal &= ~is_birthplace
        is_terminal &= ~endings.waiting_places(self.moves, resting_counts, is_terminal)
        if not is_terminal.any():
            is_terminal = (self.moved.sum(axis=1) == 0) & (resting_counts > 0)
        is_turning = self.timing.turning_points(self.statuses) & ~is_birthplace
        if not is_terminal.any():  # While nothing has finished, any long wait holds many objects.
            is_turning &= ~np.array(list(map(_is_mostly_left, self.moved, resting)))
        return is_terminal | endings.reopened_endings(
            self.moves,
            resting_counts,
            is_terminal,
            is_turning=is_turning,
            is_left_early=_is_left_early(self.moved, resting),
        )

    def late_endings(self, is_real: Flags, is_terminal: Flags) -> Flags:
        """Working statuses in which objects stay for good once they have been through an ending."""
        sample = self.timing.sample
        status = self.statuses.get_indexer(sample["status"])
        previous = self.statuses.get_indexer(sample["previous_status"])
        by_object = pd.Series(is_terminal[status]).groupby(sample["object_id"].to_numpy())
        has_ended = by_object.cummax().to_numpy()
        is_late = has_ended & ~is_terminal[status] & is_real[previous, status]

        seconds = sample["seconds"].to_numpy()[is_late]
        is_open = sample["next_status"].isna().to_numpy()[is_late]
        late_moved, late_resting = count_by_bin(
            status[is_late], seconds, is_open, len(self.statuses)
        )
        return np.array(
            [
                resting.sum() >= _FEWEST_RESTING
                and _lasts_for_good(moved, resting, self.pace, is_dead_end=False)
                for moved, resting in zip(late_moved, late_resting, strict=True)
            ]
        )


def _without_oldest(resting: Floats, false_ends: Floats) -> Floats:
    """Take false ends from each status's oldest open stays: their objects finished long ago."""
    at_least_as_old = tail_sums(resting)
    return np.clip(at_least_as_old - false_ends[:, None], 0, resting)


def _lasts_for_good(moved: Floats, resting: Floats, pace: Pace, *, is_dead_end: bool) -> bool:
    """Whether it is credible that most of one status's stays last far longer than any so far."""
    if resting.sum() <= _LEAST_RESTING_SHARE * (moved.sum() + resting.sum()):
        return False
    last_bin = _last_followed_bin(moved, resting)
    is_followed = np.arange(BIN_COUNT) <= last_bin
    # Every stay that outlasts the followed ages is censored just after them.
    censored = resting * is_followed
    censored[last_bin + 1] = (moved + resting)[~is_followed].sum()
    cure = fit_cure(moved * is_followed, censored, pace)
    far_seconds = _FAR_LONGER * max(UPPER[last_bin], pace.life_seconds)
    chance = cure.chance_that_most_outlast(far_seconds, _PRIOR)
    if not moved.any():
        return chance > _CREDIBLE_IF_NEVER_LEFT
    if is_dead_end:
        return chance > _CREDIBLE_IF_DEAD_END
    return chance > _CREDIBLE


def _outlasts_the_work(moved: Floats, resting: Floats, work_seconds: float) -> bool:
    """Whether most stays last far longer than it takes to get there, with moves dying down.

    So it is with discharged patients, of whom a third return over the following year.
    """
    last_bin = _last_followed_bin(moved, resting)
    if resting.sum() < _FEWEST_RESTING or UPPER[last_bin] < _FAR_LONGER * work_seconds:
        return False
    left_by = np.cumsum(exit_mass(moved[None], resting)[0])
    halfway_bin = max(last_bin - BINS_PER_DOUBLING, 0)
    left_early = left_by[halfway_bin] - left_by[0]
    left_late = left_by[last_bin] - left_by[halfway_bin]
    return left_by[last_bin] < 0.5 and left_late < _DYING_DOWN * left_early


def _is_mostly_left(moved: Floats, resting: Floats) -> bool:
    """Whether most of one status's stays end (Kaplan-Meier), however many are open just now."""
    if moved.sum() < _FEWEST_MOVED:
        return False
    return exit_mass(moved[None], resting)[0, : _last_followed_bin(moved, resting) + 1].sum() > 0.5


def _is_left_early(moved: Floats, resting: Floats) -> Flags:
    """The statuses whose median open stay is over twice as old as their median completed one.

    Were a status left at a low and steady rate, it would be 1.7 times as old.
    """
    return _median_bins(resting) > _median_bins(moved) + BINS_PER_DOUBLING


def _median_bins(counts: Floats) -> Ints:
    """The bin of each row's median."""
    return (np.cumsum(counts, axis=1) < counts.sum(axis=1, keepdims=True) / 2).sum(axis=1)


def _last_followed_bin(moved: Floats, resting: Floats) -> int:
    """The last bin that enough stays reach. There is always a bin after it."""
    reaching = tail_sums(moved + resting)
    followed_count = int((reaching >= _OLDEST_SHARE * reaching[0]).sum())
    return min(followed_count, BIN_COUNT - 1) - 1
