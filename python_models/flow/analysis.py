"""The flow analysis: which edges are real, how objects end, how spans stand, and what has drifted."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

import pandas as pd

from python_models.fate.clock import WEEK
from python_models.fate.fitted import Fitted, fate_tables
from python_models.fate.stays import unix_seconds
from python_models.flow.discovery import discover_flow
from python_models.flow.drift import edge_drift
from python_models.flow.edge_tables import busiest
from python_models.flow.flow_tables import noise_table, status_table, verdict_tables
from python_models.flow.suspects import suspect_table
from python_models.flow.thresholds import threshold_posteriors, threshold_scores
from python_models.flow.timing import Timing
from python_models.spans.chances import span_chances
from python_models.spans.working_time import Week, WorkingClock
from python_models.steps import Step, Tables, by_process, effort, stacked

_PLANNED_SECONDS = 26 * WEEK  # Scenarios time the spans of objects that have yet to start.


def threshold_rules(edges: pd.DataFrame, *, threshold: float, grid_size: int) -> Tables:
    """Judge every edge by the four rules that compare its rate with a threshold."""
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
    """Find each process's real edges, starts, endings, error rates and suspect rows."""
    keep_repeats = repeats == "keep"
    results = {}
    for process, (statuses, pairs, waits, paths, sample, edges, busiest_edges) in by_process(
        status_counts.sort_values("status_number"),
        pair_counts,
        wait_counts[~wait_counts["is_continued"]],  # Those rows count a stay a second time.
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
        results[process] = {
            **verdict_tables(flow, edges, busiest_edges, grid_size=grid_size),
            "noise_rates": noise_table(flow),
            "status_roles": status_table(flow),
            "path_suspects": suspect_table(flow, paths["path_code"], keep_repeats=keep_repeats),
        }
    return stacked(results)


def fates(
    processes: pd.DataFrame,
    status_roles: pd.DataFrame,
    stay_sample: pd.DataFrame,
    current_cells: pd.DataFrame,
) -> Mapping[str, Any]:
    """Fit each process's stay model, keep it for later analyses, and say how its objects end."""
    models = {}
    results = {}
    for process, (process_row, roles, stays, cells) in by_process(
        processes, status_roles.sort_values("status_number"), stay_sample, current_cells
    ):
        models[process] = Fitted.of(stays, cells, roles, process_row["as_of"].iloc[0])
        results[process] = fate_tables(models[process], effort=effort(len(processes)))
    return {"stay_models": models, **stacked(results)}


def working_calendar(
    processes: pd.DataFrame,
    *,
    working_week: Week,
    holidays: Sequence[date],
    local_timezone: str,
    working_seconds_ahead: float | None,
) -> Tables:
    """Lay out the working time from the log's first row to the last date that anything is due."""
    if working_seconds_ahead is None or processes.empty:
        return {}
    clock = WorkingClock.of(
        working_week,
        holidays,
        local_timezone,
        first_at=unix_seconds(processes["started_at"]).min(),
        last_at=unix_seconds(processes["as_of"]).max() + _PLANNED_SECONDS,
        seconds_ahead=working_seconds_ahead,
    )
    return {"working_time": clock.pieces()}


def spans_ahead(
    stay_models: Mapping[str, Fitted],
    span_cells: pd.DataFrame,
    span_statuses: pd.DataFrame,
    working_time: pd.DataFrame,
) -> Tables:
    """Each open span's chances of getting to its end, and of missing its target."""
    clock = WorkingClock.from_pieces(working_time) if len(working_time) else None
    results = {}
    for process, (cells, statuses) in by_process(span_cells, span_statuses):
        chances = span_chances(
            stay_models[process], cells, statuses, clock, effort=effort(len(stay_models))
        )
        results[process] = {"cell_span_chances": chances}
    return stacked(results)


def drift(wait_counts: pd.DataFrame, flow_edges: pd.DataFrame) -> Tables:
    """Compare each real edge's share and wait in the latest period with all the time before."""
    tables = edge_drift(wait_counts, flow_edges)
    return {"edge_drift": pd.concat(tables)} if tables else {}


STEPS = (
    Step(
        threshold_rules,
        reads={"edges": "fct_edges"},
        settings=("threshold", "grid_size"),
        writes=("threshold_scores", "threshold_posteriors"),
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
        },
        writes=("cell_fates", "status_models", "ending_chances", "open_endings"),
        keeps="stay_models",
        has_notes=True,
        stage="Finding stuck objects",
    ),
    Step(
        working_calendar,
        reads={"processes": "int_processes"},
        settings=("working_week", "holidays", "local_timezone", "working_seconds_ahead"),
        writes=("working_time",),
    ),
    Step(
        spans_ahead,
        reads={
            "stay_models": "fitted.stay_models",
            "span_cells": "int_span_cells",
            "span_statuses": "int_span_statuses",
            "working_time": "inferred.working_time",
        },
        writes=("cell_span_chances",),
    ),
    Step(
        drift,
        reads={"wait_counts": "int_wait_counts", "flow_edges": "inferred.flow_edges"},
        writes=("edge_drift",),
    ),
)
