"""What users are told of a stay model: each status's default limit, what it uses, and its doubts."""

import numpy as np
import pandas as pd

from python_models.arrays import Floats
from python_models.fate.hazards import FINE_BOUNDS, fine_bin
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays

_LIMIT_SHARE = 0.9  # The chase list says "90% leave within" of a default limit.
_FEWEST_MOVES_FOR_A_LIMIT = 5  # With fewer, the limit would be mostly the prior's.
# An object that has outlasted every move is in doubt while its stuck probability is between these.
_DOUBTFUL_ABOVE = 0.1
_DOUBTFUL_BELOW = 0.85
# Such objects are worth a note if they are this many, and this share of the open ones.
_FEWEST_DOUBTFUL = 10
_LEAST_DOUBTFUL_SHARE = 0.05


def status_models(model: StayModel) -> pd.DataFrame:
    """Each status's default limit, its share of stays that never end, and what its model uses."""
    names = model.coding.names
    statuses = range(len(names))
    return pd.DataFrame(
        {
            "status": names,
            "default_limit_seconds": [default_limit(model, status) for status in statuses],
            "never_moves_share": np.exp(-model.calendar_hazard[: len(names), -1]),
            "predictors_used": [_predictors_used(model, status) for status in statuses],
        }
    )


def default_limit(model: StayModel, status: int) -> float:
    """The seconds within which nine in ten leave, of those that leave within the log's length.

    It is NaN for a status with too few moves.
    """
    if model.exit_counts[status].sum() < _FEWEST_MOVES_FOR_A_LIMIT:
        return np.nan
    share_left = -np.expm1(-model.calendar_hazard[status])
    wanted = _LIMIT_SHARE * share_left[fine_bin(np.array(model.observed_seconds)) + 1]
    upper = max(int(np.searchsorted(share_left, wanted)), 1)
    around = slice(upper - 1, upper + 1)
    return float(np.interp(wanted, share_left[around], FINE_BOUNDS[around]))


def notes(model: StayModel, waiting: Stays, stuck_chances: Floats) -> dict[str, str]:
    """Messages by topic: a warning if the log is too short to judge many of the open objects."""
    age = model.age_at(waiting.status, waiting.entered_at, model.now)
    has_outlasted_all = model.moves_after[waiting.status, fine_bin(age)] == 0
    is_doubtful = (stuck_chances > _DOUBTFUL_ABOVE) & (stuck_chances < _DOUBTFUL_BELOW)
    count = waiting.object_count[has_outlasted_all & is_doubtful].sum()
    if count < max(_FEWEST_DOUBTFUL, _LEAST_DOUBTFUL_SHARE * waiting.object_count.sum()):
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
    if np.isfinite(model.memory_seconds[status]):
        used.append("recency")
    if status in model.queues:
        used.append("queue")
    return ", ".join(used) or None
