"""From a file, folder, pattern or address to the tables in it."""

import glob
import os
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from dagster_pipeline.errors import InputError
from dagster_pipeline.locations import POSTGRES_SCHEMES
from dagster_pipeline.settings import Settings
from dagster_pipeline.sources import databases
from dagster_pipeline.sources.delimited import open_delimited
from dagster_pipeline.sources.json_records import open_json
from dagster_pipeline.sources.parquet import open_parquet
from dagster_pipeline.sources.table import Table
from dagster_pipeline.sources.workbooks import open_workbook
from dagster_pipeline.sources.xes import open_xes

_KINDS = {
    "text": (".csv", ".tsv", ".tab"),
    "parquet": (".parquet", ".pq"),
    "json": (".json", ".jsonl", ".ndjson"),
    "workbook": (".xlsx", ".xlsm", ".xls", ".ods"),
    "xes": (".xes",),
    "database": (".duckdb", ".ddb", ".db", ".sqlite", ".sqlite3"),
}


def open_source(settings: Settings, wanted: Collection[str]) -> list[Table]:
    """Read the header of each table. `wanted` names help to tell a header from title rows."""
    if settings.source[0].startswith(POSTGRES_SCHEMES):
        return [databases.open_postgres(settings.source[0], settings.table, settings.query)]
    files = source_files(settings)
    if settings.query and any(_kind(file) != "database" for file in files):
        raise InputError(
            "--query reads from a DuckDB, SQLite or PostgreSQL database, not a file of rows."
        )
    folder = os.path.commonpath([file.parent for file in files])
    return [
        replace(
            open_file(file, wanted, settings.encoding, table=settings.table, query=settings.query),
            name=file.relative_to(folder).as_posix(),
        )
        for file in files
    ]


def source_files(settings: Settings) -> list[Path]:
    """The files that the source names, in order of their names within each folder or pattern."""
    own = {settings.schema_file, settings.lookup}
    files: list[Path] = []
    for pattern in settings.source:
        path = Path(pattern)
        if path.exists() and not path.is_dir():
            files.append(path)
            continue
        if path.is_dir():
            found = [file for file in path.rglob("*") if _kind(file) not in (None, "database")]
            # Spark, Office and macOS leave such files beside the data.
            found = [
                file
                for file in found
                if not any(
                    part.startswith((".", "~$", "__")) for part in file.relative_to(path).parts
                )
            ]
        else:
            found = list(map(Path, glob.glob(pattern, recursive=True)))  # noqa: PTH207
        found = [
            file
            for file in found
            if file.is_file() and file not in own and not _is_result(file, settings)
        ]
        if not found:
            raise InputError(
                f"{path} holds no file of rows." if path.is_dir() else f"{path} does not exist."
            )
        files += sorted(found)
    return list(dict.fromkeys(files))


def open_file(
    path: Path,
    wanted: Collection[str],
    encoding: str,
    *,
    table: str | None = None,
    query: str | None = None,
) -> Table:
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    if not path.is_file():
        raise InputError(f"{path} is not a file.")
    if path.stat().st_size == 0:
        raise InputError(f"{path} is empty.")
    match _kind(path):
        case "parquet":
            return open_parquet(path)
        case "json":
            return open_json(path, encoding)
        case "workbook":
            return open_workbook(path, wanted, table)
        case "xes":
            return open_xes(path)
        case "database":
            return databases.open_database_file(path, table, query)
    return open_delimited(path, wanted, encoding)


def _kind(path: Path) -> str | None:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    return next((kind for kind, suffixes in _KINDS.items() if suffix in suffixes), None)


def _is_result(file: Path, settings: Settings) -> bool:
    return any(
        folder and file.is_relative_to(folder)
        for folder in (settings.work_folder, settings.parquet)
    )
