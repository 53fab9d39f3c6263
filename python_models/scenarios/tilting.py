"""A stay model with other exit shares (exponential tilting).

The chance of leaving at each age by each exit is multiplied by a factor for that exit. So each exit
keeps its own waits, objects that were likelier to take it still are, and as many stall as before.
The factors that give the wanted shares are found by iterative proportional fitting.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from python_models.arrays import Floats, Ints, ratio, row_shares, tail_sums
from python_models.fate.hazards import BAND_COUNT, FINE_COUNT, band_of
from python_models.fate.model import MOST_CUMULATIVE_HAZARD, StayModel

_BAND_OF_BIN = band_of(np.arange(FINE_COUNT))
_FIRST_BINS = np.searchsorted(_BAND_OF_BIN, range(BAND_COUNT))
_TRACE = (
    1e-9  # Every group gets this much of each exit and of visits, so that any share is in reach.
)
_FITTING_ROUNDS = 200
_ROUNDING = 1e-6


class SharesOutOfReachError(ValueError):
    """The message says why a status's exits cannot have the shares that are wanted."""


def tilted(model: StayModel, name: str, wanted: Mapping[str, float], visits: Floats) -> StayModel:
    """The model in which the exits of the status `name` have these shares, given `visits` by group.

    If an ending has no other exit to take the rest, that many of those that would leave it stay.
    """
    statuses = np.flatnonzero(model.coding.name_index == model.coding.names.get_loc(name))
    statuses = statuses[model.has_exit[statuses]]
    if not len(statuses):
        raise SharesOutOfReachError(f"No object has left {name}, so its shares cannot be set.")
    next_names = model.coding.names.get_indexer(list(wanted))
    model, is_exit = _with_exits(model, statuses, next_names)
    # Each exit's kind is its position in `wanted`, or one more than the last for all the others.
    kind_of_name = np.full(len(model.coding.names), len(wanted))
    kind_of_name[next_names] = range(len(wanted))
    kinds = kind_of_name[model.coding.name_index[model.exits]]

    named_share = sum(wanted.values())
    targets, leaving_share = np.array([*wanted.values(), max(1 - named_share, 0)]), 1.0
    if targets[-1] > _ROUNDING and not (is_exit & (kinds == len(wanted)))[statuses].any():
        if not model.is_ending[statuses].all():
            raise SharesOutOfReachError(
                f"{name} has no other exit to take the rest, so its shares stay as they are."
            )
        targets[-1], leaving_share = 0, named_share

    leaves, leaf_statuses = _leaves(model, statuses)
    survival = np.exp(-model.cumulative_hazard[leaves])
    leaving = -np.diff(survival)
    shares = model.exit_shares[leaves] + _TRACE * is_exit[leaf_statuses, None]
    chances = np.einsum("gb,gbe->ge", np.add.reduceat(leaving, _FIRST_BINS, axis=1), shares)
    shares *= _factors(chances, kinds[leaf_statuses], visits[leaves] + _TRACE, targets)[:, None]

    moving = leaving_share * (1 - survival[:, -1:])
    leaving = moving * row_shares(leaving * shares.sum(axis=2)[:, _BAND_OF_BIN])
    stalling = survival[:, -1:] + (1 - leaving_share) * (1 - survival[:, -1:])
    survival = tail_sums(np.hstack([leaving, stalling]))
    cumulative_hazard, exit_shares = model.cumulative_hazard.copy(), model.exit_shares.copy()
    with np.errstate(divide="ignore"):
        hazards = np.log(survival[:, :1]) - np.log(survival)
    cumulative_hazard[leaves] = np.minimum(hazards, MOST_CUMULATIVE_HAZARD)
    exit_shares[leaves] = row_shares(shares)
    return replace(model, cumulative_hazard=cumulative_hazard, exit_shares=exit_shares)


def _with_exits(model: StayModel, statuses: Ints, next_names: Ints) -> tuple[StayModel, Floats]:
    """The model with a column for each new exit of these statuses, and which columns are exits."""
    is_exit = model.exit_counts > 0
    seen_names = model.coding.name_index[model.exits[statuses][is_exit[statuses]]]
    unseen = np.setdiff1d(next_names, seen_names)
    columns = (0, len(unseen))
    widened = replace(
        model,
        exits=np.hstack([model.exits, np.tile(unseen, (len(model.exits), 1))]),
        exit_counts=np.pad(model.exit_counts, ((0, 0), columns)),
        exit_shares=np.pad(model.exit_shares, ((0, 0), (0, 0), columns)),
    )
    return widened, np.pad(is_exit, ((0, 0), columns), constant_values=True)


def _leaves(model: StayModel, statuses: Ints) -> tuple[Ints, Ints]:
    """The leaves of these statuses' trees, and the status of each."""
    status_of_group = np.arange(len(model.split_trait))
    for group in np.flatnonzero(model.split_trait >= 0):  # A parent comes before its children.
        status_of_group[model.children[group]] = status_of_group[group]
    leaves = np.flatnonzero(np.isin(status_of_group, statuses) & (model.split_trait < 0))
    return leaves, status_of_group[leaves]


def _factors(chances: Floats, kinds: Ints, visits: Floats, targets: Floats) -> Floats:
    """What `chances` (groups, exits) are multiplied by, for each kind of exit to have its target."""
    moves = (visits * chances.sum(axis=1))[:, None]
    factors = np.ones(len(targets))
    for _ in range(_FITTING_ROUNDS):
        taken = moves * row_shares(chances * factors[kinds])
        shares = row_shares(np.bincount(kinds.ravel(), taken.ravel(), len(targets)))
        if np.abs(shares - targets).max() < _ROUNDING:
            break
        factors = row_shares(factors * ratio(targets, shares))
    return factors[kinds]
