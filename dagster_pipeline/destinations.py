"""Further copies of the published tables: Parquet files, and the user's own warehouse."""

import io
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import duckdb
from pyarrow import csv

from dagster_pipeline.errors import InputError, RunError
from dagster_pipeline.locations import POSTGRES_SCHEMES
from dagster_pipeline.publish import PublicTable, descriptions
from dagster_pipeline.settings import Settings
from dagster_pipeline.sources.databases import postgres
from dagster_pipeline.sql import connect, identifier, literal, transaction


def to_parquet(tables: Sequence[PublicTable], settings: Settings) -> None:
    """All files are written aside first, and then each is renamed into place."""
    folder = settings.parquet or Path()
    folder.mkdir(parents=True, exist_ok=True)
    drafts = {table.name: folder / f".{table.name}.draft" for table in tables}
    with connect(settings.published_database, read_only=True) as published:
        for name, draft in drafts.items():
            published.execute(f"copy {name} to {literal(draft)} (format parquet)")
    for name, draft in drafts.items():
        draft.replace(folder / f"{name}.parquet")


def to_warehouse(tables: Sequence[PublicTable], settings: Settings) -> None:
    """Rows are replaced, never tables, so that views and grants on them stay and readers never wait."""
    address, schema = settings.warehouse or "", identifier(settings.warehouse_schema)
    if address.startswith(POSTGRES_SCHEMES):
        with (
            postgres(address, RunError) as database,
            connect(settings.published_database, read_only=True) as published,
        ):
            _empty_tables(database.execute, tables, settings.warehouse_schema, schema)
            for table in tables:
                columns = ", ".join(column.name for column in table.columns)
                with database.cursor().copy(
                    f"copy {schema}.{table.name} ({columns}) from stdin (format csv)"
                ) as copy:
                    for batch in published.table(table.name).to_arrow_reader(100_000):
                        csv.write_csv(
                            batch, text := io.BytesIO(), csv.WriteOptions(include_header=False)
                        )
                        copy.write(text.getvalue())
        return
    try:
        with connect() as database:
            database.execute(
                f"attach {literal(settings.published_database)} as statusflow_published (read_only)"
            )
            database.execute(
                f"attach {literal(address)} as statusflow_target (storage_version 'v1.0.0')"
            )
            database.execute("use statusflow_target")
            with transaction(database):
                _empty_tables(database.execute, tables, settings.warehouse_schema, schema)
                for table in tables:
                    database.execute(
                        f"insert into {schema}.{table.name} by name from statusflow_published.{table.name}"
                    )
    except duckdb.Error as error:
        raise RunError(f"Cannot publish to {address}: {error}") from None


def _empty_tables(
    execute: Callable[[Any], Any], tables: Sequence[PublicTable], name: str, schema: str
) -> None:
    present = set(
        execute(
            "select table_name, column_name from information_schema.columns "
            f"where table_catalog = current_database() and table_schema = {literal(name)}"
        ).fetchall()
    )
    taken = sorted({table for table, _ in present} & {table.name for table in tables})
    if taken and ("rpt_runs", "fingerprint") not in present:
        raise InputError(
            f"The warehouse's schema {name} has a table {taken[0]} that statusflow did not make. "
            "Choose another warehouse_schema."
        )
    if not present:
        execute(f"create schema if not exists {schema}")
    for table in tables:
        target = f"{schema}.{table.name}"
        missing = [
            f"{column.name} {column.data_type.replace('double', 'double precision')}"
            for column in table.columns
            if (table.name, column.name) not in present
        ]
        if table.name not in taken:
            execute(f"create table {target} ({', '.join(missing)})")
        else:
            for column in missing:
                execute(f"alter table {target} add column {column}")
        if missing:
            execute(";".join(descriptions(table, target)))
        execute(f"delete from {target}")
