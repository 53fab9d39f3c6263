"""Where the work tables live, as the assets see it."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from dagster_pipeline.dbt_runner import parsed_project
from dagster_pipeline.pending import Pending
from dagster_pipeline.previews import table_metadata
from dagster_pipeline.publishing import database
from dagster_pipeline.publishing.destinations import check_destinations
from dagster_pipeline.settings import Settings
from dagster_pipeline.sources.inputs import open_inputs
from dagster_pipeline.sources.load import load_raw
from dagster_pipeline.sql import connect, remove_database
from dagster_pipeline.storage import history
from dagster_pipeline.storage.files import Drafts
from dagster_pipeline.tables import PublicTable
from dagster_pipeline.workspace import make_work_folder, running


class Warehouse:
    """The work database in DuckDB. spark/warehouse.py overrides what differs on Spark.

    A table is named by its asset key: a model's name, or a source's schema and name.
    """

    def __init__(
        self, connection: DuckDBPyConnection, types: Mapping[str, Mapping[str, str]]
    ) -> None:
        self.connection, self.types = connection, types
        self.pending = Pending(connection)
        self.schema_suffix = ""

    def name(self, *key: str) -> str:
        return ".".join(key)

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        return self.connection.execute(sql).fetchall()

    def count(self, *key: str) -> int:
        return self.query(f"select count(*) from {self.name(*key)}")[0][0]

    def read(self, *key: str) -> pd.DataFrame:
        """A whole table, sorted so that results cannot depend on how it was stored."""
        return self.connection.execute(f"select * from {'.'.join(key)} order by all").df()

    def write(self, table: str, rows: pd.DataFrame) -> None:
        """Replace a table of the inferred schema. NaN and infinity become null."""
        columns = ", ".join(f"{name} {data_type}" for name, data_type in self.types[table].items())
        self.connection.execute(f"create or replace table inferred.{table} ({columns})")
        if not rows.empty:
            finite = rows[list(self.types[table])].replace([np.inf, -np.inf], np.nan)
            self.connection.from_df(finite).insert_into(f"inferred.{table}")

    def stand_in(self, table: PublicTable) -> None:
        self.connection.execute(f"create table {table.name} ({table.column_types})")

    def load(self, settings: Settings, *, run_id: str, clock: datetime) -> None:
        self._limit_memory(settings.memory_gb, 0)
        load_raw(self.connection, open_inputs(settings), run_id=run_id, clock=clock)
        self._limit_memory(settings.memory_gb, self.count("raw", "events"))

    def dbt_vars(self) -> dict[str, Any]:
        """What the source's headers may have chosen."""
        names = ("shape", "has_from", "has_process", "has_weight", "has_actor")
        [values] = self.query(f"select {', '.join(names)} from {self.name('raw', 'run')}")
        return dict(zip(names, values, strict=True))

    def metadata(self, node: Mapping[str, Any]) -> dict[str, Any]:
        return table_metadata(self.connection, node)

    def check_destinations(self, settings: Settings, tables: Sequence[PublicTable]) -> None:
        check_destinations(settings, tables)

    def draft_history(self, settings: Settings, drafts: Drafts) -> None:
        history.store(self.connection, settings, drafts)

    def draft_tables(
        self, tables: Sequence[PublicTable], settings: Settings, drafts: Drafts
    ) -> Path:
        """Returns the draft, from which the report and the further copies are made."""
        path, skipped = settings.published_database, settings.skipped_analyses
        return database.write(self.connection, path, tables, skipped, drafts)

    def _limit_memory(self, gigabytes: float | None, row_count: int) -> None:
        """Beyond this DuckDB spills to the work folder. Python needs most of a gigabyte beside it."""
        total = gigabytes or max(1.9, row_count * 6e-8)
        self.connection.execute(
            f"set memory_limit = '{max(0.75 * total - 0.55, 0.3) * 1000:.0f}MB'"
        )


@contextmanager
def open_warehouse(settings: Settings, *, is_fresh: bool) -> Iterator[Warehouse]:
    """Hold the output folder for one run.

    dbt runs in this process and shares the open database, which spares it a checkpoint per model.
    """
    make_work_folder(settings)
    with running(settings):
        path = settings.work_folder / "work.duckdb"
        if is_fresh:
            remove_database(path)
        os.environ["STATUSFLOW_WORK_DATABASE"] = str(path)
        with connect(path) as connection:
            # Work files are disposable, and `Drafts` flushes the others itself.
            connection.execute("set fsync_mode = 'none'; create schema if not exists inferred")
            warehouse = Warehouse(connection, parsed_project(settings.engine).inferred_types())
            if settings.engine == "spark":
                from dagster_pipeline.spark.warehouse import SparkWarehouse

                warehouse = SparkWarehouse(connection, warehouse.types, settings, is_fresh=is_fresh)
            if is_fresh:
                _stand_in_for_skipped(warehouse, settings)
            yield warehouse


def _stand_in_for_skipped(warehouse: Warehouse, settings: Settings) -> None:
    """Models that all analyses share read empty tables of those that are not run."""
    for name in warehouse.types:
        if name.endswith("_notes"):
            warehouse.write(name, pd.DataFrame())
    for table in parsed_project(settings.engine).public_tables():
        if table.analysis in settings.skipped_analyses:
            warehouse.stand_in(table)
