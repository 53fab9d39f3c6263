"""Rows that were probably recorded wrongly, by posterior decoding of a hidden Markov model.

The hidden state is the true status, or "still in it while a spurious row is written". Transitions
and emissions come from the fitted flow and error rates.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from python_models.arrays import Floats, Ints, row_shares
from python_models.flow.corrections import likeliest_corrections
from python_models.flow.discovery import Flow
from python_models.flow.noise import after_skips, confusion, every_cell
from python_models.flow.pairs import decode_paths
from python_models.hmm import HiddenMarkovModel

# A row is listed from this chance of being wrong. A lower one finds more, with more false alarms.
_LEAST_PROBABILITY = 0.7
# Smoothing, so that no recorded path is impossible: a share of its row, and an amount, per cell.
_TINY_SHARE, _TINY = 1e-9, 1e-12
# However many repeats a status has, at most this share of its stays is split by a wrong one.
_MOST_INTERRUPTED = 0.5


def suspect_table(flow: Flow, path_codes: pd.Series, *, keep_repeats: bool) -> pd.DataFrame:
    """`suspect_steps` for paths as SQL spells them, with each suspect's path_code."""
    suspects = suspect_steps(flow, decode_paths(path_codes), keep_repeats=keep_repeats)
    return suspects.assign(path_code=path_codes.to_numpy()[suspects["path"]])


def suspect_steps(flow: Flow, paths: Sequence[Ints], *, keep_repeats: bool = False) -> pd.DataFrame:
    """path (its index), step, status, suggested_status and error_probability of likely errors.

    Paths hold positions in `flow.statuses`. For a spurious row, the suggestion is the status that
    the object was still in.
    """
    lengths = np.array([len(path) for path in paths], dtype=np.int64)
    recorded = np.concatenate([np.zeros(0, dtype=np.int64), *paths])
    starts = np.cumsum(lengths) - lengths
    suggested, error_probability = recorded, np.zeros(len(recorded))
    if len(paths) and flow.fit.rates.as_array().any():
        model = error_model(flow, keep_repeats=keep_repeats)
        suggested, error_probability = likeliest_corrections(model, paths)

    suspect_rows = np.flatnonzero(error_probability >= _LEAST_PROBABILITY)
    path_index = np.repeat(np.arange(len(paths)), lengths)[suspect_rows]
    return pd.DataFrame(
        {
            "path": path_index,
            "step": suspect_rows - starts[path_index] + 1,
            "status": flow.statuses[recorded[suspect_rows]],
            "suggested_status": flow.statuses[suggested[suspect_rows]],
            "error_probability": np.minimum(error_probability[suspect_rows], 1),
        }
    )


def error_model(flow: Flow, *, keep_repeats: bool) -> HiddenMarkovModel:
    """How the paths of a flow get recorded. The symbols are its K statuses.

    The first K states are the true statuses. If the log can have spurious rows, K more follow, one
    for a spurious row during a stay in each status.
    """
    fit = flow.fit
    true = after_skips(fit.true, fit.rates.skip)
    split_chance = fit.rates.insertion(*every_cell(len(true)))
    wrong_repeats = np.zeros(len(flow.statuses))  # Per stay in each status.
    if not keep_repeats:
        # Collapsed, a wrong row amid repeats of one status looks just like a spurious row.
        repeats = np.diag(true)[:-1].copy()
        np.fill_diagonal(true, 0)
        wrong_repeats = fit.rates.substitution * repeats / np.maximum(true[:-1].sum(axis=1), 1)
        split_chance[:-1] += np.minimum(wrong_repeats, _MOST_INTERRUPTED)[:, None]

    onward = row_shares(true + _TINY_SHARE * true.sum(axis=1, keepdims=True) + _TINY)
    start = onward[-1, :-1]
    direct = (onward * (1 - split_chance))[:-1]
    split = (onward * split_chance)[:-1]
    emission = confusion(fit.rates, fit.neighbours) + _TINY
    if not split.any():
        return HiddenMarkovModel(start, direct[:, :-1], emission, direct[:, -1])

    count = len(flow.statuses)
    into_spurious = np.diag(split.sum(axis=1))
    resumed = _after_spurious_row(split, wrong_repeats)
    return HiddenMarkovModel(
        start=np.append(start, np.zeros(count)),
        transition=np.block(
            [[direct[:, :-1], into_spurious], [resumed[:, :-1], np.zeros((count, count))]]
        ),
        emission=np.vstack([emission, np.full((count, count), 1 / count)]),
        end=np.append(direct[:, -1], resumed[:, -1]),
    )


def _after_spurious_row(split: Floats, wrong_repeats: Floats) -> Floats:
    """What follows a spurious row in each status, as (statuses, statuses + 1), the end being last.

    `split`, of the same shape, is the chance of each next status with a spurious row before it.
    After one of the `wrong_repeats`, the same status resumes instead.
    """
    same_share = np.minimum(wrong_repeats / np.maximum(split.sum(axis=1), _TINY), 1)[:, None]
    return row_shares(split + _TINY) * (1 - same_share) + np.eye(*split.shape) * same_share
