"""Opening and changing DuckDB files, and putting text into statements."""

import string
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

_FULL_WIDTH_OFFSET = 0xFEE0  # From an ASCII character to its full-width form.
# Must equal config_options in dbt_project/profiles.yml, or DuckDB refuses to share the open file.
CONNECTION_CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False
}


def connect(path: Path | None = None, *, read_only: bool = False) -> duckdb.DuckDBPyConnection:
    """A connection that stays off the network and in UTC, whatever the machine's zone."""
    connection = duckdb.connect(path or ":memory:", read_only=read_only, config=CONNECTION_CONFIG)
    connection.execute("set global TimeZone = 'UTC'; set enable_progress_bar = false")
    return connection


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def narrowed(text: str, plain: str = "0123456789.,:/-") -> str:
    """SQL for text with East Asian keyboards' full-width forms of these characters made plain."""
    wide = "".join(chr(ord(each) + _FULL_WIDTH_OFFSET) for each in plain)
    return f"translate({text}, '{wide}', '{plain}')"


def spelling_key(text: str) -> str:
    """SQL for what the spellings of one status or process share. Must equal dbt's status_key."""
    plain = narrowed(text, string.digits + string.ascii_letters)
    spaced = rf"regexp_replace(lower(nfc_normalize({plain})), '[\s\p{{Z}}]+', ' ', 'g')"
    return rf"regexp_replace({spaced}, '^(-?\d+)\.0$|\.$', '\1')"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


@contextmanager
def transaction(connection: duckdb.DuckDBPyConnection) -> Iterator[None]:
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
    path.unlink(missing_ok=True)
    log_of(path).unlink(missing_ok=True)


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.wal")
