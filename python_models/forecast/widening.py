"""Calibrating intervals on the backtest: the least widening that would have made past ones hold."""

import numpy as np

from python_models.arrays import Floats
from python_models.forecast.backtest import TAILS, Replay

_DRIFTS = np.append(0, np.geomspace(0.02, 2, 40))  # The widenings on trial, an eighth apart.
# A widening fitted on a few past dates holds less often on a new one, so it aims above 90%.
_WANTED_COVERAGE = 0.93
# A bound on remaining time should be missed one time in ten. It passes with up to this share of
# misses, plus two binomial standard deviations. A stricter test would widen it more often by chance.
_TOLERATED_MISS_SHARE = 0.12
_MISS_VARIANCE = 0.09  # 0.1 * 0.9
_TOLERATED_DEVIATIONS = 2


def needed_drift(replays: list[Replay], horizons: Floats, now: float) -> Floats:
    """For each horizon, the least drift that would have made the count intervals due by `now` hold.

    A horizon that has none due takes it from its neighbours.
    """
    covered = np.zeros((len(_DRIFTS), len(horizons)))
    judged = np.zeros(len(horizons))
    for replay in replays:
        is_due = replay.cutoff + horizons <= now
        for check in replay.counts:
            is_judged = check.is_telling & is_due[:, None]
            judged += is_judged.sum(axis=1)
            for index, drift in enumerate(_DRIFTS):
                is_covered = check.is_covered(np.full(len(horizons), drift))
                covered[index] += (is_covered & is_judged).sum(axis=1)
    if not judged.any():
        return np.zeros(len(horizons))
    holds = covered >= _WANTED_COVERAGE * judged
    least_drift = np.where(holds.any(axis=0), _DRIFTS[holds.argmax(axis=0)], _DRIFTS[-1])
    return np.interp(horizons, horizons[judged > 0], least_drift[judged > 0])


def needed_tails(replays: list[Replay]) -> tuple[float, float]:
    """The quantiles of remaining time to publish as 10 and 90%, so that a tenth miss on each side."""
    misses = np.zeros((2, len(TAILS)))
    trials = np.zeros((2, len(TAILS)))
    for replay in replays:
        misses += replay.tail_misses
        trials += replay.tail_trials
    by_chance = _TOLERATED_DEVIATIONS * np.sqrt(_MISS_VARIANCE * trials)
    holds = misses <= _TOLERATED_MISS_SHARE * trials + by_chance
    lower, upper = np.where(holds.any(axis=1), holds.argmax(axis=1), len(TAILS) - 1)
    return TAILS[lower], 1 - TAILS[upper]
