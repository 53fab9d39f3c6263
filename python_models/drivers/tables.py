"""From one process's holdings to the rows of rpt_drivers."""

from collections.abc import Collection

import numpy as np
import pandas as pd
from scipy import sparse

from python_models.arrays import Flags, Floats, Ints, ratio
from python_models.bounds import BOUND_DEVIATIONS
from python_models.drivers.comparisons import Comparison, comparisons
from python_models.drivers.factors import PERIOD, Factor, factor_table, factors_of
from python_models.drivers.leaks import is_stamped_at_end
from python_models.drivers.regression import Sample
from python_models.drivers.selection import Levels, contrasts
from python_models.steps import NOTES, Tables, note_table
from python_models.wording import listed

# The chance of any false find in a process. It is shared out evenly among the comparisons, their
# factors, and those factors' levels.
_FALSE_FIND_CHANCE = 0.025
# A large log makes any difference sure. A find must also be this large, either way. Success is
# often near 100%, where a small ratio is many failures.
_LEAST_RATIO = {"wait": 1.1, "cycle": 1.1, "rework": 1.1, "success": 1.02}
_FEWEST_OBJECTS = 10  # With a level, and without it.
_MOST_SHARE = 0.9  # A commoner level is the norm, and it is the others that differ.
_FEWEST_VALUES = 20  # That are above 0 and not censored, in a comparison.
_LEAST_WEIGHT = 1e-3  # A row that counts for less is left out.


def driver_tables(holdings: pd.DataFrame, *, object_count: int, scores: Collection[str]) -> Tables:
    """The drivers, the factors and notes. `holdings` are those of a sample of `object_count`."""
    holdings = holdings.sort_values(["object_key", "step", "part"], ignore_index=True)
    first_rows = np.flatnonzero(~holdings["object_key"].duplicated())
    factors = factors_of(holdings, scores=scores)
    is_finished = holdings["ending_status"].notna().to_numpy()[first_rows]
    leaks = [
        factor.name
        for factor in factors
        if factor.name != PERIOD and is_stamped_at_end(factor, first_rows, is_finished)
    ]
    usable = [factor for factor in factors if factor.name not in leaks]
    possible = [comparison for comparison in comparisons(holdings, usable) if _can_fit(comparison)]
    chance = _FALSE_FIND_CHANCE / max(len(possible), 1)
    scale = object_count / len(first_rows)
    parts = [_driver_rows(comparison, chance, scale) for comparison in possible]
    return {
        "factors": factor_table(factors),
        "drivers": pd.concat(parts) if parts else pd.DataFrame(),
        NOTES: note_table(_notes(factors, leaks, has_comparisons=bool(parts))),
    }


def _notes(factors: list[Factor], leaks: list[str], *, has_comparisons: bool) -> dict[str, str]:
    notes = {}
    if leaks:
        notes["stamped_at_end"] = (
            f"Not taken for a cause of delay: {listed(leaks)}. Open objects lack the values that "
            "finished ones have, so those seem to be filled in only at the end."
        )
    if not has_comparisons:
        notes["too_few_to_compare"] = "Too few stays have ended to say what lengthens them."
    elif not any(factor.column for factor in factors):
        notes["no_attributes"] = (
            "To see which objects are slow, name columns such as a priority: --attribute COL."
        )
    return notes


def _can_fit(comparison: Comparison) -> bool:
    is_counted = (comparison.weights >= _LEAST_WEIGHT) & ~comparison.is_censored
    values = comparison.values[is_counted]
    return bool(comparison.factors) and (values > 0).sum() >= _FEWEST_VALUES and np.ptp(values) > 0


def _driver_rows(comparison: Comparison, chance: float, scale: float) -> pd.DataFrame:
    """A row for each level that enough objects have. Each sampled object stands for `scale`."""
    is_kept = comparison.weights >= _LEAST_WEIGHT
    factors = [*comparison.factors, *comparison.controls]
    matrix, factor_number, names = _level_matrix(factors, is_kept)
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
    is_judged = np.minimum(object_counts, other_row_counts) >= _FEWEST_OBJECTS
    level_weights = sample.totals(weights)
    levels = Levels(factor_number, level_weights / level_weights[0], is_judged)
    found = contrasts(sample, levels, comparison.power)

    is_reported = is_judged & (levels.share <= _MOST_SHARE) & pd.notna(names)
    is_reported &= factor_number <= len(comparison.factors)
    factor_count = max(len(np.unique(factor_number[is_reported])), 1)
    log_ratio, margin = found.log_ratio, BOUND_DEVIATIONS * found.error
    is_large = np.abs(log_ratio) >= np.log(_LEAST_RATIO[comparison.measure])
    # A row that stands for others, which are too young to tell, has only its own cost so far.
    total = ratio(sample.totals(weights * values), level_weights)
    total *= sample.totals(np.minimum(weights, 1))
    excess = scale * total * -np.expm1(-log_ratio)
    is_time = comparison.measure in ("wait", "cycle")
    columns = {
        "factor": np.array([None, *(factor.name for factor in factors)])[factor_number],
        "level": names,
        "object_count": np.round(scale * object_counts),
        "ratio": np.exp(log_ratio),
        "ratio_low": np.exp(log_ratio - margin),
        "ratio_high": np.exp(log_ratio + margin),
        "is_credible": is_large & (found.evidence > levels.bar(chance / factor_count)),
        "excess_seconds": np.where(is_time, excess, np.nan),
        "excess_count": np.where(is_time, np.nan, excess),
    }
    reported = {name: column[is_reported] for name, column in columns.items()}
    return pd.DataFrame({"measure": comparison.measure, "status": comparison.status, **reported})


def _level_matrix(factors: list[Factor], is_kept: Flags) -> tuple[sparse.csc_array, Ints, Floats]:
    """The kept rows' levels, with each one's factor (from 1; 0 is the intercept) and name."""
    columns, numbers, names = [np.zeros(is_kept.sum(), np.int64)], [0], [None]
    for number, factor in enumerate(factors, 1):
        codes = factor.codes[is_kept]
        is_present = np.bincount(codes, minlength=len(factor.levels)) > 0
        columns.append(len(names) + (is_present.cumsum() - 1)[codes])
        numbers += [number] * is_present.sum()
        names += factor.levels[is_present].tolist()
    indices = np.column_stack(columns).ravel()
    row_starts = np.arange(0, len(indices) + 1, len(columns))
    matrix = sparse.csr_array((np.ones(len(indices)), indices, row_starts))
    return matrix.tocsc(), np.array(numbers), np.array(names, dtype=object)


def _object_counts(sample: Sample) -> Ints:
    """By level, the objects that have it in any row. An object's rows follow one another."""
    objects = sample.object_number[sample.levels.indices]
    is_new = np.diff(objects, prepend=-1) != 0
    level_starts = sample.levels.indptr[:-1]
    is_new[level_starts] = True
    return np.add.reduceat(is_new, level_starts, dtype=np.int64)
