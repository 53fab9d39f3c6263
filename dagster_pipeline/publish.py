"""Copying the public tables into the file that BI tools read."""

from collections.abc import Sequence
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from dagster_pipeline.settings import ANALYSES, Settings
from dagster_pipeline.sql import literal, replacing, transaction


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

    @property
    def column_types(self) -> str:
        return ", ".join(f"{column.name} {column.data_type}" for column in self.columns)


def publish(
    connection: DuckDBPyConnection, tables: Sequence[PublicTable], settings: Settings
) -> None:
    """Replace statusflow's tables in the published file, and leave users' own as they are."""
    skipped = [name for name in ANALYSES if name not in settings.analyses]
    with replacing(connection, settings.published_database, settings.work_folder / "draft.duckdb"):
        is_unchanged = bool(skipped) and _is_same_run(connection)
        replaced = [each for each in tables if each.analysis not in skipped or not is_unchanged]
        notes = (
            f"from draft.rpt_notes where analysis in ({', '.join(map(literal, ['', *skipped]))})"
        )
        drops = [f"create or replace temp table kept_notes as {notes}"] * is_unchanged
        drops += [f"drop table if exists draft.main.{table.name}" for table in replaced]
        statements = []
        for table in replaced:
            target = f"draft.main.{table.name}"
            statements += [f"create table {target} ({table.column_types})"]
            statements += descriptions(table, target)
            statements += [f"insert into {target} from main.{table.name}"] * (
                table.analysis not in skipped
            )
        statements += ["insert into draft.rpt_notes from kept_notes"] * is_unchanged
        # Only a checkpoint frees the old tables' room; without it the file would double.
        for batch in (drops, statements):
            with transaction(connection):
                connection.execute(";".join(batch))
            connection.execute("checkpoint draft")


def descriptions(table: PublicTable, target: str) -> list[str]:
    return [
        f"comment on table {target} is {literal(table.description)}",
        *(
            f"comment on column {target}.{each.name} is {literal(each.description)}"
            for each in table.columns
        ),
    ]


def _is_same_run(connection: DuckDBPyConnection) -> bool:
    """Whether the last results were for the same source, settings and as_of."""
    has_results = "from duckdb_tables() where database_name = 'draft' and table_name = 'rpt_runs'"
    is_same = "from main.rpt_runs join draft.rpt_runs as old using (fingerprint, as_of)"
    return all(connection.execute(query).fetchall() for query in (has_results, is_same))
