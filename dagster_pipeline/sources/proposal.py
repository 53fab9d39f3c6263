"""A settings file for a source: what its headers settle, and best guesses from its first rows."""

import re
import textwrap
from collections import defaultdict
from pathlib import Path
from typing import Any

import yaml

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.loading import to_yaml
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.choices import Peek, choose, wanted_names
from dagster_pipeline.sources.containers import open_source

_DATE = re.compile(
    r"\s*(\d{1,4}[-/. ]\w{1,9}[-/. ,]+\d{1,4}|[A-Za-z]{3,9},? \d{1,2}|1\d{9}(\d{3})?$)"
)
_COMMENTS = {
    "shape": "events, intervals, snapshots or current",
    "id": "the object",
    "status": "the status that it got",
    "time": "when",
    "order": "orders rows that have the same time",
    "weight": "an amount",
    "actor": "the object's owner",
}


def propose(settings: Settings, folder: Path) -> str:
    """The text of a settings file in `folder`."""
    peek = Peek(open_source(settings, wanted_names(settings))[0])
    given = yaml.safe_load(to_yaml(settings))
    if settings.out == Settings.model_fields["out"].default.absolute():
        del given["out"]
    values = given | choose(peek, settings)
    if not any(map(peek.values, peek.table.columns)):
        raise InputError(f"{settings.source_name} has no rows.")
    guessed = _guess(peek, values)
    is_plain = "customer" in values and "status" not in values  # A table of purchases.
    if is_plain:
        guessed = {role: name for role, name in guessed.items() if role == "time"}
    if "shape" not in given and values["shape"] == "events" and "id" in values | guessed:
        guessed |= _shape(peek, values | guessed)
    values |= guessed

    def relative(path: str) -> str:
        return str(Path(path).relative_to(folder)) if Path(path).is_relative_to(folder) else path

    sources = [relative(path) for path in settings.source]
    values |= {"source": sources if len(sources) > 1 else sources[0]}
    values |= {
        name: relative(values[name]) for name in ("out", "schema", "lookup") if name in values
    }
    columns = textwrap.wrap(f"Columns: {', '.join(peek.table.columns)}", 96, max_lines=6)
    lines = [f"# {line}" for line in columns]
    for name in dict.fromkeys(["source", "preset", "shape", "id", "status", "time", *values]):
        if name in values:
            comment = "; ".join(filter(None, [_COMMENTS.get(name), "a guess" * (name in guessed)]))
            lines.append(_line(name, values[name]) + f"  # {comment}" * bool(comment))
        elif name not in ("preset", *("id", "status") * is_plain) and (
            name != "time" or values["shape"] != "current"
        ):
            lines.append(f"{name}:  # {_COMMENTS[name]}; fill this in")
    lines.append("# Optional:")
    for role in ("order", "weight", "actor"):
        if role not in values and (
            found := [name for name in peek.like(role) if name not in values.values()]
        ):
            lines.append(f"# {_line(role, found[0])}  # {_COMMENTS[role]}")
    lines.append("# timezone: Europe/Berlin  # for times without an offset; the default is UTC")
    lines.append("# terminal: [Done]  # endings, beside those that are inferred")
    return "\n".join(lines) + "\n"


def _line(name: str, value: Any) -> str:
    text = yaml.safe_dump({name: value}, default_flow_style=True, allow_unicode=True, width=10**6)
    return text.strip()[1:-1]


def _guess(peek: Peek, known: dict[str, Any]) -> dict[str, str]:
    """For each missing role, the column that behaves most like it. Telling names go first."""
    columns = {name: list(filter(None, peek.values(name))) for name in peek.table.columns}
    columns = {name: own for name, own in columns.items() if own and name not in known.values()}
    dates = [
        name
        for name, own in columns.items()
        if sum(map(bool, map(_DATE.match, own))) > 0.8 * len(own)
    ]
    others = [name for name in columns if name not in dates]

    def variety(name: str) -> int:
        return len(set(columns[name]))

    guessed = {}
    if "id" not in known and others:
        named = peek.like("id")
        guessed["id"] = max(
            others,
            key=lambda name: (name in named, peek.repeats(name), name == others[0], variety(name)),
        )
    if "time" not in known and dates and known["shape"] != "current":
        guessed["time"] = max(dates, key=variety)
    statuses = [name for name in others if name != guessed.get("id") and 1 < variety(name) <= 300]
    if "status" not in known and statuses:
        named = peek.like("status")
        guessed["status"] = max(
            statuses, key=lambda name: (name in named, not columns[name][0].isdigit())
        )
    if "order" not in known and len(found := peek.like("order")) == 1:
        guessed["order"] = found[0]
    return guessed


def _shape(peek: Peek, values: dict[str, Any]) -> dict[str, str]:
    ids = peek.values(peek.named(values["id"]) or peek.table.columns[0])
    times = peek.values(time) if (time := peek.named(values.get("time", ""))) else []
    if not times or (
        len(ids) >= 20 and len(set(ids)) == len(ids) and len(set(times)) > len(ids) / 10
    ):
        return {"shape": "current"} if len(set(ids)) == len(ids) < 5000 or not times else {}
    by_time = defaultdict(set)
    for object_id, moment in zip(ids, times, strict=True):
        by_time[moment].add(object_id)
    is_periodic = len(ids) >= 20 and sum(map(len, by_time.values())) >= 0.5 * len(by_time) * len(
        set(ids)
    )
    return {"shape": "snapshots"} if is_periodic else {}
