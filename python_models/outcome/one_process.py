"""The whole outcome analysis of one process. Predictors, pool and test take successive periods."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from python_models.arrays import Flags, Floats, Ints
from python_models.fate.fit import fit_stays
from python_models.fate.fitted import Fitted
from python_models.outcome import evaluation
from python_models.outcome.observations import PREDICTORS, TEST, TOO_RECENT, observe, periods
from python_models.outcome.pool import fit_pool
from python_models.outcome.predictors import fit_predictors
from python_models.outcome.prospects import prospects
from python_models.steps import NOTES, note_table
from python_models.wording import percent

_FEWEST_OBSERVATIONS = 10
_CHANCES = ["probability", "probability_low", "probability_high"]
_NONE_SUCCEEDED = "Too little to predict outcomes: no object has yet moved on to a success."
_UNTESTED = (
    "Too little of the history holds both successes and failures to test the chances of success "
    "on, so take them as rough."
)
Tables = dict[str, pd.DataFrame]


def outcome(
    fitted: Fitted,
    cells: pd.DataFrame,
    successes: Collection[str],
    *,
    score_names: Sequence[str] = (),
    discount_rate: float = 0,
    effort: float = 1,
) -> Tables:
    """`cells` divide the fitted ones further, and have cell_id, stay_cell_id, actor and weight."""
    model, history, rng = fitted.model, fitted.history, np.random.default_rng(0)
    is_success = model.coding.names.isin(successes)[model.coding.shown]
    if not is_success[history.next_status[history.next_status >= 0]].any():
        return {NOTES: note_table({"too_little_data": _NONE_SUCCEEDED})}

    place = pd.Index(fitted.waiting_ids).get_indexer(cells["stay_cell_id"])
    ahead = prospects(
        model, fitted.waiting, is_success, rng, discount_rate=discount_rate, effort=effort
    )
    moving, chance = ahead.moving[place], ahead.chance[place]
    past = _Past.of(fitted, is_success, rng, effort)
    if past.is_enough:
        today = fitted.cells.loc[fitted.waiting_ids.index[place]].assign(
            actor=cells["actor"].to_numpy(),
            weight=cells["weight"].to_numpy(),
            age_seconds=model.now - fitted.waiting.entered[place],
        )
        predict, tables = _pooled(fitted, past, is_success, score_names, rng, effort)
        chances = predict(today, chance, moving)
    else:
        tables = {NOTES: note_table({"untested": _UNTESTED})}
        moves = model.exit_counts[fitted.waiting.status[place]].sum(axis=1)
        chances = _with_interval(chance, moves)
    predictions = pd.DataFrame(np.minimum(chances, moving[:, None]), columns=_CHANCES)
    tables["cell_outcomes"] = predictions.assign(
        cell_id=cells["cell_id"].to_numpy(),
        discount_factor=ahead.discount[place],
        success_seconds=np.where(ahead.seconds <= model.history_seconds, ahead.seconds, np.nan)[
            place
        ],
    )
    return tables


@dataclass(frozen=True)
class _Past:
    """`period` is by stay of the history. `looks` are stays with their row, observed_at,
    age_seconds, period, and the object's is_success so far. Its `outcome` is 1 for a success,
    and otherwise today's chance of one, so that slow successes are not learned as failures."""

    period: Ints
    looks: pd.DataFrame

    @classmethod
    def of(
        cls, fitted: Fitted, is_success: Flags, rng: np.random.Generator, effort: float
    ) -> "_Past":
        model, history = fitted.model, fitted.history
        by_object = pd.Series(is_success[history.status]).groupby(history.owner)
        has_succeeded, succeeds = (
            by_object.cummax().to_numpy(),
            by_object.transform("any").to_numpy(),
        )

        hopeful = history[history.is_last & ~succeeds & np.isinf(history.left)]
        chances = np.zeros(history.owner.max() + 1)
        chances[hopeful.owner] = prospects(
            model, hopeful, is_success, rng, effort=effort / 4
        ).chance
        period = periods(chances)[history.owner]

        is_undecided = (period != TOO_RECENT) & ~has_succeeded & ~model.is_ending[history.status]
        rows, times = observe(history, is_undecided, model.now, rng)
        looks = fitted.stays.iloc[rows].assign(
            row=rows,
            observed_at=times,
            age_seconds=times - history.entered[rows],
            period=period[rows],
            is_success=succeeds[rows],
            outcome=np.where(succeeds, 1, chances[history.owner])[rows],
        )
        # An object that will probably still succeed can test nothing.
        is_pending = (looks["period"] == TEST) & ~looks["is_success"] & (looks["outcome"] > 0.5)
        return cls(period, looks[~is_pending].reset_index(drop=True))

    @property
    def is_enough(self) -> bool:
        counts = np.bincount(self.looks["period"], minlength=TOO_RECENT)
        outcomes = self.looks["is_success"][self.looks["period"] != TEST]
        return counts.min() >= _FEWEST_OBSERVATIONS and outcomes.nunique() == 2


def _pooled(
    fitted: Fitted,
    past: _Past,
    is_success: Flags,
    score_names: Sequence[str],
    rng: np.random.Generator,
    effort: float,
) -> tuple[Callable[[pd.DataFrame, Floats, Floats], Floats], Tables]:
    """Test the pool, and return the better of it and the base rate, with the tables of the test.

    The function takes rows with the stay model's chances of success and of moving, and gives
    (rows, 3) as `Pool.predict` does.
    """
    history, coding = fitted.history, fitted.model.coding
    is_first = past.period == PREDICTORS
    first_stays = fitted.stays[is_first].assign(is_success=is_success[history.status[is_first]])
    first_looks = past.looks[past.looks["period"] == PREDICTORS]
    predictors = fit_predictors(first_stays, first_looks, score_names)

    def scores(rows: pd.DataFrame, chance: Floats) -> Floats:
        main = special.logit(np.clip(chance, 1e-4, 1 - 1e-4))
        return np.column_stack([main, *(predict(rows) for predict in predictors.values())])

    # The model that is tested must not have seen the objects that it is tested on.
    blind = fit_stays(history[past.period < TEST], fitted.model.now, coding, may_forget=False)
    looks = past.looks[past.looks["period"] != PREDICTORS]
    stays, seen = history[looks["row"].to_numpy()], looks["observed_at"].to_numpy()
    then = prospects(blind, stays, is_success, rng, seen=seen, effort=effort)
    x, y = scores(looks, then.chance), looks["outcome"].to_numpy()
    names = ["stay model", *predictors]
    tables = evaluation.tested(looks, x, then.moving, names, rng)

    pool = fit_pool(x, y, is_anchored=True)
    draws = pool.draw(evaluation.DRAWS, rng)
    tables["outcome_coefficients"] = evaluation.coefficient_table(pool, draws, names)
    losses = tables["outcome_scores"].groupby("model")["log_loss"].min()
    if losses["pool"] < losses["base_rate"]:
        return lambda rows, chance, moving: pool.predict(scores(rows, chance), draws), tables

    rate, count = min(y.sum() / then.moving.sum(), 1), looks["object_id"].nunique()
    tables[NOTES] = note_table(
        {
            "base_rate": "On past objects, no model told successes from the rest better than their "
            f"overall rate (the base rate) did. So every open object gets that rate, "
            f"{percent(rate)}, if it moves at all."
        }
    )
    return lambda rows, chance, moving: _with_interval(rate * moving, count), tables


def _with_interval(chance: Floats, count: Floats | int) -> Floats:
    """(rows, 3): each chance, and Jeffreys' 90% interval for a share of so many cases."""
    hits, misses = chance * count + 0.5, (1 - chance) * count + 0.5
    low, high = (special.betaincinv(hits, misses, share) for share in (0.05, 0.95))
    return np.column_stack([chance, np.minimum(low, chance), np.maximum(high, chance)])
