"""The likelihood of the p1 model, pair by pair. Every array is (actors, actors).

A pair is k trials, each of which is empty, i>j, j>i or mutual. Only how many trials went each way
is seen, and a direction may not be seen at all. With k = 1 this is plain p1.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from python_models.arrays import Flags, Floats


@dataclass(frozen=True)
class Chances:
    """Of one trial: i>j at all, both ways, and the log of the normaliser."""

    out: Floats
    both: Floats
    log_total: Floats

    @classmethod
    def of(cls, u: Floats, rho: Floats | float) -> "Chances":
        odds = np.exp(np.clip(u, -60, 60))
        mutual = odds * odds.T * np.exp(np.clip(rho, -60, 60))
        total = 1 + odds + odds.T + mutual
        return cls((odds + mutual) / total, mutual / total, np.log(total))

    def given_reverse(self, reverse: Floats) -> Floats:
        """P(i>j) in a trial, given the share of trials that went j>i."""
        back = np.clip(self.out.T, 1e-300, 1 - 1e-15)
        return np.clip(
            reverse * self.both / back + (1 - reverse) * (self.out - self.both) / (1 - back), 0, 1
        )


@dataclass(frozen=True)
class Slopes:
    """The log-likelihood, its gradient in u_ij and rho_ij, and the information between u_ij and
    itself (`uu`), u_ji (`uv`) and rho_ij (`ur`), and between rho_ij and itself (`rr`)."""

    log_likelihood: float
    u: Floats
    rho: Floats
    uu: Floats
    uv: Floats
    ur: Floats
    rr: Floats


def slopes(ties: Floats, is_seen: Flags, u: Floats, rho: Floats, trials: int) -> Slopes:
    """`is_seen` is by sender."""
    chances = Chances.of(u, rho)
    p, m = chances.out, chances.both
    is_whole = np.outer(is_seen, is_seen) * (1.0 - np.eye(len(ties)))
    log_ways, mutual, doubt = _mutual_trials(ties, rho, trials)
    size = trials * is_whole
    score = float((is_whole * (ties * u + (log_ways - trials * chances.log_total) / 2)).sum())
    result = Slopes(
        score,
        is_whole * ties - size * p,
        is_whole * mutual - size * m,
        size * p * (1 - p),
        size * (m - p * p.T),
        size * m * (1 - p),
        size * m * (1 - m) - is_whole * doubt,
    )
    if is_seen.all():
        return result
    # With j>i summed out, i>j is binomial. Its log odds move with u_ij, u_ji and rho by 1, v and r.
    is_half = np.outer(is_seen, ~is_seen) * 1.0
    p = np.clip(p, 1e-300, 1 - 1e-15)
    r = m / p
    v = r - (p.T - m) / (1 - p)
    residual, variance = is_half * (ties - trials * p), is_half * trials * p * (1 - p)
    return Slopes(
        score
        + float((is_half * (special.xlogy(ties, p) + special.xlog1py(trials - ties, -p))).sum()),
        result.u + residual + (residual * v).T,
        result.rho + residual * r + (residual * r).T,
        result.uu + variance + (variance * v**2).T,
        result.uv + variance * v + (variance * v).T,
        result.ur + variance * r + (variance * v * r).T,
        result.rr + variance * r**2 + (variance * r**2).T,
    )


def _mutual_trials(ties: Floats, rho: Floats, trials: int) -> tuple[Floats, Floats, Floats]:
    """The unseen count of mutual trials is noncentral hypergeometric: its log normaliser, mean and variance."""
    log_ways, mean, variance = np.zeros((3, *ties.shape))
    pairs = np.nonzero(ties * ties.T)
    out, back, count = ties[pairs][:, None], ties.T[pairs][:, None], np.arange(trials + 1)
    cells = np.stack(
        np.broadcast_arrays(count, out - count, back - count, trials - out - back + count)
    )
    log_terms = np.where(
        (cells >= 0).all(axis=0),
        rho[pairs][:, None] * count - special.gammaln(np.abs(cells) + 1).sum(axis=0),
        -np.inf,
    )
    shares = special.softmax(log_terms, axis=1)
    log_ways[pairs], mean[pairs] = special.logsumexp(log_terms, axis=1), shares @ count
    variance[pairs] = shares @ count**2 - mean[pairs] ** 2
    return log_ways, mean, variance
