"""The entry point of the forecast analysis: its steps, and what they read and write."""

from collections.abc import Mapping, Sequence

import pandas as pd

from python_models.fate.fitted import Fitted
from python_models.forecast.chain import period_table
from python_models.forecast.forecasting import forecast
from python_models.steps import Step, Tables, by_process, effort, stacked
from python_models.survival.wait_tables import wait_tables


def forecasts(
    stay_models: Mapping[str, Fitted], *, horizons: Sequence[float], decay: bool
) -> Tables:
    """Each process's forecasts by object and in counts, `horizons` days ahead, and its backtest."""
    results = {}
    for process, fitted in stay_models.items():
        results[process] = forecast(
            fitted, horizon_days=horizons, may_decay=decay, effort=effort(len(stay_models))
        )
    return stacked(results)


def waiting_times(wait_counts: pd.DataFrame) -> Tables:
    """Each status's life table and its quantiles, from the stays whose start is known."""
    waits = wait_counts[wait_counts["is_start_known"] & ~wait_counts["is_continued"]]
    if waits.empty:
        return {}
    all_bins, all_quantiles = [], []
    for (process, status), status_waits in waits.groupby(["process", "status"]):
        bins, quantiles = wait_tables(status_waits)
        all_bins.append(bins.assign(process=process, from_status=status))
        all_quantiles.append(quantiles.assign(process=process, from_status=status))
    return {"wait_bins": pd.concat(all_bins), "wait_quantiles": pd.concat(all_quantiles)}


def period_propagation(
    status_counts: pd.DataFrame,
    current_cells: pd.DataFrame,
    period_transitions: pd.DataFrame,
    *,
    period: str,
) -> Tables:
    """Today's objects by status in each coming period, by the plain Markov projection."""
    results = {}
    for process, (statuses, cells, transitions) in by_process(
        status_counts, current_cells, period_transitions
    ):
        table = period_table(statuses["status"], cells, transitions, grain=period)
        results[process] = {"period_forecasts": table}
    return stacked(results)


STEPS = (
    Step(
        forecasts,
        reads={"stay_models": "fitted.stay_models"},
        settings=("horizons", "decay"),
        writes=(
            "cell_outlooks",
            "cell_forecasts",
            "cell_next_statuses",
            "status_forecasts",
            "edge_forecasts",
            "total_forecasts",
            "daily_forecasts",
            "backlog_dates",
            "delivery_dates",
            "slippages",
            "backtests",
        ),
        has_notes=True,
        stage="Forecasting",
    ),
    Step(
        waiting_times,
        reads={"wait_counts": "int_wait_counts"},
        writes=("wait_bins", "wait_quantiles"),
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
    ),
)
