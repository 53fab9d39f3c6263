"""Which objects in JSON are the rows: the outermost ones, or those in a list within them.

An object with a list of objects is one of three things.

- A page, such as {"total": 2, "data": [...]}. Its records are the rows, and it is none itself.
- A parent, such as {"id": 1, "history": [...]}. Each entry is a row, with the parent's fields.
- A record, such as {"order": 1, "status": "New", "at": ..., "items": [...]}. It is one row.

One object often cannot tell which it is, so the outline of all of them decides.
"""

import re
from dataclasses import dataclass

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.formats.json_outline import Outline
from dagster_pipeline.sources.values.words import words
from dagster_pipeline.storage.spellings import column_key

RECORDS_THEMSELVES = "."  # As the setting `table`.
# These are searched for in the `words` of a list's name.
_HISTORY_NAME = re.compile(
    r"hist|verlauf|timeline|changelog|\b(changes|transitions|events|logs?|audits?|trail|statuses)\b"
)
_STATUS_LIST_NAME = re.compile(r"status|state|stage|phase")
_PAGE_NAME = re.compile(r"\b(issues|records|results?|data|rows|items|values?|edges|nodes|hits)$")
_ASIDE_NAME = re.compile(r"\b(errors|warnings|links|columns|fields)$")
_CHANGE_NAME = re.compile(r"\b(field|value)")  # Of an entry's field.
_LEAST_PAGE_SIZE = 10  # APIs give at least so many records to a page.
_MOST_LISTS_NAMED = 10  # In a message.


@dataclass(frozen=True)
class Wishes:
    """What the settings say of the rows that the user expects.

    Attributes:
        list_name: The list that holds the rows, or `RECORDS_THEMSELVES`.
        column_keys: The keys of all the columns that the settings name.
        event_keys: Those of the columns named for a status or a time.
        is_live_table: There is to be a row for each object, not one for each change.
    """

    list_name: str | None = None
    column_keys: frozenset[str] = frozenset()
    event_keys: frozenset[str] = frozenset()
    is_live_table: bool = False


@dataclass(frozen=True)
class Level:
    """The objects at one step on the way to the rows. The last level has no `list_name`."""

    outline: Outline
    list_name: str | None = None
    is_page: bool = False


def choose_levels(outline: Outline, wishes: Wishes, file_name: str) -> list[Level]:
    """The way from the outermost objects to the rows. It is empty if all of them are empty pages."""
    if outline.lists and not (outline.own_fields or _filled_lists(outline)):
        return []
    name = _list_with_rows(outline, wishes, file_name)
    if name is None:
        return [Level(outline)]
    level = Level(outline, name, _is_page(outline, name, wishes))
    inner = outline.lists[name]
    return [level, *(choose_levels(inner, wishes, file_name) or [Level(inner)])]


def is_history_name(list_name: str) -> bool:
    """Whether a list is named like a history."""
    return bool(_HISTORY_NAME.search(words(list_name)))


def list_paths(outline: Outline) -> list[str]:
    """The dotted names of all the lists of objects, however deep."""
    return [
        path
        for name, inner in _filled_lists(outline).items()
        for path in (name, *(f"{name}.{inner_path}" for inner_path in list_paths(inner)))
    ]


def is_named(list_path: str, list_name: str) -> bool:
    """Whether the user's name for a list is its dotted path, or the end of that."""
    path, name = f".{column_key(list_path)}", f".{column_key(list_name)}"
    return path.endswith(name) or name.endswith(path)


def unread_logs(levels: list[Level]) -> list[str]:
    """The lists whose entries have a status and a time, and yet are not the rows."""
    return [
        name
        for level in levels
        for name, inner in level.outline.lists.items()
        if name != level.list_name and inner.statuses and inner.times
    ]


def _filled_lists(outline: Outline) -> dict[str, Outline]:
    return {name: inner for name, inner in outline.lists.items() if inner.count}


def _list_with_rows(outline: Outline, wishes: Wishes, file_name: str) -> str | None:
    lists = _filled_lists(outline)
    if wishes.list_name:
        for name, inner in lists.items():
            paths = [name, *(f"{name}.{path}" for path in list_paths(inner))]
            if any(is_named(path, wishes.list_name) for path in paths):
                return name
    ranks = {name: _rank(outline, name, wishes) for name in lists}
    verdicts = {name: _holds_rows(outline, name, wishes) for name in lists}
    fitting = [name for name, verdict in verdicts.items() if verdict]
    if not fitting:
        for name, verdict in verdicts.items():
            if verdict is None:
                raise InputError(
                    f"The records of {file_name} have a status, and so do the entries of their "
                    f"list {name!r}. If that list is each record's history, add --table {name}. "
                    f"To read a row for each record, add --table {RECORDS_THEMSELVES}"
                )
        return None
    best_rank = max(ranks[name] for name in fitting)
    best = [name for name in fitting if ranks[name] == best_rank]
    if len(best) > 1:
        raise InputError(
            f"{file_name} has several lists that could hold the rows: "
            f"{', '.join(best[:_MOST_LISTS_NAMED])}. Choose one with --table."
        )
    return best[0]


def _rank(outline: Outline, name: str, wishes: Wishes) -> tuple[int, ...]:
    """How much a list looks like the log, by the most telling signs first."""
    inner = outline.lists[name]
    has_time, has_status = _has_time(inner), _has_status(inner)
    return (
        len(wishes.event_keys & _inner_keys(outline, name)),
        not _ASIDE_NAME.search(words(name)),
        has_time and is_history_name(name) and bool(_STATUS_LIST_NAME.search(words(name))),
        has_time and has_status,
        has_time and is_history_name(name),
        bool(_PAGE_NAME.search(words(name))),
        has_status,
        has_time,
    )


def _holds_rows(outline: Outline, name: str, wishes: Wishes) -> bool | None:
    """Whether the rows are in this list, rather than the objects that have it. None if in doubt."""
    if not outline.own_fields:
        return True
    named_outside = wishes.event_keys & outline.keys
    named_inside = wishes.event_keys & _inner_keys(outline, name)
    if named_inside - named_outside:
        return True
    if named_outside - named_inside:
        return False
    if not outline.statuses:
        return _is_within_page_or_parent(outline, name)
    # A status and an id that never vary, around a whole log, are those of an export or of a job.
    is_constant = not any(map(outline.varies, outline.statuses + outline.ids))
    if is_constant and _is_whole_log(outline.lists[name]):
        return True
    if wishes.is_live_table or wishes.list_name:
        return False
    return _is_history(outline, name)


def _is_within_page_or_parent(outline: Outline, name: str) -> bool:
    """Whether a list holds the rows, in objects that have no field named like a status."""
    inner = outline.lists[name]
    # The entries have no time of their own if they are the changes of one edit.
    has_changes = any(_CHANGE_NAME.search(words(field)) for field in inner.values)
    if is_history_name(name) and (_has_time(inner) or _has_status(inner) or has_changes):
        return True
    if not outline.times:
        is_plain_page = outline.is_one_per_file and bool(_PAGE_NAME.search(words(name)))
        return _has_time(inner) or _has_status(inner) or is_plain_page
    if any(map(outline.repeats_in_a_file, outline.ids[:1])):  # They are events.
        return False
    is_large = outline.is_one_per_file or inner.count >= _LEAST_PAGE_SIZE * outline.count
    return _has_status(inner) or (_has_time(inner) and is_large)


def _is_history(outline: Outline, name: str) -> bool | None:
    """Whether a list in objects that have a status is the history of that status."""
    inner = outline.lists[name]
    has_same_statuses = any(
        outline.texts(status) & inner.texts(field)
        for status in outline.statuses
        for field in inner.values
    )
    is_named_so = is_history_name(name)
    if not inner.times or not (has_same_statuses or (is_named_so and inner.statuses)):
        return False
    if not outline.times:
        return True
    # Objects with a status, a time and an id that repeats are the events themselves. Beside a
    # history of the same statuses only the first id tells: a customer's may repeat in any table.
    ids = outline.likely_ids
    if any(map(outline.repeats_in_a_file, ids[:1] if is_named_so and has_same_statuses else ids)):
        return False
    return True if is_named_so else None


def _is_page(outline: Outline, name: str, wishes: Wishes) -> bool:
    """Whether the objects that have the list say nothing of the rows in it."""
    inner, own_fields = outline.lists[name], outline.own_fields
    if (wishes.column_keys & outline.keys) - _inner_keys(outline, name):
        return False
    if not any(deeper.ids for deeper in inner.with_inner()):
        if _PAGE_NAME.search(words(name)) and not any(map(outline.varies, own_fields)):
            return _has_time(inner) or not outline.times
        return not (own_fields or outline.ids)
    if not own_fields:
        return True
    own_times = set(own_fields).intersection(outline.times)
    if set(own_fields).intersection(outline.ids) or (own_times and not _has_time(inner)):
        return False
    if outline.is_one_per_file:
        return not is_history_name(name) or outline.count == 1
    return not any(outline.varies(field) for field in own_fields if field not in own_times)


def _inner_keys(outline: Outline, name: str) -> set[str]:
    """The keys of the fields in a list, however deep, with and without the list's name in front."""
    inner = outline.lists[name]
    keys = {column_key(prefix + field) for field in inner.values for prefix in ("", f"{name}.")}
    return keys.union(*(_inner_keys(inner, inner_name) for inner_name in inner.lists))


def _has_time(outline: Outline) -> bool:
    return any(inner.times for inner in outline.with_inner())


def _has_status(outline: Outline) -> bool:
    return any(inner.statuses for inner in outline.with_inner())


def _is_whole_log(outline: Outline) -> bool:
    return bool(outline.ids and outline.times and any(map(outline.varies, outline.statuses)))
