"""A process's sequence model as tables."""

import heapq

import numpy as np
import pandas as pd

from python_models.arrays import Ints, row_shares
from python_models.hmm import HiddenMarkovModel, baum_welch, forward_backward
from python_models.sequence.markov import BEFORE_START, MarkovModel, history_columns
from python_models.sequence.selection import HIGHEST_ORDER

_LEAST_SHOWN = 0.005
_PATHS_PER_START = 5
_MOST_EXPANSIONS = 300
_MOST_PHASE_PATHS = 3000


def next_by_history(model: MarkovModel, ngrams: pd.DataFrame) -> pd.DataFrame:
    """history, status, next_status, probability and history_count, for each history that was seen."""
    columns = history_columns(max(model.order, 1))
    seen = ngrams[ngrams["back_1"] != BEFORE_START].groupby(columns, as_index=False)["weight"].sum()
    chances = model.distributions(seen)[:, :-1]
    row, token = np.nonzero(chances >= _LEAST_SHOWN)
    texts = np.array(
        [" > ".join(filter(None, own)) for own in seen[columns[::-1]].to_numpy()], dtype=object
    )
    return pd.DataFrame(
        {
            "history": texts[row],
            "status": seen["back_1"].to_numpy()[row],
            "next_status": model.tokens[token],
            "probability": chances[row, token],
            "history_count": seen["weight"].to_numpy()[row],
        }
    )


def step_surprises(model: MarkovModel, ngrams: pd.DataFrame) -> pd.DataFrame:
    """For each step that was seen: its log probability, and the chance of a step as unlikely.

    The latter leaves the step's own count out, so that a unique one does not vouch for itself.
    """
    steps = ngrams[[*history_columns(HIGHEST_ORDER), "next"]].drop_duplicates()
    own, chances = model.probabilities(steps), model.distributions(steps)
    as_unlikely = (chances * (chances <= own[:, None] * (1 + 1e-9))).sum(axis=1)
    tail = as_unlikely * model.probabilities(steps, leave_one_out=True) / own
    return steps.assign(
        next_status=steps["next"], log_probability=np.log(own), tail=np.clip(tail, 1e-300, 1)
    )


def likeliest_paths(model: MarkovModel, start: str, endings: set[str]) -> pd.DataFrame:
    """A best-first search from one status to any ending."""
    found: list[tuple[str, int, str, float]] = []
    frontier: list[tuple[float, tuple[str, ...]]] = [(-1.0, (start,))]
    known: dict[tuple[str, ...], list] = {}
    while (
        frontier
        and len(found) < _PATHS_PER_START
        and max(len(known), len(frontier) / 20) < _MOST_EXPANSIONS
    ):
        negative, path = heapq.heappop(frontier)
        if path[-1] in endings:
            found.append((start, len(found) + 1, " > ".join(path), -negative))
            continue
        latest = path[-max(model.order, 1) :]
        if latest not in known:
            known[latest] = model.suggest(latest, 6)
        for status, chance in known[latest]:
            if -negative * chance > 1e-4 and len(path) < 200:
                heapq.heappush(frontier, (negative * chance, (*path, status)))
    return pd.DataFrame(found, columns=["start_status", "path_rank", "path", "probability"])


def hidden_phases(
    paths: list[Ints], counts: Ints, statuses: pd.Index, phase_count: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """What each phase shows, and each path's last phase. Phases are numbered in the order they come."""
    rng, common = np.random.default_rng(0), np.argsort(-counts, kind="stable")[:_MOST_PHASE_PATHS]
    sample, weights = [paths[index] for index in common], counts[common]
    fits = []
    for _ in range(4):
        start = HiddenMarkovModel.random(phase_count, len(statuses), rng)
        # Open objects are cut off, not ended. Phases are meant to last, so they start out sticky.
        start = HiddenMarkovModel(
            start.start, row_shares(start.transition + np.eye(phase_count)), start.emission
        )
        fits.append(
            baum_welch(start, sample, weights, iterations=60, tolerance=1e-4, smoothing=0.01)
        )
    model = max(fits, key=lambda fit: forward_backward(fit, sample).log_likelihood @ weights)
    state, lengths = forward_backward(model, paths).state, np.array([len(path) for path in paths])
    position = np.arange(len(state)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    visits = state * np.repeat(counts, lengths)[:, None]
    number = np.argsort(np.argsort(position @ visits / visits.sum(axis=0))) + 1
    last = state[np.cumsum(lengths) - 1]
    shown = {
        "phase": number.repeat(len(statuses)),
        "status": np.tile(statuses, phase_count),
        "probability": model.emission.ravel(),
    }
    return pd.DataFrame(shown), pd.DataFrame(
        {"phase": number[last.argmax(axis=1)], "probability": last.max(axis=1).clip(0, 1)}
    )
