"""Segments and drivers, on logs in which the truth is known."""

import numpy as np
import pandas as pd
import pytest
from lifelines import KaplanMeierFitter

from dagster_pipeline.report.headlines import headlines
from dagster_pipeline.storage.connections import connect
from python_models.simulator import Edge, Workflow, simulate
from tests.support import planted
from tests.support.harness import run
from tests.support.scenarios import as_processes

DAY = 86400
PLAIN = Workflow([Edge("New", "Work"), Edge("Work", "Done", median_hours=100)])
END = pd.Timestamp("2024-02-12")  # Where the short planted logs end.


def plain_log(name, object_count, workflow=PLAIN, days=300):
    start, seed = END - pd.Timedelta(days=days), len(name)
    return simulate(
        workflow, object_count=object_count, seed=seed, days=days, start=start, id_prefix=name
    ).log


def stretched(log, factor):
    """The log with each object's time since its start multiplied."""
    started = log.groupby("id")["logtime"].transform("min")
    log = log.assign(logtime=(started + (log["logtime"] - started) * factor).dt.floor("s"))
    return log[log["logtime"] <= END]


def outcomes():
    """Of the hard objects, twice as many have rework, and three quarters as many succeed."""
    shares = {("Review", "Done"): 0.4, ("Review", "Work"): 0.4, ("Review", "Dropped"): 0.2}
    return pd.concat(
        [
            plain_log("easy", 3000, planted.WORKFLOW, days=90).assign(size="easy"),
            plain_log("harder", 1500, planted.with_shares(shares), days=90).assign(size="hard"),
        ]
    )


def holders():
    """Every stay in Work is entered under Desk, which passes it on within minutes, as a bot notes."""
    log = plain_log("held", 1500)
    team = log["id"].str[4:].astype(int).mod(5).map(lambda number: f"Team {number}")
    log = stretched(log.assign(team=team), np.where(team == "Team 0", 3, 1))
    entries = log[log["to"] == "Work"].assign(**{"from": "Work"})
    rows = [
        log.assign(actor=log["team"].where(log["to"] == "Done", "Desk")),
        entries.assign(logtime=entries["logtime"] + pd.Timedelta("2min"), actor=entries["team"]),
        entries.assign(logtime=entries["logtime"] + pd.Timedelta("3min"), actor="bot"),
    ]
    return pd.concat(rows).drop(columns="team")


def stamped():
    """Three columns say how long an object took, and are known only once it has finished."""
    log = plain_log("stamped", 2000, days=60)
    times = log.groupby("id")["logtime"]
    took = times.transform("max") - times.transform("min")
    is_done = (log["to"] == "Done").groupby(log["id"]).transform("any")
    code = pd.Series(np.where(took > pd.Timedelta(days=6), "long", "short"), log.index)
    return log.assign(
        colour=code.where(is_done),
        shelf=code.where(is_done, "Unresolved"),
        office=code.where(log["to"] == "Done", "none yet"),
    )


def declined():
    """All wait alike, but the poor are mostly dropped at once."""

    def log(name, dropped_share):
        edges = [Edge("New", "Dropped", dropped_share), Edge("New", "Work", 1 - dropped_share)]
        workflow = Workflow([*edges, Edge("Work", "Done", median_hours=200)])
        return plain_log(name, 700, workflow).assign(size=name)

    return pd.concat([log("strong", 0.1), log("poor", 0.7)])


def mostly_slow():
    log = plain_log("most", 1000)
    is_paper = log["id"].str[4:].astype(int) % 20 > 0
    return stretched(
        log.assign(size=np.where(is_paper, "paper", "online")), np.where(is_paper, 4, 1)
    )


def many():
    """3,000 customers, of which one is large and slow; and amounts, of which the largest are."""
    log = plain_log("many", 12000)
    rng, (numbers, ids) = np.random.default_rng(0), pd.factorize(log["id"])
    customer = np.where(rng.random(len(ids)) < 0.01, 0, rng.integers(3000, size=len(ids)))[numbers]
    amount = rng.uniform(0, 1000, len(ids)).round(2)[numbers]
    names = np.where(numbers % 7 == 0, "CUSTOMER ", "Customer ") + customer.astype(str)
    log = log.assign(colour=names, size=amount, shelf=log["id"])
    return stretched(log, np.where(customer == 0, 2, 1) * np.where(amount >= 800, 1.5, 1))


def respelled():
    """52 objects take one day and 48 take two. Half of each have the level's other spelling."""
    rows = []
    for number in range(100):
        start = END - pd.Timedelta(days=200 - number)
        end = start + pd.Timedelta(days=1 if number < 52 else 2)
        size = "BIG" if number % 2 else "big"
        rows += [(f"r{number}", "New", start, size), (f"r{number}", "Done", end, size)]
    return pd.DataFrame(rows, columns=["id", "to", "logtime", "size"])


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    logs = {
        "planted": planted.planted_log(0),
        "outcomes": outcomes(),
        "holders": holders(),
        "stamped": stamped(),
        "declined": declined(),
        "mostly slow": mostly_slow(),
        "many": many(),
        "respelled": respelled(),
        "tiny": plain_log("tiny", 5),
    }
    flags = planted.FLAGS | {"system_actors": ("bot",), "predictors": ("size",), "only": "drivers"}
    log = as_processes(logs)
    return run(tmp_path_factory.mktemp("drivers"), log, process="process", as_of=str(END), **flags)


def drivers(results, process, condition="true"):
    return results.frame(
        f"from rpt_drivers where process = ? and {condition} order by excess_seconds desc", process
    )


def why_slow(results, process):
    with connect(results.settings.published_database, read_only=True) as connection:
        return dict(headlines(connection, process)).get("Why it is slow")


def test_planted_drivers_are_found_and_their_look_alike_is_not(results):
    rows = drivers(results, "planted")
    real = rows[planted.is_planted(rows) & (rows["object_count"] > 700)]
    assert len(real) == 5 and set(real["level"][real["is_credible"]]) == {"West", "large"}
    assert real["ratio"].to_numpy() == pytest.approx(planted.RATIO, rel=0.12)
    assert {"office", "colour", "shelf", "actor", "weight band", "start period"} < set(
        rows["factor"]
    )
    assert not planted.is_false_find(rows).any()


def test_detour_adds_its_mean_wait(results):
    [detour] = drivers(results, "outcomes", "factor = 'detour'").to_dict("records")
    mean_wait = 200 * 3600 * np.exp(0.7**2 / 2)
    assert detour["level"] == "Waiting" and detour["is_credible"]
    assert detour["excess_seconds"] / detour["object_count"] == pytest.approx(mean_wait, rel=0.15)
    assert "Passing through Waiting adds " in why_slow(results, "outcomes")


def test_rework_and_success_are_compared_though_objects_are_open(results):
    rows = drivers(results, "outcomes", "level = 'hard'").set_index("measure")
    for measure, truth in (("rework", 2), ("success", (0.4 / 0.6) / (0.7 / 0.8))):
        assert rows.loc[measure, "is_credible"]
        assert rows.loc[measure, "ratio"] == pytest.approx(truth, rel=0.1)
    assert rows.loc["rework", "excess_count"] > 0 > rows.loc["success", "excess_count"]
    shares = results.rows(
        "select success_share from rpt_segments where process = 'outcomes' and factor = 'size' order by level"
    )
    assert np.ravel(shares) == pytest.approx([0.9 * 0.7 / 0.8, 0.9 * 0.4 / 0.6], abs=0.04)


def test_time_goes_to_the_actor_who_held_the_object(results):
    rows = drivers(results, "holders", "factor = 'actor' and status = 'Work'").set_index("level")
    assert (
        rows.index[0] == "Team 0" and rows.loc["Desk", "ratio"] < 0.01 and "bot" not in rows.index
    )
    assert rows["excess_seconds"].iloc[0] > 4 * rows["excess_seconds"].iloc[1]
    assert why_slow(results, "holders").startswith("Objects owned by Team 0 wait ")


def test_value_stamped_at_the_end_does_not_pass_for_a_cause(results):
    assert drivers(results, "stamped", "is_credible").empty
    assert "colour and shelf" in results.value(
        "select message from rpt_notes where topic = 'stamped_at_end'"
    )


def test_succeeding_more_often_is_not_being_slow(results):
    rows = drivers(results, "declined", "level = 'strong'").set_index("measure")
    assert rows.loc["cycle", "ratio_low"] > 1.5
    assert list(rows.index[rows["is_credible"]]) == ["success"]


def test_fast_level_is_named_if_nearly_all_are_slow(results):
    assert why_slow(results, "mostly slow").startswith("Objects with size online take 0.2")


def test_thousands_of_levels_and_numbers(results):
    rows = drivers(results, "many", "measure = 'cycle' and is_credible and ratio > 1")
    assert rows[["factor", "level"]].to_numpy().tolist() == [
        ["size band", "800 or more"],
        ["colour", "Customer 0"],
    ]
    assert rows["ratio"].to_numpy() == pytest.approx([1.5, 2], rel=0.12)
    # What the slow objects took beyond their time unstretched.
    total = results.value(
        "select sum(cycle_seconds) from rpt_objects where process = 'many' "
        "and (attributes ->> 'size')::double >= 800"
    )
    assert rows["excess_seconds"][0] == pytest.approx(total / 3, rel=0.1)
    counts = dict(
        results.rows("select factor, count(*) from rpt_segments where process = 'many' group by 1")
    )
    assert 2900 < counts["colour"] <= 3000 and counts["size band"] == 5
    assert not {"shelf", "size"} & counts.keys()


def test_each_factor_counts_every_object_once(results):
    assert results.rows("""
        select distinct segments.object_count = spans.object_count
        from (
            select process, factor, sum(object_count) as object_count from rpt_segments group by all
        ) as segments
        join rpt_spans as spans using (process)
    """) == [(True,)]


def test_segment_percentiles_are_those_of_lifelines_and_their_intervals_hold(results):
    objects = results.frame("""
        select attributes ->> 'colour' as level, elapsed_seconds, ended_at is not null as has_ended
        from rpt_object_spans join rpt_objects using (process, object_id) where process = 'planted'
    """)
    segments = results.frame("from rpt_segments where process = 'planted'").set_index("level")
    for level, rows in objects.groupby("level"):
        curve = KaplanMeierFitter().fit(rows["elapsed_seconds"], rows["has_ended"])
        assert segments.loc[level, "p50_seconds"] == curve.median_survival_time_
    idle = segments[segments["factor"].isin(["colour", "shelf"])]
    median = results.value("select p50_seconds from rpt_spans where process = 'planted'")
    assert (
        0.8
        <= ((idle["p50_seconds_low"] <= median) & (median <= idle["p50_seconds_high"])).mean()
        < 1
    )


def test_too_few_objects_leave_a_note(results):
    assert drivers(results, "tiny").empty and why_slow(results, "tiny") is None
    assert results.rows("select process from rpt_notes where topic = 'too_few_to_compare'") == [
        ("tiny",)
    ]


def test_spellings_of_a_level_share_one_curve(results):
    assert results.rows(
        "select object_count, p50_seconds, p95_seconds from rpt_segments "
        "where process = 'respelled' and span = 'cycle' and factor = 'size'"
    ) == [(100, DAY, 2 * DAY)]
