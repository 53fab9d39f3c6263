"""What Jira's REST API says in its replies, cut down to the statuses and the assignees.

Three replies hold history: an issue or a page of them, with `expand=changelog`; a page of one
issue's changelog (`/issue/KEY/changelog`); and a page of the bulk changelog (`/changelog/bulkfetch`).
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from dagster_pipeline.errors import InputError

Json = dict[str, Any]

_KEY = re.compile(r"[A-Z][A-Z0-9_]*-\d+")
_CHANGELOG_ADDRESS = re.compile(r"/issue/([^/]+)/changelog")
_DEEPEST_WRAPPER = 3  # Tools that save the replies put them in an object or two of their own.
_CUT_SIZES = (40, 100)  # Jira Cloud embeds at most so many entries, depending on the request.
_LEAST_MILLISECONDS = 1e11  # In seconds, that would be after the year 5000.
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# The fields that are followed, by their `fieldId`, or by their name if an item has none.
_FOLLOWED_FIELDS = {
    "key": "key",
    "assignee": "assignee",
    **dict.fromkeys(
        ("status", "statut", "estado", "stato", "stav", "статус", "状态", "ステータス", "상태"),
        "status",
    ),
}


class Time(NamedTuple):
    """A moment, for sorting, and its text. A text without an offset is left to `--timezone`."""

    moment: datetime
    text: str


EARLIEST = Time(datetime.min.replace(tzinfo=UTC), "")


class Value(NamedTuple):
    """A status or a person. The id stays when the name is changed or translated."""

    id: str | None = None
    name: str | None = None


class Entry(NamedTuple):
    """One edit of an issue, with the old and the new value of each followed field that it changed."""

    time: Time
    id: str
    changes: dict[str, tuple[Value, Value]]


@dataclass(frozen=True)
class Changelog:
    """The part of an issue's changelog that one reply holds.

    Attributes:
        entries: In the reply's order.
        total: How many entries the issue had then, if the reply says so.
        has_start: No entry is missing before the oldest of these.
    """

    entries: list[Entry]
    total: int | None
    has_start: bool


@dataclass(frozen=True)
class Snapshot:
    """An issue as it stood when it was exported. `site` tells the ids of two Jiras apart."""

    file: Path
    site: str
    id: str | None
    key: str
    values: dict[str, Value]
    category: str | None
    issuetype: str | None
    priority: str | None
    created: Time | None
    updated: Time | None
    resolved: Time | None
    category_changed: Time | None
    changelog: Changelog | None

    @property
    def latest_time(self) -> Time:
        """It was exported no earlier than this."""
        entries = self.changelog.entries if self.changelog else []
        times = [self.created, self.updated, *(entry.time for entry in entries)]
        return max(filter(None, times), default=EARLIEST)


@dataclass
class Replies:
    """All that a source's files hold.

    Attributes:
        files: Those that hold any reply, each with the latest time of its issues.
        snapshots: The issues. One may occur several times.
        changelogs: The parts that came without their issue, each with the issue's id or key.
        has_bulk_changelog: Some came from the bulk changelog, which may omit unchanged issues.
        searched_count: The most issues that any search says it found.
    """

    files: dict[Path, Time] = field(default_factory=dict)
    snapshots: list[Snapshot] = field(default_factory=list)
    changelogs: list[tuple[str, Changelog]] = field(default_factory=list)
    has_bulk_changelog: bool = False
    searched_count: int = 0

    def add(self, reply: Json, file: Path) -> bool:
        """Take in a JSON object if it is one of Jira's replies, or wraps any, and say if so."""
        parts = list(_parts(reply))
        for part in parts:
            self.files.setdefault(file, EARLIEST)
            try:
                self._add_part(part, file)
            except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
                name = part.get("key") or part.get("issueId") or "changelog"
                raise InputError(
                    f"{file.name}: Jira's {name} lacks or garbles {error}. Save the replies of "
                    "the REST API as they come."
                ) from None
        if parts and "issues" in reply and str(reply.get("total")).isdecimal():
            self.searched_count = max(self.searched_count, int(reply["total"]))
        return bool(parts)

    def _add_part(self, part: Json, file: Path) -> None:
        if _is_issue(part):
            snapshot = _snapshot(part, file)
            self.snapshots.append(snapshot)
            self.files[file] = max(self.files[file], snapshot.latest_time)
        elif _is_bulk_changelog(part):
            self.has_bulk_changelog = True
            entries = _entries(part["changeHistories"])
            self.changelogs.append((part["issueId"], Changelog(entries, None, has_start=True)))
        else:
            total, has_start = _count(part.get("total")), not _count(part.get("startAt"))
            changelog = Changelog(_entries(part["values"]), total, has_start)
            self.changelogs.append((_issue_of_page(part, file), changelog))


def _parts(value: Json, depth: int = 0) -> Iterator[Json]:
    """The issues and the changelogs in an object."""
    if _is_part(value):
        yield value
    elif value and all(_KEY.fullmatch(name) and _is_part(inner) for name, inner in value.items()):
        yield from value.values()
    elif depth < _DEEPEST_WRAPPER:
        for inner in value.values():
            if isinstance(inner, list) and inner and _is_part(inner[0]):
                yield from (part if isinstance(part, dict) else {} for part in inner)
            elif isinstance(inner, dict) and not _is_issue(inner):
                yield from _parts(inner, depth + 1)


def _is_part(value: Any) -> bool:
    return isinstance(value, dict) and (
        _is_issue(value) or _is_bulk_changelog(value) or _is_changelog_page(value)
    )


def _is_issue(value: Json) -> bool:
    if not isinstance(value.get("key"), str):
        return False
    changelog, fields = value.get("changelog"), value.get("fields")
    if isinstance(changelog, dict) and "histories" in changelog:
        return True
    if not isinstance(fields, dict) or not _KEY.fullmatch(value["key"]):
        return False
    return "changelog" in value or isinstance(fields.get("status", {}), dict)


def _is_bulk_changelog(value: Json) -> bool:
    return "changeHistories" in value and "issueId" in value


def _is_changelog_page(value: Json) -> bool:
    entries = value.get("values")
    if not isinstance(entries, list) or "startAt" not in value:
        return False
    if _CHANGELOG_ADDRESS.search(str(value.get("self"))):
        return True
    return any(isinstance(entry, dict) and {"created", "items"} <= set(entry) for entry in entries)


def _issue_of_page(page: Json, file: Path) -> str:
    """The id or key in the page's own address, or else the key in its file's name."""
    if in_address := _CHANGELOG_ADDRESS.search(str(page.get("self"))):
        return in_address[1]
    if in_name := _KEY.search(file.name):
        return in_name[0]
    raise InputError(
        f"{file.name} is a Jira changelog that does not say whose it is. Put the issue's key in "
        "the file's name, as in AB-1.json."
    )


def _snapshot(issue: Json, file: Path) -> Snapshot:
    fields = issue.get("fields") or {}
    status, person = fields.get("status") or {}, fields.get("assignee") or {}
    return Snapshot(
        file=file,
        site=urlsplit(issue.get("self") or "").netloc,
        id=_text(issue.get("id")),
        key=issue["key"],
        values={
            "status": Value(_text(status.get("id")), _text(status.get("name"))),
            "assignee": Value(
                _text(person.get("accountId") or person.get("key")),
                _text(person.get("displayName") or person.get("name")),
            ),
        },
        category=_text((status.get("statusCategory") or {}).get("key")),
        issuetype=_text((fields.get("issuetype") or {}).get("name")),
        priority=_text((fields.get("priority") or {}).get("name")),
        created=_optional_time(fields.get("created")),
        updated=_optional_time(fields.get("updated")),
        resolved=_optional_time(fields.get("resolutiondate")),
        category_changed=_optional_time(fields.get("statuscategorychangedate")),
        changelog=_embedded_changelog(issue.get("changelog")),
    )


def _embedded_changelog(changelog: Json | list[Json] | None) -> Changelog | None:
    """Scripts that fetch the whole changelog put its page, or its entries, in the issue."""
    if changelog is None:
        return None
    if isinstance(changelog, list):
        return Changelog(_entries(changelog), len(changelog), has_start=True)
    is_page = "values" in changelog
    entries = _entries(changelog["values" if is_page else "histories"])
    total = _count(changelog.get("total"))
    if is_page:
        return Changelog(entries, total, has_start=not _count(changelog.get("startAt")))
    is_whole = len(entries) not in _CUT_SIZES if total is None else len(entries) >= total
    return Changelog(entries, total, has_start=is_whole)


def _entries(entries: list[Json] | None) -> list[Entry]:
    return [
        Entry(_time(entry["created"]), _text(entry.get("id")) or "", _changes(entry.get("items")))
        for entry in entries or []
    ]


def _changes(items: list[Json] | None) -> dict[str, tuple[Value, Value]]:
    changes = {}
    for item in items or []:
        name = _FOLLOWED_FIELDS.get((item.get("fieldId") or item.get("field") or "").lower())
        if name and item.get("fieldtype") != "custom":
            old = Value(_text(item.get("from")), _text(item.get("fromString")))
            new = Value(_text(item.get("to")), _text(item.get("toString")))
            changes[name] = (old, new)
    return changes


def _text(value: Any) -> str | None:
    if value and not isinstance(value, str):
        raise TypeError(f"{value!r:.40}")
    return value or None


def _count(text: str | None) -> int | None:
    return None if text is None else int(float(text))


def _optional_time(text: str | None) -> Time | None:
    return _time(text) if text else None


def _time(text: str) -> Time:
    """ISO 8601, or the Unix milliseconds of the bulk changelog. Its documentation shows seconds."""
    if text.replace(".", "", 1).isdecimal():
        number = float(text)
        milliseconds = number if number >= _LEAST_MILLISECONDS else 1000 * number
        moment = _UNIX_EPOCH + timedelta(milliseconds=round(milliseconds))
        return Time(moment, moment.isoformat())
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise ValueError(f"the time {text!r:.40}") from None
    return Time(moment if moment.tzinfo else moment.replace(tzinfo=UTC), text)
