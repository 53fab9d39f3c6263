"""Finding the trait that best divides a group of stays, by two-fold cross-validation.

A split is scored by the held-out likelihood of a coarse life table with competing exits on each of
its sides. That table counts stays by fold, by *range* of age, and by *result*: 0 for a stay that
was cut off, or else 1 + the rank of its exit.
"""

from dataclasses import dataclass

import numpy as np

from python_models.arrays import Flags, Floats, Ints, row_shares, tail_sums
from python_models.fate.hazards import LEAST_GAIN

_FEWEST_STAYS = 10  # On each side of a split. Smaller sides would be fitted mostly to chance.
# The table's size trades the differences that it can see against the stays behind each count.
_MAIN_EXITS = 5  # The last of them stands for all rarer ones.
_FEW_RANGES = 4
_MANY_RANGES = 8
_MOVES_FOR_MANY_RANGES = 300
_TAIL_SHARES = (0.95, 1)  # Further cuts, for the long ages that open objects have.
# How many stays the undivided group's table is worth on each side. More would ask for larger sides.
_PARENT_STRENGTH = 15.0
_PRIOR_COUNT = 0.5  # Keeps every result possible in every range.


@dataclass(frozen=True)
class Split:
    """A question about one trait. `goes_right` is by level; higher levels go as its last does."""

    trait: int
    goes_right: Flags


def best_split(
    traits: Ints, is_ordered: list[bool], bins: Ints, exit_ranks: Ints, fold: Ints
) -> Split | None:
    """The split that predicts waits and exits best, or None if none gains enough.

    An ordered trait is cut at a level, and any other sets one level against the rest. By stay,
    `bins` is the fine bin of its length, and `exit_ranks` its exit from the commonest, or -1.
    """
    if min(len(exit_ranks) / 2, (exit_ranks >= 0).sum()) < _FEWEST_STAYS:
        return None
    table = _CoarseTable.of(bins, exit_ranks, fold)
    best, best_gain = None, LEAST_GAIN
    for trait, levels in enumerate(traits.T):
        if levels.min() == levels.max():
            continue
        levels = levels.astype(np.int64)
        cut_levels, right_counts = _candidates(table, levels, is_ordered=is_ordered[trait])
        if not len(cut_levels):
            continue
        gains = table.gains(right_counts)
        if gains.max() > best_gain:
            cut, all_levels = cut_levels[gains.argmax()], np.arange(levels.max() + 2)
            best = Split(trait, all_levels >= cut if is_ordered[trait] else all_levels == cut)
            best_gain = gains.max()
    return best


@dataclass(frozen=True)
class _CoarseTable:
    """The undivided group.

    Attributes:
        slot: Each stay's flat index in an array (folds, ranges, results).
        passages: What `_passages` makes of the stays' counts.
        shares: The same as chances within each range, which both sides are drawn towards.
        score: The held-out log likelihood without a split.
    """

    slot: Ints
    passages: Floats
    shares: Floats
    score: Floats

    @classmethod
    def of(cls, bins: Ints, exit_ranks: Ints, fold: Ints) -> "_CoarseTable":
        cuts = _range_cuts(bins[exit_ranks >= 0])
        result = np.minimum(exit_ranks, _MAIN_EXITS - 1) + 1
        shape = (2, len(cuts) + 1, result.max() + 1)
        slot = np.ravel_multi_index((fold, np.searchsorted(cuts, bins), result), shape)
        passages = _passages(np.bincount(slot, minlength=int(np.prod(shape))).reshape(shape))
        overall_shares = row_shares(passages.sum(axis=(0, 1)) + _PRIOR_COUNT)
        shares = row_shares(passages + _PRIOR_COUNT * overall_shares)
        return cls(slot, passages, shares, _held_out_score(passages, shares))

    def gains(self, right_counts: Ints) -> Floats:
        """What each split adds to the score, from the counts (splits, slots) of its right side."""
        right = _passages(right_counts.reshape(-1, *self.passages.shape))
        left = self.passages - right
        return _held_out_score(right, self.shares) + _held_out_score(left, self.shares) - self.score


def _range_cuts(move_bins: Ints) -> Ints:
    """The last fine bin of each range. Ranges hold equal numbers of moves, but for the tail's."""
    range_count = _MANY_RANGES if len(move_bins) > _MOVES_FOR_MANY_RANGES else _FEW_RANGES
    shares = np.append(np.linspace(0, 1, range_count + 1)[1:-1], _TAIL_SHARES)
    return np.unique(np.quantile(move_bins, shares, method="lower"))


def _candidates(table: _CoarseTable, levels: Ints, *, is_ordered: bool) -> tuple[Ints, Ints]:
    """The levels at which a trait leaves enough stays on both sides, and each right side's counts."""
    slot_count = table.passages.size
    counts = np.bincount(
        levels * slot_count + table.slot, minlength=(levels.max() + 1) * slot_count
    ).reshape(-1, slot_count)
    seen_levels = np.flatnonzero(counts.sum(axis=1))
    right_counts = counts[seen_levels]
    if is_ordered:
        right_counts = tail_sums(right_counts, axis=0)
    right_sizes = right_counts.sum(axis=1)
    is_allowed = np.minimum(right_sizes, len(levels) - right_sizes) >= _FEWEST_STAYS
    return seen_levels[is_allowed], right_counts[is_allowed]


def _passages(counts: Ints) -> Floats:
    """Counts (..., ranges, results), with result 0 changed to "lasted through the range".

    A stay that was cut off in a range counts for half there.
    """
    reaching = tail_sums(counts.sum(axis=-1))
    passages = counts.astype(float)
    passages[..., 0] = reaching - counts.sum(axis=-1) + counts[..., 0] / 2
    return passages


def _held_out_score(passages: Floats, parent_shares: Floats) -> Floats:
    """The log likelihood of each fold's passages under the shares fitted on the other fold."""
    shares = row_shares(passages + _PARENT_STRENGTH * parent_shares)
    other_fold = passages[..., ::-1, :, :]
    return (other_fold * np.log(shares)).sum(axis=(-3, -2, -1))
