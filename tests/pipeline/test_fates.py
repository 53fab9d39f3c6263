"""One account of each object, on one log in which each process is one scenario."""

from pathlib import Path
from shutil import copy

import numpy as np
import pandas as pd
import pytest
from lifelines import KaplanMeierFitter

from dagster_pipeline.dbt.runner import parsed_project, run_dbt
from dagster_pipeline.dbt.variables import dbt_vars
from dagster_pipeline.engines.opening import open_engine
from dagster_pipeline.report.headlines import headlines
from dagster_pipeline.storage.connections import connect
from python_models.simulator import Edge, Workflow, demo, simulate
from python_models.wording import duration
from tests.support.harness import run
from tests.support.scenarios import CLAIMS, as_processes, given_up

SECOND = pd.Timedelta(seconds=1)
ORDERS = demo(end=pd.Timestamp("2024-12-31").to_pydatetime())


def log_of(*edges, object_count=1500):
    return simulate(Workflow(edges), object_count=object_count, seed=0).log.drop(columns="from")


def loans():
    """Three statuses are stamped at once, in any order, on a fifth of the loans."""
    log = log_of(Edge("Applied", "Declined", 0.8), Edge("Applied", "Granted", 0.2))
    granted, rng = log[log["to"] == "Granted"], np.random.default_rng(0)
    names = np.array(["Activated", "Approved", "Registered"])
    orders = np.array(
        [names[::-1] if rng.random() < 0.4 else rng.permutation(names) for _ in granted.index]
    )
    stamps = [
        granted.assign(to=orders[:, place], logtime=granted["logtime"] + place * SECOND / 10)
        for place in range(3)
    ]
    return pd.concat([log[log["to"] != "Granted"], *stamps])


def trips():
    """Most travel and are then paid. A fifth are paid in advance, and end with the trip."""
    log = log_of(Edge("Permit", "Trip", median_hours=100), Edge("Trip", "Paid", median_hours=100))
    is_advanced = pd.factorize(log["id"])[0] % 5 == 0
    return log.assign(
        to=log["to"].mask(is_advanced, log["to"].replace({"Trip": "Paid", "Paid": "Trip"}))
    )


def purged():
    """A third of the drafts are never sent, and are deleted ten days later."""
    log = given_up(log_of(Edge("Draft", "Sent")).assign(**{"from": None}), "Draft", 1 / 3)
    unsent = log[~log["id"].duplicated(keep=False)]
    deletes = unsent.assign(logtime=unsent["logtime"] + pd.Timedelta(days=10), gone=True)
    return pd.concat([log, deletes])


def endless():
    """Machines that go on and off every few days."""
    days = np.random.default_rng(0).uniform(1, 5, (20, 200)).cumsum(axis=1)
    times = pd.Timestamp("2024-01-01") + pd.to_timedelta(days.ravel(), unit="D")
    return pd.DataFrame(
        {"id": np.arange(20).repeat(200), "to": ["On", "Off"] * 2000, "logtime": times}
    )


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    logs = {
        "orders": ORDERS.log,
        "claims": given_up(simulate(CLAIMS, object_count=3000, seed=0).log, "Rejected", 0.35),
        "loans": loans(),
        "trips": trips(),
        "long": log_of(Edge("Open", "Work"), Edge("Work", "Done", median_hours=24 * 150)),
        "purged": purged(),
        "endless": endless(),
    }
    flags = {"process": "process", "success": ("Delivered", "Paid in full"), "as_of": "2024-12-31"}
    logs["claims"] = logs["claims"].replace({"Paid": "Paid in full"})
    return run(
        tmp_path_factory.mktemp("fates"), as_processes(logs), deleted="gone", only="value", **flags
    )


def sentences(results, process):
    with connect(results.settings.published_database, read_only=True) as connection:
        return dict(headlines(connection, process))


def test_stuck_orders_are_neither_expected_to_succeed_nor_valued(results):
    [(count, likeliest, value_share)] = results.rows("""
        select count(*), max(probability) filter (stuck_probability > 0.95),
            sum(expected_value) / sum(valued.weight)
        from rpt_object_values as valued join rpt_objects using (process, object_id)
        where process = 'orders' and state = 'stuck' and not has_succeeded
    """)
    assert count > 60 and likeliest < 0.05 and value_share < 0.1


def test_claims_that_rest_for_good_are_stuck_and_no_bottleneck(results):
    old = results.rows(
        "select distinct state from rpt_objects where status = 'Rejected' and last_changed_at < '2024-12-01'"
    )
    assert old == [("stuck",)]
    shares = dict(
        results.rows("select status, waiting_share from rpt_statuses where process = 'claims'")
    )
    assert max(shares, key=shares.get) == "Checked" and shares["Rejected"] < 0.15
    assert (
        "13% get stuck for good, most often in Rejected." in sentences(results, "claims")["Endings"]
    )


@pytest.mark.parametrize(
    ("stuck_counts", "ending"),
    [
        ({"Paid": 4}, ", in Paid."),
        ({"Paid": 4, "Packed": 4}, ", in Packed and Paid."),
        ({"Paid": 4, "Packed": 1}, ". Paid holds the most, 4."),
        ({"Paid": 4, "Packed": 4, "Placed": 1}, ". Packed and Paid hold the most, 4 each."),
        ({"Paid": 2, "Packed": 2, "Placed": 2, "Shipped": 2}, ". No status holds more than 2."),
    ],
)
def test_statuses_that_tie_for_the_most_stuck_objects_are_all_named(
    results, tmp_path, stuck_counts, ending
):
    with connect(Path(copy(results.settings.published_database, tmp_path))) as connection:
        connection.execute("update rpt_statuses set stuck_count = 0")
        for status, count in stuck_counts.items():
            connection.execute(
                "update rpt_statuses set stuck_count = ? where status = ?", [count, status]
            )
        assert dict(headlines(connection, "orders"))["Stuck"].endswith(f"move again{ending}")


def test_backlog_dates_are_for_the_claims_that_will_finish(results):
    dates = results.frame("from rpt_backlog_dates where process = 'claims'")
    states = dict(
        results.rows("select state, count(*) from rpt_objects where process = 'claims' group by 1")
    )
    assert dates["remaining_seconds"].between(86_400, 20 * 86_400).all()
    assert dates["stuck_share"][0] == states["stuck"] / (states["stuck"] + states["active"]) > 0.8
    assert 0.8 * states["active"] < dates["finishing_count"][0] < states["active"]


def test_chase_list_starts_with_what_can_be_saved(results):
    chased = results.frame(
        "from rpt_open_objects where process = 'orders' and reason is not null order by chase_rank"
    )
    assert chased["chase_rank"].tolist() == list(range(1, len(chased) + 1))
    assert chased["is_stuck"].is_monotonic_increasing and chased["is_stuck"].nunique() == 2
    assert (chased["stuck_probability"] > 0.25).is_monotonic_increasing
    assert chased.query("is_stuck")["age_seconds"].is_monotonic_increasing


def test_default_limits_are_named_as_such_and_have_no_attainment(results):
    assert "No limits are set" in sentences(results, "orders")["Overdue"]
    assert results.rows("from rpt_attainment") == []


def test_endings_stamped_together_are_one_ending(results):
    chances = dict(
        results.rows(
            "select ending_status, probability from rpt_ending_chances where status = 'Applied' and not is_stall"
        )
    )
    assert chances == pytest.approx({"Declined": 0.8, "Activated": 0.2}, abs=0.03)
    assert (
        "in Activated (together with Approved and Registered)"
        in sentences(results, "loans")["Endings"]
    )


def test_trip_after_payment_is_finished_and_one_before_it_is_not(results):
    assert results.rows(
        "select distinct step_count, state from rpt_objects where status = 'Trip' order by 1"
    ) == [(2, "active"), (3, "finished")]
    [(today, tomorrow)] = results.rows("""
        select current_count, object_count from rpt_status_forecasts
        join (select process, status, current_count from rpt_statuses) using (process, status)
        where status = 'Trip' and horizon_days = 1 and includes_arrivals
    """)
    assert today > 290 and tomorrow == pytest.approx(today, abs=5)


def test_cycle_time_allows_for_open_objects(results):
    objects = results.frame("from rpt_objects where process = 'long'")
    lasted = objects["finished_at"].fillna(pd.Timestamp("2024-12-31")) - objects["started_at"]
    peer = KaplanMeierFitter().fit(lasted / SECOND, objects["is_finished"]).median_survival_time_
    median = results.value("select p50_seconds from rpt_spans where process = 'long'")
    assert (
        median == pytest.approx(peer, rel=0.01) and median > 1.3 * objects["cycle_seconds"].median()
    )
    assert f"finish within {duration(median)}," in sentences(results, "long")["Cycle time"]


def test_stray_row_leaves_its_object_in_its_ending_in_every_table(results):
    strays = results.rows("""
        select objects.status from rpt_objects as objects
        join fct_stays as stays using (process, object_id)
        where stays.left_at is null and stays.status != objects.status
    """)
    assert len(strays) > 3 and {status for (status,) in strays} <= {
        "Delivered",
        "Cancelled",
        "Returned",
    }
    assert results.rows(
        "select process, status, object_count from rpt_status_days "
        "where day_date = '2024-12-31' and object_count > 0 order by all"
    ) == results.rows(
        "select process, status, count(*) from rpt_objects where deleted_at is null group by all order by all"
    )


def test_deleted_objects_are_a_state_of_their_own_and_are_mentioned(results):
    count = results.value("select count(*) from rpt_objects where state = 'deleted'")
    assert count == results.value("select count(deleted_at) from rpt_objects") > 400
    assert sentences(results, "purged")["Deleted"].startswith(f"{count} objects left the source")


def test_objects_that_were_deleted_still_count_as_arrivals(results):
    expected = results.value("""
        select object_count from rpt_total_forecasts
        where process = 'purged' and measure = 'arrived' and horizon_days = 30 and includes_arrivals
    """)
    assert expected == pytest.approx(1500 * 30 / 365, rel=0.15)


def test_process_with_no_ending_has_no_ending_shares(results):
    assert sentences(results, "endless")["Endings"].startswith("None found")
    for table in ("rpt_endings", "rpt_ending_chances"):
        assert results.rows(f"from {table} where process = 'endless'") == []


def test_trust_figure_is_the_record_of_the_forecast_beside_it(results):
    [(held, tried)] = results.rows("""
        select sum(value)::int, count(*) from rpt_backtests
        where process = 'orders' and metric = 'finished_coverage' and horizon_days = 7
    """)
    assert tried == 4 and held >= 3
    assert (
        sentences(results, "orders")["Forecast"].count(f"right on {held} of the 4 past dates") == 1
    )


def test_invariants_fail_when_tables_disagree(results, tmp_path):
    """Each check is run on a copy of the work tables in which one number has been changed."""
    settings = results.copied_to(tmp_path).settings
    spoilt = {
        "stuck_objects_are_not_expected_to_succeed": "rpt_outcome_predictions set probability_high = 1",
        "stuck_objects_are_not_forecast_to_move": "rpt_object_forecasts set move_probability = 1",
        "open_objects_are_those_on_the_map": "rpt_statuses set open_count = open_count + 1",
        "stuck_objects_are_those_on_the_map": "rpt_statuses set stuck_count = 0",
        "forecasts_start_from_the_objects_on_the_map": "rpt_status_days set object_count = 0",
        "ending_chances_add_up": "rpt_ending_chances set probability = probability / 2",
    }
    nodes = parsed_project().manifest["nodes"]
    with open_engine(settings, is_fresh=False) as engine:
        for change in spoilt.values():
            engine.query(f"update {change}")
        outcomes = run_dbt(
            "test",
            [key for key, node in nodes.items() if node["name"] in spoilt],
            variables=dbt_vars(settings),
            folder=settings.work_folder,
            is_verbose=False,
        )
    assert {outcome.name: outcome.status for outcome in outcomes} == dict.fromkeys(spoilt, "fail")
