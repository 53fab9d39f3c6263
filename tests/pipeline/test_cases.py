"""Small made-up inputs in the shapes of real exports, each with its right answer."""

from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

import pytest

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.loading import load_settings
from dagster_pipeline.sources.reading import open_and_detect
from tests.support.harness import run
from tests.support.models import built

CASES = Path(__file__).parents[1] / "fixtures" / "cases"
HOUR, DAY = 3600, 86_400


@pytest.fixture
def case(tmp_path):
    def run_case(name, lookup=None, **flags):
        if lookup:
            flags["lookup"] = (CASES / name).with_name(lookup)
        return run(tmp_path, CASES / name, only="flow", **flags)

    return run_case


@pytest.fixture
def counted(tmp_path):
    """Only the tables that dbt counts, for a case whose answer needs no endings."""
    with ExitStack() as stack:

        def count_case(name, lookup=None, **flags):
            if lookup:
                flags["lookup"] = (CASES / name).with_name(lookup)
            return stack.enter_context(built(tmp_path, CASES / name, **flags))

        yield count_case


def edges(results, process=None):
    """The count and the median seconds of each edge."""
    rows = results.rows(
        "select from_status || ' > ' || to_status, transition_count, median_seconds "
        "from fct_edges where process = coalesce(?, process)",
        process,
    )
    assert len(rows) == len({edge for edge, *_ in rows})
    return {edge: (count, seconds) for edge, count, seconds in rows}


def counts(results, process=None):
    return {edge: count for edge, (count, _) in edges(results, process).items()}


def states(results):
    """How many objects are open, finished and deleted."""
    return dict(
        results.rows(
            "select if(state in ('active', 'stuck'), 'open', state), count(*) "
            "from rpt_objects group by all"
        )
    )


def statuses(results):
    return {status for (status,) in results.rows("select status from fct_stays")}


def test_start_and_complete(case):
    results = case("start_and_complete", time="Start Timestamp", end="Complete Timestamp")
    assert edges(results) == {"Request > Approve": (12, 4 * HOUR), "Approve > Pay": (12, 4 * HOUR)}
    assert results.rows("select object_count, used_count from rpt_runs") == [(12, 36)]
    assert states(results) == {"finished": 12}


def test_order_table_with_a_column_per_stage(case):
    results = case("column_per_stage/orders.csv")
    assert edges(results) == {
        "order_purchase_timestamp > order_approved_at": (12, 2 * HOUR),
        "order_approved_at > order_delivered_customer_date": (10, 2 * DAY),
    }
    assert states(results) == {"finished": 10, "open": 2}


def test_board_with_a_column_per_stage(case):
    results = case("column_per_stage/board.csv")
    assert edges(results) == {
        "Backlog > In Progress": (10, 2 * DAY),
        "In Progress > Done": (8, 3 * DAY),
    }
    assert states(results) == {"finished": 8, "open": 4}


def test_open_deals_close_date_is_only_a_plan(tmp_path):
    deals = """Opportunity ID,Stage,Created Date,Close Date,is_deleted
        1,Closed Won,2024-01-01,2024-01-11,false
        2,Closed Lost,2024-01-02,2024-01-12,false
        3,Proposal,2024-01-03,2024-01-20,false
        4,Proposal,2024-01-25,2024-03-01,false
        5,Proposal,2024-01-30,2024-03-02,false
        6,Proposal,2024-01-30,2024-03-02,true
        """
    results = run(tmp_path, deals, only="flow")
    assert edges(results) == {"Created Date > Close Date": (2, 10 * DAY)}
    assert states(results) == {"finished": 2, "open": 3, "deleted": 1}
    assert results.value("select as_of from rpt_runs") == datetime(2024, 1, 30)


def test_jira_csv_in_french(case):
    results = case("jira_csv")
    assert edges(results) == {"Création > Résolu": (4, 10 * DAY)}
    assert states(results) == {"finished": 4, "open": 2}


def test_changelog_of_all_fields(counted):
    results = counted("all_fields", id="issue_id", status="original_to_value")
    assert counts(results) == {"Inbox > Doing": 12, "Doing > Closed": 12}
    assert edges(results)["Doing > Closed"] == (12, 5 * HOUR)
    assert results.value("select filtered_count from rpt_runs") == 24


def test_id_of_the_piece_of_work_is_not_the_object(counted):
    results = counted("wrong_id/visits.csv", status="handling")
    assert counts(results) == {"Intake > Scan": 12, "Scan > Discharge": 12}


def test_columns_of_calls():
    plan = open_and_detect(load_settings(flags={"source": CASES / "wrong_id/calls.csv"})).plan
    settings = plan.completed_settings
    assert (settings.id, settings.status, settings.time) == ("Case ID", "Activity", "Start Date")


def test_customer_is_not_the_object_of_a_dbt_snapshot(counted):
    results = counted("dbt_snapshot_id")
    assert results.value("select object_count from rpt_runs") == 5200
    assert sum(counts(results).values()) == 2600


def test_later_start_ends_an_open_interval(counted):
    results = counted("open_intervals", process="process")
    waits = {
        process: {edge: seconds for edge, (_, seconds) in edges(results, process).items()}
        for process in ("neverclosed528", "nullend64", "athena148", "endbefore5867")
    }
    assert waits["neverclosed528"] == {"New > Work": DAY, "Work > Done": 2 * DAY}
    assert set(waits["nullend64"].values()) == set(waits["athena148"].values()) == {DAY}
    assert "New > Work" in waits["endbefore5867"]
    deleted = results.rows("select distinct process from fct_stays where end_reason = 'deleted'")
    assert not {"neverclosed528", "nullend64", "athena148"} & {process for (process,) in deleted}
    returns = results.rows(
        "select distinct later.entered_at from fct_stays as earlier "
        "join fct_stays as later using (process, object_id) where process = 'restored11269' "
        "and earlier.end_reason = 'deleted' and later.step = earlier.step + 1"
    )
    assert [moment.date() for (moment,) in returns] == [datetime(2024, 3, 4).date()]


def test_spanish_months(counted):
    assert edges(counted("spanish_months")) == {"Abierta > Hecha": (6, 2_635_200)}


def test_zone_in_america(counted):
    results = counted("america_zone")
    assert results.value("select used_count from rpt_runs") == 4
    first_time = results.value("select min(event_at) from fct_events where object_id = '1'")
    assert first_time == datetime(2025, 3, 4, 14)


def test_dates_shifted_into_the_future(case, counted):
    with pytest.raises(InputError, match="--as-of 2152-03-01T11:00:00Z"):
        case("shifted_dates")
    assert edges(counted("shifted_dates", as_of="2152-03-01T11:00:00Z")) == {
        "Admit > Leave": (3, 2 * HOUR)
    }


def test_return_within_a_tie(counted):
    assert counts(counted("return_within_tie")) == {
        "New > Review": 10,
        "Review > Fix": 1,
        "Fix > Review": 1,
        "Review > Done": 10,
    }


def test_ending_that_is_sometimes_reopened(case):
    results = case("ending_not_found")
    assert states(results) == {"finished": 200}
    assert counts(results)["Completed > Accepted"] == 12


def test_jira_status_renamed(counted):
    results = counted("jira_renamed")
    assert counts(results) == {"To Do > Code Review": 14, "Code Review > Done": 12}
    assert results.value("select gap_count from rpt_runs") == 0


def test_jira_issue_moved(counted):
    results = counted("jira_moved")
    assert results.value("select object_count from rpt_runs") == 8
    [(status, days)] = results.rows(
        "select status, date_diff('day', entered_at, as_of) from fct_stays, (select as_of from rpt_runs) "
        "where object_id = 'AB-8' and left_at is null"
    )
    assert status == "In Progress"
    assert days >= 39


def test_jira_entries_without_items(counted):
    assert counts(counted("jira_without_items")) == {
        "Open > In Progress": 2,
        "In Progress > Review": 1,
        "Review > In Progress": 1,
        "In Progress > Done": 2,
    }


@pytest.mark.parametrize("name", ["issues.json", "bulk.json"])
def test_jira_times_in_milliseconds(counted, name):
    assert counts(counted(f"jira_bulk_ms/{name}")) == {
        "To Do > In Progress": 3,
        "In Progress > Done": 3,
    }


def test_jira_empty_page(counted):
    assert counted("jira_empty_page").value("select object_count from rpt_runs") == 7


def test_salesforce_created_rows(case):
    results = case("sf_created")
    assert edges(results) == {"New > Working": (8, 4 * DAY), "Working > Closed": (8, DAY)}
    assert states(results) == {"finished": 8, "open": 4}


def test_salesforce_command_line_json():
    plan = open_and_detect(load_settings(flags={"source": CASES / "sf_cli_json"})).plan
    assert plan.completed_settings.preset == "salesforce"


def test_fivetran_deleted_rows(case):
    assert states(case("fivetran_is_deleted")) == {"finished": 6, "deleted": 2}


def test_servicenow_choices(counted):
    results = counted("sn_sys_choice/sys_audit.csv", lookup="sys_choice.csv")
    assert statuses(results) == {"New", "In Progress", "Resolved", "Closed"}


def test_servicenow_deletes(case):
    results = case("sn_deleted/sys_audit.csv", lookup="sys_choice.csv")
    assert "open" not in states(results)
    assert states(results)["deleted"] == 2


def test_servicenow_metrics(counted):
    results = counted("sn_metric")
    assert edges(results) == {"New > In Progress": (4, DAY), "In Progress > Closed": (4, 2 * DAY)}
    assert results.value("select shape from rpt_runs") == "intervals"


def test_hubspot_pipelines(counted):
    results = counted("hubspot_pipelines/deal_stage.csv", lookup="deal_pipeline_stage.csv")
    paths = [
        counts(results, process)
        for (process,) in results.rows("select distinct process from fct_edges")
    ]
    assert sorted(map(sorted, paths)) == [
        ["Meeting > Qualified", "Qualified > Won"],
        ["Meeting > Won", "Qualified > Meeting"],
    ]


def test_xes_classifier(case):
    results = case("xes_classifier")
    assert len(statuses(results)) == 4
    assert states(results) == {"finished": 4, "open": 2}


def test_xes_aborted_trace(case):
    results = case("xes_abort")
    open_ids = results.rows("select object_id from rpt_objects where state in ('active', 'stuck')")
    assert results.value("select object_count from rpt_runs") == 8
    assert open_ids == [("c7",)]
