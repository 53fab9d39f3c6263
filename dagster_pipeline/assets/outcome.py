"""The outcome analysis."""

from collections.abc import Mapping

import pandas as pd

from dagster_pipeline.assets.inference import Inference, Tables, by_process, effort, stacked
from dagster_pipeline.settings import Settings
from python_models.fate.analysis import Fitted
from python_models.notes import note_table
from python_models.outcome.analysis import outcome

_NO_SUCCESS = "For each object's chance and value, say which status is a success: --success STATUS."


def outcomes(
    settings: Settings,
    stay_models: Mapping[str, Fitted],
    int_processes: pd.DataFrame,
    int_success_statuses: pd.DataFrame,
    int_outcome_cells: pd.DataFrame,
) -> Tables:
    if not settings.success:
        return {"outcome_notes": note_table({"no_success": _NO_SUCCESS}).assign(process=None)}
    results = {}
    for process, (_, successes, cells) in by_process(
        int_processes, int_success_statuses, int_outcome_cells
    ):
        results[process] = outcome(
            stay_models[process],
            cells,
            set(successes["status"]),
            score_names=settings.scores,
            discount_rate=settings.discount_rate,
            effort=effort(len(stay_models)),
        )
    return stacked(results)


INFERENCES = [
    Inference(
        "outcome",
        "Modelling",
        outcomes,
        (
            "cell_outcomes",
            "outcome_coefficients",
            "outcome_scores",
            "outcome_losses",
            "outcome_taus",
            "outcome_notes",
        ),
    )
]
