"""One process's stay model, from the tables that go in to the tables that follow from it alone."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from python_models.fate import rests, summaries
from python_models.fate.coding import Coding, in_neutral_order
from python_models.fate.fit import fit_stays
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays, unix_seconds
from python_models.steps import NOTES, note_table

_STEPS_AT_FULL_EFFORT = 15  # In the average path. Nearly all business processes have fewer.


@dataclass(frozen=True)
class Fitted:
    """A process's model, with what it was fitted on and what it is to be asked about.

    Attributes:
        model: The stay model.
        stays: Every stay of a sample of objects, as a table.
        sample: The same rows in the model's numbers.
        cells: Every object's current stay, as a table. A row stands for `object_count` objects
            whose stays are alike.
        present: The same rows in the model's numbers.
    """

    model: StayModel
    stays: pd.DataFrame
    sample: Stays
    cells: pd.DataFrame
    present: Stays

    @classmethod
    def of(
        cls, stays: pd.DataFrame, cells: pd.DataFrame, roles: pd.DataFrame, as_of: pd.Timestamp
    ) -> "Fitted":
        """Fit the model as of a time. The methods of `Coding` list the three tables' columns."""
        stays = in_neutral_order(stays, "object_id")
        cells = in_neutral_order(cells, "cell_id")
        coding = Coding.of(roles, stays)
        sample = coding.encode_sample(stays)
        now = float(unix_seconds(pd.Series([as_of]))[0])
        return cls(fit_stays(sample, now, coding), stays, sample, cells, coding.encode_cells(cells))

    @property
    def path_effort(self) -> float:
        """The share of the usual futures to simulate, so that long paths do not take long."""
        mean_steps = len(self.sample) / max(self.sample.is_last.sum(), 1)
        return min(1, _STEPS_AT_FULL_EFFORT / max(mean_steps, 1))

    @property
    def waiting(self) -> Stays:
        """The cells of unfinished objects."""
        return self.present[~self.model.is_ending[self.present.status]]

    @property
    def waiting_ids(self) -> pd.Series:
        """The cell_id of each row of `waiting`, under its index in `cells`."""
        return self.cells["cell_id"][~self.model.is_ending[self.present.status]]

    def waiting_of(self, object_counts: pd.Series) -> Stays:
        """The part of `waiting` that has so many objects, by cell_id."""
        counts = object_counts.reindex(self.waiting_ids, fill_value=0).to_numpy(float)
        return replace(self.waiting, object_count=counts)[counts > 0]


def fate_tables(fitted: Fitted, *, effort: float = 1) -> dict[str, pd.DataFrame]:
    """Which objects are stuck, and where objects end, as tables by name.

    `effort` below 1 simulates less, for runs that have many processes.
    """
    model, waiting = fitted.model, fitted.waiting
    stuck_chances = model.never_moves(waiting)
    tables = {
        "cell_fates": pd.DataFrame(
            {"cell_id": fitted.waiting_ids, "stuck_probability": stuck_chances}
        ),
        "status_models": summaries.status_models(model),
        NOTES: note_table(summaries.notes(model, waiting, stuck_chances)),
    }
    if model.is_ending.any():
        rng = np.random.default_rng(0)
        effort *= fitted.path_effort
        tables["ending_chances"] = rests.by_status(model, fitted.sample, effort, rng)
        tables["open_endings"] = rests.of_open_objects(model, waiting, effort, rng)
    return tables
