"""The base predictors of success, each a function from rows to log odds."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from scipy import special

from python_models.arrays import Floats
from python_models.flow.absorption import absorption
from python_models.outcome.evaluation import base_rate
from python_models.predictors import PredictorLevels, predictor_columns
from python_models.survival.bins import wait_bin

Predictor = Callable[[pd.DataFrame], Floats]
_STRENGTH = 15.0
_WEIGHT_BANDS = 6


def fit_predictors(
    stays: pd.DataFrame, seen: pd.DataFrame, score_names: Sequence[str]
) -> dict[str, Predictor]:
    """`stays` are whole histories, with is_success on success statuses; `seen` are observations."""
    base = base_rate(seen["is_success"].to_numpy())
    from_status = _absorption(stays, base)

    def rate(
        key: Callable[[pd.DataFrame], pd.Series], prior: Callable[[pd.DataFrame], Floats]
    ) -> Predictor:
        totals = seen["is_success"].groupby(key(seen).to_numpy()).agg(["sum", "size"])

        def predict(rows: pd.DataFrame) -> Floats:
            hits, count = totals.reindex(key(rows).to_numpy(), fill_value=0).to_numpy(float).T
            return _log_odds((hits + _STRENGTH * prior(rows)) / (count + _STRENGTH))

        return predict

    def overall(rows: pd.DataFrame) -> Floats:
        return np.full(len(rows), base)

    def joined(*columns: pd.Series) -> pd.Series:
        return pd.util.hash_pandas_object(
            pd.concat(columns, axis=1).astype(object).fillna("").astype(str), index=False
        )

    predictors = {
        "status": lambda rows: _log_odds(from_status(rows)),
        "recent history": rate(
            lambda rows: joined(rows["status"], rows["previous_status"], rows["earlier_status"]),
            from_status,
        ),
        "time in status": rate(
            lambda rows: joined(
                rows["status"], pd.Series(wait_bin(rows["age_seconds"]) // 3, rows.index)
            ),
            from_status,
        ),
    }
    if seen["actor"].notna().any():
        predictors["actor"] = rate(lambda rows: joined(rows["actor"]), overall)
    if seen["weight"].notna().any():
        bounds = np.unique(seen["weight"].quantile(np.arange(1, _WEIGHT_BANDS) / _WEIGHT_BANDS))
        predictors["weight band"] = rate(
            lambda rows: pd.Series(
                np.where(rows["weight"].isna(), -1, np.searchsorted(bounds, rows["weight"]))
            ),
            overall,
        )
    levels = PredictorLevels.of(seen["predictors"])

    def level_of(index: int) -> Callable[[pd.DataFrame], pd.Series]:
        return lambda rows: pd.Series(levels.encode(rows["predictors"])[:, index])

    for index, name in enumerate(levels.levels):
        label = f"column {name}" if name in predictors else name
        predictors[label] = (
            _own_score(name, seen) if name in score_names else rate(level_of(index), overall)
        )
    return predictors


def _absorption(stays: pd.DataFrame, base: float) -> Callable[[pd.DataFrame], Floats]:
    names = pd.Index(stays["status"].unique())
    status, following = names.get_indexer(stays["status"]), names.get_indexer(stays["next_status"])
    # An object that stays for good moves to one more state, which is no success.
    moves = np.zeros((len(names) + 1, len(names) + 1))
    np.add.at(moves, (status, following), 1)
    is_success = np.append(names.isin(stays["status"][stays["is_success"]]), False)
    chances = absorption(moves, is_success).sum(axis=1)
    visits = moves.sum(axis=1)
    smoothed = (visits * chances + 2 * base) / (visits + 2)
    return lambda rows: smoothed[names.get_indexer(rows["status"])]


def _own_score(name: str, seen: pd.DataFrame) -> Predictor:
    """A score from the user's own model. Probabilities become log odds; gaps take the median."""

    def numbers(rows: pd.DataFrame) -> pd.Series:
        values = predictor_columns(rows["predictors"]).reindex(columns=[name])[name]
        return (
            pd.to_numeric(values, errors="coerce").astype(float).replace([np.inf, -np.inf], np.nan)
        )

    known = numbers(seen).dropna()
    usual, is_probability = known.median() if len(known) else 0.5, known.between(0, 1).all()

    def predict(rows: pd.DataFrame) -> Floats:
        values = numbers(rows).fillna(usual).to_numpy()
        return _log_odds(values) if is_probability else values

    return predict


def _log_odds(probability: Floats) -> Floats:
    return special.logit(np.clip(probability, 1e-3, 1 - 1e-3))
