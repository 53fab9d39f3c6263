"""The forecast analysis, on one log in which each process is one scenario."""

from datetime import datetime
from shutil import copytree, rmtree

import numpy as np
import pandas as pd
import pytest

from dagster_pipeline.dbt.runner import parsed_project
from python_models.simulator import Attribute, Workflow, simulate
from tests.support.harness import run
from tests.support.scenarios import STEADY, as_processes

AS_OF = datetime(2024, 12, 31)  # A Tuesday.
PRIORITY = Attribute("priority", {"low": 0.5, "high": 0.5}, wait_factors={"low": 3})
COLOUR = Attribute("colour", {"red": 0.5, "blue": 0.5})
FROZEN = simulate(Workflow(STEADY), object_count=3000, seed=2, frozen_share=0.04, actor_count=3)
LONGER = simulate(
    Workflow(STEADY), object_count=4000, seed=2, days=400, attributes=[PRIORITY, COLOUR]
)
# Independent logs of one workflow, which go on past AS_OF, to count how often an interval holds.
TRIALS = {
    f"trial {seed}": simulate(Workflow(STEADY), object_count=1000, seed=seed, days=400).log
    for seed in range(9)
}
DESK = pd.DataFrame(
    [
        ("late & lost", "Triage", "2024-12-20 12:00"),
        ("in time", "Triage", "2024-12-26 12:00"),
        ("resumed", "Triage", "2024-12-16 00:00"),
        ("resumed", "On hold", "2024-12-18 00:00"),
        ("resumed", "Triage", "2024-12-27 00:00"),
        ("paused", "Triage", "2024-12-02 00:00"),
        ("paused", "On hold", "2024-12-03 00:00"),
        ("done", "Triage", "2024-12-02 00:00"),
        ("done", "Done", "2024-12-03 00:00"),
    ],
    columns=["id", "to", "logtime"],
).astype({"logtime": "datetime64[s]"})
LOG = as_processes({"frozen": FROZEN.log, "longer": LONGER.log, "desk": DESK, **TRIALS})
FLAGS = {
    "process": "process",
    "actor": "actor",
    "predictors": ("priority", "colour"),
    "as_of": AS_OF.isoformat(),
    "horizons": (1, 7, 30, 400),
    "limits": ("triage=3 working days",),
    "paused": ("On hold",),
    "holidays": ("2024-12-25",),
    "url": "https://desk.example/{process}/{id}",
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return run(tmp_path_factory.mktemp("forecast"), LOG, **FLAGS)


@pytest.fixture
def folder(results, tmp_path):
    """The shared run's own folder, which is put back afterwards. A copy would be another source."""
    shared = results.source.parent
    backup = copytree(shared, tmp_path / "backup")
    yield shared
    rmtree(shared)
    backup.rename(shared)


def contents(results):
    names = [table.name for table in parsed_project().public_tables()]
    return {name: results.frame(f"select * from {name} order by all") for name in names}


def test_frozen_objects_are_stuck_and_others_are_not(results):
    query = "select object_id from rpt_open_objects where is_stuck and process = ?"
    flagged = set(results.frame(query, "frozen")["object_id"])
    truth = set(FROZEN.object_truth.query("is_stuck")["id"])
    assert 2 * len(flagged & truth) / (len(flagged) + len(truth)) > 0.9
    assert results.rows(query, "longer") == []


def test_chase_list_gives_an_owner_and_a_reason(results):
    [(actor, reason)] = results.rows(
        "select actor, reason from rpt_open_objects where is_stuck and status = 'Work' limit 1"
    )
    assert actor
    assert " days in Work; 90% leave within " in reason


def test_limits_count_working_days_around_holidays_and_pauses(results):
    assert results.rows(
        "select object_id, overdue_since_at, reason from rpt_open_objects "
        "where process = 'desk' order by 1"
    ) == [
        ("in time", None, None),
        (
            "late & lost",
            datetime(2024, 12, 26, 12),
            "5.5 working days in Triage; the limit is 3 working days",
        ),
        ("paused", None, None),
        (
            "resumed",
            datetime(2024, 12, 30),
            "4.0 working days in Triage; the limit is 3 working days",
        ),
    ]
    assert results.rows(
        "select met_count, missed_count from rpt_attainment where process = 'desk' and grain = 'month'"
    ) == [(1, 2)]


def test_links_are_escaped(results):
    url = results.value("select url from rpt_open_objects where object_id = 'late & lost'")
    assert url == "https://desk.example/desk/late%20%26%20lost"


def test_short_log_says_so_and_long_horizon_is_marked(results):
    assert results.rows("select process from rpt_notes where topic = 'too_short'") == [("desk",)]
    assert results.rows(
        "select distinct horizon_days from rpt_object_forecasts where is_beyond_history"
    ) == [(400,)]


def test_only_the_predictor_that_matters_is_used(results):
    used = results.value(
        "select predictors_used from rpt_limits where process = 'longer' and status = 'Work'"
    )
    assert "priority" in used and "colour" not in used


def actual_count(forecast):
    """What a row of rpt_status_forecasts turned out to be."""
    log = TRIALS[forecast["process"]]
    if not forecast["includes_arrivals"]:
        log = log[log.groupby("id")["logtime"].transform("min") <= AS_OF]
    log = log[log["logtime"] <= AS_OF + pd.Timedelta(days=forecast["horizon_days"])]
    return (log.groupby("id")["to"].last() == forecast["status"]).sum()


def test_counts_match_what_then_happened(results):
    """About nine in ten 90% intervals hold, and intervals half as wide would not do."""
    forecasts = results.frame("""
        from rpt_status_forecasts
        where process like 'trial%' and horizon_days <= 30 and object_count >= 1
    """)
    actual = forecasts.apply(actual_count, axis=1)
    mean, low, high = (forecasts[f"object_count{suffix}"] for suffix in ("", "_low", "_high"))
    assert len(forecasts) > 200
    assert actual.between(low, high).mean() > 0.87
    assert actual.between((mean + low) / 2, (mean + high) / 2).mean() < 0.75


def test_period_forecasts_are_powers_of_the_matrix_of_daily_changes(results):
    log = LONGER.log[LONGER.log["logtime"] <= AS_OF]
    days = pd.date_range(log["logtime"].min().floor("D"), AS_OF)
    last_of_day = log.groupby([log["logtime"].dt.floor("D"), "id"])["to"].last()
    at_end_of_day = last_of_day.unstack().reindex(days).ffill().to_numpy()
    shares = pd.crosstab(at_end_of_day[:-1].ravel(), at_end_of_day[1:].ravel(), normalize="index")
    today = pd.Series(at_end_of_day[-1]).value_counts()[shares.index].to_numpy()
    expected = [today @ np.linalg.matrix_power(shares.to_numpy(), ahead) for ahead in range(31)]

    rows = results.frame("from rpt_period_forecasts where process = 'longer' and grain = 'day'")
    published = rows.pivot(index="periods_ahead", columns="status", values="object_count")
    assert published.index.tolist() == list(range(31))
    assert published[shares.columns].to_numpy() == pytest.approx(np.array(expected))


def test_objects_and_counts_give_one_answer(results):
    where = "where process = 'longer' and horizon_days = 7"
    assert results.value(
        f"select sum(finish_probability) from rpt_object_forecasts {where}"
    ) == pytest.approx(
        results.value(
            f"select object_count from rpt_total_forecasts {where} and measure = 'finished' and not includes_arrivals"
        ),
        rel=0.05,
    )


def test_daily_history_ends_on_todays_objects(results):
    assert results.rows(
        "select process, status, object_count from rpt_status_days where day_date = ? and object_count > 0 order by all",
        AS_OF,
    ) == results.rows("select process, status, count(*) from rpt_objects group by all order by all")


def test_backtest_beats_the_memoryless_rate_where_objects_freeze(results):
    scores = dict(
        results.rows(
            "select model, avg(value) from rpt_backtests where process = 'frozen' and metric = 'move_brier' group by 1"
        )
    )
    assert scores["statusflow"] < 0.7 * scores["memoryless"]


def test_rows_after_as_of_change_nothing_but_their_count(results, tmp_path):
    whole, cut = contents(results), contents(run(tmp_path, LOG[LOG["logtime"] <= AS_OF], **FLAGS))
    runs = whole.pop("rpt_runs").iloc[0], cut.pop("rpt_runs").iloc[0]
    assert runs[0]["later_count"] == runs[0]["read_count"] - runs[1]["read_count"] > 0
    for name, table in whole.items():
        pd.testing.assert_frame_equal(table, cut[name], obj=name, rtol=1e-9)


def test_skipped_analysis_keeps_its_rows_only_while_nothing_changes(results, folder):
    before = contents(results)
    after = contents(run(folder, LOG, **FLAGS, only="flow"))
    for name in ("rpt_open_objects", "rpt_notes"):
        pd.testing.assert_frame_equal(after[name], before[name])
    changed = contents(run(folder, LOG[1:], **FLAGS, only="flow"))
    assert changed["rpt_open_objects"].empty
    assert (
        changed["rpt_objects"]["state"].eq("stuck").sum()
        == before["rpt_open_objects"]["is_stuck"].sum()
    )
    assert list(changed["rpt_open_objects"]) == list(before["rpt_open_objects"])
