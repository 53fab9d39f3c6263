"""Filling raw.events: one row per source row, under fixed column names."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.bounds import LARGEST_WEIGHT
from dagster_pipeline.sources.columns import Columns
from dagster_pipeline.sources.numbers import number_at_once, read_numbers
from dagster_pipeline.sources.table import Table
from dagster_pipeline.sources.times import read_times, time_at_once
from dagster_pipeline.storage.connections import connect
from dagster_pipeline.storage.quoting import literal
from dagster_pipeline.storage.spellings import column_key
from python_models.wording import counted

TRUE_TEXTS = ("true", "t", "1", "yes", "y")
ONLY_STATUS = "Ordered"  # Of every object in a plain table of purchases.
MOST_STATUSES = 300
MOST_PROCESSES = 1000
TIMES = {
    "time": ("event_at", "time_text"),
    "end": ("end_at", "end_text"),
    "created": ("created_at", "created_text"),
}
# Row ids follow file order. This leaves room for a trillion rows in each file.
_ROWS_PER_FILE = 2**40
_STORED = "raw.stored_events"
_SPACES = literal(" \t\r\n\u00a0\ufeff")


def load_events(
    connection: DuckDBPyConnection, tables: Sequence[tuple[Table, Columns]], settings: Settings
) -> tuple[int, list[tuple[str, str]]]:
    """Replace raw.events. Returns the rows filtered out, and (topic, message) notes."""
    fixed = _fixed_columns(tables)
    connection.execute(f"drop table if exists {_STORED}")
    statement = f"create table {_STORED} as"
    for number, (table, columns) in enumerate(tables):
        for query in table.scan(connection):
            rows = _event_rows(query, table, columns, settings, number)
            with reading(table):
                connection.execute(
                    f"{statement} select columns(lambda name: name not in {list(fixed)}) from ({rows})"
                )
            statement = f"insert into {_STORED} by name"
    if statement.startswith("create") or not connection.table(_STORED).limit(1).fetchall():
        found = ", ".join(tables[0][0].columns)
        raise InputError(f"{settings.source_name} has no rows. Columns found: {found}")
    values = "".join(f", {value} as {name}" for name, value in fixed.items())
    connection.execute(f"create or replace view raw.events as select *{values} from {_STORED}")
    filtered_count = _count(connection, "not is_wanted") if settings.where else 0
    if filtered_count:
        connection.execute(f"delete from {_STORED} where not is_wanted")
        if not _count(connection, "true"):
            wanted = " and ".join(
                f"{name} = {' or '.join(own)}" for name, own in settings.where.items()
            )
            raise InputError(f"None of the {filtered_count:,} rows has {wanted} (setting where).")
    check_status_count(lambda query: connection.execute(query).fetchall(), "raw.events")
    notes = [
        ("columns", note) for table, columns in tables for note in (*columns.notes, *table.notes)
    ]
    texts = {
        value: text for value, text in TIMES.values() if _count(connection, f"{text} is not null")
    }
    if texts:
        decided = read_times(connection, " union ".join(map(_distinct, texts.values())), settings)
        notes += [("times", note) for note in decided]
        for value, text in texts.items():
            _fill(connection, value, text, "read_times")
    if _count(connection, "weight_text is not null"):
        read_numbers(
            connection,
            _distinct("weight_text"),
            decimal=settings.decimal,
            may_be_comma=any(table.is_semicolon_separated for table, _ in tables),
        )
        _fill(connection, "weight", "weight_text", "read_numbers")
        notes += _unreadable_weights(connection)
    check_weights(lambda query: connection.execute(query).fetchall(), "raw.events")
    connection.execute("drop table if exists read_times; drop table if exists read_numbers")
    return filtered_count, list(dict.fromkeys(notes))


def check_first_rows(table: Table, columns: Columns, settings: Settings) -> None:
    """Refuse a source whose first rows already show too many statuses."""
    with connect() as connection:
        for query in islice(table.scan(connection), 0 if table.is_costly_to_peek_at else 1):
            rows = _event_rows(f"{query} limit 20000", table, columns, settings, 0)
            with reading(table):
                check_status_count(
                    lambda own: connection.execute(own).fetchall(),
                    f"(select * from ({rows}) where is_wanted)",
                )


def check_status_count(query: Callable[[str], list[tuple[Any, ...]]], rows: str) -> None:
    crowded = query(f"""
        select process, min(status), max(status)
        from (select distinct process, status from {rows} where not has_extra_fields)
        group by process having count(distinct lower(status)) > {MOST_STATUSES}
    """)
    for process, first, last in crowded:
        raise InputError(
            f"Process {process!r} has more than {MOST_STATUSES} different statuses, such as {first!r} "
            f"and {last!r}. Is --status an id or free text? If the log holds several processes, "
            "split it with --process."
        )
    [(process_count,)] = query(f"select count(distinct process) from {rows}")
    if process_count > MOST_PROCESSES:
        raise InputError(
            f"--process has {process_count:,} values, and at most {MOST_PROCESSES:,} are analysed. "
            "To group objects within a process, use --attribute."
        )


def check_weights(query: Callable[[str], list[tuple[Any, ...]]], rows: str) -> None:
    for source, row_number, weight in query(f"""
        select source, row_number, weight from {rows}
        where abs(weight) > {LARGEST_WEIGHT} order by row_id limit 1
    """):
        raise InputError(
            f"{source}, row {row_number}: the weight {weight:g} is beyond the limit of "
            f"{LARGEST_WEIGHT:g}. Is --weight an id? If the value stands for none, name it with --empty."
        )


@contextmanager
def reading(table: Table) -> Iterator[None]:
    try:
        yield
    except duckdb.InvalidInputException as error:
        raise InputError(f"Cannot read {table.name}: {error}") from None


def _fixed_columns(tables: Sequence[tuple[Table, Columns]]) -> dict[str, str]:
    """The columns of raw.events that need no storing, with SQL for their values.

    Storing a column of nulls takes a third as long as storing one of names.
    """
    text, time = "cast(null as varchar)", "cast(null as timestamp)"
    without = {
        "process": {"process": "'default'"},
        "from": {"from_status": text},
        "order": {"order_text": text},
        "deleted": {"is_deleted": "false"},
        "actor": {"actor": text},
        "weight": {"weight": "cast(null as double)", "weight_text": text},
        "where_1": {"is_wanted": "true"},
    } | {role: {at: time, own: text} for role, (at, own) in TIMES.items()}
    (table, columns), *others = tables
    fixed = {} if others else {"source": literal(table.name), "row_id": "row_number"}
    for role in without:
        fixed |= {} if role in columns.index else without[role]
    return fixed


def _event_rows(query: str, table: Table, columns: Columns, settings: Settings, number: int) -> str:
    def text(role: str) -> str:
        if role not in columns.index:
            return "cast(null as varchar)"
        index = columns.index[role]
        value = as_text(f"c{index}", table.types[index])
        for empty in () if role == "id" else settings.empty:
            value = f"nullif({value}, {literal(empty)})"
        return value

    def typed(role: str) -> tuple[str, str]:
        index = columns.index.get(role)
        if index is None or table.types[index] == "VARCHAR":
            return text(role), "VARCHAR"
        return f"c{index}", table.types[index]

    by_name = sorted(range(len(table.columns)), key=lambda index: column_key(table.columns[index]))
    extra = "".join(f"{text(role)} as {role}, " for role in settings.numbered_columns())
    wanted = "".join(
        f" and lower(coalesce({text(f'where_{position}')}, '')) in "
        f"({', '.join(literal(value.strip().lower()) for value in values)})"
        for position, values in enumerate(settings.where.values(), 1)
    )
    times = "".join(
        f"{time_at_once(*typed(role), settings)} as {at}, " for role, (at, _) in TIMES.items()
    )
    unread = "".join(
        f"{at}, case when {at} is null then {text(role)} end as {own}, "
        for role, (at, own) in TIMES.items()
    )
    return f"""
        select
            cast({number * _ROWS_PER_FILE} + row_number as bigint) as row_id,
            {literal(table.name)} as source,
            row_number,
            cast(hash({", ".join(f"c{index}" for index in by_name)}) >> 1 as bigint) as row_hash,
            has_extra_fields,
            true{wanted} as is_wanted,
            coalesce({text("process")}, 'default') as process,
            {text("id") if "id" in columns.index else f"'{number}-' || row_number"} as object_id,
            {text("status") if "status" in columns.index else literal(ONLY_STATUS)} as status,
            {text("from")} as from_status,
            {text("order")} as order_text,
            coalesce(lower({text("deleted")}) in {TRUE_TEXTS}, false) as is_deleted,
            {text("actor")} as actor,
            {extra}
            {unread}
            case when isfinite(amount) then amount end as weight,
            case when amount is null then {text("weight")} end as weight_text
        from (select *, {times} {number_at_once(*typed("weight"))} as amount from ({query}))
    """


def as_text(cell: str, cell_type: str) -> str:
    if cell_type in ("DOUBLE", "FLOAT"):  # Data frames store whole numbers so, beside gaps.
        return rf"regexp_replace(nullif(cast({cell} as varchar), 'nan'), '\.0$', '')"
    text = f"cast({cell} as varchar)"
    is_bare = f"{text} between '!' and '~' and {text}[-1] between '!' and '~'"  # Quicker than trim.
    return f"case when {is_bare} then {text} else nullif(trim({text}, {_SPACES}), '') end"


def _count(connection: DuckDBPyConnection, condition: str) -> int:
    return connection.execute(f"select count(*) from raw.events where {condition}").fetchall()[0][0]


def _distinct(column: str) -> str:
    return f"select distinct {column} as text from raw.events where {column} is not null"


def _fill(connection: DuckDBPyConnection, value: str, text: str, readings: str) -> None:
    """Take values from a table of readings, keeping only the texts that could not be read."""
    connection.execute(f"""
        create or replace table {_STORED} as
        select events.* replace (
            coalesce(events.{value}, readings.value) as {value},
            case when readings.value is null then events.{text} end as {text}
        )
        from {_STORED} as events
        left join (select * from {readings} where isfinite(value)) as readings
            on events.{text} = readings.text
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
