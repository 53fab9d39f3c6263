"""The statuses in which most stays last for good, allowing for those that are simply still open."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats
from python_models.flow import endings
from python_models.survival.bins import BIN_COUNT, BINS_PER_DOUBLING, UPPER, count_by_bin
from python_models.survival.cure import Pace, fit_cure
from python_models.survival.life_table import exit_mass

# Over the cure model's EXPLANATIONS: about a third of all statuses are endings.
_PRIOR = np.array([0.3, 0.2, 0.2, 0.3])
_LEAST_RESTING_SHARE = 0.25
_FEWEST_RESTING = 10
# A verdict rests on the ages that this share of the stays has reached, not on a few odd old ones.
_OLDEST_SHARE = 0.1
_FAR_LONGER = 10  # Times as long as those ages, or as an object's life.
# A status that leads on to something new needs the strongest evidence.
_CREDIBLE, _CREDIBLE_IF_DEAD_END, _CREDIBLE_IF_NEVER_LEFT = 0.95, 0.7, 0.5
# Moves die down if the later half of the ages sees under this share of the earlier half's.
_DYING_DOWN = 0.5
_SLOW_WORK_SHARE = 0.9  # The work before a status takes as long as this share of objects needs.


@dataclass(frozen=True)
class Timing:
    """`waits` counts all stays: status, next_status (null while open), wait_bin and stay_count.

    `sample` has whole objects in order of step: object_id, status, previous_status, next_status,
    is_start_known, and each stay's `seconds` so far.
    """

    waits: pd.DataFrame
    sample: pd.DataFrame

    @classmethod
    def of(cls, waits: pd.DataFrame, sample: pd.DataFrame, as_of: pd.Timestamp) -> "Timing":
        """From a sample that has entered_at and left_at in place of `seconds`."""
        lasted = sample["left_at"].fillna(as_of) - sample["entered_at"]
        return cls(waits, sample.assign(seconds=lasted.dt.total_seconds()))


@dataclass(frozen=True)
class Lasting:
    """`moved` along real edges and `resting` are (statuses, bins); the matrices are (from, to).

    Moves between statuses that are stamped together are left out of `moved`, so that each such
    status is judged on the stays that remain.
    """

    statuses: pd.Index
    sample: pd.DataFrame
    moved: Floats
    resting: Floats
    moves: Floats
    is_together: Flags
    pace: Pace

    @classmethod
    def of(cls, timing: Timing, statuses: pd.Index, is_exit: Flags) -> "Lasting":
        status = statuses.get_indexer(timing.waits["status"])
        following = statuses.get_indexer(timing.waits["next_status"])
        bins, count = timing.waits["wait_bin"].to_numpy(), timing.waits["stay_count"].to_numpy()
        is_open = following < 0
        is_move = ~is_open & is_exit[status, following]

        moves, instant_moves = np.zeros((2, len(statuses), len(statuses)))
        np.add.at(moves, (status, following), count * is_move)
        np.add.at(instant_moves, (status, following), count * (is_move & (bins == 0)))
        is_together = endings.stamped_together(moves, instant_moves)

        moved, resting = np.zeros((2, len(statuses), BIN_COUNT))
        np.add.at(moved, (status, bins), count * (is_move & ~is_together[status, following]))
        np.add.at(resting, (status, bins), count * is_open)
        completed = timing.sample[timing.sample["next_status"].notna()]
        pace = Pace.of(
            moved.sum(axis=0), completed.groupby("object_id")["seconds"].sum().to_numpy()
        )
        return cls(statuses, timing.sample, moved, resting, moves, is_together, pace)

    def terminal_statuses(self, false_ends: Floats) -> Flags:
        """`false_ends` is how many of each status's open stays are wrongly recorded last rows."""
        # Those belong to objects that finished long ago, so they are taken from the oldest.
        older = np.cumsum(self.resting[:, ::-1], axis=1)[:, ::-1]
        resting = np.clip(older - false_ends[:, None], 0, self.resting)
        held = resting.sum(axis=1)
        is_terminal = np.array(
            [
                self._lasts_for_good(moved, still_there, is_dead_end=is_dead_end)
                or _outlasts_the_work(moved, still_there, work_seconds)
                for moved, still_there, is_dead_end, work_seconds in zip(
                    self.moved, resting, self._dead_ends(), self._work_seconds(), strict=True
                )
            ]
        )
        is_terminal |= endings.main_resting_place(self.moves, held, is_terminal)
        is_terminal &= ~self._birthplaces()
        is_terminal &= ~endings.waiting_places(self.moves, held, is_terminal)
        return is_terminal if is_terminal.any() else (self.moved.sum(axis=1) == 0) & (held > 0)

    def late_endings(self, is_real: Flags, is_terminal: Flags) -> Flags:
        """Working statuses in which objects stay for good once they have been through an ending."""
        status = self.statuses.get_indexer(self.sample["status"])
        previous = self.statuses.get_indexer(self.sample["previous_status"])
        by_object = pd.Series(is_terminal[status]).groupby(self.sample["object_id"].to_numpy())
        is_late = by_object.cummax().to_numpy() & ~is_terminal[status] & is_real[previous, status]
        late = self.sample[is_late]
        seconds, is_open = late["seconds"].to_numpy(), late["next_status"].isna().to_numpy()
        counts = count_by_bin(status[is_late], seconds, is_open, len(self.statuses))
        return np.array(
            [
                resting.sum() >= _FEWEST_RESTING
                and self._lasts_for_good(moved, resting, is_dead_end=False)
                for moved, resting in zip(*counts, strict=True)
            ]
        )

    def _lasts_for_good(self, moved: Floats, resting: Floats, *, is_dead_end: bool) -> bool:
        """Whether it is credible that most of one status's stays last far longer than any so far."""
        if resting.sum() <= _LEAST_RESTING_SHARE * (moved.sum() + resting.sum()):
            return False
        last = _last_followed_bin(moved, resting)
        is_followed = np.arange(BIN_COUNT) <= last
        still_there = resting * is_followed
        still_there[last + 1] = (moved + resting)[~is_followed].sum()
        cure = fit_cure(moved * is_followed, still_there, self.pace)
        far = _FAR_LONGER * max(UPPER[last], self.pace.life_seconds)
        chance = cure.chance_that_most_outlast(far, _PRIOR)
        if not moved.any():
            return chance > _CREDIBLE_IF_NEVER_LEFT
        return chance > (_CREDIBLE_IF_DEAD_END if is_dead_end else _CREDIBLE)

    def _dead_ends(self) -> Flags:
        owner = pd.factorize(self.sample["object_id"])[0]
        status = self.statuses.get_indexer(self.sample["status"])
        return endings.dead_ends(owner, status, len(self.statuses))

    def _work_seconds(self) -> Floats:
        """How long the slower objects take to get to each status."""
        before = self.sample.groupby("object_id")["seconds"].cumsum() - self.sample["seconds"]
        by_status = before.groupby(self.sample["status"]).quantile(_SLOW_WORK_SHARE)
        return by_status.reindex(self.statuses, fill_value=np.inf).to_numpy()

    def _birthplaces(self) -> Flags:
        """Statuses that most visitors begin in. Those that stay have not finished, but not started."""
        is_first = ~self.sample["object_id"].duplicated() & self.sample["is_start_known"]
        shares = is_first.groupby(self.sample["status"]).mean()
        return shares.reindex(self.statuses, fill_value=0).to_numpy() > 0.5


def _outlasts_the_work(moved: Floats, resting: Floats, work_seconds: float) -> bool:
    """Whether most stays last far longer than it takes to get there, with moves dying down.

    So it is with discharged patients, of whom a third return over the following year.
    """
    last = _last_followed_bin(moved, resting)
    if resting.sum() < _FEWEST_RESTING or UPPER[last] < _FAR_LONGER * work_seconds:
        return False
    left = np.cumsum(exit_mass(moved[None], resting)[0])
    halfway = left[max(last - BINS_PER_DOUBLING, 0)]
    return left[last] < 0.5 and left[last] - halfway < _DYING_DOWN * (halfway - left[0])


def _last_followed_bin(moved: Floats, resting: Floats) -> int:
    reaching = np.cumsum((moved + resting)[::-1])[::-1]
    return min(int((reaching >= _OLDEST_SHARE * reaching[0]).sum()), BIN_COUNT - 1) - 1
