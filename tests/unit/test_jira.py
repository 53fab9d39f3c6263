"""The replies of Jira's REST API give one clean log."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.loading import load_settings
from dagster_pipeline.sources.detection.sample import Sample
from dagster_pipeline.sources.opening import open_source
from tests.unit.conftest import load_path

START = datetime(2025, 3, 1, tzinfo=UTC)
NAMES = {"1": "To Do", "2": "Doing", "3": "Review", "4": "Done"}
CATEGORIES = {"1": "new", "2": "indeterminate", "3": "indeterminate", "4": "done"}


def at(day):
    return (START + timedelta(days=day)).strftime("%Y-%m-%dT%H:%M:%S.000%z")


def entry(day, *items):
    return {"id": str(1000 + day), "created": at(day), "items": list(items)}


def move(day, old, new, names=NAMES, **item):
    change = {"from": old, "fromString": names[old], "to": new, "toString": names[new]}
    return entry(day, {"field": "status", "fieldtype": "jira"} | change | item)


def rank(day):
    return entry(day, {"field": "Rank", "fieldtype": "custom", "toString": "Ranked higher"})


def issue(number, status, entries, *, key=None, total=None, names=NAMES, **fields):
    """Created on day 0, with the changelog's newest entry first. `entries` may be None."""
    category = {"key": CATEGORIES.get(status)}
    value = {
        "id": str(number),
        "key": key or f"AB-{number}",
        "fields": {
            "created": at(0),
            "updated": entries[-1]["created"] if entries else at(0),
            "status": {"id": status, "name": names[status], "statusCategory": category},
        }
        | fields,
    }
    if entries is not None:
        value["changelog"] = {"total": total or len(entries), "histories": entries[::-1]}
    return value


def page(*issues):
    return {"startAt": 0, "issues": list(issues)}


def bulk(number, entries):
    timed = [
        one | {"created": int(datetime.fromisoformat(one["created"]).timestamp() * 1000)}
        for one in entries
    ]
    return {"issueChangeLogs": [{"issueId": str(number), "changeHistories": timed}]}


def changelog_page(name, entries, start, total):
    address = f"https://example.com/rest/api/3/issue/{name}/changelog?startAt={start}"
    return {"self": address, "startAt": start, "total": total, "values": entries}


def write(folder, replies):
    for number, reply in enumerate(replies):
        (folder / f"{number}.json").write_text(json.dumps(reply))
    return folder


def read(*replies):
    """The (key, old status, new status, day) of each row of a source with a file for each reply."""
    with TemporaryDirectory() as folder:
        rows = load_path(write(Path(folder), replies))
    start = START.replace(tzinfo=None)
    return [
        (row["object_id"], row["from_status"], row["status"], (row["event_at"] - start).days)
        for row in rows
    ]


def notes(folder, *replies):
    return " ".join(row["message"] for row in load_path(write(folder, replies), raw="source_notes"))


MOVES = [move(1, "1", "2"), move(2, "2", "3"), move(3, "3", "4")]
WHOLE = [
    ("AB-1", None, "To Do", 0),
    ("AB-1", "To Do", "Doing", 1),
    ("AB-1", "Doing", "Review", 2),
    ("AB-1", "Review", "Done", 3),
]
LAYOUTS = {
    "file per issue": [issue(1, "4", MOVES)],
    "list": [[issue(1, "4", MOVES)]],
    "wrapped": [{"data": page(issue(1, "4", MOVES))}],
    "by key": [{"AB-1": issue(1, "4", MOVES)}],
    "empty page first": [page(), page(issue(1, "4", MOVES))],
    "entries without items": [
        issue(1, "4", [*MOVES, {"id": "7", "created": at(4)}, entry(5) | {"items": None}])
    ],
    "bulk": [bulk(1, MOVES[:1]), bulk(1, MOVES[1:]), page(issue(1, "4", None, updated=at(3)))],
    "cut, with bulk": [page(issue(1, "4", MOVES[2:], total=9)), bulk(1, MOVES)],
    "bulk fetched later": [page(issue(1, "2", MOVES[:1])), bulk(1, MOVES)],
    "changelog pages": [
        changelog_page("AB-1", MOVES[:2], 0, 3),
        changelog_page("1", MOVES[2:], 2, 3),
        page(issue(1, "4", None, updated=at(3))),
    ],
    "cut, with an older export": [issue(1, "4", MOVES[1:], total=3), issue(1, "2", MOVES[:1])],
    "entries with new ids": [
        issue(1, "2", MOVES[:1]),
        issue(1, "4", [one | {"id": f"9{one['id']}"} for one in MOVES]),
    ],
    "beside boards and statuses": [
        {"version": 4, "date_start": "2025-01-01"},
        [{"self": "https://example.com/rest/api/2/status/1", "id": "1", "name": "To Do"}],
        {"values": [{"self": "https://example.com/rest/agile/1.0/sprint/1", "state": "closed"}]},
        issue(1, "4", MOVES),
    ],
}


@pytest.mark.parametrize("replies", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_rows(replies):
    assert read(*replies) == WHOLE


def test_bulk_changelog_alone_gives_the_moves_by_id(tmp_path):
    assert read(bulk(1, MOVES)) == [("1", *row[1:]) for row in WHOLE[1:]]
    assert "wait in the first status is unknown" in notes(tmp_path, bulk(1, MOVES))


def test_issue_that_the_bulk_changelog_omits_never_moved_if_it_is_where_issues_begin():
    issues = [issue(1, "4", None), issue(2, "1", None), issue(3, "3", None, updated=at(9))]
    assert read(page(*issues), bulk(1, MOVES)) == [
        *WHOLE,
        ("AB-2", None, "To Do", 0),
        ("AB-3", "Review", "Review", 9),
    ]


def test_renamed_status_has_its_newest_name_though_no_issue_is_in_it():
    renamed = NAMES | {"2": "Building"}
    old = page(issue(1, "2", MOVES[:1]))
    new = page(issue(2, "4", [move(5, "1", "2", renamed), move(6, "2", "4", renamed)]))
    for replies in (old, new), (new, old):
        assert {status for _, _, status, _ in read(*replies)} == {"To Do", "Building", "Done"}


def test_translated_status_has_the_name_that_the_user_sees():
    french = {"1": "À faire", "2": "En cours"}
    issues = [
        issue(1, "2", [move(1, "1", "2", field="État", fieldId="status")], names=french),
        issue(2, "1", [move(1, "1", "2", field="Status", fieldtype="custom")], names=french),
    ]
    assert read(page(*issues)) == [
        ("AB-1", None, "À faire", 0),
        ("AB-1", "À faire", "En cours", 1),
        ("AB-2", None, "À faire", 0),
    ]


def test_name_that_passes_to_another_id_does_not_merge_the_two():
    today = NAMES | {"3": "Code Review", "9": "Review"}
    issues = [issue(1, "3", MOVES[:2], names=today), issue(2, "9", [], names=today)]
    assert [row[2] for row in read(page(*issues))] == ["To Do", "Doing", "Code Review", "Review"]


def test_two_sites_may_use_one_id_for_different_things():
    one = issue(1, "1", []) | {"self": "https://one.example.com/rest/api/2/issue/1"}
    other = issue(1, "1", [], key="CD-1", names={"1": "Open"})
    other["self"] = "https://other.example.com/rest/api/2/issue/1"
    assert read(one, other) == [WHOLE[0], ("CD-1", None, "Open", 0)]
    with pytest.raises(InputError, match="Two Jira issues have the key AB-1"):
        read(one, other | {"id": "2", "key": "AB-1"})


@pytest.mark.parametrize("has_ids", [True, False])
def test_moved_issue_counts_once_under_its_latest_key(has_ids):
    moved = entry(4, {"field": "Key", "fromString": "AB-1", "toString": "CD-7"})
    issues = [issue(1, "4", [*MOVES, moved], key="CD-7"), issue(1, "2", MOVES[:1])]
    issues = [one | {"id": one["id"] if has_ids else None} for one in issues]
    for replies in issues, issues[::-1]:
        assert read(*replies) == [("CD-7", *row[1:]) for row in WHOLE]


@pytest.mark.parametrize(
    ("status", "category_changed", "since"),
    [("2", None, 10), ("2", at(4), 4), ("4", at(4), 4), ("3", at(4), 10)],
    ids=["oldest entry", "new category", "done", "also reached within its category"],
)
def test_cut_changelog_without_a_move_dates_the_status_as_early_as_is_sure(
    status, category_changed, since
):
    cut = issue(
        2, status, [rank(10), rank(49)], total=55, statuscategorychangedate=category_changed
    )
    name = NAMES[status]
    assert read(page(issue(1, "4", MOVES), cut))[4:] == [
        ("AB-2", name, name, since),
        ("AB-2", name, name, 49),
    ]


def test_move_between_two_exports_that_neither_holds_is_not_invented():
    rows = read(issue(1, "1", []), issue(1, "3", [rank(10)], total=55))
    assert rows == [WHOLE[0], ("AB-1", "Review", "Review", 10)]


def test_assignee_is_followed_through_a_change_of_name(tmp_path):
    assigned = entry(4, {"field": "assignee", "to": "u1", "toString": "Old name"})
    person = {"accountId": "u1", "displayName": "New name"}
    rows = load_path(write(tmp_path, [issue(1, "2", [MOVES[0], assigned], assignee=person)]))
    assert [row["actor"] for row in rows] == [None, None, "New name"]


def test_issues_without_any_changelog_are_a_row_each(tmp_path):
    write(tmp_path, [page(issue(1, "4", None, resolutiondate=at(3)), issue(2, "2", None))])
    [table] = open_source(load_settings(flags={"source": tmp_path}))
    rows = Sample([table]).first_rows.iloc[:, :4].fillna("").to_numpy().tolist()
    assert rows == [["AB-1", "Done", at(0), at(3)], ["AB-2", "Doing", at(0), ""]]
    assert "expand=changelog" in table.notes[0]


def test_missing_pages_are_pointed_out(tmp_path):
    assert "found 120 issues" in notes(tmp_path, page(issue(1, "4", MOVES)) | {"total": 120})


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ({"errorMessages": ["Rate limit"], "errors": {}}, r"1\.json holds an error.*Rate limit"),
        (issue(2, "1", [], created="yesterday"), "AB-2 lacks or garbles the time 'yesterday'"),
        (issue(2, "1", [entry(1, "status")]), "AB-2 lacks or garbles"),
        ({"startAt": 0, "values": MOVES}, "does not say whose it is"),
    ],
)
def test_unusable_reply_is_refused_with_its_cause(reply, message):
    with pytest.raises(InputError, match=message):
        read(issue(1, "4", MOVES), reply)


@settings(max_examples=20, deadline=None, derandomize=True, database=None)
@given(st.data())
def test_overlapping_cut_exports_equal_one_whole_export(data):
    """Each export holds the newest three entries, and no more than three are made between two."""
    path = ["1", *data.draw(st.lists(st.sampled_from(list(NAMES)), min_size=1, max_size=9))]
    entries = [
        rank(day) if path[day] == path[day - 1] else move(day, path[day - 1], path[day])
        for day in range(1, len(path))
    ]
    days = [*range(0, len(entries), data.draw(st.integers(1, 3))), len(entries)]
    exports = [issue(1, path[day], entries[:day][-3:], total=day) for day in days]
    assert read(*data.draw(st.permutations(exports))) == read(issue(1, path[-1], entries))
