"""Scenarios and levers, against what the simulator gives with the change really made."""

import re

import numpy as np
import pandas as pd
import pytest

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.loading import load_settings, to_yaml
from python_models.fate.fitted import Fitted
from python_models.forecast.forecasting import forecast
from python_models.scenarios.change import Change
from python_models.scenarios.goals import Goals
from python_models.scenarios.levers import lever_table
from python_models.scenarios.planner import Planner
from python_models.scenarios.rework import rework_edges
from python_models.scenarios.tilting import tilted
from python_models.simulator import Edge, Workflow, random_workflow, simulate
from python_models.survival.bins import DAY
from tests.support import desks
from tests.support.changed_workflows import changed, exits, true_cycles
from tests.support.scenarios import fitted

REVIEWED = Workflow(
    [
        Edge("New", "Work", 0.9, median_hours=10),
        Edge("New", "Dropped", 0.1, median_hours=40),
        Edge("Work", "Review", median_hours=30),
        Edge("Review", "Done", 0.55, median_hours=10),
        Edge("Review", "Rework", 0.45, median_hours=40),
        Edge("Rework", "Review", median_hours=80),
    ]
)
TARGET_SECONDS = 5 * DAY


def planner_of(model: Fitted, success=None, target=None):
    totals = forecast(model, horizon_days=[30], effort=0.05)["total_forecasts"]
    roles = [(success, "success", None), (None, "to any ending", 0)]
    parts = pd.DataFrame(roles, columns=["status", "role", "span_id"])
    targets = pd.DataFrame({"object_id": model.stays["object_id"].unique() if target else []})
    targets = targets.assign(
        span_id=0, span="cycle", has_from=False, seconds=target, is_working_time=False
    )
    goals = Goals.of(model, parts, targets, pd.DataFrame())
    return Planner(model, goals, totals.query("includes_arrivals and horizon_days == 30"))


def figures(planner, **change):
    return planner.compare(Change(**change)).set_index("measure")


@pytest.fixture(scope="module")
def model():
    return fitted(simulate(REVIEWED, object_count=4000, seed=1).log, ["Done", "Dropped"])


@pytest.fixture(scope="module")
def planner(model):
    return planner_of(model, "Done", TARGET_SECONDS)


def test_a_scenario_that_changes_nothing_is_the_baseline_exactly(planner):
    table = figures(planner, waits={"Review": 1}, arrivals=1)
    assert len(table) == 10
    assert table["value"].tolist() == table["baseline_value"].tolist()
    assert (table[["change_low", "change_high"]] == 0).all(axis=None)
    assert (table["value_low"] < table["value"]).all()
    assert (table["value"] < table["value_high"]).all()
    assert "taken as fixed" in table["note"].iloc[0]


@pytest.mark.parametrize(
    "change",
    [
        {"waits": {"Rework": 0.5}},
        {"shares": {"Review": {"Rework": 0.1}}},
        {"shares": {"Review": {"Rework": 0.7}, "New": {"Dropped": 0.3}}, "waits": {"Work": 2}},
    ],
)
def test_figures_are_those_of_the_workflow_with_the_change_made(planner, change):
    values, cycles = figures(planner, **change)["value"], true_cycles(changed(REVIEWED, **change))
    assert values["cycle_p50_seconds"] == pytest.approx(np.median(cycles), rel=0.05)
    assert values["cycle_p85_seconds"] == pytest.approx(np.quantile(cycles, 0.85), rel=0.05)
    assert values["attainment"] == pytest.approx(np.mean(cycles <= TARGET_SECONDS), abs=0.025)
    dropped = change.get("shares", {}).get("New", {}).get("Dropped", 0.1)
    assert values["success_share"] == pytest.approx(1 - dropped, abs=0.02)
    # Little's law, as a month is long enough to settle.
    assert values["backlog"] == pytest.approx(4000 / 365 * cycles.mean() / DAY, rel=0.15)


def test_arrivals_change_the_counts_and_not_the_times(planner):
    more, none = figures(planner, arrivals=2), figures(planner, arrivals=0)
    assert more.at["cycle_p85_seconds", "value"] == more.at["cycle_p85_seconds", "baseline_value"]
    for measure in ("finished", "succeeded", "value", "backlog"):
        assert 1.7 < more.at[measure, "value"] / more.at[measure, "baseline_value"] < 2.05
    assert none.at["backlog", "value"] < 0.1 * none.at["backlog", "baseline_value"]


def test_an_exit_may_be_closed_or_be_one_that_nobody_has_taken(planner):
    assert figures(planner, shares={"New": {"Dropped": 0}}).at["success_share", "value"] > 0.995
    skipping = figures(planner, shares={"Work": {"Dropped": 0.5}})
    assert skipping.at["success_share", "value"] == pytest.approx(0.45, abs=0.02)


@pytest.mark.parametrize(
    ("change", "note"),
    [
        ({"shares": {"Work": {"Review": 0.5}}}, "Work has no other exit to take the rest"),
        ({"shares": {"Done": {"Work": 0.5}}}, "No object has left Done"),
        ({"waits": {"Done": 0.5}}, "Objects are finished in Done"),
    ],
)
def test_a_change_that_can_do_nothing_says_why(planner, change, note):
    table = figures(planner, **change)
    assert note in table["note"].iloc[0]
    assert table["value"].tolist() == table["baseline_value"].tolist()


@pytest.mark.parametrize("seed", range(4))
def test_tilting_gives_any_shares_and_stalls_as_many_as_before(seed):
    rng, workflow = np.random.default_rng(seed), random_workflow(8, seed=seed, rework_share=0.6)
    log = simulate(workflow, object_count=800, seed=seed, frozen_share=0.1).log
    log_model = fitted(log, workflow.terminal_statuses)
    before, sample = log_model.model, log_model.sample
    name = max(workflow.statuses, key=lambda status: len(exits(workflow, status)))
    next_name, share = exits(workflow, name)[-1].to_status, rng.uniform()
    stays = sample[sample.status == before.coding.names.get_loc(name)]
    groups = before.group_of(stays.status, stays.traits)
    stalls = before.never_moves(stays, stays.entered_at)
    moves = np.bincount(groups, 1 - stalls, len(before.children))
    after = tilted(before, name, {next_name: share}, moves)

    assert after.never_moves(stays, stays.entered_at) == pytest.approx(stalls, abs=1e-9)
    is_wanted = after.coding.names[after.exits[stays.status[0]]] == next_name
    chances = after.next_shares(groups, np.zeros(len(stays)))[:, is_wanted].sum(axis=1)
    assert np.average(chances, weights=1 - stalls) == pytest.approx(share, abs=1e-3)


def test_levers_are_ranked_by_what_they_really_save(model, planner):
    loops = rework_edges(model)
    assert loops == [("Review", "Rework")]
    table = lever_table(planner, loops)
    assert table[["kind", "status"]].to_numpy()[:2].tolist() == [
        ["rework", "Review"],
        ["wait", "Rework"],
    ]
    halved = changed(REVIEWED, shares={"Review": {"Rework": 0.225}})
    saved = true_cycles(REVIEWED).mean() - true_cycles(halved).mean()
    assert table["saved_seconds_low"].iloc[0] < saved < table["saved_seconds_high"].iloc[0]
    assert set(table["status"]) == {"New", "Work", "Review", "Rework"}


def reopened(share):
    edges = [
        Edge("New", "Closed", median_hours=100),
        Edge("Closed", "New", share, median_hours=20),
        Edge("Closed", "Gone", 1 - share),
    ]
    return simulate(Workflow(edges), object_count=6000, seed=0).log.query("to != 'Gone'")


@pytest.mark.parametrize("share", [0, 0.02, 0.5])
def test_an_endings_shares_are_of_all_that_reach_it_and_the_reopened_are_open_again(share):
    planner = planner_of(fitted(reopened(0.1), ["Closed"]))
    assert planner.usual.exit_shares("Closed")["New"] == pytest.approx(0.1, abs=0.02)
    table = figures(planner, shares={"Closed": {"New": share}})
    growth = table["value"] / table["baseline_value"]
    rounds = 1 / (1 - share)
    cycle_growth = (100 * rounds + 20 * (rounds - 1)) / (100 / 0.9 + 20 / 9)
    assert growth["cycle_mean_seconds"] == pytest.approx(cycle_growth, rel=0.06)
    assert growth["backlog"] == pytest.approx(0.9 * rounds, rel=0.1)


def test_a_status_that_finishes_only_some_objects_has_shares_of_its_moves():
    plain = fitted(reopened(0.3), ["Closed"])
    roles = pd.DataFrame({"status": ["Closed", "New"], "is_late_ending": [True, False]})
    roles = roles.assign(ending_status=roles["status"], is_terminal=False)
    rests = plain.stays["is_ending"] & plain.stays["next_status"].isna()
    now = plain.stays["entered_at"].max()
    late = Fitted.of(plain.stays.assign(is_ending=rests), plain.cells, roles, now)
    assert planner_of(late).usual.exit_shares("Closed").to_dict() == {"New": 1}


def test_a_change_that_sends_many_along_rare_exits_says_so(planner):
    note = figures(planner, shares={"New": {"Work": 0.2}})["note"].iloc[0]
    assert re.match(r"The other 80% would leave New by exits that only (9|10|11)% .* Dropped", note)
    assert "exits" not in figures(planner, shares={"New": {"Work": 0.8}})["note"].iloc[0]


def test_an_export_of_lately_closed_objects_does_not_have_every_object_reopen():
    edges = [
        Edge("New", "Closed", median_hours=48),
        Edge("Closed", "New", 0.1, median_hours=100, sigma=1.5),
        Edge("Closed", "Gone", 0.9),
    ]
    log = simulate(Workflow(edges), object_count=30_000, seed=0).log.query("to != 'Gone'")
    is_recent = log.groupby("id")["logtime"].transform("max") > log["logtime"].max() - pd.Timedelta(
        days=20
    )
    table = figures(planner_of(fitted(log[is_recent], ["Closed"])))
    assert table.at["cycle_p50_seconds", "value"] == pytest.approx(2.2 * DAY, rel=0.25)


def test_more_arrivals_lengthen_the_waits_at_a_desk_until_it_cannot_keep_up():
    planner = planner_of(fitted(desks.until(desks.desk(seed=1), 365), ["Done"]))
    more = figures(planner, arrivals=1.2).loc["cycle_mean_seconds"]
    assert 1.3 < more["value"] / more["baseline_value"] < 3
    assert more["note"] == "Waits in Queued grow with the queue. Others are taken as fixed."
    assert "its queue would keep growing" in figures(planner, arrivals=1.6)["note"].iloc[0]


def settings_with(folder, scenarios):
    (folder / "statusflow.yml").write_text(f"source: log.csv\nscenarios: {scenarios}")
    return load_settings(folder / "statusflow.yml")


@pytest.mark.parametrize(
    ("scenarios", "message"),
    [
        ("{a: {waits: {Review: -0.5}}}", "scenarios.a.waits.Review: give a factor from 0 to 100"),
        ("{a: {waits: {Review: 2 days}}}", "give a factor"),
        ("{a: {arrivals: +20%}}", "scenarios.a.arrivals: give a factor"),
        ("{a: {arrivals: nan}}", "give a factor"),
        ("{a: {waits: {Review: 0,5}}}", "give a factor"),
        ("{a: {waits: {Review: 1, review: 2}}}", "a status is given twice"),
        ("{a: {shares: {Review: {Rework: 10}}}}", "give a share from 0 to 1"),
        ("{a: {shares: {Review: {Rework: 0.6, Done: 60%}}}}", "add up to 1.2, which is over 1"),
        ("{a: {shares: {Review: 0.1}}}", "write it like {Review: {Rework: 0.1}}"),
        ("{a: {wait: {Review: 0.5}}}", "Did you mean 'waits'"),
        ("{waits: {Review: 0.5}}", "give each scenario a name"),
    ],
)
def test_a_faulty_scenario_is_refused_with_its_place(tmp_path, scenarios, message):
    with pytest.raises(InputError) as refusal:
        settings_with(tmp_path, scenarios)
    assert message in str(refusal.value)


def test_scenarios_survive_being_written_to_a_settings_file(tmp_path):
    settings = settings_with(tmp_path, "{arrivals: {arrivals: 2, shares: {No: {007: 10%}}}, b: {}}")
    assert settings.changes == {"arrivals": Change({}, {"No": {"007": 0.1}}, 2), "b": Change()}
    (tmp_path / "again.yml").write_text(to_yaml(settings))
    assert load_settings(tmp_path / "again.yml").changes == settings.changes
