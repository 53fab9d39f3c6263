"""The share of stays that never end: a Bayesian mixture cure model of the longest waits.

Up to the last few dozen moves, a status's life table speaks for itself (Kaplan-Meier). That part is
the *body*. Only the stays that outlast it, the *tail*, are modelled, as in the peaks-over-threshold
method. They are a mixture of two parts:

- *Ordinary* stays end after a lognormal or log-logistic wait. A *curve* is one such distribution.
- A *share* may be *held* apart: for good, or only for long (*slow*), as tickets are that wait for a
  release or a clean-up. A *kind* is one distribution of the held stays' waits.

A silence therefore counts as "never" only once it is long by the measure of the status and of the
whole process. The posterior is computed on a grid of (shares, kinds, curves), and averaged over it.
A finer grid would be smoother, and slower in proportion.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from python_models.arrays import Floats, Ints, ratio, tail_sums
from python_models.survival.bins import BOUNDS, DAY, MIDDLE, wait_bin
from python_models.survival.life_table import at_risk

# What may explain the stays that outlast the rest. A prior has a chance for each, in this order.
EXPLANATIONS = ("none are held", "some are held for long", "some never end", "most never end")
NONE_HELD, SOME_SLOW, SOME_NEVER, MOST_NEVER = range(len(EXPLANATIONS))

# The tail starts where half of all moves remain, but within these bounds. More moves pin its curve
# down better, and fewer leave more to the life table, which assumes no shape.
_FEWEST_TAIL_MOVES = 12
_MOST_TAIL_MOVES = 50
# Added to the stays at risk in the body, to leave room for a stay longer than all so far.
_UNSEEN_STAY = 0.5

# The grid of ordinary curves. A spread is the standard deviation of the log wait, and a median lies
# so many spreads from the middle of the tail's moves.
_SPREADS = np.geomspace(0.12, 4, 10)
_MEDIAN_OFFSETS = np.linspace(-4, 3, 15)
_LOGISTIC_PER_NORMAL = 1.7  # Gives a logistic curve about the width of a standard normal one.
# The curves' priors are normal, in logarithms. Wider ones would follow a few moves more readily.
_USUAL_SPREAD = 1.3
_SPREAD_PRIOR_SD = 0.7
_MEDIAN_PRIOR_SD = 2.5  # As a rule, a status's median is within a factor of 12 of the process's.
_BODY_PRIOR_SD = 0.7  # In spreads: how far a curve may disagree with the stays before the tail.

# The grid of shares of the tail's stays that are held: none, then evenly spaced in log odds.
_HELD_SHARES = np.append(0, special.expit(np.arange(-5, 8.1, 0.5)))

# The grid of slow stays' medians reaches, in logarithms, from below a life to above a clean-up.
_SLOW_MEDIAN_COUNT = 12
_SLOW_BELOW_LIFE = 1.2
_SLOW_ABOVE_CLEAN_UP = 2.0
_SLOW_MEDIAN_PRIOR_SD = 0.65  # With a wider prior, a silence would take longer to mean "never".
_SLOW_SPREAD = 0.25  # So would it with a wider spread of the slow stays' log waits.
# A few forgotten stays wait for a clean-up. As large a share as this is held by the process itself.
_LARGE_SHARE = 0.3
# The grid of kinds, as the share of each that never ends: slow stays of every median, the same with
# half of them held for good, and all held for good.
_NEVER_BY_KIND = np.repeat([0, 0.5, 1], [_SLOW_MEDIAN_COUNT, _SLOW_MEDIAN_COUNT, 1])
_HALF_SLOW_PRIOR = 0.25  # Where some never end, the chance that as many others are only slow.

_LONG_LIFE_SHARE = 0.9  # "An object's life" is this quantile of the objects' lives.
_YEAR = 365 * DAY
_LOG_BOUNDS = np.log(np.maximum(BOUNDS, 1e-9))
_LOG_MIDDLE = np.log(np.maximum(MIDDLE, 1e-9))
_LEAST_CHANCE = 1e-30  # Keeps a logarithm finite in single precision.


@dataclass(frozen=True)
class Pace:
    """A process's time scales, on which the priors of all its statuses are centred.

    Attributes:
        log_wait: The mean logarithm of the seconds that its completed stays lasted.
        life_seconds: How long its longer-lived objects keep moving.
    """

    log_wait: float
    life_seconds: float

    @classmethod
    def of(cls, moved: Floats, lives: Floats, *, default_wait: float = DAY) -> "Pace":
        """Measure the scales, leaving out all that took under a second.

        `moved` counts completed stays by bin, and `lives` are the seconds for which objects kept
        moving. Until something has moved, a wait is taken to be `default_wait` seconds.
        """
        move_count = moved[1:].sum()
        if move_count:
            log_wait = float(moved[1:] @ _LOG_MIDDLE[1:] / move_count)
        else:
            log_wait = float(np.log(default_wait))
        lives = lives[lives >= 1]
        life = float(np.quantile(lives, _LONG_LIFE_SHARE)) if len(lives) else 0
        return cls(log_wait, max(life, float(np.exp(log_wait))))

    @property
    def clean_up_seconds(self) -> float:
        """How long forgotten stays wait for a clean-up.

        That also follows the calendar, so in a quick process it is the geometric mean of a life
        and a year.
        """
        return max(self.life_seconds, float(np.sqrt(self.life_seconds * _YEAR)))

    @property
    def slow_log_medians(self) -> Floats:
        """The grid of slow stays' median waits, in log seconds."""
        log_life, log_clean_up = np.log([self.life_seconds, self.clean_up_seconds])
        return np.linspace(
            log_life - _SLOW_BELOW_LIFE, log_clean_up + _SLOW_ABOVE_CLEAN_UP, _SLOW_MEDIAN_COUNT
        )


@dataclass(frozen=True)
class Cure:
    """One status's stays, weighed against every point of the grid.

    The prior over EXPLANATIONS is left to the caller, who may know more about the status.

    Attributes:
        body: The chance of lasting to each of the bins' bounds, up to the start of the tail.
        ordinary: (curves, bounds). The same from there on, for an ordinary stay of the tail.
        held: (kinds, bounds). The same for a held one.
        evidence: (shares, kinds, curves). Proportional to the likelihood, times the prior within
            the point's explanation.
        explanation: (shares, kinds). Which of EXPLANATIONS each point belongs to.
    """

    body: Floats
    ordinary: Floats
    held: Floats
    evidence: Floats
    explanation: Ints

    def curves(self) -> Floats:
        """(explanations, bounds): the survival under each explanation, times its likelihood.

        So the first column is the likelihood, and the last over the first is the chance of never
        ending.
        """
        curves, over_curves = [], self.evidence.sum(axis=2)
        for explanation in range(len(EXPLANATIONS)):
            is_explained = self.explanation == explanation
            by_curve = np.tensordot((1 - _HELD_SHARES)[:, None] * is_explained, self.evidence)
            by_kind = _HELD_SHARES @ (over_curves * is_explained)
            tail = by_curve @ self.ordinary + by_kind @ self.held
            curves.append(np.append(self.body[:-1] * tail[0], self.body[-1] * tail))
        return np.array(curves)

    def chance_that_most_outlast(self, seconds: float, prior: Floats) -> float:
        """The posterior probability that over half of all stays last longer than `seconds`."""
        bound = max(int(wait_bin(seconds)) + 1 - len(self.body), 0)
        share = _HELD_SHARES[:, None, None]
        lasting = (1 - share) * self.ordinary[:, bound] + share * self.held[:, bound, None]
        posterior = self.evidence * prior[self.explanation][:, :, None]
        return float(posterior[self.body[-1] * lasting > 0.5].sum() / posterior.sum())


def fit_cure(moved: Floats, resting: Floats, pace: Pace) -> Cure:
    """Fit one status's counts of completed and of open stays, by bin."""
    start = _tail_start(moved)
    body = _body_survival(moved, resting, start)
    ordinary, curve_log_prior = _ordinary_curves(moved, start, body[-1] / body[1], pace)
    held = _held_curves(start, pace)
    held_shares_of_all = _HELD_SHARES * body[-1]
    log_posterior = _log_likelihood(moved[start:], resting[start:], ordinary, held)
    log_posterior += (
        np.log(_held_prior(held_shares_of_all, pace))[:, :, None] + curve_log_prior[:, None]
    )
    evidence = np.exp(log_posterior - log_posterior.max())
    return Cure(body, ordinary, held, evidence, _explanations(held_shares_of_all))


def _tail_start(moved: Floats) -> int:
    """The tail's first bin. Moves that took under a second are never in it."""
    wanted = np.clip(moved[1:].sum() / 2, _FEWEST_TAIL_MOVES, _MOST_TAIL_MOVES)
    remaining = tail_sums(moved)
    return int(np.clip((remaining > wanted).sum(), 1, len(moved) - 1))


def _body_survival(moved: Floats, resting: Floats, start: int) -> Floats:
    """Kaplan-Meier at the bounds up to `start`."""
    hazard = ratio(moved, at_risk(moved, resting) + _UNSEEN_STAY)[:start]
    return np.append(1, np.cumprod(1 - hazard))


def _tail_centre(moved: Floats, start: int, pace: Pace) -> float:
    """The log seconds of the tail's median move, or the best guess if it has no moves."""
    in_tail = moved[start:]
    if in_tail.any():
        return _LOG_MIDDLE[start + np.searchsorted(np.cumsum(in_tail), in_tail.sum() / 2)]
    if start > 1:
        return _LOG_BOUNDS[start]
    return pace.log_wait


def _ordinary_curves(
    moved: Floats, start: int, reaching: float, pace: Pace
) -> tuple[Floats, Floats]:
    """Survival from the tail's start on (curves, bounds), and the log prior (shares, curves).

    `reaching` is the share that gets as far as the tail, of stays that last a second or more.
    """
    spread = np.repeat(_SPREADS, len(_MEDIAN_OFFSETS))
    median = _tail_centre(moved, start, pace) + np.tile(_MEDIAN_OFFSETS, len(_SPREADS)) * spread
    spreads_to_median = (median[:, None] - _LOG_BOUNDS[start:]) / spread[:, None]
    lognormal = special.log_ndtr(spreads_to_median)
    log_logistic = special.log_expit(_LOGISTIC_PER_NORMAL * spreads_to_median)
    survival = _from_start(np.vstack([lognormal, log_logistic]))

    # A curve on which far more stays reach the tail than really did would be too slow beyond it.
    ordinary_reaching = reaching * (1 - _HELD_SHARES) / (1 - reaching * _HELD_SHARES)
    observed_spreads = special.ndtri(np.minimum(ordinary_reaching, 1))
    excess = np.maximum(spreads_to_median[:, 0] - observed_spreads[:, None], 0)
    log_prior = (
        np.log(spread)  # The medians' spacing.
        - 0.5 * ((median - pace.log_wait) / _MEDIAN_PRIOR_SD) ** 2
        - 0.5 * (np.log(spread / _USUAL_SPREAD) / _SPREAD_PRIOR_SD) ** 2
        - 0.5 * (excess / _BODY_PRIOR_SD) ** 2
    )
    for_both_families = np.tile(log_prior, 2)
    return survival, special.log_softmax(for_both_families, axis=1)


def _held_curves(start: int, pace: Pace) -> Floats:
    """Survival of the held stays from the tail's start on, as (kinds, bounds)."""
    median = pace.slow_log_medians
    slow = _from_start(special.log_ndtr((median[:, None] - _LOG_BOUNDS[start:]) / _SLOW_SPREAD))
    never = _NEVER_BY_KIND[:, None]
    # The last kind has no slow stays, so any curve will do for it.
    return never + (1 - never) * np.vstack([slow, slow, slow[:1]])


def _from_start(log_survival: Floats) -> Floats:
    """Survival given that the first bound was reached."""
    return np.exp(log_survival - log_survival[:, :1])


def _explanations(held_shares_of_all: Floats) -> Ints:
    """Which of EXPLANATIONS each share and kind is, from the shares of all stays that are held."""
    never = np.outer(held_shares_of_all, _NEVER_BY_KIND)
    explanation = np.select([never > 0.5, never > 0], [MOST_NEVER, SOME_NEVER], SOME_SLOW)
    explanation[0] = NONE_HELD
    return explanation


def _held_prior(held_shares_of_all: Floats, pace: Pace) -> Floats:
    """The prior of each share and kind, given the explanation that it belongs to."""
    share_count = len(held_shares_of_all)
    usual_median = np.interp(
        held_shares_of_all, [0, _LARGE_SHARE], np.log([pace.clean_up_seconds, pace.life_seconds])
    )
    departure = (pace.slow_log_medians - usual_median[:, None]) / _SLOW_MEDIAN_PRIOR_SD
    by_median = special.softmax(-0.5 * departure**2, axis=1)
    # If nearly all stays were slow, that would just be the ordinary wait.
    slow = by_median * ((1 - held_shares_of_all**2) ** 2)[:, None]
    half_slow = by_median * (1 - held_shares_of_all)[:, None] * _HALF_SLOW_PRIOR
    for_good = np.full(share_count, 1 - _HALF_SLOW_PRIOR)
    # About half of the shares belong to each explanation.
    prior = np.column_stack([slow, half_slow, for_good]) / (share_count / 2)
    prior[0] = 1 / len(_NEVER_BY_KIND)  # With none held, all kinds are the same.
    return prior


def _log_likelihood(moved: Floats, resting: Floats, ordinary: Floats, held: Floats) -> Floats:
    """(shares, kinds, curves), in single precision, which is much quicker."""
    counts = np.append(moved[moved > 0], resting[resting > 0]).astype(np.float32)
    if_ordinary = _chances_of_counts(moved, resting, ordinary)[:, None, :]
    if_held = _chances_of_counts(moved, resting, held)[:, :, None]
    # Getting fresh memory for each share would take longer than the arithmetic.
    mixed = np.empty((len(counts), len(held), len(ordinary)), np.float32)
    by_share = []
    for share in _HELD_SHARES.tolist():
        np.add((1 - share) * if_ordinary, share * if_held, out=mixed)
        by_share.append(np.einsum("b,bkc->kc", counts, np.log(mixed, out=mixed)))
    return np.array(by_share, dtype=float)


def _chances_of_counts(moved: Floats, resting: Floats, survival: Floats) -> Floats:
    """The chance of moving in each bin that has moves, then of lasting to each that has open stays.

    There is a column for each row of `survival`. An open stay is taken to be halfway through its bin.
    """
    leaving = survival[:, :-1] - survival[:, 1:]
    lasting = np.sqrt(survival[:, :-1]) * np.sqrt(survival[:, 1:])
    chances = np.vstack([leaving.T[moved > 0], lasting.T[resting > 0]])
    return np.maximum(chances, _LEAST_CHANCE).astype(np.float32)
