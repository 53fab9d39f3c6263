"""Copying the public tables into the file that BI tools read."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import duckdb
from duckdb import DuckDBPyConnection

from dagster_pipeline.settings import ANALYSES, Settings
from dagster_pipeline.sql import literal


@dataclass(frozen=True)
class Column:
    name: str
    data_type: str
    description: str


@dataclass(frozen=True)
class PublicTable:
    name: str
    analysis: str
    description: str
    columns: list[Column]


def publish(
    connection: DuckDBPyConnection, tables: Sequence[PublicTable], settings: Settings
) -> None:
    """Build the copy aside and rename it into place, so that no reader sees half a run."""
    draft = settings.work_folder / "draft.duckdb"
    draft.unlink(missing_ok=True)
    draft.with_suffix(".duckdb.wal").unlink(missing_ok=True)
    skipped = [name for name in ANALYSES if name not in settings.analyses]
    # DuckDB 1.x, which BI tools embed, cannot open the newer default format.
    connection.execute(f"attach {literal(draft)} as draft (storage_version 'v1.0.0')")
    try:
        is_unchanged = bool(skipped) and _attach_if_unchanged(connection, settings)
        statements = []
        for table in tables:
            statements += _definition(table)
            if table.analysis not in skipped or is_unchanged:
                rows = f"{'previous.' * (table.analysis in skipped)}main.{table.name}"
                statements.append(f"insert into draft.main.{table.name} select * from {rows}")
        if is_unchanged:
            statements.append(
                "insert into draft.main.rpt_notes select * from previous.main.rpt_notes "
                f"where analysis in ({', '.join(map(literal, skipped))})"
            )
        connection.begin()
        try:
            connection.execute(";".join(statements))
        except BaseException:
            connection.rollback()
            raise
        connection.commit()
        connection.execute("checkpoint draft")
    finally:
        connection.execute("detach draft; detach database if exists previous")
        (settings.work_folder / "previous.duckdb").unlink(missing_ok=True)
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(settings.published_database)


def _attach_if_unchanged(connection: DuckDBPyConnection, settings: Settings) -> bool:
    """Whether the last results, now `previous`, were for the same source, settings and as_of."""
    with suppress(FileNotFoundError, duckdb.Error):
        # A copy, because a reader that has the file open may hold its lock.
        copy = shutil.copyfile(
            settings.published_database, settings.work_folder / "previous.duckdb"
        )
        connection.execute(f"attach {literal(copy)} as previous (read_only)")
        same = (
            "select 1 from main.rpt_runs join previous.main.rpt_runs old using (fingerprint, as_of)"
        )
        return bool(connection.execute(same).fetchall())
    return False


def _definition(table: PublicTable) -> list[str]:
    name = f"draft.main.{table.name}"
    columns = ", ".join(f"{column.name} {column.data_type}" for column in table.columns)
    return [
        f"create table {name} ({columns})",
        f"comment on table {name} is {literal(table.description)}",
        *(
            f"comment on column {name}.{column.name} is {literal(column.description)}"
            for column in table.columns
        ),
    ]
