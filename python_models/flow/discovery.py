"""The true flow of one process: its real edges, its starts and its endings."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats
from python_models.flow.bridges import bridges
from python_models.flow.endings import after_endings, infer_endings, initial_statuses
from python_models.flow.noise_fit import NoiseFit, fit_noise
from python_models.flow.pairs import BOUNDARY, pair_matrix
from python_models.survival.bins import BIN_COUNT

_RESTING_SHARE = 0.25
_RESTING_OBJECTS = 10
_WELL_USED_VISITS = 5
_WELL_USED_SHARE = 0.005


@dataclass(frozen=True)
class Flow:
    """Arrays follow the order of `statuses`; `observed` and `fit` hold pair matrices."""

    statuses: pd.Index
    observed: Floats
    fit: NoiseFit
    is_real: Flags
    is_initial: Flags
    is_terminal: Flags
    is_resting_place: Flags
    ending_share: Floats

    def real_edges(self) -> set[tuple[str, str]]:
        return {(self.statuses[a], self.statuses[b]) for a, b in np.argwhere(self.is_real)}


def discover_flow(
    pairs: pd.DataFrame,
    waits: pd.DataFrame | None = None,
    *,
    statuses: pd.Index | None = None,
    terminal: frozenset[str] = frozenset(),
    working: frozenset[str] = frozenset(),
    keep_repeats: bool = False,
) -> Flow:
    """Discover the flow from `pairs` (see `count_pairs`), repeats included where they are known.

    `waits` has status, next_status (null while open), wait_bin and stay_count. Without it, a status
    is terminal if no real edge leaves it. `terminal` and `working` statuses are taken as declared.
    """
    if statuses is None:
        statuses = pd.Index(sorted({*pairs["from_status"], *pairs["to_status"]} - {BOUNDARY}))
    observed = pair_matrix(pairs, statuses)
    fit = fit_noise(observed, judge_repeats=keep_repeats)
    is_other = ~np.eye(len(statuses), dtype=bool)
    is_seen = (observed[:-1, :-1] > 0) & (is_other | keep_repeats)
    is_real = is_seen & (fit.probability[:-1, :-1] > 0.5)
    moves = fit.true[:-1, :-1] * is_real * is_other

    if waits is None:
        is_terminal, ending_share = moves.sum(axis=1) == 0, np.full(len(statuses), np.nan)
    else:
        moved, resting = _by_bin(waits, statuses, is_real & is_other)
        false_ends = np.maximum(
            fit.noise[:-1, -1], (1 - fit.probability[:-1, -1]) * observed[:-1, -1]
        )
        is_terminal, ending_share = infer_endings(moved, resting, false_ends)
    # Objects that are born in a status and have never left it may just not have started.
    is_terminal &= (is_seen & is_other).any(axis=0)
    is_declared = statuses.isin(terminal)
    is_terminal = is_terminal | is_declared | after_endings(moves, is_declared, is_terminal)
    is_terminal &= ~statuses.isin(working)
    is_common_rest = (ending_share >= _RESTING_SHARE) & (observed[:-1, -1] >= _RESTING_OBJECTS)
    is_resting_place = is_terminal | (is_common_rest & ~statuses.isin(working))
    is_initial = initial_statuses(fit.true[-1, :-1])

    changes = fit.true - np.diag(np.diag(fit.true))
    visits = np.maximum(changes.sum(axis=0), changes.sum(axis=1))[:-1]
    needed = visits >= max(_WELL_USED_VISITS, _WELL_USED_SHARE * observed[-1].sum())
    preference = is_seen * is_other * (fit.probability[:-1, :-1] + 1e-12 * observed[:-1, :-1])
    is_real |= bridges(is_real, preference, sources=is_initial, needed=needed)
    is_real |= bridges(is_real.T, preference.T, sources=is_terminal, needed=needed).T
    return Flow(
        statuses, observed, fit, is_real, is_initial, is_terminal, is_resting_place, ending_share
    )


def _by_bin(waits: pd.DataFrame, statuses: pd.Index, is_exit: Flags) -> tuple[Floats, Floats]:
    status, following = (statuses.get_indexer(waits[name]) for name in ("status", "next_status"))
    counts = np.zeros((2, len(statuses), BIN_COUNT))
    is_open = following < 0
    weight = waits["stay_count"].to_numpy() * (is_open | is_exit[status, following])
    np.add.at(counts, (is_open.astype(int), status, waits["wait_bin"].to_numpy()), weight)
    return counts[0], counts[1]
