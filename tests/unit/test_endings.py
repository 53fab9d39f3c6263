"""Which statuses are endings."""

import numpy as np
import pandas as pd
import pytest

from python_models.flow.discovery import discover_flow
from python_models.flow.pairs import count_pairs
from python_models.flow.timing import Timing
from python_models.simulator import Edge, Workflow, simulate
from python_models.survival.bins import wait_bin
from tests.support.scenarios import CLAIMS, given_up, stays_of


def flow_of(log, **declared):
    stays = stays_of(log)
    sample = Timing.of(stays, stays, stays["entered_at"].max()).sample
    binned = sample.assign(wait_bin=wait_bin(sample["seconds"]))
    cells = binned[["status", "next_status", "wait_bin"]]
    waits = cells.value_counts(dropna=False).rename("stay_count").reset_index()
    pairs = count_pairs(stays["object_id"], stays["status"])
    return discover_flow(pairs, Timing(waits, sample), **declared)


def endings_of(log, **declared):
    flow = flow_of(log, **declared)
    return set(flow.statuses[flow.is_terminal])


def log_of(edges, days=365, object_count=1500):
    return simulate(Workflow(edges), object_count=object_count, seed=0, days=days).log


@pytest.mark.parametrize("share", [0, 0.3])
def test_declared_rejection_makes_no_ending_of_the_work_that_it_goes_back_to(share):
    log = given_up(simulate(CLAIMS, object_count=1500, seed=0).log, "Rejected", share)
    assert endings_of(log) == {"Paid"}
    assert endings_of(log, terminal=frozenset({"Rejected"})) == {"Paid", "Rejected"}


def test_declared_ending_makes_no_ending_of_an_appeal_that_only_it_leads_to():
    log = log_of(
        [
            Edge("Submitted", "Paid", 0.7),
            Edge("Submitted", "Rejected", 0.3),
            Edge("Rejected", "Appeal"),
            Edge("Appeal", "Paid"),
        ]
    )
    assert endings_of(log, terminal=frozenset({"Rejected"})) == {"Paid", "Rejected"}


def test_status_that_few_come_back_from_is_an_ending_however_long_the_work_takes():
    """An export of closed problems: years of work, and a few reopenings after days or months."""
    rng, end, rows = np.random.default_rng(0), pd.Timestamp("2024-06-01"), []
    for number in range(200):
        closed = end - pd.Timedelta(days=rng.uniform(0, 150))
        days_before = [rng.uniform(230, 600), 0]
        if number < 12:
            days_before[1:1] = [30 + 180 * rng.random() ** 3, 30]
        statuses = ["Accepted", "Completed"] * (len(days_before) // 2)
        rows += [
            (number, status, closed - pd.Timedelta(days=days))
            for status, days in zip(statuses, days_before, strict=True)
        ]
    assert endings_of(pd.DataFrame(rows, columns=["id", "to", "logtime"])) == {"Completed"}


def test_status_that_most_pass_through_at_once_is_no_ending():
    log = log_of([Edge("Open", "Stamp"), Edge("Stamp", "Done", median_hours=1e-6, sigma=0)])
    assert endings_of(given_up(log, "Stamp", 0.2)) == {"Done"}


def test_status_that_most_are_born_in_and_never_leave_is_no_ending():
    log = log_of([Edge("Lead", "Offer"), Edge("Offer", "Lead", 0.1), Edge("Offer", "Won", 0.9)])
    assert endings_of(given_up(log, "Lead", 0.7)) == {"Won"}


def test_discharge_is_an_ending_though_a_third_return_over_the_year():
    log = log_of(
        [
            Edge("Admitted", "Discharged"),
            Edge("Discharged", "Returned", median_hours=1200, sigma=1.5),
        ]
    )
    assert endings_of(given_up(log, "Discharged", 0.6)) == {"Discharged", "Returned"}


@pytest.mark.parametrize("days", [60, 180, 365])
def test_slow_work_is_no_ending_at_any_age_of_the_log(days):
    edges = [Edge("New", "Slow"), Edge("Slow", "Done", median_hours=24 * 300, sigma=1.2)]
    assert endings_of(log_of(edges, days)) == {"Done"}


def test_declared_first_status_makes_no_ending_of_the_work_that_follows():
    log = log_of(
        [Edge("Draft", "Submitted"), Edge("Submitted", "Approved"), Edge("Approved", "Paid")]
    )
    declared = frozenset({"Draft"})
    assert endings_of(given_up(log, "Draft", 0.15), terminal=declared) == {"Draft", "Paid"}


def test_status_that_many_resume_work_from_is_no_ending_though_most_stay():
    log = log_of(
        [
            Edge("New", "Work"),
            Edge("Work", "Done", 0.7),
            Edge("Work", "Waiting", 0.3),
            Edge("Waiting", "Work"),
        ]
    )
    assert endings_of(given_up(log, "Waiting", 0.7)) == {"Done"}


def test_ending_stays_one_though_a_quarter_are_reopened_and_come_back():
    edges = [Edge("New", "Work"), Edge("Work", "Closed"), Edge("Closed", "Work", 0.95)]
    log = given_up(log_of([*edges, Edge("Closed", "Gone", 0.05)]), "Closed", 0.75)
    assert endings_of(log[log["to"] != "Gone"]) == {"Closed"}


def small_log(*paths):
    """An object for each path. One starts each day, and each moves once a day."""
    rows = [
        (number, status, pd.Timestamp("2024-03-01") + pd.Timedelta(days=number + step))
        for number, path in enumerate(paths)
        for step, status in enumerate(path.split())
    ]
    return pd.DataFrame(rows, columns=["id", "to", "logtime"])


@pytest.mark.parametrize(
    "paths",
    [
        ["New Work Done"],
        ["New Work", "New Work Done"],
        ["New Work Done"] * 4 + ["New Work"] * 2,
        ["New Work Done"] * 2 + ["New Work Done Work Done"],
        ["New Work Done", "New Work Done Work", "New Work Done"],
        ["New Work Done Reopened Work Done"] + ["New Work Done"] * 3 + ["New Work"] * 3,
        ["New Work Done Work Done"] + ["New Work Done"] * 2 + ["New Work"] * 6,
    ],
)
def test_small_log_finds_its_ending_with_or_without_a_reopening(paths):
    assert endings_of(small_log(*paths)) == {"Done"}


@pytest.mark.parametrize(
    ("ending_names", "reopened_share"), [(["Done"], 0.3), (["Done", "Dropped", "Merged"], 0.1)]
)
def test_slow_work_has_endings_though_objects_are_reopened_from_each(ending_names, reopened_share):
    rng, end, rows = np.random.default_rng(0), pd.Timestamp("2024-06-01"), []
    for number in range(200):
        ending = ending_names[number % len(ending_names)]
        statuses, waits = ["New", "Work", ending], [30, 150]
        while rng.random() < reopened_share:
            statuses += ["Work", ending]
            waits += [15, 150]
        days = np.append(0, np.cumsum(waits * rng.lognormal(0, 0.8, len(waits))))
        times = end + pd.to_timedelta(days - days[-1] - rng.uniform(0, 150), unit="D")
        rows += [(number, status, time) for status, time in zip(statuses, times, strict=True)]
    assert endings_of(pd.DataFrame(rows, columns=["id", "to", "logtime"])) == set(ending_names)


def test_long_wait_that_most_leave_is_no_ending_while_nothing_has_finished():
    rng, end, rows = np.random.default_rng(0), pd.Timestamp("2024-06-01"), []
    for number in range(400):
        days = np.cumsum([0, 1, 1, 60, 5000] * rng.lognormal(0, 0.5, 5))
        times = end + pd.to_timedelta(days - rng.exponential(60), unit="D")
        statuses = ["New", "Work", "Waiting", "Work", "Done"]
        rows += [(number, status, time) for status, time in zip(statuses, times, strict=True)]
    log = pd.DataFrame(rows, columns=["id", "to", "logtime"])
    assert "Waiting" not in endings_of(log[log["logtime"] <= end])
