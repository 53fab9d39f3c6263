"""A stay model with other exit shares (exponential tilting).

The chance of leaving at each age by each exit is multiplied by a factor for that exit. So each exit
keeps its own waits, objects that were likelier to take it still are, and as many get stuck as before.
The factors that give the wanted shares are found by iterative proportional fitting.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from python_models.arrays import Floats, Ints, ratio, row_shares, tail_sums
from python_models.fate.hazards import BAND_COUNT, FINE_BOUNDS, FINE_COUNT, band_of
from python_models.fate.model import MOST_CUMULATIVE_HAZARD, StayModel

_BAND_OF_BIN = band_of(np.arange(FINE_COUNT))
_FIRST_BINS = np.searchsorted(_BAND_OF_BIN, range(BAND_COUNT))
# Every group gets this much of each exit and of a stay, so that any share is in reach.
_TRACE = 1e-9
_FITTING_ROUNDS = 200
_ROUNDING = 1e-6


class SharesOutOfReachError(ValueError):
    """The message says why a status's exits cannot have the shares that are wanted."""


def tilted(
    model: StayModel,
    name: str,
    wanted: Mapping[str, float],
    group_counts: Floats,
    reopens_within: float = np.inf,
) -> StayModel:
    """The model in which the exits of the status `name` have these shares.

    They are shares of its moves. In an ending, they are shares of all its stays, and resting there
    for `reopens_within` seconds is one of the other exits. `group_counts` are those moves or stays.
    """
    statuses = np.flatnonzero(model.coding.name_index == model.coding.names.get_loc(name))
    statuses = statuses[model.has_exit[statuses]]
    if not len(statuses):
        raise SharesOutOfReachError(f"No object has left {name}, so its shares cannot be set.")
    is_ending = model.is_ending[statuses].all()
    next_names = model.coding.names.get_indexer(list(wanted))
    model, is_exit = _with_exits(model, statuses, next_names)
    # Each exit's kind is its position in `wanted`, or one more than the last for all the others.
    other_kind = len(wanted)
    kind_of_name = np.full(len(model.coding.names), other_kind)
    kind_of_name[next_names] = range(len(wanted))
    kinds = kind_of_name[model.coding.name_index[model.exits]]
    targets = np.array([*wanted.values(), max(1 - sum(wanted.values()), 0)])
    has_other_exit = is_ending or (is_exit & (kinds == other_kind))[statuses].any()
    if targets[other_kind] > _ROUNDING and not has_other_exit:
        raise SharesOutOfReachError(
            f"{name} has no other exit to take the rest, so its shares stay as they are."
        )

    leaves, leaf_statuses = _leaves(model, statuses)
    leaving = -np.diff(np.exp(-model.cumulative_hazard[leaves]))
    if is_ending:
        leaving *= FINE_BOUNDS[1:] <= reopens_within
    if not leaving.any():
        raise SharesOutOfReachError(f"Too few have left {name} for its shares to be set.")
    stalling = np.maximum(1 - leaving.sum(axis=1, keepdims=True), 0)
    shares = model.exit_shares[leaves] + _TRACE * is_exit[leaf_statuses, None]
    chances = np.einsum("gb,gbe->ge", np.add.reduceat(leaving, _FIRST_BINS, axis=1), shares)
    # The last column is for resting in an ending.
    chances = np.hstack([chances, is_ending * (stalling + _TRACE)])
    kinds = np.pad(kinds[leaf_statuses], ((0, 0), (0, 1)), constant_values=other_kind)
    factors = _factors(chances, kinds, group_counts[leaves] + _TRACE, targets)
    if is_ending:
        stalling = 1 - row_shares(chances * factors)[:, :-1].sum(axis=1, keepdims=True).clip(max=1)
    shares *= factors[:, None, :-1]
    leaving = (1 - stalling) * row_shares(leaving * shares.sum(axis=2)[:, _BAND_OF_BIN])
    return _with_leaves(model, leaves, tail_sums(np.hstack([leaving, stalling])), shares)


def _with_leaves(model: StayModel, leaves: Ints, survival: Floats, shares: Floats) -> StayModel:
    """The model in which these leaves have such survival curves and exit shares."""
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


def _factors(chances: Floats, kinds: Ints, counts: Floats, targets: Floats) -> Floats:
    """What `chances` (groups, exits) are multiplied by, for each kind of exit to have its target."""
    factors = np.ones(len(targets))
    for _ in range(_FITTING_ROUNDS):
        taken = counts[:, None] * row_shares(chances * factors[kinds])
        shares = row_shares(np.bincount(kinds.ravel(), taken.ravel(), len(targets)))
        if np.abs(shares - targets).max() < _ROUNDING:
            break
        factors = row_shares(factors * ratio(targets, shares))
    return factors[kinds]
