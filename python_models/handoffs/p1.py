"""Fitting the p1 model of a directed network, whose parameters `network.py` describes.

Newton's method finds the posterior mode, and the Laplace approximation there gives the standard
errors. Actor terms are shrunk towards zero by a normal prior, whose covariance is learned in a few
rounds of EM (empirical Bayes).
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy import linalg

from python_models.arrays import Flags, Floats
from python_models.handoffs.dyads import Chances, Slopes
from python_models.handoffs.network import Network

MOST_ACTORS = 1500  # A Newton step takes time in the cube of the actors, and memory in the square.

# Prior variances, in log odds. That of the effects is wide, and only keeps them finite.
_EFFECT_VARIANCE = 25
# Those of the actor terms are a first guess, which then weighs as much as this many actors.
_USUAL_ACTOR_VARIANCES = (1, 1, 0.3)
_USUAL_PRIOR_ACTORS = 2
_SHRINKAGE_ROUNDS = 4  # More would learn the covariance more exactly, at a fit each.
# Without shrinkage the priors are all but flat. They still settle what the likelihood cannot: how
# much of a constant belongs to an effect, and how much to every actor.
_FLAT_EFFECT_VARIANCE, _FLAT_ACTOR_VARIANCE = 1e9, 1e7

# Newton's method stops when a step promises less than this, in twice the nats that it would gain.
_TOLERANCE = 0.01
_ROUGH_TOLERANCE_PER_ACTOR = 0.02  # For a fit that only serves to learn the prior.
_EXACT_TOLERANCE = 1e-9  # For maximum likelihood, which is compared with published values.
_MOST_STEPS = 200
_LONGEST_STEP = 3  # In log odds. The quadratic approximation is not trusted further.
_ROUNDING = 1e-7  # A step may lose this many nats and still count as no worse.


@dataclass(frozen=True)
class P1Fit:
    """A fitted p1 model.

    Attributes:
        network: What it was fitted to.
        values: The estimates, as `network.py` lays them out.
        errors: Their standard errors.
        log_likelihood: At the estimates, without the prior.
        actor_prior: The prior covariance of one actor's terms.
    """

    network: Network
    values: Floats
    errors: Floats
    log_likelihood: float
    actor_prior: Floats

    def effect(self, name: str) -> tuple[float, float]:
        """The estimate and standard error of "density", "reciprocity" or a covariate."""
        position = self.network.effects.index(name)
        return float(self.values[position]), float(self.errors[position])

    def actors(self) -> tuple[Floats, Floats]:
        """The estimates and standard errors of the actor terms, each (terms, actors)."""
        return self.network.by_actor(self.values), self.network.by_actor(self.errors)

    def chances(self) -> tuple[Floats, Floats]:
        """P(i>j) in a trial: from the parameters alone, and also given j>i where that was seen."""
        network = self.network
        chances = Chances.of(*network.terms(self.values))
        given_reverse = chances.given_reverse(network.ties.T / network.trials)
        if network.is_seen is not None:
            given_reverse = np.where(network.is_seen, given_reverse, chances.out)
        return chances.out, given_reverse


@dataclass(frozen=True)
class _Point:
    """Parameters, and the likelihood's slopes there, which are costly to compute again."""

    values: Floats
    slopes: Slopes

    @classmethod
    def at(cls, network: Network, values: Floats) -> "_Point":
        return cls(values, network.slopes(values))

    def log_posterior(self, precision: Floats) -> float:
        return self.slopes.log_likelihood - float(self.values @ precision @ self.values) / 2


def fit_p1(network: Network, *, shrink: bool = True, like: P1Fit | None = None) -> P1Fit:
    """Fit the model. The ties of unseen senders are summed out of the likelihood.

    Without `shrink` this is maximum likelihood, in which a zero degree gives a very negative term.
    `like` is a fit to a similar network, whose estimates are started from and whose prior is kept.
    """
    actor_count = len(network.ties)
    if not 2 <= actor_count <= MOST_ACTORS:
        raise ValueError(
            f"p1 takes 2 to {MOST_ACTORS} actors, not {actor_count}. "
            "Fit a larger network by communities."
        )
    point = _Point.at(network, like.values if like else _first_guess(network))
    if like:
        actor_prior = like.actor_prior
    elif shrink:
        actor_prior, point = _learn_actor_prior(network, point)
    else:
        actor_prior = _FLAT_ACTOR_VARIANCE * np.eye(len(network.actor_terms))

    effect_variance = _EFFECT_VARIANCE if shrink else _FLAT_EFFECT_VARIANCE
    tolerance = _TOLERANCE if shrink else _EXACT_TOLERANCE
    precision = _prior_precision(network, effect_variance, actor_prior)
    mode, covariance_root = _find_mode(network, point, precision, tolerance)
    errors = np.sqrt((covariance_root**2).sum(axis=0))
    return P1Fit(network, mode.values, errors, mode.slopes.log_likelihood, actor_prior)


def fit_p1_imputed(network: Network, rng: np.random.Generator, *, imputations: int = 10) -> P1Fit:
    """Multiple imputation: draw the unseen senders' ties, and combine the fits by Rubin's rules."""
    marginal = fit_p1(network)
    if network.is_seen is None:
        return marginal
    fits = []
    for _ in range(imputations):
        ties = _imputed_ties(marginal, network.is_seen, rng)
        fits.append(fit_p1(replace(network, ties=ties, is_seen=None), like=marginal))
    values = np.array([fit.values for fit in fits])
    variance_within = np.array([fit.errors**2 for fit in fits]).mean(axis=0)
    variance_between = values.var(axis=0, ddof=1)
    variance = variance_within + (1 + 1 / imputations) * variance_between
    return replace(marginal, values=values.mean(axis=0), errors=np.sqrt(variance))


def _imputed_ties(fit: P1Fit, is_seen: Flags, rng: np.random.Generator) -> Floats:
    """The network's ties, with the unseen senders' drawn from one draw of the parameters."""
    network = fit.network
    chances = Chances.of(*network.terms(rng.normal(fit.values, fit.errors)))
    is_hidden = ~is_seen[:, None] & ~np.eye(len(is_seen), dtype=bool)
    # Of two hidden senders one goes first. Every other hidden tie is drawn given its reverse.
    goes_first = is_hidden & np.triu(is_hidden.T)
    known_ties = network.ties * is_seen[:, None]
    ties = np.where(goes_first, rng.binomial(network.trials, chances.out), known_ties)
    reverse = ties.T.astype(np.int64)
    mutual = rng.binomial(reverse, chances.given_reverse(np.ones(1)))
    one_way = rng.binomial(network.trials - reverse, chances.given_reverse(np.zeros(1)))
    return np.where(is_hidden & ~goes_first, mutual + one_way, ties)


def _first_guess(network: Network) -> Floats:
    """Rough parameters from the degrees, each with half a tie added to keep its log finite.

    The density is lowered, and the actor terms halved, since reciprocity and shrinkage will take
    their part. A poor guess costs only Newton steps.
    """
    ties = network.ties
    effects = np.zeros(len(network.effects))
    effects[0] = np.log((ties.sum() + 0.5) / (network.trials * len(ties) ** 2)) - 1
    log_degrees = np.log([ties.sum(axis=1) + 0.5, ties.sum(axis=0) + 0.5])
    actor_terms = np.zeros((len(network.actor_terms), len(ties)))
    actor_terms[:2] = 0.5 * (log_degrees - log_degrees.mean(axis=1, keepdims=True))
    return np.concatenate([effects, actor_terms.ravel()])


def _learn_actor_prior(network: Network, point: _Point) -> tuple[Floats, _Point]:
    """The covariance of an actor's terms by EM, and the last mode that was found on the way."""
    actor_count = len(network.ties)
    term_count = len(network.actor_terms)
    usual_prior = np.diag(_USUAL_ACTOR_VARIANCES[:term_count])
    prior = usual_prior
    for _ in range(_SHRINKAGE_ROUNDS):
        precision = _prior_precision(network, _EFFECT_VARIANCE, prior)
        tolerance = _ROUGH_TOLERANCE_PER_ACTOR * actor_count
        point, covariance_root = _find_mode(network, point, precision, tolerance)
        # Summed over actors: the products of their estimates, plus their posterior covariances.
        estimates = network.by_actor(point.values)
        roots = covariance_root[:, len(network.effects) :].reshape(-1, term_count, actor_count)
        scatter = estimates @ estimates.T + np.einsum("pka,pla->kl", roots, roots)
        prior = (scatter + _USUAL_PRIOR_ACTORS * usual_prior) / (actor_count + _USUAL_PRIOR_ACTORS)
    return prior, point


def _prior_precision(network: Network, effect_variance: float, actor_prior: Floats) -> Floats:
    """The inverse prior covariance of all parameters. Effects and actors are independent."""
    return linalg.block_diag(
        np.eye(len(network.effects)) / effect_variance,
        np.kron(np.linalg.inv(actor_prior), np.eye(len(network.ties))),
    )


def _find_mode(
    network: Network, point: _Point, precision: Floats, tolerance: float
) -> tuple[_Point, Floats]:
    """The posterior mode by Newton's method, and a matrix R such that R'R is the covariance."""
    for _ in range(_MOST_STEPS):
        slopes = point.slopes
        gradient = network.by_parameter(slopes.u, slopes.rho) - precision @ point.values
        factor = _curvature_factor(network, slopes, precision)
        step = linalg.cho_solve((factor, True), gradient, check_finite=False)
        if gradient @ step < tolerance:
            break
        point = _line_search(network, point, step, precision)
    inverse_factor, _ = linalg.lapack.dtrtri(factor, lower=1)
    return point, inverse_factor


def _curvature_factor(network: Network, slopes: Slopes, precision: Floats) -> Floats:
    """The lower Cholesky factor of the information plus the prior's precision."""
    try:
        curvature = network.information(slopes) + precision
        return linalg.cholesky(curvature, lower=True, check_finite=False)
    except linalg.LinAlgError:
        # Far from the mode, unseen mutual trials can bend the likelihood the wrong way. More
        # information on rho makes the matrix positive definite again.
        rho_rho = np.abs(slopes.rho_rho) + slopes.u_rho + slopes.u_rho.T
        curvature = network.information(replace(slopes, rho_rho=rho_rho)) + precision
        return linalg.cholesky(curvature, lower=True)


def _line_search(network: Network, start: _Point, step: Floats, precision: Floats) -> _Point:
    """Take the step, shortened if it is long, and halved for as long as it makes things worse."""
    step = step / max(1, np.abs(step).max() / _LONGEST_STEP)
    worst_allowed = start.log_posterior(precision) - _ROUNDING
    point = _Point.at(network, start.values + step)
    while point.log_posterior(precision) < worst_allowed:
        step = step / 2
        point = _Point.at(network, start.values + step)
    return point
