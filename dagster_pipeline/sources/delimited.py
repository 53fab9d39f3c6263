"""CSV and its relatives, plain or gzipped.

The standard library's parser is used, not DuckDB's, because it accepts ragged rows and any line
ending and encoding while still refusing an unclosed quote, which would swallow the rows after it.
"""

import csv
import io
import zlib
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TextIO

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.bounds import LONGEST_ROW, MOST_COLUMNS, Lines, open_bytes
from dagster_pipeline.sources.table import Table
from dagster_pipeline.sources.text_rows import HEAD_ROWS, header_fit, header_names, text_table

SEPARATORS = ",;\t|"


def open_delimited(path: Path, wanted: Collection[str], encoding: str) -> Table:
    csv.field_size_limit(LONGEST_ROW)
    lines = _first_lines(path, encoding)
    heads = {separator: _head(lines, separator) for separator in SEPARATORS}
    if not all(any(cell.strip() for row in head for cell in row) for head in heads.values()):
        raise InputError(f"{path} is empty.")
    separator = max(heads, key=lambda option: _fit(heads[option], wanted))
    header_index, _ = header_fit(heads[separator], wanted)
    columns = header_names(heads[separator][header_index])
    if any("\0" in name for name in columns):
        raise _not_text(path, encoding)

    body = partial(_rows, path, encoding, separator, skip=header_index + 1)
    table = text_table(path.name, columns, body, first_number=header_index + 2)
    return replace(table, is_semicolon_separated=separator == ";")


def _first_lines(path: Path, encoding: str) -> list[str]:
    """Enough lines to find the header and the separator in."""
    found: list[str] = []
    with open_text(path, encoding) as text:
        lines, length = Lines(text, path), 0
        for line in islice(lines, 10 * HEAD_ROWS):
            lines.start_row()
            length += len(line)
            if length > LONGEST_ROW:
                break
            found.append(line)
    return found


def _head(lines: list[str], separator: str) -> list[list[str]]:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [row[: MOST_COLUMNS + 1] for row in islice(rows, HEAD_ROWS)]


def _fit(head: list[list[str]], wanted: Collection[str]) -> tuple[int, int, int]:
    """How well a separator does: wanted names found, rows of one width, and that width."""
    widths = Counter(len(row) for row in head if len(row) > 1)
    width, row_count = widths.most_common(1)[0] if widths else (1, 0)
    return header_fit(head, wanted)[1], row_count, width


def _rows(path: Path, encoding: str, separator: str, *, skip: int) -> Iterator[list[str]]:
    with open_text(path, encoding) as text:
        lines = Lines(text, path)
        remaining = iter(lines)
        # Title rows are free text, so only what follows the header is held to the quoting rules.
        above = csv.reader(remaining, delimiter=separator, skipinitialspace=True)
        list(islice(above, skip))
        lines.start_row()
        rows = csv.reader(remaining, delimiter=separator, skipinitialspace=True, strict=True)
        lines_read = 0
        try:
            for row in rows:
                lines_read = rows.line_num
                lines.start_row()
                yield row
        except csv.Error as error:
            raise InputError(
                f"{path}, line {above.line_num + lines_read + 1}: a quote is not closed where its "
                f'field ends ({error}). Close it, or write a quote inside a field as "".'
            ) from None


@contextmanager
def open_text(path: Path, encoding: str) -> Iterator[TextIO]:
    marked = "utf-8-sig" if encoding == "utf-8" else encoding
    try:
        with open_bytes(path) as file, io.TextIOWrapper(file, marked, newline="") as text:
            yield text
    except UnicodeError:
        raise _not_text(path, encoding) from None
    except (OSError, EOFError, zlib.error, csv.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {path}: {reason}.") from None


def _not_text(path: Path, encoding: str) -> InputError:
    return InputError(
        f"{path} is not {encoding} text. If it is text, name its encoding "
        "with --encoding (Excel writes cp1252 for CSV and utf-16 for Unicode text)."
    )
