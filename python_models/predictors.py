"""The columns that users declare as predictors, as small numbers of levels.

SQL hands over all of a row's predictors as one text: a JSON object from name to value, or null.
"""

import json
from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Floats, Ints

# More levels would draw finer distinctions, with fewer rows behind each.
MOST_LEVELS = 24
# A column is numeric if more than this share of its values are, so that a stray "n/a" does no harm.
_LEAST_NUMERIC_SHARE = 0.95


def predictor_columns(texts: pd.Series) -> pd.DataFrame:
    """A column per predictor from a series of JSON objects, each distinct text parsed once."""
    codes, distinct = pd.factorize(texts.astype(object).fillna("{}"))
    parsed = pd.DataFrame(json.loads(f"[{','.join(distinct)}]"), index=range(len(distinct)))
    return parsed.iloc[codes].set_axis(texts.index).astype(object)


def is_numeric(values: pd.Series) -> bool:
    """Whether nearly all of these texts, the missing ones apart, are numbers."""
    numbers = pd.to_numeric(values.dropna(), errors="coerce")
    return bool(np.isfinite(numbers).mean() > _LEAST_NUMERIC_SHARE)


@dataclass(frozen=True)
class PredictorLevels:
    """How each predictor's values are numbered. Level 0 is a value that is missing or rare.

    Attributes:
        levels: By predictor, an index of its commonest values or, for a number with many values,
            an array of the quantiles that divide its levels.
    """

    levels: dict[str, pd.Index | Floats]

    @classmethod
    def of(cls, texts: pd.Series) -> "PredictorLevels":
        """Choose the levels of every predictor that these JSON objects name."""
        return cls({name: _levels_of(values) for name, values in predictor_columns(texts).items()})

    @property
    def is_ordered(self) -> list[bool]:
        """For each predictor, whether a higher level means a higher value."""
        return [isinstance(levels, np.ndarray) for levels in self.levels.values()]

    def encode(self, texts: pd.Series) -> Ints:
        """The levels of these JSON objects' values, as (rows, predictors)."""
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


def _levels_of(values: pd.Series) -> pd.Index | Floats:
    # Equally common values are put in order of name, so that the rows' order does not matter.
    counts = values.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    if len(counts) > MOST_LEVELS and is_numeric(values):
        numbers = pd.to_numeric(values.dropna(), errors="coerce")
        shares = np.arange(1, MOST_LEVELS) / MOST_LEVELS
        return np.unique(numbers[np.isfinite(numbers)].quantile(shares))
    return counts.index[:MOST_LEVELS]
