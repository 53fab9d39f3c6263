"""The smooth life table of each status, which thin data and unseen ages fall back on.

It is the posterior mean of the mixture cure model in `survival.cure`. This module chooses that
model's priors: by the status's role, and by empirical Bayes from the process's other statuses.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from python_models.arrays import Flags, Floats, row_shares
from python_models.fate.hazards import FINE_BOUNDS
from python_models.fate.stays import Stays
from python_models.flow.endings import dead_ends
from python_models.survival.bins import BOUNDS, DAY, count_by_bin
from python_models.survival.cure import NONE_HELD, SOME_SLOW, Pace, fit_cure

# Priors over the cure model's EXPLANATIONS: none held, some slow, some never end, most never end.
# More on the last two would call objects stuck sooner, and more often wrongly.
_WORKING_PRIOR = np.array([0.35, 0.47, 0.16, 0.02])
_ENDING_PRIOR = np.array([0.15, 0.05, 0.1, 0.7])
# Work that is sent back, as a rejected claim is, is far more often given up than merely held.
_SENT_BACK_PRIOR = np.array([0.28, 0.08, 0.58, 0.06])
# The working prior is worth this many statuses, beside what the process's other statuses show.
_WORKING_PRIOR_STRENGTH = 2
_POOLING_ROUNDS = 10  # Each status's prior depends on the others', so they are found by iteration.
# Lives are measured on this share of the objects, the earliest. Later ones have not had the time
# to show how long they take.
_EARLY_SHARE = 0.25
_THREADS = 2  # NumPy frees the interpreter for about half of a fit, so more would only queue.


@dataclass(frozen=True)
class Tails:
    """A cure model of every status, as of `now`.

    Attributes:
        pace: The process's time scales.
        priors: (statuses, explanations). The prior that each status was given.
        hazards: (statuses, fine bins). The chance of leaving in each bin, once it is reached.
    """

    now: float
    pace: Pace
    priors: Floats
    hazards: Floats

    @classmethod
    def of(cls, known: Stays, timed: Stays, now: float, is_ending: Flags) -> "Tails":
        """Fit on the `timed` stays: those of the `known` objects whose length can be told."""
        status_count = len(is_ending)
        seconds = timed.seconds_by(now)
        moved, resting = count_by_bin(timed.status, seconds, ~timed.has_moved, status_count)
        if not moved.any():  # Such a log may just not record moves, so its silences show nothing.
            resting[:] = 0
        pace = Pace.of(
            moved[~is_ending].sum(axis=0),
            _early_lives(known, is_ending),
            default_wait=seconds.max(initial=DAY),
        )
        # Rare statuses often have the same counts, which need only one fit.
        counts, kind = np.unique(np.stack([moved, resting], axis=1), axis=0, return_inverse=True)
        with ThreadPoolExecutor(_THREADS) as threads:
            fits = threads.map(lambda pair: fit_cure(pair[0], pair[1], pace).curves(), counts)
            curves = np.array(list(fits))[kind]

        priors = np.tile(_ENDING_PRIOR, (status_count, 1))
        priors[~is_ending] = _pooled_priors(curves[~is_ending, :, 0])
        is_sent_back = dead_ends(known.object_number, known.status, status_count) & ~is_ending
        priors[is_sent_back] = _SENT_BACK_PRIOR
        return cls(now, pace, priors, np.array(list(map(_fine_hazard, curves, priors))))

    def refitted(self, stays: Stays) -> Floats:
        """The row of `hazards` for some stays of one status, fitted on them alone."""
        one_status = np.zeros_like(stays.status)
        [moved], [resting] = count_by_bin(
            one_status, stays.seconds_by(self.now), ~stays.has_moved, 1
        )
        curves = fit_cure(moved, resting, self.pace).curves()
        return _fine_hazard(curves, self.priors[stays.status[0]])


def _early_lives(known: Stays, is_ending: Flags) -> Floats:
    """The seconds from start to first ending, or else to latest move, of the earliest objects."""
    ends = known[is_ending[known.status] | known.is_last]
    is_objects_first = np.diff(ends.object_number, prepend=-1) != 0
    ends = ends[is_objects_first]
    if len(ends):
        ends = ends[ends.started_at <= np.quantile(ends.started_at, _EARLY_SHARE)]
    return ends.entered_at - ends.started_at


def _pooled_priors(likelihoods: Floats) -> Floats:
    """Each working status's prior, from all their `likelihoods` (statuses, explanations).

    Where held stays never end in other statuses, a silence in this one is sooner believed to be for
    good. Statuses in which none are held say nothing about that.
    """
    priors = np.tile(_WORKING_PRIOR, (len(likelihoods), 1))
    some_held = slice(SOME_SLOW, None)
    for _ in range(_POOLING_ROUNDS):
        posteriors = row_shares(priors * likelihoods)[:, some_held]
        of_other_statuses = posteriors.sum(axis=0) - posteriors
        shares = row_shares(_WORKING_PRIOR_STRENGTH * _WORKING_PRIOR[some_held] + of_other_statuses)
        priors[:, some_held] = (1 - _WORKING_PRIOR[NONE_HELD]) * shares
    return priors


def _fine_hazard(curves: Floats, prior: Floats) -> Floats:
    """The hazard in each fine bin of the posterior mean of `Cure.curves`."""
    survival = prior @ curves / (prior @ curves[:, 0])
    cumulative_hazard = np.interp(FINE_BOUNDS, BOUNDS, -np.log(np.maximum(survival, 1e-300)))
    return np.maximum(-np.expm1(-np.diff(cumulative_hazard)), 0)
