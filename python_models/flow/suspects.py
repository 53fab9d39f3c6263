"""Rows that were probably recorded wrongly.

The hidden state is the true status, or "still in it while a spurious row is written". Transitions
and emissions come from the fitted flow and error rates.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from python_models.arrays import Ints, row_shares
from python_models.flow.discovery import Flow
from python_models.flow.noise import after_skips, confusion
from python_models.hmm import HiddenMarkovModel, forward_backward

LEAST_PROBABILITY = 0.7
_CELLS_AT_ONCE = 5_000_000


def error_model(flow: Flow, *, keep_repeats: bool) -> HiddenMarkovModel:
    fit, count = flow.fit, len(flow.statuses)
    true = after_skips(fit.true, fit.rates.skip)
    splitting = fit.rates.insertion(count + 1)
    if not keep_repeats:
        # Collapsed, a wrong row amid repeats of one status looks just like a spurious row.
        repeats = np.diag(true)[:-1].copy()
        np.fill_diagonal(true, 0)
        visits = np.maximum(true[:-1].sum(axis=1), 1)
        splitting[:-1] += np.minimum(fit.rates.substitution * repeats / visits, 0.5)[:, None]
    onward = row_shares(true + 1e-9 * true.sum(axis=1, keepdims=True) + 1e-12)
    emission = confusion(fit.rates, fit.neighbours) + 1e-12
    direct, split = (onward * (1 - splitting))[:-1], (onward * splitting)[:-1]
    if not split.any():
        return HiddenMarkovModel(onward[-1, :-1], direct[:, :-1], emission, direct[:, -1])
    resumed = row_shares(split + 1e-12)
    if not keep_repeats:
        returning = repeats * fit.rates.substitution / visits / np.maximum(split.sum(axis=1), 1e-12)
        returning = np.minimum(returning, 1)
        resumed = resumed * (1 - returning[:, None]) + np.eye(count, count + 1) * returning[:, None]
    moves = np.block(
        [[direct[:, :-1], np.diag(split.sum(axis=1))], [resumed[:, :-1], np.zeros((count, count))]]
    )
    return HiddenMarkovModel(
        np.append(onward[-1, :-1], np.zeros(count)),
        moves,
        np.vstack([emission, np.full((count, count), 1 / count)]),
        np.append(direct[:, -1], resumed[:, -1]),
    )


def suspect_steps(flow: Flow, paths: Sequence[Ints], *, keep_repeats: bool = False) -> pd.DataFrame:
    """path (its index), step, status, suggested_status and error_probability of likely errors.

    Paths hold positions in `flow.statuses`. For a spurious row, the suggestion is the status that
    the object was still in.
    """
    count = len(flow.statuses)
    lengths = np.array([len(path) for path in paths], dtype=np.int64)
    recorded = np.concatenate([np.zeros(0, dtype=np.int64), *paths])
    likeliest, error = recorded.copy(), np.zeros(len(recorded))
    if flow.fit.rates.as_array().any():
        model = error_model(flow, keep_repeats=keep_repeats)
        ends = np.cumsum(lengths)
        batch = ends * len(model.start) // _CELLS_AT_ONCE
        for members in (np.flatnonzero(batch == number) for number in np.unique(batch)):
            rows = slice(ends[members[0]] - lengths[members[0]], ends[members[-1]])
            state = forward_backward(model, [paths[index] for index in members.tolist()]).state
            truth = state.reshape(len(state), -1, count).sum(axis=1)
            truth[np.arange(len(truth)), recorded[rows]] = 0
            likeliest[rows], error[rows] = truth.argmax(axis=1), truth.sum(axis=1)
    found = np.flatnonzero(error >= LEAST_PROBABILITY)
    path = np.repeat(np.arange(len(paths)), lengths)[found]
    return pd.DataFrame(
        {
            "path": path,
            "step": found - (np.cumsum(lengths) - lengths)[path] + 1,
            "status": flow.statuses[recorded[found]],
            "suggested_status": flow.statuses[likeliest[found]],
            "error_probability": np.minimum(error[found], 1),
        }
    )
