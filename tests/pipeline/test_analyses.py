"""The sequence, outcome, value and hand-off analyses, with each process as one scenario."""

import numpy as np
import pandas as pd
import pytest

from python_models.simulator import Edge, Workflow, simulate, with_customers
from tests.support.harness import run
from tests.support.scenarios import as_processes, log_with_odd_paths

DEALS = Workflow(
    [
        Edge("Lead", "Offer", 0.5, median_hours=100),
        Edge("Lead", "Lost", 0.5, median_hours=30),
        Edge("Offer", "Won", 0.6, median_hours=300),
        Edge("Offer", "Lost", 0.4, median_hours=300),
    ]
)


def deals():
    """With a score that knows something of each deal's true ending."""
    simulation = simulate(DEALS, object_count=3000, seed=0, days=500)
    is_won = simulation.log.groupby("id")["to"].last() == "Won"
    score = pd.Series(np.random.default_rng(0).normal(1.5 * is_won), is_won.index)
    log = with_customers(simulation.log).assign(score=simulation.log["id"].map(score))
    return log[log["logtime"] < "2025"], is_won


def desk():
    """Work goes desk > field > desk, until in the last weeks desk turns to vendor."""
    rows = []
    for number, start in enumerate(pd.date_range("2024-06-01", "2024-12-30", freq="12h")):
        team = "vendor" if start > pd.Timestamp("2024-12-03") else "field"
        for hours, status, actor in (
            (0, "Open", "desk"),
            (1, "Open", "BOT"),
            (2, "Open", team),
            (5, "Done", "desk"),
        ):
            rows.append((str(number), status, start + pd.Timedelta(hours=hours), actor))
    return pd.DataFrame(rows, columns=["id", "to", "logtime", "actor"])


def crowd():
    log = simulate(DEALS, object_count=3000, seed=1).log
    return log.assign(
        actor=(1500 * np.random.default_rng(0).random(len(log)) ** 3).astype(int).astype(str)
    )


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    logs = {
        "deals": deals()[0],
        "odd": log_with_odd_paths(0),
        "desk": desk(),
        "crowd": crowd(),
        "few": deals()[0].head(20),
    }
    flags = {
        "actor": "actor",
        "customer": "customer",
        "scores": ("score",),
        "system_actors": ("bot",),
        "phases": 2,
    }
    return run(
        tmp_path_factory.mktemp("analyses"),
        as_processes(logs),
        process="process",
        success=("Won",),
        **flags,
    )


def test_planted_odd_paths_top_the_ranking_and_name_their_step(results):
    top = results.frame(
        "from rpt_path_anomalies where process = 'odd' order by surprise desc limit 30"
    )
    assert top["object_id"].str.startswith("odd").mean() >= 0.9
    assert top["oddest_step"].isin([2, 3]).mean() >= 0.9


def test_next_status_has_one_answer(results):
    of_open_objects = results.rows(
        "select process, object_id, next_status, next_status_probability from rpt_open_objects "
        "where next_status is not null order by all"
    )
    ranked_first = results.rows(
        "select process, object_id, next_status, probability from rpt_next_statuses "
        "where next_rank = 1 order by all"
    )
    assert of_open_objects == ranked_first
    last_statuses = deals()[0].groupby("id")["to"].last()
    open_deals = set(last_statuses.index[last_statuses.isin(["Lead", "Offer"])])
    answered_deals = {object_id for process, object_id, *_ in ranked_first if process == "deals"}
    assert open_deals and answered_deals == open_deals


def test_next_by_history_has_the_counts_and_shares_of_the_log(results):
    log = deals()[0]
    counts = log.groupby(["from", "to"]).size()
    totals = log.groupby("from").size()
    table = results.frame("from rpt_next_by_history where process = 'deals'")
    # Only Lead comes before Offer, so each status has one history whatever order is chosen.
    assert set(table["history"]) in ({"Lead", "Offer"}, {"Lead", "Lead > Offer"})
    assert table["history_count"].tolist() == totals[table["status"]].tolist()
    chances = table.set_index(["status", "next_status"])["probability"].to_dict()
    assert chances == pytest.approx(counts.div(totals, level="from").to_dict(), abs=0.01)
    planted = {(edge.from_status, edge.to_status): edge.share for edge in DEALS.edges}
    assert chances == pytest.approx(planted, abs=0.06)


def test_phases_divide_the_first_status_from_all_that_follows(results):
    """Each deal is a Lead once, and first, so the second phase shows the rest as the log has it."""
    statuses = deals()[0]["to"]
    later_shares = statuses[statuses != "Lead"].value_counts(normalize=True).to_dict()
    table = results.frame("from rpt_phases where process = 'deals'")
    assert table.pivot(index="status", columns="phase", values="probability").to_dict() == {
        1: pytest.approx({"Lead": 1, "Offer": 0, "Won": 0, "Lost": 0}, abs=0.005),
        2: pytest.approx({"Lead": 0} | later_shares, abs=0.005),
    }


def test_likeliest_paths_endings_and_phases(results):
    paths = dict(
        results.rows(
            "select path, probability from rpt_likely_paths where process = 'deals' and path_rank <= 3"
        )
    )
    assert paths == pytest.approx(
        {"Lead > Lost": 0.5, "Lead > Offer > Won": 0.3, "Lead > Offer > Lost": 0.2}, abs=0.04
    )
    [won] = results.rows(
        "select probability, expected_steps from rpt_ending_chances where process = 'deals' and status = 'Lead' and ending_status = 'Won'"
    )
    assert won == pytest.approx((0.3, 1.5), abs=0.04)
    assert results.value("select count(*) from rpt_object_phases") == results.value(
        "select count(*) from rpt_objects"
    )


def test_pool_uses_the_users_score(results):
    losses = dict(
        results.rows(
            "select model, min(log_loss) from rpt_outcome_scores where process = 'deals' group by 1"
        )
    )
    assert losses["pool"] < min(losses["single"] + 0.02, losses["base_rate"] - 0.15)
    assert (
        results.value(
            "select value_low from rpt_outcome_coefficients where process = 'deals' and predictor = 'score'"
        )
        > 0.3  # The stay model has split on the score already; this is what it still adds.
    )


def test_expected_value_matches_what_was_then_realised(results):
    values = results.frame("from rpt_object_values where process = 'deals'").set_index("object_id")
    realised = values["weight"] * deals()[1].reindex(values.index)
    assert values["expected_value"].sum() == pytest.approx(realised.sum(), rel=0.25)
    assert values["discount_factor"].between(0.98, 1, inclusive="neither").all()
    assert results.value(
        "select sum(expected_value) from rpt_pipeline_values where process = 'deals'"
    ) == pytest.approx(values["expected_value"].sum())


def test_too_few_objects_get_a_plain_reason(results):
    assert results.value(
        "select message from rpt_notes where process = 'few' and analysis = 'outcome'"
    ).startswith("Too little")


def test_handoffs_skip_system_accounts_and_show_ping_pong_and_changed_habits(results):
    assert results.rows(
        "select from_actor, to_actor, detour_seconds / nullif(return_count, 0) from rpt_handoff_edges where process = 'desk' and handoff_count > 0 order by all"
    ) == [
        ("desk", "field", None),
        ("desk", "vendor", None),
        ("field", "desk", 10_800),
        ("vendor", "desk", 10_800),
    ]
    assert results.rows("select process, actor from rpt_actors where is_signature_changed") == [
        ("desk", "desk")
    ]
    assert "425 of system accounts" in results.value(
        "select message from rpt_notes where process = 'desk' and topic = 'left_out'"
    )


def test_large_random_network_is_fitted_by_communities_and_looks_like_chance(results):
    assert (
        results.value("select count(community) from rpt_handoff_models where process = 'crowd'")
        == 30
    )
    [(observed, given)] = results.rows(
        "select observed, by_chance from fct_handoff_network where process = 'desk' and measure = 'reciprocity'"
    )
    assert (observed, given) == pytest.approx((1, 0.6))


def test_plain_purchase_table_needs_only_its_customer(tmp_path):
    orders = with_customers(simulate(DEALS, object_count=2000, seed=0).log).drop_duplicates("id")
    odd = [
        ("X", "2024-03-01 09:00", 100),
        ("X", "2024-03-01 15:00", 50),
        ("X", "2024-04-01", -30),
        ("Y", "2024-05-01", None),
    ]
    names = ["customer", "logtime", "weight"]
    results = run(
        tmp_path,
        pd.concat([orders[names], pd.DataFrame(odd, columns=names)]),
        customer="customer",
        only="value",
    )
    customers = results.frame("from rpt_customer_values").set_index("customer_id")
    repeat_buyer = customers.loc["X", ["visit_count", "refund_count", "current_value"]]
    assert repeat_buyer.tolist() == [1, 1, 120]
    assert customers.loc["Y", "current_value"] == pytest.approx(orders["weight"].mean(), rel=0.1)
    assert customers["future_value"].corr(customers["visit_count"]) > 0.7
    # Orders arrive evenly over the year and nobody leaves, so the next period is like any other.
    visit_count = orders.groupby(["customer", orders["logtime"].dt.date]).ngroups
    visits_per_period = visit_count * results.settings.customer_period_days / 365
    assert customers["next_period_visits"].sum() == pytest.approx(visits_per_period, rel=0.2)
    assert "--success" in results.value("select message from rpt_notes where topic = 'no_success'")


def test_an_unlikely_route_is_unusual_only_if_it_is_a_habit_of_neither_actor(results):
    routes = results.frame("from rpt_handoff_edges where process = 'crowd' and handoff_count > 0")
    sent, received = (
        routes.groupby(end)["handoff_count"].transform("sum") for end in ("from_actor", "to_actor")
    )
    is_unlikely = routes["probability"] < 0.02
    is_habit = 10 * routes["handoff_count"] > np.minimum(sent, received)
    assert (is_unlikely & is_habit).any() and routes["is_unusual"].any()
    assert routes["is_unusual"].equals(is_unlikely & ~is_habit)
