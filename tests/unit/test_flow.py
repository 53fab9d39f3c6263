import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from python_models.flow.bridges import bridges
from python_models.flow.discovery import discover_flow
from python_models.flow.edge_rates import edge_posteriors
from python_models.flow.flow_tables import edge_table, noise_table
from python_models.flow.pairs import count_pairs
from python_models.flow.suspects import suspect_steps
from python_models.simulator import Noise, random_workflow, simulate


def pairs_of(paths):
    """Pair counts from {"ABC": objects}."""
    counted = [
        count_pairs(pd.Series([0] * len(path)), pd.Series(list(path))).eval(
            f"pair_count = pair_count * {count}"
        )
        for path, count in paths.items()
    ]
    return pd.concat(counted).groupby(["from_status", "to_status"], as_index=False).sum()


@pytest.mark.parametrize(
    "noise", [Noise(), Noise(substitution=0.1), Noise(insertion=0.1), Noise(skip=0.1)]
)
def test_rates_and_edges_are_recovered(noise):
    workflow = random_workflow(12, seed=3)
    simulation = simulate(workflow, object_count=20_000, seed=3, noise=noise, open_share=0.25)
    flow = discover_flow(count_pairs(simulation.log["id"], simulation.log["to"]))
    rates = noise_table(flow).iloc[0, :3].tolist()
    assert rates == pytest.approx([noise.substitution, noise.insertion, noise.skip], abs=0.01)
    assert len(flow.real_edges() ^ set(simulation.schema.itertuples(index=False))) <= 1


@pytest.mark.parametrize(
    ("paths", "edge"),
    [
        ({"ABCD": 250_000, "ABD": 50}, ("B", "D")),
        ({"ABC": 900, "AC": 100}, ("A", "C")),
        ({"AB": 970, "ABAB": 30}, ("B", "A")),
    ],
)
def test_shortcut_or_reopening_in_a_clean_log_is_real(paths, edge):
    assert edge in discover_flow(pairs_of(paths)).real_edges()


def test_bridge_joins_only_what_is_needed_by_its_best_edge():
    kept = np.zeros((4, 4), dtype=bool)
    kept[0, 1] = True
    preference = np.array([[0, 1, 0.1, 0.4], [0, 0, 0.3, 0], [0, 0, 0, 0], [0, 0, 0, 0]])
    added = bridges(kept, preference, sources=np.arange(4) == 0, needed=np.arange(4) < 3)
    assert np.argwhere(added).tolist() == [[1, 2]]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.dictionaries(
        st.text("ABCD", min_size=1, max_size=6), st.integers(1, 10**6), min_size=1, max_size=6
    ),
    st.booleans(),
)
def test_any_log_gives_finite_and_coherent_tables(paths, keep_repeats):
    pairs = pairs_of(paths)
    flow = discover_flow(pairs, keep_repeats=keep_repeats)
    edges = pairs.query("from_status != '' and to_status != ''")
    edges = edges[keep_repeats | (edges["from_status"] != edges["to_status"])]
    edges = edges.assign(process="p", transition_count=edges["pair_count"])
    table = edge_table(flow, edges)
    assert table.notna().all().all() and noise_table(flow).notna().all().all()
    assert table["share"].between(table["share_low"], table["share_high"]).all()
    share_sums = table[table["is_real"]].groupby("from_status")["share"].sum()
    assert share_sums.to_numpy() == pytest.approx(1)
    grid = edge_posteriors(flow, edges, grid_size=50)
    assert grid.posterior.sum(axis=1) == pytest.approx(1)
    assert ((grid.p > 0) & (grid.p < 1)).all()
    steps = [flow.statuses.get_indexer(list(path)) for path in paths]
    suspects = suspect_steps(flow, steps, keep_repeats=keep_repeats)
    assert (suspects["status"] != suspects["suggested_status"]).all()
