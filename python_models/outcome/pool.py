"""A hierarchical Bayesian logit that pools several predictors.

y ~ Bernoulli(logistic(alpha + x . theta)), theta_j ~ Normal(mu, tau), alpha and mu ~ Normal(0, 5),
tau ~ HalfNormal(5). Given tau, mu integrates out and the rest is close to normal, so a grid over
tau with a Laplace approximation at each point needs no sampler.

A pool may be anchored on its first predictor. The priors are then centred on taking that one's log
odds as they are (an offset), with a scale of 0.5 in place of 5: the others only correct it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from python_models.arrays import Floats

_SCALE, _ANCHORED_SCALE = 5.0, 0.5
TAUS = np.geomspace(0.004, 15, 48)
_CELLS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Draws:
    """`weights` (draws, 1 + predictors) starts with alpha."""

    weights: Floats
    mu: Floats
    tau: Floats


@dataclass(frozen=True)
class Pool:
    """For each of TAUS: its `posterior`, and the mode and covariance of alpha and the thetas.

    `anchor` is where their priors are centred, and `scale` how wide those are.
    """

    centre: Floats
    spread: Floats
    anchor: Floats
    scale: float
    posterior: Floats
    modes: Floats
    covariances: Floats

    @property
    def mean(self) -> Floats:
        return self.posterior @ self.modes

    def design(self, scores: ArrayLike) -> Floats:
        standard = (np.asarray(scores, dtype=float) - self.centre) / self.spread
        return np.column_stack([np.ones(len(standard)), standard])

    def draw(self, count: int, rng: np.random.Generator) -> Draws:
        at = rng.choice(len(TAUS), count, p=self.posterior)
        noise = rng.standard_normal((count, self.modes.shape[1], 1))
        weights = self.modes[at] + (np.linalg.cholesky(self.covariances)[at] @ noise)[..., 0]
        precision = (weights.shape[1] - 1) / TAUS[at] ** 2 + 1 / self.scale**2
        total = (weights - self.anchor)[:, 1:].sum(axis=1)
        mu = rng.normal(total / TAUS[at] ** 2 / precision, precision**-0.5)
        return Draws(weights, mu, TAUS[at])

    def predict(self, scores: ArrayLike, draws: Draws) -> Floats:
        """(rows, 3): the probability, and the bounds of its 90% interval."""
        design, weights = self.design(scores).astype(np.float32), draws.weights.astype(np.float32)
        result, step = np.zeros((len(design), 3)), max(1, _CELLS_AT_ONCE // len(weights))
        ranks = [int(0.05 * len(weights)), -1 - int(0.05 * len(weights))]
        for first in range(0, len(design), step):
            logits = np.sort(design[first : first + step] @ weights.T, axis=1)
            result[first : first + step, 0] = special.expit(logits).mean(axis=1)
            result[first : first + step, 1:] = special.expit(logits[:, ranks].astype(float))
        result[:, 0] = np.clip(result[:, 0], result[:, 1], result[:, 2])
        return result


def fit_pool(scores: ArrayLike, outcomes: ArrayLike, *, is_anchored: bool = False) -> Pool:
    """`scores` (rows, predictors) are on any additive scale, such as log odds; they are standardised.

    An outcome that is still open may be given as its probability.
    """
    x, y = np.asarray(scores, dtype=float), np.asarray(outcomes, dtype=float)
    if not len(y) or not np.isfinite(x).all():
        raise ValueError("Give at least one row, and a finite score in every cell.")
    spread = np.where(x.std(axis=0) > 1e-9, x.std(axis=0), np.inf)  # A constant tells nothing.
    design = np.column_stack([np.ones(len(y)), (x - x.mean(axis=0)) / spread])
    size = design.shape[1]
    anchor, scale = np.zeros(size), _SCALE
    if is_anchored:
        scale = _ANCHORED_SCALE
        anchor[:2] = x[:, 0].mean(), x[:, 0].std()
    mode, modes, covariances, evidence = anchor, [], [], []
    for tau in TAUS:
        prior = np.zeros((size, size))
        prior[0, 0], prior[1:, 1:] = scale**2, scale**2 + tau**2 * np.eye(size - 1)
        mode, information, score = fit_logit(design, y, np.linalg.inv(prior), anchor, mode)
        modes.append(mode)
        covariances.append(np.linalg.inv(information))
        evidence.append(
            score - 0.5 * (np.linalg.slogdet(prior)[1] + np.linalg.slogdet(information)[1])
        )
    posterior = special.softmax(np.array(evidence) - 0.5 * (TAUS / scale) ** 2 + np.log(TAUS))
    return Pool(
        x.mean(axis=0), spread, anchor, scale, posterior, np.array(modes), np.array(covariances)
    )


def fit_logit(
    design: Floats, y: Floats, precision: Floats, centre: Floats, start: Floats
) -> tuple[Floats, Floats, float]:
    """The mode under a normal prior, the information there, and the log posterior."""

    def score(weights: Floats) -> float:
        logits, departure = design @ weights, weights - centre
        return float(
            y @ logits - np.logaddexp(0, logits).sum() - departure @ precision @ departure / 2
        )

    weights, best = start, score(start)
    for _ in range(100):
        p = special.expit(design @ weights)
        information = (design.T * (p * (1 - p))) @ design + precision
        step = np.linalg.solve(information, design.T @ (y - p) - precision @ (weights - centre))
        while (new := score(weights + step)) < best - 1e-9:
            step /= 2
        weights, best = weights + step, new
        if np.abs(step).max() < 1e-6:
            break
    return weights, information, best


def log_loss(probability: Floats, outcomes: Floats) -> Floats:
    """Minus the log probability of what happened."""
    return -np.log(np.maximum(np.where(outcomes, probability, 1 - probability), 1e-12))
