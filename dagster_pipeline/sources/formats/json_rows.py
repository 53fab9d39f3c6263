"""The columns and the rows of JSON objects, once the way to the rows has been chosen."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from dagster_pipeline.sources.formats.json_layout import Level, Wishes, is_history_name
from dagster_pipeline.sources.formats.json_objects import (
    Json,
    cell_text,
    check_not_failure,
    flat_fields,
    objects_in,
)
from dagster_pipeline.sources.formats.json_outline import Outline
from dagster_pipeline.sources.values.words import words
from dagster_pipeline.storage.spellings import column_key

Row = list[str | None]

_OLD_VALUE_NAME = re.compile(r"(from|old|prev|previous)\b")


class Header:
    """A file's columns. The spellings of one field share a column, named by the first of them."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self._indexes: dict[str, int] = {}

    def place(self, name: str, *, is_spelling_kept: bool) -> int:
        """The index of this column, which is added if it is new."""
        key = f" {name}" if is_spelling_kept else column_key(name)
        if key not in self._indexes:
            self._indexes[key] = len(self.names)
            self.names.append(name)
        return self._indexes[key]


class RowMaker:
    """Turns outermost objects of one kind into rows. It adds their columns to the header."""

    def __init__(self, levels: Sequence[Level], wishes: Wishes, header: Header) -> None:
        self.levels, self.header = levels, header
        self.indexes = [
            {
                field: header.place(
                    name, is_spelling_kept=column_key(field) in level.outline.distinct_keys
                )
                for field, name in names.items()
            }
            for level, names in zip(levels, _column_names(levels, wishes), strict=True)
        ]
        self.first_entry = _first_entry(levels)

    def rows(self, value: Json, path: Path) -> Iterator[Row]:
        """The rows in one outermost object."""
        return self._rows(value, path, 0, [None] * len(self.header.names))

    def _rows(self, value: Json, path: Path, depth: int, row: Row) -> Iterator[Row]:
        level, indexes = self.levels[depth], self.indexes[depth]
        fields = flat_fields(value, path)
        for name, field in fields.items():
            if name in indexes:
                row[indexes[name]] = field if type(field) is str else cell_text(field, path)
        if level.list_name is None:
            yield row
            return
        entries = list(objects_in(_listed(fields, level.list_name), path))
        if not entries and level.is_page:
            check_not_failure(value, path)
            if any(row):  # The empty page is the history of a parent further out.
                yield row
        elif not entries:
            entries = [{name: fields.get(source) for name, source in self.first_entry.items()}]
        for entry in entries:
            yield from self._rows(entry, path, depth + 1, row.copy())


def _listed(fields: Json, list_name: str) -> object:
    """The list. APIs that grew out of XML write a list of one as that object alone."""
    if list_name in fields:
        return fields[list_name] or None
    prefix = f"{list_name}."
    alone = {
        name.removeprefix(prefix): field
        for name, field in fields.items()
        if name.startswith(prefix)
    }
    return alone or None


def _first_entry(levels: Sequence[Level]) -> dict[str, str]:
    """For a parent with an empty history, which of its fields stand in for those of an entry.

    It has had its status since it was created. If the fields leave that unclear, its row has no
    status, and is counted among the rejected.
    """
    if len(levels) < 2 or levels[-2].is_page:
        return {}
    parent, entry = levels[-2].outline, levels[-1].outline
    statuses = [name for name in entry.statuses if not _OLD_VALUE_NAME.match(words(name))]
    created = [name for name in parent.times if words(name).startswith(("created", "opened"))]
    if all(len(names) == 1 for names in (statuses, entry.times, parent.statuses, created)):
        return {statuses[0]: parent.statuses[0], entry.times[0]: created[0]}
    return {}


def _column_names(levels: Sequence[Level], wishes: Wishes) -> list[dict[str, str]]:
    """For each level, the column of each field. A page's fields have none."""
    names = [
        {}
        if level.is_page
        else {field: field for field in level.outline.values if field != level.list_name}
        for level in levels
    ]
    for depth, level in enumerate(levels[1:], 1):
        list_name = str(levels[depth - 1].list_name)
        for field in names[depth]:
            if column_key(f"{list_name}.{field}") in wishes.column_keys:
                names[depth][field] = f"{list_name}.{field}"
        for parent, parent_names in zip(levels[:depth], names, strict=False):
            _tell_ids_apart(parent, parent_names, level.outline, names[depth])
            _mark_parents_fields(parent.outline, parent_names, level.outline, names[depth], wishes)
    return names


def _tell_ids_apart(
    parent: Level, parent_names: dict[str, str], entry: Outline, entry_names: dict[str, str]
) -> None:
    """Of a parent's id and its entries' that have one name, the object's keeps it, if that is clear."""
    parent_fields = {column_key(name): field for field, name in parent_names.items()}
    for field in entry.ids:
        parent_field = parent_fields.get(column_key(entry_names.get(field, "")))
        if parent_field is None or field in entry.statuses or entry.repeats_in_a_list(field):
            continue
        entry_names[field] = f"{parent.list_name}.{field}"
        if not is_history_name(str(parent.list_name)):
            parent_names[parent_field] = f"parent.{parent_field}"


def _mark_parents_fields(
    parent: Outline,
    parent_names: dict[str, str],
    entry: Outline,
    entry_names: Mapping[str, str],
    wishes: Wishes,
) -> None:
    """Rename the parent's fields that would be taken for the entry's, such as today's status."""
    entry_keys = set(map(column_key, entry_names.values()))
    rivals = [*(parent.statuses if entry.statuses else ()), *(parent.times if entry.times else ())]
    for field, name in parent_names.items():
        key = column_key(name)
        if key in entry_keys or (name in rivals and key not in wishes.column_keys):
            parent_names[field] = f"{name} of parent"
