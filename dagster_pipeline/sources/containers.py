"""From a file, folder, pattern or address to the tables in it."""

import glob
import os
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.locations import POSTGRES_SCHEMES
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources import databases
from dagster_pipeline.sources.delimited import open_delimited
from dagster_pipeline.sources.json_records import open_json
from dagster_pipeline.sources.parquet import open_parquet
from dagster_pipeline.sources.table import Table
from dagster_pipeline.sources.workbooks import open_workbook
from dagster_pipeline.sources.xes import open_xes
from dagster_pipeline.storage.own_files import is_own_file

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
    """The files that the source names, in order of their names within each folder or pattern.

    statusflow's own files are passed over, unless one of them is the whole source.
    """
    if len(settings.source) == 1 and Path(settings.source[0]).is_file():
        return [Path(settings.source[0])]
    beside = {settings.schema_file, settings.lookup}
    files: list[Path] = []
    for pattern in settings.source:
        path = Path(pattern)
        found = _files_of(pattern)
        if not found and not path.is_dir():
            raise InputError(f"{path} does not exist.")
        files += [
            file
            for file in sorted(found)
            if (file == path or file not in beside) and not is_own_file(file, settings)
        ]
        # A shell that expands `data/**/*` also names the folders, such as that of the results.
        if not found and not any(Path(other).is_file() for other in settings.source):
            raise InputError(f"{path} holds no file of rows.")
    if not files:
        raise InputError(
            f"{settings.source[0]} holds no file of rows, other than statusflow's own."
        )
    return list(dict.fromkeys(files))


def _files_of(pattern: str) -> list[Path]:
    path = Path(pattern)
    if not path.exists():
        found = map(Path, glob.glob(pattern, recursive=True))  # noqa: PTH207
        return [file for file in found if file.is_file()]
    if not path.is_dir():
        return [path]
    return [
        file
        for file in path.rglob("*")
        if _kind(file) not in (None, "database")
        and file.is_file()
        # Spark, Office and macOS leave such files beside the data.
        and not any(part.startswith((".", "~$", "__")) for part in file.relative_to(path).parts)
    ]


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
