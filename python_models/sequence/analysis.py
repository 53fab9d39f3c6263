"""The sequence analysis."""

from dataclasses import replace

import pandas as pd

from python_models.flow.pairs import decode_paths
from python_models.predictors import PredictorLevels
from python_models.sequence import tables
from python_models.sequence.selection import Choice, choose, with_contexts
from python_models.sequence.volumes import volume_tables
from python_models.steps import Step, Tables, by_process, stacked

_VOLUME_STATUSES_IN_ALL = 300


def sequence_models(
    status_counts: pd.DataFrame,
    status_roles: pd.DataFrame,
    ngram_counts: pd.DataFrame,
    path_counts: pd.DataFrame,
    *,
    decay: bool,
    phases: int | None,
) -> Tables:
    results = {}
    for process, (statuses, roles, ngrams, paths) in by_process(
        status_counts.sort_values("status_number"), status_roles, ngram_counts, path_counts
    ):
        ngrams = ngrams.rename(columns={"next_status": "next", "step_count": "weight"})
        ngrams, contexts = with_contexts(ngrams, PredictorLevels.of(ngrams["predictors"]))
        choice, orders = choose(ngrams, list(contexts), may_decay=decay)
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
        if phases and len(paths):
            shown, last = tables.hidden_phases(
                decode_paths(paths["path_code"]),
                paths["object_count"].to_numpy(),
                pd.Index(statuses["status"]),
                phases,
            )
            results[process] |= {
                "phases": shown,
                "path_phases": last.assign(path_code=paths["path_code"].to_numpy()),
            }
    return stacked(results)


def volumes(hourly_entries: pd.DataFrame) -> Tables:
    totals = hourly_entries.groupby(["process", "status"])["entry_count"].sum()
    busiest = set(totals.nlargest(_VOLUME_STATUSES_IN_ALL).index)
    scored, networks = [], []
    for (process, status), own in hourly_entries.groupby(["process", "status"]):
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


STEPS = (
    Step(
        sequence_models,
        reads={
            "status_counts": "int_status_counts",
            "status_roles": "inferred.status_roles",
            "ngram_counts": "int_ngrams",
            "path_counts": "int_path_counts",
        },
        settings=("decay", "phases"),
        writes=(
            "sequence_orders",
            "next_by_history",
            "step_surprises",
            "likely_paths",
            "phases",
            "path_phases",
        ),
        stage="Finding the flow",
    ),
    Step(
        volumes,
        reads={"hourly_entries": "int_hourly_entries"},
        writes=("volume_scores", "volume_network"),
        stage="Finding the flow",
    ),
)
