"""Which statuses begin and end a process, from the shape of its flow.

Matrices of `moves` count real edges, as (from, to). `lasting.py` has the evidence of the waits.
"""

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from python_models.arrays import Flags, Floats, Ints, ratio, row_shares
from python_models.flow.absorption import absorption
from python_models.flow.bridges import reachable

_LEAST_START_SHARE = 0.02
_MOSTLY = 0.8
_NEARLY_ALL = 0.9


def initial_statuses(first_counts: Floats) -> Flags:
    """The statuses in which a fair share of objects truly start."""
    return (row_shares(first_counts) >= _LEAST_START_SHARE) | (first_counts == first_counts.max())


def stamped_together(moves: Floats, instant_moves: Floats) -> Flags:
    """Pairs of statuses that follow each other within a second, in either order."""
    is_instant = (moves > 0) & (instant_moves >= _NEARLY_ALL * moves)
    return is_instant & is_instant.T


def dead_ends(owner: Ints, status: Ints, count: int) -> Flags:
    """Which of `count` statuses objects mostly leave for one that they have been in before.

    The stays are in order of their object, `owner`, and then of step.
    """
    is_return = pd.Series(owner * count + status).duplicated().to_numpy()
    is_move = owner[1:] == owner[:-1]
    returns = np.bincount(status[:-1], is_return[1:], count)
    return returns > 0.5 * np.bincount(status[:-1], is_move, count)


def main_resting_place(moves: Floats, resting: Floats, is_terminal: Flags) -> Flags:
    """The status, if any, that holds most of all objects, and that few leave for another ending.

    It is an ending however long those few take. `resting` counts the objects in each status.
    """
    is_main = (row_shares(resting) > 0.5) & (ratio(resting, resting + moves.sum(axis=1)) > _MOSTLY)
    return is_main & (_ends_elsewhere(moves, is_terminal | is_main) < 0.5)


def waiting_places(moves: Floats, resting: Floats, is_terminal: Flags) -> Flags:
    """Would-be endings from which many go back to work, and then mostly end somewhere else.

    So it is with Waiting for customer, or a backlog. Those who stay there have not finished.
    """
    resuming = ratio(moves @ ~is_terminal, resting + moves.sum(axis=1))
    return is_terminal & (resuming > 1 - _MOSTLY) & (_ends_elsewhere(moves, is_terminal) > 0.5)


def _ends_elsewhere(moves: Floats, is_terminal: Flags) -> Floats:
    """The chance that an object that leaves each ending reaches another before it is back."""
    chances = row_shares(moves) @ absorption(moves, is_terminal)
    return chances.sum(axis=1) - np.diag(chances)


def closing_steps(moves: Floats, starts: Floats, is_declared: Flags, is_terminal: Flags) -> Flags:
    """Statuses that only carry finished objects from a declared ending on to a later one.

    Such a status is the usual way on from an ending, is entered from nowhere else, and leads to an
    ending that work does not usually lead to. `starts` counts the objects that begin in each status:
    what follows a status that most begin in is the work itself.
    """
    onward = row_shares(moves)
    into = ratio(moves.T, (moves.sum(axis=0) + starts)[:, None])
    follows_work = moves.sum(axis=0) > starts
    is_closing = reachable(moves > 0, is_declared) & ~is_declared & ~is_terminal
    while True:
        is_done = is_closing | is_declared | is_terminal
        is_left_for_good = is_done & follows_work & (onward @ is_done >= _MOSTLY)
        is_later_ending = is_terminal & (into @ is_done >= 0.5)
        follows = into @ is_left_for_good >= _NEARLY_ALL
        closes = onward @ (is_closing | is_later_ending) >= _MOSTLY
        if (follows & closes)[is_closing].all():
            return is_closing
        is_closing &= follows & closes


def joint_endings(is_together: Flags, resting: Floats, is_terminal: Flags) -> Ints:
    """The status that each one's ending is named after: itself or, where endings are stamped
    together, the one of them that most objects are left in."""
    _, joint = connected_components(is_together & np.outer(is_terminal, is_terminal))
    return np.where(joint[:, None] == joint, resting, -1).argmax(axis=1)
