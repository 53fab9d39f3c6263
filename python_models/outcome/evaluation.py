"""The pool's coefficients, and its log loss on held-out observations, as tables."""

import numpy as np
import pandas as pd
from scipy import special

from python_models.arrays import Floats
from python_models.bounds import BOUND_SHARES
from python_models.outcome.logit import fit_logit, log_loss
from python_models.outcome.observations import TEST
from python_models.outcome.pool import TAUS, Draws, Pool, fit_pool

DRAW_COUNT = 400  # Twenty lie beyond each bound of a 90% interval. More would cost time by the row.
_WORST_SHARE = 0.01
_VAGUE_PRECISION = np.eye(2) / 5**2  # Normal(0, 5) on an intercept and a slope.
_RANKED_DECIMALS = 6  # Losses that differ only by rounding error are ranked in the rows' order.


def held_out_tables(
    observations: pd.DataFrame,
    scores: Floats,
    move_chance: Floats,
    names: list[str],
    rng: np.random.Generator,
) -> dict[str, pd.DataFrame]:
    """Fit a pool on the observations before the test part, and score it and its rivals on that part.

    `scores` (observations, predictors) has the main predictor first, and a column for each of
    `names`. `move_chance` bounds each observation's chance.
    """
    is_test = (observations["part"] == TEST).to_numpy()
    test_rows = observations[is_test].reset_index(drop=True)
    fit_scores, targets = scores[~is_test], observations["target"].to_numpy()[~is_test]
    test_scores, outcomes = scores[is_test], test_rows["is_success"].to_numpy(float)

    pool = fit_pool(fit_scores, targets, is_anchored=True)
    chances = pool.predict(test_scores, pool.draw(DRAW_COUNT, rng))
    losses = loss_table(np.minimum(chances, move_chance[is_test, None]), outcomes)

    mean_losses: list[tuple[str, str | None, float]] = [
        ("pool", None, losses["loss"].mean()),
        ("base_rate", None, log_loss(np.array(base_rate(targets)), outcomes).mean()),
    ]
    fit_design, test_design = pool.design(fit_scores), pool.design(test_scores)
    for column, name in enumerate(names, 1):
        alone = _calibrated(fit_design[:, [0, column]], targets, test_design[:, [0, column]])
        mean_losses.append(("single", name, log_loss(alone, outcomes).mean()))
    score_table = pd.DataFrame(mean_losses, columns=["model", "predictor", "log_loss"])
    return {
        "outcome_scores": score_table.assign(observation_count=len(outcomes)),
        "outcome_losses": losses.join(test_rows[["object_id", "status", "weight"]]).assign(
            observed_at=pd.to_datetime(test_rows["observed_at"].round(), unit="s")
        ),
        "outcome_taus": _tau_table(pool, test_design, outcomes, losses["is_worst"]),
    }


def _calibrated(fit_design: Floats, targets: Floats, test_design: Floats) -> Floats:
    """One predictor's chances after Platt scaling on the pool's data, which makes it a fair rival."""
    zeros = np.zeros(2)
    fit = fit_logit(fit_design, targets, _VAGUE_PRECISION, prior_mean=zeros, start=zeros)
    return special.expit(test_design @ fit.mode)


def base_rate(outcomes: Floats) -> float:
    """The share of successes under Jeffreys' prior, so that it is never 0 or 1."""
    return float((outcomes.sum() + 0.5) / (len(outcomes) + 1))


def coefficient_table(pool: Pool, draws: Draws, names: list[str]) -> pd.DataFrame:
    """The posterior mean and 90% interval of alpha, of each predictor's theta, and of mu and tau."""
    values = np.column_stack([draws.coefficients, draws.mu, draws.tau])
    low, high = np.quantile(values, BOUND_SHARES, axis=0)
    return pd.DataFrame(
        {
            "parameter": ["alpha", *("theta" for _ in names), "mu", "tau"],
            "predictor": [None, *names, None, None],
            "value": [*pool.mean, draws.mu.mean(), pool.posterior @ TAUS],
            "value_low": low,
            "value_high": high,
        }
    )


def loss_table(chances: Floats, outcomes: Floats) -> pd.DataFrame:
    """Each row's probability and loss, with the loss's 90% interval and its ranks from the worst.

    `chances` are as `Pool.predict` gives them.
    """
    probability, low, high = chances.T
    loss_at_low, loss_at_high = log_loss(low, outcomes), log_loss(high, outcomes)
    table = pd.DataFrame(
        {
            "is_success": outcomes.astype(bool),
            "probability": probability,
            "loss": log_loss(probability, outcomes),
            "loss_low": np.minimum(loss_at_low, loss_at_high),
            "loss_high": np.maximum(loss_at_low, loss_at_high),
        }
    )
    rank = table["loss"].round(_RANKED_DECIMALS).rank(ascending=False, method="first")
    return table.assign(
        loss_rank=rank,
        # The worst tend to be all of the rarer outcome.
        rank_in_outcome=rank.groupby(table["is_success"]).rank(),
        is_worst=rank <= np.ceil(_WORST_SHARE * len(table)),
    )


def _tau_table(pool: Pool, design: Floats, outcomes: Floats, is_worst: pd.Series) -> pd.DataFrame:
    """The held-out loss, overall and on the worst rows, of the pool at each fixed tau."""
    losses = [log_loss(special.expit(design @ mode), outcomes) for mode in pool.modes]
    return pd.DataFrame(
        {
            "tau": TAUS,
            "posterior": pool.posterior,
            "log_loss": [loss.mean() for loss in losses],
            "worst_log_loss": [loss[is_worst].mean() for loss in losses],
        }
    )
