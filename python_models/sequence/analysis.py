"""The sequence analysis: what comes next, and which paths and periods are unusual."""

import pandas as pd

from python_models.sequence.phases import phase_tables
from python_models.sequence.tables import markov_tables
from python_models.sequence.volumes import busiest_entries, volume_tables
from python_models.steps import Step, Tables, by_process, stacked


def sequence_models(
    status_counts: pd.DataFrame,
    status_roles: pd.DataFrame,
    ngram_counts: pd.DataFrame,
    path_counts: pd.DataFrame,
    *,
    decay: bool,
    phases: int | None,
) -> Tables:
    """Fit each process's model of the next status and, if a number is given, its hidden phases."""
    results = {}
    for process, (statuses, roles, ngrams, variants) in by_process(
        status_counts.sort_values("status_number"), status_roles, ngram_counts, path_counts
    ):
        results[process] = markov_tables(
            ngrams.rename(columns={"next_status": "next", "step_count": "weight"}),
            starts=list(roles["status"][roles["is_initial"]]),
            endings=set(roles["status"][roles["is_terminal"]]),
            may_decay=decay,
        )
        if phases and len(variants):
            results[process] |= phase_tables(variants, pd.Index(statuses["status"]), phases)
    return stacked(results)


def volumes(hourly_entries: pd.DataFrame) -> Tables:
    """Score the entries into each of the busiest statuses against its usual rhythm."""
    scores = []
    networks = []
    for (process, status), hours in busiest_entries(hourly_entries).groupby(["process", "status"]):
        entries = hours.set_index("local_hour_at")["entry_count"]
        periods, network = volume_tables(
            entries, hours["first_at"].iloc[0], hours["last_at"].iloc[0]
        )
        scores.append(periods.assign(process=process, status=status))
        networks.append(network.assign(process=process, status=status))
    if not scores:
        return {}
    return {"volume_scores": pd.concat(scores), "volume_network": pd.concat(networks)}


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
        stage="Modelling paths",
    ),
    Step(
        volumes,
        reads={"hourly_entries": "int_hourly_entries"},
        writes=("volume_scores", "volume_network"),
    ),
)
