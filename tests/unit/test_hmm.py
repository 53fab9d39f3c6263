from itertools import product

import numpy as np
import pandas as pd
import pytest
from hmmlearn.hmm import CategoricalHMM
from hypothesis import given, settings
from hypothesis import strategies as st

from python_models.hmm import HiddenMarkovModel, baum_welch, forward_backward, viterbi
from tests.support.harness import PUBLIC_DATA


@pytest.mark.public_data
def test_eisners_ice_cream_example():
    diary = [pd.read_csv(PUBLIC_DATA / "reference" / "eisner_icecream.csv").iloc[:, 1] - 1]
    model = HiddenMarkovModel(
        np.array([0.5, 0.5]),
        np.array([[0.8, 0.1], [0.1, 0.8]]),
        np.array([[0.7, 0.2, 0.1], [0.1, 0.2, 0.7]]),
        np.array([0.1, 0.1]),
    )
    improved = baum_welch(model, diary, iterations=1)
    assert forward_backward(model, diary).log_likelihood == pytest.approx([-41.537818], abs=1e-6)
    assert viterbi(model, diary)[1] == pytest.approx([-43.737695], abs=1e-6)
    assert forward_backward(improved, diary).log_likelihood == pytest.approx([-36.742293], abs=1e-6)


def test_agrees_with_hmmlearn():
    rng = np.random.default_rng(0)
    model = HiddenMarkovModel(
        start=rng.dirichlet(np.ones(3)),
        transition=rng.dirichlet(np.ones(3), 3),
        emission=rng.dirichlet(np.ones(4), 3),
    )
    distinct = [rng.integers(4, size=length) for length in (1, 7, 30, 12)]
    weights = [2, 1, 3, 1]
    repeated = [path for path, weight in zip(distinct, weights, strict=True) for _ in range(weight)]
    data = np.concatenate(repeated)[:, None], [len(path) for path in repeated]
    peer = CategoricalHMM(3, n_features=4, init_params="", n_iter=3, tol=-np.inf)
    peer.startprob_ = model.start
    peer.transmat_ = model.transition
    peer.emissionprob_ = model.emission

    assert forward_backward(model, distinct).log_likelihood @ weights == pytest.approx(
        peer.score(*data)
    )
    assert forward_backward(model, repeated).state == pytest.approx(peer.predict_proba(*data))
    assert viterbi(model, distinct)[1] @ weights == pytest.approx(peer.decode(*data)[0])
    fitted = baum_welch(model, distinct, weights, iterations=3)
    peer.fit(*data)
    assert fitted.transition == pytest.approx(peer.transmat_)
    assert fitted.emission == pytest.approx(peer.emissionprob_)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.integers(0, 2), min_size=1, max_size=5), st.integers(0, 99))
def test_likelihood_and_best_path_equal_those_of_all_paths(symbols, seed):
    model = HiddenMarkovModel.random(2, 3, np.random.default_rng(seed))
    chances = {
        states: model.start[states[0]]
        * model.transition[list(states[:-1]), list(states[1:])].prod()
        * model.emission[states, symbols].prod()
        * model.end[states[-1]]
        for states in product(range(2), repeat=len(symbols))
    }
    [best], _ = viterbi(model, [symbols])
    assert chances[tuple(best)] == pytest.approx(max(chances.values()))
    log_likelihood = forward_backward(model, [symbols]).log_likelihood
    assert log_likelihood == pytest.approx([np.log(sum(chances.values()))])
