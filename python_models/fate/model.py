"""A semi-Markov model: how long each stay lasts and where it leads, given what is known of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from python_models.arrays import Flags, Floats, Ints, ratio
from python_models.fate.clock import WeeklyClock
from python_models.fate.coding import Coding
from python_models.fate.hazards import BAND_COUNT, FINE_BOUNDS, FINE_COUNT, band_of, fine_bin
from python_models.fate.queues import Queue
from python_models.fate.stays import Stays

# Above this chance of never moving, an object is stuck; dbt's is_stuck agrees.
STUCK_PROBABILITY = 0.5
# Each group's cumulative hazard is raised by a stride more than the last one's, so that all can be
# searched as one sorted array. So none may come near the stride.
MOST_CUMULATIVE_HAZARD = 2000
_STRIDE = 4096.0
_NEGLIGIBLE_CHANCE = 1e-12


@dataclass(frozen=True)
class StayModel:
    """The survival trees of all statuses, as arrays. A status's root is the group of its number.

    A cumulative hazard levels off, and what is left of the stays then never ends. Every chance of
    moving, finishing, succeeding or being stuck is read from these same curves.

    Attributes:
        now: The time up to which the model has seen the log.
        observed_seconds: How far back from there the log reaches.
        coding: The statuses and the traits.
        longest_path: The most stays that any object has had.
        clock: The week's rhythm.
        exits: (statuses, exits). The statuses that each one leads to, from the commonest.
        exit_counts: (statuses, exits). The moves by each exit; 0 where a row is only padded.
        is_weekly: By status, whether ages are read from `clock` rather than from the calendar.
        memory_seconds: By status, how soon old stays are forgotten. See `recency`.
        queues: The queues of the statuses whose waits grow with them.
        moves_after: (statuses, fine bins). The moves that were seen in each bin or a later one.
        calendar_hazard: (statuses, fine bounds). The cumulative hazard of all a status's stays by
            the calendar, with none forgotten.
        traits_used: By status, the traits that its tree splits by.
        split_trait: By group, the trait that it is split by, or -1 for a leaf.
        children: (groups, levels). The group that each level of that trait leads to.
        cumulative_hazard: (groups, fine bounds).
        exit_shares: (groups, bands, exits). Where the stays that leave in each band go.
    """

    now: float
    observed_seconds: float
    coding: Coding
    longest_path: int
    clock: WeeklyClock
    exits: Ints
    exit_counts: Floats
    is_weekly: Flags
    memory_seconds: Floats
    queues: dict[int, Queue]
    moves_after: Floats
    calendar_hazard: Floats
    traits_used: list[set[int]]
    split_trait: Ints
    children: Ints
    cumulative_hazard: Floats
    exit_shares: Floats

    @property
    def is_ending(self) -> Flags:
        """By status, whether an object is finished there."""
        return self.coding.is_ending

    @property
    def has_exit(self) -> Flags:
        """By status, whether it leads anywhere."""
        return self.exit_counts[:, 0] > 0

    def never_moves(self, stays: Stays, seen_at: Floats | None = None) -> Floats:
        """The chance that each stay never ends, given that it has lasted until `seen_at` or now.

        That is S(infinity) / S(age), where S is its group's survival curve.
        """
        group = self.group_of(stays.status, stays.traits)
        age = self.age_at(stays.status, stays.entered_at, self.now if seen_at is None else seen_at)
        return np.exp(np.minimum(self.hazard_by(group, age) - self.cumulative_hazard[group, -1], 0))

    def moves_within(self, stays: Stays, horizons: Floats) -> Floats:
        """The chance that each open stay ends within each of these seconds, as (stays, horizons)."""
        group = self.group_of(stays.status, stays.traits)

        def hazard_at(time: float) -> Floats:
            return self.hazard_by(group, self.age_at(stays.status, stays.entered_at, time))

        by_horizon = np.array([hazard_at(self.now + horizon) for horizon in horizons])
        return -np.expm1(hazard_at(self.now) - by_horizon).T

    def group_of(self, status: Ints, traits: Ints) -> Ints:
        """The leaf that each stay reaches in its status's tree."""
        group = status.copy()
        last_level = self.children.shape[1] - 1
        rows = np.flatnonzero(self.split_trait[group] >= 0)
        while len(rows):
            level = np.minimum(traits[rows, self.split_trait[group[rows]]], last_level)
            group[rows] = self.children[group[rows], level]
            rows = rows[self.split_trait[group[rows]] >= 0]
        return group

    def age_at(self, status: Ints, entered_at: Floats, time: Floats | float) -> Floats:
        """The age of stays at a time, in seconds of their statuses' clocks at the usual queue."""
        time = np.broadcast_to(time, entered_at.shape)
        age = time - entered_at
        weekly = np.flatnonzero(self.is_weekly[status])
        age[weekly] = self.clock.reading(time[weekly]) - self.clock.reading(entered_at[weekly])
        return np.maximum(age, 0) / self._wait_factors(status, entered_at)

    def time_at(self, status: Ints, entered_at: Floats, age: Floats) -> Floats:
        """When stays reach an age, which may be infinite: the inverse of `age_at`."""
        age = age * self._wait_factors(status, entered_at)
        time = entered_at + age
        weekly = np.flatnonzero(self.is_weekly[status] & np.isfinite(age))
        time[weekly] = self.clock.time(self.clock.reading(entered_at[weekly]) + age[weekly])
        return time

    def hazard_by(self, group: Ints, age: Floats) -> Floats:
        """The cumulative hazard, linear within a bin. A stay outlasts `age` with chance exp(-this)."""
        bins = fine_bin(age)
        part_of_bin = np.minimum((age - FINE_BOUNDS[bins]) / np.diff(FINE_BOUNDS)[bins], 1)
        before = self.cumulative_hazard[group, bins]
        return before + part_of_bin * (self.cumulative_hazard[group, bins + 1] - before)

    def age_reaching(self, group: Ints, hazard: Floats) -> tuple[Floats, Ints]:
        """The inverse of `hazard_by`, infinite where it is never reached, with its fine bin."""
        raised = np.minimum(hazard, _STRIDE - 1) + group * _STRIDE
        position = np.searchsorted(self._raised_hazards, raised, side="right") - 1
        bins = np.minimum(position - group * (FINE_COUNT + 1), FINE_COUNT - 1)
        before = self.cumulative_hazard[group, bins]
        part_of_bin = ratio(hazard - before, self.cumulative_hazard[group, bins + 1] - before)
        age = FINE_BOUNDS[bins] + part_of_bin * np.diff(FINE_BOUNDS)[bins]
        return np.where(hazard < self.cumulative_hazard[group, -1], age, np.inf), bins

    def next_shares(self, group: Ints, age: Floats) -> Floats:
        """Where stays of this age lead (stays, exits), given that they end."""
        band = band_of(fine_bin(age))
        in_this_band = -np.expm1(self.hazard_by(group, age) - self._band_hazards[group, band + 1])
        chances = in_this_band[:, None] * self.exit_shares[group, band]
        chances += (1 - in_this_band[:, None]) * self._exit_chances_from_band[group, band + 1]
        total = chances.sum(axis=1, keepdims=True)
        return np.where(
            total > _NEGLIGIBLE_CHANCE, ratio(chances, total), self.exit_shares[group, band]
        )

    def _wait_factors(self, status: Ints, entered_at: Floats) -> Floats:
        factors = np.ones(len(status))
        for queued_status, queue in self.queues.items():
            rows = np.flatnonzero(status == queued_status)
            factors[rows] = queue.wait_factors(entered_at[rows])
        return factors

    @cached_property
    def _raised_hazards(self) -> Floats:
        strides = _STRIDE * np.arange(len(self.cumulative_hazard))
        return (self.cumulative_hazard + strides[:, None]).ravel()

    @cached_property
    def _band_hazards(self) -> Floats:
        """The cumulative hazard at the bands' bounds, as (groups, bands + 1)."""
        first_bins = np.searchsorted(band_of(np.arange(FINE_COUNT)), range(BAND_COUNT + 1))
        return self.cumulative_hazard[:, first_bins]

    @cached_property
    def _exit_chances_from_band(self) -> Floats:
        """(groups, bands + 1, exits): the chance of ever taking each exit, from each band's start."""
        leaving_by_band = -np.expm1(-np.diff(self._band_hazards))[:, :, None]
        chances = np.zeros((len(self.cumulative_hazard), BAND_COUNT + 1, self.exits.shape[1]))
        for band in reversed(range(BAND_COUNT)):
            leaving, later = leaving_by_band[:, band], chances[:, band + 1]
            chances[:, band] = leaving * self.exit_shares[:, band] + (1 - leaving) * later
        return chances
