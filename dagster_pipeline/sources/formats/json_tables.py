"""Tables that JSON holds in another form than a list of records, as pandas writes them by default."""

import re
from typing import Any

_HAS_DIGIT = re.compile(r"\d")


def as_records(value: Any) -> Any:
    """The records of a table that is given by column, by position or by key, or else the value."""
    if not isinstance(value, dict) or len(value) < 2:
        return value
    return _by_position(value) or _by_column(value) or _by_key(value) or value


def _by_position(table: dict[str, Any]) -> list[dict[str, Any]] | None:
    """{"columns": ["id", "status"], "data": [[1, "New"], ...]}"""
    names, rows = table.get("columns"), table.get("data", table.get("rows"))
    if not (isinstance(names, list) and isinstance(rows, list)):
        return None
    is_header = all(isinstance(name, str) for name in names)
    if not is_header or not all(isinstance(row, list) and len(row) == len(names) for row in rows):
        return None
    return [dict(zip(names, row, strict=True)) for row in rows]


def _by_column(table: dict[str, Any]) -> list[dict[str, Any]] | None:
    """{"id": [1, 1], "status": ["New", "Done"]}, or with {"0": 1, "1": 1} for each column."""
    columns = list(table.values())
    first = columns[0]
    if all(isinstance(column, dict) and column.keys() == first.keys() for column in columns):
        if not all(map(str.isdecimal, first)):
            return None
        return [{name: column[row] for name, column in table.items()} for row in first]
    if not all(isinstance(column, list) and len(column) == len(first) for column in columns):
        return None
    if any(isinstance(cell, dict) for column in columns for cell in column):
        return None
    return [dict(zip(table, row, strict=True)) for row in zip(*columns, strict=True)]


def _by_key(table: dict[str, Any]) -> list[dict[str, Any]] | None:
    """{"T-1": {...}, "T-2": {...}}, or with a list for each key. Keys that count rows are dropped."""
    if not all(map(_HAS_DIGIT.search, table)):
        return None
    if all(isinstance(entries, list) for entries in table.values()):
        return [{"key": key, "history": entries} for key, entries in table.items()]
    if not all(isinstance(record, dict) for record in table.values()):
        return None
    if table.keys() == set(map(str, range(len(table)))):
        return list(table.values())
    return [{"key": key} | record for key, record in table.items()]
