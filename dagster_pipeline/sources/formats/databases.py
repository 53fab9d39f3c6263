"""A table or query in DuckDB, SQLite or PostgreSQL, read-only."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError, nearest
from dagster_pipeline.sources.formats.table import Batch, Table, typed_query
from dagster_pipeline.sources.formats.text_rows import text_table
from dagster_pipeline.storage.connections import connect, postgres
from dagster_pipeline.storage.quoting import identifier

_STANDARD_TABLES = """
    select table_schema, table_name from information_schema.tables
    where table_schema not in ('information_schema', 'pg_catalog')
"""
_POSTGRES_TABLES = f"{_STANDARD_TABLES} union select schemaname, matviewname from pg_matviews"
_SQLITE_TABLES = "select 'main', name from sqlite_master where type in ('table', 'view')"
_SQLITE_MARK = b"SQLite format 3"  # The first bytes of every SQLite file.
_ROWS_PER_BATCH = 500_000  # Bounds the memory that copying from another DuckDB file takes.
_MOST_TABLES_LISTED = 50  # In a message.


def open_database_file(path: Path, table: str | None, query: str | None) -> Table:
    """A DuckDB or SQLite file, told apart by its first bytes because both can end in `.db`."""
    with path.open("rb") as file:
        is_sqlite = file.read(len(_SQLITE_MARK)) == _SQLITE_MARK
    opened = _open_sqlite(path, table, query) if is_sqlite else _open_duckdb(path, table, query)
    return replace(opened, is_costly_to_peek_at=query is not None)


def open_postgres(address: str, table: str | None, query: str | None) -> Table:
    """The rows are streamed as text by COPY, with times in ISO 8601 and UTC."""
    with postgres(address, InputError) as database:
        database.read_only = True
        selection = _selection(table, query, database.execute(_POSTGRES_TABLES).fetchall())
        described = database.execute(f"{selection} limit 0").description or []
        columns = [column.name for column in described]

    def rows() -> Iterator[Sequence[str | None]]:
        with postgres(address, InputError) as database:
            database.read_only = True
            database.execute("set timezone = 'UTC'; set datestyle = 'ISO'")
            with database.cursor().copy(f"copy ({selection}) to stdout") as copy:
                yield from copy.rows()

    return replace(text_table(table or "query", columns, rows), is_costly_to_peek_at=True)


def _open_sqlite(path: Path, table: str | None, query: str | None) -> Table:
    @contextmanager
    def opened() -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
                yield database
        except sqlite3.Error as error:
            raise InputError(f"Cannot read {path}: {error}") from None

    with opened() as database:
        selection = _selection(table, query, database.execute(_SQLITE_TABLES).fetchall())
        columns = [name for name, *_ in database.execute(f"{selection} limit 0").description]

    def rows() -> Iterator[list[str | None]]:
        with opened() as database:
            for row in database.execute(selection):
                yield [None if cell is None else str(cell) for cell in row]

    return text_table(path.name, columns, rows)


def _open_duckdb(path: Path, table: str | None, query: str | None) -> Table:
    @contextmanager
    def opened() -> Iterator[DuckDBPyConnection]:
        try:
            with connect(path, read_only=True) as database:
                yield database
        except duckdb.Error as error:
            raise InputError(f"Cannot read {path}: {error}") from None

    with opened() as database:
        selection = _selection(table, query, database.execute(_STANDARD_TABLES).fetchall())
        described = database.execute(f"describe {selection}").fetchall()
    columns = [name for name, *_ in described]
    types = [data_type for _, data_type, *_ in described]

    def scan(connection: DuckDBPyConnection) -> Iterator[str]:
        rows_before = 0
        with opened() as database:
            reader = database.sql(selection).to_arrow_reader(_ROWS_PER_BATCH)
            batch = Batch(connection, reader.schema.empty_table())
            for rows in reader:
                batch.rows = rows
                yield typed_query("batch", columns, f"row_number() over () + {rows_before}")
                rows_before += len(rows)

    return Table(path.name, columns, types, scan)


def _selection(table: str | None, query: str | None, catalog: Sequence[tuple[str, str]]) -> str:
    """SQL for the source's rows. `catalog` has the schema and name of each table in the database."""
    if query is None:
        schema, name = _find_table(table, catalog)
        return f"select * from {identifier(schema)}.{identifier(name)}"
    if table is not None:
        raise InputError("Give --table or --query, not both.")
    return f"select * from (\n{query.strip().rstrip(';')}\n) as source"


def _find_table(table: str | None, catalog: Sequence[tuple[str, str]]) -> tuple[str, str]:
    """The one table of this name, in any letter case. Without a name, the only one there is."""
    matches = [
        (schema, name)
        for schema, name in catalog
        if table is None or table.casefold() in (name.casefold(), f"{schema}.{name}".casefold())
    ]
    if len(matches) == 1:
        return matches[0]
    if table and not matches:
        fault = f"There is no table {table!r}.{nearest(table, [name for _, name in catalog])}"
    else:
        fault = "Name one table with --table, or give a --query."
    names = sorted(f"{schema}.{name}" for schema, name in matches or catalog)
    raise InputError(f"{fault}\nTables found: {', '.join(names[:_MOST_TABLES_LISTED])}")
