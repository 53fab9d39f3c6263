"""Logistic regression under a normal prior, and the loss that it is judged by."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from python_models.arrays import Floats

_MOST_NEWTON_STEPS = 100
_CONVERGED_STEP = 1e-6
_ROUNDING_ERROR = 1e-9  # A step may lower the log posterior by this much, and still be taken.
_LEAST_CHANCE = 1e-12  # Keeps the loss of an outcome that was ruled out finite.


@dataclass(frozen=True)
class LogitFit:
    """All that a Laplace approximation needs.

    Attributes:
        mode: The most probable coefficients.
        information: Minus the Hessian of the log posterior there.
        log_posterior: Its value there, without the prior's normalising constant.
    """

    mode: Floats
    information: Floats
    log_posterior: float


def fit_logit(
    design: Floats, targets: Floats, precision: Floats, prior_mean: Floats, start: Floats
) -> LogitFit:
    """Find the posterior mode by Newton's method with step halving, from the coefficients `start`.

    `design` is (rows, coefficients), `targets` lie in [0, 1], and `precision` is the prior's matrix.
    """

    def log_posterior(coefficients: Floats) -> float:
        logits, departure = design @ coefficients, coefficients - prior_mean
        log_likelihood = targets @ logits - np.logaddexp(0, logits).sum()
        return float(log_likelihood - departure @ precision @ departure / 2)

    coefficients, height = start, log_posterior(start)
    for _ in range(_MOST_NEWTON_STEPS):
        chances = special.expit(design @ coefficients)
        information = (design.T * (chances * (1 - chances))) @ design + precision
        gradient = design.T @ (targets - chances) - precision @ (coefficients - prior_mean)
        step = np.linalg.solve(information, gradient)
        while (new_height := log_posterior(coefficients + step)) < height - _ROUNDING_ERROR:
            step /= 2
        coefficients, height = coefficients + step, new_height
        if np.abs(step).max() < _CONVERGED_STEP:
            break
    return LogitFit(coefficients, information, height)


def log_loss(probability: Floats, outcomes: Floats) -> Floats:
    """Minus the log probability of what happened, in nats, for outcomes of 0 or 1."""
    return -np.log(np.maximum(np.where(outcomes, probability, 1 - probability), _LEAST_CHANCE))
