import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from python_models.handoffs.network import network_of
from python_models.handoffs.p1 import fit_p1, fit_p1_imputed
from python_models.handoffs.tables import handoff_tables
from tests.support.harness import PUBLIC_DATA
from tests.support.scenarios import p1_network

VARIANTS = [
    {},
    {"trials": 3},
    {"differential": True},
    {"has_covariates": True},
    {"hidden_share": 0.25},
]


@pytest.mark.public_data
@pytest.mark.parametrize(
    ("name", "reciprocity", "log_likelihood"),
    [("samplike", 3.69963, -139.7022), ("samplk3", 3.15292, -118.4630)],
)
def test_sampsons_monks(name, reciprocity, log_likelihood):
    edges = pd.read_csv(PUBLIC_DATA / "reference" / "sampson_edges.csv")
    edges = (
        edges[edges.iloc[:, 0] == name]
        .iloc[:, 1:3]
        .set_axis(["from_actor", "to_actor"], axis="columns")
    )
    fit = fit_p1(network_of(edges)[1], shrink=False)
    assert (fit.effect("reciprocity")[0], fit.log_likelihood) == pytest.approx(
        (reciprocity, log_likelihood), abs=5e-4
    )


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_variant_recovers_its_parameters(variant):
    shared, actors = [], []
    for seed in range(10):
        network, truth = p1_network(seed, **variant)
        fit = fit_p1(network)
        is_covered = np.abs(fit.values - truth) < 1.645 * fit.errors
        shared.append(is_covered[: len(network.effects)])
        actors.append(is_covered[len(network.effects) :])
    assert np.mean(shared) >= 0.7
    assert 0.85 < np.mean(actors) < 0.95


@pytest.mark.parametrize(
    "variant", [*VARIANTS, {"trials": 2, "differential": True, "hidden_share": 0.3}]
)
def test_gradient_is_that_of_the_likelihood(variant):
    network, values = p1_network(1, count=8, **variant)
    slopes = network.slopes(values)
    numeric = [
        (network.slopes(values + nudge).log_likelihood - slopes.log_likelihood) / 1e-6
        for nudge in 1e-6 * np.eye(len(values))
    ]
    assert network.by_parameter(slopes.u, slopes.rho) == pytest.approx(numeric, abs=1e-3)


def test_imputation_agrees_with_marginalising():
    network, _ = p1_network(2, hidden_share=0.25)
    marginal, marginal_error = fit_p1(network).effect("reciprocity")
    imputed, imputed_error = fit_p1_imputed(network, np.random.default_rng(0)).effect("reciprocity")
    assert abs(marginal - imputed) < marginal_error
    assert imputed_error == pytest.approx(marginal_error, rel=0.35)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.sets(
        st.tuples(st.sampled_from("abcd"), st.sampled_from("abcde")).filter(
            lambda pair: pair[0] != pair[1]
        ),
        min_size=1,
    )
)
def test_any_small_network_gives_finite_estimates(pairs):
    edges = pd.DataFrame(sorted(pairs), columns=["from_actor", "to_actor"])
    members = pd.DataFrame({"community": "", "actor": np.unique(edges)})
    for table in handoff_tables(edges, members).values():
        assert np.isfinite(table.select_dtypes("number")).all().all()
