"""The simple forecasts that the backtest scores beside the stay model's.

Each sees only the stays that were `known` at the cut-off.
"""

import numpy as np

from python_models.arrays import Floats, ratio
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays
from python_models.forecast.actuals import actual_counts


def memoryless_move(known: Stays, waiting: Stays, now: float, horizons: Floats) -> Floats:
    """The chance of moving (stays, horizons), if each status has exponential waits."""
    seconds_at_risk = np.bincount(known.status, known.seconds_by(now))
    rate = ratio(np.bincount(known.status, known.has_moved), seconds_at_risk)
    return -np.expm1(-np.outer(rate[waiting.status], horizons))


def kaplan_meier_move(known: Stays, waiting: Stays, now: float, horizons: Floats) -> Floats:
    """The chance of moving (stays, horizons) given the age, by each status's Kaplan-Meier curve."""
    chances = np.zeros((len(waiting), len(horizons)))
    seconds, has_moved = known.seconds_by(now), known.has_moved
    for status in np.unique(waiting.status):
        rows = np.flatnonzero(known.status == status)
        rows = rows[np.lexsort((~has_moved[rows], seconds[rows]))]  # In a tie, moves come first.
        at_risk = np.arange(len(rows), 0, -1)
        survival = np.append(1, np.cumprod(1 - has_moved[rows] / at_risk))
        is_here = waiting.status == status
        ages = now - waiting.entered_at[is_here, None] + np.append(0, horizons)
        lasting = survival[np.searchsorted(seconds[rows], ages, side="right")]
        chances[is_here] = 1 - ratio(lasting[:, 1:], lasting[:, :1])
    return chances


def recent_finish_rate(model: StayModel, known: Stays, horizon: float) -> float:
    """The share of the objects open one horizon ago that has finished since; even odds if none."""
    then = model.now - horizon
    is_ending = model.is_ending[known.status]
    was_open = (known.entered_at <= then) & (known.left_at > then) & ~is_ending
    if not was_open.any():
        return 0.5
    finished_since = known.object_number[(known.entered_at > then) & is_ending]
    return float(np.isin(known.object_number[was_open], finished_since).mean())


def repeat_last_period(
    model: StayModel, known: Stays, horizons: Floats, *, includes_arrivals: bool
) -> Floats:
    """Counts (horizons, quantities), if each changes as it did over the last such length of time."""

    def at_start_and_end(since: float, horizon: float) -> Floats:
        ends = np.array([0, horizon])
        return actual_counts(model, known, ends, since=since, includes_arrivals=includes_arrivals)

    today, _ = at_start_and_end(model.now, 1)
    forecasts = []
    for horizon in horizons:
        before, after = at_start_and_end(model.now - horizon, horizon)
        forecasts.append(today + (after - before))
    return np.maximum(forecasts, 0)
