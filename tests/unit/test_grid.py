import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from python_models.flow.grid import binomial_grid, probability_above


@pytest.mark.parametrize("base", [10**power for power in range(10)])
@pytest.mark.parametrize("threshold", [0.001, 0.05, 0.5])
def test_grid_holds_to_the_exact_beta_tail(base, threshold):
    spread = np.sqrt(base * threshold * (1 - threshold))
    near = base * threshold + spread * np.linspace(-5, 5, 41)
    counts = np.unique(np.clip(np.round([0, 1, base, *near]), 0, base))
    bases = np.full(len(counts), base)
    exact = stats.beta.sf(threshold, counts + 1, base - counts + 1)
    on_grid = probability_above(counts, bases, threshold=threshold, size=500)
    assert np.abs(on_grid - exact).max() < 0.005


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 10**9), st.floats(0, 1), st.integers(20, 600))
def test_posterior_is_a_distribution_over_rates(base, share, size):
    grid = binomial_grid([round(base * share)], [base], size=size)
    assert grid.posterior.sum() == pytest.approx(1)
    assert 0 < grid.p.min() < grid.p.max() < 1
    assert (np.diff(grid.p) > 0).all()


def test_count_above_its_base_has_no_probability():
    assert np.isnan(probability_above([5, 1], [4, 0], threshold=0.05, size=500)).all()
