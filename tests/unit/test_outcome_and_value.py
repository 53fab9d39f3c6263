import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from python_models.outcome.observations import label_objects
from python_models.outcome.pool import fit_pool
from python_models.value.chain import chain_value, future_visits, poisson_chain
from tests.benchmarks.outcome_accuracy import credit_pool
from tests.scenarios import logit_sample


@pytest.mark.public_data
def test_pool_matches_the_sampler_on_the_credit_file():
    pool, loss = credit_pool()
    assert pool.mean == pytest.approx([-1.459, 0.300, 0.255, 0.377, 0.188, 0.073], abs=0.01)
    assert loss["pool"] <= 0.442


def test_pool_recovers_known_coefficients():
    x, y, truth = logit_sample(0, 10_000)
    draws = fit_pool(x, y).draw(1000, np.random.default_rng(0)).weights
    assert (np.abs(draws.mean(axis=0) - truth) < 3 * draws.std(axis=0)).all()
    assert draws.std(axis=0).max() < 0.05


@settings(derandomize=True, deadline=None, max_examples=20)
@given(
    st.integers(1, 20), st.sampled_from(["separated", "all", "none", "random"]), st.integers(0, 99)
)
def test_awkward_data_gives_a_finite_answer(rows, kind, seed):
    rng = np.random.default_rng(seed)
    score = rng.normal(size=rows)
    y = {
        "separated": score > 0,
        "all": score < 99,
        "none": score > 99,
        "random": rng.random(rows) < 0.5,
    }[kind]
    x = np.column_stack([score, score, np.ones(rows)])
    pool = fit_pool(x, y)
    mean, low, high = pool.predict(x, pool.draw(200, rng)).T
    assert ((low >= 0) & (low <= mean) & (mean <= high) & (high <= 1)).all()


def test_quick_finishers_are_not_favoured():
    """Failures take a day and successes a month, so the newest decided objects are all failures."""
    started = pd.Series(pd.date_range("2024-01-01", periods=400, freq="12h"))
    wins = np.arange(400) % 2 == 0
    ends = pd.DataFrame(
        {
            "entered_at": started + pd.to_timedelta(np.where(wins, 30, 1), unit="D"),
            "is_success": wins,
            "is_finished": True,
        }
    )
    stays = pd.concat([ends.assign(entered_at=started, is_success=False, is_finished=False), ends])
    stays = stays.assign(started_at=started, object_id=stays.index)[
        stays["entered_at"] <= started.max()
    ].reset_index()
    objects = label_objects(stays, started.max().timestamp())
    assert objects.groupby("period")["is_success"].mean().to_numpy() == pytest.approx(0.5, abs=0.02)
    spans = (
        objects.groupby("period")["started"].agg(["min", "max"]).loc[["predictors", "pool", "test"]]
    )
    assert spans.stack().is_monotonic_increasing


def test_pfeifer_and_carraways_recency_chain():
    buying = np.array([0.3, 0.2, 0.15, 0.05])
    transition = np.diag(1 - buying, 1)
    transition[:4, 0], transition[4, 4] = buying, 1
    rewards = np.array([36, -4, -4, -4, 0.0])
    assert chain_value(transition, rewards, 0)[0] == pytest.approx(64.25, abs=0.02)
    assert chain_value(transition, rewards, 0.2) == pytest.approx(
        [52.320, 5.554, 1.251, -1.820, 0], abs=0.001
    )


def test_lifetime_visits_equal_the_sum_over_periods():
    rates, churn, discount = np.array([[0.2, 0.6, 1, 2, 3.5]]), 0.1, 0.03
    state, total = np.eye(5)[2], 0
    for period in range(400):
        total += state @ rates[0] * (1 - churn) ** period / (1 + discount) ** (period + 1)
        state = state @ poisson_chain(rates)[0]
    assert future_visits(np.array([2]), rates, np.array([churn]), discount) == pytest.approx(
        [total]
    )
