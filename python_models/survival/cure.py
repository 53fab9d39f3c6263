"""The share of stays that never end: a mixture cure model of the longest waits.

Up to the last few dozen moves, a status's life table speaks for itself (Kaplan-Meier). Only the
stays that outlast those are modelled, as in the peaks-over-threshold method. Most of them end after
a lognormal or log-logistic wait. A share may be held apart: for good, or only for long, as tickets
are that wait for a release or a clean-up. A silence therefore counts as "never" only once it is
long by the measure of the status and of the whole process.

Every parameter is averaged over a grid.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from python_models.arrays import Floats, Ints, ratio
from python_models.survival.bins import BOUNDS, DAY, MIDDLE, wait_bin
from python_models.survival.life_table import at_risk

# What may explain the stays that outlast the rest. A prior has a weight for each, in this order.
EXPLANATIONS = ("none are held", "some are held for long", "some never end", "most never end")
NONE_HELD, SOME_SLOW, SOME_NEVER, MOST_NEVER = range(len(EXPLANATIONS))

# The tail starts where this many moves remain: half of them all, within these bounds.
_FEWEST_TAIL_MOVES, _MOST_TAIL_MOVES = 12, 50

# Curves of the ordinary wait: the spread of its logarithm, and its median in such spreads from the
# middle of the tail's moves. A "doubt" is the standard deviation of a normal prior, in logarithms.
_SPREADS = np.geomspace(0.12, 4, 10)
_MEDIAN_OFFSETS = np.linspace(-4, 3, 15)
_USUAL_SPREAD, _SPREAD_DOUBT = 1.3, 0.7
_MEDIAN_DOUBT = 2.5  # As a rule, a status's median is within a factor of 12 of the process's.
_BODY_DOUBT = 0.7  # In spreads: how far a curve may disagree with the stays before the tail.
_LOGISTIC_PER_NORMAL = 1.7  # Gives a logistic curve about the width of a standard normal one.

# The shares of the tail's stays that are held apart: none, then evenly spaced in log odds.
_HELD_SHARES = np.append(0, special.expit(np.arange(-5, 8.1, 0.5)))
# The medians of slow stays reach this far, in logarithms, below a life and above a clean-up's time.
_SLOW_COUNT, _SLOW_BELOW, _SLOW_ABOVE = 12, 1.2, 2.0
_SLOW_DOUBT, _SLOW_SPREAD = 0.65, 0.25
# A few forgotten stays wait for a clean-up. As large a share as this is held by the process itself.
_LARGE_SHARE = 0.3
# The kinds of held stay: slow ones, the same with half of them held for good, and all for good.
_NEVER_BY_KIND = np.repeat([0, 0.5, 1], [_SLOW_COUNT, _SLOW_COUNT, 1])
_HALF_SLOW_PRIOR = 0.25  # Where some never end, the chance that as many others are only slow.

_LONG_LIFE_SHARE = 0.9  # "An object's life" is this quantile of the objects' lives.
_YEAR = 365 * DAY
_LOG_BOUNDS = np.log(np.maximum(BOUNDS, 1e-9))
_LOG_MIDDLE = np.log(np.maximum(MIDDLE, 1e-9))


@dataclass(frozen=True)
class Pace:
    """A process's sense of time: the mean log seconds of its completed stays, and the seconds for
    which its longer-lived objects keep moving."""

    log_wait: float
    life_seconds: float

    @classmethod
    def of(cls, moved: Floats, lives: Floats, *, default_wait: float = DAY) -> "Pace":
        """`moved` counts completed stays by bin, and `lives` are the seconds for which objects kept
        moving. Until something has moved, a wait is taken to be `default_wait` seconds."""
        total, lives = moved[1:].sum(), lives[lives >= 1]
        log_wait = float(moved[1:] @ _LOG_MIDDLE[1:] / total if total else np.log(default_wait))
        life = float(np.quantile(lives, _LONG_LIFE_SHARE)) if len(lives) else 0
        return cls(log_wait, max(life, float(np.exp(log_wait))))

    @property
    def clean_up_seconds(self) -> float:
        """How long forgotten stays wait for a clean-up. That also follows the calendar, so in a
        quick process this is the geometric mean of a life and a year."""
        return max(self.life_seconds, float(np.sqrt(self.life_seconds * _YEAR)))

    @property
    def slow_log_medians(self) -> Floats:
        least, most = np.log([self.life_seconds, self.clean_up_seconds])
        return np.linspace(least - _SLOW_BELOW, most + _SLOW_ABOVE, _SLOW_COUNT)


@dataclass(frozen=True)
class Cure:
    """One status's stays, weighed against every combination of the parameters.

    `body` is the chance of lasting to each of the bins' bounds, up to the start of the tail. From
    there on, `ordinary` (curves, bounds) and `held` (kinds, bounds) are the same for the two parts
    of the mixture. `weights` (shares, kinds, curves) is the likelihood times the prior within each
    of EXPLANATIONS, and `explanation` (shares, kinds) says which one that is.
    """

    body: Floats
    ordinary: Floats
    held: Floats
    weights: Floats
    explanation: Ints

    def curves(self) -> Floats:
        """Under each of EXPLANATIONS, the chance that a stay lasts to each of the bins' bounds,
        times that explanation's likelihood. So the first column is the likelihood, and the last
        over the first is the chance of never ending."""
        curves = []
        for explanation in range(len(EXPLANATIONS)):
            weights = self.weights * (self.explanation == explanation)[:, :, None]
            by_curve = (1 - _HELD_SHARES) @ weights.sum(axis=1)
            by_kind = _HELD_SHARES @ weights.sum(axis=2)
            tail = by_curve @ self.ordinary + by_kind @ self.held
            curves.append(np.append(self.body[:-1] * tail[0], self.body[-1] * tail))
        return np.array(curves)

    def chance_that_most_outlast(self, seconds: float, prior: Floats) -> float:
        """The probability that over half of all stays last longer than `seconds`."""
        bound = max(int(wait_bin(seconds)) + 1 - len(self.body), 0)
        share = _HELD_SHARES[:, None, None]
        lasting = (1 - share) * self.ordinary[:, bound] + share * self.held[:, bound, None]
        posterior = self.weights * prior[self.explanation][:, :, None]
        return float(posterior[self.body[-1] * lasting > 0.5].sum() / posterior.sum())


def fit_cure(moved: Floats, resting: Floats, pace: Pace) -> Cure:
    """Fit one status's counts of completed and of open stays, by bin."""
    start = _tail_start(moved)
    body = _body_survival(moved, resting, start)
    ordinary, curve_prior = _ordinary_curves(moved, start, body[-1] / body[1], pace)
    held = _held_curves(start, pace)
    explanation, held_prior = _explanations(_HELD_SHARES * body[-1], pace)
    log_posterior = _log_likelihood(moved[start:], resting[start:], ordinary, held)
    log_posterior += np.log(held_prior)[:, :, None] + curve_prior[:, None]
    return Cure(body, ordinary, held, np.exp(log_posterior - log_posterior.max()), explanation)


def _tail_start(moved: Floats) -> int:
    """The tail's first bin. Moves that took under a second are never in it."""
    wanted = np.clip(moved[1:].sum() / 2, _FEWEST_TAIL_MOVES, _MOST_TAIL_MOVES)
    remaining = np.cumsum(moved[::-1])[::-1]
    return int(np.clip((remaining > wanted).sum(), 1, len(moved) - 1))


def _body_survival(moved: Floats, resting: Floats, start: int) -> Floats:
    """Kaplan-Meier at the bounds up to `start`, leaving room for a stay longer than all so far."""
    hazard = ratio(moved, at_risk(moved, resting) + 0.5)[:start]
    return np.append(1, np.cumprod(1 - hazard))


def _ordinary_curves(
    moved: Floats, start: int, reaching: float, pace: Pace
) -> tuple[Floats, Floats]:
    """Survival from the tail's start on (curves, bounds), and the log prior (shares, curves).

    `reaching` is the share that gets as far as the tail, of stays that last a second or more.
    """
    in_tail = moved[start:]
    if in_tail.any():
        centre = _LOG_MIDDLE[start + np.searchsorted(np.cumsum(in_tail), in_tail.sum() / 2)]
    elif start > 1:
        centre = _LOG_BOUNDS[start]
    else:
        centre = pace.log_wait
    spread = np.repeat(_SPREADS, len(_MEDIAN_OFFSETS))
    median = centre + np.tile(_MEDIAN_OFFSETS, len(_SPREADS)) * spread
    ahead = (median[:, None] - _LOG_BOUNDS[start:]) / spread[:, None]
    lognormal, log_logistic = (
        special.log_ndtr(ahead),
        special.log_expit(_LOGISTIC_PER_NORMAL * ahead),
    )
    log_survival = np.vstack([lognormal, log_logistic])

    # A curve on which far more stays reach the tail than really did would be too slow beyond it.
    ordinary_reaching = reaching * (1 - _HELD_SHARES) / (1 - reaching * _HELD_SHARES)
    excess = np.maximum(ahead[:, 0] - special.ndtri(np.minimum(ordinary_reaching, 1))[:, None], 0)
    log_prior = (
        np.log(spread)  # The medians' spacing.
        - 0.5 * ((median - pace.log_wait) / _MEDIAN_DOUBT) ** 2
        - 0.5 * (np.log(spread / _USUAL_SPREAD) / _SPREAD_DOUBT) ** 2
        - 0.5 * (excess / _BODY_DOUBT) ** 2
    )
    return _from_start(log_survival), special.log_softmax(np.tile(log_prior, 2), axis=1)


def _held_curves(start: int, pace: Pace) -> Floats:
    """Survival of the stays that are held apart, from the tail's start on, as (kinds, bounds)."""
    median = pace.slow_log_medians
    slow = _from_start(special.log_ndtr((median[:, None] - _LOG_BOUNDS[start:]) / _SLOW_SPREAD))
    never = _NEVER_BY_KIND[:, None]
    return never + (1 - never) * np.vstack([slow, slow, slow[:1]])


def _from_start(log_survival: Floats) -> Floats:
    return np.exp(log_survival - log_survival[:, :1])


def _explanations(held: Floats, pace: Pace) -> tuple[Ints, Floats]:
    """Which of EXPLANATIONS each share and kind is, and its prior given that one.

    `held` are the _HELD_SHARES as shares of all the status's stays.
    """
    never = np.outer(held, _NEVER_BY_KIND)
    explanation = np.select([never > 0.5, never > 0], [MOST_NEVER, SOME_NEVER], SOME_SLOW)
    explanation[0] = NONE_HELD
    usual = np.interp(held, [0, _LARGE_SHARE], np.log([pace.clean_up_seconds, pace.life_seconds]))
    departure = (pace.slow_log_medians - usual[:, None]) / _SLOW_DOUBT
    by_median = special.softmax(-0.5 * departure**2, axis=1)
    # If nearly all stays were slow, that would just be the ordinary wait.
    slow = by_median * ((1 - held**2) ** 2)[:, None]
    half_slow = by_median * (1 - held)[:, None] * _HALF_SLOW_PRIOR
    for_good = np.full(len(held), 1 - _HALF_SLOW_PRIOR)
    # About half of the shares belong to each explanation.
    prior = np.column_stack([slow, half_slow, for_good]) / (len(held) / 2)
    prior[0] = 1 / len(_NEVER_BY_KIND)
    return explanation, prior


def _log_likelihood(moved: Floats, resting: Floats, ordinary: Floats, held: Floats) -> Floats:
    """(shares, kinds, curves). An open stay is taken to be halfway through its bin."""

    def chances(survival: Floats) -> Floats:
        leaving = survival[:, :-1] - survival[:, 1:]
        lasting = np.sqrt(survival[:, :-1]) * np.sqrt(survival[:, 1:])
        seen = np.vstack([leaving.T[moved > 0], lasting.T[resting > 0]])
        return np.maximum(seen, 1e-30).astype(np.float32)  # Single precision is much quicker.

    counts = np.append(moved[moved > 0], resting[resting > 0]).astype(np.float32)
    of_ordinary, of_held = chances(ordinary)[:, None, :], chances(held)[:, :, None]
    by_share = [
        np.einsum("b,bkc->kc", counts, np.log((1 - share) * of_ordinary + share * of_held))
        for share in _HELD_SHARES.tolist()
    ]
    return np.array(by_share, dtype=float)
