"""Parquet files, which DuckDB scans directly."""

import glob
from pathlib import Path

import duckdb

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.formats.table import Table, typed_query
from dagster_pipeline.storage.connections import connect
from dagster_pipeline.storage.quoting import literal


def open_parquet(path: Path) -> Table:
    """A table whose columns keep their types, and whose scan is one query over the whole file."""
    relation = f"read_parquet({literal(glob.escape(str(path)))}, hive_partitioning = false)"
    try:
        with connect() as connection:
            described = connection.execute(f"describe select * from {relation}").fetchall()
            has_no_rows = not connection.execute(f"select 1 from {relation} limit 1").fetchall()
    except duckdb.Error as error:
        raise InputError(f"Cannot read {path} as Parquet: {error}") from None
    columns = [name for name, *_ in described]
    types = [data_type for _, data_type, *_ in described]
    query = typed_query(relation, columns, "file_row_number + 1")
    return Table(path.name, columns, types, lambda _: iter([query]), has_no_rows=has_no_rows)
