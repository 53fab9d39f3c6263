"""What objects are compared by: their columns' values, and bands of those that are numbers."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats, Ints
from python_models.predictors import MOST_LEVELS, is_numeric, predictor_columns

# rpt_segments has these too.
ACTOR, PERIOD, WEIGHT_BAND, DETOUR = "actor", "start period", "weight band", "detour"
EMPTY = "(empty)"

_BAND_SHARES = (0.2, 0.4, 0.6, 0.8)
# A column with so many values for each object is an id or a description, and not a grouping.
_MOST_VALUES_PER_OBJECT = 0.9
_LEAST_ROUGHNESS = 0.5  # Neighbouring codes' counts typically differ by a factor of 3 or more.
_LARGEST = np.finfo(float).max  # Tables hold no infinity.
_DIGITS = range(2, 16)


@dataclass(frozen=True)
class Factor:
    """One way to group rows.

    Attributes:
        name: As the tables give it.
        levels: The levels' names.
        codes: By row, a position in `levels`.
        source: The user's columns that it is from: `attribute`, `predictor` or `weight`, if any.
        column: The name of that attribute or predictor.
        bounds: For bands, the numbers that divide them. A band includes its lower bound.
    """

    name: str
    levels: pd.Index
    codes: Ints
    source: str | None = None
    column: str | None = None
    bounds: Floats = field(default_factory=lambda: np.zeros(0))

    def is_of(self, column: str | None) -> bool:
        """Whether it is from the user's column of that name, in any letter case."""
        return bool(column and self.column and column.casefold() == self.column.casefold())

    @classmethod
    def of_texts(
        cls, name: str, texts: pd.Series, source: str | None = None, column: str | None = None
    ) -> "Factor":
        """Texts that differ only in letter case are one level, in the commonest spelling."""
        spelling_codes, spellings = pd.factorize(texts.astype("str").fillna(EMPTY), sort=True)
        spelling_levels = pd.factorize(spellings.str.lower(), sort=True)[0]
        commonest_first = np.argsort(-np.bincount(spelling_codes), kind="stable")
        firsts = np.unique(spelling_levels[commonest_first], return_index=True)[1]
        levels = spellings[commonest_first[firsts]]
        return cls(name, levels, spelling_levels[spelling_codes], source, column)

    @classmethod
    def of_numbers(
        cls, name: str, numbers: Floats, bounds: Floats, source: str, column: str | None = None
    ) -> "Factor":
        """A level for each band, and a last one for no number."""
        words = [f"{bound:,.15g}" for bound in bounds]
        between = [f"{lower} to {upper}" for lower, upper in pairwise(words)]
        levels = pd.Index([f"under {words[0]}", *between, f"{words[-1]} or more", EMPTY])
        codes = np.where(np.isnan(numbers), len(bounds) + 1, np.digitize(numbers, bounds))
        return cls(name, levels, codes, source, column, bounds)


def factors_of(holdings: pd.DataFrame, *, scores: Collection[str]) -> list[Factor]:
    """The factors of rows in order of object and time. Scores are opinions, and not factors."""
    is_last = ~holdings["object_key"].duplicated(keep="last").to_numpy()
    factors: dict[str, Factor] = {}
    for source in ("attribute", "predictor"):
        for column, texts in predictor_columns(holdings[f"{source}s"]).items():
            if source == "attribute" or column not in scores:
                for factor in _of_column(source, column, texts, is_last):
                    factors.setdefault(factor.name.casefold(), factor)
    built_in = []
    weights = holdings["weight"].to_numpy(float, na_value=np.nan)
    if len(bounds := _band_bounds(weights[is_last])):
        built_in.append(Factor.of_numbers(WEIGHT_BAND, weights, bounds, "weight"))
    if holdings["actor"].notna().any():
        built_in.append(Factor.of_texts(ACTOR, holdings["actor"]))
    return [*factors.values(), *built_in, Factor.of_texts(PERIOD, holdings["start_period"])]


def factor_table(factors: list[Factor]) -> pd.DataFrame:
    """How SQL finds the levels of the user's columns: a row for each band, or one for all values."""
    rows: list[tuple[object, ...]] = []
    for factor in factors:
        about = (factor.name, factor.source, factor.column)
        if len(factor.bounds):
            limits = pairwise([-_LARGEST, *factor.bounds, _LARGEST])
            rows += [
                (*about, level, *pair) for level, pair in zip(factor.levels, limits, strict=False)
            ]
        elif factor.source:
            rows.append((*about, None, np.nan, np.nan))
    columns = ["factor", "source", "column_name", "level", "from_value", "to_value"]
    return pd.DataFrame(rows, columns=columns)


def _of_column(source: str, column: str, texts: pd.Series, is_last: Flags) -> Iterator[Factor]:
    """Whole numbers that could be codes or quantities are compared both by value and in bands."""
    latest = texts[is_last].dropna()
    value_count = latest.nunique()
    is_grouping = 0 < value_count <= max(MOST_LEVELS, _MOST_VALUES_PER_OBJECT * len(latest))
    if value_count > MOST_LEVELS and is_numeric(latest):
        codes, spellings = pd.factorize(texts, use_na_sentinel=False)
        numbers = pd.to_numeric(spellings, errors="coerce").to_numpy(float)[codes]
        is_grouping &= not np.any(numbers % 1 > 0)
        bounds = _band_bounds(numbers[is_last])
        if len(bounds) and not (is_grouping and _are_codes(numbers[is_last])):
            yield Factor.of_numbers(_own_name(f"{column} band"), numbers, bounds, source, column)
    if is_grouping:
        yield Factor.of_texts(_own_name(column), texts, source, column)


def _are_codes(numbers: Floats) -> bool:
    """Codes are handed out one after another, and how common one is says nothing of the next."""
    values, counts = np.unique(numbers[np.isfinite(numbers)], return_counts=True)
    roughness = np.abs(np.diff(counts)).sum() / (counts[1:] + counts[:-1]).sum()
    return bool(np.median(np.diff(values)) == 1 and roughness > _LEAST_ROUGHNESS)


def _own_name(name: str) -> str:
    """The name of a user's column, kept apart from the factors that statusflow adds."""
    return f"{name} (column)" if name in (ACTOR, PERIOD, WEIGHT_BAND, DETOUR) else name


def _band_bounds(numbers: Floats) -> Floats:
    """The quintiles, in as few digits as keep them apart."""
    numbers = numbers[np.isfinite(numbers)]
    if not len(numbers):
        return np.zeros(0)
    exact = np.unique([numbers.min(), *np.quantile(numbers, _BAND_SHARES, method="higher")])
    for digits in _DIGITS:
        rounded = np.unique([float(f"{bound:.{digits}g}") for bound in exact])
        if len(rounded) == len(exact) and np.all(rounded[1:] > exact[0]):
            return rounded[1:]
    return exact[1:]
