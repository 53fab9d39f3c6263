"""Matching the settings' column names to a source's header."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings import Settings, nearest
from dagster_pipeline.sources.table import Table

_REQUIRED = ("id", "status", "time")
_UNFLAGGED = {"id": "id", "status": "to", "time": "logtime", "from": "from", "weight": "weight"}


@dataclass(frozen=True)
class Columns:
    """The header index of each role (id, status, attribute_1, ...) that the source fills."""

    index: dict[str, int]
    notes: list[str] = field(default_factory=list)


def column_key(name: str) -> str:
    """What the spellings of one header share: `Case ID`, `case_id` and `CaseId` are one name."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name).casefold())


def requested_columns(settings: Settings) -> dict[str, str]:
    roles = {
        "id": settings.id,
        "status": settings.status,
        "time": settings.time,
        "from": settings.from_,
        "order": settings.order,
        "process": settings.process,
        "weight": settings.weight,
        "actor": settings.actor,
    } | settings.numbered_columns()
    return {role: name for role, name in roles.items() if name is not None}


def wanted_names(settings: Settings) -> list[str]:
    return list((_UNFLAGGED | requested_columns(settings)).values())


def find_column(table: Table, name: str) -> list[int]:
    """The columns that go by this name: exactly, or else in another spelling."""
    for names in (table.columns, _told_apart(table.columns)):
        for spell in (str, column_key):
            if found := [index for index, own in enumerate(names) if spell(own) == spell(name)]:
                return found
    return []


def resolve_columns(table: Table, settings: Settings) -> Columns:
    requested = requested_columns(settings)
    names = _UNFLAGGED | requested
    if "from" not in requested and column_key(names["status"]) != "to":
        del names["from"]  # Beside any other status column, `from` may be a sender or a city.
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
        elif role in requested:
            faults.append(f"{table.name} has no column {name!r} ({flag}).{nearest(name, shown)}")
        elif role in _REQUIRED:
            faults.append(f"Say which column holds the {role}, with {flag}.")
    for one, other in combinations((*_REQUIRED, "from"), 2):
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
