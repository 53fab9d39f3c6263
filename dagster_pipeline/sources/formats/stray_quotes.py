"""Telling rows that two stray quotes have joined from a cell that has line breaks of its own.

A quote that is left open, and an inch mark that ends a cell further down, make valid CSV.
"""

import re
from collections import Counter
from collections.abc import Sequence

_FEWEST_DIGITS = 4  # Of a time, however it is spelled.
_NUMBER = re.compile(r"\d+")
_WORD = re.compile(r"[^\W\d]+")


def are_joined_rows(row: Sequence[str], separator: str, width: int) -> bool:
    """Whether most of its lines are rows by themselves: whole, with times alike in one column."""
    lines = [line.split(separator) for line in separator.join(row).splitlines() if line.strip()]
    spellings = Counter(
        (column, _NUMBER.sub("0", _WORD.sub("a", cell)))
        for cells in lines
        if len(cells) == width
        for column, cell in enumerate(cells)
        if sum(map(str.isdigit, cell)) >= _FEWEST_DIGITS
    )
    return max(spellings.values(), default=0) > max(1, len(lines) / 2)
