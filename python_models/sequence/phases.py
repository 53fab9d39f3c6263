"""Broad phases of work: the states of a hidden Markov model whose symbols are the statuses."""

import numpy as np
import pandas as pd

from python_models.arrays import Floats, Ints, row_shares
from python_models.flow.pairs import decode_paths
from python_models.hmm import HiddenMarkovModel, baum_welch, forward_backward

# Baum-Welch finds a local optimum, so the best of several random starts is kept. These four limits
# trade the quality of the fit against time.
_STARTS = 4
_MOST_VARIANTS = 3000  # The commonest are fitted on. All are then given their phases.
_MOST_ITERATIONS = 60
_TOLERANCE = 1e-4
_SMOOTHING = 0.01  # Keeps the variants that were not fitted on possible.


def phase_tables(
    variants: pd.DataFrame, statuses: pd.Index, phase_count: int
) -> dict[str, pd.DataFrame]:
    """The statuses that each phase shows, and each variant's likeliest last phase.

    `variants` has path_code and object_count. Phases are numbered from 1, in the order they come.
    """
    paths = decode_paths(variants["path_code"])
    counts = variants["object_count"].to_numpy()
    model = _fit_phases(paths, counts, len(statuses), phase_count)
    state = forward_backward(model, paths).state
    lengths = np.array([len(path) for path in paths])
    numbers = _phase_numbers(state, lengths, counts)
    last_state = state[np.cumsum(lengths) - 1]
    phases = {
        "phase": numbers.repeat(len(statuses)),
        "status": np.tile(statuses, phase_count),
        "probability": model.emission.ravel(),
    }
    path_phases = {
        "phase": numbers[last_state.argmax(axis=1)],
        "probability": last_state.max(axis=1).clip(0, 1),
        "path_code": variants["path_code"].to_numpy(),
    }
    return {"phases": pd.DataFrame(phases), "path_phases": pd.DataFrame(path_phases)}


def _fit_phases(
    paths: list[Ints], counts: Ints, status_count: int, phase_count: int
) -> HiddenMarkovModel:
    rng = np.random.default_rng(0)
    commonest = np.argsort(-counts, kind="stable")[:_MOST_VARIANTS]
    sample = [paths[index] for index in commonest]
    weights = counts[commonest]
    fits = [
        baum_welch(
            _first_guess(status_count, phase_count, rng),
            sample,
            weights,
            iterations=_MOST_ITERATIONS,
            tolerance=_TOLERANCE,
            smoothing=_SMOOTHING,
        )
        for _ in range(_STARTS)
    ]
    return max(fits, key=lambda fit: forward_backward(fit, sample).log_likelihood @ weights)


def _first_guess(
    status_count: int, phase_count: int, rng: np.random.Generator
) -> HiddenMarkovModel:
    drawn = HiddenMarkovModel.random(phase_count, status_count, rng)
    # Phases are meant to last, so they start out sticky. Open objects are cut off, not ended.
    sticky = row_shares(drawn.transition + np.eye(phase_count))
    return HiddenMarkovModel(drawn.start, sticky, drawn.emission, end=None)


def _phase_numbers(state: Floats, lengths: Ints, counts: Ints) -> Ints:
    """Each state's rank, from 1, by the mean step at which objects are in it."""
    step = np.arange(len(state)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    visits = state * np.repeat(counts, lengths)[:, None]
    mean_step = step @ visits / visits.sum(axis=0)
    return np.argsort(np.argsort(mean_step)) + 1
