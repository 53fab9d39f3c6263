"""The p1 model of a directed network, with shrinkage, fitted by Newton's method.

u_ij = density + expansiveness_i + attractiveness_j + covariates, and rho_ij = reciprocity, plus a
term for each of the two actors if `differential`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from scipy import linalg

from python_models.arrays import Flags, Floats
from python_models.handoffs.dyads import Chances, Slopes, slopes

MOST_ACTORS = 1500
_SHRINKAGE_ROUNDS = 4


@dataclass(frozen=True)
class Network:
    """`ties` (actors, actors) from 0 to `trials`. A covariate is (actors, actors), or a column for
    senders, or a row for receivers. Senders that are not `is_seen` have unknown ties."""

    ties: Floats
    trials: int = 1
    is_seen: Flags | None = None
    covariates: Mapping[str, Floats] = field(default_factory=dict)
    differential: bool = False

    @property
    def effects(self) -> list[str]:
        return ["density", *self.covariates, "reciprocity"]

    def terms(self, values: Floats) -> tuple[Floats, Floats]:
        """u and rho from the effects, followed by each kind of actor term."""
        shared, own = (
            values[: len(self.effects)],
            values[len(self.effects) :].reshape(-1, len(self.ties)),
        )
        u = shared[0] + own[0][:, None] + own[1]
        for weight, covariate in zip(shared[1:-1], self.covariates.values(), strict=True):
            u = u + weight * covariate
        return u, shared[-1] + (
            own[2][:, None] + own[2] if self.differential else np.zeros(u.shape)
        )

    def slopes(self, values: Floats) -> Slopes:
        is_seen = np.ones(len(self.ties), dtype=bool) if self.is_seen is None else self.is_seen
        return slopes(self.ties, is_seen, *self.terms(values), self.trials)

    def gathered(self, by_u: Floats, by_rho: Floats) -> Floats:
        """Slopes by pair, as slopes by parameter."""
        shared = [
            by_u.sum(),
            *((by_u * each).sum() for each in self.covariates.values()),
            by_rho.sum() / 2,
        ]
        return np.concatenate(
            [shared, by_u.sum(axis=1), by_u.sum(axis=0), *[by_rho.sum(axis=1)] * self.differential]
        )

    def information(self, at: Slopes) -> Floats:
        covariates = [
            np.broadcast_to(each, at.uu.shape) for each in (np.ones(1), *self.covariates.values())
        ]
        shared = [
            self.gathered(at.uu * each + at.uv * each.T, at.ur * each + at.ur.T * each.T)
            for each in covariates
        ]
        shared.append(self.gathered(at.ur, at.rr))
        across = at.uu + np.diag(at.uv.sum(axis=1))
        blocks = [
            [at.uv + np.diag(at.uu.sum(axis=1)), across],
            [across.T, at.uv + np.diag(at.uu.sum(axis=0))],
        ]
        if self.differential:
            mixed = [at.ur + np.diag(at.ur.sum(axis=1)), at.ur.T + np.diag(at.ur.sum(axis=0))]
            blocks = [[*row, own] for row, own in zip(blocks, mixed, strict=True)]
            blocks.append([mixed[0].T, mixed[1].T, at.rr + np.diag(at.rr.sum(axis=1))])
        top = np.array(shared)
        return np.block([[top], [np.hstack([top[:, len(top) :].T, np.block(blocks)])]])


@dataclass(frozen=True)
class P1Fit:
    """`values` and `errors` hold the network's `effects`, then each actor's expansiveness,
    attractiveness and, if differential, reciprocity."""

    network: Network
    values: Floats
    errors: Floats
    log_likelihood: float
    actor_prior: Floats

    def effect(self, name: str) -> tuple[float, float]:
        at = self.network.effects.index(name)
        return float(self.values[at]), float(self.errors[at])

    def actors(self) -> tuple[Floats, Floats]:
        """Values and standard errors, each (kinds, actors)."""
        first, count = len(self.network.effects), len(self.network.ties)
        return self.values[first:].reshape(-1, count), self.errors[first:].reshape(-1, count)

    def chances(self) -> tuple[Floats, Floats]:
        """P(i>j) in a trial: from the actors' sizes alone, and also given j>i where that was seen."""
        network = self.network
        chances = Chances.of(*network.terms(self.values))
        given = chances.given_reverse(network.ties.T / network.trials)
        return chances.out, given if network.is_seen is None else np.where(
            network.is_seen, given, chances.out
        )


def fit_p1(network: Network, *, shrink: bool = True, like: P1Fit | None = None) -> P1Fit:
    """Actor terms are normal around zero, with a covariance learned from them, or taken from `like`.

    Without `shrink` this is maximum likelihood, in which a zero degree gives a very negative term.
    """
    count, kinds, first = len(network.ties), 2 + network.differential, len(network.effects)
    if not 2 <= count <= MOST_ACTORS:
        raise ValueError(
            f"p1 takes 2 to {MOST_ACTORS} actors, not {count}. Fit a larger network by communities."
        )
    usual = np.diag([1, 1, 0.3][:kinds])
    prior = like.actor_prior if like else usual if shrink else 1e7 * np.eye(kinds)
    values = like.values if like else np.zeros(first + kinds * count)
    if like is None:
        degrees = np.log([network.ties.sum(axis=1) + 0.5, network.ties.sum(axis=0) + 0.5])
        values[0] = np.log((network.ties.sum() + 0.5) / (network.trials * count**2)) - 1
        values[first : first + 2 * count] = (
            0.5 * (degrees - degrees.mean(axis=1, keepdims=True)).ravel()
        )
    rounds = _SHRINKAGE_ROUNDS if shrink and like is None else 0
    at = network.slopes(values)
    for round_ in range(rounds + 1):
        precision = linalg.block_diag(
            np.eye(first) / (25 if shrink else 1e9), np.kron(np.linalg.inv(prior), np.eye(count))
        )
        tolerance = 1e-9 if not shrink else 0.01 if round_ == rounds else 0.02 * count
        values, at, factor = _climb(network, values, at, precision, tolerance)
        root = linalg.lapack.dtrtri(factor, lower=1)[0]
        if round_ < rounds:
            own, by_actor = (
                values[first:].reshape(kinds, count),
                root[:, first:].reshape(len(root), kinds, count),
            )
            spread = own @ own.T + np.einsum("pka,pla->kl", by_actor, by_actor)
            prior = (spread + 2 * usual) / (count + 2)
    return P1Fit(network, values, np.sqrt((root**2).sum(axis=0)), at.log_likelihood, prior)


def fit_p1_imputed(network: Network, rng: np.random.Generator, *, imputations: int = 10) -> P1Fit:
    """Fill in the unseen senders' ties several times, and combine the fits by Rubin's rules."""
    marginal = fit_p1(network)
    if network.is_seen is None:
        return marginal
    fits, is_hidden = [], ~network.is_seen[:, None] & ~np.eye(len(network.ties), dtype=bool)
    for _ in range(imputations):
        drawn = Chances.of(*network.terms(rng.normal(marginal.values, marginal.errors)))
        ties = network.ties * network.is_seen[:, None]
        # Of two hidden senders one goes first, and the other is drawn given that.
        goes_first = is_hidden & np.triu(is_hidden.T)
        ties = np.where(goes_first, rng.binomial(network.trials, drawn.out), ties)
        back = ties.T.astype(np.int64)
        answered = rng.binomial(back, drawn.given_reverse(np.ones(1))) + rng.binomial(
            network.trials - back, drawn.given_reverse(np.zeros(1))
        )
        fits.append(
            fit_p1(
                replace(
                    network, ties=np.where(is_hidden & ~goes_first, answered, ties), is_seen=None
                ),
                like=marginal,
            )
        )
    values, errors = np.array([fit.values for fit in fits]), np.array([fit.errors for fit in fits])
    variance = (errors**2).mean(axis=0) + (1 + 1 / imputations) * values.var(axis=0, ddof=1)
    return replace(marginal, values=values.mean(axis=0), errors=np.sqrt(variance))


def _climb(
    network: Network, values: Floats, at: Slopes, precision: Floats, tolerance: float
) -> tuple[Floats, Slopes, Floats]:
    """The mode, the slopes there, and the Cholesky factor of the information."""
    for _ in range(200):
        gradient = network.gathered(at.u, at.rho) - precision @ values
        try:
            factor = linalg.cholesky(
                network.information(at) + precision, lower=True, check_finite=False
            )
        except (
            linalg.LinAlgError
        ):  # Far from the mode, unseen mutual trials can bend the wrong way.
            factor = linalg.cholesky(
                network.information(replace(at, rr=np.abs(at.rr) + at.ur + at.ur.T)) + precision,
                lower=True,
            )
        step = linalg.cho_solve((factor, True), gradient, check_finite=False)
        if gradient @ step < tolerance:
            break
        step /= max(1, np.abs(step).max() / 3)
        before = at.log_likelihood - values @ precision @ values / 2
        while (at := network.slopes(values + step)).log_likelihood - (values + step) @ precision @ (
            values + step
        ) / 2 < before - 1e-7:
            step /= 2
        values = values + step
    return values, at, factor
