"""Walking many futures through a stay model at once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from python_models.arrays import Floats, Ints
from python_models.fate.hazards import band_of, fine_bin
from python_models.fate.model import StayModel
from python_models.fate.stays import (
    EARLIER,
    LAST_STEP,
    OBJECT_AGE,
    PREVIOUS,
    START_KNOWN,
    STEP,
    Stays,
)
from python_models.survival.bins import wait_bin

# For a step and its walkers, two draws each: one for the wait, and one for the way out.
Uniforms = Callable[[int, Ints], Floats]
# A walk is given up once it is far longer than any real path, as in a process with no ending.
_SPARE_STEPS, _MOST_STEPS = 30, 400
_SHARES_AT_ONCE = 100_000


@dataclass(frozen=True)
class Moves:
    """One step of the walkers that took it. `exit` is a position in the model's exits."""

    walker: Ints
    time: Floats
    status: Ints
    exit: Ints
    next_status: Ints


@dataclass(frozen=True)
class Doubt:
    """Parameter uncertainty: standard normal errors of each world's hazards (worlds, statuses) and
    exit shares (worlds, statuses, exits), and the world that each walker lives in."""

    hazard: Floats
    exit: Floats
    world: Ints

    def hazard_factor(self, model: StayModel, world: Ints, status: Ints, age: Floats) -> Floats:
        """The hazard at an age is known only as well as the moves seen after that age allow."""
        error = 1 / np.sqrt(1 + 0.5 * model.moves_after[status, fine_bin(age)])
        return np.exp(error * self.hazard[world, status] - error**2 / 2)


def walk(
    model: StayModel,
    starts: Stays,
    uniforms: Uniforms,
    *,
    until: float = np.inf,
    seen: Floats | None = None,
    doubt: Doubt | None = None,
) -> Iterator[Moves]:
    """Each step that the walkers take by `until`, from when they were `seen` or else from now."""
    walker, status, entered = np.arange(len(starts)), starts.status, starts.entered
    traits, coding = starts.traits, model.coding
    seen = np.maximum(entered, model.now if seen is None else seen)
    age = model.age(status, entered, seen)
    tilt = None if doubt is None else np.exp(doubt.exit / np.sqrt(model.exit_counts + 1))
    size = _SHARES_AT_ONCE // model.exits.shape[1]
    for step in range(min(_MOST_STEPS, _SPARE_STEPS + 2 * model.longest_path)):
        for_wait, for_exit = uniforms(step, walker)
        group, hazard = model.group(status, traits), -np.log1p(-for_wait)
        if doubt is not None:
            hazard /= doubt.hazard_factor(model, doubt.world[walker], status, age)
        age, bins = model.age_at(group, hazard if step else hazard + model.hazard_by(group, age))
        time = model.time(status, entered, age)
        moving = np.flatnonzero(
            np.isfinite(time) & (time <= until) & (model.exit_counts[status, 0] > 0)
        )
        if not len(moving):
            return
        walker, status = walker[moving], status[moving]
        time = np.maximum(time[moving], seen[walker])
        group, band, for_exit = group[moving], band_of(bins[moving]), for_exit[moving]
        exit_ = np.empty(len(moving), np.int64)
        for first in range(0, len(moving), size):
            own = slice(first, first + size)
            shares = model.exit_shares[group[own], band[own]]
            if doubt is not None and tilt is not None:
                shares *= tilt[doubt.world[walker[own]], status[own]]
            reached = np.cumsum(shares, axis=1)
            exit_[own] = (reached > for_exit[own, None] * reached[:, -1:]).argmax(axis=1)
        following = model.exits[status, exit_]
        yield Moves(walker, time, status, exit_, following)

        going = np.flatnonzero(model.exit_counts[following, 0] > 0)
        walker, entered, traits = walker[going], time[going], traits[moving[going]]
        traits[:, EARLIER] = traits[:, PREVIOUS]
        traits[:, PREVIOUS] = coding.shown[status[going]] + 1
        visit_trait = coding.visit_trait[status[going]]
        traits[np.flatnonzero(visit_trait >= 0), visit_trait[visit_trait >= 0]] = 1
        traits[:, OBJECT_AGE] = wait_bin(entered - starts.started[walker])
        traits[:, STEP] = np.minimum(traits[:, STEP] + 1, LAST_STEP)
        traits[:, START_KNOWN] = 1
        status, age = following[going], np.zeros(len(going))
