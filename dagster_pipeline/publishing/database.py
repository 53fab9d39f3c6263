"""statusflow.duckdb, the file that BI tools read."""

from collections.abc import Collection, Sequence
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError
from dagster_pipeline.storage.connections import commented_columns, connect, transaction
from dagster_pipeline.storage.files import Drafts, reading
from dagster_pipeline.storage.public_tables import PublicTable, check_ownership
from dagster_pipeline.storage.quoting import literal


def check(path: Path, tables: Sequence[PublicTable]) -> None:
    """Refuse a file that is damaged, or in which a user's table has one of our names."""
    if not path.exists():
        return
    try:
        with connect() as connection, reading(connection, path):
            _check_ownership(connection, "previous", path, tables)
    except duckdb.Error as error:
        raise InputError(
            f"{path} is damaged, or is not a DuckDB file. It was left as it is. Move it away, or "
            f"choose another --out.\n({str(error).splitlines()[0]})"
        ) from None


def write(
    connection: DuckDBPyConnection,
    path: Path,
    tables: Sequence[PublicTable],
    skipped: Collection[str],
    drafts: Drafts,
) -> Path:
    """Draft the file with statusflow's tables replaced, and users' own as they are.

    The `skipped` analyses keep their rows if those are of the same source, settings and as_of.
    """
    with drafts.database(connection, path) as draft:
        _check_ownership(connection, "draft", path, tables)
        present = {name for name, _, _ in commented_columns(connection, "draft")}
        keeps_skipped = bool(skipped) and _is_same_run(connection, present)
        replaced = [
            table
            for table in tables
            if not (keeps_skipped and table.analysis in skipped and table.name in present)
        ]
        drops = [f"drop table if exists draft.main.{table.name}" for table in replaced]
        statements = []
        for table in replaced:
            target = f"draft.main.{table.name}"
            statements += [f"create table {target} ({table.column_types})", *table.comments(target)]
            if table.analysis not in skipped:
                statements.append(f"insert into {target} from main.{table.name}")
        if keeps_skipped:
            connection.execute(
                "create or replace temp table kept_notes as from draft.rpt_notes "
                f"where analysis in ({', '.join(map(literal, skipped))})"
            )
            statements.append("insert into draft.rpt_notes from kept_notes")
        # Only a checkpoint frees the old tables' room; without it the file would double.
        for batch in (drops, statements):
            with transaction(connection):
                connection.execute(";".join(batch))
            connection.execute("checkpoint draft")
    return draft


def _check_ownership(
    connection: DuckDBPyConnection, database: str, path: Path, tables: Sequence[PublicTable]
) -> None:
    columns = commented_columns(connection, database)
    check_ownership(tables, columns, place=str(path), setting="--out")


def _is_same_run(connection: DuckDBPyConnection, present: set[str]) -> bool:
    is_same = "from main.rpt_runs join draft.rpt_runs as old using (fingerprint, as_of)"
    return {"rpt_runs", "rpt_notes"} <= present and bool(connection.execute(is_same).fetchall())
