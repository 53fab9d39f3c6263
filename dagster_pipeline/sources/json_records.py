"""JSON and JSON Lines. Nested objects become dotted columns, such as `owner.name`."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources import jira
from dagster_pipeline.sources.columns import column_key
from dagster_pipeline.sources.delimited import open_text
from dagster_pipeline.sources.table import Table
from dagster_pipeline.sources.text_rows import text_table

_RECORDS_FOR_HEADER = 20_000
_LARGEST_DOCUMENT = 500_000_000
# Numbers stay as they were written, so that ids keep their digits.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda name: None)
_NOT_SPACE = re.compile(r"\S")
_key = cache(column_key)


def open_json(path: Path, encoding: str) -> Table:
    head = list(islice(_records(path, encoding), _RECORDS_FOR_HEADER))
    if not head:
        raise InputError(f"{path} holds no records.")
    if jira.is_issue(head[0]):
        table = text_table(
            path.name,
            jira.COLUMNS,
            lambda: (row for issue in _records(path, encoding) for row in jira.rows(issue)),
        )
        return replace(table, notes=[jira.CUT_SHORT] if any(map(jira.is_cut_short, head)) else [])
    names = {_key(name): name for record in reversed(head) for name, _ in _cells(record)}

    def rows() -> Iterator[list[str | None]]:
        for record in _records(path, encoding):
            cells = {_key(name): value for name, value in _cells(record)}
            yield list(map(cells.get, names))

    return text_table(path.name, list(names.values()), rows)


def _records(path: Path, encoding: str) -> Iterator[dict[str, Any]]:
    with open_text(path, encoding) as text:
        if ".jsonl" in path.name.lower() or ".ndjson" in path.name.lower():
            documents = enumerate(text, 1)
        else:
            documents = enumerate([text.read(_LARGEST_DOCUMENT)], 1)
            if text.read(1):
                raise InputError(
                    f"{path} is over 500 MB. Save it as JSON Lines (.jsonl), which streams."
                )
        for line, document in documents:
            position = 0
            # One file often holds several values: a page of results, or a record, after another.
            while start := _NOT_SPACE.search(document, position):
                try:
                    value, position = _DECODER.raw_decode(document, start.start())
                except json.JSONDecodeError as error:
                    raise InputError(
                        f"{path}, line {line + error.lineno - 1} is not valid JSON: {error.msg}."
                    ) from None
                yield from _unwrapped(value, path)


def _unwrapped(value: Any, path: Path) -> Iterator[dict[str, Any]]:
    """The records in a value: itself, a list of them, or a page such as {"records": [...]}."""
    if isinstance(value, list):
        for each in value:
            yield from _unwrapped(each, path)
    elif not isinstance(value, dict):
        raise InputError(f"{path} holds {value!r:.40} where a record with named fields should be.")
    else:
        pages = [
            value[key]
            for key in ("issues", "records", "result", "results", "data", "rows", "items", "values")
            if isinstance(value.get(key), list)
        ]
        if len(value) == 1 and isinstance(only := next(iter(value.values())), list):
            pages = [only]
        is_page = (
            bool(pages) and all(isinstance(each, dict) for each in pages[0]) and "id" not in value
        )
        yield from pages[0] if is_page else [value]


def _cells(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str | None]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _cells(value, f"{prefix}{name}.")
        else:
            yield (
                prefix + name,
                value if value is None or isinstance(value, str) else json.dumps(value),
            )
