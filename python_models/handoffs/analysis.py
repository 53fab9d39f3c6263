"""The p1 model of an edge list, as tables."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from python_models.handoffs.p1 import Network, fit_p1
from python_models.steps import NOTES, Step, Tables, by_process, general_note, note_table, stacked

_Z = 1.645
_MOST_FOR_DIFFERENTIAL = 250
_LIKELY = 0.5
_TERMS = ("expansiveness", "attractiveness", "reciprocity")


def network_of(
    edges: pd.DataFrame, actors: pd.Index | None = None, *, trials: int = 1
) -> tuple[pd.Index, Network]:
    """From from_actor, to_actor and perhaps handoff_count, which is binned by its quantiles to 1..trials."""
    if actors is None:
        actors = pd.Index(pd.unique(edges[["from_actor", "to_actor"]].to_numpy().ravel()))
    sender, receiver = (actors.get_indexer(edges[name]) for name in ("from_actor", "to_actor"))
    is_inside = (sender >= 0) & (receiver >= 0) & (sender != receiver)
    counts = np.zeros((len(actors), len(actors)))
    weights = edges["handoff_count"].to_numpy()[is_inside] if "handoff_count" in edges else 1
    np.add.at(counts, (sender[is_inside], receiver[is_inside]), weights)
    bounds = (
        np.quantile(counts[counts > 0], np.arange(1, trials) / trials)
        if counts.any()
        else np.zeros(0)
    )
    return actors, Network((counts > 0) * (1.0 + np.searchsorted(bounds, counts)), trials)


def handoff_tables(
    edges: pd.DataFrame, members: pd.DataFrame, *, unobserved: Collection[str] = ()
) -> dict[str, pd.DataFrame]:
    """Fit each community of `members` (community, actor) by itself.

    An actor or edge in several takes its estimate from its own community, or else the largest.
    """
    models, actor_tables, edge_tables = [], [], []
    for community, own in members.groupby("community"):
        actors, network = network_of(edges, pd.Index(own["actor"]))
        is_seen = ~actors.isin(unobserved)
        if len(actors) < 2 or not network.ties[is_seen].any():
            continue
        network = Network(
            network.ties,
            is_seen=None if is_seen.all() else is_seen,
            differential=len(actors) <= _MOST_FOR_DIFFERENTIAL and not community,
        )
        fit = fit_p1(network)
        shared = {name: fit.effect(name) for name in ("density", "reciprocity")}
        models.append(
            {
                "community": community or None,
                "actor_count": len(actors),
                "edge_count": network.ties.sum(),
            }
            | {
                key: value
                for name, each in shared.items()
                for key, value in _interval(name, *each).items()
            }
        )
        terms = dict.fromkeys(_TERMS, (np.nan, np.nan)) | dict(
            zip(_TERMS, zip(*fit.actors(), strict=True), strict=False)
        )
        rank = np.where(actors == community, np.inf, len(actors))
        actor_tables.append(
            pd.DataFrame(
                {"actor": actors, "rank": rank}
                | {
                    key: value
                    for name, each in terms.items()
                    for key, value in _interval(name, *each).items()
                }
            )
        )
        by_size, given_reverse = fit.chances()
        sender, receiver = np.nonzero(
            ((network.ties > 0) | (given_reverse > _LIKELY)) & ~np.eye(len(actors), dtype=bool)
        )
        edge_tables.append(
            pd.DataFrame(
                {
                    "from_actor": actors[sender],
                    "to_actor": actors[receiver],
                    "probability": given_reverse[sender, receiver],
                    "size_probability": by_size[sender, receiver],
                    "rank": rank[sender],
                }
            )
        )
    if not models:
        return {}

    def best(tables: list[pd.DataFrame], *keys: str) -> pd.DataFrame:
        return (
            pd.concat(tables)
            .sort_values("rank", ascending=False, kind="stable")
            .drop_duplicates(list(keys))
        )

    return {
        "handoff_models": pd.DataFrame(models),
        "actor_terms": best(actor_tables, "actor"),
        "handoff_chances": best(edge_tables, "from_actor", "to_actor"),
    }


def _interval(name: str, value: float, error: float) -> dict[str, float]:
    return {name: value, f"{name}_low": value - _Z * error, f"{name}_high": value + _Z * error}


def handoff_network(
    actor_coverage: pd.DataFrame,
    modelled_actors: pd.DataFrame,
    modelled_pairs: pd.DataFrame,
    *,
    unobserved_actors: Collection[str],
) -> Tables:
    if not actor_coverage["named_count"].any():
        message = "For hand-offs, name the column that holds each object's owner: --actor COL."
        return general_note("no_actor", message)
    results = {}
    for process, (coverage, members, pairs) in by_process(
        actor_coverage, modelled_actors, modelled_pairs
    ):
        empty, system = coverage[["empty_count", "system_count"]].iloc[0]
        notes = {}
        if empty or system:
            notes["left_out"] = (
                f"Hand-offs leave out {empty:,} rows with no actor and {system:,} of system accounts."
            )
        if members["community"].any():
            notes["communities"] = (
                "The network is large, so p1 is fitted on the communities of its busiest actors."
            )
        tables = handoff_tables(pairs, members, unobserved=unobserved_actors)
        if not tables:
            notes["no_handoffs"] = "No object has changed hands."
        results[process] = tables | {NOTES: note_table(notes)}
    return stacked(results)


STEPS = (
    Step(
        handoff_network,
        reads={
            "actor_coverage": "int_actor_coverage",
            "modelled_actors": "int_modelled_actors",
            "modelled_pairs": "int_modelled_pairs",
        },
        settings=("unobserved_actors",),
        writes=("handoff_models", "actor_terms", "handoff_chances"),
        has_notes=True,
    ),
)
