"""Dates by which so many objects will have finished."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from python_models.fate.fit import fit_stays
from python_models.fate.from_log import fit_log
from python_models.forecast import delivery
from python_models.forecast.arrivals import Arrivals
from python_models.forecast.delivery import Slippage
from python_models.forecast.finishes import SECONDS, Finishes
from python_models.simulator import Edge, Workflow, simulate
from python_models.survival.bins import DAY
from tests.support.scenarios import STEADY, events_of, fitted

ENDINGS = ["Done", "Dropped"]
NO_SLIPPAGE = Slippage(0, 0)
SHARES = np.array(delivery.CONFIDENCES)


@pytest.mark.parametrize("count", [1, 7, 50])
def test_the_nth_of_a_steady_stream_is_gamma_distributed(count):
    per_day = Finishes(SECONDS / DAY, SECONDS / DAY)
    [seconds] = per_day.seconds_until(np.array([count]), SHARES)
    assert seconds / DAY == pytest.approx(stats.gamma(count).ppf(SHARES), rel=0.01)


def test_the_last_of_some_like_objects_is_their_maximum_and_one_more_never_comes():
    chances = -np.expm1(-SECONDS / DAY)
    ten = Finishes(10 * chances, 10 * chances * (1 - chances))
    last, beyond = ten.seconds_until(np.array([10, 12]), SHARES)
    assert last / DAY == pytest.approx(-np.log(1 - SHARES**0.1), rel=0.02)
    assert np.isinf(beyond).all()


@pytest.mark.parametrize("most", [0, 1, 99.5, 100, 101, 991, 12_345])
def test_round_counts_reach_just_past_the_most(most):
    counts = delivery.round_counts(most)
    assert counts[-1] >= most and (counts[:-1] < most).all()
    assert set(range(1, min(int(most), 100) + 1)) <= set(counts)
    assert all(len(str(count).rstrip("0")) <= 2 for count in counts)


def test_dates_hold_about_as_often_as_they_say_and_rise_with_count_and_confidence():
    events = events_of(simulate(Workflow(STEADY), object_count=2500, seed=3, days=730).log)
    finished_at = events["entered_at"][events["status"].isin(ENDINGS)].sort_values()
    held = []
    for cutoff in pd.date_range("2024-06-01", "2025-11-01", periods=24):
        past = fit_log(events, ENDINGS, as_of=cutoff)
        rng, arrivals = np.random.default_rng(0), Arrivals.ahead_of(past)
        table = delivery.of_process(past.model, past.waiting, arrivals, NO_SLIPPAGE, rng, 0.2)
        dates = table.pivot(index="object_count", columns="confidence")[
            "remaining_seconds"
        ].dropna()
        assert (np.diff(dates, axis=0) >= 0).all() and (np.diff(dates, axis=1) > 0).all()
        real = (finished_at[finished_at > cutoff] - cutoff).dt.total_seconds()
        held += [real.iloc[count - 1] <= dates.loc[count] for count in (3, 10, 30)]
    assert np.mean(held, axis=0) == pytest.approx(SHARES, abs=0.13)


def test_stuck_objects_get_no_date():
    log = simulate(Workflow(STEADY), object_count=1500, seed=0, frozen_share=0.2).log
    model = fitted(log, ENDINGS)
    active_count = (model.model.never_moves(model.waiting) < 0.5).sum()
    table = delivery.of_open_objects(model.model, model.waiting, NO_SLIPPAGE)
    assert table["object_count"].max() == len(model.waiting) > 3 * active_count
    assert 0.6 * active_count < table.dropna()["object_count"].max() <= active_count


def test_one_slow_object_decides_when_all_of_a_few_are_done():
    edges = [Edge("Quick", "Done", median_hours=1), Edge("Slow", "Done", median_hours=240)]
    events = events_of(simulate(Workflow(edges), object_count=6000, seed=0).log)
    now = events["entered_at"].max()
    new = pd.DataFrame({"object_id": ["a", "b"], "status": ["Quick", "Slow"], "entered_at": now})
    model = fit_log(pd.concat([events, new]), ["Done"])
    waiting = model.waiting_of(pd.Series({"a": 1, "b": 1}))
    both = delivery.of_open_objects(model.model, waiting, NO_SLIPPAGE).query("object_count == 2")
    chances = stats.lognorm(0.8, scale=10 * DAY).cdf(both["remaining_seconds"])
    assert chances == pytest.approx(SHARES, abs=0.05)


def test_past_dates_that_slipped_widen_the_late_side_alone():
    model = fitted(simulate(Workflow(STEADY), object_count=3000, seed=0).log, ENDINGS)
    cutoff, sample = model.model.now - 90 * DAY, model.sample

    def slippage(slowing):
        def slowed(times):
            return np.where(times > cutoff, cutoff + slowing * (times - cutoff), times)

        later = replace(
            sample, entered_at=slowed(sample.entered_at), left_at=slowed(sample.left_at)
        )
        past = [fit_stays(later, cutoff, model.model.coding)]
        return Slippage.of(past, later, Arrivals.ahead_of(model), np.random.default_rng(0))

    steady, slow = slippage(1), slippage(2)
    assert steady.late_spread < 0.22 and slow.late_spread > 0.55
    assert slow.early_spread < 0.2
