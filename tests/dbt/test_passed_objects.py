"""Objects that pass to another process, against ids that are merely used again."""

from datetime import date, timedelta

import pandas as pd
import pytest

from python_models.simulator import Workflow, simulate
from tests.support.models import query_model
from tests.support.recorder import Recorder, table
from tests.support.scenarios import STEADY, given_up

PATHS = """
    select process, object_id,
        string_agg(if(is_deleted, 'deleted', status), ' ' order by event_at, row_id)
    from int_shaped_rows where rejection_reason is null group by all
"""


def day(number):
    return date(2024, 1, 1) + timedelta(days=number)


def rows(key, steps, first_day=0):
    """A row a day, from steps that are written as 'process:status process:status'."""
    return [
        (*step.split(":"), str(key), day(first_day + number))
        for number, step in enumerate(steps.split())
    ]


def many(keys, steps, first_day=0):
    return [row for key in keys for row in rows(key, steps, first_day)]


def paths(folder, log, last_columns=("time",), **flags):
    flags.setdefault("shape", "events")
    text = pd.DataFrame(log, columns=["process", "status", "id", *last_columns]).to_csv(index=False)
    flags |= dict(zip(("time", "end"), last_columns, strict=False), id="id", status="status")
    found = query_model(folder, [text], ["int_shaped_rows"], PATHS, process="process", **flags)
    return {(process, key): path for process, key, path in found}


def objects_in(log):
    return {(process, key) for process, _, key, *_ in log}


USUAL = many(range(5), "low:New low:Work low:Done") + many(range(5, 9), "top:New top:Work top:Done")


def test_whole_history_goes_under_the_latest_process(tmp_path):
    log = [
        *USUAL,
        *rows("up", "low:New low:Work top:Work top:Done"),
        *rows("early", "low:New top:New top:Work"),
        *rows("back", "low:New top:Work low:Done"),
        *rows("to and fro", "low:New top:New low:Work top:Done"),
        *rows("thrice", "low:New top:Work mid:Done"),
        *rows("edited", "low:New low:Work low:Done top:Done"),
        *rows("anew", "low:New low:Work low:Done top:New"),
        *rows("blanks", ":New top:Work :Done"),
        *rows("spelled", "low:New LOW:Work"),
        *rows("blank", ":New :Work"),
    ]
    found = {key: path for key, path in paths(tmp_path, log).items() if not key[1].isdigit()}
    assert found == {
        ("top", "up"): "New Work Work Done",
        ("top", "early"): "New New Work",
        ("low", "back"): "New Work Done",
        ("top", "to and fro"): "New New Work Done",
        ("mid", "thrice"): "New Work Done",
        ("top", "edited"): "New Work Done Done",
        ("low", "anew"): "New Work Done",
        ("top", "anew"): "New",
        ("top", "blanks"): "New Work Done",
        ("low", "spelled"): "New",
        ("LOW", "spelled"): "Work",
        ("default", "blank"): "New Work",
    }


def test_object_may_pass_to_the_start_of_another_workflow(tmp_path):
    log = [
        *many(range(5), "web:Backlog web:Doing web:Shipped"),
        *many(range(5, 9), "desk:Open desk:Solved"),
        *rows("moved", "web:Backlog web:Doing desk:Open desk:Solved"),
    ]
    found = paths(tmp_path, log)
    assert found["desk", "moved"] == "Backlog Doing Open Solved"
    assert ("web", "moved") not in found


def test_every_object_may_pass_on_from_an_inbox(tmp_path):
    log = many(range(9), "inbox:New team:New team:Done") + rows("waiting", "inbox:New")
    assert set(paths(tmp_path, log)) == {
        ("inbox", "waiting"),
        *(("team", str(n)) for n in range(9)),
    }


def test_every_object_may_go_to_and_fro(tmp_path):
    log = many(range(9), "desk:Work lab:Work desk:Wait lab:Work desk:Done")
    assert set(paths(tmp_path, log)) == {("desk", str(number)) for number in range(9)}


def test_process_is_the_latest_at_as_of(tmp_path):
    log = USUAL + rows("a", "low:New mid:Work top:Work")
    found = paths(tmp_path, log, as_of=str(day(1)))
    assert found["mid", "a"] == "New Work"


REUSED = {
    "orders and later invoices": [
        *many(range(6), "order:Placed order:Pending order:Sent"),
        *many(range(6, 9), "order:Placed order:Pending"),
        *many(range(9), "invoice:Pending invoice:Paid", 30),
        *many(range(20, 50), "order:Placed order:Pending order:Sent"),
    ],
    "invoices that end where later orders go on": [
        *many(range(9), "invoice:Draft invoice:Paid"),
        *many(range(40), "order:Draft order:Paid order:Sent", 30),
    ],
    "two systems in step": [
        *many(range(9), "east:New east:Work"),
        *many(range(9), "west:New west:Work"),
    ],
    "two funnels in which most never start": [
        *many(range(8), "old:Lead"),
        *many(range(8, 10), "old:Lead old:Won"),
        *many(range(10), "new:Lead new:Won", 30),
    ],
    "side by side": many(range(9), "pay:Due ship:Picked pay:Paid ship:Sent"),
    "one within the other": many(range(9), "ship:Picked pay:Due pay:Paid ship:Sent"),
    "one after the other": many(range(9), "sale:Lead sale:Won setup:Planned setup:Live"),
}


@pytest.mark.parametrize("name", REUSED)
def test_reused_ids_stay_apart(tmp_path, name):
    assert set(paths(tmp_path, REUSED[name])) == objects_in(REUSED[name])


def test_one_object_passes_though_other_processes_reuse_their_ids(tmp_path):
    log = USUAL + rows("up", "low:New low:Work top:Work top:Done")
    log += many(range(20, 29), "pay:Due ship:Picked pay:Paid ship:Sent")
    assert set(paths(tmp_path, log)) == objects_in(log) - {("low", "up")}


def test_simulated_systems_that_count_from_one_stay_apart_beside_objects_that_pass(tmp_path):
    def simulated(seed, **options):
        log = simulate(Workflow(STEADY), object_count=300, seed=seed, **options).log
        return given_up(log, "Work", 0.3)

    tickets = simulated(0, id_prefix="t")
    is_raised = (tickets.groupby("id").cumcount() >= 2) & tickets["id"].str.endswith("7")
    logs = [
        tickets.assign(process=is_raised.map({True: "top", False: "low"})),
        simulated(1, days=20).assign(process="young"),
        simulated(2, days=20).assign(process="twin"),
        simulated(3, days=400).assign(process="slow"),
    ]
    log = pd.concat(logs)[["process", "to", "id", "logtime"]]
    reused = log[~log["process"].isin(["top", "low"])]
    latest = logs[0].groupby("id")["process"].last()
    assert is_raised.any()
    assert set(paths(tmp_path, log.to_numpy())) == {
        *objects_in(reused.to_numpy()),
        *zip(latest, latest.index, strict=True),
    }


def test_interval_that_ends_as_its_object_passes_is_no_delete(tmp_path):
    log = [
        ("web", "Doing", "a", day(0), day(3)),
        ("desk", "Open", "a", day(3), None),
        ("order", "Placed", "b", day(0), day(3)),
        ("invoice", "Due", "b", day(1), None),
    ]
    assert paths(tmp_path, log, ("valid_from", "valid_to"), shape="intervals") == {
        ("desk", "a"): "Doing Open",
        ("order", "b"): "Placed deleted",
        ("invoice", "b"): "Due",
    }


def test_snapshots_follow_an_object_but_not_an_id_that_is_in_two_processes_at_once(tmp_path):
    log = [
        *many("bc", "low:New low:Work low:Work"),
        *many("de", "top:New top:Work top:Work"),
        *rows("a", "low:New low:Work top:Work"),
        *many("xy", "east:Up east:Up east:Up"),
        *many("xy", "west:Up west:Down west:Up"),
    ]
    found = paths(tmp_path, log, ("snapshot_date",), shape="snapshots")
    assert set(found) == objects_in(log) - {("low", "a")}
    assert found["top", "a"] == "New Work Work"


def test_live_objects_that_change_process_are_neither_lost_nor_deleted(tmp_path):
    recorder = Recorder(tmp_path)

    def record(cells):
        steady = {"stays low": "New,low", "stays top": "New,top"}
        return recorder.record(table(steady | cells, "id,status,queue"), process="queue")

    keys = [str(number) for number in range(12)]
    record(dict.fromkeys(keys, "New,low"))
    record(dict.fromkeys(keys, "New,top") | {"0": "Work,top"})
    found = record(dict.fromkeys(keys, "Work,top") | {"0": "Done,low", "1": "New,low"})
    assert found["0"] == ["New", "Work", "Done"]
    assert found["1"] == ["New"]
    assert found["2"] == ["New", "Work"]


def test_live_processes_that_use_the_same_ids_stay_apart(tmp_path):
    recorder = Recorder(tmp_path)
    both = "id,status,kind\n" + "".join(f"{n},Open,order\n{n},Due,invoice\n" for n in range(5))
    recorder.record(both + "9,Open,order\n", process="kind")
    found = recorder.record(both + "9,Due,invoice\n", process="kind")
    assert sorted(found["9"], key=str) == ["Due", None, "Open"]
