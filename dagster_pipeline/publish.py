"""Copying the public tables into the file that BI tools read."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass

import duckdb
from duckdb import DuckDBPyConnection

from dagster_pipeline.settings import ANALYSES, Settings
from dagster_pipeline.sql import attached_copy, literal, replacing

_SAME_RUN = "from main.rpt_runs join previous.main.rpt_runs as old using (fingerprint, as_of)"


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
    skipped = [name for name in ANALYSES if name not in settings.analyses]
    with ExitStack() as stack:
        is_unchanged = False
        if skipped:
            with suppress(FileNotFoundError, duckdb.Error):
                copy = settings.work_folder / "previous.duckdb"
                stack.enter_context(attached_copy(connection, settings.published_database, copy))
                is_unchanged = bool(connection.execute(_SAME_RUN).fetchall())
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
        draft = settings.work_folder / "draft.duckdb"
        with replacing(connection, settings.published_database, draft, is_kept=False):
            connection.execute(";".join(statements))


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
