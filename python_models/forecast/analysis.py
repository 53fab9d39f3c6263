"""The forecast analysis."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from python_models.fate.fitted import Fitted
from python_models.forecast.chain import propagate
from python_models.forecast.one_process import forecast
from python_models.steps import Step, Tables, by_process, effort, stacked
from python_models.survival.life_table import wait_tables

_PERIODS_AHEAD = 30


def forecasts(stay_models: Mapping[str, Fitted], *, horizons: Sequence[float]) -> Tables:
    return stacked(
        {
            process: forecast(fitted, horizon_days=horizons, effort=effort(len(stay_models)))
            for process, fitted in stay_models.items()
        }
    )


def waiting_times(wait_counts: pd.DataFrame) -> Tables:
    waits = wait_counts[wait_counts["is_start_known"] & ~wait_counts["is_continued"]]
    names = ("wait_bins", "wait_quantiles")
    tables = [
        [table.assign(process=process, from_status=status) for table in wait_tables(own)]
        for (process, status), own in waits.groupby(["process", "status"])
    ]
    return dict(zip(names, map(pd.concat, zip(*tables, strict=True)), strict=False))


def period_propagation(
    status_counts: pd.DataFrame,
    current_cells: pd.DataFrame,
    period_transitions: pd.DataFrame,
    *,
    period: str,
) -> Tables:
    results = {}
    for process, (statuses, cells, moves) in by_process(
        status_counts, current_cells, period_transitions
    ):
        names = statuses["status"]
        matrix = moves.pivot(index="from_status", columns="to_status", values="object_count")
        matrix = matrix.reindex(index=names, columns=names).fillna(0).to_numpy(float)
        present = cells.groupby("status")["object_count"].sum().reindex(names, fill_value=0)
        counts = propagate(present.to_numpy(), matrix, _PERIODS_AHEAD)
        table = {
            "status": np.tile(names, len(counts)),
            "grain": period,
            "periods_ahead": np.arange(len(counts)).repeat(len(names)),
            "object_count": counts.ravel(),
        }
        results[process] = {"period_forecasts": pd.DataFrame(table)}
    return stacked(results)


STEPS = (
    Step(
        forecasts,
        reads={"stay_models": "fitted.stay_models"},
        settings=("horizons",),
        writes=(
            "cell_outlooks",
            "cell_forecasts",
            "cell_next_statuses",
            "status_forecasts",
            "edge_forecasts",
            "total_forecasts",
            "daily_forecasts",
            "backlog_dates",
            "backtests",
        ),
        has_notes=True,
    ),
    Step(
        waiting_times,
        reads={"wait_counts": "int_wait_counts"},
        writes=("wait_bins", "wait_quantiles"),
        stage="Finding the flow",
    ),
    Step(
        period_propagation,
        reads={
            "status_counts": "int_status_counts",
            "current_cells": "int_cells",
            "period_transitions": "fct_period_transitions",
        },
        settings=("period",),
        writes=("period_forecasts",),
        stage="Finding the flow",
    ),
)
