"""The third stage, on DuckDB: raw.events, with one row per source row under fixed column names."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.conversion.checks import check_counts, check_weights
from dagster_pipeline.sources.conversion.rows import event_rows, implied_columns
from dagster_pipeline.sources.detection.plan import Plan
from dagster_pipeline.sources.formats.table import Table
from dagster_pipeline.sources.values.numbers import NumberFormat, read_numbers
from dagster_pipeline.sources.values.times import read_times
from dagster_pipeline.storage.connections import connect
from python_models.wording import counted

_STORED = "raw.stored_events"  # raw.events is a view of it, which adds the implied columns.
_FIRST_ROWS = 20_000  # Enough to show that a column is no status, and quick to convert.


@dataclass(frozen=True)
class Conversion:
    """How many rows the filters left out, and (topic, message) notes on how the rest were read."""

    filtered_count: int
    notes: Sequence[tuple[str, str]] = ()


def write_events(connection: DuckDBPyConnection, tables: Sequence[Table], plan: Plan) -> Conversion:
    """Replace raw.events, or refuse the source. Run it in a transaction, which a refusal undoes."""
    query = partial(_query, connection)
    _store_rows(connection, tables, plan)
    filtered_count = _delete_unwanted(connection, plan)
    check_counts(query, "raw.events")
    time_notes = _fill_times(connection, plan)
    weight_notes = _fill_weights(connection, plan.number_format)
    check_weights(query, "raw.events")
    notes = [
        *(("columns", note) for note in plan.notes),
        *(("times", note) for note in time_notes),
        *(("weights", note) for note in weight_notes),
    ]
    return Conversion(filtered_count, notes)


def check_first_rows(first_table: Table, plan: Plan) -> None:
    """Refuse a source whose first rows already show too many statuses or processes."""
    if first_table.is_costly_to_peek_at:
        return
    with connect() as connection:
        for query in islice(first_table.scan(connection), 1):
            rows = event_rows(f"{query} limit {_FIRST_ROWS}", first_table, 0, plan)
            with first_table.reading():
                wanted_rows = f"(select * from ({rows}) where is_wanted)"
                check_counts(partial(_query, connection), wanted_rows)


def _store_rows(connection: DuckDBPyConnection, tables: Sequence[Table], plan: Plan) -> None:
    implied = implied_columns(tables, plan)
    stored_columns = f"columns(lambda name: name not in {list(implied)})"
    connection.execute(f"drop table if exists {_STORED}")
    is_created = False
    for table_number, table in enumerate(tables):
        for query in table.scan(connection):
            rows = event_rows(query, table, table_number, plan)
            action = (
                f"insert into {_STORED} by name" if is_created else f"create table {_STORED} as"
            )
            with table.reading():
                connection.execute(f"{action} select {stored_columns} from ({rows})")
            is_created = True
    if not is_created or not connection.table(_STORED).limit(1).fetchall():
        header = ", ".join(tables[0].columns)
        raise InputError(f"{plan.source_name} has no rows. Columns found: {header}")
    added = "".join(f", {value} as {name}" for name, value in implied.items())
    connection.execute(f"create or replace view raw.events as select *{added} from {_STORED}")


def _delete_unwanted(connection: DuckDBPyConnection, plan: Plan) -> int:
    """Apply the filters, and return how many rows they took out."""
    filtered_count = _count(connection, "not is_wanted") if plan.filters else 0
    if not filtered_count:
        return 0
    connection.execute(f"delete from {_STORED} where not is_wanted")
    if not _count(connection, "true"):
        wanted = " and ".join(
            f"{row_filter.column} = {' or '.join(row_filter.values)}" for row_filter in plan.filters
        )
        raise InputError(f"None of the {filtered_count:,} rows has {wanted} (setting where).")
    return filtered_count


def _fill_times(connection: DuckDBPyConnection, plan: Plan) -> list[str]:
    """Read the times that are still text, with one date order for all columns. Returns notes."""
    unread = {
        value_column: text_column
        for value_column, text_column in plan.time_columns.values()
        if _count(connection, f"{text_column} is not null")
    }
    if not unread:
        return []
    notes = read_times(
        connection, " union ".join(map(_distinct, unread.values())), plan.time_format
    )
    for value_column, text_column in unread.items():
        _fill(connection, value_column, text_column, "read_times")
    connection.execute("drop table read_times")
    return notes


def _fill_weights(connection: DuckDBPyConnection, number_format: NumberFormat) -> list[str]:
    """Read the weights that are still text. Returns a note if some are no numbers."""
    if not _count(connection, "weight_text is not null"):
        return []
    read_numbers(connection, _distinct("weight_text"), number_format)
    _fill(connection, "weight", "weight_text", "read_numbers")
    connection.execute("drop table read_numbers")
    [(count, row_number, example)] = connection.execute("""
        select count(*), min(row_number), min_by(weight_text, row_id)
        from raw.events where weight_text is not null
    """).fetchall()
    if not count:
        return []
    return [
        f"The weight is not a number in {counted(count, 'row')} (row {row_number}: {example!r}). "
        "Such a row still counts, with the object's last known weight."
    ]


def _fill(
    connection: DuckDBPyConnection, value_column: str, text_column: str, readings: str
) -> None:
    """Take values from a table of readings, keeping only the texts that could not be read."""
    connection.execute(f"""
        create or replace table {_STORED} as
        select events.* replace (
            coalesce(events.{value_column}, readings.value) as {value_column},
            case when readings.value is null then events.{text_column} end as {text_column}
        )
        from {_STORED} as events
        left join (select * from {readings} where isfinite(value)) as readings
            on events.{text_column} = readings.text
    """)


def _distinct(column: str) -> str:
    return f"select distinct {column} as text from raw.events where {column} is not null"


def _count(connection: DuckDBPyConnection, condition: str) -> int:
    [(count,)] = _query(connection, f"select count(*) from raw.events where {condition}")
    return count


def _query(connection: DuckDBPyConnection, sql: str) -> list[tuple[Any, ...]]:
    return connection.execute(sql).fetchall()
