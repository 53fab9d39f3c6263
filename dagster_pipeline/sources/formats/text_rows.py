"""A table over rows of text that Python reads, which DuckDB gets in bounded batches."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import pyarrow as pa
from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.formats.table import Batch, Table
from dagster_pipeline.sources.limits import MOST_COLUMNS

TextRow = Sequence[str | None]

_NO_ROWS = pa.schema({"row_number": pa.int64(), "cells": pa.list_(pa.string())}).empty_table()
# A batch ends at whichever comes first, so that neither wide rows nor long cells fill the memory.
_CELLS_PER_BATCH = 500_000
_CHARACTERS_PER_BATCH = 20_000_000


def text_table(
    name: str,
    columns: list[str],
    rows: Callable[[], Iterable[TextRow]],
    *,
    first_number: int = 1,
    is_kept: bool = False,
) -> Table:
    """A table whose cells are all text. Each scan calls `rows`, which may be ragged, anew.

    If it `is_kept`, they are read now and only once, and stay in memory in Arrow's compact form.
    """
    width = len(columns)
    check_width(name, width)
    if is_kept:
        kept = list(_numbered(_batches(rows(), width), first_number))
        return Table(name, columns, ["VARCHAR"] * width, partial(_scan, batches=kept, width=width))

    def scan(connection: DuckDBPyConnection) -> Iterator[str]:
        return _scan(connection, _numbered(_batches(rows(), width), first_number), width)

    return Table(name, columns, ["VARCHAR"] * width, scan)


def check_width(name: str, column_count: int) -> None:
    """Refuse a table that has too many columns."""
    if column_count > MOST_COLUMNS:
        raise InputError(
            f"{name} has more than {MOST_COLUMNS:,} columns. Export only those that you need."
        )


def _scan(connection: DuckDBPyConnection, batches: Iterable[pa.Table], width: int) -> Iterator[str]:
    """A query for each batch. Rows with nothing in them are numbered, and then passed over."""
    cells = ", ".join(f"cells[{index + 1}] as c{index}" for index in range(width))
    batch = Batch(connection, _NO_ROWS)
    for rows in batches:
        batch.rows = rows
        yield f"""
            select
                row_number,
                len(cells) > {width} and {has_text_in(f"cells[{width + 1}:]")} as has_extra_fields,
                {cells}
            from batch
            where case when trim(cells[1]) > ' ' then true else {has_text_in("cells")} end
        """
    batch.rows = _NO_ROWS


def _numbered(batches: Iterable[list[TextRow]], first_number: int) -> Iterator[pa.Table]:
    for rows in batches:
        numbers = pa.arange(first_number, first_number + len(rows))
        yield pa.table([numbers, rows], schema=_NO_ROWS.schema)
        first_number += len(rows)


def _batches(rows: Iterable[TextRow], width: int) -> Iterator[list[TextRow]]:
    batch: list[TextRow] = []
    cell_count = length = 0
    for row in rows:
        batch.append(row)
        cell_count += len(row) or width
        length += len("".join(filter(None, row)))
        if cell_count >= _CELLS_PER_BATCH or length >= _CHARACTERS_PER_BATCH:
            yield batch
            batch, cell_count, length = [], 0, 0
    if batch:
        yield batch


def has_text_in(cells: str) -> str:
    """SQL for whether a list of cells holds more than spaces."""
    return rf"coalesce(regexp_matches(array_to_string({cells}, ''), '[^\s\p{{Z}}]'), false)"
