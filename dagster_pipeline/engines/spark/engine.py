"""Work tables in Spark's catalog. Only small tables pass through the driver's DuckDB."""

import hashlib
import socket
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import Any

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation
from pyspark.sql import DataFrame

from dagster_pipeline.engines.admission import admit
from dagster_pipeline.engines.duckdb import DuckDBEngine
from dagster_pipeline.engines.protocol import Engine, Outline
from dagster_pipeline.engines.raw_tables import measure_events, small_tables
from dagster_pipeline.engines.spark.catalog import Catalog
from dagster_pipeline.engines.spark.events import event_rows, open_frame
from dagster_pipeline.engines.spark.sample import draw_objects
from dagster_pipeline.engines.spark.session import start_spark
from dagster_pipeline.engines.spark.settling import SparkEvents
from dagster_pipeline.engines.spark.values import fill_values
from dagster_pipeline.errors import InputError
from dagster_pipeline.progress import SILENT, Progress
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.conversion.checks import check_counts, check_weights
from dagster_pipeline.sources.conversion.events import Conversion
from dagster_pipeline.sources.detection.plan import Plan
from dagster_pipeline.sources.reading import detect
from dagster_pipeline.sources.settling.settlement import settle
from dagster_pipeline.storage.history import database as history
from dagster_pipeline.storage.public_tables import PublicTable

_SCHEMAS = ("statusflow_work", "statusflow_raw", "statusflow_inferred")
_SUFFIX_DIGITS = 12  # Hexadecimal: too many for two output folders to share by chance.
_DIGEST_ROWS = 300_000  # Of each published table, so that the driver's memory is bounded.
# Tables with a row per object or more. The report draws on their first rows, in this order.
_DIGEST_ORDER = {
    "rpt_open_objects": "chase_rank nulls last",
    "rpt_object_spans": "breach_probability desc nulls last",
    "rpt_segments": "object_count desc",
    "fct_variants": "variant_rank",
    "rpt_path_anomalies": "surprise desc",
    "rpt_customer_values": "lifetime_value desc",
    "rpt_handoff_edges": "handoff_count desc",
    "rpt_actors": "out_count + in_count desc",
    "fct_bounced_objects": "detour_seconds desc",
}


class SparkEngine(Engine):
    """Each output folder has three schemas of its own in the catalog."""

    def __init__(
        self, connection: DuckDBPyConnection, settings: Settings, *, is_fresh: bool
    ) -> None:
        self.connection = connection
        self.local = DuckDBEngine(connection)
        self.spark = start_spark(settings)
        # One run at a time holds an output folder, so the schemas named after it are its alone.
        folder = f"{socket.gethostname()}:{settings.out.resolve()}"
        self.schema_suffix = "_" + hashlib.sha256(folder.encode()).hexdigest()[:_SUFFIX_DIGITS]
        for schema in (name + self.schema_suffix for name in _SCHEMAS):
            if is_fresh:
                self.spark.sql(f"drop schema if exists {schema} cascade")
            self.spark.sql(f"create schema if not exists {schema}")

    def name(self, *key: str) -> str:
        schema = key[0] if len(key) > 1 else "work"
        return f"statusflow_{schema}{self.schema_suffix}.{key[-1]}"

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        return [tuple(row) for row in self.spark.sql(sql).collect()]

    def outline(self, *key: str, is_counted: bool = True) -> Outline:
        rows = self.spark.table(self.name(*key))
        return Outline(rows.count() if is_counted else None, dict(rows.dtypes))

    def read(self, *key: str) -> pd.DataFrame:
        self._fetch(".".join(key), f"select * from {self.name(*key)}")
        return self.local.read(*key)

    def write(self, table: str, types: Mapping[str, str], rows: pd.DataFrame) -> None:
        self.local.write(table, types, rows)
        self._send(
            self.connection.table(f"inferred.{table}").to_arrow_table(),
            self.name("inferred", table),
        )

    def stand_in(self, table: PublicTable) -> None:
        self.local.stand_in(table)
        self._send(self.connection.table(table.name).to_arrow_table(), self.name(table.name))

    def load(
        self, settings: Settings, *, run_id: str, clock: datetime, progress: Progress = SILENT
    ) -> Outline:
        frame, table = open_frame(self.spark, settings)
        inputs = detect([table], settings, partial(draw_objects, frame))
        history.restore(self.connection, inputs.plan.completed_settings)
        rows = event_rows(frame, inputs.plan, is_from_files=bool(settings.source))
        progress.work_on("storing the rows on Spark")
        notes = self._store_events(rows, inputs.plan)
        events = measure_events(self.query, self.name("raw", "events"), clock)
        source_row_count = frame.count()
        conversion = Conversion(source_row_count - events.rows.count, notes)
        settlement = settle(SparkEvents(self.spark, events.rows.relation), inputs)
        if settlement.filtered_count:
            events = measure_events(self.query, events.rows.relation, clock)
        admission = admit(self.connection, inputs, settlement, events.rows, run_id)
        tables = small_tables(inputs, conversion, settlement, events, admission)
        for name in history.AS_RAW.values():
            tables[name] = self.connection.table(f"raw.{name}").to_arrow_table()
        for name, small_table in tables.items():
            self._send(small_table, self.name("raw", name))
        return Outline(source_row_count, dict(frame.dtypes))

    def fetch(self, models: Collection[str]) -> None:
        for model in models:
            self._fetch(model, f"select * from {self.name(model)}")

    def check_catalog(self, settings: Settings, tables: Sequence[PublicTable]) -> None:
        Catalog(self.spark, settings.warehouse_schema).check(tables)

    def publish_to_catalog(self, settings: Settings, tables: Sequence[PublicTable]) -> bool:
        catalog = Catalog(self.spark, settings.warehouse_schema)
        catalog.write(tables, self.name, settings.skipped_analyses)
        for table in tables:
            order = f"order by {_DIGEST_ORDER[table.name]}" if table.name in _DIGEST_ORDER else ""
            digest = f"select * from {catalog.name(table.name)} {order} limit {_DIGEST_ROWS}"
            self.local.stand_in(table)
            self._collect(digest).insert_into(f"results.main.{table.name}")
        return True

    def _store_events(self, rows: DataFrame, plan: Plan) -> list[tuple[str, str]]:
        """Replace raw.events with the wanted rows, and check them. Returns notes on their reading."""
        name = self.name("raw", "events")
        rows.where("is_wanted").write.saveAsTable(name, "parquet", "overwrite")
        if self.spark.table(name).isEmpty():
            raise InputError(f"{plan.source_name} has no rows to read.")
        check_counts(self.query, name)
        return [
            *(("columns", note) for note in plan.notes),
            *fill_values(self.spark, self.query, self.connection, name, plan),
            *check_weights(self.query, name, plan),
        ]

    def _fetch(self, name: str, query: str) -> None:
        """Copy a query's rows from Spark to a work table in DuckDB."""
        self.connection.execute(f"drop table if exists work.{name}")
        self._collect(query).create(name)

    def _collect(self, query: str) -> DuckDBPyRelation:
        """A query's rows from Spark, with its times as naive UTC."""
        rows = self.spark.sql(query).toArrow()
        fields = [
            field.with_type(pa.timestamp("us")) if pa.types.is_timestamp(field.type) else field
            for field in rows.schema
        ]
        return self.connection.from_arrow(rows.cast(pa.schema(fields)))

    def _send(self, rows: pa.Table, name: str) -> None:
        """Replace a table in Spark with these few rows, in one file."""
        self.spark.createDataFrame(rows).coalesce(1).write.saveAsTable(name, "parquet", "overwrite")
