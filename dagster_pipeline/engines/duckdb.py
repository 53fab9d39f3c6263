"""The default engine: the work tables are in the work folder's DuckDB database."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from typing import Any

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from dagster_pipeline.engines.admission import admit
from dagster_pipeline.engines.protocol import Engine, Outline
from dagster_pipeline.engines.raw_tables import measure_events, small_tables
from dagster_pipeline.progress import SILENT, Progress
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.reading import Inputs, convert, open_and_detect
from dagster_pipeline.sources.settling.events import DuckDBEvents
from dagster_pipeline.sources.settling.settlement import settle
from dagster_pipeline.storage.connections import transaction
from dagster_pipeline.storage.frames import sorted_frame
from dagster_pipeline.storage.history import database as history
from dagster_pipeline.storage.public_tables import PublicTable

# The memory that a whole run gets unless `memory_gb` says otherwise.
_LEAST_DEFAULT_GB = 1.9
_DEFAULT_GB_PER_ROW = 6e-8
# DuckDB overshoots its limit by about a third, and Python needs its own beside it.
_DUCKDB_SHARE = 0.75
_PYTHON_GB = 0.55
_LEAST_DUCKDB_GB = 0.3


class DuckDBEngine(Engine):
    """One open database serves the loader, the models and the analyses."""

    def __init__(
        self, connection: DuckDBPyConnection, checked_source: Callable[[], Inputs] | None = None
    ) -> None:
        self.connection = connection
        self.checked_source = checked_source
        self.schema_suffix = ""

    def name(self, *key: str) -> str:
        return ".".join(key)

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        return self.connection.execute(sql).fetchall()

    def outline(self, *key: str, is_counted: bool = True) -> Outline:
        rows = self.connection.sql(f"from {self.name(*key)}")
        types = {name: str(data_type).lower() for name, data_type, *_ in rows.description}
        if not is_counted:
            return Outline(None, types)
        [(row_count,)] = self.query(f"select count(*) from {self.name(*key)}")
        return Outline(row_count, types)

    def read(self, *key: str) -> pd.DataFrame:
        return sorted_frame(self.connection, self.name(*key))

    def write(self, table: str, types: Mapping[str, str], rows: pd.DataFrame) -> None:
        columns = ", ".join(f"{name} {data_type}" for name, data_type in types.items())
        self.connection.execute(f"create or replace table inferred.{table} ({columns})")
        if not rows.empty:
            finite = rows[list(types)].replace([np.inf, -np.inf], np.nan)
            self.connection.from_df(finite).insert_into(f"inferred.{table}")

    def stand_in(self, table: PublicTable) -> None:
        self.connection.execute(
            f"create or replace table results.main.{table.name} ({table.column_types})"
        )

    def load(
        self, settings: Settings, *, run_id: str, clock: datetime, progress: Progress = SILENT
    ) -> Outline:
        self._limit_memory(settings.memory_gb, row_count=0)
        inputs = self.checked_source() if self.checked_source else open_and_detect(settings)
        history.restore(self.connection, inputs.plan.completed_settings)
        with transaction(self.connection):
            conversion = convert(self.connection, inputs, progress)
            settlement = settle(DuckDBEvents(self.connection), inputs)
            events = measure_events(self.query, self.name("raw", "events"), clock)
            admission = admit(self.connection, inputs, settlement, events.rows, run_id)
            tables = small_tables(inputs, conversion, settlement, events, admission)
            for name, rows in tables.items():
                self.connection.execute(f"drop table if exists raw.{name}")
                self.connection.from_arrow(rows).create(f"raw.{name}")
        self._limit_memory(settings.memory_gb, events.rows.count)
        first_table = inputs.tables[0]
        types = dict(zip(first_table.columns, map(str.lower, first_table.types), strict=True))
        filtered_count = conversion.filtered_count + settlement.filtered_count
        return Outline(events.rows.count + filtered_count, types)

    def fetch(self, models: Collection[str]) -> None:
        """They are there already."""

    def check_catalog(self, settings: Settings, tables: Sequence[PublicTable]) -> None:
        """There is no catalog beside the published file."""

    def publish_to_catalog(self, settings: Settings, tables: Sequence[PublicTable]) -> bool:
        return False

    def _limit_memory(self, memory_gb: float | None, row_count: int) -> None:
        """Beyond its limit DuckDB spills to the work folder."""
        total_gb = memory_gb or max(_LEAST_DEFAULT_GB, row_count * _DEFAULT_GB_PER_ROW)
        limit_gb = max(_DUCKDB_SHARE * total_gb - _PYTHON_GB, _LEAST_DUCKDB_GB)
        self.connection.execute(f"set memory_limit = '{limit_gb * 1000:.0f}MB'")
