"""A semi-Markov model: how long each stay lasts and where it leads, given what is known of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from python_models.arrays import Flags, Floats, Ints, ratio
from python_models.fate.clock import WeeklyClock
from python_models.fate.coding import Coding
from python_models.fate.hazards import BAND_COUNT, FINE_BOUNDS, FINE_COUNT, band_of, fine_bin
from python_models.fate.stays import Stays

STUCK_PROBABILITY = (
    0.5  # Above this chance of never moving, an object is stuck; dbt's is_stuck agrees.
)
# Above any cumulative hazard, so that all groups' curves can be searched as one sorted array.
_STRIDE = 4096.0


@dataclass(frozen=True)
class StayModel:
    """Each status has a tree of groups, with the status's own number as its root.

    By status: `exits` (statuses, exits) and their `exit_counts`, `is_weekly` (it waits by the
    weekly clock), `memory`, `moves_after` each fine bin, and the root's `calendar_hazard`.
    By group: `trait` and `children` (groups, levels), which a leaf points at itself; cumulative
    `hazard` at the fine bounds; and `exit_shares` (groups, bands, exits).

    A cumulative hazard levels off, and what is left of the stays then never ends. Every chance of
    moving, finishing, succeeding or being stuck is read from these same curves.
    """

    now: float
    history_seconds: float
    coding: Coding
    longest_path: int
    exits: Ints
    exit_counts: Floats
    clock: WeeklyClock
    is_weekly: Flags
    memory: Floats
    moves_after: Floats
    calendar_hazard: Floats
    trait: Ints
    children: Ints
    hazard: Floats
    exit_shares: Floats
    traits_used: list[set[int]]

    @property
    def is_ending(self) -> Flags:
        return self.coding.is_ending

    def never_moves(self, stays: Stays, seen: Floats | None = None) -> Floats:
        """The chance that each stay never ends, given that it has lasted until `seen` or now."""
        group = self.group(stays.status, stays.traits)
        age = self.age(stays.status, stays.entered, self.now if seen is None else seen)
        return np.exp(np.minimum(self.hazard_by(group, age) - self.hazard[group, -1], 0))

    def moves_within(self, stays: Stays, horizons: Floats) -> Floats:
        """The chance that each open stay ends within each of these seconds, as (stays, horizons)."""
        group = self.group(stays.status, stays.traits)
        at_present, *later = (
            self.hazard_by(group, self.age(stays.status, stays.entered, self.now + seconds))
            for seconds in (0, *horizons)
        )
        return -np.expm1(at_present - np.array(later)).T

    def group(self, status: Ints, traits: Ints) -> Ints:
        group, rows = status.copy(), np.flatnonzero(self.trait[status] >= 0)
        while len(rows):
            level = np.minimum(traits[rows, self.trait[group[rows]]], self.children.shape[1] - 1)
            group[rows] = self.children[group[rows], level]
            rows = rows[self.trait[group[rows]] >= 0]
        return group

    def age(self, status: Ints, entered: Floats, time: Floats | float) -> Floats:
        """The age of stays at a time, by their statuses' clocks."""
        time = np.broadcast_to(time, entered.shape)
        age, weekly = time - entered, np.flatnonzero(self.is_weekly[status])
        age[weekly] = self.clock.reading(time[weekly]) - self.clock.reading(entered[weekly])
        return np.maximum(age, 0)

    def time(self, status: Ints, entered: Floats, age: Floats) -> Floats:
        time, weekly = entered + age, np.flatnonzero(self.is_weekly[status] & np.isfinite(age))
        time[weekly] = self.clock.time(self.clock.reading(entered[weekly]) + age[weekly])
        return time

    def hazard_by(self, group: Ints, age: Floats) -> Floats:
        """Cumulative hazard: a stay outlasts `age` with probability exp(-this)."""
        bins = fine_bin(age)
        within = np.minimum((age - FINE_BOUNDS[bins]) / np.diff(FINE_BOUNDS)[bins], 1)
        before = self.hazard[group, bins]
        return before + within * (self.hazard[group, bins + 1] - before)

    def age_at(self, group: Ints, hazard: Floats) -> tuple[Floats, Ints]:
        """The inverse of `hazard_by`, infinite where it is never reached, with its fine bin."""
        wanted = np.minimum(hazard, _STRIDE - 1) + group * _STRIDE
        found = np.searchsorted(self._all_hazards, wanted, side="right") - 1
        bins = np.minimum(found - group * (FINE_COUNT + 1), FINE_COUNT - 1)
        before, after = self.hazard[group, bins], self.hazard[group, bins + 1]
        age = (
            FINE_BOUNDS[bins] + ratio(hazard - before, after - before) * np.diff(FINE_BOUNDS)[bins]
        )
        return np.where(hazard < self.hazard[group, -1], age, np.inf), bins

    def next_shares(self, group: Ints, age: Floats) -> Floats:
        """Where stays of this age lead (stays, exits), given that they end."""
        band = band_of(fine_bin(age))
        leaving = -np.expm1(self.hazard_by(group, age) - self._band_hazards[group, band + 1])
        ahead = leaving[:, None] * self.exit_shares[group, band]
        ahead += (1 - leaving[:, None]) * self._exits_ahead[group, band + 1]
        total = ahead.sum(axis=1, keepdims=True)
        return np.where(total > 1e-12, ratio(ahead, total), self.exit_shares[group, band])

    @cached_property
    def _all_hazards(self) -> Floats:
        return (self.hazard + _STRIDE * np.arange(len(self.hazard))[:, None]).ravel()

    @cached_property
    def _band_hazards(self) -> Floats:
        return self.hazard[
            :, np.searchsorted(band_of(np.arange(FINE_COUNT)), range(BAND_COUNT + 1))
        ]

    @cached_property
    def _exits_ahead(self) -> Floats:
        """P(ever leaving by each exit), from the start of each band."""
        leaving = -np.expm1(-np.diff(self._band_hazards))[:, :, None]
        ahead = np.zeros((len(self.hazard), BAND_COUNT + 1, self.exits.shape[1]))
        for band in reversed(range(BAND_COUNT)):
            own = leaving[:, band]
            ahead[:, band] = own * self.exit_shares[:, band] + (1 - own) * ahead[:, band + 1]
        return ahead
