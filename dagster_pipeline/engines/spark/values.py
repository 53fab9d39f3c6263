"""Times and weights on Spark. What it cannot read by itself, the driver's DuckDB reads for it."""

from collections.abc import Mapping

import pyarrow as pa
from duckdb import DuckDBPyConnection
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as sql

from dagster_pipeline.engines.spark.tables import replace_table
from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.conversion.repeated_hour import place_repeated_times
from dagster_pipeline.sources.conversion.whole_columns import (
    drop_readings,
    read_texts,
    unread_counts,
    unread_texts,
    value_columns,
)
from dagster_pipeline.sources.detection.plan import Plan
from dagster_pipeline.sources.roles import named_columns
from dagster_pipeline.sources.values.times import TimeFormat
from dagster_pipeline.sources.values.zones import repeated_hours
from dagster_pipeline.storage.connections import Query

MOST_TEXTS = 2_000_000  # Different ones in a column, so that the driver's memory is bounded.
_ISO_DATE = r"[12]\d{3}-\d\d?-\d\d?"
_ISO_CLOCK = r"[T ]\d\d?:\d\d(:\d\d(\.\d+)?)?"
_OFFSET = r" ?(Z|UTC|[+-]\d\d(:?\d\d)?)"
_NUMERIC_TYPES = ("tinyint", "smallint", "int", "bigint", "float", "double", "decimal")


def time_at_once(text: Column, data_type: str, time_format: TimeFormat) -> Column:
    """Times that need no look at other rows, as `sources.values.times.time_at_once` has them."""
    if time_format.pattern is not None and data_type not in ("timestamp_ntz", "date"):
        return sql.lit(None).cast("timestamp")
    as_written = text.try_cast("timestamp")
    is_local = text.rlike(f"^{_ISO_DATE}({_ISO_CLOCK})?$")
    hours = [str(hour) for hour in repeated_hours(time_format.timezone)]
    if hours and time_format.pattern is None:
        is_local &= ~sql.date_trunc("hour", as_written).cast("string").isin(hours)
    from_local = sql.to_utc_timestamp(as_written, time_format.timezone)
    has_offset = text.rlike(f"^{_ISO_DATE}{_ISO_CLOCK}{_OFFSET}$")
    return sql.when(has_offset, as_written).when(is_local, from_local)


def number_at_once(text: Column, data_type: str) -> Column:
    """Amounts that need no look at the rest of the column: typed ones and digits."""
    if data_type.partition("(")[0] in _NUMERIC_TYPES:
        return text.try_cast("double")
    return sql.when(text.rlike(r"^-?\d+$"), text.try_cast("double"))


def fill_values(
    spark: SparkSession, query: Query, connection: DuckDBPyConnection, events: str, plan: Plan
) -> list[tuple[str, str]]:
    """Read the times and weights that the table `events` still has as text. Returns notes."""
    roles = list(unread_counts(query, events, plan))
    if not roles:
        return []
    for role in roles:
        connection.register(f"unread_{role}", _fetch_texts(spark, events, plan, role))
    readings = read_texts(connection, plan, {role: f"from unread_{role}" for role in roles})
    columns = value_columns(plan)
    rows = spark.table(events)
    for role, role_readings in readings.queries.items():
        table = connection.sql(role_readings).to_arrow_table()
        rows = _with_readings(rows, spark.createDataFrame(table), *columns[role])
        connection.unregister(f"unread_{role}")
    rows.createOrReplaceTempView("statusflow_read_events")
    places = place_repeated_times(connection, query, "statusflow_read_events", plan, roles)
    spark.catalog.dropTempView("statusflow_read_events")
    drop_readings(connection)
    replace_table(events, _with_places(rows, places, plan))
    return readings.notes


def _fetch_texts(spark: SparkSession, events: str, plan: Plan, role: str) -> pa.Table:
    texts = spark.sql(unread_texts(events, plan, role)).limit(MOST_TEXTS + 1).toArrow()
    if len(texts) > MOST_TEXTS:
        name = named_columns(plan.completed_settings)[role]
        kind = "numbers" if role == "weight" else "timestamps or ISO 8601 text"
        raise InputError(
            f"The column {name!r} has more than {MOST_TEXTS:,} different texts such as "
            f"{texts['text'][0].as_py()!r}, which is too many for the Spark engine. "
            f"Store them as {kind}, or leave out --engine."
        )
    return texts


def _with_readings(rows: DataFrame, readings: DataFrame, value: str, text: str) -> DataFrame:
    read_value = readings["value"].cast(rows.schema[value].dataType)
    filled = {
        value: sql.coalesce(rows[value], read_value),
        text: sql.when(~sql.coalesce(readings["is_settled"], sql.lit(False)), rows[text]),
    }
    joined = rows.join(readings, rows[text] == readings["text"], "left")
    return joined.withColumns(filled).select(rows.columns)


def _with_places(rows: DataFrame, places: Mapping[str, pa.Table], plan: Plan) -> DataFrame:
    for role, table in places.items():
        value, text = plan.time_columns[role]
        placed = rows.sparkSession.createDataFrame(table)
        placed_at = placed["placed_at"].cast("timestamp")
        filled = {
            value: sql.coalesce(placed_at, rows[value]),
            text: sql.when(placed_at.isNull(), rows[text]),
        }
        joined = rows.join(placed, rows["row_id"] == placed["placed_row_id"], "left")
        rows = joined.withColumns(filled).select(rows.columns)
    return rows
