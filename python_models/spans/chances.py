"""The chances of open spans, from futures of the stay model (Monte Carlo)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats
from python_models.fate.fitted import Fitted
from python_models.fate.futures import Walkers, walker_batches
from python_models.fate.model import StayModel
from python_models.spans.working_time import WorkingClock

# The walkers of a span are shared out among its cells. 400 futures give a chance to within 0.03.
_WALKERS = 600_000
_FEWEST_FUTURES = 40
_MOST_FUTURES = 400


@dataclass(frozen=True)
class Course:
    """By status of the model: whether it is a span's end, stops it short, or stops its clock."""

    is_goal: Flags
    is_dead_end: Flags
    is_paused: Flags

    @classmethod
    def of(cls, model: StayModel, statuses: pd.DataFrame) -> "Course":
        """From a span's statuses, each with the role `to`, `on the way` or `paused`.

        A row with the role `to any ending` stands for all endings.
        """

        def has_role(role: str) -> Flags:
            named = statuses["status"][statuses["role"] == role]
            return model.coding.names.isin(named)[model.coding.name_index]

        is_goal = model.is_ending if "to any ending" in set(statuses["role"]) else has_role("to")
        return cls(is_goal, model.is_ending & ~has_role("on the way"), has_role("paused"))


def span_chances(
    fitted: Fitted,
    cells: pd.DataFrame,
    statuses: pd.DataFrame,
    working_clock: WorkingClock | None,
    *,
    effort: float = 1,
) -> pd.DataFrame:
    """`cells` with each one's reach_probability, breach_probability and meet_probability.

    The last two leave room for finishing another way in time, which is neither.

    A cell has span_id, cell_id, is_working_time, and spare_seconds to its target, if it has any
    left. `statuses` has span_id, status and role.
    """
    tables = []
    for (span_id, is_working_time), span_cells in cells.groupby(["span_id", "is_working_time"]):
        course = Course.of(fitted.model, statuses[statuses["span_id"] == span_id])
        clock = working_clock if is_working_time else None
        tables.append(_with_chances(fitted, span_cells, course, clock, effort))
    return pd.concat(tables)


def _with_chances(
    fitted: Fitted, cells: pd.DataFrame, course: Course, clock: WorkingClock | None, effort: float
) -> pd.DataFrame:
    """A stay that never ends misses its target, so no breach is less likely than being stuck."""
    present_rows = pd.Index(fitted.cells["cell_id"]).get_indexer(cells["cell_id"])
    stay_rows, stay_of_cell = np.unique(present_rows, return_inverse=True)
    stays, model = fitted.present[stay_rows], fitted.model
    walkers_per_stay = effort * fitted.path_effort * _WALKERS / len(stays)
    count = int(np.clip(walkers_per_stay, _FEWEST_FUTURES, _MOST_FUTURES))

    spare_seconds = cells["spare_seconds"].to_numpy(float, na_value=np.nan)
    reach, in_time, meet = np.zeros((3, len(cells)))
    seen_at = np.maximum(stays.entered_at, model.now)
    for batch in walker_batches(model, stays, seen_at, count=count, rng=np.random.default_rng(0)):
        has_reached, seconds = (part.reshape(-1, count) for part in _follow(batch, course, clock))
        here = np.flatnonzero(np.isin(stay_of_cell, batch.rows))
        rows = stay_of_cell[here] - batch.rows[0]
        reach[here] = (batch.move_chance * has_reached.mean(axis=1))[rows]
        is_in_time = seconds[rows] <= spare_seconds[here, None]
        in_time[here] = batch.move_chance[rows] * is_in_time.mean(axis=1)
        meet[here] = batch.move_chance[rows] * (is_in_time & has_reached[rows]).mean(axis=1)

    # An activity that is still being worked on in an ending has no moves ahead, and is not stuck.
    status = fitted.present.status[present_rows]
    is_closing = model.is_ending[status] & ~fitted.cells["is_ending"].to_numpy(bool)[present_rows]
    reach[is_closing] = meet[is_closing] = course.is_goal[status[is_closing]]
    in_time[is_closing] = 1
    breach = np.where(np.isnan(spare_seconds), np.nan, 1 - in_time)
    return cells.assign(reach_probability=reach, breach_probability=breach, meet_probability=meet)


def _follow(walkers: Walkers, course: Course, clock: WorkingClock | None) -> tuple[Flags, Floats]:
    """Whether each walker gets to the goal, and the time on its clock until the span is over.

    That time is infinite for one that stalls.
    """
    readings = clock.reading(walkers.seen_at) if clock else walkers.seen_at.copy()
    seconds = np.zeros(len(readings))
    is_over, has_reached = np.zeros((2, len(readings)), dtype=bool)
    for moves in walkers.steps:
        is_going = ~is_over[moves.walker]
        if not is_going.any():
            break
        walker, moved_at = moves.walker[is_going], moves.moved_at[is_going]
        status, next_status = moves.status[is_going], moves.next_status[is_going]
        reading = clock.reading(moved_at) if clock else moved_at
        seconds[walker] += np.where(course.is_paused[status], 0, reading - readings[walker])
        readings[walker] = reading
        has_reached[walker] = course.is_goal[next_status]
        is_over[walker] = course.is_goal[next_status] | course.is_dead_end[next_status]
    return has_reached, np.where(is_over, seconds, np.inf)
