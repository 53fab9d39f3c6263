"""A directed network, and how the parameters of its p1 model give each pair's `u` and `rho`.

    u_ij = density + expansiveness_i + attractiveness_j + covariates
    rho_ij = reciprocity, plus a term for each of the two actors if `differential`

`dyads.py` says what those two mean. A vector of parameters, `values`, holds the network's `effects`
and then, for each of its `actor_terms` in turn, a value per actor.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats
from python_models.handoffs.dyads import Slopes, pair_slopes

ACTOR_TERMS = ("expansiveness", "attractiveness", "reciprocity")


@dataclass(frozen=True)
class Network:
    """The data of a p1 model, and its form.

    Attributes:
        ties: From 0 to `trials`, as (senders, receivers).
        trials: The highest value that a tie can have.
        is_seen: By sender, whether its ties are known. By default all are.
        covariates: Each is (actors, actors), or a column for senders, or a row for receivers.
        differential: Whether each actor has a reciprocity term.
    """

    ties: Floats
    trials: int = 1
    is_seen: Flags | None = None
    covariates: Mapping[str, Floats] = field(default_factory=dict)
    differential: bool = False

    @property
    def effects(self) -> list[str]:
        """The names of the parameters that all actors share."""
        return ["density", *self.covariates, "reciprocity"]

    @property
    def actor_terms(self) -> tuple[str, ...]:
        """The names of the parameters that each actor has."""
        return ACTOR_TERMS if self.differential else ACTOR_TERMS[:2]

    def by_actor(self, values: Floats) -> Floats:
        """The actors' part of a vector of parameters, as (actor terms, actors)."""
        return values[len(self.effects) :].reshape(-1, len(self.ties))

    def terms(self, values: Floats) -> tuple[Floats, Floats]:
        """`u` and `rho` at these parameters, each (actors, actors)."""
        density, *coefficients, reciprocity = values[: len(self.effects)]
        expansiveness, attractiveness = self.by_actor(values)[:2]
        u = density + expansiveness[:, None] + attractiveness
        for coefficient, covariate in zip(coefficients, self.covariates.values(), strict=True):
            u = u + coefficient * covariate
        if not self.differential:
            return u, np.full(u.shape, reciprocity)
        actor_reciprocity = self.by_actor(values)[2]
        return u, reciprocity + (actor_reciprocity[:, None] + actor_reciprocity)

    def slopes(self, values: Floats) -> Slopes:
        """The log-likelihood at these parameters, with its derivatives by pair."""
        is_seen = np.ones(len(self.ties), dtype=bool) if self.is_seen is None else self.is_seen
        u, rho = self.terms(values)
        return pair_slopes(self.ties, is_seen, u, rho, self.trials)

    def by_parameter(self, by_u: Floats, by_rho: Floats) -> Floats:
        """The chain rule: from derivatives in each pair's `u` and `rho` to those in `values`."""
        by_covariate = [(by_u * covariate).sum() for covariate in self.covariates.values()]
        by_effect = [by_u.sum(), *by_covariate, by_rho.sum() / 2]  # A pair's rho appears twice.
        parts = [np.array(by_effect), by_u.sum(axis=1), by_u.sum(axis=0)]
        if self.differential:
            parts.append(by_rho.sum(axis=1))
        return np.concatenate(parts)

    def information(self, slopes: Slopes) -> Floats:
        """The information matrix of the parameters, from that of the pairs."""
        effect_rows = self._effect_information(slopes)
        actors_with_effects = effect_rows[:, len(self.effects) :].T
        actor_rows = np.hstack([actors_with_effects, self._actor_information(slopes)])
        return np.vstack([effect_rows, actor_rows])

    def _effect_information(self, slopes: Slopes) -> Floats:
        """Between each effect and every parameter."""
        rows = []
        for covariate in (np.ones(1), *self.covariates.values()):  # The first is the density's.
            by_pair = np.broadcast_to(covariate, self.ties.shape)
            with_u = slopes.u_u * by_pair + slopes.u_back * by_pair.T
            with_rho = slopes.u_rho * by_pair + slopes.u_rho.T * by_pair.T
            rows.append(self.by_parameter(with_u, with_rho))
        rows.append(self.by_parameter(slopes.u_rho, slopes.rho_rho))
        return np.array(rows)

    def _actor_information(self, slopes: Slopes) -> Floats:
        """Between the actor terms, in blocks named for sending, receiving and reciprocating.

        Two actors meet in one pair only. On a block's diagonal an actor meets itself, in all of
        its pairs.
        """
        send_send = slopes.u_back + np.diag(slopes.u_u.sum(axis=1))
        send_receive = slopes.u_u + np.diag(slopes.u_back.sum(axis=1))
        receive_receive = slopes.u_back + np.diag(slopes.u_u.sum(axis=0))
        if not self.differential:
            return np.block([[send_send, send_receive], [send_receive.T, receive_receive]])
        send_rho = slopes.u_rho + np.diag(slopes.u_rho.sum(axis=1))
        receive_rho = slopes.u_rho.T + np.diag(slopes.u_rho.sum(axis=0))
        rho_rho = slopes.rho_rho + np.diag(slopes.rho_rho.sum(axis=1))
        return np.block(
            [
                [send_send, send_receive, send_rho],
                [send_receive.T, receive_receive, receive_rho],
                [send_rho.T, receive_rho.T, rho_rho],
            ]
        )


def network_of(
    edges: pd.DataFrame, actors: pd.Index | None = None, *, trials: int = 1
) -> tuple[pd.Index, Network]:
    """The actors, and their network, from an edge list with from_actor and to_actor.

    Self-loops, and edges that touch anyone outside the given `actors`, are left out. An edge's
    handoff_count, if there is that column, is binned by its quantiles to a tie of 1 to `trials`.
    """
    if actors is None:
        actors = pd.Index(pd.unique(edges[["from_actor", "to_actor"]].to_numpy().ravel()))
    sender = actors.get_indexer(edges["from_actor"])
    receiver = actors.get_indexer(edges["to_actor"])
    is_inside = (sender >= 0) & (receiver >= 0) & (sender != receiver)
    weights = edges["handoff_count"].to_numpy()[is_inside] if "handoff_count" in edges else 1
    counts = np.zeros((len(actors), len(actors)))
    np.add.at(counts, (sender[is_inside], receiver[is_inside]), weights)

    ties = np.zeros(counts.shape)
    is_edge = counts > 0
    if is_edge.any():
        bounds = np.quantile(counts[is_edge], np.arange(1, trials) / trials)
        ties[is_edge] = 1 + np.searchsorted(bounds, counts[is_edge])
    return actors, Network(ties, trials)
