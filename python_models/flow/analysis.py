"""The flow analysis."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from python_models.fate.fitted import Fitted, fate_tables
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
from python_models.steps import Step, Tables, by_process, effort, stacked


def threshold_rules(edges: pd.DataFrame, *, threshold: float, grid_size: int) -> Tables:
    return {
        "threshold_scores": threshold_scores(edges, threshold=threshold, grid_size=grid_size),
        "threshold_posteriors": threshold_posteriors(edges, grid_size=grid_size),
    }


def true_flow(
    status_counts: pd.DataFrame,
    pair_counts: pd.DataFrame,
    wait_counts: pd.DataFrame,
    path_counts: pd.DataFrame,
    sampled_stays: pd.DataFrame,
    processes: pd.DataFrame,
    edge_counts: pd.DataFrame,
    *,
    repeats: str,
    grid_size: int,
) -> Tables:
    keep_repeats = repeats == "keep"
    results = {}
    for process, (statuses, pairs, waits, paths, sample, edges, shown) in by_process(
        status_counts.sort_values("status_number"),
        pair_counts,
        wait_counts[~wait_counts["is_continued"]],
        path_counts,
        sampled_stays,
        edge_counts,
        busiest(edge_counts),
    ):
        flow = discover_flow(
            pairs,
            Timing.of(waits, sample, processes["as_of"].iloc[0]),
            statuses=pd.Index(statuses["status"]),
            terminal=frozenset(statuses["status"][statuses["is_declared_terminal"]]),
            working=frozenset(statuses["status"][statuses["is_declared_working"]]),
            keep_repeats=keep_repeats,
        )
        judged = edge_table(flow, edges)
        steps = decode_paths(paths["path_code"])
        suspects = suspect_steps(flow, steps, keep_repeats=keep_repeats)
        grid = edge_posteriors(flow, shown, grid_size=grid_size)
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
    processes: pd.DataFrame,
    status_roles: pd.DataFrame,
    stay_sample: pd.DataFrame,
    current_cells: pd.DataFrame,
    cycle_counts: pd.DataFrame,
) -> Mapping[str, Any]:
    models, results = {}, {}
    for process, (span, roles, stays, cells, cycles) in by_process(
        processes,
        status_roles.sort_values("status_number"),
        stay_sample,
        current_cells,
        cycle_counts,
    ):
        models[process] = Fitted.of(stays, cells, roles, span["as_of"].iloc[0])
        results[process] = fate_tables(models[process], cycles, effort=effort(len(processes)))
    return {"stay_models": models, **stacked(results)}


def drift(wait_counts: pd.DataFrame, flow_edges: pd.DataFrame) -> Tables:
    real = flow_edges[flow_edges["is_real"]].set_index(["process", "from_status", "to_status"])
    edge = pd.MultiIndex.from_frame(wait_counts[["process", "status", "next_status"]])
    is_usable = wait_counts["next_status"].isna() | edge.isin(real.index)
    pieces = wait_counts[is_usable & wait_counts["is_start_known"]]
    tables = [
        status_drift(own, np.random.default_rng(0)).assign(process=process, from_status=status)
        for (process, status), own in pieces.groupby(["process", "status"])
    ]
    return {"edge_drift": pd.concat(tables)} if tables else {}


STEPS = (
    Step(
        threshold_rules,
        reads={"edges": "fct_edges"},
        settings=("threshold", "grid_size"),
        writes=("threshold_scores", "threshold_posteriors"),
        stage="Finding the flow",
    ),
    Step(
        true_flow,
        reads={
            "status_counts": "int_status_counts",
            "pair_counts": "int_pair_counts",
            "wait_counts": "int_wait_counts",
            "path_counts": "int_path_counts",
            "sampled_stays": "int_sampled_stays",
            "processes": "int_processes",
            "edge_counts": "fct_edges",
        },
        settings=("repeats", "grid_size"),
        writes=(
            "flow_edges",
            "noise_scores",
            "noise_posteriors",
            "noise_rates",
            "status_roles",
            "path_suspects",
        ),
        stage="Finding the flow",
    ),
    Step(
        fates,
        reads={
            "processes": "int_processes",
            "status_roles": "inferred.status_roles",
            "stay_sample": "int_stay_sample",
            "current_cells": "int_cells",
            "cycle_counts": "int_cycle_counts",
        },
        writes=("cell_fates", "status_models", "ending_chances", "open_endings", "cycle_times"),
        keeps="stay_models",
        has_notes=True,
    ),
    Step(
        drift,
        reads={"wait_counts": "int_wait_counts", "flow_edges": "inferred.flow_edges"},
        writes=("edge_drift",),
        stage="Finding the flow",
    ),
)
