"""The pool's coefficients and its losses on held-out rows, as tables."""

import numpy as np
import pandas as pd
from scipy import special

from python_models.arrays import Floats
from python_models.outcome.observations import TEST
from python_models.outcome.pool import TAUS, Draws, Pool, fit_logit, fit_pool, log_loss

DRAWS = 400
_WORST_SHARE = 0.01
_VAGUE_PRECISION = np.eye(2) / 25


def tested(
    looks: pd.DataFrame, scores: Floats, moving: Floats, names: list[str], rng: np.random.Generator
) -> dict[str, pd.DataFrame]:
    """Fit a pool on the looks before the test period, and score it and its rivals on that period.

    `scores` (looks, predictors) has the main predictor first, and `moving` bounds each chance.
    """
    is_test = (looks["period"] == TEST).to_numpy()
    x, y = scores[~is_test], looks["outcome"].to_numpy()[~is_test]
    test_x, test_y = scores[is_test], looks["is_success"].to_numpy(float)[is_test]
    pool = fit_pool(x, y, is_anchored=True)
    chances = np.minimum(pool.predict(test_x, pool.draw(DRAWS, rng)), moving[is_test, None])
    observations = observation_table(chances, test_y)

    losses: list[tuple[str, str | None, float]] = [
        ("pool", None, observations["loss"].mean()),
        ("base_rate", None, log_loss(np.array(base_rate(y)), test_y).mean()),
    ]
    for index, name in enumerate(names, 1):
        # Each is calibrated on the pool's period too, which makes it a fair rival.
        design, test_design = (pool.design(each)[:, [0, index]] for each in (x, test_x))
        weights, _, _ = fit_logit(design, y, _VAGUE_PRECISION, np.zeros(2), np.zeros(2))
        losses.append(
            ("single", name, log_loss(special.expit(test_design @ weights), test_y).mean())
        )
    test_looks = looks[is_test].reset_index(drop=True)
    return {
        "outcome_scores": pd.DataFrame(losses, columns=["model", "predictor", "log_loss"]).assign(
            observation_count=len(test_y)
        ),
        "outcome_losses": observations.join(test_looks[["object_id", "status", "weight"]]).assign(
            observed_at=pd.to_datetime(test_looks["observed_at"].round(), unit="s")
        ),
        "outcome_taus": tau_table(pool, test_x, test_y, observations["is_worst"]),
    }


def base_rate(outcomes: Floats) -> float:
    return float((outcomes.sum() + 0.5) / (len(outcomes) + 1))


def coefficient_table(pool: Pool, draws: Draws, names: list[str]) -> pd.DataFrame:
    values = np.column_stack([draws.weights, draws.mu, draws.tau])
    low, high = np.quantile(values, [0.05, 0.95], axis=0)
    return pd.DataFrame(
        {
            "parameter": ["alpha", *["theta"] * len(names), "mu", "tau"],
            "predictor": [None, *names, None, None],
            "value": [*pool.mean, draws.mu.mean(), pool.posterior @ TAUS],
            "value_low": low,
            "value_high": high,
        }
    )


def observation_table(chances: Floats, outcomes: Floats) -> pd.DataFrame:
    """Each row's probability and loss, with the loss's 90% interval and its ranks from the worst.

    `chances` are as `Pool.predict` gives them.
    """
    probability, low, high = chances.T
    bounds = log_loss(low, outcomes), log_loss(high, outcomes)
    table = pd.DataFrame(
        {
            "is_success": outcomes.astype(bool),
            "probability": probability,
            "loss": log_loss(probability, outcomes),
            "loss_low": np.minimum(*bounds),
            "loss_high": np.maximum(*bounds),
        }
    )
    rank = table["loss"].round(6).rank(ascending=False, method="first")
    return table.assign(
        loss_rank=rank,
        # The worst tend to be all of the rarer outcome.
        rank_in_outcome=rank.groupby(table["is_success"]).rank(),
        is_worst=rank <= np.ceil(_WORST_SHARE * len(table)),
    )


def tau_table(pool: Pool, scores: Floats, outcomes: Floats, is_worst: pd.Series) -> pd.DataFrame:
    """Held-out loss when the pool is refitted at each fixed tau."""
    design = pool.design(scores)
    losses = (log_loss(special.expit(design @ mode), outcomes) for mode in pool.modes)
    means = np.array([(loss.mean(), loss[is_worst].mean()) for loss in losses])
    return pd.DataFrame(
        {
            "tau": TAUS,
            "posterior": pool.posterior,
            "log_loss": means[:, 0],
            "worst_log_loss": means[:, 1],
        }
    )
