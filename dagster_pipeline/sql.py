"""Opening DuckDB, and putting text into statements that take no parameters."""

from pathlib import Path

import duckdb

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


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
