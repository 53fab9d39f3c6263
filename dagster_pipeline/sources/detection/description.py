"""Telling the user, in sentences, how their source was read."""

from collections.abc import Mapping
from typing import Any

from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.roles import PLAIN_NAMES
from dagster_pipeline.storage.spellings import column_key
from python_models.wording import listed

_ROWS_BY_SHAPE = {
    "events": "a status that an object got",
    "intervals": "a period that an object spent in a status",
    "snapshots": "an object's status on one date",
    "current": "an object's status today",
    "milestones": "one object",
    "activities": "a piece of work",
}
_ROLE_WORDS = {"id": "the object", "status": "the status", "time": "the time", "end": "the end"}
_WORDS_BY_SHAPE = {
    "intervals": _ROLE_WORDS | {"time": "the start"},
    "milestones": {"id": "its id", "status": "its status today"},
}


def describe(settings: Settings, detected: Mapping[str, Any]) -> str:
    """How the completed settings read the source. Empty if nothing was detected that is not plain."""
    plain = PLAIN_NAMES | {"shape": "events"}
    if all(column_key(str(value)) == plain.get(name) for name, value in detected.items()):
        return ""
    shape = settings.shape or "events"
    row = "the start or the end of a piece of work" if settings.lifecycle else _ROWS_BY_SHAPE[shape]
    if not settings.status and shape != "milestones":
        row = "a purchase"
    columns = [
        f"{getattr(settings, role)!r} as {words}"
        for role, words in _WORDS_BY_SHAPE.get(shape, _ROLE_WORDS).items()
        if getattr(settings, role)
    ]
    if settings.milestones:
        columns.append(f"the times in {listed(list(map(repr, settings.milestones)))} as its steps")
    sentences = [f"Each row was read as {row}, with {listed(columns)}."]
    if "working" in detected:
        sentences.append(
            f"In {listed(settings.working)}, {settings.milestones[-1]!r} is only a plan."
        )
    if "deleted" in detected and settings.milestones:
        sentences.append(f"An object that is marked in {settings.deleted!r} counts as deleted.")
    if "process" in detected:
        sentences.append(f"Each value of {settings.process!r} is a process of its own.")
    if "preset" in detected:
        sentences.insert(0, f"The columns are those of the preset {settings.preset}.")
    for column, values in detected.get("where", {}).items():
        kept = listed([repr(value) if value else "empty" for value in values], "or")
        sentences.append(f"Only the rows whose {column!r} is {kept} count.")
    return " ".join(sentences)
