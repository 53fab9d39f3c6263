"""A hierarchical Bayesian logistic regression that pools several predictors (stacking).

y ~ Bernoulli(logistic(alpha + x . theta)), theta_j ~ Normal(mu, tau), alpha and mu ~ Normal(0, 5),
tau ~ HalfNormal(5). Given tau, mu integrates out and the rest is close to normal, so a grid over
tau with a Laplace approximation at each point needs no sampler. The *coefficients* are alpha and
then the thetas.

A pool may be anchored on its first predictor. The priors are then centred on taking that one's log
odds as they are (an offset), with a scale of 0.5 in place of 5: the others only correct it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from python_models.arrays import Floats
from python_models.bounds import LOW_SHARE
from python_models.outcome.logit import fit_logit

# From thetas that are all alike to three times the prior's scale.
TAUS = np.geomspace(0.004, 15, 48)
_PRIOR_SCALE = 5.0
_ANCHORED_PRIOR_SCALE = 0.5
_LEAST_SPREAD = 1e-9  # A score that varies less is a constant, and tells nothing.
_LOGITS_AT_ONCE = 4_000_000  # Bounds the size of an array of (rows, draws).


@dataclass(frozen=True)
class Draws:
    """A sample of the posterior: `coefficients` (draws, 1 + predictors), and `mu` and `tau`."""

    coefficients: Floats
    mu: Floats
    tau: Floats


@dataclass(frozen=True)
class Pool:
    """The posterior, as a mixture over TAUS of normal distributions of the coefficients.

    Attributes:
        centre: With `spread`, each predictor's mean and standard deviation, to standardise it by.
        prior_mean: Where the coefficients' priors are centred.
        prior_scale: How wide the priors of alpha, mu and tau are.
        posterior: The probability of each of TAUS.
        modes: (taus, coefficients). The coefficients' mode at each tau.
        covariances: (taus, coefficients, coefficients). Their covariance there.
    """

    centre: Floats
    spread: Floats
    prior_mean: Floats
    prior_scale: float
    posterior: Floats
    modes: Floats
    covariances: Floats

    @property
    def mean(self) -> Floats:
        """The posterior mean of alpha, and then of each standardised predictor's theta."""
        return self.posterior @ self.modes

    def design(self, scores: ArrayLike) -> Floats:
        """A column of ones, and then the scores (rows, predictors) standardised as in the fit."""
        return _design(np.asarray(scores, dtype=float), self.centre, self.spread)

    def draw(self, count: int, rng: np.random.Generator) -> Draws:
        """Sample the posterior: tau, then the coefficients given tau, then mu given both."""
        tau_index = rng.choice(len(TAUS), count, p=self.posterior)
        tau = TAUS[tau_index]
        noise = rng.standard_normal((count, self.modes.shape[1], 1))
        errors = np.linalg.cholesky(self.covariances)[tau_index] @ noise
        coefficients = self.modes[tau_index] + errors[..., 0]
        departures = (coefficients - self.prior_mean)[:, 1:]
        mu_precision = departures.shape[1] / tau**2 + 1 / self.prior_scale**2
        mu = rng.normal(departures.sum(axis=1) / tau**2 / mu_precision, mu_precision**-0.5)
        return Draws(coefficients, mu, tau)

    def predict(self, scores: ArrayLike, draws: Draws) -> Floats:
        """(rows, 3): the posterior mean probability, and the low and high bounds of its 90% interval."""
        design = self.design(scores).astype(np.float32)
        coefficients = draws.coefficients.astype(np.float32)
        draws_in_a_tail = int(LOW_SHARE * len(coefficients))
        bound_ranks = [draws_in_a_tail, -1 - draws_in_a_tail]
        mean, bounds = np.zeros(len(design)), np.zeros((len(design), 2))
        batch_size = max(1, _LOGITS_AT_ONCE // len(coefficients))
        for first in range(0, len(design), batch_size):
            batch = slice(first, first + batch_size)
            logits = np.sort(design[batch] @ coefficients.T, axis=1)
            mean[batch] = special.expit(logits).mean(axis=1)
            bounds[batch] = special.expit(logits[:, bound_ranks].astype(float))
        return np.column_stack([np.clip(mean, bounds[:, 0], bounds[:, 1]), bounds])


def fit_pool(scores: ArrayLike, outcomes: ArrayLike, *, is_anchored: bool = False) -> Pool:
    """Fit a pool to `scores` (rows, predictors) on any additive scale, such as log odds.

    `outcomes` are 0 or 1. One that is still open may be given as its probability.
    """
    x, y = np.asarray(scores, dtype=float), np.asarray(outcomes, dtype=float)
    if not len(y) or not np.isfinite(x).all():
        raise ValueError("Give at least one row, and a finite score in every cell.")
    centre = x.mean(axis=0)
    spread = np.where(x.std(axis=0) > _LEAST_SPREAD, x.std(axis=0), np.inf)
    design = _design(x, centre, spread)
    prior_mean, prior_scale = np.zeros(design.shape[1]), _PRIOR_SCALE
    if is_anchored:
        prior_scale = _ANCHORED_PRIOR_SCALE
        prior_mean[:2] = x[:, 0].mean(), x[:, 0].std()  # These undo the first one's standardising.

    modes, covariances, log_evidence = _fit_each_tau(design, y, prior_mean, prior_scale)
    # The half-normal prior of tau, and the width of each point of a geometric grid.
    posterior = special.softmax(log_evidence - 0.5 * (TAUS / prior_scale) ** 2 + np.log(TAUS))
    return Pool(centre, spread, prior_mean, prior_scale, posterior, modes, covariances)


def _design(scores: Floats, centre: Floats, spread: Floats) -> Floats:
    return np.column_stack([np.ones(len(scores)), (scores - centre) / spread])


def _fit_each_tau(
    design: Floats, targets: Floats, prior_mean: Floats, prior_scale: float
) -> tuple[Floats, Floats, Floats]:
    """By tau, the Laplace approximation's mode, its covariance, and the log marginal likelihood."""
    modes, covariances, log_evidence = [], [], []
    start = prior_mean
    for tau in TAUS:
        prior_covariance = _prior_covariance(len(prior_mean), prior_scale, tau)
        fit = fit_logit(design, targets, np.linalg.inv(prior_covariance), prior_mean, start)
        modes.append(fit.mode)
        covariances.append(np.linalg.inv(fit.information))
        _, log_prior_volume = np.linalg.slogdet(prior_covariance)
        _, log_information = np.linalg.slogdet(fit.information)
        log_evidence.append(fit.log_posterior - 0.5 * (log_prior_volume + log_information))
        start = fit.mode  # The next tau's mode is close by.
    return np.array(modes), np.array(covariances), np.array(log_evidence)


def _prior_covariance(size: int, prior_scale: float, tau: float) -> Floats:
    """Of the coefficients, with mu integrated out: all thetas share its variance."""
    covariance = np.zeros((size, size))
    covariance[0, 0] = prior_scale**2
    covariance[1:, 1:] = prior_scale**2 + tau**2 * np.eye(size - 1)
    return covariance
