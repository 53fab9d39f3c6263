"""Filling raw.events: one row per source row, under fixed column names."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

import duckdb
from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings import Settings
from dagster_pipeline.sources.columns import Columns, column_key
from dagster_pipeline.sources.numbers import number_at_once, read_numbers
from dagster_pipeline.sources.table import Table
from dagster_pipeline.sources.times import read_times, time_at_once
from dagster_pipeline.sql import connect, literal
from python_models.wording import counted

MOST_STATUSES = 300
_SPACES = literal(" \t\r\n\u00a0\ufeff")


def load_events(
    connection: DuckDBPyConnection, table: Table, columns: Columns, settings: Settings
) -> list[tuple[str, str]]:
    """Replace raw.events. Returns (topic, message) notes on what was decided."""
    connection.execute("drop table if exists raw.events")
    statement = "create table raw.events as"
    for query in table.scan(connection):
        with _reading(table):
            connection.execute(f"{statement} {_event_rows(query, table, columns, settings)}")
        statement = "insert into raw.events"
    if statement.startswith("create") or not _count(connection, "true"):
        raise InputError(f"{table.name} has no rows. Columns found: {', '.join(table.columns)}")
    _check_status_count(connection, "raw.events")
    notes = [("columns", note) for note in columns.notes]
    if _count(connection, "time_text is not null"):
        decided = read_times(connection, _distinct("time_text"), settings)
        notes += [("times", note) for note in decided]
        _fill(connection, "event_at", "time_text", "read_times")
    if _count(connection, "weight_text is not null"):
        read_numbers(
            connection,
            _distinct("weight_text"),
            decimal=settings.decimal,
            may_be_comma=table.is_semicolon_separated,
        )
        _fill(connection, "weight", "weight_text", "read_numbers")
        notes += _unreadable_weights(connection)
    return notes


def check_first_rows(table: Table, columns: Columns, settings: Settings) -> None:
    """Refuse a source whose first rows already show too many statuses."""
    with connect() as connection:
        for query in islice(table.scan(connection), 1):
            rows = _event_rows(f"{query} limit 20000", table, columns, settings)
            with _reading(table):
                _check_status_count(connection, f"({rows})")


def _check_status_count(connection: DuckDBPyConnection, rows: str) -> None:
    crowded = connection.execute(f"""
        select process, min(status, 3)
        from (select distinct process, status from {rows} where not has_extra_fields)
        group by process having count(distinct lower(status)) > {MOST_STATUSES}
    """).fetchone()
    if crowded:
        raise InputError(
            f"Process {crowded[0]!r} has more than {MOST_STATUSES} different statuses, such as "
            f"{', '.join(map(repr, crowded[1]))}. Is --status an id or free text? If the log holds "
            "several processes, split it with --process."
        )


@contextmanager
def _reading(table: Table) -> Iterator[None]:
    try:
        yield
    except duckdb.InvalidInputException as error:
        raise InputError(f"Cannot read {table.name}: {error}") from None


def _event_rows(query: str, table: Table, columns: Columns, settings: Settings) -> str:
    def text(role: str) -> str:
        if role not in columns.index:
            return "cast(null as varchar)"
        index = columns.index[role]
        value = _as_text(f"c{index}", table.types[index])
        for empty in () if role == "id" else settings.empty:
            value = f"nullif({value}, {literal(empty)})"
        return value

    def typed(role: str) -> tuple[str, str]:
        index = columns.index.get(role)
        if index is None or table.types[index] == "VARCHAR":
            return text(role), "VARCHAR"
        return f"c{index}", table.types[index]

    by_name = sorted(range(len(table.columns)), key=lambda index: column_key(table.columns[index]))
    extra = "".join(f"{text(role)} as {role}, " for role in columns.index if "_" in role)
    return f"""
        select
            row_number as row_id,
            {literal(table.name)} as source,
            row_number,
            cast(hash({", ".join(f"c{index}" for index in by_name)}) >> 1 as bigint) as row_hash,
            has_extra_fields,
            coalesce({text("process")}, 'default') as process,
            {text("id")} as object_id,
            {text("status")} as status,
            {text("from")} as from_status,
            {text("order")} as order_text,
            {text("actor")} as actor,
            {extra}
            event_at,
            case when event_at is null then {text("time")} end as time_text,
            case when isfinite(amount) then amount end as weight,
            case when amount is null then {text("weight")} end as weight_text
        from (
            select
                *,
                {time_at_once(*typed("time"), settings)} as event_at,
                {number_at_once(*typed("weight"))} as amount
            from ({query})
        )
    """


def _as_text(cell: str, cell_type: str) -> str:
    if cell_type in ("DOUBLE", "FLOAT"):  # Data frames store whole numbers so, beside gaps.
        return rf"regexp_replace(nullif(cast({cell} as varchar), 'nan'), '\.0$', '')"
    return f"nullif(trim(cast({cell} as varchar), {_SPACES}), '')"


def _count(connection: DuckDBPyConnection, condition: str) -> int:
    return connection.execute(f"select count(*) from raw.events where {condition}").fetchall()[0][0]


def _distinct(column: str) -> str:
    return f"select distinct {column} as text from raw.events where {column} is not null"


def _fill(connection: DuckDBPyConnection, value: str, text: str, readings: str) -> None:
    """Take values from a table of readings, keeping only the texts that could not be read."""
    connection.execute(f"""
        create or replace table raw.events as
        select events.* replace (
            coalesce(events.{value}, readings.value) as {value},
            case when readings.value is null then events.{text} end as {text}
        )
        from raw.events
        left join (select * from {readings} where isfinite(value)) as readings
            on events.{text} = readings.text;
        drop table {readings}
    """)


def _unreadable_weights(connection: DuckDBPyConnection) -> list[tuple[str, str]]:
    [(count, row_number, example)] = connection.execute("""
        select count(*), min(row_number), min_by(weight_text, row_id)
        from raw.events where weight_text is not null
    """).fetchall()
    message = (
        f"The weight is not a number in {counted(count, 'row')} (row {row_number}: {example!r}). "
        "Such a row still counts, with the object's last known weight."
    )
    return [("weights", message)] if count else []
