"""A process's Markov model as tables. `ngrams` are as `selection.choose` takes them."""

import heapq
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from python_models.sequence.markov import BEFORE_START, MarkovModel, history_columns
from python_models.sequence.selection import HIGHEST_ORDER, Choice, choose, with_contexts

# Smoothing gives every status some chance after every history. Those below this are not listed.
_LEAST_SHOWN = 0.005
_ROUNDING = 1e-9  # Chances that differ by less than this share are equal.
_LEAST_TAIL = 1e-300  # Keeps its logarithm finite.
_CHANCES_AT_ONCE = 2_000_000  # Bounds the memory of an array of (histories, statuses).

_PATHS_PER_START = 5
# Limits on the search for likely paths, which loops would make endless. Higher ones find more of
# the paths of a tangled process, and take longer.
_BRANCHES = 6  # The next statuses that are tried after each history.
_MOST_HISTORIES = 300
_MOST_OPEN_PATHS = 6000
_LEAST_PATH_CHANCE = 1e-4
_LONGEST_PATH = 200

Suggestions = dict[tuple[str, ...], list]


def markov_tables(
    ngrams: pd.DataFrame, *, starts: list[str], endings: set[str], may_decay: bool
) -> dict[str, pd.DataFrame]:
    """Choose one process's model, and read every table from it."""
    ngrams, predictors = with_contexts(ngrams)
    choice, orders = choose(ngrams, list(predictors), may_decay=may_decay)
    predictor = predictors[choice.context] if choice.context else None
    # These tables speak of all objects at once, so they leave the context out.
    current_model = replace(choice, context=None).fit(ngrams)
    # Old paths are judged by the whole log, not by today's habits.
    overall_model = Choice(max(choice.order, 1)).fit(ngrams)
    suggested: Suggestions = {}
    return {
        "sequence_orders": orders.assign(
            context=orders["is_selected"].map({True: predictor}),
            half_life_share=orders["is_selected"].map({True: choice.half_life}),
        ),
        "next_by_history": next_by_history(current_model, ngrams),
        "step_surprises": step_surprises(overall_model, ngrams),
        "likely_paths": pd.concat(
            [likeliest_paths(current_model, start, endings, suggested) for start in starts]
        ),
    }


def next_by_history(model: MarkovModel, ngrams: pd.DataFrame) -> pd.DataFrame:
    """history, status, next_status, probability and history_count, for each history in the log."""
    columns = history_columns(max(model.order, 1))
    transitions = ngrams[ngrams["back_1"] != BEFORE_START]
    histories = transitions.groupby(columns, as_index=False)["weight"].sum()
    texts = [
        " > ".join(status for status in oldest_first if status != BEFORE_START)
        for oldest_first in histories[columns[::-1]].to_numpy()
    ]
    parts = [sparse.coo_array((0, len(model.tokens)))]
    for rows in _batches(model, histories):
        chances = model.distributions(histories[rows])[:, :-1]
        parts.append(sparse.coo_array(chances * (chances >= _LEAST_SHOWN)))
    shown = sparse.vstack(parts, format="coo")
    row, token = shown.coords
    return pd.DataFrame(
        {
            "history": np.array(texts, dtype=object)[row],
            "status": histories["back_1"].to_numpy()[row],
            "next_status": model.tokens[token],
            "probability": shown.data,
            "history_count": histories["weight"].to_numpy()[row],
        }
    )


def step_surprises(model: MarkovModel, ngrams: pd.DataFrame) -> pd.DataFrame:
    """For each step that was seen: its log probability, and the chance of a step as unlikely.

    The latter, `tail`, is a p-value. It leaves the step's own count out, so that a unique step
    does not vouch for itself.
    """
    steps = ngrams[[*history_columns(HIGHEST_ORDER), "next"]].drop_duplicates()
    probability = model.probabilities(steps)
    tail = np.zeros(len(steps))
    for rows in _batches(model, steps):
        alternatives = model.distributions(steps[rows])
        is_as_unlikely = alternatives <= probability[rows, None] * (1 + _ROUNDING)
        tail[rows] = (alternatives * is_as_unlikely).sum(axis=1)
    tail = tail * model.probabilities(steps, leave_one_out=True) / probability
    return steps.assign(
        next_status=steps["next"],
        log_probability=np.log(probability),
        tail=np.clip(tail, _LEAST_TAIL, 1),
    )


def _batches(model: MarkovModel, table: pd.DataFrame) -> list[slice]:
    size = max(1, _CHANCES_AT_ONCE // (len(model.tokens) + 1))
    return [slice(first, first + size) for first in range(0, len(table), size)]


def likeliest_paths(
    model: MarkovModel, start: str, endings: set[str], suggested: Suggestions | None = None
) -> pd.DataFrame:
    """The likeliest paths from one status to any ending, in order, by best-first search.

    Searches from several starts can share what the model has `suggested` after each history.
    """
    suggested = {} if suggested is None else suggested
    rows: list[tuple[str, int, str, float]] = []
    # The heap gives its least entry first, so it holds each path's chance negated.
    open_paths: list[tuple[float, tuple[str, ...]]] = [(-1.0, (start,))]
    histories: set[tuple[str, ...]] = set()
    while (
        0 < len(open_paths) < _MOST_OPEN_PATHS
        and len(histories) < _MOST_HISTORIES
        and len(rows) < _PATHS_PER_START
    ):
        negated_chance, path = heapq.heappop(open_paths)
        path_chance = -negated_chance
        if path[-1] in endings:
            rows.append((start, len(rows) + 1, " > ".join(path), path_chance))
            continue
        history = path[-max(model.order, 1) :]
        histories.add(history)
        if history not in suggested:
            suggested[history] = model.suggest(history, _BRANCHES)
        for status, chance in suggested[history]:
            if path_chance * chance > _LEAST_PATH_CHANCE and len(path) < _LONGEST_PATH:
                heapq.heappush(open_paths, (-path_chance * chance, (*path, status)))
    return pd.DataFrame(rows, columns=["start_status", "path_rank", "path", "probability"])
