"""The public tables in a schema of the user's own DuckDB file or PostgreSQL database.

Rows are replaced, never tables, so that views and grants on them stay and readers never wait.
"""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb
from duckdb import DuckDBPyConnection
from pyarrow import csv

from dagster_pipeline.errors import InputError, RunError
from dagster_pipeline.settings.locations import POSTGRES_SCHEMES
from dagster_pipeline.storage.connections import (
    attach,
    commented_columns,
    connect,
    postgres,
    transaction,
)
from dagster_pipeline.storage.files import is_lock_conflict
from dagster_pipeline.storage.public_tables import Column, FoundColumn, PublicTable, check_ownership
from dagster_pipeline.storage.quoting import identifier, literal

if TYPE_CHECKING:
    import psycopg

_ROWS_PER_BATCH = 100_000
_POSTGRES_COLUMNS = """
    select relname, attname, col_description(relation.oid, attnum)
    from pg_class as relation
    join pg_namespace as namespace on namespace.oid = relnamespace
    left join pg_attribute
        on attrelid = relation.oid and attnum > 0 and not attisdropped and attgenerated = ''
    where nspname = %s::name
"""
# Rows cannot be deleted from a table without a key while logical replication publishes it.
_UNIDENTIFIED_TABLES = """
    select distinct tablename from pg_publication_tables
    join pg_class as relation on relation.oid = format('%%I.%%I', schemaname, tablename)::regclass
    where schemaname = %s::name and relreplident = 'd' and not exists (
        select from pg_index where indrelid = relation.oid and indisprimary
    )
"""


def check(address: str, schema: str, tables: Sequence[PublicTable]) -> None:
    """Rehearse all but the rows in a transaction, and roll it back."""
    if address.startswith(POSTGRES_SCHEMES):
        with postgres(address, RunError) as server:
            _prepare_postgres(server, schema, tables)
            _rehearse(server.execute, schema, tables)
            server.rollback()
    elif Path(address).exists():
        with _duckdb(Path(address)) as database:
            database.begin()
            _prepare_duckdb(database, schema, tables)
            database.rollback()
    elif not Path(address).parent.is_dir():
        raise InputError("The folder for the --warehouse file does not exist.")


def write(published: Path, address: str, schema: str, tables: Sequence[PublicTable]) -> None:
    """All tables or none."""
    if address.startswith(POSTGRES_SCHEMES):
        with postgres(address, RunError) as server, connect(published, read_only=True) as source:
            _prepare_postgres(server, schema, tables)
            for table in tables:
                _copy_to_postgres(source, server, f"{identifier(schema)}.{table.name}", table)
        return
    with _duckdb(Path(address)) as database:
        database.execute(f"attach {literal(published)} as statusflow_published (read_only)")
        with transaction(database):
            _prepare_duckdb(database, schema, tables)
            for table in tables:
                target = f"{identifier(schema)}.{table.name}"
                database.execute(f"delete from {target}")
                database.execute(
                    f"insert into {target} by name from statusflow_published.{table.name}"
                )


@contextmanager
def _duckdb(path: Path) -> Iterator[DuckDBPyConnection]:
    try:
        with connect() as database:
            attach(database, path, "statusflow_target")
            database.execute("use statusflow_target")
            yield database
    except duckdb.Error as error:
        cause = "it is open elsewhere. Close it there." if is_lock_conflict(error) else error
        raise RunError(f"Cannot publish to {path}: {cause}") from None


def _prepare_duckdb(
    database: DuckDBPyConnection, schema: str, tables: Sequence[PublicTable]
) -> None:
    database.execute(f"create schema if not exists {identifier(schema)}")
    present_columns = commented_columns(database, "statusflow_target", schema)
    _make_tables(database.execute, schema, tables, present_columns)


def _prepare_postgres(
    server: "psycopg.Connection[Any]", schema: str, tables: Sequence[PublicTable]
) -> None:
    # A second publisher waits here, and then sees the first one's rows to delete them.
    server.execute("set transaction isolation level read committed")
    server.execute("select pg_advisory_xact_lock(hashtext('statusflow'), hashtext(%s))", [schema])
    # Even with `if not exists`, this statement needs the right to create schemas.
    if not server.execute("select from pg_namespace where nspname = %s::name", [schema]).fetchall():
        server.execute(f"create schema {identifier(schema)}")
    present_columns = server.execute(_POSTGRES_COLUMNS, [schema]).fetchall()
    _make_tables(server.execute, schema, tables, present_columns)
    unidentified = {name for (name,) in server.execute(_UNIDENTIFIED_TABLES, [schema])}
    for table in tables:
        if table.name in unidentified:
            server.execute(f"alter table {identifier(schema)}.{table.name} replica identity full")


def _make_tables(
    execute: Callable[[Any], Any],
    schema: str,
    tables: Sequence[PublicTable],
    present_columns: Sequence[FoundColumn],
) -> None:
    """Create the tables and the columns that are not there yet."""
    place = f"The warehouse's schema {schema}"
    check_ownership(tables, present_columns, place=place, setting="--warehouse-schema")
    present = {(table, column) for table, column, _ in present_columns}
    for table in tables:
        target = f"{identifier(schema)}.{table.name}"
        missing = [
            f"{column.name} {column.data_type.replace('double', 'double precision')}"
            for column in table.columns
            if (table.name, column.name) not in present
        ]
        if len(missing) == len(table.columns):
            execute(f"create table {target} ({', '.join(missing)})")
        else:
            for column in missing:
                execute(f"alter table {target} add column {column}")
        if missing:
            execute(";".join(table.comments(target)))


def _rehearse(execute: Callable[[Any], Any], schema: str, tables: Sequence[PublicTable]) -> None:
    """Rights are checked even for a statement that touches no row."""
    for table in tables:
        target = f"{identifier(schema)}.{table.name}"
        execute(
            f"delete from {target} where false; "
            f"insert into {target} ({table.columns[0].name}) select null where false"
        )


def _copy_to_postgres(
    source: DuckDBPyConnection, server: "psycopg.Connection[Any]", target: str, table: PublicTable
) -> None:
    server.execute(f"delete from {target}")
    names = ", ".join(column.name for column in table.columns)
    rows = source.sql(f"select {', '.join(map(_without_nul, table.columns))} from {table.name}")
    with server.cursor().copy(f"copy {target} ({names}) from stdin (format csv)") as copy:
        for batch in rows.to_arrow_reader(_ROWS_PER_BATCH):
            csv.write_csv(batch, text := io.BytesIO(), csv.WriteOptions(include_header=False))
            copy.write(text.getvalue())


def _without_nul(column: Column) -> str:
    """PostgreSQL's text cannot hold a NUL, so it gets Unicode's replacement character."""
    if column.data_type != "varchar":
        return column.name
    return f"replace({column.name}, chr(0), '\ufffd') as {column.name}"
