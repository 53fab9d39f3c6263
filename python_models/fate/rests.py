"""Where objects come to rest: in an ending, or stalled in a working status.

A finished object counts where it finished, and an open one by its simulated futures. So the chances
agree with what old objects really did, and only the recent ones depend on the model.
"""

import numpy as np
import pandas as pd

from python_models.fate.futures import futures_of
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays

# The walkers are shared out among the open stays; more would trade time for precision. A stay needs
# few futures, since only totals are published.
_WALKERS = 40_000
_FEWEST_FUTURES = 2
_MOST_FUTURES = 400
_NEGLIGIBLE_CHANCE = 1e-6  # A rest that is no likelier gets no row.


def of_open_objects(
    model: StayModel, waiting: Stays, effort: float, rng: np.random.Generator
) -> pd.DataFrame:
    """Where today's open objects will rest: ending_status, is_stall and expected object_count."""
    rests = _simulated_rests(model, waiting, effort, rng)
    rests["object_count"] = rests["chance"] * waiting.object_count[rests["row"]]
    totals = _named(model, rests).groupby(["ending_status", "is_stall"], as_index=False)
    return totals["object_count"].sum()


def by_status(
    model: StayModel, sample: Stays, effort: float, rng: np.random.Generator
) -> pd.DataFrame:
    """Where the objects that enter each status rest. Objects deleted while open are left out.

    There is a probability for each status, ending_status and is_stall. expected_steps counts the
    moves from first entering the status to any rest.
    """
    stays = pd.DataFrame(
        {
            "object_number": sample.object_number,
            "status": model.coding.name_index[sample.status],
            "row": np.arange(len(sample)),
        }
    )
    first_visits = stays.drop_duplicates(["object_number", "status"])
    visits = first_visits.merge(_object_rests(model, sample, effort, rng), on="object_number")
    visits["steps"] = visits["chance"] * np.maximum(visits["rest_row"] - visits["row"], 0)
    totals = visits.groupby("status").agg(object_count=("chance", "sum"), steps=("steps", "sum"))

    by_rest = _named(model, visits.groupby(["status", "rest"], as_index=False)["chance"].sum())
    by_name = by_rest.groupby(["status", "ending_status", "is_stall"], as_index=False)
    table = by_name["chance"].sum().join(totals, on="status")
    table = table.assign(
        status=model.coding.names[table["status"]],
        probability=table["chance"] / table["object_count"],
        expected_steps=table["steps"] / table["object_count"],
    )
    return table[table["probability"] > _NEGLIGIBLE_CHANCE]


def _object_rests(
    model: StayModel, sample: Stays, effort: float, rng: np.random.Generator
) -> pd.DataFrame:
    """object_number, rest and chance, with the rest_row of `sample` that the rest is, or would be."""
    finished = _finished_rests(model, sample)
    open_rows = np.flatnonzero(sample.is_last & ~model.is_ending[sample.status] & sample.is_open)
    simulated = _simulated_rests(model, sample[open_rows], effort, rng)
    rows = open_rows[simulated["row"]]
    simulated = simulated.assign(
        object_number=sample.object_number[rows], rest_row=rows + simulated["steps"]
    )
    return pd.concat([finished, simulated[finished.columns]])


def _finished_rests(model: StayModel, sample: Stays) -> pd.DataFrame:
    """A finished object rests in the first of the endings that its path closes with."""
    is_ending = model.is_ending[sample.status]
    continues_endings = is_ending & np.roll(is_ending & ~sample.is_last, 1)
    streak_start = np.maximum.accumulate(np.where(continues_endings, 0, np.arange(len(sample))))
    rows = streak_start[sample.is_last & is_ending]
    return pd.DataFrame(
        {
            "object_number": sample.object_number[rows],
            "rest": sample.status[rows],
            "chance": 1.0,
            "rest_row": rows,
        }
    )


def _simulated_rests(
    model: StayModel, stays: Stays, effort: float, rng: np.random.Generator
) -> pd.DataFrame:
    """For each row of the open stays: every possible rest, its chance, and the mean steps to it."""
    never_moving = {
        "row": np.arange(len(stays)),
        "rest": stays.status,
        "steps": 0.0,
        "chance": model.never_moves(stays),
    }
    parts = [pd.DataFrame(never_moving)]
    count = int(np.clip(effort * _WALKERS / max(len(stays), 1), _FEWEST_FUTURES, _MOST_FUTURES))
    for batch in futures_of(
        model, stays, model.is_ending, count=count, rng=rng, shares_draws=False
    ):
        futures = {
            "row": batch.rows.repeat(count),
            "rest": batch.rest.ravel(),
            "steps": batch.steps.ravel(),
            "chance": batch.move_chance.repeat(count) / count,
        }
        by_rest = pd.DataFrame(futures).groupby(["row", "rest"], as_index=False)
        parts.append(by_rest.agg({"steps": "mean", "chance": "sum"}))
    return pd.concat(parts, ignore_index=True)


def _named(model: StayModel, rests: pd.DataFrame) -> pd.DataFrame:
    rest = rests["rest"].to_numpy()
    return rests.assign(
        ending_status=model.coding.ending_names[rest], is_stall=~model.is_ending[rest]
    )
