"""From one process's holdings to the rows of rpt_drivers."""

from collections.abc import Collection, Iterator

import numpy as np
import pandas as pd

from python_models.arrays import Flags
from python_models.bounds import BOUND_DEVIATIONS
from python_models.drivers.comparisons import Comparison, comparisons
from python_models.drivers.design import Design, can_fit
from python_models.drivers.factors import PERIOD, factor_table, factors_of
from python_models.drivers.leaks import is_stamped_at_end
from python_models.drivers.selection import contrasts
from python_models.steps import NOTES, Tables, note_table
from python_models.wording import listed

# The chance of any false find in a process. It is shared out evenly among the comparisons, their
# factors, and those factors' levels.
_FALSE_FIND_CHANCE = 0.025
# A large log makes any difference sure. A find must also be this large, either way. Success is
# often near 100%, where a small ratio is many failures.
_LEAST_RATIO = {"wait": 1.1, "cycle": 1.1, "rework": 1.1, "success": 1.02}
_LEAST_SHARE_BY_ENDING = 0.4  # Of a cycle's log ratio, that must be left among like endings.


def driver_tables(
    holdings: pd.DataFrame, *, object_count: int, scores: Collection[str], actor: str | None
) -> Tables:
    """The drivers, the factors and notes. `holdings` are those of a sample of `object_count`.

    If the `actor` column is an attribute too, it is compared only as the actor.
    """
    holdings = holdings.sort_values(["object_key", "step", "part"], ignore_index=True)
    first_rows = np.flatnonzero(~holdings["object_key"].duplicated())
    factors = factors_of(holdings, scores=scores)
    is_finished = holdings["ending_status"].notna().to_numpy()[first_rows]
    leaks = [
        factor.name
        for factor in factors
        if factor.name != PERIOD and is_stamped_at_end(factor, first_rows, is_finished)
    ]
    usable = [factor for factor in factors if not (factor.name in leaks or factor.is_of(actor))]
    possible = list(filter(can_fit, comparisons(holdings, usable)))
    parts = list(_in_turn(possible, scale=object_count / len(first_rows)))
    return {
        "factors": factor_table(factors),
        "drivers": pd.concat(parts) if parts else pd.DataFrame(),
        NOTES: note_table(_notes(leaks, has_comparisons=bool(parts))),
    }


def _in_turn(possible: list[Comparison], *, scale: float) -> Iterator[pd.DataFrame]:
    """The rows of each comparison. The waits come first, as a cause shows most clearly in them."""
    known_drivers: set[str] = set()
    for comparison in possible:
        design = Design.of(comparison, known_drivers)
        rows = _driver_rows(comparison, design, _FALSE_FIND_CHANCE / len(possible), scale)
        if comparison.by_ending and can_fit(comparison.by_ending) and rows["is_credible"].any():
            rows["is_credible"] &= ~_is_from_endings(rows, comparison.by_ending, known_drivers)
        known_drivers.update(rows["factor"][rows["is_credible"]])
        yield rows


def _is_from_endings(
    rows: pd.DataFrame, by_ending: Comparison, known_drivers: Collection[str]
) -> Flags:
    """Which ratios mostly go among objects that end alike. Being declined early is not being fast."""
    design = Design.of(by_ending, known_drivers)
    found = contrasts(design.sample, design.levels, by_ending.power)
    remaining = design.labels.assign(log_ratio=found.log_ratio)[design.is_reported]
    log_ratio = rows.merge(remaining, on=["factor", "level"], how="left")["log_ratio"].to_numpy()
    overall = np.log(rows["ratio"].to_numpy())
    return np.sign(overall) * log_ratio < _LEAST_SHARE_BY_ENDING * np.abs(overall)


def _driver_rows(
    comparison: Comparison, design: Design, chance: float, scale: float
) -> pd.DataFrame:
    """A row for each reported level. Each sampled object stands for `scale`."""
    sample, levels = design.sample, design.levels
    found = contrasts(sample, levels, comparison.power)
    margin = BOUND_DEVIATIONS * found.error
    factor_count = max(len(np.unique(levels.factor[design.is_reported])), 1)
    is_large = np.abs(found.log_ratio) >= np.log(_LEAST_RATIO[comparison.measure])

    # A row that stands for others, which are too young to tell, has only its own cost so far.
    mean = sample.totals(sample.weights * design.values) / sample.totals(sample.weights)
    total = scale * mean * sample.totals(np.minimum(sample.weights, 1))
    excess = total * -np.expm1(-found.log_ratio)
    is_time = comparison.measure in ("wait", "cycle")
    return design.labels.assign(
        measure=comparison.measure,
        status=comparison.status,
        object_count=scale * design.labels["object_count"],
        ratio=np.exp(found.log_ratio),
        ratio_low=np.exp(found.log_ratio - margin),
        ratio_high=np.exp(found.log_ratio + margin),
        is_credible=is_large & (found.evidence > levels.bar(chance / factor_count)),
        excess_seconds=excess if is_time else np.nan,
        excess_count=np.nan if is_time else excess,
    )[design.is_reported]


def _notes(leaks: list[str], *, has_comparisons: bool) -> dict[str, str]:
    notes = {}
    if leaks:
        notes["stamped_at_end"] = (
            f"Not taken for a cause of delay: {listed(leaks)}. Open objects lack the values that "
            "finished ones have, so those seem to be filled in only at the end."
        )
    if not has_comparisons:
        notes["too_few_to_compare"] = "Too few stays have ended to say what lengthens them."
    return notes
