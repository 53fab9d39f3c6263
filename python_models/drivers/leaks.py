"""Finding a column that is filled in only at the end, and that the export copies onto every row.

A closing code seems to be known from the first row on. Only the open objects show that it is not.
"""

import numpy as np

from python_models.arrays import Flags, Ints
from python_models.drivers.factors import EMPTY, Factor

_FEWEST_OPEN = 10  # That lack a value which they should have, or that share a stand-in.
# Open objects have a value less than this often, compared with finished ones. Some do have one, as
# a resolved ticket does that waits to be closed.
_MOST_FILLED_RATIO = 0.4
# A stand-in, such as "Unresolved", is on this share of the open objects, and hardly on others.
_LEAST_STAND_IN_SHARE = 1 / 3
_MOST_FINISHED_OF_STAND_IN = 0.02


def is_stamped_at_end(factor: Factor, first_rows: Ints, is_finished: Flags) -> bool:
    """Whether objects' first rows already tell which of them have finished."""
    if is_finished.all() or not is_finished.any():
        return False
    codes, level_count = factor.codes[first_rows], len(factor.levels)
    finished = np.bincount(codes[is_finished], minlength=level_count)
    unfinished = np.bincount(codes[~is_finished], minlength=level_count)

    is_value = factor.levels != EMPTY
    expected_filled = unfinished.sum() * finished[is_value].sum() / finished.sum()
    is_left_empty = (
        expected_filled >= _FEWEST_OPEN
        and unfinished[is_value].sum() < _MOST_FILLED_RATIO * expected_filled
    )
    is_stand_in = (unfinished >= max(_FEWEST_OPEN, _LEAST_STAND_IN_SHARE * unfinished.sum())) & (
        finished <= _MOST_FINISHED_OF_STAND_IN * min(unfinished.max(), finished.sum())
    )
    return bool(is_left_empty or is_stand_in.any())
