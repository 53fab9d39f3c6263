"""JSON and JSON Lines. Nested objects become dotted columns, such as `owner.name`."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.formats.streams import open_text
from dagster_pipeline.sources.formats.table import Table
from dagster_pipeline.sources.formats.text_rows import check_width, text_table
from dagster_pipeline.sources.limits import DEEPEST_JSON, LONGEST_JSON
from dagster_pipeline.sources.systems import jira
from dagster_pipeline.storage.spellings import column_key

Record = dict[str, Any]

_RECORDS_FOR_HEADER = 20_000  # A field that first appears later gets no column.
# The fields in which web APIs put a page of records.
_PAGE_FIELDS = ("issues", "records", "result", "results", "data", "rows", "items", "values")
# Numbers stay as they were written, so that ids keep their digits.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda name: None)
_NOT_SPACE = re.compile(r"\S")
_SURROGATE_ESCAPE = re.compile(r"\\ud[89a-f]", re.IGNORECASE)
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_cached_key = cache(column_key)  # Every record repeats the same few names.


def open_json(path: Path, encoding: str) -> Table:
    """A row per record or, if the records are Jira's issues, per change in their changelogs."""
    records = islice(_records(path, encoding), _RECORDS_FOR_HEADER)
    first = next(records, None)
    if first is None:
        raise InputError(f"{path} holds no records.")
    head = chain([first], records)
    if jira.is_issue(first):
        return _jira_table(path, encoding, head)
    return _record_table(path, encoding, head)


def _jira_table(path: Path, encoding: str, first_issues: Iterable[Record]) -> Table:
    def rows() -> Iterator[list[str | None]]:
        for issue in _records(path, encoding):
            yield from jira.rows(issue)

    notes = [jira.CUT_SHORT_NOTE] if any(map(jira.is_cut_short, first_issues)) else []
    return replace(text_table(path.name, jira.COLUMNS, rows), notes=notes)


def _record_table(path: Path, encoding: str, first_records: Iterable[Record]) -> Table:
    """The spellings of one field share a column, which is named by the first of them."""
    names_by_key: dict[str, str] = {}
    for record in first_records:
        for name, _ in _cells(record, path):
            names_by_key.setdefault(_cached_key(name), name)
        check_width(path.name, len(names_by_key))

    def rows() -> Iterator[list[str | None]]:
        for record in _records(path, encoding):
            cells = {_cached_key(name): value for name, value in _cells(record, path)}
            yield list(map(cells.get, names_by_key))

    return text_table(path.name, list(names_by_key.values()), rows)


def _records(path: Path, encoding: str) -> Iterator[Record]:
    with open_text(path, encoding) as text:
        is_lines = ".jsonl" in path.name.lower() or ".ndjson" in path.name.lower()
        read = text.readline if is_lines else text.read
        for line_number, document in enumerate(iter(partial(read, LONGEST_JSON + 1), ""), 1):
            if len(document) > LONGEST_JSON:
                raise InputError(
                    f"{path} has over {LONGEST_JSON / 1e6:g} MB in one piece. Save it as JSON Lines "
                    "(.jsonl), with a record on each line, which streams."
                )
            position = 0
            # One file often holds several values: a page of results, or a record, after another.
            while start := _NOT_SPACE.search(document, position):
                value, position = _decode(document, start.start(), path, line_number)
                yield from _unwrapped(value, path)


def _decode(document: str, start: int, path: Path, first_line: int) -> tuple[Any, int]:
    """The value that begins at `start`, and where it ends."""
    try:
        value, end = _DECODER.raw_decode(document, start)
        if _SURROGATE_ESCAPE.search(document, start, end):
            value = _without_half_characters(value)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {first_line + error.lineno - 1} is not valid JSON: {error.msg}."
        ) from None
    except RecursionError:
        raise _too_deep(path) from None
    return value, end


def _without_half_characters(value: Any) -> Any:
    """Systems that shorten a text can cut an emoji in two, and no database stores the half."""
    return json.loads(_SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))


def _unwrapped(value: Any, path: Path, depth: int = 0) -> Iterator[Record]:
    """The records in a value: itself, a list of them, or a page such as {"records": [...]}."""
    if depth > DEEPEST_JSON:
        raise _too_deep(path)
    if isinstance(value, list):
        for element in value:
            yield from _unwrapped(element, path, depth + 1)
    elif not isinstance(value, dict):
        raise InputError(f"{path} holds {value!r:.40} where a record with named fields should be.")
    elif (page := _page(value)) is not None:
        yield from page
    else:
        yield value


def _page(value: Record) -> list[Record] | None:
    """The records that an object wraps, or None if it is a record itself."""
    if "id" in value:
        return None
    fields = list(value) if len(value) == 1 else _PAGE_FIELDS  # A sole field may have any name.
    for field in fields:
        elements = value.get(field)
        if isinstance(elements, list):
            return elements if all(isinstance(element, dict) for element in elements) else None
    return None


def _cells(
    record: Record, path: Path, prefix: str = "", depth: int = 0
) -> Iterator[tuple[str, str | None]]:
    """The dotted name and the text of each field. A list stays JSON."""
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
