"""The hand-off analysis: the p1 model of who passes work to whom.

`network_of` is offered here too, for those who bring an edge list of their own.
"""

from collections.abc import Collection

import pandas as pd

from python_models.handoffs.network import network_of
from python_models.handoffs.tables import handoff_tables
from python_models.steps import NOTES, Step, Tables, by_process, general_note, note_table, stacked

__all__ = ["STEPS", "network_of"]


def handoff_network(
    actor_coverage: pd.DataFrame,
    modelled_actors: pd.DataFrame,
    modelled_pairs: pd.DataFrame,
    *,
    unobserved_actors: Collection[str],
) -> Tables:
    """Fit each process's network of actors, and note what was left out of it."""
    if not actor_coverage["named_count"].any():
        message = "For hand-offs, name the column that holds each object's owner: --actor COL."
        return general_note("no_actor", message)
    results = {}
    for process, (coverage, members, edges) in by_process(
        actor_coverage, modelled_actors, modelled_pairs
    ):
        tables = handoff_tables(edges, members, unobserved=unobserved_actors)
        results[process] = tables | {NOTES: _notes(coverage, members, is_fitted=bool(tables))}
    return stacked(results)


def _notes(coverage: pd.DataFrame, members: pd.DataFrame, *, is_fitted: bool) -> pd.DataFrame:
    empty_count, system_count = coverage[["empty_count", "system_count"]].iloc[0]
    notes = {}
    if empty_count or system_count:
        notes["left_out"] = (
            f"Hand-offs leave out {empty_count:,} rows with no actor "
            f"and {system_count:,} of system accounts."
        )
    if members["community"].any():
        notes["communities"] = (
            "The network is large, so p1 is fitted on the communities of its busiest actors."
        )
    if not is_fitted:
        notes["no_handoffs"] = "No object has changed hands."
    return note_table(notes)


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
