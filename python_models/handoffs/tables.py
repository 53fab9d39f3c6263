"""The p1 models of one process's hand-offs, as tables.

A large network is fitted by communities, each named after the actor at its centre. A network that
is fitted whole is the one community `_WHOLE_NETWORK`.
"""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from python_models.arrays import Floats
from python_models.bounds import BOUND_DEVIATIONS
from python_models.handoffs.network import ACTOR_TERMS, network_of
from python_models.handoffs.p1 import P1Fit, fit_p1

_WHOLE_NETWORK = ""
# A reciprocity term for each actor makes a Newton step about three times the work, so only networks
# up to this size get them.
_MOST_FOR_DIFFERENTIAL = 250


def handoff_tables(
    edges: pd.DataFrame, members: pd.DataFrame, *, unobserved: Collection[str] = ()
) -> dict[str, pd.DataFrame]:
    """Fit each community of `members` (community, actor) by itself; empty if none has a hand-off.

    An actor in several communities, and each edge that it sends, takes its estimate from the one
    that is named after it, or else from the largest. What the `unobserved` actors send is unknown.
    """
    model_rows = []
    actor_tables = []
    edge_tables = []
    for community, community_members in members.groupby("community"):
        actors = pd.Index(community_members["actor"])
        fit = _fit_community(edges, actors, unobserved, is_whole=community == _WHOLE_NETWORK)
        if fit is None:
            continue
        precedence = np.where(actors == community, np.inf, len(actors))
        model_rows.append(_model_row(fit, community))
        actor_tables.append(_actor_table(fit, actors).assign(precedence=precedence))
        edge_tables.append(_edge_table(fit, actors, precedence))
    if not model_rows:
        return {}
    return {
        "handoff_models": pd.DataFrame(model_rows),
        "actor_terms": _by_precedence(actor_tables, ["actor"]),
        "handoff_chances": _by_precedence(edge_tables, ["from_actor", "to_actor"]),
    }


def _fit_community(
    edges: pd.DataFrame, actors: pd.Index, unobserved: Collection[str], *, is_whole: bool
) -> P1Fit | None:
    """The fit to the edges among these actors; None if no observed actor sends to another."""
    _, network = network_of(edges, actors)
    is_seen = ~actors.isin(unobserved)
    if not network.ties[is_seen].any():
        return None
    differential = is_whole and len(actors) <= _MOST_FOR_DIFFERENTIAL
    return fit_p1(
        replace(network, is_seen=None if is_seen.all() else is_seen, differential=differential)
    )


def _model_row(fit: P1Fit, community: str) -> dict[str, object]:
    return {
        "community": None if community == _WHOLE_NETWORK else community,
        "actor_count": len(fit.network.ties),
        "edge_count": fit.network.ties.sum(),
        **_with_interval("density", *fit.effect("density")),
        **_with_interval("reciprocity", *fit.effect("reciprocity")),
    }


def _actor_table(fit: P1Fit, actors: pd.Index) -> pd.DataFrame:
    """Each actor's terms with their intervals. A term that the model lacks is null."""
    values, errors = fit.actors()
    columns = {"actor": actors}
    for row, term in enumerate(ACTOR_TERMS):
        if term in fit.network.actor_terms:
            columns |= _with_interval(term, values[row], errors[row])
        else:
            columns |= _with_interval(term, np.nan, np.nan)
    return pd.DataFrame(columns)


def _edge_table(fit: P1Fit, actors: pd.Index, precedence: Floats) -> pd.DataFrame:
    """The chances of each edge that was seen, or that is more likely than not."""
    by_parameters, given_reverse = fit.chances()
    is_listed = (fit.network.ties > 0) | (given_reverse > 0.5)
    np.fill_diagonal(is_listed, False)
    sender, receiver = np.nonzero(is_listed)
    return pd.DataFrame(
        {
            "from_actor": actors[sender],
            "to_actor": actors[receiver],
            "probability": given_reverse[sender, receiver],
            "size_probability": by_parameters[sender, receiver],
            "precedence": precedence[sender],
        }
    )


def _by_precedence(tables: list[pd.DataFrame], key: list[str]) -> pd.DataFrame:
    """One row per key: that with the highest `precedence`, or the first of equals."""
    ranked = pd.concat(tables).sort_values("precedence", ascending=False, kind="stable")
    return ranked.drop_duplicates(key).drop(columns="precedence")


def _with_interval(
    name: str, value: Floats | float, error: Floats | float
) -> dict[str, Floats | float]:
    margin = BOUND_DEVIATIONS * error
    return {name: value, f"{name}_low": value - margin, f"{name}_high": value + margin}
