"""A comparison as the arrays that the regression takes (a design matrix)."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from python_models.arrays import Flags, Floats, Ints
from python_models.drivers.comparisons import Comparison
from python_models.drivers.factors import Factor
from python_models.drivers.regression import Sample
from python_models.drivers.selection import Levels

_FEWEST_OBJECTS = 10  # With a level, and as many rows without it.
_MOST_SHARE = 0.9  # A commoner level is the norm, and it is the others that differ.
_FEWEST_VALUES = 20  # That are above 0 and not censored.
_LEAST_WEIGHT = 1e-3  # A row that counts for less is left out.


def can_fit(comparison: Comparison) -> bool:
    """Whether it has factors, and enough values that differ."""
    is_counted = (comparison.weights >= _LEAST_WEIGHT) & ~comparison.is_censored
    values = comparison.values[is_counted]
    return bool(comparison.factors) and (values > 0).sum() >= _FEWEST_VALUES and np.ptp(values) > 0


@dataclass(frozen=True)
class Design:
    """What to fit, and what to call the results.

    Attributes:
        sample: The rows that count.
        values: Their measure, before it was raised to a power and scaled.
        levels: What the selection needs to know of each level.
        labels: By level: factor, level and object_count.
        is_reported: By level, whether rpt_drivers has a row for it.
    """

    sample: Sample
    values: Floats
    levels: Levels
    labels: pd.DataFrame
    is_reported: Flags

    @classmethod
    def of(cls, comparison: Comparison, known_drivers: Collection[str]) -> "Design":
        """`known_drivers` are the factors that other comparisons have found to matter."""
        is_kept = comparison.weights >= _LEAST_WEIGHT
        factors = [*comparison.factors, *comparison.controls]
        matrix, factor_number, level_names = _level_matrix(factors, is_kept)
        weights, values = comparison.weights[is_kept], comparison.values[is_kept]
        powers = values**comparison.power
        sample = Sample(
            powers / np.average(powers, weights=weights),
            comparison.is_censored[is_kept],
            weights,
            comparison.object_number[is_kept],
            matrix,
        )
        object_counts = _object_counts(sample)
        other_row_counts = len(values) - np.diff(matrix.indptr)
        factor_names = [None, *(factor.name for factor in factors)]
        levels = Levels(
            factor=factor_number,
            share=sample.totals(weights) / weights.sum(),
            is_judged=np.minimum(object_counts, other_row_counts) >= _FEWEST_OBJECTS,
            is_favoured=np.array([name in known_drivers for name in factor_names])[factor_number],
        )
        labels = {
            "factor": np.array(factor_names)[factor_number],
            "level": level_names,
            "object_count": object_counts,
        }
        is_named = (factor_number <= len(comparison.factors)) & pd.notna(level_names)
        is_reported = is_named & levels.is_judged & (levels.share <= _MOST_SHARE)
        return cls(sample, values, levels, pd.DataFrame(labels), is_reported)


def _level_matrix(
    factors: list[Factor], is_kept: Flags
) -> tuple[sparse.csc_array, Ints, list[str | None]]:
    """The kept rows' levels, with each one's factor (from 1; 0 is the intercept) and name."""
    columns, numbers = [np.zeros(is_kept.sum(), np.int64)], [0]
    names: list[str | None] = [None]
    for number, factor in enumerate(factors, 1):
        codes = factor.codes[is_kept]
        is_present = np.bincount(codes, minlength=len(factor.levels)) > 0
        columns.append(len(names) + (is_present.cumsum() - 1)[codes])
        numbers += [number] * is_present.sum()
        names += factor.levels[is_present].tolist()
    indices = np.column_stack(columns).ravel()
    row_starts = np.arange(0, len(indices) + 1, len(columns))
    matrix = sparse.csr_array((np.ones(len(indices)), indices, row_starts))
    return matrix.tocsc(), np.array(numbers), names


def _object_counts(sample: Sample) -> Ints:
    """By level, the objects that have it in any row. An object's rows follow one another."""
    objects = sample.object_number[sample.levels.indices]
    is_new = np.diff(objects, prepend=-1) != 0
    level_starts = sample.levels.indptr[:-1]
    is_new[level_starts] = True
    return np.add.reduceat(is_new, level_starts, dtype=np.int64)
