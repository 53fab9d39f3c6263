"""Rows of text cells, as a CSV file or a sheet has them: finding the header, and batching."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection

from dagster_pipeline.sources.bounds import check_width
from dagster_pipeline.sources.table import Batch, Table
from dagster_pipeline.storage.spellings import column_key

HEAD_ROWS = 100
_NO_ROWS = pa.schema({"row_number": pa.int64(), "cells": pa.list_(pa.string())}).empty_table()
_CELLS_PER_BATCH = 500_000
_CHARACTERS_PER_BATCH = 20_000_000


def header_fit(rows: Sequence[list[str]], wanted: Collection[str]) -> tuple[int, int]:
    """The index of the header among the first rows, and how many wanted names it holds.

    Where no name tells, the header is the first row that is about as full as most rows are.
    """
    wanted_keys = {column_key(name) for name in wanted}
    filled = [sum(1 for cell in row if cell.strip()) for row in rows]
    usual = Counter(count for count in filled if count).most_common(1)[0][0]
    matches = [len(wanted_keys & {column_key(cell) for cell in row}) for row in rows]
    best = max(
        range(len(rows)),
        key=lambda index: (matches[index] * (matches[index] > 1), filled[index] >= usual, -index),
    )
    return best, matches[best]


def text_table(
    name: str,
    columns: list[str],
    rows: Callable[[], Iterable[Sequence[str | None]]],
    *,
    first_number: int = 1,
) -> Table:
    """A table whose cells are all text."""
    check_width(name, len(columns))

    def scan(connection: DuckDBPyConnection) -> Iterator[str]:
        return scan_rows(connection, rows(), first_number=first_number, width=len(columns))

    return Table(name, columns, ["VARCHAR"] * len(columns), scan)


def header_names(row: list[str]) -> list[str]:
    names = [cell.strip() for cell in row]
    while names and not names[-1]:
        names.pop()
    return names


def scan_rows(
    connection: DuckDBPyConnection,
    rows: Iterable[Sequence[str | None]],
    *,
    first_number: int,
    width: int,
) -> Iterator[str]:
    """Queries over the rows in bounded batches. Rows with nothing in them are passed over."""
    cells = ", ".join(f"cells[{index + 1}] as c{index}" for index in range(width))
    lots = Batch(connection, _NO_ROWS)
    for batch in _batches(rows, width):
        numbers = pa.arange(first_number, first_number + len(batch))
        first_number += len(batch)
        lots.rows = pa.table([numbers, batch], schema=_NO_ROWS.schema)
        yield f"""
            select
                row_number,
                len(cells) > {width} and {_has_text(f"cells[{width + 1}:]")} as has_extra_fields,
                {cells}
            from batch
            where case when trim(cells[1]) > ' ' then true else {_has_text("cells")} end
        """
    lots.rows = _NO_ROWS


def _batches(
    rows: Iterable[Sequence[str | None]], width: int
) -> Iterator[list[Sequence[str | None]]]:
    batch: list[Sequence[str | None]] = []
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


def _has_text(cells: str) -> str:
    return rf"coalesce(regexp_matches(array_to_string({cells}, ''), '[^\s\p{{Z}}]'), false)"
