import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from python_models.outcome.observations import TOO_RECENT, parts
from python_models.outcome.pool import fit_pool
from python_models.outcome.predicting import predict_outcomes
from python_models.simulator import Edge, Workflow, simulate
from python_models.steps import NOTES
from python_models.value.chain import chain_value, future_visits, poisson_chain
from python_models.value.customers import describe, fit_customers
from tests.benchmarks.outcome_accuracy import credit_pool
from tests.support.scenarios import CLAIMS, fitted, given_up, logit_sample


@pytest.mark.public_data
def test_pool_matches_the_sampler_on_the_credit_file():
    pool, loss = credit_pool()
    assert pool.mean == pytest.approx([-1.459, 0.300, 0.255, 0.377, 0.188, 0.073], abs=0.01)
    assert loss["pool"] <= 0.442


def test_pool_recovers_known_coefficients():
    x, y, truth = logit_sample(0, 10_000)
    draws = fit_pool(x, y).draw(1000, np.random.default_rng(0)).coefficients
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


def test_objects_too_recent_to_be_decided_are_left_out():
    """The last 60 of 400 are each as likely as not to succeed yet; a few old ones linger too."""
    chances = np.where(np.arange(400) >= 340, 0.5, 0.005)
    part = parts(chances)
    assert (np.diff(part) >= 0).all()
    assert 340 <= (part != TOO_RECENT).sum() <= 346
    assert np.bincount(part)[:3] / 344 == pytest.approx([0.45, 0.3, 0.25], abs=0.01)


def chances_of_success(log, ending, success):
    model = fitted(log, ending)
    cells = pd.DataFrame({"cell_id": model.waiting_ids, "actor": None, "weight": 1.0})
    tables = predict_outcomes(model, cells.eval("stay_cell_id = cell_id"), {success})
    return tables, tables["cell_outcomes"].set_index("cell_id")["probability"]


def test_successes_are_expected_only_of_objects_that_will_move():
    whole = given_up(simulate(CLAIMS, object_count=12_000, seed=0, days=1200).log, "Rejected", 0.35)
    tables, chances = chances_of_success(whole[whole["logtime"] <= "2025-06-01"], {"Paid"}, "Paid")
    succeeded = chances.index.isin(whole["id"][whole["to"] == "Paid"])
    assert succeeded.mean() < 0.2
    assert chances.sum() == pytest.approx(succeeded.sum(), rel=0.15)
    assert NOTES not in tables


def test_objects_that_are_about_to_succeed_do_not_count_as_failures_in_the_test():
    log = given_up(simulate(CLAIMS, object_count=1500, seed=0).log, "Rejected", 0.45)
    tables, _ = chances_of_success(log, {"Paid", "Rejected"}, "Paid")
    assert tables["outcome_losses"].query("status == 'Checked'")["is_success"].all()
    assert NOTES not in tables


def test_base_rate_is_published_when_the_pool_does_not_beat_it():
    """Quick offers win at first, and slow ones later on, so what was learned misleads."""
    edges = [
        Edge("Lead", "Quick"),
        Edge("Lead", "Slow"),
        Edge("Quick", "Won"),
        Edge("Slow", "Lost"),
    ]
    log = simulate(Workflow(edges), object_count=2000, seed=0).log
    is_late = log.groupby("id")["logtime"].transform("min") > "2024-09-20"
    log["to"] = log["to"].mask(is_late, log["to"].replace({"Won": "Lost", "Lost": "Won"}))
    tables, chances = chances_of_success(log, {"Won", "Lost"}, "Won")
    assert tables[NOTES]["topic"].tolist() == ["base_rate"]
    assert chances.std() < 0.01 and chances.mean() == pytest.approx(0.5, abs=0.05)


def test_pfeifer_and_carraways_recency_chain():
    """`chain_value` is what every customer's lifetime visits are solved by."""
    buying = np.array([0.3, 0.2, 0.15, 0.05])
    transitions = np.diag(1 - buying[:-1], 1)  # Who does not buy at recency 4 is lost for good.
    transitions[:, 0] = buying
    rewards = np.array([36, -4, -4, -4.0])

    def values(discount):
        return chain_value(transitions[None], rewards[None], np.zeros(1), discount)[0]

    assert values(0)[0] == pytest.approx(64.25, abs=0.02)
    assert values(0.2) == pytest.approx([52.320, 5.554, 1.251, -1.820], abs=0.001)


@pytest.mark.parametrize(("periods", "is_learned"), [(1.5, False), (2.99, False), (3.2, True)])
def test_churn_is_learned_only_from_three_periods_of_visits(periods, is_learned):
    rng = np.random.default_rng(0)
    visits = pd.DataFrame(
        {"customer_id": rng.integers(300, size=3000), "periods_ago": rng.uniform(0, periods, 3000)}
    )
    churn = fit_customers(visits).churn(describe(visits))
    assert np.allclose(churn, 0.0296, atol=0.0001) != is_learned


def test_lifetime_visits_equal_the_sum_over_periods():
    rates, churn, discount = np.array([[0.2, 0.6, 1, 2, 3.5]]), 0.1, 0.03
    state, total = np.eye(5)[2], 0
    for period in range(400):
        total += state @ rates[0] * (1 - churn) ** period / (1 + discount) ** (period + 1)
        state = state @ poisson_chain(rates)[0]
    assert future_visits(np.array([2]), rates, np.array([churn]), discount) == pytest.approx(
        [total]
    )
