"""The first stage: from a file, folder, pattern or address to the tables in it."""

import os
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.locations import POSTGRES_SCHEMES
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.files import source_files
from dagster_pipeline.sources.formats.containers import Container, container_of, open_file
from dagster_pipeline.sources.formats.databases import open_postgres
from dagster_pipeline.sources.formats.json_layout import Wishes
from dagster_pipeline.sources.formats.json_records import open_json
from dagster_pipeline.sources.formats.table import EmptyFileError, Table, some_names
from dagster_pipeline.sources.roles import PLAIN_NAMES, named_columns
from dagster_pipeline.sources.split_times import with_joined_times
from dagster_pipeline.sources.systems.presets import presets
from dagster_pipeline.storage.spellings import column_key

_COMMON_NAMES = ("status", "state", "timestamp", "date", "activity", "case id")


def open_source(settings: Settings) -> list[Table]:
    """The source's tables, as a rule one for each file, in the order in which their rows count."""
    return with_joined_times(open_tables(settings, _header_hints(settings)))


def open_tables(settings: Settings, header_hints: Collection[str]) -> list[Table]:
    """Open the settings' `table` or `query`. Names in `header_hints` tell a header from a title.

    The first table has rows if any has, since the columns' roles are detected in it.
    """
    if settings.source[0].startswith(POSTGRES_SCHEMES):
        return [open_postgres(settings.source[0], settings.table, settings.query)]
    files = source_files(settings)
    if settings.query and any(container_of(file) is not Container.DATABASE for file in files):
        raise InputError(
            "--query reads from a DuckDB, SQLite or PostgreSQL database, not a file of rows."
        )
    opened, empty_files = _open_files(files, settings, header_hints)
    if not opened:
        if len(files) == 1 and empty_files:
            raise EmptyFileError(files[0])
        raise InputError(f"There are no records in {some_names([str(file) for file in files])}.")
    folder = os.path.commonpath([file.parent for file in files])
    tables = [
        replace(table, name=(file.parent.relative_to(folder) / table.name).as_posix(), file=file)
        for file, table in opened.items()
    ]
    tables.sort(key=lambda table: table.has_no_rows)
    if empty_files:
        note = f"There is nothing in {some_names([file.name for file in empty_files])}."
        tables[0] = replace(tables[0], notes=[*tables[0].notes, note])
    return tables


def _open_files(
    files: Sequence[Path], settings: Settings, header_hints: Collection[str]
) -> tuple[dict[Path, Table], list[Path]]:
    """The tables by their files, and the files that hold nothing at all."""
    json_files = [
        file
        for file in files
        if container_of(file) is Container.JSON and file.is_file() and file.stat().st_size
    ]
    is_all_json = all(container_of(file) is Container.JSON for file in files)
    wishes = _json_wishes(settings, is_all_json=is_all_json)
    json_tables = open_json(json_files, settings.encoding, wishes) if json_files else {}
    opened_as_json = set(json_files)
    tables, empty_files = {}, []
    for file in files:
        if file in json_tables:
            tables[file] = json_tables[file]
        elif file not in opened_as_json:
            try:
                tables[file] = open_file(
                    file,
                    header_hints,
                    settings.encoding,
                    table=settings.table,
                    query=settings.query,
                )
            except EmptyFileError:
                empty_files.append(file)
    return tables, empty_files


def _json_wishes(settings: Settings, *, is_all_json: bool) -> Wishes:
    event_columns = filter(None, [settings.status, settings.time, *settings.milestones])
    return Wishes(
        list_name=settings.table if is_all_json else None,
        column_keys=frozenset(map(column_key, named_columns(settings).values())),
        event_keys=frozenset(map(column_key, event_columns)),
        is_live_table=settings.shape == "current",
    )


def _header_hints(settings: Settings) -> list[str]:
    """Names that would mark a row as the source's header."""
    signatures = [name for preset in presets().values() for name in preset.signature]
    return [*named_columns(settings).values(), *PLAIN_NAMES.values(), *signatures, *_COMMON_NAMES]
