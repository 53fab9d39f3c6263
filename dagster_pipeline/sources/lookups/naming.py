"""Which name, and which pipeline, a lookup gives each of the source's statuses."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.lookups.columns import (
    PARENT_TABLE,
    Columns,
    Key,
    choose_columns,
    spelling_keys,
)
from dagster_pipeline.sources.lookups.lookup import Lookup, Row
from dagster_pipeline.sources.lookups.pipelines import pipelines_by_id
from dagster_pipeline.sources.values.texts import TRUE_TEXTS
from dagster_pipeline.storage.spellings import column_key
from python_models.wording import counted

_MOST_LISTED = 5  # In a message.
_TABLE_COLUMNS = ("tablename", "table", "sysclassname")  # Of a source whose processes are tables.
_STATE_FIELDS = ("state", "incident_state", "problem_state")  # ServiceNow keeps them in step.
_FIRST_LANGUAGE = "en"  # ServiceNow has every choice in it, and only some in others.


@dataclass
class Usage:
    """The statuses in one process's rows, and the fields that they come from, in lower case."""

    statuses: set[str] = field(default_factory=set)
    fields: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Naming:
    """What a lookup says of a source.

    Attributes:
        names: Each (process, id, name). A process of None stands for all.
        pipelines: The process of each status, if the lookup is to split the source.
        notes: What the user should know.
    """

    names: Sequence[tuple[str | None, str, str]] = ()
    pipelines: Mapping[str, str] = field(default_factory=dict)
    notes: Sequence[str] = ()


def match_lookup(lookup: Lookup, usage: Mapping[str, Usage], settings: Settings) -> Naming:
    """Refuses a lookup that fits none of the statuses, gives one two names, or gives all one."""
    statuses = {status for used in usage.values() for status in used.statuses}
    candidates = [*lookup.id_candidates(), *lookup.name_candidates()]
    key = spelling_keys(statuses.union(*map(lookup.texts, candidates)))
    processes = list(usage) if settings.process else []
    columns = choose_columns(
        lookup, statuses, key, source_column=settings.process, processes=processes
    )
    if columns is None:
        return _without_match(lookup, statuses, key, settings)
    are_tables = column_key(settings.process or "") in _TABLE_COLUMNS
    namer = _Namer(lookup, columns, key, are_tables=are_tables)
    names = {process: namer.names(process, used) for process, used in usage.items()}
    found = {
        (process, status): names[process].get(key(status))
        for process, used in usage.items()
        for status in used.statuses
    }
    if not any(found.values()):
        return _without_match(lookup, statuses, key, settings)
    if len(set(map(key, statuses))) > 1 and len(set(found.values())) == 1:
        raise InputError(
            f"The lookup {lookup.name} gives every status the same name, "
            f"{next(iter(found.values()))!r}. Put the names in a column called name."
        )
    # A live table's records are kept by process, so its processes must stay as they are.
    may_split = not settings.process and settings.shape != "current"
    pipelines = pipelines_by_id(lookup, columns.id, key) if may_split else {}
    is_by_process = bool(settings.process and (columns.process or lookup.named("element")))
    rows = {
        (process if is_by_process else None, id_key, name)
        for process in names
        for id_key, name in names[process].items()
    }
    unnamed = {status for (_, status), name in found.items() if name is None}
    return Naming(
        names=sorted(rows, key=str),
        pipelines={
            status: pipelines[key(status)] for status in statuses if key(status) in pipelines
        },
        notes=_unnamed_notes(lookup, unnamed - lookup.texts(columns.name)),
    )


class _Namer:
    """Picks, of the lookup's rows for one id, the one that applies to a process."""

    def __init__(self, lookup: Lookup, columns: Columns, key: Key, *, are_tables: bool) -> None:
        self.lookup, self.columns, self.key, self.are_tables = lookup, columns, key, are_tables
        self.rows = [row for row in lookup.rows if row[columns.id] and row[columns.name]]
        self.elements = lookup.named("element")
        self.languages = lookup.named("language", "locale")
        self.domains = lookup.named("sys_domain", "sys_domain.value", "sys_domain_value")
        self.retired_flags = lookup.named("inactive", "archived", "is_deleted", "_fivetran_deleted")
        self.language_counts = Counter(_cell(row, self.languages) for row in self.rows)

    def names(self, process: str, used: Usage) -> dict[str, str]:
        """The names by the ids' keys. An id with two names is refused if the process uses it."""
        used_keys = set(map(self.key, used.statuses))
        rows_by_id = defaultdict(list)
        for row in self._of_tables(self._of_fields(used.fields), process, used_keys):
            rows_by_id[self._id_key(row)].append(row)
        names = {}
        for id_key, rows in rows_by_id.items():
            ranks = [self._rank(row, process, used.fields) for row in rows]
            best_rank = min(ranks)
            best = [row for row, rank in zip(rows, ranks, strict=True) if rank == best_rank]
            name, *others = sorted({str(row[self.columns.name]) for row in best})
            other = next((text for text in others if self.key(text) != self.key(name)), None)
            if other is None:
                names[id_key] = name
            elif id_key in used_keys:
                raise InputError(
                    f"The lookup gives the id {best[0][self.columns.id]!r} two names: {name!r} and "
                    f"{other!r}. Keep only the rows for the source's table and field. If each "
                    "process has its own names, give --process, and the lookup a column process."
                )
        return names

    def _of_fields(self, fields: Collection[str]) -> list[Row]:
        """The rows about these fields, if the lookup has the choices of several."""
        wanted = set(fields)
        elements = {_cell(row, self.elements) for row in self.rows}
        if not self.elements or (len(elements) == 1 and not wanted & set(_STATE_FIELDS)):
            return self.rows
        if wanted & set(_STATE_FIELDS) or not wanted & elements:
            wanted.update(_STATE_FIELDS)
        return [row for row in self.rows if _cell(row, self.elements) in wanted]

    def _of_tables(self, rows: list[Row], process: str, used_keys: set[str]) -> list[Row]:
        """The process's own rows and those it inherits, or else the tables' that fit it best."""
        if self.columns.process is None:
            return rows
        by_table = defaultdict(list)
        for row in rows:
            by_table[self._table(row)].append(row)
        if self.are_tables or process.lower() in by_table or "" in by_table:
            tables = {process.lower(), PARENT_TABLE, ""}
        else:
            counts = {
                table: len(used_keys.intersection(map(self._id_key, table_rows)))
                for table, table_rows in by_table.items()
            }
            tables = {table for table, count in counts.items() if count == max(counts.values())}
        return [row for row in rows if self._table(row) in tables]

    def _rank(self, row: Row, process: str, fields: Collection[str]) -> tuple[object, ...]:
        """The row with the lowest rank gives the name."""
        language = _cell(row, self.languages)
        return (
            self._table(row) != process.lower(),
            _cell(row, self.elements) not in fields,
            language != _FIRST_LANGUAGE,
            -self.language_counts[language],
            language,
            any(_cell(row, [flag]) in TRUE_TEXTS for flag in self.retired_flags),
            _cell(row, self.domains) != "global",
        )

    def _id_key(self, row: Row) -> str:
        return self.key(str(row[self.columns.id]))

    def _table(self, row: Row) -> str:
        return _cell(row, [self.columns.process] if self.columns.process else [])


def _cell(row: Row, columns: Sequence[str]) -> str:
    """The row's text in the first of these columns, if there is one, in lower case."""
    return (row[columns[0]] or "").lower() if columns else ""


def _without_match(lookup: Lookup, statuses: set[str], key: Key, settings: Settings) -> Naming:
    """No status is an id. That does no harm if they are names already."""
    names = {key(text) for column in lookup.name_candidates() for text in lookup.texts(column)}
    if not statuses or names.intersection(map(key, statuses)):
        return Naming(notes=[f"The lookup {lookup.name} is not needed: the statuses are names."])
    message = (
        f"The lookup {lookup.name} names none of the source's statuses, such as "
        f"{_examples(statuses)}. It needs a row for each, with the columns id and name. "
        f"Columns found: {', '.join(lookup.columns)}"
    )
    if settings.shape == "current":  # Today's rows may have few of the statuses.
        return Naming(notes=[message])
    raise InputError(message)


def _unnamed_notes(lookup: Lookup, unnamed: Collection[str]) -> list[str]:
    if not unnamed:
        return []
    count = counted(len(unnamed), "status", "statuses")
    return [f"The lookup {lookup.name} has no name for {count}: {_examples(unnamed)}."]


def _examples(statuses: Collection[str]) -> str:
    shown = ", ".join(map(repr, sorted(statuses)[:_MOST_LISTED]))
    return shown + (" and more" if len(statuses) > _MOST_LISTED else "")
