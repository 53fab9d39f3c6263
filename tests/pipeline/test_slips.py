"""Ordinary slips with a live table, none of which may spoil its history."""

import random
import shutil
from datetime import timedelta

import duckdb
import pytest

from dagster_pipeline.errors import InputError, RunError
from dagster_pipeline.storage.spellings import spelling_key
from tests.support.recorder import Recorder, table

STATUSES = ["Open", "Pending", "Solved"]
TICKETS = {str(key): random.Random(key).choice(STATUSES) for key in range(1, 61)}
LATER = TICKETS | dict.fromkeys(list(TICKETS)[:9], "Solved")
MOVED_COUNT = sum(TICKETS[key] != LATER[key] for key in TICKETS)
UNSOLVED = {key: status for key, status in LATER.items() if status != "Solved"}
DEALS = {key: random.Random(key).choice(["Open", "Lead", "Won", "Lost"]) for key in TICKETS}
OTHER_TICKETS = {key: random.Random(f"other {key}").choice(STATUSES) for key in TICKETS}


def first(count, statuses=LATER):
    return dict(list(statuses.items())[:count])


def in_queues(statuses, name="Support"):
    """The last twelve are a process of their own."""
    cells = {
        key: f"{status},{name if int(key) <= 48 else 'Sales'}" for key, status in statuses.items()
    }
    return table(cells, "id,status,queue")


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    recorder = Recorder(tmp_path_factory.mktemp("recorded"))
    recorder.record(in_queues(TICKETS), "tickets-1.csv", process="queue")
    recorder.record(in_queues(LATER), "tickets-2.csv", process="queue")
    return recorder


@pytest.fixture
def recorder(recorded):
    """Tests that only load leave the stored history as it is, and so can share it."""
    before = recorded.history.read_bytes()
    yield recorded
    assert recorded.history.read_bytes() == before


@pytest.fixture
def copied(recorded, tmp_path):
    shutil.copytree(recorded.folder, tmp_path, dirs_exist_ok=True)
    recorder = Recorder(tmp_path)
    recorder.clock = recorded.clock
    return recorder


@pytest.mark.parametrize(
    ("name", "text", "flags", "message"),
    [
        ("deals.csv", in_queues(DEALS), {}, "history of tickets-2.csv.*never recorded"),
        ("tickets-2.csv", in_queues(DEALS), {"allow_shrink": True}, "another source"),
        ("west/tickets-2.csv", in_queues(OTHER_TICKETS), {}, "ids in both have another status"),
        ("tickets-7.csv", in_queues(OTHER_TICKETS), {}, "ids in both have another status"),
        ("bugs.csv", in_queues(LATER).replace("\n", "\nB").removesuffix("B"), {}, "ids are new"),
        ("tickets-1.csv", None, {}, "older than the last extract"),
        ("tickets-2.csv", in_queues(LATER), {"where": ("status=Open",)}, "recorded with no filter"),
        ("tickets-2.csv", in_queues(first(30)), {}, "lost 30 of the last extract's 60"),
        ("tickets-2.csv", in_queues(first(48)), {}, "all of the process 'Sales'"),
        (
            "tickets-2.csv",
            in_queues(dict(list(LATER.items())[13:])),
            {},
            "lost 13 .*--allow-shrink",
        ),
        ("tickets-2.csv", in_queues(TICKETS), {}, f"seems older.*{MOVED_COUNT} objects back"),
        (
            "tickets-2.csv",
            in_queues(first(30)),
            {"same_source": True},
            "--same-source --allow-shrink",
        ),
        (
            "tickets-2.csv",
            in_queues(LATER).replace("\n", "\n0").removesuffix("0"),
            {},
            "such as '01'",
        ),
        ("tickets-2.csv", in_queues(UNSOLVED), {}, "All were 'solved'.*--terminal"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_doubtful_extract_is_refused(recorder, name, text, flags, message):
    with pytest.raises(InputError, match=message):
        recorder.load(text, name, process="queue", **flags)


@pytest.mark.parametrize(
    ("name", "statuses", "flags"),
    [
        ("moved/renamed.csv", LATER, {}),
        ("renamed.csv", LATER | dict.fromkeys(first(20), "Closed"), {}),
        ("tickets-3.csv", dict.fromkeys(LATER, "Closed"), {}),
        ("tickets-2.csv", OTHER_TICKETS, {}),
        ("tickets-2.csv", dict(list(LATER.items())[6:]), {}),
        ("tickets-2.csv", {str(int(key) + 25): status for key, status in LATER.items()}, {}),
        ("tickets-2.csv", first(30), {"allow_shrink": True}),
        ("deals.csv", DEALS, {"same_source": True}),
        ("tickets-2.csv", UNSOLVED, {"terminal": ("solved",)}),
        ("tickets-2.csv", LATER | first(3, TICKETS), {}),
        ("tickets-3.csv", LATER | dict(list(OTHER_TICKETS.items())[20:]), {}),
    ],
)
def test_same_table_keeps_its_records(recorder, name, statuses, flags):
    key = recorder.load(in_queues(statuses), name, process="queue", **flags)
    assert recorder.stored("select distinct source_key from runs") == [(key,)]


def test_tables_that_are_both_nearly_all_closed_are_told_apart(tmp_path):
    def mostly_closed(*open_statuses):
        return table(dict(enumerate(["Closed"] * 200 + [*open_statuses] * 5)))

    recorder = Recorder(tmp_path)
    recorder.record(mostly_closed("New", "Open", "Pending"))
    recorder.load(mostly_closed("New", "Open", "Pending", "Escalated", "On hold"))
    recorder.load(mostly_closed("New", "Open", "Waiting"))
    with pytest.raises(InputError, match="given way to ones that were never recorded"):
        recorder.load(mostly_closed("Lead", "Demo", "Offer"))


def test_clock_that_went_back_records_nothing(recorder, monkeypatch):
    monkeypatch.setattr(recorder, "clock", recorder.clock - timedelta(days=365))
    with pytest.raises(RunError, match="clock"):
        recorder.load(in_queues(LATER), "tickets-2.csv", process="queue")


def test_respelling_a_process_and_one_bad_extract_change_no_path(recorded, copied):
    recorder = copied
    expected = {key: list(dict.fromkeys([TICKETS[key], LATER[key]])) for key in TICKETS}
    count = "select count(*) from recorded_statuses"
    assert recorder.record(in_queues(LATER, "SUPPORT"), process="queue") == expected
    assert recorder.stored(count) == recorded.stored(count)
    for _ in range(2):
        recorder.record(in_queues(first(30)), process="queue", allow_shrink=True)
    expected["60"].append("Closed")
    assert recorder.record(in_queues(LATER | {"60": "Closed"}), process="queue") == expected


def test_checks_and_dbt_agree_on_which_spellings_are_one(tmp_path):
    marks = [chr(code) for code in range(0xFF01, 0xFF5F)]  # Every full-width character.
    names = ["Open.", "1.0", "On \u00a0Hold", *(f"a{mark}b" for mark in marks)]
    recorder = Recorder(tmp_path)
    rows = {key: f"Open,{name}" for key, name in enumerate(names)}
    recorder.record(table(rows, "id,status,queue"), process="queue")
    with duckdb.connect(tmp_path / "out" / ".statusflow" / "work.duckdb") as work:
        query = f"select process_key, {spelling_key('process')} from int_recorded_changes"
        by_dbt, by_checks = zip(*work.sql(query).fetchall(), strict=True)
    assert len(by_dbt) == len(names) and by_checks == by_dbt


def test_renamed_process_keeps_its_paths_and_frees_its_name(copied):
    expected = {key: list(dict.fromkeys([TICKETS[key], LATER[key]])) for key in TICKETS}
    renamed = in_queues(LATER, "Customer care")
    assert copied.record(renamed, process="queue") == expected
    copied.record(renamed + "1,Open,Support\n", process="queue")
    assert copied.stored(
        "select process, status from recorded_statuses "
        "where object_id = '1' and dbt_valid_to is null order by all"
    ) == [("Customer care", "Solved"), ("Support", "Open")]


def test_cut_extract_before_a_busy_day_deletes_nothing(copied):
    copied.record(in_queues(first(54)), process="queue")
    paths = copied.record(
        in_queues(LATER | dict.fromkeys(list(LATER)[54:], "Closed")), process="queue"
    )
    assert paths["60"] == [LATER["60"], "Closed"]


def test_rows_own_times_show_that_an_extract_is_older(tmp_path):
    recorder, old = Recorder(tmp_path), "id,status,at\n1,Open,2024-01-01\n"
    recorder.record(old, time="at")
    recorder.record("id,status,at\n1,Solved,2024-01-02\n", time="at")
    recorder.load(old.replace("01-01", "01-03"), time="at")
    with pytest.raises(InputError, match="seems older"):
        recorder.load(old, time="at")


def test_older_backup_does_not_replace_the_last_copy(copied):
    def publish(run_id):
        with duckdb.connect(copied.history.with_name("statusflow.duckdb")) as published:
            published.execute(
                "create or replace table rpt_runs as select ? as run_id, 'current' as shape",
                [run_id],
            )

    publish(copied.stored("select max(run_id) from runs")[0][0])
    copied.load(in_queues(LATER), process="queue")
    publish("a later run")
    with pytest.raises(InputError, match=r"out of date.*holds the last copy"):
        copied.load(in_queues(LATER), process="queue")


def test_linked_history_stays_a_link_and_a_broken_link_is_refused(tmp_path):
    recorder, kept = Recorder(tmp_path), tmp_path / "backed up" / "kept.duckdb"
    recorder.record(table(TICKETS))
    kept.parent.mkdir()
    recorder.history.rename(kept)
    recorder.history.symlink_to(kept)
    recorder.record(table(LATER))
    assert recorder.history.is_symlink() and recorder.stored("select count(*) from runs") == [(2,)]
    assert list(kept.parent.iterdir()) == [kept]
    kept.unlink()
    with pytest.raises(InputError, match="is a link to"):
        recorder.load(table(LATER))


@pytest.mark.parametrize("damage", ["emptied", "cut", "overwritten", "text"])
def test_damaged_history_is_named_and_left(recorded, tmp_path, damage):
    whole, recorder = recorded.history.read_bytes(), Recorder(tmp_path)
    damaged = {
        "emptied": b"",
        "cut": whole[: len(whole) // 2],
        "overwritten": whole[:20_000] + random.Random(0).randbytes(len(whole) - 20_000),
        "text": b"id,status\n",
    }[damage]
    recorder.history.parent.mkdir()
    recorder.history.write_bytes(damaged)
    with pytest.raises(InputError, match=r"history\.duckdb is damaged.*backup"):
        recorder.load(table(TICKETS))
    assert recorder.history.read_bytes() == damaged
