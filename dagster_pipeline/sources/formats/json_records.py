"""JSON and JSON Lines. A source's files are opened together, since one page tells too little."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from dagster_pipeline.errors import InputError, nearest
from dagster_pipeline.sources.formats import json_layout
from dagster_pipeline.sources.formats.json_layout import Level, Wishes
from dagster_pipeline.sources.formats.json_objects import (
    Json,
    check_not_failure,
    is_json_lines,
    read_objects,
)
from dagster_pipeline.sources.formats.json_outline import Outline
from dagster_pipeline.sources.formats.json_rows import Header, Row, RowMaker
from dagster_pipeline.sources.formats.table import Table, some_names
from dagster_pipeline.sources.formats.text_rows import text_table
from dagster_pipeline.sources.systems import jira
from dagster_pipeline.sources.systems.jira_replies import Replies

_MOST_KINDS = 20  # Beyond so many, the objects' fields vary too much to tell kinds apart.
_OBJECTS_TRIED_FOR_JIRA = 100  # In each file. A few empty pages may come first.

_Objects = Callable[[Path], Iterable[Json]]  # Gives a file's outermost objects.


@dataclass(eq=False)
class _Kind:
    """Outermost objects that have most of their fields in common with the first of them."""

    first_fields: frozenset[str]
    outline: Outline = field(default_factory=Outline)


def open_json(paths: Sequence[Path], encoding: str, wishes: Wishes) -> dict[Path, Table]:
    """A table for each file that has records. Jira's replies make one table, under the first file.

    Every file is read to its end, since any record may have a field that no other has. A lone
    .json file is then in memory, and its rows are taken at once. Others are read again for theirs.
    """
    is_whole = len(paths) == 1 and not is_json_lines(paths[0])
    kept = list(read_objects(paths[0], encoding)) if is_whole else []

    def objects(path: Path) -> Iterable[Json]:
        return kept if is_whole else read_objects(path, encoding)

    kinds, replies = _survey(paths, objects)
    is_jira = bool(replies.files)
    _check_list_name(kinds, wishes, paths[0], is_jira=is_jira)
    beside_jira = [kind for kind in kinds if is_jira and not _is_log(kind.outline)]
    levels = {
        kind: json_layout.choose_levels(kind.outline, wishes, min(kind.outline.files).name)
        for kind in kinds
        if kind not in beside_jira
    }
    tables = {}
    for path in paths:
        file_levels = {
            kind: way for kind, way in levels.items() if way and path in kind.outline.files
        }
        if file_levels and path in replies.files:
            raise InputError(f"{path} mixes Jira's issues with other records. Save them apart.")
        if file_levels:
            tables[path] = _record_table(path, objects, kinds, file_levels, wishes, is_whole)
    if is_jira:
        tables[next(iter(replies.files))] = _jira_table(replies, beside_jira)
    return tables


def _survey(paths: Sequence[Path], objects: _Objects) -> tuple[list[_Kind], Replies]:
    """The one pass that opening takes. It keeps what Jira's replies say, and outlines the rest."""
    kinds: list[_Kind] = []
    replies = Replies()
    for path in paths:
        is_jira = False
        for number, value in enumerate(objects(path)):
            if (is_jira or number < _OBJECTS_TRIED_FOR_JIRA) and replies.add(value, path):
                is_jira = True
            elif value:
                if is_jira or number == 0:
                    check_not_failure(value, path)
                kind = _kind_of(value, kinds)
                if kind is None:
                    check_not_failure(value, path)
                    kind = _Kind(frozenset(value))
                    kinds.append(kind)
                kind.outline.add(value, path)
    return kinds, replies


def _kind_of(value: Json, kinds: Sequence[_Kind]) -> _Kind | None:
    for kind in kinds:
        shared_count = len(kind.first_fields.intersection(value))
        if 2 * shared_count > min(len(kind.first_fields), len(value)):
            return kind
    return kinds[-1] if len(kinds) >= _MOST_KINDS else None


def _check_list_name(kinds: Sequence[_Kind], wishes: Wishes, path: Path, *, is_jira: bool) -> None:
    name = wishes.list_name
    if name is None or name == json_layout.RECORDS_THEMSELVES or is_jira:
        return
    known = [list_path for kind in kinds for list_path in json_layout.list_paths(kind.outline)]
    if not any(json_layout.is_named(list_path, name) for list_path in known):
        raise InputError(
            f"{path.name} has no list {name!r} (--table).{nearest(name, known)} "
            f"Lists found: {', '.join(known) or 'none'}"
        )


def _is_log(outline: Outline) -> bool:
    """Whether objects beside Jira's issues have statuses, and are not its boards or sprints."""
    outlines = list(outline.with_inner())
    return any(inner.statuses for inner in outlines) and not any(
        "self" in inner.values for inner in outlines
    )


def _record_table(
    path: Path,
    objects: _Objects,
    kinds: Sequence[_Kind],
    levels: dict[_Kind, list[Level]],
    wishes: Wishes,
    is_whole: bool,
) -> Table:
    header = Header()
    makers = {kind: RowMaker(way, wishes, header) for kind, way in levels.items()}

    def rows() -> Iterator[Row]:
        for value in objects(path):
            kind = kinds[0] if len(kinds) == 1 else _kind_of(value, kinds)
            if kind in makers:
                yield from makers[kind].rows(value, path)

    notes = [note for way in levels.values() for note in _notes(way, wishes)]
    has_no_rows = not any(
        path in level.outline.files for way in levels.values() for level in way if not level.is_page
    )
    table = text_table(path.name, header.names, rows, is_kept=is_whole)
    return replace(table, notes=notes, has_no_rows=has_no_rows)


def _notes(levels: list[Level], wishes: Wishes) -> Iterator[str]:
    if wishes.list_name or wishes.is_live_table:
        return
    for level in levels:
        if level.list_name and not level.is_page:
            yield f"Each entry of the list {level.list_name!r} is read as a row."
    for name in json_layout.unread_logs(levels):
        yield f"The list {name!r} has statuses and times too. To read it instead, add --table {name}."


def _jira_table(replies: Replies, others: Sequence[_Kind]) -> Table:
    columns, rows, notes = jira.table_of(replies)
    passed_over = {file for kind in others for file in kind.outline.files} - replies.files.keys()
    if passed_over:
        names = some_names(sorted(file.name for file in passed_over))
        notes.append(f"There are no Jira issues in {names}.")
    name = some_names([file.name for file in replies.files], most=1)
    return replace(text_table(name, columns, lambda: rows, is_kept=True), notes=notes)
