"""Spans and targets, against worked cases, a count by the minute, lifelines and the simulator."""

import numpy as np
import pandas as pd
import pytest
from lifelines import AalenJohansenFitter, KaplanMeierFitter

from dagster_pipeline.errors import InputError
from dagster_pipeline.publishing.summary import summary
from python_models.simulator import Edge, Workflow, simulate
from tests.support.by_the_minute import Minutes
from tests.support.harness import REPOSITORY, run
from tests.support.scenarios import as_processes

HOUR = 3600
AS_OF = pd.Timestamp("2024-11-06 11:00")  # A Wednesday, ten days after Berlin's clocks went back.
CALENDAR = {"zone": "Europe/Berlin", "days": (0, 1, 2, 3, 4, 6), "holidays": ("2024-10-03",)}
HOURS = [("02:30", "04:00"), ("09:00", "17:00")]  # The first has the hour that is repeated.
FLAGS = {
    "process": "process",
    "order": "place",
    "as_of": AS_OF.isoformat(),
    "report_timezone": CALENDAR["zone"],
    "working_days": ("mon", "tue", "wed", "thu", "fri", "sun"),
    "working_hours": ", ".join(map("-".join, HOURS)),
    "holidays": CALENDAR["holidays"],
    "terminal": ("Done", "Dropped", "Archived"),
    "paused": ("Waiting",),
    "active": ("Work",),
    "limits": ("Review=8 working hours",),
    "spans": {
        "cycle": {"target": "20 days"},
        "fix": {
            "from": "work",
            "to": "Done",
            "target": "60 working hours",
            "targets": {"priority": {"p1": "2 days", "P9": "1 day"}},
        },
        "review": {"to": ["Review", "Dropped"]},
        "it's {{ filed }}": {"to": "Archived"},
    },
}
WORKFLOW = Workflow(
    [
        Edge("New", "Work", 0.9, median_hours=20),
        Edge("New", "Dropped", 0.1, median_hours=60),
        Edge("Work", "Review", 0.7, median_hours=90),
        Edge("Work", "Waiting", 0.3, median_hours=40),
        Edge("Waiting", "Work", median_hours=100),
        Edge("Review", "Done", 0.7, median_hours=30),
        Edge("Review", "Work", 0.15, median_hours=30),
        Edge("Review", "Dropped", 0.15, median_hours=30),
    ]
)
# It goes on past AS_OF, which shows what became of the open objects.
TRUTH = simulate(
    WORKFLOW, object_count=6000, seed=4, days=50, start=AS_OF - pd.Timedelta(days=50), open_share=0
).log
TRUTH = TRUTH.drop(columns="from").assign(logtime=TRUTH["logtime"].dt.floor("min"))
TRUTH = TRUTH[~TRUTH["id"].isin(TRUTH["id"][TRUTH.duplicated(["id", "logtime"])])]
MINUTES = Minutes("2024-09-01", "2025-09-01", HOURS, **CALENDAR)
CASES = {
    "in time": ("P1", "New 10-01 08:00", "Work 10-01 09:00", "Done 10-03 09:00"),
    "again": ("P1", "Work 10-01 09:00", "Done 10-01 10:00", "Work 10-09 09:00", "Done 10-19 09:00"),
    "tied": ("P1", "Done 10-01 09:00", "Work 10-01 09:00"),
    "skips": ("P1", "New 10-01 08:00", "Done 10-01 09:00"),
    "done before": ("P1", "Done 10-01 08:00", "Work 10-02 08:00", "Done 10-05 08:00"),
    "dropped early": ("P1", "Work 10-01 09:00", "Dropped 10-02 09:00"),
    "dropped late": ("P1", "Work 10-01 09:00", "Dropped 10-09 09:00"),
    "late": ("P1", "Work 11-01 11:00"),
    "paused": ("P1", "Work 11-01 11:00", "Waiting 11-02 11:00"),
    "paused too late": ("P1", "Work 11-01 11:00", "Waiting 11-04 11:00"),
    "resumed": ("p1 ", "Work 11-01 11:00", "Waiting 11-02 11:00", "Work 11-05 23:00"),
}


def cases():
    rows = [
        (name, step.split()[0], f"2024-{step.split(maxsplit=1)[1]}", priority)
        for name, (priority, *steps) in CASES.items()
        for step in steps
    ]
    log = pd.DataFrame(rows, columns=["id", "to", "logtime", "priority"])
    return log.astype({"logtime": "datetime64[us]"}).assign(place=log.index)


def archive():
    """Done is an ending, which nearly all leave for Archived."""
    edges = [Edge("Work", "Done"), Edge("Done", "Archived", median_hours=120, sigma=0.3)]
    start = AS_OF - pd.Timedelta(days=30)
    log = simulate(
        Workflow(edges), object_count=600, seed=1, days=30, start=start, id_prefix="a"
    ).log
    return log.drop(columns="from")


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    log = as_processes({"tickets": TRUTH, "cases": cases(), "archive": archive()})
    return run(tmp_path_factory.mktemp("spans"), log, **FLAGS)


def object_spans(results, span, process="tickets"):
    query = "from rpt_object_spans where process = ? and span = ?"
    return results.frame(query, process, span).set_index("object_id")


def own_fix_spans(until):
    """By object: the start of `fix`, its stays since then, and its working seconds without pauses."""
    log = TRUTH[TRUTH["logtime"] <= until]
    log = log[(log["to"] == "Work").groupby(log["id"]).cummax()]
    stays = log.assign(left=log.groupby("id")["logtime"].shift(-1).fillna(until))
    stays = stays[~stays["to"].isin(["Done", "Dropped"])]
    seconds = MINUTES.seconds_between(stays["logtime"], stays["left"]) * (stays["to"] != "Waiting")
    return stays.assign(seconds=seconds, total=seconds.groupby(stays["id"]).cumsum())


def test_worked_cases(results):
    rows = results.rows("""
        select object_id, state, elapsed_seconds / 3600, strftime(due_at, '%m-%d %H:%M'), is_met
        from rpt_object_spans where process = 'cases' and span = 'fix'
    """)
    assert {name: tuple(rest) for name, *rest in rows} == {
        "in time": ("reached", 48, "10-03 09:00", True),
        "again": ("reached", 1, "10-03 09:00", True),
        "tied": ("reached", 0, "10-03 09:00", True),
        "done before": ("reached", 72, "10-04 08:00", False),
        "dropped early": ("bypassed", 24, "10-03 09:00", None),
        "dropped late": ("bypassed", 192, "10-03 09:00", False),
        "late": ("open", 120, "11-03 11:00", False),
        "paused": ("open", 24, None, None),
        "paused too late": ("open", 72, "11-03 11:00", False),
        "resumed": ("open", 36, "11-06 23:00", None),
    }
    assert results.rows(
        "select met_count, missed_count, late_count, late_bypassed_count, attainment from rpt_spans "
        "where process = 'cases' and span = 'fix'"
    ) == [(3, 4, 2, 1, pytest.approx(3 / 7))]


def test_working_time_and_due_dates_equal_a_count_by_the_minute(results):
    spans, stays = object_spans(results, "fix"), own_fix_spans(AS_OF)
    elapsed = stays.groupby("id")["total"].last()
    assert len(spans) > 4000
    assert spans["elapsed_seconds"].to_dict() == elapsed.to_dict()

    # The stay in which the time runs out, or else the last one.
    deciding = stays[stays["total"] - stays["seconds"] < 60 * HOUR].drop_duplicates(
        "id", keep="last"
    )
    deciding = deciding[deciding["to"] != "Waiting"]
    spare = 60 * HOUR - (deciding["total"] - deciding["seconds"])
    due = pd.Series(MINUTES.after(deciding["logtime"], spare), deciding["id"].to_numpy())
    assert spans["due_at"].dropna().to_dict() == due.to_dict()


def test_limit_in_working_hours_is_counted_by_the_minute(results):
    objects = results.frame("from rpt_open_objects where process = 'tickets' and status = 'Review'")
    seconds = MINUTES.seconds_between(objects["entered_at"], [AS_OF] * len(objects))
    assert (objects["is_overdue"] == (seconds > 8 * HOUR)).all()
    overdue = objects[objects["is_overdue"]]
    assert 20 < len(overdue) < len(objects)
    last_minutes_in_time = MINUTES.after(overdue["entered_at"], 8 * HOUR + 60) - pd.Timedelta(
        "1min"
    )
    assert list(overdue["overdue_since_at"]) == list(last_minutes_in_time)
    assert (
        overdue["reason"]
        .str.contains("working hours in Review; the limit is 8 working hours")
        .all()
    )


def calendar_seconds(spans):
    return (spans["ended_at"].fillna(AS_OF) - spans["started_at"]).dt.total_seconds()


@pytest.mark.filterwarnings("ignore:Approximating using")
@pytest.mark.parametrize("span", ["cycle", "review"])
def test_percentiles_are_those_of_lifelines(results, span):
    spans = object_spans(results, span)
    curve = KaplanMeierFitter().fit(calendar_seconds(spans), spans["state"] == "reached")
    assert results.rows(
        "select p50_seconds, p85_seconds, p95_seconds from rpt_spans "
        "where process = 'tickets' and span = ?",
        span,
    ) == [tuple(curve.percentile(share) for share in (0.5, 0.15, 0.05))]


def test_percentiles_leave_out_objects_that_finish_another_way(results):
    spans = object_spans(results, "fix")
    finished_at = results.frame("from rpt_objects").set_index("object_id")["finished_at"]
    seconds = calendar_seconds(spans.assign(ended_at=finished_at))
    seconds += np.linspace(
        0, 0.1, len(spans)
    )  # lifelines' own way of parting ties moves its curve.
    kinds = spans["state"].map({"open": 0, "reached": 1, "bypassed": 2})
    reached, bypassed = (
        AalenJohansenFitter(calculate_variance=False)
        .fit(seconds, kinds, kind)
        .cumulative_density_.squeeze()
        for kind in (1, 2)
    )
    share = reached * (reached.max() + bypassed.max()) / reached.max()
    assert results.rows(
        "select p50_seconds, p85_seconds from rpt_spans where process = 'tickets' and span = 'fix'"
    ) == [pytest.approx([(share >= wanted).idxmax() for wanted in (0.5, 0.85)], rel=1e-3)]


def test_share_that_gets_there_includes_a_forecast(results):
    spans = object_spans(results, "fix")
    truth = spans.index.isin(TRUTH["id"][TRUTH["to"] == "Done"]).mean()
    share = results.value(
        "select reached_share from rpt_spans where process = 'tickets' and span = 'fix'"
    )
    assert share == pytest.approx(truth, abs=0.015)
    assert (spans["state"] == "reached").mean() < truth - 0.1


def test_breach_chances_come_true_and_are_given_only_while_undecided(results):
    spans = object_spans(results, "fix")
    is_undecided = (spans["state"] == "open") & spans["is_met"].isna()
    assert (spans["breach_probability"].notna() == is_undecided).all()
    spans = spans[is_undecided]
    missed = own_fix_spans(TRUTH["logtime"].max()).groupby("id")["total"].last() > 60 * HOUR
    chance, missed = spans["breach_probability"], missed[spans.index]
    thirds = pd.qcut(chance, 3)
    np.testing.assert_allclose(
        chance.groupby(thirds).mean(), missed.groupby(thirds).mean(), atol=0.07
    )
    used = spans["elapsed_seconds"] / spans["target_seconds"]
    assert ((chance - missed) ** 2).mean() < ((used - missed) ** 2).mean()


def test_latest_objects_expected_attainment_is_what_they_come_to(results):
    [(week, so_far, expected)] = results.rows("""
        select level, attainment, expected_attainment from rpt_segments
        where process = 'tickets' and span = 'fix' and level = 'week of 2024-10-28'
    """)
    started = TRUTH.groupby("id")["logtime"].min() - pd.Timestamp(week[-10:]) + pd.Timedelta("1h")
    ids = started.index[started.dt.days.between(0, 6)].intersection(
        object_spans(results, "fix").index
    )
    missed = own_fix_spans(TRUTH["logtime"].max()).groupby("id")["total"].last()[ids] > 60 * HOUR
    met = ~missed & ids.isin(TRUTH["id"][TRUTH["to"] == "Done"])
    truth = met.sum() / (met.sum() + missed.sum())
    assert expected == pytest.approx(truth, abs=0.05) and so_far > truth + 0.1


def test_objects_at_risk_lead_the_chase_list_before_they_are_late(results):
    chase = results.frame("from rpt_open_objects where process = 'tickets' order by chase_rank")
    spans = results.frame("from rpt_object_spans where process = 'tickets' and state = 'open'")
    at_risk = chase[chase["is_at_risk"]]
    assert set(at_risk["object_id"]) == set(spans["object_id"][spans["breach_probability"] > 0.5])
    assert set(chase["object_id"][chase["is_late"]]) == set(
        spans["object_id"][spans["is_met"].notna()]
    )
    assert list(at_risk["chase_rank"]) == list(range(1, len(at_risk) + 1))
    assert at_risk["due_at"].dropna().is_monotonic_increasing and at_risk["due_at"].min() >= AS_OF
    assert at_risk["reason"].str.match(r"\d\d% likely to miss the \w+ target of .* left").all()
    assert chase["reason"][chase["is_late"]].str.contains(" past the ").all()


def test_flow_efficiency_is_the_active_share_of_the_time_of_those_that_finished(results):
    assert results.value(
        "select flow_efficiency from rpt_spans where process = 'tickets' and span = 'cycle'"
    ) == pytest.approx(
        results.value("""
            select sum(duration_seconds) filter (status = 'Work') / sum(duration_seconds)
            from fct_stays semi join (from rpt_objects where is_finished) using (object_id)
            where process = 'tickets'
        """)
    )


def test_span_stays_open_in_an_ending_that_leads_on_to_its_end(results):
    name = "it's {{ filed }}"
    assert results.rows("select process from rpt_spans where span = ?", name) == [("archive",)]
    assert set(object_spans(results, name, "archive")["state"]) == {"open", "reached"}
    assert results.value("select reached_share from rpt_spans where span = ?", name) > 0.97


def test_summary_gives_the_attainment_and_names_a_target_that_applies_to_none(results):
    [(met, missed)] = results.rows(
        "select count_if(is_met), count_if(not is_met) from rpt_object_spans "
        "where process = 'tickets' and span = 'fix'"
    )
    text = summary(results.settings)
    assert f"met by {met / (met + missed):.0%} ({met:,} of {met + missed:,})" in text
    assert "No object has priority P9" in text and "No object has priority p1" not in text


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"limits": ("done=5 days",)}, r"(?s)Done is an ending.*spans: .*Done.*5 days"),
        ({"spans": {"fix": {"to": "Dome"}}}, r"'Dome' \(setting spans.fix\).*Did you mean 'Done'"),
    ],
)
def test_limit_on_an_ending_and_unknown_status_are_refused(tmp_path, flags, message):
    with pytest.raises(InputError, match=message):
        run(tmp_path, TRUTH[TRUTH["id"].astype(int) < 200], only="flow", **flags)
    assert not (tmp_path / "out" / "statusflow.duckdb").exists()


def test_value_of_a_milestone_tables_status_column_is_refused_for_its_time_column(tmp_path):
    with pytest.raises(InputError, match="Name its time column instead: shipped_at"):
        run(tmp_path, REPOSITORY / "data" / "orders_milestones.csv", spans={"a": {"to": "shipped"}})
