"""Copying the public tables into the file that BI tools read."""

import os
from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from dagster_pipeline.settings import Settings
from dagster_pipeline.sql import literal


def publish(connection: DuckDBPyConnection, tables: Sequence[str], settings: Settings) -> None:
    """Build the copy aside and rename it into place, so that no reader sees half a run."""
    draft = settings.work_folder / "draft.duckdb"
    draft.unlink(missing_ok=True)
    draft.with_suffix(".duckdb.wal").unlink(missing_ok=True)
    # DuckDB 1.x, which BI tools embed, cannot open the newer default format.
    connection.execute(f"attach {literal(draft)} as draft (storage_version 'v1.0.0')")
    try:
        connection.begin()
        for table in tables:
            connection.execute(f"create table draft.main.{table} as select * from main.{table}")
        connection.execute(_descriptions(connection, tables))
        connection.commit()
        connection.execute("checkpoint draft")
    except BaseException:
        connection.rollback()
        raise
    finally:
        connection.execute("detach draft")
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(settings.published_database)


def _descriptions(connection: DuckDBPyConnection, tables: Sequence[str]) -> str:
    comments = connection.execute(
        """
        select kind, name || column_part, comment
        from (
            select database_name, schema_name, 'table' as kind, table_name as name,
                '' as column_part, comment
            from duckdb_tables()
            union all
            select database_name, schema_name, 'table', view_name, '', comment from duckdb_views()
            union all
            select database_name, schema_name, 'column', table_name, '.' || column_name, comment
            from duckdb_columns()
        )
        where database_name = current_database() and schema_name = 'main' and name in ?
        """,
        [list(tables)],
    ).fetchall()
    return ";".join(
        f"comment on {kind} draft.main.{name} is {literal(text)}"
        for kind, name, text in comments
        if text
    )
