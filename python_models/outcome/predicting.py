"""The whole outcome analysis of one process.

The stay model gives each open object a first chance. Where the past allows a test, that is replaced
by the pool's chance, or by the base rate if the pool did no better.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from python_models.arrays import Flags, Floats
from python_models.bounds import share_bounds
from python_models.fate.fit import fit_stays
from python_models.fate.fitted import Fitted
from python_models.outcome import evaluation
from python_models.outcome.observations import PREDICTORS, TEST, Past
from python_models.outcome.pool import fit_pool
from python_models.outcome.predictors import Predictor, fit_predictors
from python_models.outcome.prospects import Prospects, prospects
from python_models.steps import NOTES, note_table
from python_models.wording import percent

_CHANCE_MARGIN = 1e-4  # Keeps the log odds of the stay model's chance finite.
_CHANCE_COLUMNS = ["probability", "probability_low", "probability_high"]
_NONE_SUCCEEDED = "Too little to predict outcomes: no object has yet moved on to a success."
_UNTESTED = (
    "Too little of the history holds both successes and failures to test the chances of success "
    "on, so take them as rough."
)


@dataclass(frozen=True)
class _Cases:
    """Stays to be predicted: the `rows` that predictors read, and the stay model's `prospects`."""

    rows: pd.DataFrame
    prospects: Prospects

    def scores(self, predictors: Collection[Predictor]) -> Floats:
        """(cases, 1 + predictors), with the stay model's log odds first."""
        chance = np.clip(self.prospects.success_chance, _CHANCE_MARGIN, 1 - _CHANCE_MARGIN)
        others = [predictor(self.rows) for predictor in predictors]
        return np.column_stack([special.logit(chance), *others])


def predict_outcomes(
    fitted: Fitted,
    cells: pd.DataFrame,
    successes: Collection[str],
    *,
    score_names: Sequence[str] = (),
    discount_rate: float = 0,
    effort: float = 1,
) -> dict[str, pd.DataFrame]:
    """The analysis's tables by name. If nothing has succeeded, there is only the table of notes.

    `cells` divide the fitted ones further, and have cell_id, stay_cell_id, actor and weight.
    `score_names` are the predictors that hold the user's own scores, and `discount_rate` is yearly.
    """
    model, sample = fitted.model, fitted.sample
    is_success = model.coding.names.isin(successes)[model.coding.name_index]
    if not is_success[sample.next_status[sample.has_moved]].any():
        return {NOTES: note_table({"too_little_data": _NONE_SUCCEEDED})}

    rng = np.random.default_rng(0)
    waiting_rows = pd.Index(fitted.waiting_ids).get_indexer(cells["stay_cell_id"])
    waiting = fitted.waiting[waiting_rows]
    ahead = prospects(
        model, fitted.waiting, is_success, rng, discount_rate=discount_rate, effort=effort
    )[waiting_rows]
    past = Past.of(fitted, is_success, rng, effort)
    if past.is_enough:
        rows = fitted.cells.loc[fitted.waiting_ids.index[waiting_rows]].assign(
            actor=cells["actor"].to_numpy(),
            weight=cells["weight"].to_numpy(),
            age_seconds=model.now - waiting.entered_at,
        )
        predictors = _fit_predictors(fitted, past, is_success, score_names)
        observed = _observed_cases(fitted, past, is_success, rng, effort)
        chances, tables = _tested_chances(_Cases(rows, ahead), observed, predictors, rng)
    else:
        move_counts = model.exit_counts[waiting.status].sum(axis=1)
        chances = _with_interval(ahead.success_chance, move_counts)
        tables = {NOTES: note_table({"untested": _UNTESTED})}
    tables["cell_outcomes"] = _outcome_table(cells, chances, ahead, model.observed_seconds)
    return tables


def _fit_predictors(
    fitted: Fitted, past: Past, is_success: Flags, score_names: Sequence[str]
) -> dict[str, Predictor]:
    """The pool's predictors, other than the stay model, from the first part of the past."""
    is_used = past.part == PREDICTORS
    stays = fitted.stays[is_used].assign(is_success=is_success[fitted.sample.status[is_used]])
    observations = past.observations[past.observations["part"] == PREDICTORS]
    return fit_predictors(stays, observations, score_names)


def _observed_cases(
    fitted: Fitted, past: Past, is_success: Flags, rng: np.random.Generator, effort: float
) -> _Cases:
    """The observations that the pool is fitted and tested on."""
    model, sample = fitted.model, fitted.sample
    # The model that is tested must not have seen the objects that it is tested on.
    blind_model = fit_stays(sample[past.part < TEST], model.now, model.coding, may_forget=False)
    rows = past.observations[past.observations["part"] != PREDICTORS]
    stays, seen_at = sample[rows["sample_row"].to_numpy()], rows["observed_at"].to_numpy()
    return _Cases(
        rows, prospects(blind_model, stays, is_success, rng, seen_at=seen_at, effort=effort)
    )


def _tested_chances(
    today: _Cases, observed: _Cases, predictors: dict[str, Predictor], rng: np.random.Generator
) -> tuple[Floats, dict[str, pd.DataFrame]]:
    """Today's chances (cases, 3) by the better of the pool and the base rate, and the test's tables."""
    names = ["stay model", *predictors]
    scores = observed.scores(predictors.values())
    targets = observed.rows["target"].to_numpy()
    move_chance = observed.prospects.move_chance
    tables = evaluation.held_out_tables(observed.rows, scores, move_chance, names, rng)

    pool = fit_pool(scores, targets, is_anchored=True)  # Now with the test part too.
    draws = pool.draw(evaluation.DRAW_COUNT, rng)
    tables["outcome_coefficients"] = evaluation.coefficient_table(pool, draws, names)
    losses = tables["outcome_scores"].groupby("model")["log_loss"].min()
    if losses["pool"] < losses["base_rate"]:
        return pool.predict(today.scores(predictors.values()), draws), tables

    rate_if_moving = min(targets.sum() / move_chance.sum(), 1)
    tables[NOTES] = note_table(
        {
            "base_rate": "On past objects, no model told successes from the rest better than their "
            "overall rate (the base rate) did. So every open object gets that rate, "
            f"{percent(rate_if_moving)}, if it moves at all."
        }
    )
    object_count = observed.rows["object_id"].nunique()
    return _with_interval(rate_if_moving * today.prospects.move_chance, object_count), tables


def _with_interval(chance: Floats, case_count: Floats | int) -> Floats:
    """(rows, 3): each chance, and Jeffreys' 90% interval for a share of so many cases."""
    low, high = share_bounds(chance * case_count, (1 - chance) * case_count)
    return np.column_stack([chance, np.minimum(low, chance), np.maximum(high, chance)])


def _outcome_table(
    cells: pd.DataFrame, chances: Floats, ahead: Prospects, observed_seconds: float
) -> pd.DataFrame:
    """No chance exceeds that of moving at all, and no time exceeds the log's length."""
    bounded = np.minimum(chances, ahead.move_chance[:, None])
    return pd.DataFrame(bounded, columns=_CHANCE_COLUMNS).assign(
        cell_id=cells["cell_id"].to_numpy(),
        discount_factor=ahead.discount_factor,
        success_seconds=np.where(ahead.seconds <= observed_seconds, ahead.seconds, np.nan),
    )
