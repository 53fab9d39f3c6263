"""XES event logs, streamed a trace at a time."""

import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.formats.streams import open_bytes
from dagster_pipeline.sources.formats.table import Table
from dagster_pipeline.sources.formats.text_rows import text_table

_EVENTS_FOR_HEADER = 5000  # An attribute that first appears later gets no column.


def open_xes(path: Path) -> Table:
    """A row per event. A trace's attributes are prefixed `case:`, and `position` orders its events."""
    first_events = islice(_events(path), _EVENTS_FOR_HEADER)
    columns = list(dict.fromkeys(key for event in first_events for key in event))
    if not columns:
        raise InputError(f"{path} has no events.")

    def rows() -> Iterator[list[str | None]]:
        for event in _events(path):
            yield list(map(event.get, columns))

    return text_table(path.name, columns, rows)


def _events(path: Path) -> Iterator[dict[str, str]]:
    try:
        with open_bytes(path) as file:
            traces = (
                element for _, element in ElementTree.iterparse(file) if _tag(element) == "trace"
            )
            for number, trace in enumerate(traces, 1):
                yield from _trace_events(trace, default_name=f"{path.name} {number}")
                trace.clear()
    except (ElementTree.ParseError, OSError, EOFError, zlib.error, ValueError) as error:
        raise InputError(f"Cannot read {path} as XES: {error}.") from None


def _trace_events(trace: ElementTree.Element, default_name: str) -> Iterator[dict[str, str]]:
    of_trace = {"case:concept:name": default_name}
    of_trace |= {f"case:{key}": value for key, value in _attributes(trace).items()}
    events = (child for child in trace if _tag(child) == "event")
    for position, event in enumerate(events, 1):
        yield _attributes(event) | of_trace | {"position": str(position)}


def _tag(element: ElementTree.Element) -> str:
    """The element's name, without its namespace."""
    return element.tag.rpartition("}")[2]


def _attributes(element: ElementTree.Element) -> dict[str, str]:
    return {
        child.get("key", ""): child.get("value", "") for child in element if "key" in child.attrib
    }
