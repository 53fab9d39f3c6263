"""Which log a run's figures and forecasts belong to, and the history of release 0.1.0."""

import gzip
import shutil
from datetime import timedelta

import pandas as pd
import pytest

from dagster_pipeline.dbt.runner import parsed_project
from dagster_pipeline.errors import InputError
from dagster_pipeline.publishing.destinations import check_destinations
from dagster_pipeline.settings.loading import load_settings
from dagster_pipeline.storage.history import format_1
from tests.support.harness import REPOSITORY, run
from tests.support.recorder import Recorder, table

FIXTURE = REPOSITORY / "tests" / "fixtures" / "format_1"
ORDERS = pd.read_csv(FIXTURE / "orders.csv.gz", parse_dates=["logtime"])
EARLY = ORDERS[ORDERS["logtime"] < "2025-09-01"]
OLD_COLUMNS = {
    "recorded_statuses": "columns(lambda c: c != 'is_missing')",
    "runs": "* exclude (source_key)",
    "forecasts": "* exclude (source_key, actual_count)",
}


def unpacked(folder, *names):
    (folder / "out").mkdir()
    for name in names:
        (folder / "out" / name).write_bytes(gzip.decompress((FIXTURE / f"{name}.gz").read_bytes()))
    return Recorder(folder)


def rows_of(recorder):
    return {
        name: set(recorder.stored(f"select {columns} from {name}"))
        for name, columns in OLD_COLUMNS.items()
    }


@pytest.fixture(scope="module")
def early(tmp_path_factory):
    recorder = Recorder(tmp_path_factory.mktemp("early"))
    return recorder, recorder.read(EARLY.to_csv(index=False))


@pytest.mark.parametrize(
    ("name", "log", "flags", "is_same"),
    [
        ("log.csv", ORDERS, {}, True),
        ("log.csv", ORDERS, {"timezone": "Asia/Tokyo"}, True),
        ("moved/orders.csv", ORDERS.sample(frac=1, random_state=0), {}, True),
        ("last months.csv", ORDERS[ORDERS["logtime"] > "2025-05-01"], {}, True),
        ("log.csv", ORDERS, {"where": ("region=East",)}, False),
        ("east.csv", ORDERS.query("region == 'East'"), {}, False),
        ("more.csv", pd.concat([ORDERS, ORDERS.assign(id=ORDERS["id"] + "b")]), {}, False),
        ("log.csv", ORDERS.assign(to="Deal " + ORDERS["to"]), {}, False),
        ("log.csv", ORDERS.assign(logtime=ORDERS["logtime"] + timedelta(days=3)), {}, False),
    ],
)
def test_log_is_known_by_its_rows_and_filter(early, name, log, flags, is_same):
    recorder, key = early
    assert (recorder.load(log.to_csv(index=False), name, shape="events", **flags) == key) == is_same


def test_log_that_lost_half_its_rows_needs_confirming(early):
    recorder, key = early
    half = EARLY[: len(EARLY) // 2].to_csv(index=False)
    with pytest.raises(InputError, match="--allow-shrink"):
        recorder.load(half, "log.csv", shape="events")
    assert recorder.load(half, "log.csv", shape="events", allow_shrink=True) == key


def test_old_key_is_the_one_that_format_1_wrote():
    flags = {"id": "id", "status": "to", "shape": "events", "where": ("region=East", "region=West")}
    settings = load_settings(flags={"source": '/data/bücher "1".csv', **flags})
    assert format_1.old_key(settings) == "af053efd54c1295b"


def test_old_live_table_opens_whole_and_its_false_deletes_are_passed_over(tmp_path):
    recorder = unpacked(tmp_path, "history.duckdb")
    before = rows_of(recorder)
    header = {"header": "id,status,queue", "rest": ",support"}
    with pytest.raises(InputError, match="another source"):
        recorder.load(table(dict.fromkeys(range(1, 41), "Won"), **header), process="queue")
    tickets = {key: "Solved" if key <= 16 else "Open" for key in range(1, 41)}
    paths = recorder.record(table(tickets | {41: "Open"}, **header), process="queue")
    assert [paths[str(key)] for key in range(1, 42)] == (
        [["Solved"]] * 4 + [["Open", "Solved"]] * 12 + [["Open"]] * 25
    )
    after = rows_of(recorder)
    assert all(before[name] and before[name] <= after[name] for name in before)
    assert recorder.stored("select count(*) from runs semi join sources using (source_key)") == [
        (5,)
    ]


def test_old_log_is_found_under_a_new_name_and_its_spoiled_forecasts_are_mended(tmp_path):
    recorder = unpacked(tmp_path, "history.duckdb", "statusflow.duckdb")
    before = rows_of(recorder)
    totals = """
        select horizon_days, sum(actual_count) from forecasts where actual_count is not null
        group by all order by all
    """
    assert all(total < 70 for _, total in recorder.stored(totals))
    results = run(tmp_path, ORDERS, only="flow")
    as_of = results.value("select min(as_of) from rpt_forecast_history")
    begun = [
        (days, ORDERS.loc[ORDERS["logtime"] <= as_of + timedelta(days=days), "id"].nunique())
        for days in (1, 7)
    ]
    assert recorder.stored(totals) == begun
    # The overdue figures are the old runs', and the run on one region is left out.
    assert results.rows(
        "select object_count, overdue_count from rpt_run_history order by as_of"
    ) == [
        (292, 7),
        (300, 8),
    ]
    assert results.rows("select distinct count(*) from rpt_forecast_history group by as_of") == [
        (30,)
    ]
    after = rows_of(recorder)
    assert all(before[name] <= after[name] for name in before)

    # Neither a filter nor an export that lacks a region's objects changes what came true.
    east = run(tmp_path, ORDERS, only="flow", where=("region=East",))
    assert east.rows("select object_count, overdue_count from rpt_run_history") == [(67, 1)]
    run(tmp_path, ORDERS.query("region != 'East'"), only="flow")
    assert recorder.stored(totals) == begun


def test_old_outputs_are_known_as_statusflows_and_guard_a_missing_history(tmp_path):
    recorder = unpacked(tmp_path, "statusflow.duckdb")
    shutil.copytree(FIXTURE, tmp_path / "files")
    flags = {"source": "log.csv", "out": tmp_path / "out", "parquet": tmp_path / "files"}
    check_destinations(load_settings(flags=flags), parsed_project().published_contents())
    for shape in ("current", "events"):
        with pytest.raises(InputError, match="holds the last copy"):
            recorder.load("id,status,time\n1,Open,2024-01-01\n", shape=shape)
