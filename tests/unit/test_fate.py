"""The model of what becomes of each object."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from python_models.fate import rests
from python_models.fate.from_log import fit_log
from python_models.forecast.forecasting import forecast
from python_models.outcome.predicting import predict_outcomes
from python_models.simulator import Edge, Workflow, simulate
from python_models.survival.bins import BIN_COUNT, DAY, count_by_bin
from python_models.survival.cure import Pace, fit_cure
from tests.support.scenarios import CLAIMS, events_of, fitted, given_up

EVEN_PRIOR = np.full(4, 0.25)
COUNTS_BY_BIN = st.dictionaries(
    st.integers(0, BIN_COUNT - 1), st.integers(1, 10**7), max_size=8
).map(lambda counts: np.array([counts.get(index, 0) for index in range(BIN_COUNT)], dtype=float))


def never_share(waits, ages):
    """What the cure model makes of stays with these waits, seen at these ages, in days."""
    seconds = DAY * np.minimum(waits, ages)
    [moved], [resting] = count_by_bin(np.zeros(len(waits), int), seconds, waits > ages, 1)
    curve = EVEN_PRIOR @ fit_cure(moved, resting, Pace.of(moved, seconds[waits <= ages])).curves()
    return curve[-1] / curve[0]


@pytest.mark.parametrize("share", [0, 0.03, 0.2, 0.45, 0.9])
def test_share_that_never_ends_is_recovered_whatever_its_size(share):
    rng = np.random.default_rng(0)
    waits = np.where(rng.random(4000) < share, np.inf, rng.lognormal(1, 1, 4000))
    assert never_share(waits, rng.uniform(0, 700, 4000)) == pytest.approx(share, abs=0.02)


def test_heavy_tail_in_a_short_log_is_not_taken_for_never():
    rng = np.random.default_rng(0)
    waits, ages = rng.lognormal(np.log(10), 1.5, 4000), rng.uniform(0, 90, 4000)
    assert (waits > 90).mean() > 0.06  # Which Kaplan-Meier would call the share that never ends.
    assert never_share(waits, ages) < 0.02


@settings(derandomize=True, deadline=None, max_examples=40)
@given(COUNTS_BY_BIN, COUNTS_BY_BIN, st.floats(0, 1e9))
def test_any_counts_give_a_falling_curve(moved, resting, life):
    curve = EVEN_PRIOR @ fit_cure(moved, resting, Pace.of(moved, np.array([life]))).curves()
    assert curve[0] > 0 and curve[-1] >= 0 and (np.diff(curve) <= 1e-9 * curve[0]).all()


def stuck_chances(model):
    return pd.Series(model.model.never_moves(model.waiting), model.waiting_ids.to_numpy())


def test_claims_that_are_never_sent_again_are_found_with_calibrated_chances():
    whole = given_up(simulate(CLAIMS, object_count=6000, seed=0, days=1200).log, "Rejected", 0.35)
    known = whole[whole["logtime"] <= "2025-06-01"]
    chances = stuck_chances(fitted(known, {"Paid"}))
    never = ~chances.index.isin(whole["id"][whole["logtime"] > "2025-06-01"])
    assert 2 * (never & (chances > 0.5)).sum() / (never.sum() + (chances > 0.5).sum()) > 0.97
    assert chances.sum() == pytest.approx(never.sum(), rel=0.05)


def test_objects_held_for_a_batch_are_not_stuck_while_the_history_is_short():
    """A fifth of all objects wait for a release, none has got it, and objects live for months."""
    edges = [
        Edge("Open", "Review", median_hours=24 * 30),
        Edge("Review", "Release", median_hours=24 * 30),
        Edge("Release", "Done", median_hours=1),
    ]
    log = simulate(Workflow(edges), object_count=900, seed=0, days=130).log
    model = fitted(given_up(log, "Release", 0.2), {"Done"})
    assert (model.cells["status"] == "Release").sum() > 50
    assert stuck_chances(model).max() < 0.5


def test_leads_that_most_never_touch_are_stuck_within_months():
    edges = [Edge("New", "Contacted", median_hours=60), Edge("Contacted", "Won", median_hours=200)]
    log = simulate(Workflow(edges), object_count=1000, seed=0, days=150).log
    model = fitted(given_up(log, "New", 0.7), {"Won"})
    old = model.cells.query("status == 'New' and entered_at < '2024-05-01'")
    assert len(old) > 500 and stuck_chances(model)[old["cell_id"]].min() > 0.9


def test_nothing_is_stuck_while_nothing_at_all_has_moved():
    times = pd.date_range("2024-01-01", periods=40, freq="9D")
    log = pd.DataFrame({"id": range(40), "to": ["Open", "Done"] * 20, "logtime": times})
    assert stuck_chances(fitted(log, ())).max() < 0.5


def test_chance_of_never_moving_depends_on_where_the_object_has_been():
    """Every claim that was once rejected stays in Checked for good, and no other does."""
    log = simulate(CLAIMS, object_count=3000, seed=0, days=700).log.sort_values(["id", "logtime"])
    was_rejected = (log["to"] == "Rejected").groupby(log["id"]).cummax()
    log = log[~(was_rejected & (log["to"] == "Paid"))]
    model = fitted(log, {"Paid"})
    checked = model.cells[model.cells["status"] == "Checked"].set_index("cell_id")
    is_stuck = stuck_chances(model)[checked.index] > 0.5
    assert is_stuck.tolist() == (checked["step"] > 2).tolist()


def test_ending_chances_are_what_old_objects_did():
    log = given_up(simulate(CLAIMS, object_count=4000, seed=0, days=700).log, "Rejected", 0.35)
    model = fitted(log, {"Paid"})
    table = rests.by_status(model.model, model.sample, 1, np.random.default_rng(0))
    chances = table.set_index(["status", "ending_status", "is_stall"])["probability"]
    stalling = 0.3 * 0.35 / (1 - 0.3 * 0.65)
    assert chances["Submitted", "Rejected", True] == pytest.approx(stalling, abs=0.015)
    assert chances["Submitted", "Paid", False] == pytest.approx(1 - stalling, abs=0.015)
    assert chances["Paid", "Paid", False] == 1


TICKETS = pd.DataFrame(
    [
        (2, "Work", "2024-03-05 12:00"),
        (1, "New", "2024-03-01 12:00"),
        (2, "New", "2024-03-02 12:00"),
        (1, "Done", "2024-03-04 12:00"),
        (2, "Done", "2024-03-09 12:00"),
        (3, "New", "2024-03-08 12:00"),
    ],
    columns=["object_id", "status", "entered_at"],
).astype({"entered_at": "datetime64[s]"})


@pytest.mark.parametrize(
    ("as_of", "waiting"), [(None, [[3, "New", 1]]), ("2024-03-06", [[2, "Work", 2]])]
)
def test_log_in_any_order_gives_the_objects_that_were_open_at_the_time(as_of, waiting):
    fit = fit_log(TICKETS, ["Done"], as_of=as_of)
    cells = fit.cells.loc[fit.waiting_ids.index, ["cell_id", "status", "step"]]
    assert cells.to_numpy().tolist() == waiting
    assert fit.model.now == pd.Timestamp(as_of or "2024-03-09 12:00").timestamp()


def test_log_with_a_time_zone_is_read_in_utc():
    in_tokyo = TICKETS.assign(entered_at=TICKETS["entered_at"].dt.tz_localize("Asia/Tokyo"))
    hours = (
        fit_log(TICKETS, []).sample.entered_at - fit_log(in_tokyo, []).sample.entered_at
    ) / 3600
    assert hours.tolist() == [9] * len(TICKETS)


def test_log_as_of_a_time_equals_the_log_cut_there():
    events = events_of(simulate(CLAIMS, object_count=300, seed=0).log)
    as_of = events["entered_at"].iloc[len(events) // 2]
    whole = fit_log(events, ["Paid"], as_of=as_of)
    cut = fit_log(events[events["entered_at"] <= as_of], ["Paid"])
    assert len(whole.waiting) > 0
    pd.testing.assert_series_equal(stuck_chances(whole), stuck_chances(cut))


@pytest.mark.parametrize(
    ("events", "options", "complaint"),
    [
        (TICKETS.drop(columns="status"), {}, "no column status"),
        (TICKETS.assign(object_id=[1, 1, 2, 2, 3, None]), {}, "no object_id"),
        (TICKETS.assign(entered_at=range(6)), {}, "holds numbers"),
        (TICKETS, {"endings": ["done"]}, "the status 'done'"),
        (TICKETS, {"as_of": "2023-01-01"}, "no event by 2023"),
    ],
)
def test_unusable_log_is_refused_with_the_reason(events, options, complaint):
    with pytest.raises(ValueError, match=complaint):
        fit_log(events, **{"endings": ["Done"]} | options)


def random_log(seed, object_count, unit):
    rng = np.random.default_rng(seed)
    ids = np.arange(object_count).repeat(rng.integers(1, 6, object_count))
    waits = pd.Series(unit * rng.integers(0, 30, len(ids))).groupby(ids).cumsum()
    return pd.DataFrame(
        {
            "id": ids.astype(str),
            "to": rng.choice(list("ABCD"), len(ids)),
            "logtime": pd.Timestamp("2024-01-01") + pd.to_timedelta(waits, unit="s"),
            "is_start_known": rng.random(len(ids)) < 0.9,
            "weight": rng.normal(size=len(ids)),
            "predictors": rng.choice(['{"size": "1"}', '{"size": null}'], len(ids)),
        }
    )


def every_chance(log, endings):
    """By open object, and the forecast's tables."""
    model = fitted(log, endings)
    tables = forecast(model, horizon_days=(1, 30), effort=0.05)
    cells = pd.DataFrame({"cell_id": model.waiting_ids, "actor": None, "weight": 1.0})
    tables |= predict_outcomes(model, cells.eval("stay_cell_id = cell_id"), {"C"}, effort=0.05)
    chances = tables["cell_forecasts"].query("horizon_days == 30").set_index("cell_id")
    chances["success"] = tables["cell_outcomes"].set_index("cell_id")["probability_high"]
    return chances.assign(moving=1 - stuck_chances(model)), tables


@settings(derandomize=True, deadline=None, max_examples=12)
@given(
    st.integers(0, 999), st.integers(20, 120), st.sampled_from([1e-3, 60, 86_400]), st.booleans()
)
def test_any_history_gives_one_account(seed, object_count, unit, has_ending):
    chances, tables = every_chance(
        random_log(seed, object_count, unit), {"D"} if has_ending else ()
    )
    assert chances.eval("0 <= finish_probability <= move_probability <= moving + 1e-9").all()
    assert chances.eval("0 <= success <= moving <= 1").all()
    counts = tables["status_forecasts"]
    assert counts.eval("0 <= object_count_low <= object_count <= object_count_high").all()
    alone = counts.query("not includes_arrivals").groupby("horizon_days")["object_count"].sum()
    assert alone.to_numpy() == pytest.approx(object_count, rel=0.05)


@settings(derandomize=True, deadline=None, max_examples=4)
@given(st.integers(0, 999))
def test_relabelled_ids_change_no_chance(seed):
    log = random_log(seed, 150, 86_400)
    backwards = log.assign(id=(999 - log["id"].astype(int)).astype(str))
    before, after = (every_chance(version, {"D"})[0] for version in (log, backwards))
    after.index = (999 - after.index.astype(int)).astype(str)
    pd.testing.assert_frame_equal(before, after, check_names=False)
