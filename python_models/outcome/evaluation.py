"""The pool's coefficients and its losses on held-out rows, as tables."""

import numpy as np
import pandas as pd
from scipy import special

from python_models.arrays import Floats
from python_models.outcome.pool import TAUS, Draws, Pool, log_loss

_WORST_SHARE = 0.01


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


def observation_table(pool: Pool, draws: Draws, scores: Floats, outcomes: Floats) -> pd.DataFrame:
    """Each row's probability and loss, with the loss's 90% interval and its ranks from the worst."""
    probability, low, high = pool.predict(scores, draws).T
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
