"""Finding the header among the first rows of a text file or a sheet, below any titles."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from dagster_pipeline.storage.spellings import column_key

HEAD_ROWS = 100  # How far down the header is looked for.
_TELLING_HINTS = 2  # A title, or a row of data, may hold one such word by chance.


@dataclass(frozen=True)
class HeaderRow:
    """The header's place among the rows, from 0, its names, and how many hints it matches."""

    index: int
    names: list[str]
    hint_count: int


def has_text(rows: Sequence[list[str]]) -> bool:
    """Whether any cell holds more than spaces."""
    return any(cell.strip() for row in rows for cell in row)


def find_header(rows: Sequence[list[str]], header_hints: Collection[str]) -> HeaderRow:
    """The row with the most names from `header_hints`. The rows must hold some text.

    Where no name tells, the header is the first row that is about as full as most rows are.
    """
    hint_keys = {column_key(name) for name in header_hints}
    hint_counts = [len(hint_keys & {column_key(cell) for cell in row}) for row in rows]
    filled_counts = [sum(1 for cell in row if cell.strip()) for row in rows]
    [(usual_count, _)] = Counter(count for count in filled_counts if count).most_common(1)

    def fit(index: int) -> tuple[int, bool]:
        telling_count = hint_counts[index] if hint_counts[index] >= _TELLING_HINTS else 0
        return telling_count, filled_counts[index] >= usual_count

    best = max(range(len(rows)), key=fit)  # Of equals, `max` takes the first.
    return HeaderRow(best, _names(rows[best]), hint_counts[best])


def _names(row: list[str]) -> list[str]:
    names = [cell.strip() for cell in row]
    while names and not names[-1]:
        names.pop()
    return names
