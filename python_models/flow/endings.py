"""Rules for which statuses begin and end a process, from the shape of its flow.

`moves` counts the transitions along real edges, as (from, to), and `resting` counts the objects
that are in each status now. `lasting.py` has the evidence of the waits.
"""

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from python_models.arrays import Flags, Floats, Ints, ratio, row_shares
from python_models.flow.absorption import absorption
from python_models.flow.bridges import reachable

# A lower share would find rarer starts, and take more stray first rows for starts.
_LEAST_START_SHARE = 0.02
# What the rules below mean by these words. Real logs have exceptions, so none asks for all.
_MOSTLY = 0.8
_NEARLY_ALL = 0.9


def initial_statuses(first_counts: Floats) -> Flags:
    """The statuses in which a fair share of objects truly start, and always the commonest."""
    return (row_shares(first_counts) >= _LEAST_START_SHARE) | (first_counts == first_counts.max())


def stamped_together(moves: Floats, instant_moves: Floats) -> Flags:
    """Pairs of statuses that follow each other within a second, in either order."""
    is_instant = (moves > 0) & (instant_moves >= _NEARLY_ALL * moves)
    return is_instant & is_instant.T


def dead_ends(owner: Ints, status: Ints, count: int) -> Flags:
    """Which of `count` statuses objects usually leave for one that they have been in before.

    The stays are in order of their object's number, `owner`, and then of step.
    """
    is_return = pd.Series(owner * count + status).duplicated().to_numpy()
    is_move = owner[1:] == owner[:-1]
    return_counts = np.bincount(status[:-1], is_return[1:], count)
    move_counts = np.bincount(status[:-1], is_move, count)
    return return_counts > 0.5 * move_counts


def turning_points(owner: Ints, status: Ints, count: int) -> Flags:
    """Which statuses objects usually leave for one that they had been in before they first came.

    The way back may lead through one more status, such as Reopened. The arguments are those of
    `dead_ends`.
    """
    stays = pd.DataFrame({"owner": owner, "status": status, "position": np.arange(len(status))})
    first_visit = stays.groupby(["owner", "status"])["position"].transform("min")
    next_visit = first_visit.groupby(owner).shift(-1)
    visit_after = first_visit.groupby(owner).shift(-2)
    is_back = (next_visit < first_visit) | (visit_after < first_visit)
    move_counts = np.bincount(status, next_visit.notna(), count)
    return np.bincount(status, is_back, count) > 0.5 * move_counts


def reopened_endings(
    moves: Floats, resting: Floats, is_terminal: Flags, *, is_turning: Flags, is_left_early: Flags
) -> Flags:
    """Of the statuses from which objects turn back, those that are endings all the same.

    The few reopenings make such a status look like slow work, unless the log is large and long.
    It is an ending if nearly all its stays are open and the rest ended early (`is_left_early`).
    So it is if most are open, it holds more objects than all other endings, and those who leave
    mostly come back.
    """
    resting_shares = ratio(resting, resting + moves.sum(axis=1))
    is_seldom_left = is_turning & (resting_shares > _MOSTLY) & is_left_early
    is_main = is_turning & (resting_shares > 0.5) & (resting > resting[is_terminal].sum())
    for status in np.flatnonzero(is_main):
        is_end = is_terminal | (np.arange(len(resting)) == status)
        is_main[status] = _ends_elsewhere(moves, is_end)[status] < 0.5
    is_candidate = is_seldom_left | is_main
    # Resolved holds many objects for a while, but they go on to Closed.
    return is_candidate & (row_shares(moves) @ (is_terminal | is_candidate) < 0.5)


def main_resting_place(moves: Floats, resting: Floats, is_terminal: Flags) -> Flags:
    """The status, if any, that holds over half of all objects, and that few leave for good.

    It is an ending however long those few take.
    """
    visits = resting + moves.sum(axis=1)
    is_main = (row_shares(resting) > 0.5) & (ratio(resting, visits) > _MOSTLY)
    return is_main & (_ends_elsewhere(moves, is_terminal | is_main) < 0.5)


def waiting_places(moves: Floats, resting: Floats, is_terminal: Flags) -> Flags:
    """Would-be endings from which many go back to work, and then usually end somewhere else.

    So it is with Waiting for customer, or a backlog. Those who stay there have not finished.
    """
    visits = resting + moves.sum(axis=1)
    resuming_share = ratio(moves @ ~is_terminal, visits)
    is_often_resumed = resuming_share > 1 - _MOSTLY
    return is_terminal & is_often_resumed & (_ends_elsewhere(moves, is_terminal) > 0.5)


def closing_statuses(
    moves: Floats, starts: Floats, is_declared: Flags, is_terminal: Flags
) -> Flags:
    """Statuses that only carry finished objects from a declared ending on to a later one.

    Such a status is the usual way on from an ending, is entered from nowhere else, and leads to an
    ending that work does not usually lead to. `starts` counts the objects that begin in each
    status: what follows a status that most begin in is the work itself.

    Every status after a declared ending starts as a candidate, and those that fail are struck off
    until none does.
    """
    exit_shares = row_shares(moves)
    entry_shares = ratio(moves.T, (moves.sum(axis=0) + starts)[:, None])
    follows_work = moves.sum(axis=0) > starts
    is_closing = reachable(moves > 0, is_declared) & ~is_declared & ~is_terminal
    while True:
        is_done = is_closing | is_declared | is_terminal
        is_left_for_good = is_done & follows_work & (exit_shares @ is_done >= _MOSTLY)
        is_later_ending = is_terminal & (entry_shares @ is_done >= 0.5)
        follows_an_ending = entry_shares @ is_left_for_good >= _NEARLY_ALL
        leads_to_an_ending = exit_shares @ (is_closing | is_later_ending) >= _MOSTLY
        qualifies = follows_an_ending & leads_to_an_ending
        if qualifies[is_closing].all():
            return is_closing
        is_closing &= qualifies


def joint_endings(is_together: Flags, resting: Floats, is_terminal: Flags) -> Ints:
    """For each status, the position of the status that it is reported as.

    That is itself, except that endings which are stamped together all take the name of the one
    that most objects are left in.
    """
    _, group = connected_components(is_together & np.outer(is_terminal, is_terminal))
    is_same_group = group[:, None] == group
    return np.where(is_same_group, resting, -1).argmax(axis=1)


def _ends_elsewhere(moves: Floats, is_terminal: Flags) -> Floats:
    """The chance that an object that leaves each ending reaches another before it is back."""
    chances = row_shares(moves) @ absorption(moves, is_terminal)
    return chances.sum(axis=1) - np.diag(chances)
