"""What is regressed on what: the rows, the measure and the factors of each comparison."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats, Ints
from python_models.drivers.censoring import with_the_undecided
from python_models.drivers.factors import ACTOR, DETOUR, PERIOD, Factor

# Waits are compared by their square roots. Their mean would hang on a few very long ones, and their
# logarithm on the difference between a second and a minute. Either way, stretching all of a level's
# waits by some ratio gives that ratio.
_WAIT_POWER = 0.5
_MOST_STATUSES = 40  # Those with the most time. The others cost little, and would raise every bar.
_MOST_DETOURS = 30
# A status is a detour if about half or more of the objects that end as its visitors do skip it.
_MOST_DETOUR_SHARE = 0.55
# A whole cycle is put down to an actor only where nearly all objects keep their first one.
_LEAST_KEPT_SHARE = 0.9


@dataclass(frozen=True)
class Comparison:
    """One regression, with a value for each of its rows.

    Attributes:
        measure: `wait`, `cycle`, `rework` or `success`.
        object_number: Each row's object.
        values: Seconds, or 1 and 0.
        is_censored: Whether the time is still running.
        weights: What each row counts for.
        factors: Those whose levels are reported, with a code for each of these rows.
        controls: Those that are only held equal.
        power: The regression is of the values to this power.
        status: The status whose waits these are.
        by_ending: The same comparison among objects that end alike, which must bear out a find.
    """

    measure: str
    object_number: Ints
    values: Floats
    is_censored: Flags
    weights: Floats
    factors: list[Factor]
    controls: list[Factor] = field(default_factory=list)
    power: float = 1
    status: str | None = None
    by_ending: "Comparison | None" = None


def comparisons(holdings: pd.DataFrame, factors: list[Factor]) -> Iterator[Comparison]:
    """All those of one process. `holdings` is int_driver_holdings, numbered from 0 in order."""
    holdings = holdings.assign(
        object_number=pd.factorize(holdings["object_key"])[0],
        row=holdings.index,
        is_new_stay=~holdings.duplicated(["object_key", "step"]),
    )
    stays = holdings[holdings["is_new_stay"]]
    objects = stays.drop_duplicates("object_number")
    yield from _waits(holdings, factors)

    at_start = [_first_known(factor, holdings) for factor in factors]
    timed = [factor for factor in at_start if factor.name != ACTOR or _keep_their_actor(holdings)]
    # Recent periods hold only the objects that were quick to show their outcome.
    finished = _finished_cycles(objects, [factor for factor in timed if factor.name != PERIOD])
    has_endings = objects["ending_status"].nunique() > 1
    yield replace(_cycles(objects, timed), by_ending=finished if has_endings else None)
    yield _detours(stays, finished)
    untimed = [factor for factor in at_start if factor.name != PERIOD]
    yield _shares("rework", stays, stays.duplicated(["object_number", "status"]), untimed)
    yield _shares("success", stays, stays["is_success"], untimed)


def _waits(holdings: pd.DataFrame, factors: list[Factor]) -> Iterator[Comparison]:
    """Whole stays for most factors, and holdings for the actor, who gets only its own part."""
    holdings = holdings[holdings["is_timed"] & ~holdings["is_ending"]]
    by_status = holdings.groupby("status")
    for status in by_status["seconds"].sum().nlargest(_MOST_STATUSES).index:
        parts = by_status.get_group(status)
        if parts["is_new_stay"].all():
            yield _wait_comparison(status, parts, factors, controls=[])
            continue
        actors = [factor for factor in factors if factor.name == ACTOR]
        others = [factor for factor in factors if factor.name != ACTOR]
        yield _wait_comparison(status, _whole_stays(parts), others, controls=actors)
        yield _wait_comparison(status, parts, actors, controls=others)


def _whole_stays(parts: pd.DataFrame) -> pd.DataFrame:
    """Each stay under the row of its longest holding."""
    by_stay = parts.groupby(parts["is_new_stay"].cumsum())
    return parts.loc[by_stay["seconds"].idxmax()].assign(
        seconds=by_stay["seconds"].sum().to_numpy(),
        is_censored=by_stay["is_censored"].any().to_numpy(),
        is_current=by_stay["is_current"].any().to_numpy(),
    )


def _wait_comparison(
    status: str, rows: pd.DataFrame, factors: list[Factor], *, controls: list[Factor]
) -> Comparison:
    """As in the bottleneck, an open stay counts as far as it is likely to end."""
    return Comparison(
        "wait",
        rows["object_number"].to_numpy(),
        rows["seconds"].to_numpy(),
        rows["is_censored"].to_numpy(bool),
        1 - np.where(rows["is_current"], rows["stuck_probability"], 0),
        _taken(factors, rows["row"]),
        _taken(controls, rows["row"]),
        _WAIT_POWER,
        status,
    )


def _cycles(objects: pd.DataFrame, factors: list[Factor]) -> Comparison:
    rows = objects.dropna(subset="cycle_seconds")
    return Comparison(
        "cycle",
        rows["object_number"].to_numpy(),
        rows["cycle_seconds"].to_numpy(),
        rows["ending_status"].isna().to_numpy(),
        1 - rows["stuck_probability"].to_numpy(),
        _taken(factors, rows["object_number"]),
        power=_WAIT_POWER,
    )


def _finished_cycles(objects: pd.DataFrame, factors: list[Factor]) -> Comparison:
    """The cycles of finished objects with their ending held equal, since some endings come sooner."""
    timed = objects.dropna(subset="cycle_seconds")
    is_finished = timed["ending_status"].notna()
    rows, others = timed[is_finished], timed[~is_finished]
    seconds = rows["cycle_seconds"].to_numpy()
    weights = with_the_undecided(
        seconds, np.ones(len(rows)), others["cycle_seconds"], 1 - others["stuck_probability"]
    )
    return Comparison(
        "cycle",
        rows["object_number"].to_numpy(),
        seconds,
        np.zeros(len(rows), bool),
        weights,
        _taken(factors, rows["object_number"]),
        [Factor.of_texts("ending", rows["ending_status"])],
        _WAIT_POWER,
    )


def _detours(stays: pd.DataFrame, finished: Comparison) -> Comparison:
    """Plain means of finished objects' cycles, as only their whole path is known."""
    [endings] = finished.controls
    visits = stays[~stays["is_ending"] & stays["object_number"].isin(finished.object_number)]
    visits = visits.drop_duplicates(["object_number", "status"])
    ending = endings.codes[np.searchsorted(finished.object_number, visits["object_number"])]
    alike_count = visits.groupby(["status", ending])["step"].transform("size")
    share = alike_count / np.bincount(endings.codes)[ending]
    by_status = share.groupby(visits["status"]).agg(["mean", "size"])
    statuses = by_status["size"][by_status["mean"] < _MOST_DETOUR_SHARE].nlargest(_MOST_DETOURS)

    detours = []
    for status in statuses.index:
        visitors = visits["object_number"][visits["status"] == status]
        codes = np.isin(finished.object_number, visitors).astype(np.int64)
        detours.append(Factor(DETOUR, pd.Index([None, status]), codes))
    return replace(finished, factors=detours, controls=[*finished.factors, endings], power=1)


def _shares(
    measure: str, stays: pd.DataFrame, is_hit: pd.Series, factors: list[Factor]
) -> Comparison:
    """The share of objects that ever have such a stay, among those for which that is decided.

    It is decided by the first such stay, or by the last of an object that has finished or is stuck.
    """
    hits = stays[is_hit].drop_duplicates("object_number")
    last_stays = stays.drop_duplicates("object_number", keep="last")
    others = last_stays[~last_stays["object_number"].isin(hits["object_number"])]
    is_miss = np.where(others["ending_status"].notna(), 1, others["stuck_probability"])
    object_number = np.append(hits["object_number"], others["object_number"])
    weights = with_the_undecided(
        np.append(hits["age_seconds"], others["age_seconds"]),
        np.append(np.ones(len(hits)), is_miss),
        others["followed_seconds"],
        1 - is_miss,
    )
    return Comparison(
        measure,
        object_number,
        np.append(np.ones(len(hits)), np.zeros(len(others))),
        np.zeros(len(weights), bool),
        weights,
        _taken(factors, object_number),
    )


def _first_known(factor: Factor, holdings: pd.DataFrame) -> Factor:
    """With a code for each object: that of its first row, or for the actor of its first owned one."""
    is_unknown = holdings["actor"].isna().to_numpy() & (factor.name == ACTOR)
    order = np.lexsort((is_unknown, holdings["object_number"]))
    firsts = np.unique(holdings["object_number"].to_numpy()[order], return_index=True)[1]
    return _taken([factor], order[firsts])[0]


def _keep_their_actor(holdings: pd.DataFrame) -> bool:
    actor_counts = holdings.groupby("object_number")["actor"].nunique()
    return bool((actor_counts <= 1).mean() >= _LEAST_KEPT_SHARE)


def _taken(factors: list[Factor], rows: pd.Series | Ints) -> list[Factor]:
    return [Factor(factor.name, factor.levels, factor.codes[rows]) for factor in factors]
