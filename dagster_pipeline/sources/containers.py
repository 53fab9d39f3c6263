"""Choosing the reader for a file."""

from collections.abc import Collection
from pathlib import Path

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.delimited import open_delimited
from dagster_pipeline.sources.parquet import open_parquet
from dagster_pipeline.sources.table import Table


def open_file(path: Path, wanted: Collection[str], encoding: str) -> Table:
    """Read a file's header. `wanted` names help to tell it from title rows."""
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    if not path.is_file():
        raise InputError(f"{path} is not a file.")
    if path.stat().st_size == 0:
        raise InputError(f"{path} is empty.")
    if path.suffix.lower() in (".parquet", ".pq"):
        return open_parquet(path)
    return open_delimited(path, wanted, encoding)
