"""Where objects come to rest: in an ending, or stalled in a working status.

A finished object counts where it finished, and an open one by its simulated futures. So the chances
agree with what old objects really did, and only the recent ones rest on the model.
"""

import numpy as np
import pandas as pd

from python_models.fate.futures import futures_of
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays

_WALKERS = 40_000
_FEWEST_FUTURES, _MOST_FUTURES = 2, 400
_NEGLIGIBLE = 1e-6


def of_open_objects(
    model: StayModel, waiting: Stays, effort: float, rng: np.random.Generator
) -> pd.DataFrame:
    """ending_status, is_stall and the expected object_count."""
    rests = _open_rests(model, waiting, effort, rng)
    rests["object_count"] = rests["chance"] * waiting.count[rests["row"]]
    totals = _named(model, rests).groupby(["ending_status", "is_stall"], as_index=False)
    return totals["object_count"].sum()


def by_status(
    model: StayModel, history: Stays, effort: float, rng: np.random.Generator
) -> pd.DataFrame:
    """For the objects that enter each status: the probability of each ending_status and is_stall,
    and their expected_steps from first entering it. Objects deleted while open are left out."""
    stays = pd.DataFrame({"owner": history.owner, "status": model.coding.shown[history.status]})
    stays["place"] = np.arange(len(stays))
    visits = stays.drop_duplicates(["owner", "status"]).merge(
        _object_rests(model, history, effort, rng), on="owner"
    )
    visits["steps"] = visits["chance"] * np.maximum(visits["rest_place"] - visits["place"], 0)
    totals = visits.groupby("status").agg(object_count=("chance", "sum"), steps=("steps", "sum"))

    table = visits.groupby(["status", "rest"], as_index=False)["chance"].sum()
    table = _named(model, table).groupby(["status", "ending_status", "is_stall"], as_index=False)
    table = table["chance"].sum().join(totals, on="status")
    return table.assign(
        status=model.coding.names[table["status"]],
        probability=table["chance"] / table["object_count"],
        expected_steps=table["steps"] / table["object_count"],
    ).query(f"probability > {_NEGLIGIBLE}")


def _object_rests(
    model: StayModel, history: Stays, effort: float, rng: np.random.Generator
) -> pd.DataFrame:
    """owner, rest and chance. rest_place is the row of `history` that the rest is, or would be."""
    is_ending, is_last = model.is_ending[history.status], history.is_last
    follows_ending = np.roll(is_ending & ~is_last, 1)
    # Where each run of endings began. The last such row of a finished object is its finish.
    run_start = np.maximum.accumulate(np.arange(len(history)) * ~(is_ending & follows_ending))
    finishes = run_start[is_last & is_ending]
    finished = pd.DataFrame(
        {
            "owner": history.owner[finishes],
            "rest": history.status[finishes],
            "chance": 1.0,
            "rest_place": finishes,
        }
    )
    open_places = np.flatnonzero(is_last & ~is_ending & np.isinf(history.left))
    ahead = _open_rests(model, history[open_places], effort, rng)
    places = open_places[ahead["row"]]
    ahead = ahead.assign(owner=history.owner[places], rest_place=places + ahead["steps"])
    return pd.concat([finished, ahead[finished.columns]])


def _open_rests(
    model: StayModel, stays: Stays, effort: float, rng: np.random.Generator
) -> pd.DataFrame:
    """row, rest, its chance and the mean steps to it."""
    here = {"row": np.arange(len(stays)), "rest": stays.status, "steps": 0.0}
    parts = [pd.DataFrame(here).assign(chance=model.never_moves(stays))]
    count = int(np.clip(effort * _WALKERS / max(len(stays), 1), _FEWEST_FUTURES, _MOST_FUTURES))
    for futures in futures_of(model, stays, model.is_ending, count=count, rng=rng, is_shared=False):
        walks = {
            "row": futures.rows.repeat(count),
            "rest": futures.rest.ravel(),
            "steps": futures.steps.ravel(),
            "chance": futures.moving.repeat(count) / count,
        }
        alike = pd.DataFrame(walks).groupby(["row", "rest"], as_index=False)
        parts.append(alike.agg({"steps": "mean", "chance": "sum"}))
    return pd.concat(parts, ignore_index=True)


def _named(model: StayModel, rests: pd.DataFrame) -> pd.DataFrame:
    rest = rests["rest"].to_numpy()
    return rests.assign(
        ending_status=model.coding.ending_names[rest], is_stall=~model.is_ending[rest]
    )
