"""Which statuses begin and end a process."""

import numpy as np

from python_models.arrays import Flags, Floats, ratio, row_shares
from python_models.survival.cure import fit_cure, typical_log_wait

_SHARES = np.array([0, 0.02, 0.05, *np.arange(0.1, 0.96, 0.05), 0.98, 0.998])
# Most statuses are left by nearly all, a third are left by nearly none, and a few lie between.
_PRIOR = np.array([0.3, 0.15, 0.07, *np.full(len(_SHARES) - 5, 0.007), 0.08, 0.27])
_LEAST_START_SHARE = 0.02
_LEAST_RESTING_SHARE = 0.1
_MOSTLY = 0.8


def initial_statuses(first_counts: Floats) -> Flags:
    """The statuses in which a fair share of objects truly start."""
    return (row_shares(first_counts) >= _LEAST_START_SHARE) | (first_counts == first_counts.max())


def infer_endings(moved: Floats, resting: Floats, false_ends: Floats) -> tuple[Flags, Floats]:
    """Whether each status is terminal, and the share of its stays that end there for good.

    `moved` (statuses, bins) counts stays that left along real edges, and `resting` the open ones
    by age. `false_ends` is how many of the latter are expected to be wrongly recorded last rows.

    Moves that took under a second are passed over: where several closing statuses are stamped at once in
    any order, each is an ending.
    """
    # Wrong last rows belong to objects that finished long ago, so they are taken from the oldest.
    older = np.cumsum(resting[:, ::-1], axis=1)[:, ::-1]
    resting = np.clip(older - false_ends[:, None], 0, resting)
    resting_share = ratio(resting.sum(axis=1), resting.sum(axis=1) + moved.sum(axis=1))
    is_never_left = (moved.sum(axis=1) == 0) & (resting_share > 0)
    usual = typical_log_wait(moved.sum(axis=0))
    is_terminal, share = np.zeros(len(moved), dtype=bool), np.full(len(moved), np.nan)
    for status in np.flatnonzero(resting_share >= _LEAST_RESTING_SHARE):
        fit = fit_cure(
            moved[status],
            resting[status],
            shares=_SHARES,
            prior=_PRIOR,
            usual_log_wait=usual,
            most_evidence=400,
        )
        share[status] = fit.mean
        needed = 0.5 if is_never_left[status] else 0.95
        is_terminal[status] = fit.probability_above(0.4) > needed
    return (is_terminal if is_terminal.any() else is_never_left), share


def after_endings(moves: Floats, is_declared: Flags, is_terminal: Flags) -> Flags:
    """Statuses that only carry finished objects from a declared ending on to a later one."""
    into, onward = row_shares(moves.T), row_shares(moves)
    follows, precedes = is_declared, is_terminal & ~is_declared
    for _ in range(len(moves) if is_declared.any() else 0):
        follows = follows | (into @ follows >= _MOSTLY)
        precedes = (precedes | (onward @ precedes >= _MOSTLY)) & ~is_declared
    return follows & precedes
