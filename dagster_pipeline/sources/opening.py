"""The first stage: from a file, folder, pattern or address to the tables in it."""

import os
from collections.abc import Collection
from dataclasses import replace

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.locations import POSTGRES_SCHEMES
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.files import source_files
from dagster_pipeline.sources.formats.containers import Container, container_of, open_file
from dagster_pipeline.sources.formats.databases import open_postgres
from dagster_pipeline.sources.formats.table import Table
from dagster_pipeline.sources.roles import PLAIN_NAMES, named_columns
from dagster_pipeline.sources.split_times import with_joined_times
from dagster_pipeline.sources.systems.presets import presets

_COMMON_NAMES = ("status", "state", "timestamp", "date", "activity", "case id")


def open_source(settings: Settings) -> list[Table]:
    """The source's tables, one for each file, in the order in which their rows count."""
    return with_joined_times(open_tables(settings, _header_hints(settings)))


def open_tables(settings: Settings, header_hints: Collection[str]) -> list[Table]:
    """Open the settings' `table` or `query`. Names in `header_hints` tell a header from a title."""
    if settings.source[0].startswith(POSTGRES_SCHEMES):
        return [open_postgres(settings.source[0], settings.table, settings.query)]
    files = source_files(settings)
    if settings.query and any(container_of(file) is not Container.DATABASE for file in files):
        raise InputError(
            "--query reads from a DuckDB, SQLite or PostgreSQL database, not a file of rows."
        )
    folder = os.path.commonpath([file.parent for file in files])
    tables = []
    for file in files:
        table = open_file(
            file, header_hints, settings.encoding, table=settings.table, query=settings.query
        )
        tables.append(replace(table, name=file.relative_to(folder).as_posix(), file=file))
    return tables


def _header_hints(settings: Settings) -> list[str]:
    """Names that would mark a row as the source's header."""
    signatures = [name for preset in presets().values() for name in preset.signature]
    return [*named_columns(settings).values(), *PLAIN_NAMES.values(), *signatures, *_COMMON_NAMES]
