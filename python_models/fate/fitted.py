"""Fitting one process's model, and the tables that follow from it alone."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Floats
from python_models.fate import rests
from python_models.fate.coding import Coding, in_neutral_order
from python_models.fate.fit import fit_stays
from python_models.fate.hazards import FINE_BOUNDS, fine_bin
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays, unix_seconds
from python_models.steps import NOTES, note_table
from python_models.survival.life_table import wait_tables

LIMIT_SHARE = 0.9
_FEWEST_MOVES_FOR_A_LIMIT = 5
# An object that has outlasted every move is in doubt while its stuck probability is between these.
_DOUBTFUL_ABOVE, _DOUBTFUL_BELOW = 0.1, 0.85
# Such objects are worth a note if they are this many, and this share of the open ones.
_FEWEST_DOUBTFUL, _LEAST_DOUBTFUL_SHARE = 10, 0.05


@dataclass(frozen=True)
class Fitted:
    """A process's model, with what it was fitted on and what it is to be asked about.

    `stays` is every stay of a sample of objects, and `cells` is every object's current stay, like
    ones merged. `history` and `present` are the same rows in the model's numbers.
    """

    model: StayModel
    stays: pd.DataFrame
    history: Stays
    cells: pd.DataFrame
    present: Stays

    @classmethod
    def of(
        cls, stays: pd.DataFrame, cells: pd.DataFrame, roles: pd.DataFrame, as_of: pd.Timestamp
    ) -> "Fitted":
        """`Coding` lists the columns of the three tables."""
        stays, cells = in_neutral_order(stays, "object_id"), in_neutral_order(cells, "cell_id")
        coding = Coding.of(roles, stays)
        history = coding.history(stays)
        model = fit_stays(history, float(unix_seconds(pd.Series([as_of]))[0]), coding)
        return cls(model, stays, history, cells, coding.present(cells))

    @property
    def waiting(self) -> Stays:
        """The cells of unfinished objects."""
        return self.present[~self.model.is_ending[self.present.status]]

    @property
    def waiting_ids(self) -> pd.Series:
        return self.cells["cell_id"][~self.model.is_ending[self.present.status]]


def fate_tables(
    fitted: Fitted, cycles: pd.DataFrame, *, effort: float = 1
) -> dict[str, pd.DataFrame]:
    """`cycles` counts objects by their time from start to finish, as `wait_tables` takes it.

    `effort` below 1 simulates less, for runs that have many processes.
    """
    model, waiting, rng = fitted.model, fitted.waiting, np.random.default_rng(0)
    stuck_chance = model.never_moves(waiting)
    tables = {
        "cell_fates": pd.DataFrame(
            {"cell_id": fitted.waiting_ids, "stuck_probability": stuck_chance}
        ),
        "status_models": status_models(model),
        NOTES: note_table(_notes(model, waiting, stuck_chance)),
    }
    if model.is_ending.any():
        tables["ending_chances"] = rests.by_status(model, fitted.history, effort, rng)
        tables["open_endings"] = rests.of_open_objects(model, waiting, effort, rng)
    if len(cycles):
        _, quantiles = wait_tables(cycles)
        tables["cycle_times"] = quantiles[quantiles["to_status"].isna()]
    return tables


def status_models(model: StayModel) -> pd.DataFrame:
    """Each status's default limit, its share of stays that never end, and what its model uses."""
    names, statuses = model.coding.names, range(len(model.coding.names))
    return pd.DataFrame(
        {
            "status": names,
            "default_limit_seconds": [default_limit(model, status) for status in statuses],
            "never_moves_share": np.exp(-model.calendar_hazard[: len(names), -1]),
            "predictors_used": [_predictors_used(model, status) for status in statuses],
        }
    )


def default_limit(model: StayModel, status: int) -> float:
    """The seconds within which nine in ten leave, of those that leave within the history's length."""
    if model.exit_counts[status].sum() < _FEWEST_MOVES_FOR_A_LIMIT:
        return np.nan
    left = -np.expm1(-model.calendar_hazard[status])
    wanted = LIMIT_SHARE * left[fine_bin(np.array(model.history_seconds)) + 1]
    upper = max(int(np.searchsorted(left, wanted)), 1)
    return float(np.interp(wanted, left[upper - 1 : upper + 1], FINE_BOUNDS[upper - 1 : upper + 1]))


def _notes(model: StayModel, waiting: Stays, stuck_chance: Floats) -> dict[str, str]:
    age = model.age(waiting.status, waiting.entered, model.now)
    has_outlasted_all = model.moves_after[waiting.status, fine_bin(age)] == 0
    is_doubtful = (stuck_chance > _DOUBTFUL_ABOVE) & (stuck_chance < _DOUBTFUL_BELOW)
    count = waiting.count[has_outlasted_all & is_doubtful].sum()
    if count < max(_FEWEST_DOUBTFUL, _LEAST_DOUBTFUL_SHARE * waiting.count.sum()):
        return {}
    return {
        "short_history": f"{count:,.0f} open objects have waited longer than any that left their "
        "status. The history is too short to tell whether they will ever move, so the figures for "
        "stuck objects, endings and successes may be far off."
    }


def _predictors_used(model: StayModel, status: int) -> str | None:
    used = [model.coding.trait_names[trait] for trait in sorted(model.traits_used[status])]
    if model.is_weekly[status]:
        used.append("weekday")
    if np.isfinite(model.memory[status]):
        used.append("recency")
    return ", ".join(used) or None
