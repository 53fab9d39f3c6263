"""Filling in the settings that a source's headers leave no doubt about."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import yaml

from dagster_pipeline.errors import InputError, nearest
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.columns import find_column, requested_columns
from dagster_pipeline.sources.events import reading
from dagster_pipeline.sources.table import Table
from dagster_pipeline.storage.connections import connect
from dagster_pipeline.storage.spellings import column_key

PLAIN_NAMES = {"id": "id", "status": "to", "time": "logtime", "from": "from", "weight": "weight"}
_SAMPLE_ROWS = 5000
# Patterns over a header's words, in lower case and joined by single spaces.
PATTERNS = {
    "status": r"(?!(from|old|prev|previous) )(.+ )?(status|state|stage|phase|activity)( name)?|new ?value",
    "from": r"(from|old|prev|previous) (status|state|stage|phase|value)( name)?",
    "time": r"(.+ )?(time|timestamp|date|datetime|at|on|ts|valid from|when|updated|changed|created|modified)",
    "id": r"(?!(user|actor|author|owner|agent|event|row|status|history|audit|log) )(.+ )?(id|key|number|no|nr)"
    r"|ticket|case|issue|order|incident",
    "actor": r"owner|assignee|assigned to|assignment group|resource|team|agent|actor",
    "weight": r"weight|amount|value|total|balance",
    "order": r"seq|sequence|version|sys mod count|event (id|number)",
}
_INTERVAL_ENDS = {
    "valid from": "valid to",
    "effective from": "effective to",
    "entered at": "left at",
}


@cache
def presets() -> dict[str, Any]:
    return yaml.safe_load(Path(__file__).with_name("presets.yml").read_bytes())


def wanted_names(settings: Settings) -> list[str]:
    """Names that would mark a row as the header."""
    signatures = [name for preset in presets().values() for name in preset["signature"]]
    usual = ("status", "state", "timestamp", "date", "activity", "case id")
    return [*requested_columns(settings).values(), *PLAIN_NAMES.values(), *signatures, *usual]


def words(header: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header).lower()))


@dataclass(frozen=True)
class Peek:
    """A source's header and, when asked for, its first rows as text."""

    table: Table

    def named(self, *names: str) -> str | None:
        found = [index for name in names for index in find_column(self.table, name)]
        return self.table.columns[found[0]] if found else None

    def like(self, role: str) -> list[str]:
        return [name for name in self.table.columns if re.fullmatch(PATTERNS[role], words(name))]

    def values(self, name: str) -> list[str | None]:
        return [row[self.table.columns.index(name)] for row in self._rows]

    def repeats(self, name: str) -> bool:
        values = list(filter(None, self.values(name)))
        return len(set(values)) < len(values)

    @cached_property
    def _rows(self) -> list[tuple[str | None, ...]]:
        with connect() as connection, reading(self.table):
            for query in islice(self.table.scan(connection), 1):
                cells = f"select cast(columns('^c\\d+$') as varchar) from ({query} limit {_SAMPLE_ROWS})"
                return list(dict.fromkeys(connection.execute(cells).fetchall()))
        return []


def choose(peek: Peek, settings: Settings) -> dict[str, Any]:
    """The settings to add to the user's. A role that is in doubt stays empty."""
    given = settings.model_dump(by_alias=True)
    chosen = _from_preset(peek, settings)
    chosen = {name: value for name, value in chosen.items() if not given[name]} | (
        {"where": chosen["where"] | settings.where} if "where" in chosen and settings.where else {}
    )

    def offer(role: str, names: list[str | None]) -> None:
        taken = {
            column_key(name)
            for own in ("id", "status", "time", "from", "end", "customer")
            if (name := given[own] or chosen.get(own))
        }
        free = [name for name in names if name and column_key(name) not in taken]
        if len(free) == 1 and not given[role]:
            chosen.setdefault(role, free[0])

    offer(
        "status",
        [peek.named("to")]
        if peek.named("to") and not peek.like("status")
        else [*peek.like("status")],
    )
    offer("time", [peek.named("logtime")])
    if settings.shape in (None, "intervals"):
        by_words = {words(name): name for name in peek.table.columns}
        for start, end in _INTERVAL_ENDS.items():
            if start in by_words and end in by_words and words(given["time"] or start) == start:
                offer("time", [by_words[start]])
                offer("end", [by_words[end]])
    if settings.shape != "current":
        offer("time", [*peek.like("time")])
    is_plain = settings.customer and not (given["status"] or "status" in chosen)
    ids = [] if is_plain else peek.like("id")
    if len(ids) > 1 and not (given["id"] or "id" in chosen):
        # An audit table's own key never repeats, and a live table's must not.
        ids = [name for name in ids if peek.repeats(name) != (settings.shape == "current")] or ids
    offer("id", [peek.named("id")] if peek.named("id") in ids else [*ids])
    status = given["status"] or chosen.get("status", "")
    if settings.shape in (None, "events") and not (given["end"] or "end" in chosen):
        # Beside any other status column, `from` may be a sender or a city.
        offer("from", [peek.named("from")] if column_key(status) == "to" else [])
        offer("from", [*peek.like("from")] if re.match("(to|new) ", words(status)) else [])
    offer("weight", [peek.named("weight")])
    if settings.shape is None and "shape" not in chosen:
        is_snapshot = "snapshot" in words(given["time"] or chosen.get("time", ""))
        has_end = given["end"] or "end" in chosen
        chosen["shape"] = "intervals" if has_end else "snapshots" if is_snapshot else "events"
    return chosen


def as_flags(chosen: dict[str, Any]) -> str:
    """What is worth telling of the choices, as the flags that would make them."""
    plain = PLAIN_NAMES | {"shape": "events"}
    pairs = [
        (name, value)
        for name, value in chosen.items()
        if name != "where" and column_key(value) != plain.get(name)
    ]
    pairs += [
        ("where", f"{column}={value}")
        for column, own in chosen.get("where", {}).items()
        for value in own
    ]
    return " ".join(
        f"--{name} " + (f'"{value}"' if " " in value else value) for name, value in pairs
    )


def _from_preset(peek: Peek, settings: Settings) -> dict[str, Any]:
    name = settings.preset and settings.preset.lower().replace("_", "-")
    if name is None and not (settings.id and settings.status and settings.time and settings.shape):
        fitting = [
            each for each, own in presets().items() if all(map(peek.named, own["signature"]))
        ]
        name = fitting[0] if fitting else None
    if name is None or name == "none":
        return {}
    if name not in presets():
        raise InputError(
            f"Unknown preset {name!r}.{nearest(name, list(presets()))} Presets: {', '.join(presets())}"
        )
    preset = presets()[name]
    columns = {role: peek.named(*names) for role, names in preset["columns"].items()}
    # A preset that was not asked for gives way to a user who reads the table differently.
    if settings.preset is None and any(
        own and columns.get(role) and column_key(own) != column_key(columns[role] or "")
        for role, own in (("status", settings.status), ("time", settings.time))
    ):
        return {}
    filtered = {column_key(column) for column in settings.where}
    where = {
        found: tuple(values)
        for column, values in preset.get("where", {}).items()
        if (found := peek.named(column)) and column_key(found) not in filtered
        if not preset.get("only_if_seen")
        or values[0] in {str(each).lower() for each in peek.values(found)}
    }
    chosen = {"preset": name, "shape": preset.get("shape"), **columns, "where": where}
    return {setting: value for setting, value in chosen.items() if value}
