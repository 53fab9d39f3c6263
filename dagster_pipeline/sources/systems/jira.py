"""Issues from Jira's REST API (`expand=changelog`), as rows of status history."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from dagster_pipeline.errors import InputError

Json = dict[str, Any]

COLUMNS = [
    "issue_key",
    "from_status",
    "to_status",
    "changed_at",
    "position",
    "assignee",
    "project",
    "issuetype",
    "priority",
]
CUT_SHORT_NOTE = (
    "Jira cut some changelogs short. Those issues' histories begin or end in a stay of unknown "
    "start; export their whole changelogs to fill them in."
)
_FOLLOWED_FIELDS = ("status", "assignee")


class _Change(NamedTuple):
    """One entry of a changelog, with its item for each followed field that it changed."""

    time: str
    items: dict[str, Json]


def is_issue(record: Json) -> bool:
    """Whether a JSON record has the form of Jira's issues."""
    return "key" in record and isinstance(record.get("fields"), dict)


def is_cut_short(issue: Json) -> bool:
    """Whether the changelog counts more entries than it holds."""
    changelog = issue.get("changelog") or {}
    return float(changelog.get("total") or 0) > len(changelog.get("histories") or [])


def rows(issue: Json) -> Iterator[list[str | None]]:
    """The issue's creation, then each change of its status or its assignee, in `COLUMNS`.

    A changelog that is cut short may lack either end. So it gets no row for the creation, and
    ends in one for today's status if its changes do not lead there.
    """
    created, current, changes = _read_issue(issue)
    key, fields = issue["key"], issue["fields"]
    project = key.rpartition("-")[0]
    details = [project, _name(fields.get("issuetype")), _name(fields.get("priority"))]

    def row(before: str | None, after: Json, time: str, position: int) -> list[str | None]:
        return [key, before, after["status"], time, str(position), after["assignee"], *details]

    held = _first_values(current, changes)
    if not is_cut_short(issue):
        yield row(None, held, created, 0)
    for position, (time, items) in enumerate(changes, 1):
        before = items["status"].get("fromString") if "status" in items else held["status"]
        held |= {field: item.get("toString") for field, item in items.items()}
        yield row(before, held, time, position)
    leads_to_current = changes and held["status"] == current["status"]
    if is_cut_short(issue) and current["status"] and not leads_to_current:
        last_time = changes[-1].time if changes else created
        yield row(current["status"], current, fields.get("updated") or last_time, len(changes) + 1)


def _read_issue(issue: Json) -> tuple[str, Json, list[_Change]]:
    """When it was created, what the followed fields hold now, and how they changed."""
    try:
        fields = issue["fields"]
        changes = _changes(issue["changelog"]["histories"])
        current = {field: _name(fields.get(field)) for field in _FOLLOWED_FIELDS}
        return fields["created"], current, changes
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(
            f"The Jira issue {issue.get('key')} lacks or garbles {error}. Export issues with "
            "expand=changelog and the fields created and status."
        ) from None


def _changes(entries: list[Json]) -> list[_Change]:
    """The entries that change a followed field, the oldest first."""
    changes = []
    for entry in sorted(entries, key=_entry_order):
        items = {
            item["field"].lower(): item
            for item in entry["items"]
            if item["field"].lower() in _FOLLOWED_FIELDS and item.get("fieldtype") != "custom"
        }
        if items:
            changes.append(_Change(entry["created"], items))
    return changes


def _entry_order(entry: Json) -> tuple[datetime, float]:
    return datetime.fromisoformat(entry["created"]), float(entry.get("id") or 0)


def _first_values(current: Json, changes: list[_Change]) -> Json:
    """What a field first held has no entry: it is its earliest old value, or else its current one."""
    return current | {
        field: item.get("fromString")
        for change in reversed(changes)
        for field, item in change.items.items()
    }


def _name(value: Json | None) -> str | None:
    return (value or {}).get("displayName") or (value or {}).get("name")
