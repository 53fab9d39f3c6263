"""The quicker methods for over 100 statuses, held to the exact ones."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from python_models.flow import cells, corrections, noise_em
from python_models.flow.cells import Cells
from python_models.flow.discovery import discover_flow
from python_models.flow.noise import NoiseRates, expected_noise, neighbour_shares
from python_models.flow.pairs import count_pairs
from python_models.flow.sparse_noise import SparseNoise
from python_models.flow.suspects import suspect_steps
from python_models.simulator import Noise, random_workflow, simulate

RATES = [
    NoiseRates(substitution=0.1, skip=0.1, insertion_between=0.05, insertion_after=0.02),
    NoiseRates(insertion_before=0.1),
    NoiseRates(substitution=0.02, neighbour_substitution=0.1),
]


@settings(max_examples=30, derandomize=True, deadline=None)
@given(seed=st.integers(0, 1000), rates=st.sampled_from(RATES))
def test_sparse_noise_equals_the_exact_one(seed, rates):
    rng = np.random.default_rng(seed)
    true = rng.integers(1, 100, (9, 9)) * (rng.random((9, 9)) < 0.3) * 1.0
    true[:, -1] += 5  # Every status can end a path.
    true[-1, -1] = 0
    every, links = Cells.of(true), (true > 20) * 1.0
    sparse = SparseNoise.of(every, every.values(true), every.values(links), rates)(rates)
    exact = expected_noise(true, rates, neighbour_shares(links))
    assert every.matrix(sparse) == pytest.approx(exact, abs=1e-3)


def test_sampled_cells_hold_every_count_and_stand_for_the_whole_matrix():
    rng = np.random.default_rng(0)
    observed = rng.poisson(20, (401, 401)) * (rng.random((401, 401)) < 0.01) * 1.0
    sample = Cells.of(observed)
    assert len(sample.row) < observed.size / 5
    assert sample.row_sums(sample.values(observed)) == pytest.approx(observed.sum(axis=1))
    assert sample.weight.sum() == pytest.approx(observed.size, rel=0.02)


def test_edges_rates_and_suspect_rows_agree_with_the_exact_methods(monkeypatch):
    workflow = random_workflow(120, seed=0)
    log = simulate(workflow, object_count=3000, seed=0, noise=Noise(substitution=0.05)).log
    log = log.sort_values(["id", "logtime"])

    def found():
        flow = discover_flow(count_pairs(log["id"], log["to"]))
        numbers = {status: number for number, status in enumerate(flow.statuses)}
        paths = [path.to_numpy() for _, path in log["to"].map(numbers).groupby(log["id"])][:500]
        suspects = suspect_steps(flow, paths)
        return flow, set(map(tuple, suspects.iloc[:, :2].to_numpy()))

    quick, quick_suspects = found()
    for module in (cells, corrections, noise_em):
        monkeypatch.setattr(module, "FEW_STATUSES", 1000)
    exact, exact_suspects = found()
    assert quick.fit.rates.substitution == pytest.approx(exact.fit.rates.substitution, rel=0.1)
    assert (quick.is_real != exact.is_real).sum() <= 0.02 * exact.is_real.sum()
    assert len(quick_suspects ^ exact_suspects) < 0.1 * len(exact_suspects)
