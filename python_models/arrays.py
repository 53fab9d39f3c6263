"""Names for the kinds of array that the models pass around, and some arithmetic on them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# NumPy's stubs lose track of floats in functions such as bincount, so any real number will do.
Floats = NDArray[Any]
Ints = NDArray[np.signedinteger[Any]]
Flags = NDArray[np.bool_]


def ratio(top: Floats, bottom: Floats) -> Floats:
    """top / bottom, and 0 where the bottom is not positive."""
    top, bottom = np.broadcast_arrays(top, bottom)
    return np.divide(top, bottom, out=np.zeros(top.shape), where=bottom > 0)


def row_shares(counts: Floats) -> Floats:
    """Counts scaled to sum to 1 along the last axis; a row of zeros stays zero."""
    return ratio(counts, counts.sum(axis=-1, keepdims=True))


def tail_sums(numbers: Floats, axis: int = -1) -> Floats:
    """Each number plus all that follow it along the axis."""
    return np.flip(np.cumsum(np.flip(numbers, axis), axis), axis)
