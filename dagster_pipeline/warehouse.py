"""The work database, as the assets see it."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import filelock
import numpy as np
import pandas as pd
from duckdb import CatalogException, DuckDBPyConnection

from dagster_pipeline.dbt_runner import parsed_project
from dagster_pipeline.errors import RunError
from dagster_pipeline.settings import ANALYSES, Settings
from dagster_pipeline.sql import connect, remove_database
from dagster_pipeline.workspace import make_work_folder


@dataclass(frozen=True)
class Warehouse:
    connection: DuckDBPyConnection
    types: Mapping[str, Mapping[str, str]]

    def read(self, table: str) -> pd.DataFrame:
        """A whole table, sorted so that results cannot depend on how it was stored."""
        return self.connection.execute(f"select * from {table} order by all").df()

    def write(self, table: str, rows: pd.DataFrame) -> None:
        """Replace a table of the inferred schema. NaN and infinity become null."""
        columns = ", ".join(f"{name} {data_type}" for name, data_type in self.types[table].items())
        self.connection.execute(f"create or replace table inferred.{table} ({columns})")
        if not rows.empty:
            finite = rows[list(self.types[table])].replace([np.inf, -np.inf], np.nan)
            self.connection.from_df(finite).insert_into(f"inferred.{table}")

    def limit_memory(self, gigabytes: float | None, row_count: int = 0) -> None:
        """Beyond this DuckDB spills to the work folder. Python needs most of a gigabyte beside it."""
        total = gigabytes or max(1.9, row_count * 6e-8)
        self.connection.execute(f"set memory_limit = '{max(total - 0.9, 0.3) * 1000:.0f}MB'")

    def shape(self) -> str:
        """The shape that the source was loaded as, which its headers may have chosen."""
        try:
            return self.connection.execute("select shape from raw.run").fetchall()[0][0]
        except CatalogException:
            raise RunError(
                "The source has not been read yet. Materialise the raw tables first."
            ) from None

    def count(self, table: str) -> int:
        return self.connection.execute(f"select count(*) from {table}").fetchall()[0][0]


@contextmanager
def open_warehouse(settings: Settings, *, is_fresh: bool) -> Iterator[Warehouse]:
    """Hold the output folder for one run.

    dbt runs in this process and shares the open database, which spares it a checkpoint per model.
    """
    make_work_folder(settings)
    lock = filelock.FileLock(settings.work_folder / "run.lock")
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise RunError(f"Another run is writing to {settings.out}. Try again after it.") from None
    try:
        path = settings.work_folder / "work.duckdb"
        if is_fresh:
            remove_database(path)
        os.environ["STATUSFLOW_WORK_DATABASE"] = str(path)
        with connect(path) as connection:
            connection.execute("create schema if not exists inferred")
            warehouse = Warehouse(connection, parsed_project().inferred_types())
            if is_fresh:
                _stand_in_for_skipped(warehouse, settings)
            yield warehouse
    finally:
        lock.release()


def _stand_in_for_skipped(warehouse: Warehouse, settings: Settings) -> None:
    """Models that all analyses share read empty tables of those that are not run."""
    for name in warehouse.types:
        if name.endswith("_notes"):
            warehouse.write(name, pd.DataFrame())
    for table in parsed_project().public_tables():
        if table.analysis in ANALYSES.keys() - settings.analyses:
            warehouse.connection.execute(f"create table {table.name} ({table.column_types})")
