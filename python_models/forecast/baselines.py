"""Simple chances that an open stay ends within each horizon, (stays, horizons), to be beaten."""

import numpy as np

from python_models.arrays import Floats, ratio
from python_models.fate.stays import Stays


def memoryless_move(known: Stays, waiting: Stays, now: float, horizons: Floats) -> Floats:
    """One constant rate per status."""
    seconds = np.bincount(known.status, np.minimum(known.left, now) - known.entered)
    rate = ratio(np.bincount(known.status, known.next_status >= 0), seconds)
    return -np.expm1(-np.outer(rate[waiting.status], horizons))


def kaplan_meier_move(known: Stays, waiting: Stays, now: float, horizons: Floats) -> Floats:
    """Each status's Kaplan-Meier curve on exact times, given the stay's age."""
    move = np.zeros((len(waiting), len(horizons)))
    seconds, is_open = np.minimum(known.left, now) - known.entered, known.next_status < 0
    for status in np.unique(waiting.status):
        own = np.flatnonzero(known.status == status)
        own = own[np.lexsort((is_open[own], seconds[own]))]
        survival = np.append(1, np.cumprod(1 - ~is_open[own] / np.arange(len(own), 0, -1)))
        ages = now - waiting.entered[waiting.status == status, None] + np.append(0, horizons)
        lasting = survival[np.searchsorted(seconds[own], ages, side="right")]
        move[waiting.status == status] = 1 - ratio(lasting[:, 1:], lasting[:, :1])
    return move
