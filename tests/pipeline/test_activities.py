"""The activities shape in one whole run, against a count of every hour."""

import random
from datetime import datetime, timedelta

import pandas as pd
import pytest

from dagster_pipeline.report.headlines import headlines
from dagster_pipeline.storage.connections import connect
from tests.support.harness import run

COLUMNS = ["process", "id", "activity", "start", "end", "step"]
LAST_HOUR = 2000


def at(hour):
    return None if hour is None else datetime(2024, 1, 1) + timedelta(hours=hour)


def random_work():
    """By object, its (activity, start, end) in hours. Some repeat, overlap or take no time."""
    generator, work = random.Random(0), {}
    for number in range(150):
        names = ["Ask", *generator.choices(["Check", "Fix", "Sign"], k=4), "Pay"]
        starts = sorted(generator.sample(range(10 * number, 10 * number + 40), len(names)))
        work[str(number)] = [
            (name, start, start + generator.randrange(12))
            for name, start in zip(names, starts, strict=True)
        ]
    return work


WORK = random_work()
AWKWARD = [
    ("paying", "Ask", 1990, 1991, None),
    ("paying", "Pay", 1995, None, None),
    ("paying later", "Ask", 1990, 1991, None),
    ("paying later", "Pay", 1995, 10**6, None),
    ("last to end", "Ask", 1990, 1991, None),
    ("last to end", "Pay", 1995, LAST_HOUR, None),
    ("aborted", "Ask", 1, 2, None),
    ("aborted", "Pay", 3, None, "start"),
    ("aborted", "Pay", 4, None, "pi_abort"),
    ("planned", "Ask", 1999, None, "schedule"),
    ("planned", "Never begun", 2000, None, "schedule"),
    ("sent twice", "Ask", 1, None, "start"),
    ("sent twice", "Ask", 2, None, "complete"),
    ("sent twice", "Ask", 2, None, "complete"),
    ("sent twice", "Spam", 3, None, "start"),
    ("sent twice", "Spam", 4, None, "complete"),
    ("sent twice", "Pay", 5, None, "complete"),
    ("sent twice", "Pay", 10**6, None, "complete"),
    ("sent twice", "Pay", 6, None, "perhaps"),
]


def log():
    """The same work on one row each and on lifecycle rows, as two processes, in no order."""
    rows = [("awkward", *row) for row in AWKWARD]
    for key, activities in WORK.items():
        for name, start, end in activities:
            rows.append(("whole", key, name, start, end, None))
            rows.append(("steps", key, name, start, None, "START"))
            # Two completes of one activity in one hour must not look like one that is sent twice.
            rows.append(("steps", key, name, end, None, "complete", start))
    random.Random(0).shuffle(rows)
    timed = [(*row[:3], at(row[3]), at(row[4]), row[5], str(row[6:])) for row in rows]
    return pd.DataFrame(timed, columns=[*COLUMNS, "instance"])


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return run(
        tmp_path_factory.mktemp("activities"),
        log(),
        shape="activities",
        process="process",
        status="activity",
        time="start",
        end="end",
        lifecycle="step",
        terminal=("Pay",),
        success=("Pay",),
        ignore=("Spam",),
        spans={"cycle": {"target": "3000 days"}},
    )


def counted_by_the_hour(activities):
    """(from, to, working hours, idle hours) of each transition."""
    busy_hours = {hour for _, start, end in activities for hour in range(start, end)}
    name, entered, _ = activities[0]
    for next_name, left, _ in activities:
        if next_name != name:
            working = len(busy_hours & set(range(entered, left)))
            yield name, next_name, working, left - entered - working
            name, entered = next_name, left


@pytest.mark.parametrize("process", ["whole", "steps"])
def test_working_and_idle_time_are_those_of_a_count_by_the_hour(results, process):
    assert results.rows(
        "select object_id, from_status, to_status, working_seconds / 3600, idle_seconds / 3600 "
        "from fct_transitions where process = ? order by cast(object_id as integer), step",
        process,
    ) == [(key, *row) for key, work in WORK.items() for row in counted_by_the_hour(work)]


@pytest.mark.parametrize("process", ["whole", "steps"])
def test_object_finishes_when_all_its_work_is_completed(results, process):
    query = "select object_id, finished_at from rpt_objects where process = ?"
    assert dict(results.rows(query, process)) == {
        key: at(max(end for *_, end in work)) for key, work in WORK.items()
    }


def test_running_ending_is_open_and_an_aborted_one_is_not(results):
    states = results.rows("select object_id, state from rpt_objects where process = 'awkward'")
    assert dict(states) == {
        "paying": "active",
        "paying later": "active",
        "last to end": "finished",
        "aborted": "deleted",
        "planned": "active",
        "sent twice": "finished",
    }
    assert results.rows("select object_id from rpt_open_objects order by all") == [
        ("paying",),
        ("paying later",),
        ("planned",),
    ]


def test_every_row_is_accounted_for(results):
    [counts] = results.frame("from rpt_runs").to_dict("records")
    repeat_count = sum(
        len(work) - 1 - len(list(counted_by_the_hour(work))) for work in WORK.values()
    )
    expected = {
        "repeated_count": 2 * repeat_count + 1,
        "filtered_count": 2,
        "rejected_count": 1,
        "later_count": 1,
    }
    expected |= {"read_count": len(log()), "used_count": len(log()) - sum(expected.values())}
    assert {name: counts[name] for name in expected} == expected
    assert counts["as_of"] == at(LAST_HOUR)


def test_summary_gives_the_share_of_work(results):
    hours = [row[2:] for work in WORK.values() for row in counted_by_the_hour(work)]
    share = sum(working for working, _ in hours) / sum(map(sum, hours))
    with connect(results.settings.published_database, read_only=True) as connection:
        assert dict(headlines(connection, "whole"))["Work"].startswith(f"{share:.0%} of the time")


def test_ending_that_is_still_being_worked_on_is_not_at_risk(results):
    assert results.rows("""
        select distinct spans.breach_probability
        from rpt_object_spans as spans join rpt_open_objects using (process, object_id)
        where status = 'Pay'
    """) == [(0,)]
