"""The true flow of one process: its real edges, its starts and its endings."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats, Ints
from python_models.flow import endings
from python_models.flow.bridges import bridges
from python_models.flow.lasting import Lasting
from python_models.flow.noise_em import NoiseFit
from python_models.flow.noise_fit import fit_noise
from python_models.flow.pairs import BOUNDARY, pair_matrix
from python_models.flow.timing import Timing

# A status must be joined to the flow if it has this many true visits, and this many per object.
# Lower limits would also join statuses that only errors lead to.
_WELL_USED_VISITS = 5
_WELL_USED_SHARE = 0.005
_TIE_BREAK = 1e-12  # Per transition: of two equally probable bridges, the busier is taken.


@dataclass(frozen=True)
class Flow:
    """What was discovered. Every array follows the order of `statuses`.

    Attributes:
        statuses: Their names.
        observed: The log's pair matrix (see `pairs.py`).
        fit: The true counts and error rates that explain it.
        is_real: The verdict on each edge, as (from, to).
        is_initial: The starts.
        is_terminal: The endings.
        is_late_ending: Statuses that end only objects which have already been through an ending.
        reported_as: For each status, the position of the status that names it as an ending.
    """

    statuses: pd.Index
    observed: Floats
    fit: NoiseFit
    is_real: Flags
    is_initial: Flags
    is_terminal: Flags
    is_late_ending: Flags
    reported_as: Ints

    def real_edges(self) -> set[tuple[str, str]]:
        """The (from, to) names of the edges that are judged real."""
        return {
            (self.statuses[source], self.statuses[target])
            for source, target in np.argwhere(self.is_real)
        }

    def cells(self, edges: pd.DataFrame) -> tuple[Ints, Ints]:
        """The rows and columns, in a pair matrix, of each from_status and to_status."""
        locate = self.statuses.get_indexer
        return locate(edges["from_status"]), locate(edges["to_status"])


def discover_flow(
    pairs: pd.DataFrame,
    timing: Timing | None = None,
    *,
    statuses: pd.Index | None = None,
    terminal: frozenset[str] = frozenset(),
    working: frozenset[str] = frozenset(),
    keep_repeats: bool = False,
) -> Flow:
    """Discover the flow from `pairs` (see `count_pairs`), repeats included where they are known.

    An edge is real if a Bayesian model of recording errors finds it more likely than not, or if
    the flow would fall apart without it. Without `timing`, a status is terminal if no real edge
    leaves it. `terminal` and `working` statuses are taken as declared. A repeated status can be an
    edge only if `keep_repeats`.
    """
    if statuses is None:
        statuses = pd.Index(sorted({*pairs["from_status"], *pairs["to_status"]} - {BOUNDARY}))
    observed = pair_matrix(pairs, statuses)
    fit = fit_noise(observed, judge_repeats=keep_repeats)
    is_change = ~np.eye(len(statuses), dtype=bool)
    is_seen = (observed[:-1, :-1] > 0) & (is_change | keep_repeats)
    is_real = is_seen & (fit.probability[:-1, :-1] > 0.5)

    is_exit = is_real & is_change
    is_working = statuses.isin(working)
    lasting = Lasting.of(timing, statuses, is_exit) if timing else None
    is_initial = endings.initial_statuses(fit.true[-1, :-1])
    is_terminal = _terminal_statuses(observed, fit, is_exit, lasting, statuses.isin(terminal))
    is_terminal &= ~is_working
    is_real = _with_bridges(observed, fit, is_real, is_initial, is_terminal)

    if lasting:
        is_late_ending = lasting.late_endings(is_real, is_terminal) & ~is_working
        reported_as = endings.joint_endings(lasting.is_together, observed[:-1, -1], is_terminal)
    else:
        is_late_ending = np.zeros_like(is_terminal)
        reported_as = np.arange(len(statuses))
    return Flow(
        statuses, observed, fit, is_real, is_initial, is_terminal, is_late_ending, reported_as
    )


def _terminal_statuses(
    observed: Floats, fit: NoiseFit, is_exit: Flags, lasting: Lasting | None, is_declared: Flags
) -> Flags:
    """The endings that the log shows, the declared ones, and the closing statuses between them."""
    moves = fit.true[:-1, :-1] * is_exit
    if lasting:
        doubted_ends = (1 - fit.probability[:-1, -1]) * observed[:-1, -1]
        is_terminal = lasting.terminal_statuses(np.maximum(fit.noise[:-1, -1], doubted_ends))
    else:
        is_terminal = moves.sum(axis=1) == 0
    # Objects that are born in a status and have never left it may just not have started.
    is_terminal &= _is_seen_change(observed).any(axis=0)
    is_closing = endings.closing_statuses(moves, fit.true[-1, :-1], is_declared, is_terminal)
    return is_terminal | is_declared | is_closing


def _with_bridges(
    observed: Floats, fit: NoiseFit, is_real: Flags, is_initial: Flags, is_terminal: Flags
) -> Flags:
    """The real edges, and those that join each well-used status to a start and to an ending."""
    changes = fit.true - np.diag(np.diag(fit.true))
    visits = np.maximum(changes.sum(axis=0), changes.sum(axis=1))[:-1]
    object_count = observed[-1].sum()
    is_well_used = visits >= max(_WELL_USED_VISITS, _WELL_USED_SHARE * object_count)
    preference = (fit.probability + _TIE_BREAK * observed)[:-1, :-1] * _is_seen_change(observed)
    is_real = is_real | bridges(is_real, preference, sources=is_initial, needed=is_well_used)
    return is_real | bridges(is_real.T, preference.T, sources=is_terminal, needed=is_well_used).T


def _is_seen_change(observed: Floats) -> Flags:
    """The edges between different statuses that the log has, as (from, to)."""
    return (observed[:-1, :-1] > 0) & ~np.eye(len(observed) - 1, dtype=bool)
