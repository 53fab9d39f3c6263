"""One process's stay model, fitted again as the run fitted it, for questions that the run did not ask."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import duckdb
import pandas as pd

from dagster_pipeline.errors import InputError
from dagster_pipeline.explorer.selection import Selection
from dagster_pipeline.storage.frames import sorted_frame
from python_models.fate.fitted import Fitted
from python_models.forecast import delivery
from python_models.scenarios.change import Change
from python_models.scenarios.goals import Goals
from python_models.scenarios.planner import Planner
from python_models.steps import effort

_OF_PROCESS = "published.{} where process = getvariable('process')"
_TOTALS = """
    published.rpt_total_forecasts semi join published.rpt_status_forecasts using (process, horizon_days)
    where process = getvariable('process') and includes_arrivals
"""
_SELECTED_CELLS = """
    select cell_id, count(*) as object_count
    from published.int_object_cells semi join selected using (object_key)
    group by cell_id
"""
_FITTER = ThreadPoolExecutor(1)  # A fit can take seconds, and other questions need not wait for it.


class Planning:
    """Starts fitting at once. An answer waits until that is done."""

    def __init__(self, whole: Selection) -> None:
        try:
            stays, cells, roles = (
                sorted_frame(whole.connection, _OF_PROCESS.format(f"int_model_{name}"))
                for name in ("stays", "cells", "roles")
            )
        except duckdb.CatalogException:
            raise InputError("The forecast analysis was not part of this run.") from None
        as_of = sorted_frame(whole.connection, "(select as_of from rpt_runs)")["as_of"].iloc[0]
        self._fit = _FITTER.submit(
            Fitted.of, stays, cells, roles.sort_values("status_number"), as_of
        )
        self._planner: Planner | None = None

    @cached_property
    def _fitted(self) -> Fitted:
        return self._fit.result()

    def delivery_dates(self, selection: Selection) -> pd.DataFrame:
        """When each number of the selection's open objects will have finished."""
        slippages = sorted_frame(selection.connection, _OF_PROCESS.format("int_model_slippages"))
        counts = selection.execute(_SELECTED_CELLS).df().set_index("cell_id")["object_count"]
        waiting = self._fitted.waiting_of(counts)
        if slippages.empty or not len(waiting):
            raise InputError("None of these objects is waiting to finish.")
        slippage = delivery.Slippage(*slippages[["early_spread", "late_spread"]].iloc[0])
        return delivery.of_open_objects(self._fitted.model, waiting, slippage)

    def scenario(self, whole: Selection, change: Change) -> pd.DataFrame:
        """The rows that rpt_scenarios would have for this change."""
        if unknown := set(change.statuses) - set(self._fitted.model.coding.names):
            raise InputError(f"This process has no status {min(unknown)!r}.")
        self._planner = self._planner or self._new_planner(whole)
        if self._planner.obstacle:
            raise InputError(f"No scenario can be worked out, as {self._planner.obstacle}.")
        return self._planner.compare(change)

    def _new_planner(self, whole: Selection) -> Planner:
        connection = whole.connection
        goals = Goals.of(
            self._fitted,
            sorted_frame(connection, _OF_PROCESS.format("int_status_parts")),
            sorted_frame(connection, _OF_PROCESS.format("int_sample_targets")),
            sorted_frame(connection, "published.int_planning_time"),
        )
        processes = connection.execute("select distinct process from published.int_model_roles")
        process_effort = effort(len(processes.fetchall()))
        return Planner(self._fitted, goals, sorted_frame(connection, _TOTALS), process_effort)
