"""XES event logs (IEEE 1849), streamed a trace at a time.

A file is read twice, since an attribute may first appear in its last event.
"""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.formats.streams import open_bytes
from dagster_pipeline.sources.formats.table import Table
from dagster_pipeline.sources.formats.text_rows import check_width, text_table
from dagster_pipeline.sources.formats.xes_declarations import (
    LIFECYCLE,
    NAME,
    activity_keys,
    default_values,
    trace_keys,
)
from python_models.wording import counted

_TRACE_PREFIX = "case:"
_TRACE_NAME = _TRACE_PREFIX + NAME
_CLASSIFIER = "xes:classifier"
_POSITION = "position"
_NO_VALUE = "__INVALID__"  # As OpenXES writes it.
# Attributes that are nested deeper describe other attributes, and not the event.
_DEEPEST_NESTING = 3

Attributes = dict[str, str]


@dataclass
class _Survey:
    """What a first reading of the whole file finds.

    Attributes:
        log: The root element, with its declarations.
        keys: Every attribute's key, in the order of their appearance.
        lifecycle_values: Every value of the events' lifecycle attribute.
        new_names: By its number, the name of each trace that has the name of an earlier one.
        empty_count: The traces that have no events.
    """

    log: Element = field(default_factory=lambda: Element("log"))
    keys: dict[str, None] = field(default_factory=dict)
    lifecycle_values: set[str] = field(default_factory=set)
    new_names: dict[int, str] = field(default_factory=dict)
    empty_count: int = 0


def open_xes(path: Path) -> Table:
    """A row per event. A trace's attributes are prefixed `case:`, and `position` orders its events.

    If the log's classifier is more than the event's name, `xes:classifier` holds its value.
    """
    survey = _survey(path)
    if not survey.keys:
        raise InputError(f"{path} has no events.")
    defaults = default_values(survey.log, "event") | _prefixed(default_values(survey.log, "trace"))
    columns = list(dict.fromkeys([*survey.keys, *defaults, _TRACE_NAME, _POSITION]))
    naming_keys = activity_keys(survey.log, columns, survey.lifecycle_values)
    grouping_keys = trace_keys(survey.log, columns)
    if naming_keys != [NAME]:
        columns.append(_CLASSIFIER)

    def rows() -> Iterator[list[str | None]]:
        for number, element in enumerate(_traces_and_log(path), 1):
            for position, stated in enumerate(_events(element), 1):
                event = defaults | stated | {_POSITION: str(position)}
                event[_CLASSIFIER] = _joined(event, naming_keys)
                if number in survey.new_names:
                    event[_TRACE_NAME] = survey.new_names[number]
                elif not event.get(_TRACE_NAME):
                    event[_TRACE_NAME] = (
                        f"{path.name} {number}"
                        if _tag(element) == "trace"
                        else _joined(event, grouping_keys)
                    )
                yield list(map(event.get, columns))

    return replace(text_table(path.name, columns, rows), notes=_notes(path, survey))


def _survey(path: Path) -> _Survey:
    survey = _Survey()
    # For each name, the number of each different trace that has it. Copies of one count once.
    namesakes: dict[str, dict[int, int]] = {}
    for number, element in enumerate(_traces_and_log(path), 1):
        events = _events(element)
        for event in events:
            survey.keys.update(dict.fromkeys(event))
            survey.lifecycle_values.add(event.get(LIFECYCLE, ""))
        check_width(path.name, len(survey.keys))
        if _tag(element) != "trace":
            survey.log = element
        elif not events:
            survey.empty_count += 1
        elif name := events[0].get(_TRACE_NAME, "").strip():
            traces = namesakes.setdefault(name, {})
            contents = hash(tuple(frozenset(event.items()) for event in events))
            rank = traces.setdefault(contents, len(traces) + 1)
            if rank > 1:
                survey.new_names[number] = f"{name} #{rank}"
    return survey


def _notes(path: Path, survey: _Survey) -> list[str]:
    notes = []
    if survey.new_names:
        traces = counted(len(survey.new_names), "trace has", "traces have")
        example = next(iter(survey.new_names.values()))
        notes.append(
            f"In {path.name}, {traces} the name of an earlier one. "
            f"Each is an object of its own, such as {example!r}."
        )
    if survey.empty_count:
        traces = counted(survey.empty_count, "trace has", "traces have")
        notes.append(f"In {path.name}, {traces} no events, and so no place in the results.")
    return notes


def _traces_and_log(path: Path) -> Iterator[Element]:
    """Each trace, which is emptied afterwards, and then the log, which may have events of its own."""
    try:
        with open_bytes(path) as file:
            for _, element in ElementTree.iterparse(file):
                if element.tag.endswith("trace") and _tag(element) == "trace":
                    yield element
                    element.clear()
            yield element  # The root is the last to end.
    except (ElementTree.ParseError, OSError, EOFError, zlib.error, ValueError) as error:
        raise InputError(f"Cannot read {path} as XES: {error}.") from None


def _events(parent: Element) -> list[Attributes]:
    """The attributes of each event in a trace or the log, with those of its trace."""
    of_trace = _prefixed(_attributes(parent)) if _tag(parent) == "trace" else {}
    return [_attributes(child) | of_trace for child in parent if _tag(child) == "event"]


def _attributes(element: Element, depth: int = 1) -> Attributes:
    """A nested attribute is named with a dot, as in `cost.currency`. A list gives no value."""
    attributes = {}
    for child in element:
        key, value = child.get("key"), child.get("value")
        if not key:
            continue
        if value is not None:
            attributes[key] = "" if value == _NO_VALUE else value
        if len(child) and depth < _DEEPEST_NESTING and _tag(child) != "list":
            for inner_key, inner_value in _attributes(child, depth + 1).items():
                attributes[f"{key}.{inner_key}"] = inner_value
    return attributes


def _prefixed(of_trace: Attributes) -> Attributes:
    return {_TRACE_PREFIX + key: value for key, value in of_trace.items()}


def _joined(event: Attributes, keys: list[str]) -> str:
    """A classifier's value, written as process mining's tools write it: `Accepted+Wait`."""
    return "+".join(filter(None, map(event.get, keys)))


def _tag(element: Element) -> str:
    """The element's name, without its namespace."""
    return element.tag.rpartition("}")[2]
