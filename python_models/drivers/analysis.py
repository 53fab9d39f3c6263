"""The drivers analysis: what goes with longer waits and cycles, with rework and with success."""

from collections.abc import Sequence

import pandas as pd

from python_models.drivers.tables import driver_tables
from python_models.steps import NOTES, Step, Tables, by_process, general_note, stacked


def driver_ratios(
    holdings: pd.DataFrame, processes: pd.DataFrame, *, scores: Sequence[str], actor: str | None
) -> Tables:
    """Compare the levels of every factor, each with the others held equal."""
    results = {}
    for process, (rows, process_row) in by_process(holdings, processes):
        object_count = process_row["object_count"].iloc[0]
        results[process] = driver_tables(
            rows, object_count=object_count, scores=scores, actor=actor
        )
    tables = dict(stacked(results))
    if holdings[["attributes", "predictors"]].isna().all(axis=None):
        hint = "To see which objects are slow, name columns such as a priority: --attribute COL."
        tables[NOTES] = pd.concat([tables.get(NOTES), general_note("no_attributes", hint)[NOTES]])
    return tables


STEPS = (
    Step(
        driver_ratios,
        reads={"holdings": "int_driver_holdings", "processes": "int_processes"},
        settings=("scores", "actor"),
        writes=("drivers", "factors"),
        has_notes=True,
        stage="Finding drivers",
    ),
)
