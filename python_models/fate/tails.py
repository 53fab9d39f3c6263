"""The smooth life table of each status, which thin data and unseen ages fall back on."""

import numpy as np

from python_models.arrays import Flags, Floats, row_shares
from python_models.fate.hazards import FINE_BOUNDS
from python_models.fate.stays import Stays
from python_models.survival.bins import BIN_COUNT, BOUNDS, wait_bin
from python_models.survival.cure import CureFit, fit_cure, typical_log_wait

_WORKING_SHARES = np.array(
    [0, 0.001, 0.003, 0.006, 0.01, 0.02, 0.035, 0.06, 0.1, 0.17, 0.3, 0.5, 0.8]
)
_WORKING_PRIOR = row_shares(np.array([25, 3, 3, 3, 3, 3, 3, 2.5, 2, 1, 0.5, 0.25, 0.1]))
_ENDING_SHARES = np.array([0, 0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.997, 0.9995])
_MOST_EVIDENCE = 1500


def fit_tails(stays: Stays, now: float, is_terminal: Flags) -> list[CureFit]:
    """A cure model per status. How often other statuses freeze informs each one's prior."""
    counts = np.zeros((2, len(is_terminal), BIN_COUNT))
    bins = wait_bin(np.minimum(stays.left, now) - stays.entered)
    np.add.at(counts, ((stays.next_status < 0).astype(int), stays.status, bins), 1)
    usual = typical_log_wait(counts[0, ~is_terminal].sum(axis=0))

    def fit(status: int, shares: Floats, prior: Floats) -> CureFit:
        return fit_cure(
            *counts[:, status],
            shares=shares,
            prior=prior,
            usual_log_wait=usual,
            most_evidence=_MOST_EVIDENCE,
        )

    working = np.flatnonzero(~is_terminal).tolist()
    alone = {status: fit(status, _WORKING_SHARES, _WORKING_PRIOR).posterior for status in working}
    pooled = sum(alone.values(), 3 * _WORKING_PRIOR)
    return [
        fit(status, _ENDING_SHARES, np.ones(len(_ENDING_SHARES)))
        if is_terminal[status]
        else fit(status, _WORKING_SHARES, row_shares(pooled - alone[status]))
        for status in range(len(is_terminal))
    ]


def smooth_hazard(cure: CureFit) -> Floats:
    """The chance of leaving in each fine bin."""
    cumulative = np.interp(FINE_BOUNDS, BOUNDS, -np.log(np.maximum(cure.survival, 1e-300)))
    return np.clip(-np.expm1(-np.diff(cumulative)), 0, 0.5)
