"""CSV and its relatives, plain or gzipped: finding the separator, the header and any footer."""

import csv
import re
from collections import Counter, deque
from collections.abc import Collection
from itertools import islice
from pathlib import Path

from dagster_pipeline.sources.formats import markdown
from dagster_pipeline.sources.formats.delimited_rows import DelimitedRows
from dagster_pipeline.sources.formats.footers import is_totals_row, totals_note
from dagster_pipeline.sources.formats.header_row import HEAD_ROWS, HeaderRow, find_header, has_text
from dagster_pipeline.sources.formats.streams import Lines, not_text, open_text
from dagster_pipeline.sources.formats.table import EmptyFileError, Table
from dagster_pipeline.sources.formats.text_rows import check_width
from dagster_pipeline.sources.limits import LONGEST_ROW, MOST_COLUMNS

_SEPARATORS = ",;\t|"
_HEAD_LINES = 10 * HEAD_ROWS  # A quoted cell can run over several lines.
_LAST_LINES = 10  # A few lines of text may follow a fence.
# Finding the last lines takes a pass over the file. In a larger one, a footer is a rejected row.
_LARGEST_WITH_FOOTER = 10_000_000


def open_delimited(path: Path, header_hints: Collection[str], encoding: str) -> Table:
    """The rows below the header, numbered as a spreadsheet would show them."""
    csv.field_size_limit(LONGEST_ROW)
    lines = _first_lines(path, encoding)
    separator, header = _find_layout(path, lines, header_hints, encoding)
    if separator == "|" and (header_index := markdown.header_line(lines)) is not None:
        return markdown.open_markdown(path, encoding, lines, header_index)
    rows_above, head = header.index + 1, _head(lines, separator)
    fences, totals = _footers(path, encoding, separator)
    underlines = [row for row in head[rows_above : rows_above + 1] if _is_underline(row)]
    not_rows = [[cell.strip() for cell in row] for row in (*fences, *totals, *underlines)]
    width = len(header.names)
    check_width(path.name, width)
    return Table(
        path.name,
        header.names,
        ["VARCHAR"] * width,
        DelimitedRows(path, encoding, separator, rows_above, width, not_rows).scan,
        is_semicolon_separated=separator == ";",
        has_no_rows=len(head) < HEAD_ROWS and not has_text(head[rows_above:]),
        notes=[totals_note(path.name, row) for row in totals],
    )


def _find_layout(
    path: Path, lines: list[str], header_hints: Collection[str], encoding: str
) -> tuple[str, HeaderRow]:
    """The separator and the header, found by trying each separator on the first lines."""
    heads = {separator: _head(lines, separator) for separator in _SEPARATORS}
    if not all(map(has_text, heads.values())):
        raise EmptyFileError(path)
    separator = max(heads, key=lambda option: _fit(heads[option], header_hints))
    header = find_header(heads[separator], header_hints)
    if any("\0" in name for name in header.names):
        raise not_text(path, encoding)
    return separator, header


def _first_lines(path: Path, encoding: str) -> list[str]:
    first_lines: list[str] = []
    with open_text(path, encoding) as text:
        lines, length = Lines(text, path), 0
        for line in islice(lines, _HEAD_LINES):
            lines.start_row()
            length += len(line)
            if length > LONGEST_ROW:
                break
            first_lines.append(line)
    return first_lines


def _footers(path: Path, encoding: str, separator: str) -> tuple[list[list[str]], list[list[str]]]:
    """The Markdown fences among the last rows, and the last row besides if it is one of totals."""
    if path.suffix.lower() == ".gz" or path.stat().st_size > _LARGEST_WITH_FOOTER:
        return [], []
    with open_text(path, encoding) as text:
        lines = deque((line for line in text if line.strip(_SEPARATORS + " \r\n")), _LAST_LINES)
    fences = [[line] for line in lines if markdown.is_fence(line)]
    last_line = [line for line in lines if not markdown.is_fence(line)][-1:]
    last_row = csv.reader(last_line, delimiter=separator, skipinitialspace=True)
    return fences, list(filter(is_totals_row, last_row))


def _is_underline(row: list[str]) -> bool:
    """Query tools such as sqlcmd draw dashes under each name of the header."""
    return bool(row) and all(re.fullmatch("--+", cell.strip()) for cell in row)


def _head(lines: list[str], separator: str) -> list[list[str]]:
    """The first rows, cut just beyond the limit so that too wide a header is still refused."""
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [row[: MOST_COLUMNS + 1] for row in islice(rows, HEAD_ROWS)]


def _fit(head: list[list[str]], header_hints: Collection[str]) -> tuple[int, int, int]:
    """How well a separator does: hints matched, rows of one width, and that width."""
    widths = Counter(len(row) for row in head if len(row) > 1)
    width, row_count = widths.most_common(1)[0] if widths else (1, 0)
    return find_header(head, header_hints).hint_count, row_count, width
