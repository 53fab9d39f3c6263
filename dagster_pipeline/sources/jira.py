"""Issues from Jira's REST API (`expand=changelog`), as rows of status history."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from dagster_pipeline.errors import InputError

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
CUT_SHORT = (
    "Jira cut some changelogs short. Those issues' histories begin or end in a stay of unknown "
    "start; export their whole changelogs to fill them in."
)


def is_issue(record: dict[str, Any]) -> bool:
    return "key" in record and isinstance(record.get("fields"), dict)


def is_cut_short(issue: dict[str, Any]) -> bool:
    changelog = issue.get("changelog") or {}
    return float(changelog.get("total") or 0) > len(changelog.get("histories") or [])


def rows(issue: dict[str, Any]) -> Iterator[list[str | None]]:
    """The issue's creation, then each change of its status or its assignee."""
    try:
        fields, changes = issue["fields"], _changes(issue["changelog"]["histories"])
        now = {"status": _name(fields.get("status")), "assignee": _name(fields.get("assignee"))}
        created = fields["created"]
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(
            f"The Jira issue {issue.get('key')} lacks or garbles {error}. Export issues with "
            "expand=changelog and the fields created and status."
        ) from None
    details = [
        issue["key"].rpartition("-")[0],
        _name(fields.get("issuetype")),
        _name(fields.get("priority")),
    ]
    # What a field first held has no row: it is its earliest old value, or else what it holds now.
    held = now | {
        field: item.get("fromString")
        for _, items in reversed(changes)
        for field, item in items.items()
    }
    if not is_cut_short(issue):
        yield [issue["key"], None, held["status"], created, "0", held["assignee"], *details]
    for position, (time, items) in enumerate(changes, 1):
        before = items["status"].get("fromString") if "status" in items else held["status"]
        held |= {field: item.get("toString") for field, item in items.items()}
        yield [
            issue["key"],
            before,
            held["status"],
            time,
            str(position),
            held["assignee"],
            *details,
        ]
    if is_cut_short(issue) and now["status"] and (held["status"] != now["status"] or not changes):
        time = fields.get("updated") or (changes[-1][0] if changes else created)
        yield [
            issue["key"],
            now["status"],
            now["status"],
            time,
            str(len(changes) + 1),
            now["assignee"],
            *details,
        ]


def _changes(histories: list[dict[str, Any]]) -> list[tuple[str, dict[str, dict[str, Any]]]]:
    ordered = sorted(
        histories,
        key=lambda each: (datetime.fromisoformat(each["created"]), float(each.get("id") or 0)),
    )
    changes = [
        (
            each["created"],
            {
                item["field"].lower(): item
                for item in each["items"]
                if item["field"].lower() in ("status", "assignee")
                and item.get("fieldtype") != "custom"
            },
        )
        for each in ordered
    ]
    return [(time, items) for time, items in changes if items]


def _name(value: dict[str, Any] | None) -> str | None:
    return (value or {}).get("displayName") or (value or {}).get("name")
