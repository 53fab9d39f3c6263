"""raw.events from a catalog table or Parquet, without the rows leaving the cluster."""

from collections.abc import Iterator, Sequence

from duckdb import DuckDBPyConnection
from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as sql

from dagster_pipeline.engines.spark.values import number_at_once, time_at_once
from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.conversion.rows import DEFAULT_PROCESS
from dagster_pipeline.sources.detection.plan import Plan
from dagster_pipeline.sources.detection.sample import SAMPLE_ROWS
from dagster_pipeline.sources.formats.table import Batch, Table, typed_query
from dagster_pipeline.sources.systems.row_rules import CellTest, row_rules
from dagster_pipeline.sources.values.texts import SPACES, TRUE_TEXTS


def open_frame(spark: SparkSession, settings: Settings) -> tuple[DataFrame, Table]:
    """The source, and a table of its header and first rows for detection."""
    try:
        if settings.source:
            frame = spark.read.parquet(*settings.source)
        else:
            frame = spark.table(settings.table or "")
    except (PySparkException, Py4JJavaError) as error:
        cause = str(getattr(error, "java_exception", error)).splitlines()[0]
        raise InputError(f"Spark cannot read {settings.source_name}: {cause}") from None

    def scan(connection: DuckDBPyConnection) -> Iterator[str]:
        Batch(connection, frame.limit(SAMPLE_ROWS).toArrow())
        yield typed_query("batch", frame.columns, "row_number() over ()")

    return frame, Table(settings.source_name, frame.columns, ["VARCHAR"] * len(frame.columns), scan)


def event_rows(frame: DataFrame, plan: Plan, *, is_from_files: bool) -> DataFrame:
    """The columns that sources/conversion makes. `values.fill_values` reads what stays text."""
    cells = _Cells(frame, plan)
    if is_from_files:
        source, row_number = _file_name(frame), frame["_metadata.row_index"] + 1
    else:
        source, row_number = sql.lit(plan.source_name), sql.monotonically_increasing_id() + 1
    object_id = cells.text("id") if plan.has("id") else sql.concat_ws("-", source, row_number)
    status = cells.text("status")
    if not plan.has("status") and plan.status_without_column:
        status = sql.lit(plan.status_without_column)
    weight = number_at_once(cells.text("weight"), cells.data_type("weight"))
    return frame.select(
        (sql.monotonically_increasing_id() + 1).alias("row_id"),
        source.alias("source"),
        row_number.alias("row_number"),
        cells.row_hash().alias("row_hash"),
        sql.lit(False).alias("has_extra_fields"),
        cells.is_wanted().alias("is_wanted"),
        sql.coalesce(cells.text("process"), sql.lit(DEFAULT_PROCESS)).alias("process"),
        cells.text("process").isNull().alias("has_empty_process"),
        object_id.alias("object_id"),
        status.alias("status"),
        cells.text("from").alias("from_status"),
        cells.text("order").alias("order_text"),
        cells.text("lifecycle").alias("lifecycle"),
        cells.is_deleted().alias("is_deleted"),
        cells.text("actor").alias("actor"),
        *(cells.text(role).alias(role) for role in plan.carried_roles),
        *cells.preset_columns(),
        *(cells.time(role).alias(name) for role, (name, _) in plan.time_columns.items()),
        *(cells.unread_time(role).alias(name) for role, (_, name) in plan.time_columns.items()),
        sql.when(sql.abs(weight) < float("inf"), weight).alias("weight"),
        sql.when(weight.isNull(), cells.text("weight")).alias("weight_text"),
    )


def _file_name(frame: DataFrame) -> Column:
    """Files may share a name, as in a partitioned folder, and then the path tells them apart."""
    paths = frame.inputFiles()
    if len({path.rpartition("/")[2] for path in paths}) < len(paths):
        return frame["_metadata.file_path"]
    return frame["_metadata.file_name"]


class _Cells:
    """What a row of the frame holds in each role, which is null if it has no column."""

    def __init__(self, frame: DataFrame, plan: Plan) -> None:
        self.plan = plan
        [self.indexes] = plan.columns
        self.rules = row_rules(plan.completed_settings, frame.columns)
        self.types = [data_type for _, data_type in frame.dtypes]
        self.columns = [frame[index] for index in range(len(self.types))]

    def text(self, role: str) -> Column:
        return self._text_at(self.indexes.get(role), self.plan.empty_texts_for(role))

    def data_type(self, role: str) -> str:
        return self.types[self.indexes[role]] if role in self.indexes else "string"

    def time(self, role: str) -> Column:
        if self.data_type(role) == "timestamp":
            return self.columns[self.indexes[role]]
        return time_at_once(self.text(role), self.data_type(role), self.plan.time_format)

    def unread_time(self, role: str) -> Column:
        return sql.when(self.time(role).isNull(), self.text(role))

    def is_deleted(self) -> Column:
        is_flagged = sql.coalesce(sql.lower(self.text("deleted")).isin(*TRUE_TEXTS), sql.lit(False))
        return is_flagged | self._meets_any(self.rules.further_deletes)

    def preset_columns(self) -> list[Column]:
        """The columns that only settling reads."""
        marks = [self._meets_any(tests).alias(name) for name, tests in self.rules.marks.items()]
        texts = [self._text_at(index).alias(name) for name, index in self.rules.texts.items()]
        return marks + texts

    def is_wanted(self) -> Column:
        is_wanted = sql.lit(True)
        for row_filter in self.plan.filters:
            text = sql.lower(sql.coalesce(self.text(row_filter.role), sql.lit("")))
            is_let_in = self._meets_any(self.rules.exceptions(self.indexes[row_filter.role]))
            is_wanted &= text.isin(row_filter.folded_values) | is_let_in
        return is_wanted

    def row_hash(self) -> Column:
        """It drops a bit so as never to be negative: an implied delete takes its negation."""
        texts = (sql.concat_ws("", column.cast("string")) for column in self.columns)
        return sql.shiftrightunsigned(sql.xxhash64(*texts), 1)

    def _text_at(self, index: int | None, empty_texts: Sequence[str] = ()) -> Column:
        if index is None:
            return sql.lit(None).cast("string")
        text = sql.btrim(self.columns[index].cast("string"), sql.lit(SPACES))
        return sql.when(~text.isin("", *empty_texts), text)

    def _meets_any(self, tests: Sequence[CellTest]) -> Column:
        is_met = sql.lit(False)
        for test in tests:
            is_met |= sql.lower(self._text_at(test.index)).rlike(f"^({test.pattern})$")
        return sql.coalesce(is_met, sql.lit(False))
