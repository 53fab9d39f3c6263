"""Life tables with competing exits (Kaplan-Meier and Aalen-Johansen, on binned times)."""

import numpy as np

from python_models.arrays import Floats, ratio, tail_sums


def at_risk(moved: Floats, cut_off: Floats) -> Floats:
    """The stays that reach each bin (last axis), from those that moved or were cut off in each.

    A stay that is cut off in a bin counts for half there: the actuarial adjustment.
    """
    return tail_sums(moved + cut_off) - cut_off / 2


def exit_mass(moved: Floats, cut_off: Floats) -> Floats:
    """The Aalen-Johansen chance of leaving by each exit in each bin, as (exits, bins).

    `moved` counts completed stays (exits, bins), and `cut_off` open ones (bins,).
    """
    hazard = ratio(moved, at_risk(moved.sum(axis=0), cut_off))
    reaching = np.append(1, np.cumprod(1 - hazard.sum(axis=0))[:-1])
    return hazard * reaching
