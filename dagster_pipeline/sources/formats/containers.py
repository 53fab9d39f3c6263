"""Telling a file's container by its name, and opening it with that container's reader."""

from collections.abc import Collection
from enum import Enum
from pathlib import Path

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.formats.databases import open_database_file
from dagster_pipeline.sources.formats.delimited import open_delimited
from dagster_pipeline.sources.formats.json_layout import Wishes
from dagster_pipeline.sources.formats.json_records import open_json
from dagster_pipeline.sources.formats.parquet import open_parquet
from dagster_pipeline.sources.formats.table import EmptyFileError, Table
from dagster_pipeline.sources.formats.workbooks import open_workbook
from dagster_pipeline.sources.formats.xes import open_xes


class Container(Enum):
    """The kinds of file, each with its suffixes."""

    DELIMITED = (".csv", ".tsv", ".tab")
    PARQUET = (".parquet", ".pq")
    JSON = (".json", ".jsonl", ".ndjson")
    WORKBOOK = (".xlsx", ".xlsm", ".xls", ".ods")
    XES = (".xes",)
    DATABASE = (".duckdb", ".ddb", ".db", ".sqlite", ".sqlite3")


def container_of(path: Path) -> Container | None:
    """The container that the suffix stands for, before any `.gz`. None for an unknown suffix."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    return next((container for container in Container if suffix in container.value), None)


def open_file(
    path: Path,
    header_hints: Collection[str],
    encoding: str,
    *,
    table: str | None = None,
    query: str | None = None,
) -> Table:
    """Read a file's header. One with an unknown suffix is taken for delimited text.

    Names in `header_hints` tell the header from title rows. `table` picks a database's table or a
    workbook's sheet.
    """
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    if not path.is_file():
        raise InputError(f"{path} is not a file.")
    if path.stat().st_size == 0:
        raise EmptyFileError(path)
    match container_of(path):
        case Container.PARQUET:
            return open_parquet(path)
        case Container.JSON:
            tables = open_json([path], encoding, Wishes())
            if not tables:
                raise InputError(f"{path} holds no records.")
            return tables[path]
        case Container.WORKBOOK:
            return open_workbook(path, header_hints, table)
        case Container.XES:
            return open_xes(path)
        case Container.DATABASE:
            return open_database_file(path, table, query)
        case _:
            return open_delimited(path, header_hints, encoding)
