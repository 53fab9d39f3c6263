"""The share of stays that never end by themselves.

A stay either never ends, or ends after a wait whose logarithm is normal or, with a far heavier
tail, Student's t. So a long tail of open stays is taken for "never" only when slow moves cannot
explain it. All parameters are averaged over a grid.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from python_models.arrays import Floats, row_shares
from python_models.survival.bins import BOUNDS, MIDDLE

_SPREADS = np.geomspace(0.07, 4, 19)
_OFFSETS = np.sinh(np.linspace(-1.2, 2.4, 31))
_QUICK_SHARE = 0.4
_LOG_BOUNDS = np.log(np.maximum(BOUNDS, 1e-9))
_LOG_MIDDLE = np.log(np.maximum(MIDDLE, 1e-9))


@dataclass(frozen=True)
class CureFit:
    """`posterior` over `shares`. At each of the bins' bounds, `survival` is the chance that a stay
    lasts so long, and `never` the chance that one that has will never end."""

    shares: Floats
    posterior: Floats
    survival: Floats
    never: Floats

    @property
    def mean(self) -> float:
        return float(self.shares @ self.posterior)

    def probability_above(self, share: float) -> float:
        return float(self.posterior[self.shares > share].sum())


def typical_log_wait(moved: Floats) -> float:
    """The mean log seconds of completed stays that took a second or more; one day if there are none."""
    total = moved[1:].sum()
    return float(moved[1:] @ _LOG_MIDDLE[1:] / total) if total else float(np.log(86_400))


def fit_cure(
    moved: Floats,
    resting: Floats,
    *,
    shares: Floats,
    prior: Floats,
    usual_log_wait: float,
    most_evidence: float,
) -> CureFit:
    """Fit counts of completed and open stays by bin. Moves that took under a second are left out.

    No real wait is exactly lognormal, so the counts are scaled down to at most `most_evidence`,
    and the quickest moves count only as quick: it is the tail that matters.
    """
    moved = np.append(0, moved[1:])
    scale = min(1, most_evidence / max(moved.sum() + resting.sum(), 1))
    quick = int(np.searchsorted(np.cumsum(moved), _QUICK_SHARE * moved.sum()))
    middle = np.searchsorted(np.cumsum(moved), 0.5 * moved.sum())
    centre = _LOG_MIDDLE[middle] if moved.any() else usual_log_wait
    # In units of the spread, finest near the completed stays and reaching far beyond them.
    spread = np.repeat(_SPREADS, len(_OFFSETS))
    unit = spread if moved.any() else 2
    location = centre + np.tile(_OFFSETS, len(_SPREADS)) * unit
    log_prior = (
        np.log(np.tile(np.gradient(_OFFSETS), len(_SPREADS)) * unit)
        - 0.5 * ((location - usual_log_wait) / 2.5) ** 2
        - np.log(spread / 1.3) ** 2
    )
    ahead = (location[:, None] - _LOG_BOUNDS) / spread[:, None]
    heavy = 0.5 + ahead / (2 * np.sqrt(2 + ahead**2))  # Two degrees of freedom.
    waiting = np.maximum(np.vstack([special.ndtr(ahead), heavy]), 1e-200)
    log_prior = np.tile(log_prior, 2)
    slow = np.flatnonzero(moved[quick:]) + quick
    log_moves = np.log(np.maximum(waiting[:, slow] - waiting[:, slow + 1], 1e-12)) @ moved[slow]
    log_moves += np.log(np.maximum(1 - waiting[:, quick], 1e-12)) * moved[:quick].sum()
    # Most curves fit the moves so badly that the open stays cannot redeem them.
    is_viable = scale * (log_moves - log_moves.max()) > -30 - 3 * scale * resting.sum()
    waiting, log_moves, log_prior = waiting[is_viable], log_moves[is_viable], log_prior[is_viable]
    ages = np.flatnonzero(resting)
    never = shares[:, None, None]
    lasting = never + (1 - never) * np.sqrt(waiting[:, ages]) * np.sqrt(waiting[:, ages + 1])
    log_likelihood = (
        log_moves + special.xlog1py(moved.sum(), -shares)[:, None] + np.log(lasting) @ resting[ages]
    )
    joint = special.softmax(scale * log_likelihood + log_prior + np.log(prior)[:, None])
    share, curve = np.nonzero(joint > 1e-4 * joint.max())
    weight, own = row_shares(joint[share, curve]), shares[share, None]
    lasting = own + (1 - own) * waiting[curve]
    never_ending = np.clip(weight @ (own / lasting), 0, 1)
    return CureFit(shares, joint.sum(axis=1), weight @ lasting, never_ending)
