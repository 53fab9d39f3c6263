"""The outcome analysis."""

import pandas as pd

from dagster_pipeline.assets.inference import Inference, Tables, by_process, stacked
from dagster_pipeline.settings import Settings
from python_models.notes import note_table
from python_models.outcome.analysis import outcome

_NO_SUCCESS = "For each object's chance and value, say which status is a success: --success STATUS."


def outcomes(
    settings: Settings,
    int_processes: pd.DataFrame,
    int_success_statuses: pd.DataFrame,
    int_stay_sample: pd.DataFrame,
    int_outcome_cells: pd.DataFrame,
) -> Tables:
    if not settings.success:
        return {"outcome_notes": note_table({"no_success": _NO_SUCCESS}).assign(process=None)}
    results = {}
    for process, (span, successes, stays, cells) in by_process(
        int_processes, int_success_statuses, int_stay_sample, int_outcome_cells
    ):
        stays = stays.assign(is_success=stays["status"].isin(successes["status"]))
        results[process] = outcome(
            stays, cells, as_of=span["as_of"].iloc[0], score_names=settings.scores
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
