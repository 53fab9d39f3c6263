"""The flow analysis, on one log in which each process is one scenario."""

import re

import pandas as pd
import pytest

from dagster_pipeline.publishing.summary import summary
from python_models.simulator import Edge, Noise, Workflow, random_workflow, simulate
from tests.support.harness import run
from tests.support.scenarios import STEADY, as_processes, drifting_log

WORKFLOW = random_workflow(15, seed=1)
CLOSING = Workflow(
    [
        Edge("Open", "Solved", median_hours=10),
        Edge("Solved", "Open", 0.1),
        Edge("Solved", "Closing", 0.9, median_hours=120),
        Edge("Closing", "Archived", median_hours=24),
    ]
)
SLOW = Workflow([Edge("New", "Slow"), Edge("Slow", "Done", median_hours=24 * 300, sigma=1.2)])
# What `drifting_log` changes: the from_status, the measure, and the edges on which it shows.
PLANTED_DRIFT = [("Work", "median_seconds", {"Review"}), ("Review", "share", {"Work", "Done"})]
DRIFTING = {f"drifting {seed}": seed for seed in (1, 2, 3)}


def tiny(*statuses):
    times = pd.date_range("2024-06-01", periods=len(statuses))
    return pd.DataFrame({"id": "a", "to": statuses, "logtime": times})


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    noise = Noise(0.05, 0.05, 0.05)
    logs = {
        "noisy": simulate(WORKFLOW, object_count=3000, seed=1, noise=noise, open_share=0.25).log,
        # The summary shows only the largest processes, and this must be one of them.
        "steady": simulate(Workflow(STEADY), object_count=5000, seed=1, frozen_share=0.04).log,
        **{name: drifting_log(seed) for name, seed in DRIFTING.items()},
        "closing": simulate(CLOSING, object_count=500, seed=1).log,
        "slow": simulate(SLOW, object_count=500, seed=1).log,
        "one status": tiny("Open"),
        "one object": tiny("Open", "Done"),
    }
    folder = tmp_path_factory.mktemp("flow")
    return run(folder, as_processes(logs), process="process", terminal=("solved",))


def statuses(results, process, role):
    query = f"select status from rpt_statuses where process = ? and {role}"
    return {status for (status,) in results.rows(query, process)}


def test_starts_and_endings_are_found_through_noise_and_open_objects(results):
    assert statuses(results, "noisy", "is_initial") == set(WORKFLOW.starts)
    assert statuses(results, "noisy", "is_terminal") == set(WORKFLOW.terminal_statuses)


def test_slow_status_or_frozen_objects_make_no_ending(results):
    assert statuses(results, "slow", "is_terminal") == {"Done"}
    assert statuses(results, "steady", "is_terminal") == {"Done", "Dropped"}
    assert statuses(results, "steady", "is_bottleneck") == {"Work"}


def test_declared_ending_stops_every_clock(results):
    assert statuses(results, "closing", "is_terminal") == {"Solved", "Closing", "Archived"}
    assert statuses(results, "closing", "waiting_share = 1") == {"Open"}
    assert results.rows(
        "select distinct ending_status from rpt_objects where process = 'closing' and is_finished"
    ) == [("Solved",)]
    assert results.value(
        "select sum(reopen_count) from rpt_objects where process = 'closing'"
    ) == results.value(
        "select transition_count from fct_edges where from_status = 'Solved' and to_status = 'Open'"
    )


def test_periods_add_up_to_the_objects(results):
    for grain in ("day", "week", "month"):
        assert results.rows(
            "select process, sum(arrived_count), sum(finished_count), "
            "arg_max(backlog_count, period_start_at) from rpt_periods where grain = ? "
            "group by 1 order by 1",
            grain,
        ) == results.rows(
            "select process, count(*), count(finished_at), count(*) - count(finished_at) "
            "from rpt_objects group by 1 order by 1"
        )


@pytest.mark.parametrize(("status", "measure", "exits"), PLANTED_DRIFT)
def test_planted_drift_is_found(results, status, measure, exits):
    """Chance hides a change of this size in about one log of twenty, so one miss is allowed."""
    drift = results.frame(
        "from rpt_edge_drift where is_drift and from_status = ? and measure = ?", status, measure
    )
    flagged_exits = [set(drift["to_status"][drift["process"] == name]) for name in DRIFTING]
    assert flagged_exits.count(exits) >= len(DRIFTING) - 1


def test_steady_measures_are_seldom_flagged(results):
    """About one in a thousand is flagged by chance, so one false find is allowed.

    The shares of one status move together, and count as one find.
    """
    drift = results.frame("from rpt_edge_drift")
    for status, measure, _ in PLANTED_DRIFT:
        is_planted = (drift["from_status"] == status) & (drift["measure"] == measure)
        drift = drift[~(is_planted & drift["process"].isin(DRIFTING))]
    flagged = drift[drift["is_drift"]]
    wait_count = (flagged["measure"] == "median_seconds").sum()
    share_count = flagged[flagged["measure"] == "share"].groupby(["process", "from_status"]).ngroups
    assert len(drift) > 50
    assert wait_count + share_count <= 1, flagged


def test_tiny_logs_get_wide_intervals_and_say_so(results):
    assert results.value("select share_low from rpt_flow_edges where process = 'one object'") < 0.3
    assert results.rows(
        "select process from rpt_notes where topic = 'too_little_data' order by 1"
    ) == [
        ("one object",),
        ("one status",),
    ]


def test_objects_that_never_moved_are_open(results):
    assert statuses(results, "one status", "is_terminal") == set()


def test_variant_times_stop_at_the_ending(results):
    seconds = results.value(
        "select median_seconds from fct_variants where path = 'Open > Solved > Closing > Archived'"
    )
    assert seconds == pytest.approx(10 * 3600, rel=0.15)


def test_summary_leads_with_cycle_time_states_bottleneck_and_endings(results):
    lines = summary(results.settings).split("Process steady\n")[1].splitlines()
    topics = [line.partition(":")[0] for line in lines[:8]]
    assert topics == [
        "Cycle time",
        "Open",
        "Overdue",
        "Stuck",
        "Bottleneck",
        "Why it is slow",
        "Best lever",
        "Endings",
    ]
    assert lines[4].startswith("Bottleneck: Work,")
    assert re.match(
        r"Endings: 7[6-8]% end in Done and (18|19|20)% in Dropped. [34]% get stuck for good",
        lines[7],
    )
