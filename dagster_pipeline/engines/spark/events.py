"""raw.events from a catalog table or Parquet, without the rows leaving the cluster."""

from collections.abc import Iterator

from duckdb import DuckDBPyConnection
from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as sql

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.columns import Columns
from dagster_pipeline.sources.events import ONLY_STATUS, TIMES, TRUE_TEXTS
from dagster_pipeline.sources.table import Batch, Table, typed_query

_ISO_TIME = r"^\d{4}-\d\d?-\d\d?([T ]|$)"
_ENDS_IN_OFFSET = r"\d:\d\d(:\d\d(\.\d+)?)? ?(Z|UTC|[+-]\d\d(:?\d\d)?)$"


def open_frame(spark: SparkSession, settings: Settings) -> tuple[DataFrame, Table]:
    """The source, and its header and first rows for choosing columns by."""
    try:
        frame = (
            spark.read.parquet(*settings.source)
            if settings.source
            else spark.table(settings.table or "")
        )
    except (PySparkException, Py4JJavaError) as error:
        cause = str(getattr(error, "java_exception", error)).splitlines()[0]
        raise InputError(f"Spark cannot read {settings.source_name}: {cause}") from None

    def scan(connection: DuckDBPyConnection) -> Iterator[str]:
        Batch(connection, frame.limit(5000).toArrow())
        yield typed_query("batch", frame.columns, "row_number() over ()")

    return frame, Table(settings.source_name, frame.columns, ["VARCHAR"] * len(frame.columns), scan)


def event_rows(frame: DataFrame, columns: Columns, settings: Settings) -> DataFrame:
    """The columns that sources/events.py makes. Times must be typed, or text in ISO 8601."""
    types = [data_type for _, data_type in frame.dtypes]
    cells = [frame[index] for index in range(len(types))]

    def text(role: str) -> Column:
        if role not in columns.index:
            return sql.lit(None).cast("string")
        value = sql.btrim(cells[columns.index[role]].cast("string"), sql.lit(" \t\r\n\u00a0\ufeff"))
        return sql.when(~value.isin("", *(() if role == "id" else settings.empty)), value)

    def time(role: str) -> Column:
        if role in columns.index and types[columns.index[role]] == "timestamp":
            return cells[columns.index[role]]
        value = sql.when(text(role).rlike(_ISO_TIME), text(role)).try_cast("timestamp")
        local = sql.to_utc_timestamp(value, settings.timezone)
        return sql.when(text(role).rlike(_ENDS_IN_OFFSET), value).otherwise(local)

    is_wanted = sql.lit(True)
    for position, values in enumerate(settings.where.values(), 1):
        value = sql.lower(sql.coalesce(text(f"where_{position}"), sql.lit("")))
        is_wanted &= value.isin([each.strip().lower() for each in values])
    if settings.source:
        source, number = frame["_metadata.file_name"], frame["_metadata.row_index"] + 1
        # Files may share a name, as in a partitioned folder, and then the path tells them apart.
        if len({name.rpartition("/")[2] for name in frame.inputFiles()}) < len(frame.inputFiles()):
            source = frame["_metadata.file_path"]
    else:
        source, number = sql.lit(settings.source_name), sql.monotonically_increasing_id() + 1
    weight = text("weight").try_cast("double")
    return frame.select(
        (sql.monotonically_increasing_id() + 1).alias("row_id"),
        source.alias("source"),
        number.alias("row_number"),
        sql.shiftrightunsigned(
            sql.xxhash64(*(sql.concat_ws("", cell.cast("string")) for cell in cells)), 1
        ).alias("row_hash"),
        sql.lit(False).alias("has_extra_fields"),
        is_wanted.alias("is_wanted"),
        sql.coalesce(text("process"), sql.lit("default")).alias("process"),
        (text("id") if "id" in columns.index else sql.concat_ws("-", source, number)).alias(
            "object_id"
        ),
        (text("status") if "status" in columns.index else sql.lit(ONLY_STATUS)).alias("status"),
        text("from").alias("from_status"),
        text("order").alias("order_text"),
        sql.coalesce(sql.lower(text("deleted")).isin(*TRUE_TEXTS), sql.lit(False)).alias(
            "is_deleted"
        ),
        text("actor").alias("actor"),
        *(text(role).alias(role) for role in settings.numbered_columns()),
        *(time(role).alias(name) for role, (name, _) in TIMES.items()),
        *(
            sql.when(time(role).isNull(), text(role)).alias(name)
            for role, (_, name) in TIMES.items()
        ),
        sql.when(sql.abs(weight) < float("inf"), weight).alias("weight"),
    )
