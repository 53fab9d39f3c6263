"""The true flow of one process: its real edges, its starts and its endings."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats, Ints
from python_models.flow import endings
from python_models.flow.bridges import bridges
from python_models.flow.lasting import Lasting, Timing
from python_models.flow.noise_fit import NoiseFit, fit_noise
from python_models.flow.pairs import BOUNDARY, pair_matrix

_WELL_USED_VISITS = 5
_WELL_USED_SHARE = 0.005


@dataclass(frozen=True)
class Flow:
    """Arrays follow the order of `statuses`; `observed` and `fit` hold pair matrices.

    A late ending is an ending only for objects that have already been through one. `ending_name`
    is the status that each ending is reported as.
    """

    statuses: pd.Index
    observed: Floats
    fit: NoiseFit
    is_real: Flags
    is_initial: Flags
    is_terminal: Flags
    is_late_ending: Flags
    ending_name: Ints

    def real_edges(self) -> set[tuple[str, str]]:
        return {(self.statuses[a], self.statuses[b]) for a, b in np.argwhere(self.is_real)}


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

    Without `timing`, a status is terminal if no real edge leaves it. `terminal` and `working`
    statuses are taken as declared.
    """
    if statuses is None:
        statuses = pd.Index(sorted({*pairs["from_status"], *pairs["to_status"]} - {BOUNDARY}))
    observed = pair_matrix(pairs, statuses)
    fit = fit_noise(observed, judge_repeats=keep_repeats)
    is_other = ~np.eye(len(statuses), dtype=bool)
    is_seen = (observed[:-1, :-1] > 0) & (is_other | keep_repeats)
    is_real = is_seen & (fit.probability[:-1, :-1] > 0.5)
    moves, starts = fit.true[:-1, :-1] * is_real * is_other, fit.true[-1, :-1]
    is_initial = endings.initial_statuses(starts)

    lasting = Lasting.of(timing, statuses, is_real & is_other) if timing else None
    if lasting:
        false_ends = np.maximum(
            fit.noise[:-1, -1], (1 - fit.probability[:-1, -1]) * observed[:-1, -1]
        )
        is_terminal = lasting.terminal_statuses(false_ends)
    else:
        is_terminal = moves.sum(axis=1) == 0
    # Objects that are born in a status and have never left it may just not have started.
    is_terminal &= (is_seen & is_other).any(axis=0)
    is_declared, is_working = statuses.isin(terminal), statuses.isin(working)
    is_terminal |= is_declared | endings.closing_steps(moves, starts, is_declared, is_terminal)
    is_terminal &= ~is_working

    changes = fit.true - np.diag(np.diag(fit.true))
    visits = np.maximum(changes.sum(axis=0), changes.sum(axis=1))[:-1]
    needed = visits >= max(_WELL_USED_VISITS, _WELL_USED_SHARE * observed[-1].sum())
    preference = is_seen * is_other * (fit.probability[:-1, :-1] + 1e-12 * observed[:-1, :-1])
    is_real |= bridges(is_real, preference, sources=is_initial, needed=needed)
    is_real |= bridges(is_real.T, preference.T, sources=is_terminal, needed=needed).T

    if lasting:
        is_late_ending = lasting.late_endings(is_real, is_terminal) & ~is_working
        ending_name = endings.joint_endings(lasting.is_together, observed[:-1, -1], is_terminal)
    else:
        is_late_ending, ending_name = np.zeros_like(is_terminal), np.arange(len(statuses))
    return Flow(
        statuses, observed, fit, is_real, is_initial, is_terminal, is_late_ending, ending_name
    )
