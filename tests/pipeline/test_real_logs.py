import pandas as pd
import pytest

from tests.support.by_the_minute import Minutes
from tests.support.harness import PUBLIC_DATA, run, run_real

pytestmark = pytest.mark.public_data

EXPECTED = {
    "servicenow_incidents": (64_034, 41, "Resolved", "Closed", 24_916, 434_040),
    "aea_jira": (5_754, 60, "Open", "Assigned", 670, 695_334.86),
    "helpdesk": (15_824, 47, "Resolve ticket", "Closed", 4_558, 2_592_514.5),
    "bpi2012_a": (47_762, 21, "A_SUBMITTED", "A_PARTLYSUBMITTED", 13_087, 0.273),
    "sepsis": (13_130, 110, "Leucocytes", "CRP", 1_778, 0),
}


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    spans = {"resolution": {"to": "Resolved", "target": "40 working hours"}}
    more = {"servicenow_incidents": {"working_hours": "9-17", "spans": spans}}
    return {
        name: run_real(tmp_path_factory.mktemp(name), name, only="flow", **more.get(name, {}))
        for name in EXPECTED
    }


@pytest.mark.parametrize("name", EXPECTED)
def test_transitions_edges_and_medians_match_the_reference(real, name):
    [found] = real[name].rows("""
        select total_count, count(*) over (), from_status, to_status, transition_count,
            median_seconds
        from fct_edges order by transition_count desc limit 1
    """)
    assert found == pytest.approx(EXPECTED[name], abs=0.005)


@pytest.mark.parametrize(
    ("name", "endings"),
    [
        ("servicenow_incidents", {"Closed"}),
        ("aea_jira", {"Done"}),
        ("helpdesk", {"Closed"}),
        ("bpi2012_a", {"A_DECLINED", "A_CANCELLED", "A_APPROVED", "A_REGISTERED", "A_ACTIVATED"}),
    ],
)
def test_endings_are_inferred(real, name, endings):
    assert {
        row[0] for row in real[name].rows("select status from rpt_statuses where is_terminal")
    } == endings


@pytest.mark.parametrize(
    ("name", "shares"),
    [
        ("bpi2012_a", {"A_DECLINED": 0.59, "A_CANCELLED": 0.23, "A_ACTIVATED": 0.18}),
        ("sepsis", {"Release A": 0.64}),
    ],
)
def test_endings_have_the_shares_that_objects_really_took(real, name, shares):
    found = dict(
        real[name].rows("select ending_status, probability from rpt_endings where not is_stall")
    )
    assert {status: found[status] for status in shares} == pytest.approx(shares, abs=0.01)


def test_cycle_time_of_aea_jira_allows_for_its_open_half(real):
    assert real["aea_jira"].value("select p50_seconds / 86400 from rpt_spans") == pytest.approx(
        206, rel=0.01
    )


def test_servicenow_keeps_40_working_hours_as_often_as_a_count_by_the_minute_says(real):
    results = real["servicenow_incidents"]
    log = pd.read_csv(PUBLIC_DATA / "logs" / "servicenow_incidents.csv.gz", dtype=str)
    log["at"] = pd.to_datetime(log["sys_updated_at"], dayfirst=True)
    resolved = log[log["ident_state"] == "Resolved"].groupby("number")["at"].min()
    started = log.groupby("number")["at"].min()[resolved.index]
    minutes = Minutes("2016-01-01", "2017-03-01", [("09:00", "17:00")])
    is_met = minutes.seconds_between(started, resolved) <= 40 * 3600
    assert is_met.mean() == pytest.approx(0.79, abs=0.005)
    assert results.rows(
        "select met_count, missed_count from rpt_spans where span = 'resolution'"
    ) == [(is_met.sum(), (~is_met).sum())]


def test_servicenow_is_seen_to_be_finished_only_and_resolved_is_suggested(real):
    notes = dict(real["servicenow_incidents"].rows("select topic, message from rpt_notes"))
    assert "--as-of 2016" in notes["finished_only"]
    assert '--terminal "Resolved"' in notes["suggested_terminal"]


@pytest.mark.parametrize("name", ["sepsis", "bpi2012_a"])
def test_xes_gives_the_same_edges_as_its_csv(real, tmp_path, name):
    edges = "select from_status, to_status, transition_count, median_seconds from fct_edges order by all"
    from_xes = run(tmp_path, PUBLIC_DATA / "logs" / f"{name}.xes.gz", only="flow")
    assert from_xes.rows(edges) == real[name].rows(edges)


def test_credit_snapshots_need_no_flags(tmp_path):
    results = run(tmp_path, PUBLIC_DATA / "logs" / "credit_monthly.csv.gz")
    assert results.value("select shape from rpt_runs") == "snapshots"
    assert results.value("select count(*) from fct_transitions") == 15_787
