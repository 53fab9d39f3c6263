"""Which objects in JSON are the rows."""

import json

import pandas as pd
import pytest

from dagster_pipeline.errors import InputError
from dagster_pipeline.progress import SILENT
from dagster_pipeline.settings.loading import load_settings
from dagster_pipeline.sources.reading import check_source, convert
from dagster_pipeline.storage.connections import connect
from tests.unit.conftest import load_path

EVENTS = [
    {"ticket": ticket, "status": status, "at": f"2024-01-0{day}T09:00:00"}
    for ticket in ("A", "B")
    for day, status in enumerate(("New", "Work", "Done"), 1)
]
FLAGS = {"id": "ticket", "status": "status", "time": "at"}
EXPECTED = [tuple(event.values()) for event in EVENTS]


def events(rows):
    return [
        (row["object_id"], row["status"], row["event_at"] and row["event_at"].isoformat())
        for row in rows
    ]


def as_lines(values):
    return "".join(f"{json.dumps(value)}\n" for value in values)


def write(folder, *values):
    for number, value in enumerate(values):
        (folder / f"{number}.json").write_text(json.dumps(value))
    return folder


def history(ticket):
    return [
        {"status": event["status"], "at": event["at"]}
        for event in EVENTS
        if event["ticket"] == ticket
    ]


PAGES = {
    "list": lambda records: records,
    "any name": lambda records: {"tickets": records},
    "Salesforce CLI": lambda records: {
        "status": 0,
        "result": {"records": records, "totalSize": 6, "done": True},
        "warnings": [],
    },
    "OData": lambda records: {"@odata.context": "https://example.com/$metadata", "value": records},
    "OData 2": lambda records: {"d": {"results": records, "__next": "https://example.com/2"}},
    "GraphQL": lambda records: {
        "data": {
            "project": {
                "changes": {
                    "edges": [{"cursor": "x", "node": record} for record in records],
                    "pageInfo": {"hasNextPage": False, "endCursor": "x"},
                }
            }
        }
    },
    "ServiceNow": lambda records: {"result": records},
    "Zendesk": lambda records: {
        "ticket_events": records,
        "users": [{"id": 1, "name": "Agent", "created_at": "2020-01-01"}],
        "next_page": None,
        "end_time": 1704300000 + len(records),
    },
    "HubSpot": lambda records: {"results": records, "paging": {"next": {"after": "7"}}},
    "reply": lambda records: {"status": "success", "request_id": "r1", "data": records},
    "export": lambda records: {"source": "shop", "date": "2024-02-01", "rows": records},
    "job": lambda records: {"status": "complete", "finished": "2024-02-01", "results": records},
}


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
@pytest.mark.parametrize("flags", [{}, FLAGS], ids=["no flags", "flags"])
def test_pages_are_unwrapped_in_one_file_or_several(tmp_path, load, page, flags):
    assert events(load(json.dumps(page(EVENTS)), "log.json", **flags)) == EXPECTED
    pages = [page([]), page(EVENTS[:4]), page([]), page(EVENTS[4:])]
    (tmp_path / "pages").mkdir()
    assert events(load_path(write(tmp_path / "pages", *pages), **flags)) == EXPECTED
    assert events(load(as_lines(pages[1::2]), "log.jsonl", **flags)) == EXPECTED


@pytest.mark.parametrize("name", ["items", "data", "values", "history"])
@pytest.mark.parametrize(
    "elements",
    [
        [],
        ["x"],
        [{"sku": "S1"}, {"sku": "S2"}],
        [{"id": 1, "status": "New", "at": "2023-01-01"}, {"id": 2, "status": "Done", "at": None}],
    ],
    ids=["empty", "texts", "objects", "objects with statuses"],
)
def test_events_that_have_a_list_stay_events(tmp_path, load, name, elements):
    records = [event | {name: elements[: number % 3]} for number, event in enumerate(EVENTS)]
    assert events(load(as_lines(records), "log.jsonl")) == EXPECTED
    assert events(load(json.dumps({"data": records}), "log.json", **FLAGS)) == EXPECTED


def test_file_for_each_event_with_items(tmp_path):
    records = [event | {"items": [{"sku": "S1"}]} for event in EVENTS]
    assert events(load_path(write(tmp_path, *records))) == EXPECTED


def test_events_in_another_language_keep_their_rows(load):
    records = [
        {"pedido": ticket, "estado": status, "fecha": time, "items": [{"fecha": time}]}
        for ticket, status, time in EXPECTED
    ]
    rows = load(as_lines(records), "log.jsonl", id="pedido", status="estado", time="fecha")
    assert events(rows) == EXPECTED


def test_pages_and_records_may_share_a_file(load):
    text = as_lines([{"data": EVENTS[:3], "total": 6}, *EVENTS[3:]])
    assert events(load(text, "log.jsonl")) == EXPECTED


@pytest.mark.parametrize("name", ["history", "statusChanges", "values"])
def test_nested_history_gives_a_row_per_entry(load, name):
    records = [{"id": ticket, "team": f"{ticket}'s", name: history(ticket)} for ticket in "AB"]
    rows = load(json.dumps({"total": 2, "data": records}), "log.json", actor="team")
    assert events(rows) == EXPECTED
    assert [row["actor"] for row in rows] == ["A's"] * 3 + ["B's"] * 3


@pytest.mark.parametrize(
    "flags", [{}, {"id": "id", "status": "status"}, {"status": "history.status", "time": "at"}]
)
def test_history_wins_over_its_parents_present_status(load, flags):
    records = [
        {
            "id": ticket,
            "status": "Done" if ticket in "AB" else "New",
            "created_at": "2024-01-01T09:00:00",
            "comments": [{"text": "Hello", "at": "2024-01-05"}],
            "history": [entry | {"id": number} for number, entry in enumerate(history(ticket))],
        }
        for ticket in "ABC"
    ]
    rows = load(as_lines(records), "log.jsonl", **flags)
    assert events(rows) == [*EXPECTED, ("C", "New", "2024-01-01T09:00:00")]


def test_parent_with_nothing_to_go_by_is_still_a_row(load):
    records = [{"id": ticket, "history": history(ticket)} for ticket in "ABC"]
    assert events(load(json.dumps(records), "log.json")) == [*EXPECTED, ("C", None, None)]


def test_file_for_each_parent(tmp_path):
    records = [{"id": ticket, "status": "Done", "history": history(ticket)} for ticket in "AB"]
    assert events(load_path(write(tmp_path, *records))) == EXPECTED


def test_changes_of_an_edit_take_its_time(load):
    audits = [
        {"ticket_id": ticket, "created_at": time, "events": [{"field": "status", "value": status}]}
        for ticket, status, time in EXPECTED
    ]
    rows = load(json.dumps({"audits": audits, "count": 6}), "log.json", status="value")
    assert events(rows) == EXPECTED


def test_list_that_may_be_the_history_is_asked_about(load):
    text = as_lines(
        {"id": ticket, "status": "Done", "at": "2024-01-03T09:00:00", "parts": history(ticket)}
        for ticket in "AB"
    )
    with pytest.raises(InputError, match="--table parts"):
        load(text, "log.jsonl")
    assert events(load(text, "log.jsonl", table="parts")) == EXPECTED
    assert events(load(text, "log.jsonl", table=".")) == EXPECTED[2::3]
    with pytest.raises(InputError, match=r"no list 'prats'.*Did you mean 'parts'"):
        load(text, "log.jsonl", table="prats")


def test_two_lists_of_one_kind_are_asked_about(load):
    text = json.dumps({"north": EVENTS[:3], "south": EVENTS[3:]})
    with pytest.raises(InputError, match=r"north, south\. Choose one with --table"):
        load(text, "log.json")
    assert events(load(text, "log.json", table="south")) == EXPECTED[3:]


def test_field_may_first_appear_in_the_last_record(load):
    rows = load(as_lines([*EVENTS * 4000, EVENTS[0] | {"team": "T"}]), "log.jsonl", actor="team")
    assert [row["actor"] for row in rows] == [None] * 24_000 + ["T"]


def test_field_may_be_missing_from_a_page_and_a_record_sent_twice_is_equal(tmp_path):
    write(
        tmp_path, {"data": EVENTS[:4]}, {"data": [EVENTS[3], EVENTS[4] | {"owner": {"name": "O"}}]}
    )
    rows = load_path(tmp_path, actor="owner.name")
    assert [row["actor"] for row in rows] == [None] * 5 + ["O"]
    assert rows[3]["row_hash"] == rows[4]["row_hash"]


def test_spellings_share_a_column_unless_one_record_has_both(load):
    records = [{"id": "A", "_id": "x1", "Status": "New", "at": "2024-01-01T09:00:00"}]
    records += [{"id": "A", "_id": "x2", "status": "Work", "at": "2024-01-02T09:00:00"}]
    assert events(load(as_lines(records), "log.jsonl", id="id")) == EXPECTED[:2]


def test_error_in_place_of_a_page_is_refused(tmp_path):
    write(tmp_path, {"data": EVENTS}, {"data": None, "errors": [{"message": "Rate limit"}]})
    with pytest.raises(InputError, match=r"1\.json holds an error.*Rate limit"):
        load_path(tmp_path)


@pytest.mark.parametrize("text", ["[]", '{"total": 0, "data": []}', " \n"])
def test_source_without_a_record_is_refused(load, text):
    with pytest.raises(InputError, match="no records"):
        load(text, "log.json")


@pytest.mark.parametrize("orient", ["columns", "index", "split", "records", "table"])
def test_every_form_that_pandas_writes(load, orient):
    assert events(load(pd.DataFrame(EVENTS).to_json(orient=orient), "log.json")) == EXPECTED


def test_columns_as_lists(load):
    assert events(load(json.dumps(pd.DataFrame(EVENTS).to_dict("list")), "log.json")) == EXPECTED


@pytest.mark.parametrize(
    "value",
    [
        {"A1": history("A"), "B1": history("B")},
        {"A1": {"history": history("A")}, "B1": {"history": history("B")}},
        [{"request_id": f"{ticket}1", "history": history(ticket)} for ticket in "AB"],
    ],
)
def test_histories_by_key(load, value):
    expected = [(f"{ticket}1", status, time) for ticket, status, time in EXPECTED]
    assert events(load(json.dumps(value), "log.json")) == expected


def test_daily_lists_take_their_date(tmp_path, load):
    days = [
        {"date": one["at"], "data": [{"ticket": key, "status": one["status"]} for key in "AB"]}
        for one in history("A")
    ]
    assert sorted(events(load_path(write(tmp_path, *days)))) == sorted(EXPECTED)
    assert sorted(events(load(json.dumps(days), "log.json"))) == sorted(EXPECTED)


def test_events_whose_status_has_an_unusual_name_stay_events(load):
    parts = [{"status": "Packed", "at": "2023-01-01"}] * 2
    text = as_lines(
        {"case": key, "what": what, "ts": ts, "data": parts} for key, what, ts in EXPECTED
    )
    assert events(load(text, "log.jsonl", status="what")) == EXPECTED
    with pytest.raises(InputError, match="--status"):
        load(text, "log.jsonl")


def test_file_of_something_else_is_not_passed_over(tmp_path):
    with pytest.raises(InputError, match=r"1\.json has no column"):
        load_path(write(tmp_path, EVENTS, {"matrix": [["A", "New"]]}))


def test_finished_orders_are_not_replaced_by_their_items(load):
    items = [{"id": 1, "status": "Packed", "at": "2023-01-01"}, {"id": 2, "status": "Lost"}]
    text = as_lines(event | {"items": items} for event in EVENTS[2::3])
    assert events(load(text, "log.jsonl")) == EXPECTED[2::3]


def test_id_of_a_request_is_no_column(load):
    records = [dict(zip(("patient", "status", "at"), row, strict=True)) for row in EXPECTED]
    text = json.dumps({"request_id": "r1", "job_id": "j1", "data": records})
    with pytest.raises(InputError, match="Columns found: patient, status, at"):
        load(text, "log.json", actor="nobody")


def test_lone_file_is_parsed_once_however_often_it_is_scanned(tmp_path):
    path = tmp_path / "log.json"
    path.write_text(json.dumps([{"id": 1, "to": "Open", "logtime": "2024-01-01"}]))
    settings = load_settings(flags={"source": path})
    checked_source = check_source(settings)
    path.unlink()
    with connect() as connection:
        connection.execute("create schema raw")
        convert(connection, checked_source(), SILENT)
        assert connection.sql("select status from raw.events").fetchall() == [("Open",)]
