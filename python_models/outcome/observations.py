"""Past objects as they looked while open, with whether they then succeeded.

They are observed by systematic sampling in time, so a long stay is seen more often than a short
one, just as it is likelier to be open today.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats, Ints
from python_models.fate.fitted import Fitted
from python_models.fate.stays import Stays
from python_models.outcome.prospects import prospects

# The parts, in order of the objects' starts. The first three end at these shares of the usable ones.
PREDICTORS, POOL, TEST, TOO_RECENT = range(4)
_PART_ENDS = (0.45, 0.75, 1)
# The most of the test part that may be yet to succeed. More would use newer objects, and count more
# slow successes as failures.
_LATE_SUCCESS_SHARE = 0.03
_FEWEST_OBSERVATIONS = 10  # In each part, for a test to be held.
# One object's observations say much the same, so more would cost time and add little.
_OBSERVATIONS_PER_OBJECT = 3
_MOST_OBSERVATIONS = 20_000
_SHORTEST_INTERVAL_SECONDS = 1e-3
_TARGET_EFFORT = 0.25  # Chances that are only learned from get less simulating than published ones.


@dataclass(frozen=True)
class Past:
    """What the sample's objects can teach about success.

    Attributes:
        part: For each stay of the sample, its object's part.
        observations: Rows of the sample's table, with their sample_row, observed_at, age_seconds
            and part, and whether the object has succeeded by today (is_success). The target to
            learn is 1 if so, and otherwise today's chance that it will. So slow successes are not
            learned as failures.
    """

    part: Ints
    observations: pd.DataFrame

    @classmethod
    def of(
        cls, fitted: Fitted, is_success: Flags, rng: np.random.Generator, effort: float
    ) -> "Past":
        """Divide the objects into parts, and observe them. `is_success` is by status."""
        model, sample = fitted.model, fitted.sample
        by_object = pd.Series(is_success[sample.status]).groupby(sample.object_number)
        had_succeeded = by_object.cummax().to_numpy()
        succeeded_by_today = by_object.transform("any").to_numpy()

        hopeful = sample[sample.is_last & ~succeeded_by_today & sample.is_open]
        ahead = prospects(model, hopeful, is_success, rng, effort=effort * _TARGET_EFFORT)
        late_chances = np.zeros(sample.object_number.max() + 1)
        late_chances[hopeful.object_number] = ahead.success_chance
        part = parts(late_chances)[sample.object_number]
        target = np.where(succeeded_by_today, 1, late_chances[sample.object_number])

        is_undecided = (part != TOO_RECENT) & ~had_succeeded & ~model.is_ending[sample.status]
        rows, times = _observe(sample, is_undecided, model.now, rng)
        observations = fitted.stays.iloc[rows].assign(
            sample_row=rows,
            observed_at=times,
            age_seconds=times - sample.entered_at[rows],
            part=part[rows],
            is_success=succeeded_by_today[rows],
            target=target[rows],
        )
        # An object that will probably still succeed can test nothing.
        is_pending = (part == TEST) & ~succeeded_by_today & (target > 0.5)
        return cls(part, observations[~is_pending[rows]].reset_index(drop=True))

    @property
    def is_enough(self) -> bool:
        """Whether every part has enough observations, and both outcomes occur before the test."""
        part = self.observations["part"]
        counts = np.bincount(part, minlength=TOO_RECENT)
        outcome_count = self.observations["is_success"][part != TEST].nunique()
        return counts.min() >= _FEWEST_OBSERVATIONS and outcome_count == 2


def parts(late_chances: Floats) -> Ints:
    """The part of each object, from the chances that each is yet to succeed, in order of start.

    As many objects are used as leave a test part in which hardly any are yet to succeed. So those
    that happened to finish early are not favoured.
    """
    ends = np.arange(1, len(late_chances) + 1)
    test_starts = (_PART_ENDS[POOL] * ends).astype(int)
    late_so_far = np.append(0, np.cumsum(late_chances))
    late_in_test = late_so_far[ends] - late_so_far[test_starts]
    is_decided = late_in_test <= _LATE_SUCCESS_SHARE * (ends - test_starts)
    used_count = ends[is_decided].max(initial=0)
    return np.searchsorted(used_count * np.array(_PART_ENDS), ends - 0.5)


def _observe(
    sample: Stays, is_undecided: Flags, now: float, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    """The undecided rows of `sample` that a look at regular intervals would have found, and when.

    Each object's looks are numbered from a random first one. An object that never moves again is
    seen again and again up to `now`, so they cover the ages that today's open objects have.
    """
    rows = np.flatnonzero(is_undecided)
    stays = sample[rows]
    entered_at, left_at = stays.entered_at, np.minimum(stays.left_at, now)
    object_index, objects = pd.factorize(stays.object_number)
    wanted_count = np.clip(_OBSERVATIONS_PER_OBJECT * len(objects), 1, _MOST_OBSERVATIONS)
    interval = max((left_at - entered_at).sum() / wanted_count, _SHORTEST_INTERVAL_SECONDS)
    look_zero_at = stays.started_at + interval * rng.random(len(objects))[object_index]

    first_look = np.ceil((entered_at - look_zero_at) / interval)
    first_look_after = np.ceil((left_at - look_zero_at) / interval)
    look_counts = np.maximum(first_look_after - first_look, 0).astype(int)
    stay = np.repeat(np.arange(len(rows)), look_counts)
    looks_before_stay = np.cumsum(look_counts) - look_counts
    look = first_look[stay] + np.arange(len(stay)) - looks_before_stay[stay]
    return rows[stay], np.maximum(look_zero_at[stay] + interval * look, entered_at[stay])
