"""Opening, changing and replacing DuckDB files, and putting text into statements."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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


def narrowed(text: str) -> str:
    """SQL for text with the full-width digits and marks of East Asian keyboards made plain."""
    plain = "0123456789.,:/-"
    return f"translate({text}, '{''.join(chr(ord(each) + 0xFEE0) for each in plain)}', '{plain}')"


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


@contextmanager
def replacing(connection: duckdb.DuckDBPyConnection, target: Path, draft: Path) -> Iterator[None]:
    """Change a copy of the target, as `draft`, and rename it over the target.

    So no reader blocks the change or sees half of it.
    """
    remove_database(draft)
    if target.exists():
        copy_database(target, draft)
    # DuckDB 1.x, which BI tools embed, cannot open the newer default format.
    connection.execute(f"attach {literal(draft)} as draft (storage_version 'v1.0.0')")
    try:
        yield
        connection.execute("checkpoint draft")
    finally:
        with suppress(duckdb.Error):  # After a full disk, this would only hide the cause.
            connection.execute("detach draft")
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    _log_of(target).unlink(missing_ok=True)
    draft.replace(target)


@contextmanager
def attached_copy(connection: duckdb.DuckDBPyConnection, path: Path, copy: Path) -> Iterator[None]:
    """Read a database as `previous`, by way of a copy, since whoever has it open may hold its lock."""
    remove_database(copy)
    copy_database(path, copy)
    connection.execute(f"attach {literal(copy)} as previous")
    try:
        yield
    finally:
        connection.execute("detach previous")
        remove_database(copy)


def copy_database(path: Path, copy: Path) -> None:
    shutil.copyfile(path, copy)
    with suppress(FileNotFoundError):
        shutil.copyfile(_log_of(path), _log_of(copy))


def remove_database(path: Path) -> None:
    path.unlink(missing_ok=True)
    _log_of(path).unlink(missing_ok=True)


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.wal")
