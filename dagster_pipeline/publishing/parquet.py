"""A Parquet file for each public table."""

from collections.abc import Sequence
from pathlib import Path

from dagster_pipeline.errors import InputError
from dagster_pipeline.storage.connections import connect
from dagster_pipeline.storage.files import Drafts
from dagster_pipeline.storage.own_files import PARQUET_MARK, is_own_parquet
from dagster_pipeline.storage.public_tables import PublicTable
from dagster_pipeline.storage.quoting import literal


def files(folder: Path, tables: Sequence[PublicTable]) -> list[Path]:
    """The path of each table's file."""
    return [folder / f"{table.name}.parquet" for table in tables]


def check(folder: Path, tables: Sequence[PublicTable]) -> None:
    """Refuse to replace a file that statusflow did not make."""
    for file in files(folder, tables):
        if file.exists() and not is_own_parquet(file):
            raise InputError(
                f"statusflow did not make {file}, and would replace it. Move it, or choose another "
                "folder for --parquet."
            )


def write(database: Path, folder: Path, tables: Sequence[PublicTable], drafts: Drafts) -> None:
    """Draft each table's file from the published database, with our mark in its metadata."""
    check(folder, tables)
    folder.mkdir(parents=True, exist_ok=True)
    key, value = PARQUET_MARK
    options = f"format parquet, use_tmp_file false, kv_metadata {{{key}: {literal(value)}}}"
    with connect(database, read_only=True) as published:
        for file in files(folder, tables):
            published.execute(f"copy {file.stem} to {literal(drafts.file(file))} ({options})")
