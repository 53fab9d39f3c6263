"""Each row's chance of being wrong and its likeliest other status, under `suspects.error_model`.

That model's states are the K true statuses, and may go on with K for a spurious row during each.
"""

from collections.abc import Sequence

import numpy as np

from python_models.arrays import Flags, Floats, Ints
from python_models.flow.cells import FEW_STATUSES
from python_models.hmm import HiddenMarkovModel, candidate_chances, forward_backward

_CELLS_AT_ONCE = 5_000_000  # Rows times states. Holds each working array to about 40 MB.
# Among many statuses, a row is tried as this many. A step takes time in the square of it.
_CANDIDATES = 6
_WRONG_NEIGHBOUR = 0.05  # Candidates allow for this chance that the row before or after is wrong.
# Paths advance together step by step, so a very long one is cut into pieces. Each piece is read
# with a margin of steps on both sides, over which the model forgets the cut.
_PIECE_STEPS, _MARGIN_STEPS = 2000, 100


def likeliest_corrections(model: HiddenMarkovModel, paths: Sequence[Ints]) -> tuple[Ints, Floats]:
    """For the rows of all paths in turn: the likeliest other status, and the chance of any other."""
    pieces, is_inside = _pieces(paths)
    has_few_statuses = model.emission.shape[1] <= FEW_STATUSES
    correct = _among_all if has_few_statuses else _among_candidates
    states_per_row = len(model.start) if has_few_statuses else 2 * _CANDIDATES
    batch_numbers = np.cumsum([len(piece) for piece in pieces]) * states_per_row // _CELLS_AT_ONCE
    batches = [
        correct(model, [pieces[index] for index in np.flatnonzero(batch_numbers == number)])
        for number in np.unique(batch_numbers)
    ]
    suggested, chance = map(np.concatenate, zip(*batches, strict=True))
    return suggested[is_inside], chance[is_inside]


def _pieces(paths: Sequence[Ints]) -> tuple[list[Ints], Flags]:
    """The paths' pieces, and which of their rows are no margin."""
    pieces = []
    is_inside = []
    for path in paths:
        for start in range(0, len(path), _PIECE_STEPS):
            first = max(start - _MARGIN_STEPS, 0)
            piece = path[first : start + _PIECE_STEPS + _MARGIN_STEPS]
            flags = np.zeros(len(piece), dtype=bool)
            flags[start - first : start - first + _PIECE_STEPS] = True
            pieces.append(piece)
            is_inside.append(flags)
    return pieces, np.concatenate(is_inside)


def _among_all(model: HiddenMarkovModel, paths: list[Ints]) -> tuple[Ints, Floats]:
    """The exact answer."""
    state = forward_backward(model, paths).state
    chances = state.reshape(len(state), -1, model.emission.shape[1]).sum(axis=1)
    chances[np.arange(len(chances)), np.concatenate(paths)] = 0
    return chances.argmax(axis=1), chances.sum(axis=1)


def _among_candidates(model: HiddenMarkovModel, paths: list[Ints]) -> tuple[Ints, Floats]:
    """The answer if each row is one of a few statuses, or spurious during one of the row before."""
    status_count = model.emission.shape[1]
    states = _candidates(model, paths)
    if len(model.start) > status_count:
        states = np.hstack([states, np.roll(states, 1, axis=0) + status_count])
    statuses = states % status_count
    is_other = statuses != np.concatenate(paths)[:, None]
    chances = candidate_chances(model, paths, states) * is_other
    # A status can be there twice: as the row's true one, and as that in which it is spurious.
    by_status = np.einsum("rij,rj->ri", statuses[:, :, None] == statuses[:, None, :], chances)
    return statuses[np.arange(len(statuses)), by_status.argmax(axis=1)], chances.sum(axis=1)


def _candidates(model: HiddenMarkovModel, paths: list[Ints]) -> Ints:
    """For each row, its recorded status and those that best fit between the rows beside it."""
    count = model.emission.shape[1]
    moves = model.transition[:count, :count]
    ends = np.ones(count) if model.end is None else model.end[:count]
    # As (neighbour, candidate), with the boundary as the last neighbour.
    from_previous = np.vstack([moves, model.start[:count]])
    from_previous += _WRONG_NEIGHBOUR * from_previous.mean(axis=0)
    to_next = np.vstack([moves.T, ends]) + _WRONG_NEIGHBOUR / count
    recorded_as = model.emission[:count].T.copy()
    np.fill_diagonal(recorded_as, np.inf)

    recorded = np.concatenate(paths)
    last = np.cumsum([len(path) for path in paths]) - 1
    before, after = np.roll(recorded, 1), np.roll(recorded, -1)
    before[0] = before[last[:-1] + 1] = after[last] = count
    shape = (count + 1,) * 3
    triples, triple_of_row = np.unique(
        np.ravel_multi_index((before, recorded, after), shape), return_inverse=True
    )
    best = []
    for chunk in np.array_split(triples, len(triples) * count // _CELLS_AT_ONCE + 1):
        previous, status, following = np.unravel_index(chunk, shape)
        fit = from_previous[previous] * recorded_as[status] * to_next[following]
        best.append(np.argpartition(fit, -_CANDIDATES, axis=1)[:, -_CANDIDATES:].copy())
    return np.concatenate(best)[triple_of_row]
