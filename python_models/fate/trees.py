"""A survival tree of one status: groups of like stays, each with its own waits and exits.

Every group's life table is drawn towards its parent's (hierarchical shrinkage), so a small group
differs from its parent only as far as its stays show.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from python_models.arrays import Floats, Ints, row_shares
from python_models.fate.hazards import FINE_COUNT, band_of, fine_bin, shrunk_hazard, tally
from python_models.fate.splits import Split, best_split
from python_models.fate.stays import Stays
from python_models.fate.tails import Tails

_MOST_DEPTH = 6  # Up to 64 leaves. Deeper trees would cost time and memory for ever smaller groups.
# Strengths, in moves. More would steady a small group's exits, and hide more of what is its own.
_EXIT_STRENGTH = 6.0  # Of the parent's exit shares in a band.
_TILT_STRENGTH = 2  # Of the belief that the group takes an exit as often as its parent does.
# A group gets a tail of its own if it has under this share of the moves that its parent's rates
# would give it, and if a handful of its stays have lasted a fair part of an object's life.
_SLUGGISH_SHARE = 0.5
_FEWEST_LONG_STAYS = 5
_LONG_PART_OF_LIFE = 0.2


@dataclass
class Group:
    """One node of a tree.

    Attributes:
        hazard: The chance of leaving in each fine bin, for a stay that reaches it.
        exit_shares: (bands, exits). Where the stays that leave in each band go.
        split: How the group is divided, or None for a leaf.
        sides: The left and the right group of that split.
    """

    hazard: Floats
    exit_shares: Floats
    split: Split | None = None
    sides: list["Group"] = field(default_factory=list)

    def traits_used(self) -> set[int]:
        """The traits that this group, or any below it, is split by."""
        if not self.split:
            return set()
        return {self.split.trait}.union(*(side.traits_used() for side in self.sides))


@dataclass(frozen=True)
class Grower:
    """All that one status's tree is grown from, by recursive partitioning.

    Attributes:
        stays: The status's stays.
        bins: The fine bin of each one's length, by the status's clock.
        exit_ranks: The position of each one's exit among the status's, or -1 for none.
        trait_is_ordered: As `Coding` has it.
        tails: For refitting the tail of a group that hardly moves.
        recency_by_stay: With `recency_by_age`, what `recency_factors` gives.
    """

    stays: Stays
    bins: Ints
    exit_ranks: Ints
    trait_is_ordered: list[bool]
    tails: Tails
    recency_by_stay: Floats
    recency_by_age: Floats

    def tree(self, prior: Group, *, is_forgetting: bool) -> Group:
        """The root, which is drawn towards `prior`.

        If old stays are forgotten, it is drawn towards the life table of all stays instead, and
        that one towards `prior`.
        """
        rows = np.arange(len(self.stays))
        if is_forgetting:
            prior = self._fit_group(rows, prior, self.stays.object_count, np.ones(FINE_COUNT))
        return self._grow(rows, prior, depth=0)

    def _grow(self, rows: Ints, parent: Group, depth: int) -> Group:
        if depth > 0 and self._is_sluggish(rows, parent):
            parent = replace(parent, hazard=self.tails.refitted(self.stays[rows]))
        group = self._fit_group(rows, parent, self.recency_by_stay[rows], self.recency_by_age)
        if depth == _MOST_DEPTH:
            return group
        traits, fold = self.stays.traits[rows], self.stays.fold[rows]
        group.split = best_split(
            traits, self.trait_is_ordered, self.bins[rows], self.exit_ranks[rows], fold
        )
        if group.split:
            is_right = group.split.goes_right[traits[:, group.split.trait]]
            group.sides = [
                self._grow(rows[is_side], group, depth + 1) for is_side in (~is_right, is_right)
            ]
        return group

    def _is_sluggish(self, rows: Ints, parent: Group) -> bool:
        """Whether the parent's tail would promise these stays moves that they do not make."""
        bins, has_moved = self.bins[rows], self.stays.has_moved[rows]
        _, risk = tally(bins, has_moved, self.stays.object_count[rows], FINE_COUNT)
        has_few_moves = has_moved.sum() + 1 < _SLUGGISH_SHARE * (risk @ parent.hazard)
        long_bin = fine_bin(np.array(_LONG_PART_OF_LIFE * self.tails.pace.life_seconds))
        return has_few_moves and (bins > long_bin).sum() >= _FEWEST_LONG_STAYS

    def _fit_group(self, rows: Ints, parent: Group, by_stay: Floats, by_age: Floats) -> Group:
        """The life table of these rows, each counted by the product of the two factors."""
        bins, exit_ranks = self.bins[rows], self.exit_ranks[rows]
        moved, risk = tally(bins, self.stays.has_moved[rows], by_stay, FINE_COUNT)
        exit_counts = np.zeros(parent.exit_shares.shape)
        move_counts = np.where(exit_ranks >= 0, by_stay * by_age[bins], 0)
        np.add.at(exit_counts, (band_of(bins), exit_ranks), move_counts)
        return Group(
            hazard=shrunk_hazard(moved * by_age, risk * by_age, parent.hazard),
            exit_shares=_shrunk_exit_shares(exit_counts, parent.exit_shares),
        )


def _shrunk_exit_shares(counts: Floats, parent_shares: Floats) -> Floats:
    """(bands, exits). A band with few moves leans on the parent's, tilted by the group's own mix."""
    observed = counts.sum(axis=0)
    expected = counts.sum(axis=1) @ parent_shares
    tilted = row_shares(parent_shares * (observed + _TILT_STRENGTH) / (expected + _TILT_STRENGTH))
    return row_shares(counts + _EXIT_STRENGTH * tilted)


def flattened(roots: list[Group]) -> tuple[list[Group], Ints]:
    """Every group, breadth first with the roots in front, and their children (groups, levels).

    A child is the position of the side that a level of the split's trait leads to. A leaf is its
    own child at every level.
    """
    groups = list(roots)
    for group in groups:  # The list grows as it goes.
        groups += group.sides
    position = {id(group): index for index, group in enumerate(groups)}
    level_count = max((len(group.split.goes_right) for group in groups if group.split), default=1)
    children = np.tile(np.arange(len(groups))[:, None], level_count)
    for index, group in enumerate(groups):
        if group.split:
            missing_levels = level_count - len(group.split.goes_right)
            goes_right = np.pad(group.split.goes_right, (0, missing_levels), "edge")
            left, right = group.sides
            children[index] = np.where(goes_right, position[id(right)], position[id(left)])
    return groups, children
