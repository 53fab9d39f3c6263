"""The whole outcome analysis of one process. Predictors, pool and test take successive periods."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import special

from python_models.arrays import Floats
from python_models.fate.stays import unix_seconds
from python_models.notes import note_table
from python_models.outcome import evaluation
from python_models.outcome.observations import PERIODS, label_objects, observe
from python_models.outcome.pool import fit_logit, fit_pool, log_loss
from python_models.outcome.predictors import fit_predictors
from python_models.wording import counted

_LEAST_OBSERVATIONS = 10
_DRAWS = 400


def outcome(
    stays: pd.DataFrame,
    cells: pd.DataFrame,
    *,
    as_of: pd.Timestamp,
    score_names: Sequence[str] = (),
) -> dict[str, pd.DataFrame]:
    """`stays` is every stay of a sample of objects, with is_success; `cells` are the open ones."""
    rng = np.random.default_rng(0)
    objects = label_objects(stays, float(unix_seconds(pd.Series([as_of]))[0]))
    seen = observe(stays, objects, rng)
    first, pooled, tested = (seen[seen["period"] == period] for period in PERIODS)
    if min(map(len, (first, pooled, tested))) < _LEAST_OBSERVATIONS:
        count = objects["period"].count()
        reason = f"Too little to predict outcomes: only {counted(count, 'object')} old enough to have been decided."
        return {"outcome_notes": note_table({"too_little_data": reason})}
    if pd.concat([first, pooled])["is_success"].nunique() < 2:
        which = "Every" if first["is_success"].all() else "No"
        return {
            "outcome_notes": note_table(
                {
                    "one_outcome": f"{which} earlier object succeeded, so there is nothing to predict."
                }
            )
        }

    is_first = stays["object_id"].isin(objects.index[objects["period"] == PERIODS[0]])
    predictors = fit_predictors(stays[is_first], first, score_names)

    def scores(rows: pd.DataFrame) -> Floats:
        return np.column_stack([predict(rows) for predict in predictors.values()])

    x, y, test_x, test_y = (
        scores(pooled),
        pooled["is_success"].to_numpy(float),
        scores(tested),
        tested["is_success"].to_numpy(float),
    )
    pool = fit_pool(x, y)
    draws = pool.draw(_DRAWS, rng)
    observations = evaluation.observation_table(pool, draws, test_x, test_y)

    losses: dict[tuple[str, str | None], float] = {
        ("pool", None): observations["loss"].mean(),
        ("base_rate", None): log_loss(np.array((y.sum() + 0.5) / (len(y) + 1)), test_y).mean(),
    }
    for index, name in enumerate(predictors, 1):
        # Each is calibrated on the pool's period too, which makes it a fair rival.
        weights = fit_logit(pool.design(x)[:, [0, index]], y, np.eye(2) / 25, np.zeros(2))[0]
        losses["single", name] = log_loss(
            special.expit(pool.design(test_x)[:, [0, index]] @ weights), test_y
        ).mean()
    predicted = pd.DataFrame(
        pool.predict(scores(cells), draws) if len(cells) else None,
        columns=["probability", "probability_low", "probability_high"],
    )
    return {
        "cell_outcomes": predicted.assign(cell_id=cells["cell_id"].to_numpy()),
        "outcome_coefficients": evaluation.coefficient_table(pool, draws, list(predictors)),
        "outcome_scores": pd.DataFrame(
            [(*key, loss, len(tested)) for key, loss in losses.items()],
            columns=["model", "predictor", "log_loss", "observation_count"],
        ),
        "outcome_losses": observations.assign(
            object_id=tested["object_id"].to_numpy(),
            status=tested["status"].to_numpy(),
            weight=tested["weight"].to_numpy(),
            observed_at=pd.to_datetime(tested["observed_at"].round().to_numpy(), unit="s"),
        ),
        "outcome_taus": evaluation.tau_table(pool, test_x, test_y, observations["is_worst"]),
    }
