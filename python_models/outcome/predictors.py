"""The pool's simple predictors of success, each a function from rows to scores.

Most are target encodings: the share of successes among like observations, drawn towards a prior.
Rows have status, previous_status, earlier_status, age_seconds, actor, weight and predictors.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pandas as pd
from scipy import special

from python_models.arrays import Floats
from python_models.flow.absorption import absorption
from python_models.outcome.evaluation import base_rate
from python_models.predictors import PredictorLevels, predictor_columns
from python_models.survival.bins import wait_bin

Predictor = Callable[[pd.DataFrame], Floats]
_Chances = Callable[[pd.DataFrame], Floats]
_Keys = Callable[[pd.DataFrame], pd.Series]  # Rows are alike if they have the same key.

# Strengths. More would steady a rare key or status, and hide more of what sets it apart.
_ENCODING_STRENGTH = 15.0  # In observations.
_ABSORPTION_STRENGTH = 2  # In stays.
# Finer ranges would draw finer distinctions, with fewer observations behind each.
_WEIGHT_RANGES = 6
_BINS_PER_AGE_RANGE = 3
_CHANCE_MARGIN = 1e-3  # Keeps log odds within about 7 of zero.


def fit_predictors(
    stays: pd.DataFrame, observations: pd.DataFrame, score_names: Sequence[str]
) -> dict[str, Predictor]:
    """The predictors by name: the built-in ones, then one for each of the user's columns.

    `stays` are whole objects, with is_success on their stays in a success. In `observations`,
    is_success says whether the object went on to one.
    """
    overall_rate = base_rate(observations["is_success"].to_numpy())
    by_status = _absorption_chances(stays, overall_rate)
    encoding = partial(_target_encoding, observations)

    def overall(rows: pd.DataFrame) -> Floats:
        return np.full(len(rows), overall_rate)

    predictors: dict[str, Predictor] = {
        "status": lambda rows: _log_odds(by_status(rows)),
        "recent history": encoding(_recent_statuses, by_status),
        "time in status": encoding(_status_and_age, by_status),
    }
    if observations["actor"].notna().any():
        predictors["actor"] = encoding(lambda rows: _joined(rows["actor"]), overall)
    if observations["weight"].notna().any():
        predictors["weight band"] = encoding(_weight_ranges(observations), overall)
    levels = PredictorLevels.of(observations["predictors"])
    for index, name in enumerate(levels.levels):
        label = f"column {name}" if name in predictors else name
        if name in score_names:
            predictors[label] = _users_score(name, observations)
        else:
            predictors[label] = encoding(partial(_column_levels, levels, index), overall)
    return predictors


def _target_encoding(observations: pd.DataFrame, keys: _Keys, prior: _Chances) -> Predictor:
    """The log odds of success among the observations with a row's key, drawn towards its prior."""
    totals = observations["is_success"].groupby(keys(observations).to_numpy()).agg(["sum", "size"])

    def predict(rows: pd.DataFrame) -> Floats:
        hits, count = totals.reindex(keys(rows).to_numpy(), fill_value=0).to_numpy(float).T
        return _log_odds((hits + _ENCODING_STRENGTH * prior(rows)) / (count + _ENCODING_STRENGTH))

    return predict


def _recent_statuses(rows: pd.DataFrame) -> pd.Series:
    return _joined(rows["status"], rows["previous_status"], rows["earlier_status"])


def _status_and_age(rows: pd.DataFrame) -> pd.Series:
    age_range = wait_bin(rows["age_seconds"]) // _BINS_PER_AGE_RANGE
    return _joined(rows["status"], pd.Series(age_range, rows.index))


def _weight_ranges(observations: pd.DataFrame) -> _Keys:
    """Ranges that hold equal numbers of the observations, and -1 for no weight."""
    shares = np.arange(1, _WEIGHT_RANGES) / _WEIGHT_RANGES
    bounds = np.unique(observations["weight"].quantile(shares))

    def keys(rows: pd.DataFrame) -> pd.Series:
        weight = rows["weight"]
        return pd.Series(np.where(weight.isna(), -1, np.searchsorted(bounds, weight)))

    return keys


def _column_levels(levels: PredictorLevels, index: int, rows: pd.DataFrame) -> pd.Series:
    return pd.Series(levels.encode(rows["predictors"])[:, index])


def _joined(*columns: pd.Series) -> pd.Series:
    """One key for each combination of the columns' values, missing ones included."""
    texts = pd.concat(columns, axis=1).astype(object).fillna("").astype(str)
    return pd.util.hash_pandas_object(texts, index=False)


def _absorption_chances(stays: pd.DataFrame, overall_rate: float) -> _Chances:
    """The chance of ever reaching a success from a row's status, in an absorbing Markov chain."""
    names = pd.Index(stays["status"].unique())
    # An object that stays for good moves to one more state, the last, which is no success.
    moves = np.zeros((len(names) + 1, len(names) + 1))
    edges = names.get_indexer(stays["status"]), names.get_indexer(stays["next_status"])
    np.add.at(moves, edges, 1)
    is_success = np.append(names.isin(stays["status"][stays["is_success"]]), False)
    chances = absorption(moves, is_success).sum(axis=1)
    stay_counts = moves.sum(axis=1)
    expected_successes = stay_counts * chances + _ABSORPTION_STRENGTH * overall_rate
    shrunk = expected_successes / (stay_counts + _ABSORPTION_STRENGTH)
    # A status that was never seen reads that last state, which has no stays: the overall rate.
    return lambda rows: shrunk[names.get_indexer(rows["status"])]


def _users_score(name: str, observations: pd.DataFrame) -> Predictor:
    """A score from the user's own model. Probabilities become log odds; gaps take the median."""

    def numbers(rows: pd.DataFrame) -> pd.Series:
        texts = predictor_columns(rows["predictors"]).reindex(columns=[name])[name]
        values = pd.to_numeric(texts, errors="coerce").astype(float)
        return values.replace([np.inf, -np.inf], np.nan)

    known = numbers(observations).dropna()
    median = known.median() if len(known) else 0.5
    is_probability = known.between(0, 1).all()

    def predict(rows: pd.DataFrame) -> Floats:
        values = numbers(rows).fillna(median).to_numpy()
        return _log_odds(values) if is_probability else values

    return predict


def _log_odds(chance: Floats) -> Floats:
    return special.logit(np.clip(chance, _CHANCE_MARGIN, 1 - _CHANCE_MARGIN))
