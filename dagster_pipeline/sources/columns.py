"""Matching the settings' column names to a source's header."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations

from dagster_pipeline.errors import InputError, nearest
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.table import Table
from dagster_pipeline.storage.spellings import column_key

ROLES = (
    "id",
    "status",
    "time",
    "from",
    "order",
    "end",
    "deleted",
    "created",
    "process",
    "weight",
    "actor",
)


@dataclass(frozen=True)
class Columns:
    """The header index of each role (id, status, attribute_1, ...) that the source fills."""

    index: dict[str, int]
    notes: list[str] = field(default_factory=list)


def requested_columns(settings: Settings) -> dict[str, str]:
    """The column that the settings name for each role."""
    values = settings.model_dump(by_alias=True)
    roles = {role: values[role] for role in ROLES if values[role] is not None}
    filters = {f"where_{number}": name for number, name in enumerate(settings.where, 1)}
    return roles | settings.numbered_columns() | filters


def required_roles(settings: Settings) -> tuple[str, ...]:
    by_shape = {"current": (), "intervals": ("time", "end")}
    # In a plain table of purchases each row is an object, with one status.
    is_plain = settings.customer and not settings.status and settings.shape == "events"
    return (
        *(() if is_plain else ("id", "status")),
        *by_shape.get(settings.shape or "events", ("time",)),
    )


def find_column(table: Table, name: str) -> list[int]:
    """The columns that go by this name: exactly, or else in another spelling."""
    for names in (table.columns, _told_apart(table.columns)):
        for spell in (str, column_key):
            if found := [index for index, own in enumerate(names) if spell(own) == spell(name)]:
                return found
    return []


def resolve_columns(table: Table, settings: Settings) -> Columns:
    names = requested_columns(settings)
    shown = _told_apart(table.columns)
    columns, faults = Columns({}), []
    for role, name in names.items():
        flag = "--" + role.partition("_")[0]
        if found := find_column(table, name):
            columns.index[role] = found[0]
            if len(found) > 1:
                columns.notes.append(
                    f"{len(found)} columns are named {name!r}, and {flag} reads the first. "
                    f"The next one goes by {shown[found[1]]!r}."
                )
        else:
            faults.append(f"{table.name} has no column {name!r} ({flag}).{nearest(name, shown)}")
    faults += [
        f"Say which column holds the {role}, with --{role}."
        for role in required_roles(settings)
        if role not in names
    ]
    for one, other in combinations(("id", "status", "time", "from", "end"), 2):
        if one in columns.index and columns.index[one] == columns.index.get(other):
            faults.append(f"--{one} and --{other} are the same column, {names[one]!r}.")
    if faults:
        raise InputError("\n".join([*faults, f"Columns found: {', '.join(shown)}"]))
    return columns


def _told_apart(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name}_{seen[name]}")
    return distinct
