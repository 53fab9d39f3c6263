"""Tables drawn with bars and dashes, as Markdown has them and as psql and mysql print them."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from dagster_pipeline.sources.formats.streams import Lines, open_text
from dagster_pipeline.sources.formats.table import Table
from dagster_pipeline.sources.formats.text_rows import text_table

_RULE = re.compile(r"(?=.*-)(?=.*[|+])[-+|:\s]+")
_FENCE = re.compile(r"\s*(```|~~~)\w*\s*")
_BAR = re.compile(r"(?<!\\)\|")


def is_fence(line: str) -> bool:
    """Whether the line opens or closes a block of code, as around a CSV that was copied from a page."""
    return bool(_FENCE.fullmatch(line))


def header_line(lines: Sequence[str]) -> int | None:
    """The index of the first line with bars in it, if a rule is drawn under it."""
    index = next((index for index, line in enumerate(lines[:-1]) if "|" in line), None)
    return index if index is not None and _RULE.fullmatch(lines[index + 1]) else None


def open_markdown(path: Path, encoding: str, lines: Sequence[str], header_index: int) -> Table:
    """The table whose header is among these first lines. Rows are numbered by their lines."""
    header = lines[header_index].strip()
    rows = partial(_rows, path, encoding, skip=header_index + 1, has_border=header.startswith("|"))
    names = _cells(header.removesuffix("|"), has_border=True)
    return text_table(path.name, names, rows, first_number=header_index + 2)


def _rows(path: Path, encoding: str, *, skip: int, has_border: bool) -> Iterator[list[str]]:
    """Rules, and the text around the table, are empty rows."""
    with open_text(path, encoding) as text:
        lines = Lines(text, path)
        for line in islice(lines, skip, None):
            lines.start_row()
            is_row = "|" in line and not _RULE.fullmatch(line)
            yield _cells(line, has_border=has_border) if is_row else []


def _cells(line: str, *, has_border: bool) -> list[str]:
    text = line.strip().removeprefix("|") if has_border else line
    return [cell.strip().replace("\\|", "|") for cell in _BAR.split(text)]
