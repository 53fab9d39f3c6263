"""Choosing a lookup's columns by what they hold."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

import pyarrow as pa

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.lookups.lookup import ID_NAMES, NAME_NAMES, Lookup
from dagster_pipeline.storage.connections import connect
from dagster_pipeline.storage.spellings import spelling_key

Key = Callable[[str], str]  # What the spellings of one id share.
PARENT_TABLE = "task"  # In ServiceNow, a table with no choices of its own has this one's.
_PROCESS_NAMES = ("process", "table", "tablename", "name")


@dataclass(frozen=True)
class Columns:
    """The columns of the id, of the name, and of the process whose status it is, if it has one."""

    id: str
    name: str
    process: str | None


def spelling_keys(texts: Iterable[str]) -> Key:
    """For each of these texts, the key by which dbt will match it."""
    with connect() as connection:
        connection.register("texts", pa.table({"text": pa.array(set(texts), pa.string())}))
        keys = connection.execute(f"select text, {spelling_key('text')} from texts").fetchall()
    return dict(keys).__getitem__


def choose_columns(
    lookup: Lookup,
    statuses: Collection[str],
    key: Key,
    *,
    source_column: str | None,
    processes: Collection[str],
) -> Columns | None:
    """None if no column holds any of the source's statuses as an id.

    `source_column` is the source's column for its `processes`, if it has one.
    """
    # In ServiceNow's sys_choice, `name` is the table and `label` the text.
    if all(map(lookup.named, ("element", "value", "label"))):
        table_column = next(iter(lookup.named("name")), None)
        return Columns(lookup.named("value")[0], lookup.named("label")[0], table_column)
    status_keys = set(map(key, statuses))
    id_columns = _id_columns(lookup, status_keys, key)
    choices = [
        (id_column, name_column)
        for id_column in id_columns
        if (name_column := _name_column(lookup, id_column, processes))
    ]
    if not choices:
        return None
    _refuse_disagreement(lookup, choices, status_keys, key)
    id_column, name_column = choices[0]
    process_columns = [
        column
        for column in lookup.named(*filter(None, [source_column]), *_PROCESS_NAMES)
        if column != name_column and _holds_any(lookup, column, [*processes, PARENT_TABLE])
    ]
    return Columns(id_column, name_column, next(iter(process_columns), None))


def _id_columns(lookup: Lookup, status_keys: set[str], key: Key) -> list[str]:
    """The candidates that hold the most of the statuses. Those with a usual name win a draw."""
    # A source whose statuses are names already must not have them turned into something else.
    name_columns = lookup.named("name", "label")
    if not name_columns and lookup.named(*ID_NAMES):
        name_columns = lookup.named("status")
    counts = {
        column: len(status_keys.intersection(map(key, lookup.texts(column))))
        for column in lookup.id_candidates()
        if column not in name_columns
    }
    best = [column for column, count in counts.items() if 0 < count == max(counts.values())]
    return [column for column in best if column in lookup.named(*ID_NAMES)] or best


def _name_column(lookup: Lookup, id_column: str, processes: Collection[str]) -> str | None:
    """The likeliest candidate that tells the ids apart."""
    candidates = [
        column
        for column in lookup.name_candidates()
        if column != id_column
        and (column in lookup.named(*NAME_NAMES) or not all(map(str.isdigit, lookup.texts(column))))
    ]
    if labels := lookup.named("label"):
        # Beside a label, a name that says less is that of a table or a group.
        label_count = len(lookup.texts(labels[0]))
        for column in lookup.named("name"):
            if len(lookup.texts(column)) < label_count or _holds_any(lookup, column, processes):
                candidates.remove(column)
    telling = [column for column in candidates if len(lookup.texts(column)) > 1]
    return next(iter(telling or candidates), None)


def _holds_any(lookup: Lookup, column: str, texts: Collection[str]) -> bool:
    return not set(map(str.lower, texts)).isdisjoint(map(str.lower, lookup.texts(column)))


def _refuse_disagreement(
    lookup: Lookup, choices: list[tuple[str, str]], status_keys: set[str], key: Key
) -> None:
    def names(id_column: str, name_column: str) -> set[tuple[str, str | None]]:
        pairs = {(key(text), row[name_column]) for row in lookup.rows if (text := row[id_column])}
        return {pair for pair in pairs if pair[0] in status_keys}

    for other in choices[1:]:
        if names(*other) != names(*choices[0]):
            raise InputError(
                f"In the lookup {lookup.name}, both {choices[0][0]!r} and {other[0]!r} hold the "
                "source's statuses, and they give them different names. Remove the wrong column."
            )
