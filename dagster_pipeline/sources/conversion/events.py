"""The third stage, on DuckDB: raw.events, with one row per source row under fixed column names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError
from dagster_pipeline.progress import Progress
from dagster_pipeline.sources.conversion.checks import check_counts, check_weights
from dagster_pipeline.sources.conversion.repeated_hour import place_repeated_times
from dagster_pipeline.sources.conversion.rows import event_rows, implied_columns
from dagster_pipeline.sources.conversion.whole_columns import (
    drop_readings,
    read_texts,
    unread_counts,
    unread_texts,
    value_columns,
)
from dagster_pipeline.sources.detection.plan import Plan
from dagster_pipeline.sources.formats.table import Table
from dagster_pipeline.storage.connections import connect

_STORED = "raw.stored_events"  # raw.events is a view of it, which adds the implied columns.
# Compressing these columns would add a third to the time of loading.
_UNCOMPRESSED = ("object_id", "row_hash")
_FIRST_ROWS = 20_000  # Enough to show that a column is no status, and quick to convert.
_MOST_UPDATED_SHARE = 0.02  # Of the rows. For more cells than that, the table is written anew.


@dataclass(frozen=True)
class Conversion:
    """How many rows the filters left out, and (topic, message) notes on how the rest were read."""

    filtered_count: int
    notes: Sequence[tuple[str, str]] = ()


def write_events(
    connection: DuckDBPyConnection, tables: Sequence[Table], plan: Plan, progress: Progress
) -> Conversion:
    """Replace raw.events, or refuse the source. Run it in a transaction, which a refusal undoes."""
    query = partial(_query, connection)
    _store_rows(connection, tables, plan, progress)
    progress.work_on("checking the rows")
    filtered_count = _delete_unwanted(connection, plan)
    check_counts(query, "raw.events")
    notes = [
        *(("columns", note) for note in plan.notes),
        *_fill_values(connection, tables, plan),
        *check_weights(query, "raw.events", plan),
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


def _store_rows(
    connection: DuckDBPyConnection, tables: Sequence[Table], plan: Plan, progress: Progress
) -> None:
    implied = implied_columns(tables, plan)
    stored_columns = f"columns(lambda name: name not in {list(implied)})"
    connection.execute(f"drop table if exists {_STORED}")
    is_created, row_count = False, 0
    for table_number, table in enumerate(tables):
        for query in table.scan(connection):
            rows = f"select {stored_columns} from ({event_rows(query, table, table_number, plan)})"
            with table.reading():
                if not is_created:
                    _create_stored(connection, rows)
                [(count,)] = _query(connection, f"insert into {_STORED} by name {rows}")
            is_created, row_count = True, row_count + count
            progress.work_on(f"{row_count:,} rows so far")
    if not row_count:
        header = ", ".join(tables[0].columns)
        raise InputError(f"{plan.source_name} has no rows. Columns found: {header}")
    added = "".join(f", {value} as {name}" for name, value in implied.items())
    connection.execute(f"create or replace view raw.events as select *{added} from {_STORED}")


def _create_stored(connection: DuckDBPyConnection, rows: str) -> None:
    """An empty table for these rows."""
    columns = [
        f"{name} {data_type}{' using compression uncompressed' if name in _UNCOMPRESSED else ''}"
        for name, data_type, *_ in _query(connection, f"describe {rows}")
    ]
    connection.execute(f"create table {_STORED} ({', '.join(columns)})")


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


def _fill_values(
    connection: DuckDBPyConnection, tables: Sequence[Table], plan: Plan
) -> list[tuple[str, str]]:
    """Read the times and weights that are still text. Returns notes."""
    query = partial(_query, connection)
    counts = unread_counts(query, "raw.events", plan)
    if not counts:
        return []
    texts = {role: unread_texts("raw.events", plan, role) for role in counts}
    readings = read_texts(connection, plan, texts)
    if sum(counts.values()) > _MOST_UPDATED_SHARE * _count(connection, "true"):
        _rewrite_rows(connection, readings.queries, plan)
    else:
        _update_rows(connection, readings.queries, plan)
    row_id = implied_columns(tables, plan).get("row_id", "row_id")
    for role, places in place_repeated_times(connection, query, "raw.events", plan, counts).items():
        _move_times(connection, places, row_id, *plan.time_columns[role])
    drop_readings(connection)
    return readings.notes


def _rewrite_rows(connection: DuckDBPyConnection, readings: Mapping[str, str], plan: Plan) -> None:
    """Take the values of all roles from their readings in one pass."""
    replacements, joins = [], []
    for role, role_readings in readings.items():
        value, text = value_columns(plan)[role]
        replacements += [
            f"coalesce(events.{value}, read_{role}.value) as {value}",
            f"if(read_{role}.is_settled, null, events.{text}) as {text}",
        ]
        joins.append(
            f"left join ({role_readings}) as read_{role} on events.{text} = read_{role}.text"
        )
    connection.execute(f"""
        create or replace table {_STORED} as
        select events.* replace ({", ".join(replacements)})
        from {_STORED} as events {" ".join(joins)}
    """)


def _update_rows(connection: DuckDBPyConnection, readings: Mapping[str, str], plan: Plan) -> None:
    """Do what `_rewrite_rows` does, in place. That spares a large log with a few odd cells a copy."""
    for role, role_readings in readings.items():
        value, text = value_columns(plan)[role]
        connection.execute(f"""
            update {_STORED} set {value} = readings.value, {text} = if(is_settled, null, {text})
            from ({role_readings}) as readings where {text} = readings.text
        """)


def _move_times(
    connection: DuckDBPyConnection, places: pa.Table, row_id: str, value: str, text: str
) -> None:
    connection.register("places", places)
    connection.execute(f"""
        update {_STORED} set {value} = placed_at, {text} = null
        from places where {row_id} = placed_row_id
    """)
    connection.unregister("places")


def _count(connection: DuckDBPyConnection, condition: str) -> int:
    [(count,)] = _query(connection, f"select count(*) from raw.events where {condition}")
    return count


def _query(connection: DuckDBPyConnection, sql: str) -> list[tuple[Any, ...]]:
    return connection.execute(sql).fetchall()
