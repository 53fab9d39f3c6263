"""The entry point of the scenarios analysis: its step, and what that reads and writes."""

from collections.abc import Mapping, Sequence

import pandas as pd

from python_models.fate.fitted import Fitted
from python_models.scenarios.change import Change
from python_models.scenarios.goals import Goals
from python_models.scenarios.levers import lever_table
from python_models.scenarios.planner import Planner
from python_models.scenarios.rework import rework_edges
from python_models.steps import NOTES, Step, Tables, by_process, effort, note_table, stacked
from python_models.wording import listed


def what_if(
    stay_models: Mapping[str, Fitted],
    flow_edges: pd.DataFrame,
    status_parts: pd.DataFrame,
    sample_targets: pd.DataFrame,
    working_time: pd.DataFrame,
    total_forecasts: pd.DataFrame,
    *,
    horizons: Sequence[float],
    changes: Mapping[str, Change],
) -> Tables:
    """Rank each process's levers, and set each of the user's scenarios beside the baseline."""
    results = {}
    totals = total_forecasts[
        total_forecasts["includes_arrivals"] & total_forecasts["horizon_days"].isin(horizons)
    ]
    processes = pd.DataFrame({"process": list(stay_models)})
    for process, (_, edges, parts, targets, forecasts) in by_process(
        processes, flow_edges[flow_edges["is_real"]], status_parts, sample_targets, totals
    ):
        fitted = stay_models[process]
        goals = Goals.of(fitted, parts, targets, working_time)
        planner = Planner(fitted, goals, forecasts, effort(len(stay_models)))
        own_changes = _in_process(changes, parts[parts["status"].isin(fitted.model.coding.names)])
        if not planner.obstacle:
            results[process] = _tables(fitted, planner, edges, own_changes)
        elif own_changes:
            message = f"No scenario can be worked out, as {planner.obstacle}."
            results[process] = {NOTES: note_table({"no_scenarios": message})}
    return _with_unseen_statuses(stacked(results), changes, status_parts)


def _in_process(changes: Mapping[str, Change], parts: pd.DataFrame) -> dict[str, Change]:
    """The changes in one process's spellings, without those that are only about other processes."""
    named = parts[parts["role"] == "scenario"]
    spellings = dict(zip(named["written_as"], named["status"], strict=True))
    respelled = {name: change.respelled(spellings) for name, change in changes.items()}
    return {
        name: change
        for name, change in respelled.items()
        if change != Change() or changes[name] == Change()
    }


def _tables(
    fitted: Fitted, planner: Planner, edges: pd.DataFrame, changes: Mapping[str, Change]
) -> Tables:
    real_edges = set(zip(edges["from_status"], edges["to_status"], strict=True))
    loops = [edge for edge in rework_edges(fitted) if edge in real_edges]
    scenarios = [
        planner.compare(change).assign(scenario=name, scenario_number=number)
        for number, (name, change) in enumerate(changes.items(), 1)
    ]
    return {
        "levers": lever_table(planner, loops),
        "scenario_figures": pd.concat(scenarios) if scenarios else pd.DataFrame(),
    }


def _with_unseen_statuses(
    tables: Tables, changes: Mapping[str, Change], parts: pd.DataFrame
) -> Tables:
    """The source may have a status that the run has not, as it is renamed, ignored or comes later."""
    seen, messages = set(parts["written_as"]), []
    for name, change in changes.items():
        if unseen := [status for status in change.statuses if status not in seen]:
            messages.append(
                f"The scenario {name} leaves out {listed(unseen)}: no object was there."
            )
    if not messages:
        return tables
    note = note_table({"unseen_statuses": " ".join(messages)}).assign(process=None)
    return {**tables, NOTES: pd.concat([tables.get(NOTES), note])}


STEPS = (
    Step(
        what_if,
        reads={
            "stay_models": "fitted.stay_models",
            "flow_edges": "inferred.flow_edges",
            "status_parts": "int_status_parts",
            "sample_targets": "int_sample_targets",
            "working_time": "inferred.working_time",
            "total_forecasts": "inferred.total_forecasts",
        },
        settings=("horizons", "changes"),
        writes=("levers", "scenario_figures"),
        has_notes=True,
        stage="Trying changes",
    ),
)
