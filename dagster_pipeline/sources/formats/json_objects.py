"""The objects in a JSON or JSON Lines file, and the fields of each."""

import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.formats.json_tables import as_records
from dagster_pipeline.sources.formats.streams import open_text
from dagster_pipeline.sources.limits import DEEPEST_JSON, LONGEST_JSON

Json = dict[str, Any]

# Numbers stay as they were written, so that ids keep their digits.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda name: None)
_NOT_SPACE = re.compile(r"\S")
_SURROGATE_ESCAPE = re.compile(r"\\ud[89a-f]", re.IGNORECASE)
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_EDGE_FIELDS = {"node", "cursor", "__typename"}  # GraphQL wraps each record in such an edge.
_ERROR_FIELDS = ("errorMessages", "errors", "error", "errorCode")
# All that an API's reply holds when the request failed.
_FAILURE_FIELDS = {
    *_ERROR_FIELDS,
    *("message", "description", "detail", "status", "code", "ok", "success", "warningMessages"),
}


def is_json_lines(path: Path) -> bool:
    """Whether the file streams, a line at a time. Any other is parsed whole."""
    return ".jsonl" in path.name.lower() or ".ndjson" in path.name.lower()


def read_objects(path: Path, encoding: str) -> Iterator[Json]:
    """The file's outermost objects. Each may be a record, or a page of records."""
    with open_text(path, encoding) as text:
        is_lines = is_json_lines(path)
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
                is_first = not is_lines and position == 0
                value, position = _decode(document, start.start(), path, line_number)
                is_whole_file = is_first and not _NOT_SPACE.search(document, position)
                yield from objects_in(as_records(value) if is_whole_file else value, path)


def objects_in(value: Any, path: Path, depth: int = 0) -> Iterator[Json]:
    """The value itself, or the objects in it if it is a list. Null holds none."""
    if isinstance(value, dict):
        yield without_edge(value)
    elif isinstance(value, list):
        if depth > DEEPEST_JSON:
            raise _too_deep(path)
        for element in value:
            yield from objects_in(element, path, depth + 1)
    elif value is not None:
        raise InputError(f"{path} holds {value!r:.40} where a record with named fields should be.")


def without_edge(value: Json) -> Json:
    """The record in one of GraphQL's edges, or else the object as it is."""
    if isinstance(value.get("node"), dict) and value.keys() <= _EDGE_FIELDS:
        return value["node"]
    return value


def flat_fields(value: Json, path: Path, depth: int = 0) -> Json:
    """The object's fields, with those of the objects in it under dotted names: `owner.name`."""
    if dict not in map(type, value.values()):
        return value
    if depth > DEEPEST_JSON:
        raise _too_deep(path)
    fields = {}
    for name, field in value.items():
        if isinstance(field, dict):
            for inner_name, inner_field in flat_fields(field, path, depth + 1).items():
                fields[f"{name}.{inner_name}"] = inner_field
        else:
            fields[name] = field
    return fields


def cell_text(field: Any, path: Path) -> str | None:
    """The text of a flat field. A list stays JSON."""
    if field is None or isinstance(field, str):
        return field
    try:
        return json.dumps(field)
    except RecursionError:
        raise _too_deep(path) from None


def check_not_failure(reply: Json, path: Path) -> None:
    """Refuse an API's error that was saved in place of a page, since that page's rows are missing."""
    errors = [reply[name] for name in _ERROR_FIELDS if reply.get(name)]
    if errors and all(name in _FAILURE_FIELDS for name, field in reply.items() if field):
        raise InputError(
            f"{path} holds an error in place of records: {cell_text(errors[0], path):.200}. "
            "Export that page again, or remove it."
        )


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


def _too_deep(path: Path) -> InputError:
    return InputError(
        f"{path} is nested more than {DEEPEST_JSON} levels deep. Export flat records instead."
    )
