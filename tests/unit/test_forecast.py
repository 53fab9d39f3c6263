from dataclasses import replace
from itertools import compress
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lifelines import AalenJohansenFitter, KaplanMeierFitter

from dagster_pipeline.settings.limits import parse_limit
from dagster_pipeline.settings.model import Settings
from python_models.fate.clock import WEEK, WeeklyClock
from python_models.forecast.analysis import STEPS
from python_models.forecast.arrivals import Arrivals
from python_models.forecast.chain import propagate
from python_models.forecast.counts import forecast_counts
from python_models.forecast.ledger import Layout, Ledger
from python_models.simulator import Edge, Workflow, simulate
from python_models.survival.bins import DAY, SHARP_BOUNDS
from python_models.survival.wait_tables import wait_tables
from tests.support.scenarios import STEADY, fitted


def test_life_tables_agree_with_lifelines():
    rng = np.random.default_rng(0)
    exits = rng.choice([1, 2], 3000, p=[0.7, 0.3])
    waits, ages = rng.lognormal(10 + exits, 1), rng.uniform(0, 1e6, 3000)
    seconds, outcome = np.minimum(waits, ages), exits * (waits <= ages)
    bins, quantiles = wait_tables(
        pd.DataFrame(
            {
                "next_status": np.array([None, "A", "B"])[outcome],
                "sharp_bin": np.searchsorted(SHARP_BOUNDS, seconds, side="right") - 1,
                "min_seconds": seconds,
                "max_seconds": seconds,
                "stay_count": 1,
            }
        )
    )
    overall, by_a = bins[bins["to_status"].isna()], bins[bins["to_status"] == "A"]
    peer = KaplanMeierFitter().fit(seconds, outcome > 0)
    expected = peer.survival_function_at_times(overall["to_seconds"]).to_numpy()
    assert overall["survival"].to_numpy() == pytest.approx(expected, abs=0.001)
    assert quantiles["p50_seconds"].iloc[-1] == pytest.approx(peer.median_survival_time_, rel=0.01)
    incidence = AalenJohansenFitter(calculate_variance=False).fit(seconds, outcome, 1)
    curve = incidence.cumulative_density_.iloc[:, 0]
    expected = 1 - curve.asof(by_a["to_seconds"].to_numpy()).to_numpy() / curve.iloc[-1]
    assert by_a["survival"].to_numpy() == pytest.approx(expected, abs=0.002)


def test_quantile_that_the_data_does_not_reach_is_null():
    waits = pd.DataFrame(
        {"next_status": ["A", None], "sharp_bin": [100, 200], "stay_count": [6, 4]}
    )
    overall = wait_tables(waits.assign(min_seconds=2.93, max_seconds=2.93))[1].iloc[-1]
    assert overall["p50_seconds"] == 2.93 and np.isnan(overall["p85_seconds"])


def test_two_state_chain_follows_its_closed_form():
    a, b, t = 0.1, 0.3, np.arange(11)
    states = propagate(np.array([0.2, 0.8]), np.array([[1 - a, a], [b, 1 - b]]), 10)
    assert states[:, 0] == pytest.approx(b / (a + b) + (0.2 - b / (a + b)) * (1 - a - b) ** t)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.floats(0, 2e9), max_size=50), st.floats(0, 2e9))
def test_weekly_clock_inverts_and_keeps_weeks_whole(events, time):
    clock, times = WeeklyClock.of(np.array(events)), np.array([time, time + WEEK])
    assert clock.time(clock.reading(times)) == pytest.approx(times, abs=0.01)
    assert np.diff(clock.reading(times)) == pytest.approx(WEEK)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 999), st.integers(0, 60))
def test_ledger_equals_counting_one_move_at_a_time(seed, move_count):
    rng = np.random.default_rng(seed)
    model = SimpleNamespace(
        exits=np.array([[1, 2], [2, 0], [0, 1]]),
        exit_counts=np.array([[5, 2], [3, 0], [1, 0]]),
        is_ending=np.array([False, False, True]),
        coding=SimpleNamespace(names=list("ABC"), name_index=np.arange(3)),
    )
    edges = [(0, 1), (0, 2), (1, 2), (2, 0)]
    replicate, status, exit_ = rng.integers([2, 3, 2], size=(move_count, 3)).T
    time, amount = rng.integers(0, 4, move_count), rng.normal(size=move_count)
    following = model.exits[status, exit_]
    ledger = Ledger(model, np.array([1, 2, 3]), replicate_count=2, edge_times=np.array([1, 3]))
    ledger.move(replicate, time, status, following, exit_, amount)
    ledger.finish(replicate[following == 2], time[following == 2], amount[following == 2])
    present = SimpleNamespace(status=np.array([0, 2]))
    (_, second_replicate), _ = ledger.entries(present, np.array([4.0, 1.0]))

    expected = np.tile([4.0, 0, 1, 4, 0, 0, 0, 0, 0, 0], (3, 1))
    moves = zip(time, status, following, amount, strict=True)
    for at, old, new, size in compress(moves, replicate == 1):
        change = np.zeros(10)
        change[[old, new]] = -1, 1
        change[3:5] = int(old == 2) - int(new == 2), new == 2
        change[6:] = [edge == (old, new) for edge in edges]
        expected[max(at - 1, 0) :] += size * change
    expected[1, Layout.of(model).edges] = np.nan
    assert ledger.by_time(second_replicate) == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    ("text", "seconds", "words"),
    [
        ("3", 259_200, "3 days"),
        ("36h", 129_600, "36 hours"),
        ("90 mins", 5_400, "90 minutes"),
        ("1 Working Day", 86_400, "1 working day"),
        ("2.5 business days", 216_000, "2.5 working days"),
    ],
)
def test_limits_as_people_write_them(text, seconds, words):
    limit = parse_limit(text)
    assert (limit.seconds(Settings().working_week), limit.words) == (seconds, words)


@pytest.mark.parametrize("text", ["soon", "0", "8 office hours", "2 months", "30s"])
def test_unclear_limit_is_refused(text):
    with pytest.raises(ValueError, match="3 working days"):
        parse_limit(text)


@pytest.mark.parametrize(("silent_days", "has_stopped"), [(0, False), (1, False), (12, True)])
def test_arrivals_that_stop_before_the_export_ends_are_taken_to_go_on(silent_days, has_stopped):
    sample = fitted(simulate(Workflow(STEADY), object_count=730, seed=0).log, {"Done"}).sample
    arrivals = Arrivals.of(sample, sample.started_at.max() + silent_days * DAY)
    assert (arrivals.stopped_at < arrivals.now) == has_stopped
    assert arrivals.rate * DAY == pytest.approx(2, rel=0.2)


def test_sequence_model_of_next_statuses_forgets_old_habits_only_with_decay():
    """Nine in ten offers were won until June, and one in ten since."""
    edges = [
        Edge("Offer", "Won", 0.9, median_hours=200),
        Edge("Offer", "Lost", 0.1, median_hours=200),
    ]
    log = simulate(Workflow(edges), object_count=3000, seed=0).log
    is_late = log["logtime"] > "2024-06-01"
    log["to"] = log["to"].mask(is_late, log["to"].replace({"Won": "Lost", "Lost": "Won"}))
    stay_models = {"offers": fitted(log, {"Won", "Lost"})}
    [step] = [step for step in STEPS if "backtests" in step.writes]

    def sequence_loss(**settings):
        tables = step.compute(stay_models, **{name: settings[name] for name in step.settings})
        scores = tables["backtests"].query("metric == 'next_status_log_loss'")
        return scores["value"][scores["model"] == "sequence"].mean()

    # The new habit's own entropy is 0.33, and an even mix of the two habits loses 0.69.
    assert sequence_loss(horizons=(7,), decay=True) < 0.45
    assert sequence_loss(horizons=(7,), decay=False) > 0.6


def test_count_intervals_of_a_large_log_are_steady_and_as_wide_as_with_every_object_walked():
    rare = Edge("Work", "Dropped", 0.02, median_hours=100)
    log = simulate(Workflow([*STEADY, rare]), object_count=3000, seed=0).log
    fit, scale = fitted(log, ["Done", "Dropped"]), 400
    present = replace(fit.present, object_count=scale * fit.present.object_count)
    arrivals = Arrivals.of(fit.sample, fit.model.now, scale=scale)

    def widths(most_walkers, seed):
        counts = forecast_counts(
            fit.model,
            present,
            arrivals,
            np.array([7.0 * DAY]),
            world_count=200,
            most_walkers=most_walkers,
            by_weight=False,
            rng=np.random.default_rng(seed),
        )[True, "count"]
        return (counts.high - counts.low)[0]

    thinned = np.array([widths(150, seed) for seed in range(8)])
    assert (thinned.max(axis=0) / thinned.min(axis=0)).max() < 1.4
    assert thinned.mean(axis=0) == pytest.approx(widths(10**6, 0), rel=0.2)
