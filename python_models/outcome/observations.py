"""Past objects as they looked while open, with whether they then succeeded."""

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats, Ints
from python_models.fate.stays import Stays

PREDICTORS, POOL, TEST, TOO_RECENT = range(4)
_PERIOD_ENDS = (0.45, 0.75, 1)
_LATE_SUCCESS_SHARE = 0.03
_LOOKS_PER_OBJECT = 3
_MOST_LOOKS = 20_000


def periods(chances: Floats) -> Ints:
    """The period of each object, from the chances that each is yet to succeed, in order of start.

    Only the objects up to the last test period in which hardly any are yet to succeed are used, so
    those that happened to finish early are not favoured.
    """
    ends = np.arange(1, len(chances) + 1)
    test_starts = (_PERIOD_ENDS[POOL] * ends).astype(int)
    late = np.append(0, np.cumsum(chances))
    is_decided = late[ends] - late[test_starts] <= _LATE_SUCCESS_SHARE * (ends - test_starts)
    count = ends[is_decided].max(initial=0)
    return np.searchsorted(count * np.array(_PERIOD_ENDS), ends - 0.5)


def observe(
    history: Stays, is_undecided: Flags, now: float, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    """The rows of `history` that looks at regular intervals would have found, and when.

    Only stays that are `is_undecided` are looked at. An object that never moves again is seen again
    and again up to `now`, so the looks cover the ages that today's open objects have.
    """
    rows = np.flatnonzero(is_undecided)
    stays = history[rows]
    entered, left = stays.entered, np.minimum(stays.left, now)
    owner, owners = pd.factorize(stays.owner)
    wanted = np.clip(_LOOKS_PER_OBJECT * len(owners), 1, _MOST_LOOKS)
    interval = max((left - entered).sum() / wanted, 1e-3)
    phase = stays.started + interval * rng.random(len(owners))[owner]
    first, last = (np.ceil((time - phase) / interval) for time in (entered, left))
    counts = np.maximum(last - first, 0).astype(int)
    found = np.repeat(np.arange(len(rows)), counts)
    number = first[found] + np.arange(len(found)) - (np.cumsum(counts) - counts)[found]
    return rows[found], np.maximum(phase[found] + interval * number, entered[found])
