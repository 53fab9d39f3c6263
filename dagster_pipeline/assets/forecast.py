"""The forecast analysis."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from dagster_pipeline.assets.inference import Inference, Tables, by_process, effort, stacked
from dagster_pipeline.settings import Settings
from python_models.fate.analysis import Fitted
from python_models.forecast.analysis import forecast
from python_models.forecast.chain import propagate
from python_models.survival.life_table import wait_tables

_PERIODS_AHEAD = 30


def forecasts(settings: Settings, stay_models: Mapping[str, Fitted]) -> Tables:
    return stacked(
        {
            process: forecast(
                fitted, horizon_days=settings.horizons, effort=effort(len(stay_models))
            )
            for process, fitted in stay_models.items()
        }
    )


def waiting_times(settings: Settings, int_wait_counts: pd.DataFrame) -> Tables:
    waits = int_wait_counts[int_wait_counts["is_start_known"] & ~int_wait_counts["is_continued"]]
    names = ("wait_bins", "wait_quantiles")
    tables = [
        [table.assign(process=process, from_status=status) for table in wait_tables(own)]
        for (process, status), own in waits.groupby(["process", "status"])
    ]
    return dict(zip(names, map(pd.concat, zip(*tables, strict=True)), strict=False))


def period_propagation(
    settings: Settings,
    int_status_counts: pd.DataFrame,
    int_cells: pd.DataFrame,
    fct_period_transitions: pd.DataFrame,
) -> Tables:
    results = {}
    for process, (statuses, cells, moves) in by_process(
        int_status_counts, int_cells, fct_period_transitions
    ):
        names = statuses["status"]
        matrix = moves.pivot(index="from_status", columns="to_status", values="object_count")
        matrix = matrix.reindex(index=names, columns=names).fillna(0).to_numpy(float)
        present = cells.groupby("status")["object_count"].sum().reindex(names, fill_value=0)
        counts = propagate(present.to_numpy(), matrix, _PERIODS_AHEAD)
        table = {
            "status": np.tile(names, len(counts)),
            "grain": settings.period,
            "periods_ahead": np.arange(len(counts)).repeat(len(names)),
            "object_count": counts.ravel(),
        }
        results[process] = {"period_forecasts": pd.DataFrame(table)}
    return stacked(results)


INFERENCES = [
    Inference(
        "forecast",
        "Modelling",
        forecasts,
        (
            "cell_outlooks",
            "cell_forecasts",
            "cell_next_statuses",
            "status_forecasts",
            "edge_forecasts",
            "total_forecasts",
            "daily_forecasts",
            "backlog_dates",
            "backtests",
            "forecast_notes",
        ),
    ),
    Inference("forecast", "Finding the flow", waiting_times, ("wait_bins", "wait_quantiles")),
    Inference("forecast", "Finding the flow", period_propagation, ("period_forecasts",)),
]
