"""A discrete hidden Markov model with an end state: forward-backward, Viterbi and Baum-Welch.

Sequences are arrays of symbol numbers. Give distinct sequences with their counts as weights; all of
them advance together, one step at a time.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from python_models.arrays import Floats, Ints, ratio, row_shares

# The Dirichlet concentration of random transitions. They must be uneven for the states to grow
# apart, but a chance near zero is slow to recover.
_TRANSITION_CONCENTRATION = 5.0


@dataclass(frozen=True)
class HiddenMarkovModel:
    """The chances of a chain of hidden states, each of which shows one symbol.

    Attributes:
        start: Of each first state, as (states,).
        transition: Of each next state, as (states, states). With `end`, a row sums to 1.
        emission: Of each symbol, as (states, symbols).
        end: Of stopping after each state, as (states,). Without it, sequences are simply cut off.
    """

    start: Floats
    transition: Floats
    emission: Floats
    end: Floats | None = None

    @classmethod
    def random(cls, states: int, symbols: int, rng: np.random.Generator) -> "HiddenMarkovModel":
        """A starting point for `baum_welch`, with this many states and symbols."""
        onward = rng.dirichlet(np.full(states + 1, _TRANSITION_CONCENTRATION), size=states)
        emission = rng.dirichlet(np.ones(symbols), size=states)
        return cls(np.full(states, 1 / states), onward[:, :-1], emission, onward[:, -1])


@dataclass(frozen=True)
class Smoothed:
    """What whole sequences say about their hidden states.

    Attributes:
        log_likelihood: Of each sequence.
        state: P(state), with a row per step of each sequence in turn. An impossible sequence has
            zeros.
        transition_count: The expected, weighted transitions, as (states, states).
    """

    log_likelihood: Floats
    state: Floats
    transition_count: Floats


@dataclass(frozen=True)
class _Rows:
    """Sequences laid end to end, with a row per step.

    Attributes:
        symbol: Each row's symbol.
        sequence: The number of each row's sequence.
        first: Each sequence's first row.
        last: Each sequence's last row.
        by_step: For each t, the rows that are a step t, with the longest sequences first.
    """

    symbol: Ints
    sequence: Ints
    first: Ints
    last: Ints
    by_step: list[Ints]

    @classmethod
    def of(cls, sequences: Sequence[ArrayLike]) -> "_Rows":
        arrays = [np.asarray(sequence, dtype=np.int64) for sequence in sequences]
        lengths = np.array([len(array) for array in arrays], dtype=np.int64)
        if not len(arrays) or not lengths.all():
            raise ValueError("Give at least one sequence, and at least one symbol in each.")
        first = np.cumsum(lengths) - lengths
        longest_first = first[np.argsort(-lengths, kind="stable")]
        running_counts = len(arrays) - np.cumsum(np.bincount(lengths))[:-1]
        return cls(
            symbol=np.concatenate(arrays),
            sequence=np.repeat(np.arange(len(arrays)), lengths),
            first=first,
            last=first + lengths - 1,
            by_step=[longest_first[:count] + step for step, count in enumerate(running_counts)],
        )


def forward_backward(
    model: HiddenMarkovModel, sequences: Sequence[ArrayLike], weights: ArrayLike | None = None
) -> Smoothed:
    """Each sequence's log-likelihood, each step's state given all of it, and the transitions."""
    rows = _Rows.of(sequences)
    return _smooth(model, rows, _weights(rows, weights))


def candidate_chances(
    model: HiddenMarkovModel, sequences: Sequence[ArrayLike], candidates: Ints
) -> Floats:
    """Forward-backward on a lattice, in which each step can only be in a few different states.

    `candidates` names those, with a row per step of each sequence in turn. The result has its
    shape, and holds their chances. The time does not grow with the model's number of states.
    """
    rows = _Rows.of(sequences)
    emitted = model.emission[candidates, rows.symbol[:, None]]

    def transitions_into(current: Ints) -> Floats:
        return model.transition[candidates[current - 1, :, None], candidates[current, None, :]]

    forward = np.zeros(emitted.shape)
    forward[rows.first] = row_shares(model.start[candidates[rows.first]] * emitted[rows.first])
    for current in rows.by_step[1:]:
        predicted = np.einsum("ri,rij->rj", forward[current - 1], transitions_into(current))
        forward[current] = row_shares(predicted * emitted[current])

    backward = np.zeros(emitted.shape)
    backward[rows.last] = _end(model)[candidates[rows.last]]
    for current in reversed(rows.by_step[1:]):
        ahead = emitted[current] * backward[current]
        backward[current - 1] = row_shares(
            np.einsum("rij,rj->ri", transitions_into(current), ahead)
        )
    return row_shares(forward * backward)


def viterbi(model: HiddenMarkovModel, sequences: Sequence[ArrayLike]) -> tuple[list[Ints], Floats]:
    """Each sequence's likeliest states, and their joint log probability with it."""
    rows = _Rows.of(sequences)
    with np.errstate(divide="ignore"):
        log_start = np.log(model.start)
        log_transition = np.log(model.transition)
        log_end = np.log(_end(model))
        best = np.log(model.emission).T[rows.symbol]
    came_from = np.zeros(best.shape, dtype=np.int64)
    best[rows.first] += log_start
    for current in rows.by_step[1:]:
        by_previous_state = best[current - 1, :, None] + log_transition
        came_from[current] = by_previous_state.argmax(axis=1)
        best[current] += by_previous_state.max(axis=1)

    final = best[rows.last] + log_end
    states = np.zeros(len(best), dtype=np.int64)
    states[rows.last] = final.argmax(axis=1)
    for current in reversed(rows.by_step[1:]):
        states[current - 1] = came_from[current, states[current]]
    return np.split(states, rows.first[1:]), final.max(axis=1)


def baum_welch(
    model: HiddenMarkovModel,
    sequences: Sequence[ArrayLike],
    weights: ArrayLike | None = None,
    *,
    iterations: int = 100,
    tolerance: float = 1e-6,
    smoothing: float = 0.0,
) -> HiddenMarkovModel:
    """Improve a model by EM, until an iteration gains under `tolerance` nats per symbol.

    `smoothing` is added to every expected count, so that nothing unseen becomes impossible.
    """
    rows = _Rows.of(sequences)
    weight = _weights(rows, weights)
    symbol_count = weight[rows.sequence].sum()
    previous_score = -np.inf
    for _ in range(iterations):
        smoothed = _smooth(model, rows, weight)
        score = float(smoothed.log_likelihood @ weight / symbol_count)
        if not np.isfinite(score):
            raise ValueError("The model makes a sequence impossible. Start from a smoother one.")
        if score - previous_score < tolerance:
            break
        model = _reestimate(model, rows, weight, smoothed, smoothing)
        previous_score = score
    return model


def _reestimate(
    model: HiddenMarkovModel, rows: _Rows, weight: Floats, smoothed: Smoothed, smoothing: float
) -> HiddenMarkovModel:
    """The M step: every chance becomes its share of the expected counts."""
    visits = smoothed.state * weight[rows.sequence, None]
    symbols = model.emission.shape[1]
    emitted = np.array([np.bincount(rows.symbol, by_row, symbols) for by_row in visits.T])
    start = row_shares(visits[rows.first].sum(axis=0) + smoothing)
    emission = row_shares(emitted + smoothing)
    if model.end is None:
        return HiddenMarkovModel(start, row_shares(smoothed.transition_count + smoothing), emission)
    end_count = visits[rows.last].sum(axis=0)
    onward = row_shares(np.column_stack([smoothed.transition_count, end_count]) + smoothing)
    return HiddenMarkovModel(start, onward[:, :-1], emission, onward[:, -1])


def _smooth(model: HiddenMarkovModel, rows: _Rows, weight: Floats) -> Smoothed:
    """Forward-backward with Rabiner's scaling: each forward row sums to 1, so none underflows."""
    emitted = model.emission.T[rows.symbol]
    forward = np.zeros(emitted.shape)
    scale = np.zeros(len(emitted))
    for step, current in enumerate(rows.by_step):
        predicted = forward[current - 1] @ model.transition if step else model.start
        joint = predicted * emitted[current]
        scale[current] = joint.sum(axis=1)
        forward[current] = row_shares(joint)

    end_chance = forward[rows.last] @ _end(model)
    backward = np.zeros(emitted.shape)
    backward[rows.last] = ratio(_end(model), end_chance[:, None])
    transition_weight = np.zeros(model.transition.shape)
    for current, earlier in pairwise(reversed(rows.by_step)):
        previous = earlier[: len(current)]
        ahead = ratio(emitted[current] * backward[current], scale[current, None])
        backward[previous] = ahead @ model.transition.T
        transition_weight += (forward[previous] * weight[rows.sequence[current], None]).T @ ahead

    with np.errstate(divide="ignore"):
        log_likelihood = np.add.reduceat(np.log(scale), rows.first) + np.log(end_chance)
    return Smoothed(log_likelihood, forward * backward, transition_weight * model.transition)


def _end(model: HiddenMarkovModel) -> Floats:
    return np.ones(len(model.start)) if model.end is None else model.end


def _weights(rows: _Rows, weights: ArrayLike | None) -> Floats:
    return np.ones(len(rows.first)) if weights is None else np.asarray(weights, dtype=float)
