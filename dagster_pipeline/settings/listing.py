"""The settings as users are told of them, in `--help` and in docs/settings.md."""

from dataclasses import dataclass
from typing import Any

from dagster_pipeline.settings.declaration import Use
from dagster_pipeline.settings.fields import Topic
from dagster_pipeline.settings.model import Settings


@dataclass(frozen=True)
class Entry:
    """One setting. `default` and `meaning` are Markdown, and a switch has no `value`."""

    name: str
    flag: str | None
    value: str | None
    is_repeatable: bool
    default: str
    meaning: str


def entries_by_topic() -> dict[str, list[Entry]]:
    """Every setting, under its heading."""
    entries: dict[str, list[Entry]] = {topic: [] for topic in Topic}
    for field in Settings.model_fields:
        entries[Settings.about(field).topic].append(_entry(field))
    return entries


def _entry(field: str) -> Entry:
    about, name = Settings.about(field), Settings.public_name(field)
    default = Settings.model_fields[field].default
    flag = about.flag or "--" + name.replace("_", "-")
    return Entry(
        name=name,
        flag=None if Use.FILE_ONLY in about.use else flag,
        value=about.value,
        is_repeatable=isinstance(default, tuple | dict),
        default=about.default_words or _in_words(default),
        meaning=about.meaning,
    )


def _in_words(default: Any) -> str:
    if default in (None, (), {}):
        return ""
    if isinstance(default, bool):
        return "`true`" if default else "`false`"
    if isinstance(default, tuple):
        return ", ".join(map(_in_words, default))
    return f"`{default}`"
