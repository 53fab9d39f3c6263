"""Finding the trait that best divides a group of stays, judged on objects that were held out."""

from dataclasses import dataclass

import numpy as np

from python_models.arrays import Flags, Floats, Ints, row_shares

_LEAST_STAYS = 10
_NEEDED_GAIN = 4.0
_MAIN_EXITS = 5
_PARENT_STRENGTH = 15.0


@dataclass(frozen=True)
class Split:
    trait: int
    goes_right: Flags


def best_split(
    traits: Ints, is_ordered: list[bool], bins: Ints, exits: Ints, fold: Ints
) -> Split | None:
    """`exits` number each stay's way out from the commonest, and are -1 while it is open.

    Each half of the objects is predicted, wait and exit together, from the other half.
    """
    is_moved = exits >= 0
    if min(len(exits) / 2, is_moved.sum()) < _LEAST_STAYS:
        return None
    # Bands hold equal numbers of moves, and a few more cover the tail that open objects are in.
    shares = np.append(np.linspace(0, 1, 9 if is_moved.sum() > 300 else 5)[1:-1], [0.95, 1])
    cuts = np.unique(np.quantile(bins[is_moved], shares, method="lower"))
    outcome = np.minimum(exits, _MAIN_EXITS - 1) + 1
    shape = (2, len(cuts) + 1, outcome.max() + 1)
    cell = np.ravel_multi_index((fold, np.searchsorted(cuts, bins), outcome), shape)
    size = int(np.prod(shape))
    whole = _passages(np.bincount(cell, minlength=size).reshape(shape))
    parent = row_shares(whole + 0.5 * row_shares(whole.sum(axis=(0, 1)) + 0.5))
    unsplit = _held_out(whole, parent)
    best, best_gain = None, _NEEDED_GAIN
    for trait, levels in enumerate(traits.T):
        if levels.min() == levels.max():
            continue
        levels = levels.astype(np.int64)
        counts = np.bincount(levels * size + cell, minlength=(levels.max() + 1) * size)
        counts = counts.reshape(-1, size)
        present = np.flatnonzero(counts.sum(axis=1))
        by_level = counts[present]
        right = np.cumsum(by_level[::-1], axis=0)[::-1] if is_ordered[trait] else by_level
        sizes = right.sum(axis=1)
        options = np.flatnonzero(np.minimum(sizes, len(exits) - sizes) >= _LEAST_STAYS)
        if not len(options):
            continue
        side = _passages(right[options].reshape(-1, *shape))
        gains = _held_out(side, parent) + _held_out(whole - side, parent) - unsplit
        if gains.max() > best_gain:
            level, every = present[options[gains.argmax()]], np.arange(levels.max() + 2)
            best = Split(trait, every >= level if is_ordered[trait] else every == level)
            best_gain = gains.max()
    return best


def _passages(counts: Ints) -> Floats:
    """From (..., bands, [open, *exits]) to (..., bands, [stayed through the band, *exits])."""
    reaching = np.cumsum(counts.sum(axis=-1)[..., ::-1], axis=-1)[..., ::-1]
    passages = counts.astype(float)
    passages[..., 0] = reaching - counts.sum(axis=-1) + counts[..., 0] / 2
    return passages


def _held_out(passages: Floats, parent: Floats) -> Floats:
    fitted = row_shares(passages + _PARENT_STRENGTH * parent)
    return (passages[..., ::-1, :, :] * np.log(fitted)).sum(axis=(-3, -2, -1))
