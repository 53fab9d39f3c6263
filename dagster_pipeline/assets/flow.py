"""The flow analysis."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from dagster_pipeline.assets.inference import Inference, Tables, by_process, effort, stacked
from dagster_pipeline.settings import Settings
from python_models.fate.analysis import Fitted, fate_tables
from python_models.flow.discovery import discover_flow
from python_models.flow.drift import status_drift
from python_models.flow.edge_tables import busiest, posterior_table, score_table
from python_models.flow.flow_tables import (
    edge_posteriors,
    edge_table,
    noise_table,
    status_table,
)
from python_models.flow.lasting import Timing
from python_models.flow.pairs import decode_paths
from python_models.flow.suspects import suspect_steps
from python_models.flow.thresholds import threshold_posteriors, threshold_scores


def threshold_rules(settings: Settings, fct_edges: pd.DataFrame) -> Tables:
    return {
        "threshold_scores": threshold_scores(
            fct_edges, threshold=settings.threshold, grid_size=settings.grid_size
        ),
        "threshold_posteriors": threshold_posteriors(fct_edges, grid_size=settings.grid_size),
    }


def true_flow(
    settings: Settings,
    int_status_counts: pd.DataFrame,
    int_pair_counts: pd.DataFrame,
    int_wait_counts: pd.DataFrame,
    int_path_counts: pd.DataFrame,
    int_sampled_stays: pd.DataFrame,
    int_processes: pd.DataFrame,
    fct_edges: pd.DataFrame,
) -> Tables:
    keep_repeats = settings.repeats == "keep"
    results = {}
    for process, (statuses, pairs, waits, paths, sample, edges, shown) in by_process(
        int_status_counts.sort_values("status_number"),
        int_pair_counts,
        int_wait_counts[~int_wait_counts["is_continued"]],
        int_path_counts,
        int_sampled_stays,
        fct_edges,
        busiest(fct_edges),
    ):
        flow = discover_flow(
            pairs,
            Timing.of(waits, sample, int_processes["as_of"].iloc[0]),
            statuses=pd.Index(statuses["status"]),
            terminal=frozenset(statuses["status"][statuses["is_declared_terminal"]]),
            working=frozenset(statuses["status"][statuses["is_declared_working"]]),
            keep_repeats=keep_repeats,
        )
        judged = edge_table(flow, edges)
        steps = decode_paths(paths["path_code"])
        suspects = suspect_steps(flow, steps, keep_repeats=keep_repeats)
        grid = edge_posteriors(flow, shown, grid_size=settings.grid_size)
        verdicts = judged["real_probability"].to_numpy(), judged["is_real"].to_numpy()
        results[process] = {
            "flow_edges": judged,
            "noise_scores": score_table(edges, "noise_aware", *verdicts),
            "noise_posteriors": posterior_table(shown, "noise_aware", grid),
            "noise_rates": noise_table(flow),
            "status_roles": status_table(flow),
            "path_suspects": suspects.assign(
                path_code=paths["path_code"].to_numpy()[suspects["path"]]
            ),
        }
    return stacked(results)


def fates(
    settings: Settings,
    int_processes: pd.DataFrame,
    status_roles: pd.DataFrame,
    int_stay_sample: pd.DataFrame,
    int_cells: pd.DataFrame,
    int_cycle_counts: pd.DataFrame,
) -> Mapping[str, Any]:
    models, results = {}, {}
    for process, (span, roles, stays, cells, cycles) in by_process(
        int_processes,
        status_roles.sort_values("status_number"),
        int_stay_sample,
        int_cells,
        int_cycle_counts,
    ):
        models[process] = Fitted.of(stays, cells, roles, span["as_of"].iloc[0])
        results[process] = fate_tables(models[process], cycles, effort=effort(len(int_processes)))
    return {"stay_models": models, **stacked(results)}


def drift(settings: Settings, int_wait_counts: pd.DataFrame, flow_edges: pd.DataFrame) -> Tables:
    real = flow_edges[flow_edges["is_real"]].set_index(["process", "from_status", "to_status"])
    edge = pd.MultiIndex.from_frame(int_wait_counts[["process", "status", "next_status"]])
    is_usable = int_wait_counts["next_status"].isna() | edge.isin(real.index)
    pieces = int_wait_counts[is_usable & int_wait_counts["is_start_known"]]
    tables = [
        status_drift(own, np.random.default_rng(0)).assign(process=process, from_status=status)
        for (process, status), own in pieces.groupby(["process", "status"])
    ]
    return {"edge_drift": pd.concat(tables)} if tables else {}


INFERENCES = [
    Inference(
        "flow", "Finding the flow", threshold_rules, ("threshold_scores", "threshold_posteriors")
    ),
    Inference(
        "flow",
        "Finding the flow",
        true_flow,
        (
            "flow_edges",
            "noise_scores",
            "noise_posteriors",
            "noise_rates",
            "status_roles",
            "path_suspects",
        ),
    ),
    Inference(
        "flow",
        "Modelling",
        fates,
        (
            "cell_fates",
            "status_models",
            "ending_chances",
            "open_endings",
            "cycle_times",
            "flow_notes",
        ),
        keeps="stay_models",
    ),
    Inference("flow", "Finding the flow", drift, ("edge_drift",)),
]
