"""JSON and JSON Lines. Nested objects become dotted columns, such as `owner.name`."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources import jira
from dagster_pipeline.sources.bounds import DEEPEST_JSON, LONGEST_JSON, check_width
from dagster_pipeline.sources.delimited import open_text
from dagster_pipeline.sources.table import Table
from dagster_pipeline.sources.text_rows import text_table
from dagster_pipeline.storage.spellings import column_key

_RECORDS_FOR_HEADER = 20_000
# Numbers stay as they were written, so that ids keep their digits.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda name: None)
_NOT_SPACE = re.compile(r"\S")
_SURROGATE_ESCAPE = re.compile(r"\\ud[89a-f]", re.IGNORECASE)
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_key = cache(column_key)


def open_json(path: Path, encoding: str) -> Table:
    records = islice(_records(path, encoding), _RECORDS_FOR_HEADER)
    first = next(records, None)
    if first is None:
        raise InputError(f"{path} holds no records.")
    head = chain([first], records)
    if jira.is_issue(first):
        table = text_table(
            path.name,
            jira.COLUMNS,
            lambda: (row for issue in _records(path, encoding) for row in jira.rows(issue)),
        )
        return replace(table, notes=[jira.CUT_SHORT] if any(map(jira.is_cut_short, head)) else [])
    names: dict[str, str] = {}
    for record in head:
        for name, _ in _cells(record, path):
            names.setdefault(_key(name), name)
        check_width(path.name, len(names))

    def rows() -> Iterator[list[str | None]]:
        for record in _records(path, encoding):
            cells = {_key(name): value for name, value in _cells(record, path)}
            yield list(map(cells.get, names))

    return text_table(path.name, list(names.values()), rows)


def _records(path: Path, encoding: str) -> Iterator[dict[str, Any]]:
    with open_text(path, encoding) as text:
        is_lines = ".jsonl" in path.name.lower() or ".ndjson" in path.name.lower()
        read = text.readline if is_lines else text.read
        for line, document in enumerate(iter(partial(read, LONGEST_JSON + 1), ""), 1):
            if len(document) > LONGEST_JSON:
                raise InputError(
                    f"{path} has over 500 MB in one piece. Save it as JSON Lines (.jsonl), with a "
                    "record on each line, which streams."
                )
            position = 0
            # One file often holds several values: a page of results, or a record, after another.
            while start := _NOT_SPACE.search(document, position):
                try:
                    value, position = _DECODER.raw_decode(document, start.start())
                    if _SURROGATE_ESCAPE.search(document, start.start(), position):
                        value = _without_half_characters(value)
                except json.JSONDecodeError as error:
                    raise InputError(
                        f"{path}, line {line + error.lineno - 1} is not valid JSON: {error.msg}."
                    ) from None
                except RecursionError:
                    raise _too_deep(path) from None
                yield from _unwrapped(value, path)


def _without_half_characters(value: Any) -> Any:
    """Systems that shorten a text can cut an emoji in two, and no database stores the half."""
    return json.loads(_SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))


def _unwrapped(value: Any, path: Path, depth: int = 0) -> Iterator[dict[str, Any]]:
    """The records in a value: itself, a list of them, or a page such as {"records": [...]}."""
    if depth > DEEPEST_JSON:
        raise _too_deep(path)
    if isinstance(value, list):
        for each in value:
            yield from _unwrapped(each, path, depth + 1)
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


def _cells(
    record: dict[str, Any], path: Path, prefix: str = "", depth: int = 0
) -> Iterator[tuple[str, str | None]]:
    if depth > DEEPEST_JSON:
        raise _too_deep(path)
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _cells(value, path, f"{prefix}{name}.", depth + 1)
        elif value is None or isinstance(value, str):
            yield prefix + name, value
        else:
            try:
                yield prefix + name, json.dumps(value)
            except RecursionError:
                raise _too_deep(path) from None


def _too_deep(path: Path) -> InputError:
    return InputError(
        f"{path} is nested more than {DEEPEST_JSON} levels deep. Export flat records instead."
    )
