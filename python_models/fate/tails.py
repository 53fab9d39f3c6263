"""The smooth life table of each status, which thin data and unseen ages fall back on."""

from dataclasses import dataclass

import numpy as np

from python_models.arrays import Flags, Floats, row_shares
from python_models.fate.hazards import FINE_BOUNDS
from python_models.fate.stays import Stays
from python_models.flow.endings import dead_ends
from python_models.survival.bins import BOUNDS, DAY, count_by_bin
from python_models.survival.cure import NONE_HELD, SOME_SLOW, Pace, fit_cure

# Priors over the cure model's EXPLANATIONS.
_WORKING_PRIOR = np.array([0.35, 0.47, 0.16, 0.02])
_ENDING_PRIOR = np.array([0.15, 0.05, 0.1, 0.7])
# Work that is sent back, as a rejected claim is, is far more often given up than merely held.
_SENT_BACK_PRIOR = np.array([0.28, 0.08, 0.58, 0.06])
# The working prior is worth this many statuses, beside what the process's other statuses show.
_WORKING_PRIOR_STRENGTH = 2
_POOLING_ROUNDS = 10
_EARLY_SHARE = 0.25


@dataclass(frozen=True)
class Tails:
    """`hazards` is the chance of leaving in each fine bin (statuses, bins), from a cure model of
    each status under its row of `priors`."""

    now: float
    pace: Pace
    priors: Floats
    hazards: Floats

    @classmethod
    def of(cls, known: Stays, timed: Stays, now: float, is_ending: Flags) -> "Tails":
        """`known` are whole objects, and `timed` those of their stays whose length can be told."""
        seconds = np.minimum(timed.left, now) - timed.entered
        moved, resting = count_by_bin(timed.status, seconds, timed.next_status < 0, len(is_ending))
        if not moved.any():  # Such a log may just not record moves, so its silences show nothing.
            resting[:] = 0
        lives, longest = _early_lives(known, is_ending), seconds.max(initial=DAY)
        pace = Pace.of(moved[~is_ending].sum(axis=0), lives, default_wait=longest)
        curves = np.array(
            [fit_cure(*counts, pace).curves() for counts in zip(moved, resting, strict=True)]
        )

        priors = np.tile(_ENDING_PRIOR, (len(curves), 1))
        priors[~is_ending] = _pooled_priors(curves[~is_ending, :, 0])
        is_sent_back = dead_ends(known.owner, known.status, len(is_ending)) & ~is_ending
        priors[is_sent_back] = _SENT_BACK_PRIOR
        return cls(now, pace, priors, np.array(list(map(_fine_hazard, curves, priors))))

    def refitted(self, stays: Stays) -> Floats:
        """The row of `hazards` for some stays of one status, fitted on them alone."""
        seconds = np.minimum(stays.left, self.now) - stays.entered
        [moved], [resting] = count_by_bin(0 * stays.status, seconds, stays.next_status < 0, 1)
        curves = fit_cure(moved, resting, self.pace).curves()
        return _fine_hazard(curves, self.priors[stays.status[0]])


def _early_lives(known: Stays, is_ending: Flags) -> Floats:
    """The seconds from start to first ending, or else to latest move, of the earliest objects.

    Later ones have not had the time to show how long they take.
    """
    ends = known[is_ending[known.status] | known.is_last]
    ends = ends[np.diff(ends.owner, prepend=-1) != 0]
    if len(ends):
        ends = ends[ends.started <= np.quantile(ends.started, _EARLY_SHARE)]
    return ends.entered - ends.started


def _pooled_priors(evidence: Floats) -> Floats:
    """Each working status's prior (statuses, explanations), by empirical Bayes from the others.

    Where held stays never end in other statuses, a silence in this one is sooner believed to be for
    good. Statuses in which none are held say nothing about that.
    """
    priors = np.tile(_WORKING_PRIOR, (len(evidence), 1))
    for _ in range(_POOLING_ROUNDS):
        if_held = row_shares(priors * evidence)[:, SOME_SLOW:]
        others = if_held.sum(axis=0) - if_held
        shares = row_shares(_WORKING_PRIOR_STRENGTH * _WORKING_PRIOR[SOME_SLOW:] + others)
        priors[:, SOME_SLOW:] = (1 - _WORKING_PRIOR[NONE_HELD]) * shares
    return priors


def _fine_hazard(curves: Floats, prior: Floats) -> Floats:
    survival = prior @ curves / (prior @ curves[:, 0])
    cumulative = np.interp(FINE_BOUNDS, BOUNDS, -np.log(np.maximum(survival, 1e-300)))
    return np.maximum(-np.expm1(-np.diff(cumulative)), 0)
