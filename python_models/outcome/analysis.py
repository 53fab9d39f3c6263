"""The entry point of the outcome analysis: its step, and what that reads and writes."""

from collections.abc import Mapping, Sequence

import pandas as pd

from python_models.fate.fitted import Fitted
from python_models.outcome.predicting import predict_outcomes
from python_models.steps import Step, Tables, by_process, effort, general_note, stacked

_NO_SUCCESS = "For each object's chance and value, say which status is a success: --success STATUS."


def outcomes(
    stay_models: Mapping[str, Fitted],
    processes: pd.DataFrame,
    success_statuses: pd.DataFrame,
    outcome_cells: pd.DataFrame,
    *,
    success: Sequence[str],
    scores: Sequence[str],
    discount_rate: float,
) -> Tables:
    """Each open object's chance of success, with the test of those chances on past objects."""
    if not success:
        return general_note("no_success", _NO_SUCCESS)
    results = {}
    for process, (_, successes, cells) in by_process(processes, success_statuses, outcome_cells):
        results[process] = predict_outcomes(
            stay_models[process],
            cells,
            set(successes["status"]),
            score_names=scores,
            discount_rate=discount_rate,
            effort=effort(len(stay_models)) * stay_models[process].path_effort,
        )
    return stacked(results)


STEPS = (
    Step(
        outcomes,
        reads={
            "stay_models": "fitted.stay_models",
            "processes": "int_processes",
            "success_statuses": "int_success_statuses",
            "outcome_cells": "int_outcome_cells",
        },
        settings=("success", "scores", "discount_rate"),
        writes=(
            "cell_outcomes",
            "outcome_coefficients",
            "outcome_scores",
            "outcome_losses",
            "outcome_taus",
        ),
        has_notes=True,
    ),
)
