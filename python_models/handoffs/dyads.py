"""The likelihood of Holland and Leinhardt's p1 model, pair by pair.

Pairs of actors (dyads) are independent. A pair is k trials, and each is empty, i>j, j>i or mutual,
with chances in proportion to

    1,  exp(u_ij),  exp(u_ji),  exp(u_ij + u_ji + rho_ij).

Only how many trials went each way is seen, and a direction may not be seen at all. With k = 1 this
is plain p1. Arrays are (actors, actors), sender by receiver, so a transpose gives the way back.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from python_models.arrays import Flags, Floats

_LARGEST_LOG_ODDS = 60  # Far beyond any real value. It keeps the product of three odds finite.
# A chance is kept within these, so that both it and its complement can be divided by.
_NEARLY_ZERO, _NEARLY_ONE = 1e-300, 1 - 1e-15


@dataclass(frozen=True)
class Chances:
    """The chances of one trial.

    Attributes:
        out: Of i>j, alone or mutual.
        both: Of a mutual trial.
        log_total: The log of the normalising constant.
    """

    out: Floats
    both: Floats
    log_total: Floats

    @classmethod
    def of(cls, u: Floats, rho: Floats | float) -> "Chances":
        """From the log odds `u` of a tie that is not returned, and the log odds ratio `rho`."""
        odds = np.exp(np.clip(u, -_LARGEST_LOG_ODDS, _LARGEST_LOG_ODDS))
        mutual = odds * odds.T * np.exp(np.clip(rho, -_LARGEST_LOG_ODDS, _LARGEST_LOG_ODDS))
        total = 1 + odds + odds.T + mutual
        return cls((odds + mutual) / total, mutual / total, np.log(total))

    def given_reverse(self, reverse: Floats) -> Floats:
        """P(i>j) in a trial, given the share of trials that went j>i."""
        back = np.clip(self.out.T, _NEARLY_ZERO, _NEARLY_ONE)
        with_reverse = reverse * self.both / back
        without_reverse = (1 - reverse) * (self.out - self.both) / (1 - back)
        return np.clip(with_reverse + without_reverse, 0, 1)


@dataclass(frozen=True)
class Slopes:
    """The log-likelihood, with its gradient and information by pair.

    Attributes:
        log_likelihood: Of all pairs, up to a constant.
        u: The gradient in u_ij.
        rho: The gradient in rho_ij.
        u_u: The information between u_ij and itself.
        u_back: The information between u_ij and u_ji.
        u_rho: The information between u_ij and rho_ij.
        rho_rho: The information between rho_ij and itself.
    """

    log_likelihood: float
    u: Floats
    rho: Floats
    u_u: Floats
    u_back: Floats
    u_rho: Floats
    rho_rho: Floats


def pair_slopes(ties: Floats, is_seen: Flags, u: Floats, rho: Floats, trials: int) -> Slopes:
    """The slopes at `u` and `rho`. Only the ties of senders that are `is_seen` are known."""
    chances = Chances.of(u, rho)
    out, both = chances.out, chances.both
    is_whole = np.outer(is_seen, is_seen) * (1.0 - np.eye(len(ties)))
    seen_trials = trials * is_whole
    log_ways, mutual_mean, mutual_variance = _mutual_trials(ties, rho, trials)
    # Each pair appears as (i, j) and as (j, i), so the terms that the two share are halved.
    log_likelihood = is_whole * (ties * u + (log_ways - trials * chances.log_total) / 2)
    whole_pairs = Slopes(
        log_likelihood=float(log_likelihood.sum()),
        u=is_whole * ties - seen_trials * out,
        rho=is_whole * mutual_mean - seen_trials * both,
        u_u=seen_trials * out * (1 - out),
        u_back=seen_trials * (both - out * out.T),
        u_rho=seen_trials * both * (1 - out),
        # What is not known of the mutual trials is missing information (Louis's identity).
        rho_rho=seen_trials * both * (1 - both) - is_whole * mutual_variance,
    )
    if is_seen.all():
        return whole_pairs
    return _with_half_seen_pairs(whole_pairs, ties, is_seen, chances, trials)


def _with_half_seen_pairs(
    whole_pairs: Slopes, ties: Floats, is_seen: Flags, chances: Chances, trials: int
) -> Slopes:
    """Add the pairs of which only i>j is seen. With j>i summed out, that count is binomial."""
    is_half = np.outer(is_seen, ~is_seen).astype(float)
    out = np.clip(chances.out, _NEARLY_ZERO, _NEARLY_ONE)
    # The binomial's log odds move with u_ij by 1, and with rho_ij and u_ji by these.
    by_rho = chances.both / out
    by_back = by_rho - (out.T - chances.both) / (1 - out)
    residual = is_half * (ties - trials * out)
    variance = is_half * trials * out * (1 - out)
    log_likelihood = is_half * (special.xlogy(ties, out) + special.xlog1py(trials - ties, -out))
    return Slopes(
        log_likelihood=whole_pairs.log_likelihood + float(log_likelihood.sum()),
        u=whole_pairs.u + residual + (residual * by_back).T,
        rho=whole_pairs.rho + residual * by_rho + (residual * by_rho).T,
        u_u=whole_pairs.u_u + variance + (variance * by_back**2).T,
        u_back=whole_pairs.u_back + variance * by_back + (variance * by_back).T,
        u_rho=whole_pairs.u_rho + variance * by_rho + (variance * by_back * by_rho).T,
        rho_rho=whole_pairs.rho_rho + variance * by_rho**2 + (variance * by_rho**2).T,
    )


def _mutual_trials(ties: Floats, rho: Floats, trials: int) -> tuple[Floats, Floats, Floats]:
    """The log normaliser, mean and variance of each pair's unseen count of mutual trials.

    Given the ties each way, that count has Fisher's noncentral hypergeometric distribution with
    the odds ratio exp(rho). It is zero unless there are ties both ways.
    """
    log_ways, mean, variance = np.zeros((3, *ties.shape))
    pairs = np.nonzero(ties * ties.T)
    out = ties[pairs][:, None]
    back = ties.T[pairs][:, None]
    mutual = np.arange(trials + 1)
    # For each possible count, the trials that are mutual, i>j only, j>i only and empty.
    cells = np.stack(
        np.broadcast_arrays(mutual, out - mutual, back - mutual, trials - out - back + mutual)
    )
    log_terms = rho[pairs][:, None] * mutual - special.gammaln(np.abs(cells) + 1).sum(axis=0)
    log_terms = np.where((cells >= 0).all(axis=0), log_terms, -np.inf)
    shares = special.softmax(log_terms, axis=1)
    log_ways[pairs] = special.logsumexp(log_terms, axis=1)
    mean[pairs] = shares @ mutual
    variance[pairs] = shares @ mutual**2 - mean[pairs] ** 2
    return log_ways, mean, variance
