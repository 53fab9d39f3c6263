"""The columns that users declare as predictors, as small numbers of levels."""

import json
from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Floats, Ints

MOST_LEVELS = 24


def predictor_columns(texts: pd.Series) -> pd.DataFrame:
    """A column per predictor from a series of JSON objects, each distinct text parsed once."""
    codes, distinct = pd.factorize(texts.astype(object).fillna("{}"))
    parsed = pd.DataFrame(json.loads(f"[{','.join(distinct)}]"), index=range(len(distinct)))
    return parsed.iloc[codes].set_axis(texts.index).astype(object)


@dataclass(frozen=True)
class PredictorLevels:
    """For each predictor, its commonest values or, if it is a number with many, its quantiles.

    Level 0 is a value that is missing or rare.
    """

    levels: dict[str, pd.Index | Floats]

    @classmethod
    def of(cls, texts: pd.Series) -> "PredictorLevels":
        levels: dict[str, pd.Index | Floats] = {}
        for name, values in predictor_columns(texts).items():
            counts = values.value_counts().sort_index().sort_values(ascending=False, kind="stable")
            numbers = pd.to_numeric(values.dropna(), errors="coerce")
            if len(counts) > MOST_LEVELS and np.isfinite(numbers).mean() > 0.95:
                shares = np.arange(1, MOST_LEVELS) / MOST_LEVELS
                levels[name] = np.unique(numbers[np.isfinite(numbers)].quantile(shares))
            else:
                levels[name] = counts.index[:MOST_LEVELS]
        return cls(levels)

    @property
    def is_ordered(self) -> list[bool]:
        return [isinstance(levels, np.ndarray) for levels in self.levels.values()]

    def encode(self, texts: pd.Series) -> Ints:
        """Levels, of shape (rows, predictors)."""
        codes = np.zeros((len(texts), len(self.levels)), dtype=np.int64)
        if not self.levels:
            return codes
        columns = predictor_columns(texts).reindex(columns=list(self.levels))
        for index, (name, levels) in enumerate(self.levels.items()):
            if isinstance(levels, np.ndarray):
                numbers = pd.to_numeric(columns[name], errors="coerce").to_numpy(float)
                codes[:, index] = np.where(
                    np.isnan(numbers), 0, 1 + np.searchsorted(levels, numbers)
                )
            else:
                codes[:, index] = 1 + levels.get_indexer(columns[name])
        return codes
