"""The sequence analysis."""

from dataclasses import replace

import pandas as pd

from dagster_pipeline.assets.inference import Inference, Tables, by_process, stacked
from dagster_pipeline.settings import Settings
from python_models.flow.pairs import decode_paths
from python_models.predictors import PredictorLevels
from python_models.sequence import tables
from python_models.sequence.selection import Choice, choose, with_contexts
from python_models.sequence.volumes import volume_tables

_VOLUME_STATUSES_IN_ALL = 300


def sequence_models(
    settings: Settings,
    int_status_counts: pd.DataFrame,
    status_roles: pd.DataFrame,
    int_ngrams: pd.DataFrame,
    int_path_counts: pd.DataFrame,
) -> Tables:
    results = {}
    for process, (statuses, roles, ngrams, paths) in by_process(
        int_status_counts.sort_values("status_number"), status_roles, int_ngrams, int_path_counts
    ):
        ngrams = ngrams.rename(columns={"next_status": "next", "step_count": "weight"})
        ngrams, contexts = with_contexts(ngrams, PredictorLevels.of(ngrams["predictors"]))
        choice, orders = choose(ngrams, list(contexts), may_decay=settings.decay)
        recent = replace(choice, context=None).fit(ngrams)
        endings = set(roles["status"][roles["is_terminal"]])
        starts = roles["status"][roles["is_initial"]]
        results[process] = {
            "sequence_orders": orders.assign(
                context=orders["is_selected"].map({True: contexts.get(choice.context or "")}),
                half_life_share=orders["is_selected"].map({True: choice.half_life}),
            ),
            "next_by_history": tables.next_by_history(recent, ngrams),
            # Old paths are judged by all of the history, not by today's habits.
            "step_surprises": tables.step_surprises(
                Choice(max(choice.order, 1)).fit(ngrams), ngrams
            ),
            "likely_paths": pd.concat(
                [tables.likeliest_paths(recent, start, endings) for start in starts]
            ),
        }
        if settings.phases and len(paths):
            shown, last = tables.hidden_phases(
                decode_paths(paths["path_code"]),
                paths["object_count"].to_numpy(),
                pd.Index(statuses["status"]),
                settings.phases,
            )
            results[process] |= {
                "phases": shown,
                "path_phases": last.assign(path_code=paths["path_code"].to_numpy()),
            }
    return stacked(results)


def volumes(settings: Settings, int_hourly_entries: pd.DataFrame) -> Tables:
    totals = int_hourly_entries.groupby(["process", "status"])["entry_count"].sum()
    busiest = set(totals.nlargest(_VOLUME_STATUSES_IN_ALL).index)
    scored, networks = [], []
    for (process, status), own in int_hourly_entries.groupby(["process", "status"]):
        if (process, status) in busiest:
            entries = own.set_index("local_hour_at")["entry_count"]
            periods, network = volume_tables(
                entries, own["first_at"].iloc[0], own["last_at"].iloc[0]
            )
            scored.append(periods.assign(process=process, status=status))
            networks.append(network.assign(process=process, status=status))
    return (
        {"volume_scores": pd.concat(scored), "volume_network": pd.concat(networks)}
        if scored
        else {}
    )


INFERENCES = [
    Inference(
        "sequence",
        "Finding the flow",
        sequence_models,
        (
            "sequence_orders",
            "next_by_history",
            "step_surprises",
            "likely_paths",
            "phases",
            "path_phases",
        ),
    ),
    Inference("sequence", "Finding the flow", volumes, ("volume_scores", "volume_network")),
]
