"""A survival tree of one status: groups of like stays, each with its own waits and ways out."""

from dataclasses import dataclass, field, replace

import numpy as np

from python_models.arrays import Floats, Ints, row_shares
from python_models.fate import hazards
from python_models.fate.hazards import FINE_COUNT, WAIT_STRENGTH, fine_bin, shrunk
from python_models.fate.splits import Split, best_split
from python_models.fate.stays import Stays
from python_models.fate.tails import Tails

_DEEPEST = 6
_EXIT_STRENGTH = 6.0  # How many moves the parent's ways out are worth.
# A group gets a tail of its own if it has under this share of the moves that its parent's rates
# would give it, and if a handful of its stays have lasted a fair part of an object's life.
_SLUGGISH_SHARE, _HANDFUL, _PART_OF_LIFE = 0.5, 5, 0.2


@dataclass
class Group:
    """`hazard` is by fine bin, and `exit_shares` (bands, exits)."""

    hazard: Floats
    exit_shares: Floats
    split: Split | None = None
    sides: list["Group"] = field(default_factory=list)

    def traits_used(self) -> set[int]:
        if not self.split:
            return set()
        return {self.split.trait}.union(*(side.traits_used() for side in self.sides))


@dataclass(frozen=True)
class Grower:
    """The stays of one status, with the fine bin and the exit of each. Recent ones may weigh more."""

    stays: Stays
    bins: Ints
    exits: Ints
    is_ordered: list[bool]
    tails: Tails
    weights: Floats
    weight_by_age: Floats

    def tree(self, prior: Group, *, is_recent: bool) -> Group:
        every = np.arange(len(self.stays))
        if is_recent:
            prior = self._group(every, prior, self.stays.count, np.ones(FINE_COUNT))
        return self._grow(every, prior, depth=0)

    def _grow(self, rows: Ints, parent: Group, depth: int) -> Group:
        if depth and self._is_sluggish(rows, parent):
            parent = replace(parent, hazard=self.tails.refitted(self.stays[rows]))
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

    def _is_sluggish(self, rows: Ints, parent: Group) -> bool:
        """Whether the parent's tail would promise these stays moves that they do not make."""
        bins, is_moved = self.bins[rows], self.stays.next_status[rows] >= 0
        _, risk = hazards.tally(bins, is_moved, self.stays.count[rows], FINE_COUNT)
        long_bin = fine_bin(np.array(_PART_OF_LIFE * self.tails.pace.life_seconds))
        has_few_moves = is_moved.sum() + 1 < _SLUGGISH_SHARE * (risk @ parent.hazard)
        return has_few_moves and (bins > long_bin).sum() >= _HANDFUL

    def _group(self, rows: Ints, parent: Group, weights: Floats, by_age: Floats) -> Group:
        bins, exits = self.bins[rows], self.exits[rows]
        moved, risk = hazards.tally(bins, self.stays.next_status[rows] >= 0, weights, FINE_COUNT)
        left = np.zeros(parent.exit_shares.shape)
        np.add.at(left, (hazards.band_of(bins), exits), weights * by_age[bins] * (exits >= 0))
        # A band with few moves leans on the parent's, tilted by this group's own mix of exits.
        expected = left.sum(axis=1) @ parent.exit_shares
        leaning = row_shares(parent.exit_shares * (left.sum(axis=0) + 2) / (expected + 2))
        return Group(
            shrunk(moved * by_age, risk * by_age, parent.hazard, WAIT_STRENGTH),
            row_shares(left + _EXIT_STRENGTH * leaning),
        )


def flattened(roots: list[Group]) -> tuple[list[Group], Ints]:
    """Every group, breadth first with the roots in front, and each one's child at each level."""
    groups = list(roots)
    for group in groups:  # The list grows as it goes.
        groups += group.sides
    number = {id(group): index for index, group in enumerate(groups)}
    levels = max((len(group.split.goes_right) for group in groups if group.split), default=1)
    children = np.tile(np.arange(len(groups))[:, None], levels)
    for index, group in enumerate(groups):
        if group.split:
            side = np.pad(group.split.goes_right, (0, levels - len(group.split.goes_right)), "edge")
            children[index] = np.where(side, number[id(group.sides[1])], number[id(group.sides[0])])
    return groups, children
