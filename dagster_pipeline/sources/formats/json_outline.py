"""What one pass over JSON learns of its objects: their fields, and the lists of objects in them."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from dagster_pipeline.sources.formats.json_objects import Json, flat_fields, without_edge
from dagster_pipeline.sources.limits import MOST_COLUMNS
from dagster_pipeline.sources.values.words import words
from dagster_pipeline.storage.spellings import column_key

_SAMPLED_FIELDS = 50_000  # Enough objects for ids to repeat. Names are taken from all of them.
_SAMPLED_CHARACTERS = 100  # No id, status or time is longer.
_PLAIN_LIST = "[...]"  # The sampled text of a list of anything but objects.
_DEEPEST_LIST = 5  # Pages of objects with histories of changes are three lists deep.

# These are searched for in a name's `words`.
_ID_NAME = re.compile(r"\b(id|key|number|no|nr|uuid|ref|ticket|case|issue|order|incident)$")
_STATUS_NAME = re.compile(
    r"(status|state|stage|phase|activity|\bstep)( name| id| code)?$|^to$|^new ?value$"
)
_TIME_NAME = re.compile(r"(time|timestamp|date|\b(at|on|ts|when|created|updated|changed))$")
_PAGING_NAME = re.compile(
    r"\b(count|total|size|pages?|paging|pagination|cursor|token|next|prev|previous|offset|limit"
    r"|more|links|self|href|odata|etag|kind|schema|typename|version|took|request|message|errors?"
    r"|warnings|exported|generated|start at|max results|end time|before url|after url)\b"
)
# What an API says of the request itself, often in a field called `status`.
_REPLY_VALUES = {"ok", "success", "0", "200", "list"}
_DATE = re.compile(r"\d{4}[-/]\d\d?[-/]\d|\d\d?[-/.]\w+[-/.]\d{4}|/Date\(")
_LONG_NUMBER = re.compile(r"(\D*\d){5}")  # Has more digits than a duration usually does.


class _Value(NamedTuple):
    """A field's text in one object, with the file and the number of the list that held the object."""

    text: str
    file: Path
    list_number: int


class Outline:
    """All the objects at one place in the files, such as the entries of every `history`.

    Add all of them before asking what their fields look like.

    Attributes:
        count: How many objects there are.
        files: The files that have any.
        values: Every flat field's name, with a sample of its texts.
        lists: An outline for each field that is a list, of the objects in it.
        distinct_keys: The column keys of which one object has two spellings, as in `id` and `_id`.
    """

    def __init__(self, depth: int = 0) -> None:
        self.count = 0
        self.files: set[Path] = set()
        self.values: dict[str, list[_Value]] = {}
        self.lists: dict[str, Outline] = {}
        self.distinct_keys: set[str] = set()
        self._depth = depth
        self._sampled_count = 0
        self._keys: dict[str, str] = {}
        self._respelt: list[tuple[str, str]] = []
        self._last_file: Path | None = None

    def add(self, value: Json, file: Path, list_number: int = 0) -> None:
        """Take in one more object."""
        self.count += 1
        if file is not self._last_file:
            self._last_file = file
            self.files.add(file)
        fields = flat_fields(value, file)
        if self._sampled_count < _SAMPLED_FIELDS or not fields.keys() <= self.values.keys():
            self._sample(fields, file, list_number)
        for first, other in self._respelt:
            if first in fields and other in fields:
                self.distinct_keys.add(column_key(first))
        if list in map(type, fields.values()) and self._depth < _DEEPEST_LIST:
            self._add_lists(fields, file)

    def _sample(self, fields: Json, file: Path, list_number: int) -> None:
        is_full = self._sampled_count >= _SAMPLED_FIELDS
        self._sampled_count += len(fields)
        for name, field in fields.items():
            if name not in self.values:
                if len(self.values) > MOST_COLUMNS:  # Too wide already, if these are the rows.
                    return
                self.values[name] = []
                first = self._keys.setdefault(column_key(name), name)
                if first != name:
                    self._respelt.append((first, name))
            if isinstance(field, list) and field and not isinstance(field[0], dict | None):
                field = _PLAIN_LIST
            if field and isinstance(field, str) and not (is_full and self.values[name]):
                self.values[name].append(_Value(field[:_SAMPLED_CHARACTERS], file, list_number))

    def _add_lists(self, fields: Json, file: Path) -> None:
        for name, field in fields.items():
            if isinstance(field, list) and name in self.values:
                if name not in self.lists:
                    self.lists[name] = Outline(self._depth + 1)
                for element in field:
                    if isinstance(element, dict):
                        self.lists[name].add(without_edge(element), file, self.count)

    @property
    def is_one_per_file(self) -> bool:
        """Whether no file has more than one of the objects."""
        return self.count <= len(self.files)

    @cached_property
    def keys(self) -> set[str]:
        """The fields' column keys."""
        return set(self._keys)

    @cached_property
    def times(self) -> list[str]:
        """The fields that look like times."""
        return [name for name in self.values if self._is_time(name)]

    @cached_property
    def statuses(self) -> list[str]:
        """The fields that are named like a status, other than that of an API's reply."""
        return [
            name
            for name in self.values
            if _STATUS_NAME.search(words(name)) and self.texts(name) - _REPLY_VALUES
        ]

    @cached_property
    def own_fields(self) -> list[str]:
        """The filled fields that say more than where a page stands among the other pages."""
        telling = self.statuses if self.is_one_per_file else self.statuses + self.times
        return [
            name
            for name in self.values
            if name in telling
            or (self.texts(name) - _REPLY_VALUES and not _PAGING_NAME.search(words(name)))
        ]

    @cached_property
    def ids(self) -> list[str]:
        """The filled fields that are named like an id."""
        return [
            name for name, values in self.values.items() if values and _ID_NAME.search(words(name))
        ]

    @property
    def likely_ids(self) -> list[str]:
        """The `ids`, or else the first field, where most tables have theirs."""
        return self.ids or self.own_fields[:1]

    def texts(self, name: str) -> set[str]:
        """A field's sampled texts, in lower case."""
        return {value.text.lower() for value in self.values[name]}

    def varies(self, name: str) -> bool:
        """Whether the field has more than one value, or may have beyond the sample."""
        return len(self.texts(name)) > 1 or self._sampled_count >= _SAMPLED_FIELDS

    def repeats_in_a_file(self, name: str) -> bool:
        """Whether two objects of one file have the same value in this field."""
        return len({(text, file) for text, file, _ in self.values[name]}) < len(self.values[name])

    def repeats_in_a_list(self, name: str) -> bool:
        """Whether two objects of one list have the same value in this field."""
        return len(set(self.values[name])) < len(self.values[name])

    def with_inner(self) -> Iterator["Outline"]:
        """This outline, and those of all the lists within it."""
        yield self
        for inner in self.lists.values():
            yield from inner.with_inner()

    def _is_time(self, name: str) -> bool:
        form = _LONG_NUMBER if _TIME_NAME.search(words(name)) else _DATE
        return any(form.match(value.text) for value in self.values[name])
