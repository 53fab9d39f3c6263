"""Rules that look at a whole table, and so need a table each. Only the models they need are built."""

from contextlib import contextmanager
from datetime import datetime

import pytest

from dagster_pipeline.assets.movement import check_objects_can_move
from dagster_pipeline.engines.opening import open_engine
from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.loading import load_settings
from tests.support.lineage import ancestors
from tests.support.models import build_all


@pytest.fixture
def built(tmp_path):
    @contextmanager
    def built(model, text, **flags):
        (tmp_path / "log.csv").write_text(text, encoding="utf-8")
        flags |= {"source": tmp_path / "log.csv", "out": tmp_path / "out"}
        settings = load_settings(flags=flags)
        node_id = f"model.statusflow.{model}"
        node_ids = {node for node in {node_id, *ancestors([node_id])} if node.startswith("model.")}
        with open_engine(settings, is_fresh=True) as engine:
            engine.load(settings, run_id="test", clock=datetime(2024, 6, 1))
            build_all(engine, settings, node_ids)
            yield engine

    return built


def table(milestones, rows):
    """A CSV text and its flags. A row is its status, a colon, and a day or a dash per milestone."""
    lines = [f"id,status,{milestones}"]
    for number, row in enumerate(rows):
        status, days = row.split(":")
        dates = ["" if day == "-" else f"2024-03-0{day}" for day in days]
        lines.append(",".join([str(number), status, *dates]))
    flags = {"shape": "milestones", "id": "id", "milestones": tuple(milestones.split(","))}
    return "\n".join(lines), flags


@pytest.mark.parametrize(
    ("milestones", "rows", "settings", "endings"),
    [
        ("new,cancelled,sent,delivered", [":12--", ":1-23", ":1-2-"], {}, "cancelled delivered"),
        ("lead,won,lost", [":12-", ":1--"], {}, "won"),
        ("reserved,fetched,returned", [":123", ":123", ":12-"], {}, "returned"),
        ("new,got,return_requested,refunded", [":12--", ":12--", ":123-"], {}, "got"),
        ("new,yes,no", [":12-"] * 5 + [":1-2"], {}, "no yes"),
        ("new,trial,paid", [":12-"] * 9 + [":123"], {}, "paid"),
        ("new,done,escalated", [":132", ":132", ":1-2"], {}, ""),
        ("new,done,synced", [":123"], {"ignore": ("synced",)}, "done"),
        ("new,a,b", [":123"], {"rename": ("a=Fixed",), "terminal": ("fixed",)}, "a b"),
        ("new,a,b", [":123"], {"working": ("b",)}, ""),
    ],
)
def test_endings_that_a_table_plainly_has(built, milestones, rows, settings, endings):
    text, flags = table(milestones, rows)
    with built("int_milestone_rows", text, **flags, **settings) as engine:
        found = engine.query("select distinct status from int_milestone_rows where is_ending")
    assert sorted(status for (status,) in found) == endings.split()


def test_which_statuses_end_an_object_that_has_no_time_for_it(built):
    own = ["Closed", "Annulé", "closedLost", "Won't Do", "Storniert", "已取消", "refunded"]
    still_open = ["To Do", "Dev done", "Refund pending", "Not cancelled", "avoided", "sent", "QA"]
    rows = [f"{status}:12-" for status in [*own, *still_open, "Live", "Done"]]
    rows += [f"{status}:123" for status in ["Live", "sent", "refunded"] * 4 + ["Done", "QA"]]
    text, flags = table("new,sent_at,resolved_at", rows)
    with built("int_milestone_rows", text, **flags) as engine:
        closings = engine.query(
            "select status from int_milestone_rows where from_status = status order by row_id"
        )
    assert [status for (status,) in closings] == [*own, "resolved_at", "resolved_at"]


def test_status_that_open_objects_have_too_ends_none(built):
    text, flags = table("new,sent", ["confirmed:12"] * 9 + ["confirmed:8-", *["void:1-"] * 2])
    with built("int_milestone_rows", text, **flags) as engine:
        closings = engine.query("select status from int_milestone_rows where from_status = status")
    assert closings == [("void",), ("void",)]


def test_deleted_row_keeps_its_stays_and_is_not_left_open(built):
    text, flags = table("new,work,done", ["true:12-"])
    text = text.replace("status", "gone")
    with built("int_stays", text, **flags, deleted="gone") as engine:
        stays = engine.query("select status, end_reason from int_stays order by step")
    assert stays == [("new", "moved"), ("work", "deleted")]


def test_each_row_counts_once(built):
    text, flags = table("new,work,done", [":123", ":129", ":89-", ":-2-", ":---"])
    text += "\n0,,2024-03-01,2024-03-02,2024-03-03"
    with built("rpt_runs", text, **flags, ignore=("work",), as_of="2024-03-05") as engine:
        counts = engine.query(
            "select read_count, used_count, later_count, filtered_count, rejected_count, "
            "repeated_count, resent_count from rpt_runs"
        )
    assert counts == [(6, 2, 1, 1, 1, 1, 1)]


def test_log_in_which_no_object_has_two_statuses_is_refused(built):
    log = "id,status,time\n1,Open,2024-01-01\n1,open,2024-01-02\n2,Done,2024-01-02\n"
    refusal = pytest.raises(InputError, match=r"(?s)own id.*--shape milestones.*--shape current")
    with built("int_status_counts", log) as engine, refusal:
        check_objects_can_move(engine)


def test_moves_after_as_of_keep_a_log_from_being_refused(built):
    log = "id,status,time\n1,Open,2024-01-01\n1,Done,2024-01-05\n"
    with built("int_status_counts", log, as_of="2024-01-02") as engine:
        check_objects_can_move(engine)
        assert engine.query("select status, outflow_count from int_status_counts") == [("Open", 0)]
