"""Opening and changing DuckDB files, and connecting to PostgreSQL."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from dagster_pipeline.storage.quoting import literal

if TYPE_CHECKING:
    import psycopg

Query = Callable[[str], list[tuple[Any, ...]]]  # Runs SQL, and returns all its rows.
# Must equal config_options in dbt_project/profiles.yml, or DuckDB refuses to share the open file.
CONNECTION_CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False
}


def connect(path: Path | None = None, *, read_only: bool = False) -> duckdb.DuckDBPyConnection:
    """A connection that stays off the network and in UTC, whatever the machine's zone."""
    connection = duckdb.connect(path or ":memory:", read_only=read_only, config=CONNECTION_CONFIG)
    connection.execute("set global TimeZone = 'UTC'; set enable_progress_bar = false")
    return connection


@contextmanager
def transaction(connection: duckdb.DuckDBPyConnection) -> Iterator[None]:
    """Commit the block's changes, or none of them if it fails or is stopped."""
    connection.begin()
    try:
        yield
    except BaseException:
        with suppress(duckdb.Error):
            connection.rollback()
        raise
    connection.commit()


def attach(connection: duckdb.DuckDBPyConnection, path: Path, name: str) -> None:
    """Open a file for writing. One that exists keeps its format, whichever that is."""
    # DuckDB 1.x, which BI tools embed, cannot open the newer default format.
    options = "" if path.exists() else ", storage_version 'v1.0.0'"
    connection.execute(f"attach {literal(path)} as {name} (type duckdb{options})")


def commented_columns(
    connection: duckdb.DuckDBPyConnection, database: str, schema: str = "main"
) -> list[tuple[str, str | None, str | None]]:
    """The table or view, name and comment of each column. DuckDB's names have no letter case."""
    return connection.execute(
        "select lower(table_name), column_name, comment from duckdb_columns() "
        "where database_name = ? and lower(schema_name) = lower(?)",
        [database, schema],
    ).fetchall()


def remove_database(path: Path) -> None:
    """Delete a DuckDB file with its write-ahead log."""
    path.unlink(missing_ok=True)
    log_of(path).unlink(missing_ok=True)


def log_of(path: Path) -> Path:
    """The write-ahead log that DuckDB keeps beside a file."""
    return path.with_name(f"{path.name}.wal")


@contextmanager
def postgres(address: str, fault: type[Exception]) -> Iterator["psycopg.Connection[Any]"]:
    """One transaction. The password comes from PGPASSWORD or ~/.pgpass, as in psql."""
    import psycopg

    try:
        with psycopg.connect(address, connect_timeout=15, client_encoding="utf8") as database:
            yield database
    except psycopg.Error as error:
        hint = (
            "\nThe password comes from PGPASSWORD or ~/.pgpass." if "password" in str(error) else ""
        )
        raise fault(f"PostgreSQL: {error}{hint}") from None
