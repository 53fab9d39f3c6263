"""The hand-offs analysis."""

import pandas as pd

from dagster_pipeline.assets.inference import Inference, Tables, by_process, stacked
from dagster_pipeline.settings import Settings
from python_models.handoffs.analysis import handoff_tables
from python_models.notes import note_table


def handoff_network(
    settings: Settings,
    int_actor_coverage: pd.DataFrame,
    int_modelled_actors: pd.DataFrame,
    int_modelled_pairs: pd.DataFrame,
) -> Tables:
    if not int_actor_coverage["named_count"].any():
        message = "For hand-offs, name the column that holds each object's owner: --actor COL."
        return {"handoffs_notes": note_table({"no_actor": message}).assign(process=None)}
    results = {}
    for process, (coverage, members, pairs) in by_process(
        int_actor_coverage, int_modelled_actors, int_modelled_pairs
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
        tables = handoff_tables(pairs, members, unobserved=settings.unobserved_actors)
        if not tables:
            notes["no_handoffs"] = "No object has changed hands."
        results[process] = tables | {"handoffs_notes": note_table(notes)}
    return stacked(results)


INFERENCES = [
    Inference(
        "handoffs",
        "Modelling",
        handoff_network,
        ("handoff_models", "actor_terms", "handoff_chances", "handoffs_notes"),
    )
]
