"""A table or query in DuckDB, SQLite or PostgreSQL, read-only."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError, nearest
from dagster_pipeline.sources.table import Batch, Table, typed_query
from dagster_pipeline.sources.text_rows import text_table
from dagster_pipeline.storage.connections import connect, postgres
from dagster_pipeline.storage.quoting import identifier

_STANDARD_TABLES = """
    select table_schema, table_name from information_schema.tables
    where table_schema not in ('information_schema', 'pg_catalog')
"""
_POSTGRES_TABLES = f"{_STANDARD_TABLES} union select schemaname, matviewname from pg_matviews"


def open_database_file(path: Path, table: str | None, query: str | None) -> Table:
    with path.open("rb") as file:
        is_sqlite = file.read(15) == b"SQLite format 3"
    opened = _open_sqlite(path, table, query) if is_sqlite else _open_duckdb(path, table, query)
    return replace(opened, is_costly_to_peek_at=query is not None)


def open_postgres(address: str, table: str | None, query: str | None) -> Table:
    with postgres(address, InputError) as database:
        database.read_only = True
        selection = _selection(table, query, database.execute(_POSTGRES_TABLES).fetchall())
        columns = [
            column.name for column in database.execute(f"{selection} limit 0").description or []
        ]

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
        names = database.execute(
            "select 'main', name from sqlite_master where type in ('table', 'view')"
        )
        selection = _selection(table, query, names.fetchall())
        columns = [column[0] for column in database.execute(f"{selection} limit 0").description]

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
    columns = [row[0] for row in described]

    def scan(connection: DuckDBPyConnection) -> Iterator[str]:
        rows_before = 0
        with opened() as database:
            reader = database.sql(selection).to_arrow_reader(500_000)
            lots = Batch(connection, reader.schema.empty_table())
            for lots.rows in reader:
                yield typed_query("batch", columns, f"row_number() over () + {rows_before}")
                rows_before += len(lots.rows)

    return Table(path.name, columns, [row[1] for row in described], scan)


def _selection(table: str | None, query: str | None, found: Sequence[tuple[str, str]]) -> str:
    if query is not None:
        if table is not None:
            raise InputError("Give --table or --query, not both.")
        return f"select * from (\n{query.strip().rstrip(';')}\n) as source"
    matches = [
        (schema, name)
        for schema, name in found
        if table is None or table.casefold() in (name.casefold(), f"{schema}.{name}".casefold())
    ]
    if len(matches) != 1:
        names = sorted(f"{schema}.{name}" for schema, name in matches or found)
        fault = "Name one table with --table, or give a --query."
        if table and not matches:
            fault = f"There is no table {table!r}.{nearest(table, [name for _, name in found])}"
        raise InputError(f"{fault}\nTables found: {', '.join(names[:50])}")
    return f"select * from {'.'.join(map(identifier, matches[0]))}"
