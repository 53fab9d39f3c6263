"""A discrete hidden Markov model with an end state.

Sequences are arrays of symbol numbers. Give distinct sequences with their counts as weights; all of
them advance together, one step at a time.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from python_models.arrays import Floats, Ints, ratio, row_shares


@dataclass(frozen=True)
class HiddenMarkovModel:
    """start (states,), transition (states, states), emission (states, symbols), end (states,).

    A state's transitions and its end sum to 1. Without `end`, sequences are simply cut off.
    """

    start: Floats
    transition: Floats
    emission: Floats
    end: Floats | None = None

    @classmethod
    def random(cls, states: int, symbols: int, rng: np.random.Generator) -> "HiddenMarkovModel":
        """A starting point for `baum_welch`."""
        onward = rng.dirichlet(np.full(states + 1, 5.0), size=states)
        emission = rng.dirichlet(np.ones(symbols), size=states)
        return cls(np.full(states, 1 / states), onward[:, :-1], emission, onward[:, -1])


@dataclass(frozen=True)
class Smoothed:
    """`state` has a row per step of each sequence in turn; an impossible sequence has zeros."""

    log_likelihood: Floats
    state: Floats
    transition_count: Floats


@dataclass(frozen=True)
class _Steps:
    """Sequences laid end to end. `at[t]` holds the rows of those that have a step t."""

    symbol: Ints
    owner: Ints
    first: Ints
    last: Ints
    at: list[Ints]

    @classmethod
    def of(cls, sequences: Sequence[ArrayLike]) -> "_Steps":
        arrays = [np.asarray(sequence, dtype=np.int64) for sequence in sequences]
        lengths = np.array([len(array) for array in arrays], dtype=np.int64)
        if not len(arrays) or not lengths.all():
            raise ValueError("Give at least one sequence, and at least one symbol in each.")
        first = np.cumsum(lengths) - lengths
        longest_first = first[np.argsort(-lengths, kind="stable")]
        reaching = len(arrays) - np.cumsum(np.bincount(lengths))[:-1]
        at = [longest_first[:count] + step for step, count in enumerate(reaching)]
        owner = np.repeat(np.arange(len(arrays)), lengths)
        return cls(np.concatenate(arrays), owner, first, first + lengths - 1, at)


def forward_backward(
    model: HiddenMarkovModel, sequences: Sequence[ArrayLike], weights: ArrayLike | None = None
) -> Smoothed:
    """Each sequence's log-likelihood, each step's state given all of it, and expected moves."""
    steps = _Steps.of(sequences)
    return _smooth(model, steps, _weights(steps, weights))


def viterbi(model: HiddenMarkovModel, sequences: Sequence[ArrayLike]) -> tuple[list[Ints], Floats]:
    """Each sequence's likeliest states, and their joint log probability with it."""
    steps = _Steps.of(sequences)
    with np.errstate(divide="ignore"):
        start, transition, end = np.log(model.start), np.log(model.transition), np.log(_end(model))
        best = np.log(model.emission).T[steps.symbol]
    came_from = np.zeros(best.shape, dtype=np.int64)
    best[steps.first] += start
    for rows in steps.at[1:]:
        options = best[rows - 1, :, None] + transition
        came_from[rows] = options.argmax(axis=1)
        best[rows] += options.max(axis=1)
    final = best[steps.last] + end
    states = np.zeros(len(best), dtype=np.int64)
    states[steps.last] = final.argmax(axis=1)
    for rows in reversed(steps.at[1:]):
        states[rows - 1] = came_from[rows, states[rows]]
    return np.split(states, steps.first[1:]), final.max(axis=1)


def baum_welch(
    model: HiddenMarkovModel,
    sequences: Sequence[ArrayLike],
    weights: ArrayLike | None = None,
    *,
    iterations: int = 100,
    tolerance: float = 1e-6,
    smoothing: float = 0.0,
) -> HiddenMarkovModel:
    """Improve a model until a step gains under `tolerance` nats per symbol.

    `smoothing` is added to every expected count, so that nothing unseen becomes impossible.
    """
    steps = _Steps.of(sequences)
    weight = _weights(steps, weights)
    scores = [-np.inf]
    for _ in range(iterations):
        smoothed = _smooth(model, steps, weight)
        scores.append(smoothed.log_likelihood @ weight / weight[steps.owner].sum())
        if not np.isfinite(scores[-1]):
            raise ValueError("The model makes a sequence impossible. Start from a smoother one.")
        if scores[-1] - scores[-2] < tolerance:
            break
        visits = smoothed.state * weight[steps.owner, None]
        emitted = [np.bincount(steps.symbol, own, model.emission.shape[1]) for own in visits.T]
        onward = smoothed.transition_count
        if model.end is not None:
            onward = np.column_stack([onward, visits[steps.last].sum(axis=0)])
        onward = row_shares(onward + smoothing)
        model = HiddenMarkovModel(
            row_shares(visits[steps.first].sum(axis=0) + smoothing),
            onward[:, : len(onward)],
            row_shares(np.array(emitted) + smoothing),
            None if model.end is None else onward[:, -1],
        )
    return model


def _smooth(model: HiddenMarkovModel, steps: _Steps, weight: Floats) -> Smoothed:
    emitted = model.emission.T[steps.symbol]
    forward, scale = np.zeros(emitted.shape), np.zeros(len(emitted))
    for step, rows in enumerate(steps.at):
        joint = (forward[rows - 1] @ model.transition if step else model.start) * emitted[rows]
        scale[rows] = joint.sum(axis=1)
        forward[rows] = row_shares(joint)
    ending = forward[steps.last] @ _end(model)
    backward = np.zeros(emitted.shape)
    backward[steps.last] = ratio(_end(model), ending[:, None])
    moves = np.zeros(model.transition.shape)
    for later, earlier in pairwise(reversed(steps.at)):
        ahead = ratio(emitted[later] * backward[later], scale[later, None])
        before = earlier[: len(later)]
        backward[before] = ahead @ model.transition.T
        moves += (forward[before] * weight[steps.owner[later], None]).T @ ahead
    with np.errstate(divide="ignore"):
        log_likelihood = np.add.reduceat(np.log(scale), steps.first) + np.log(ending)
    return Smoothed(log_likelihood, forward * backward, moves * model.transition)


def _end(model: HiddenMarkovModel) -> Floats:
    return np.ones(len(model.start)) if model.end is None else model.end


def _weights(steps: _Steps, weights: ArrayLike | None) -> Floats:
    return np.ones(len(steps.first)) if weights is None else np.asarray(weights, dtype=float)
