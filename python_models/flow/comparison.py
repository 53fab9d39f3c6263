"""Whether two groups of objects take an edge more often, or wait longer for it, than chance allows.

A recent group's slow stays are still open, so its completed ones look too quick. Each completed
stay therefore stands for those like it that were cut off (inverse probability of censoring weights),
and both groups are followed for the same time. Shares are compared by Fisher's exact test and waits
by Mann and Whitney's, on Kish's effective counts, with Bonferroni's correction.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import stats

from python_models.arrays import Floats, tail_sums

_FALSE_MARK_CHANCE = 0.05  # That anything on a map of two like groups is marked.
_LEAST_FOLLOWED_SHARE = 0.1  # Stays are compared up to the length that this share could have shown.
_LEAST_RATIO = 1.05  # Among millions of objects, a smaller difference is beyond chance too.
_LEAST_SHARE_OF_MEAN_WAIT = 0.001  # Where waits take days, 3 seconds against 2 is no news.
_FEWEST_TIMED_MOVES = 5
_SIDES = ("a", "b")
_COLUMNS = [
    "from_status",
    "to_status",
    *(f"{name}_{side}" for name in ("count", "share", "wait") for side in _SIDES),
    "share_p",
    "wait_p",
]


def compare_edges(stays_a: pd.DataFrame, stays_b: pd.DataFrame) -> pd.DataFrame:
    """A row for each edge that either group took: its count, share of exits and median wait in each.

    Each table counts stays (`stay_count`) by `status`, `next_status` (null if it has not ended in a
    move) and `seconds` (null if unknown). `objects_per_visit` is the same within a status: one
    object's visits are taken to be no more evidence than one visit.
    """
    both = pd.concat([stays_a.assign(side="a"), stays_b.assign(side="b")], ignore_index=True)
    rows = [row for _, stays in both.groupby("status") for row in _exits(stays)]
    edges = pd.DataFrame(rows, columns=_COLUMNS).astype(dict.fromkeys(_COLUMNS[4:], float))
    test_count = max(edges[["share_p", "wait_p"]].notna().sum(axis=None), 1)
    moves = both[both["next_status"].notna() & both["seconds"].notna()]
    mean_wait = (moves["seconds"] * moves["stay_count"]).sum() / max(moves["stay_count"].sum(), 1)
    for measure, least_gap in (("share", 0), ("wait", _LEAST_SHARE_OF_MEAN_WAIT * mean_wait)):
        values = edges[[f"{measure}_{side}" for side in _SIDES]]
        higher, lower = values.max(axis=1), values.min(axis=1)
        is_large = (higher > _LEAST_RATIO * lower) & (higher - lower > least_gap)
        is_beyond_chance = edges.pop(f"{measure}_p") < _FALSE_MARK_CHANCE / test_count
        edges[f"is_{measure}_different"] = is_large & is_beyond_chance
    return edges


def _exits(stays: pd.DataFrame) -> Iterator[dict[str, object]]:
    """The rows for the edges out of one status."""
    timed = stays.dropna(subset="seconds")
    weighed = [_with_weights(timed[timed["side"] == side]) for side in _SIDES]
    horizon = min(_longest_followed(side) for side in weighed)
    moves = [side[side["next_status"].notna() & (side["seconds"] <= horizon)] for side in weighed]
    exit_counts = np.array([_effective_count(side) for side in moves])
    has_choice = stays["next_status"].nunique() > 1

    for to_status, edge in stays.groupby("next_status"):
        taken = [side[side["next_status"] == to_status] for side in moves]
        row = {"from_status": stays["status"].iloc[0], "to_status": to_status}
        shares = np.full(2, np.nan)
        for index, side in enumerate(_SIDES):
            if len(moves[index]):
                shares[index] = taken[index]["mass"].sum() / moves[index]["mass"].sum()
            row[f"count_{side}"] = edge.loc[edge["side"] == side, "stay_count"].sum()
            row[f"share_{side}"], row[f"wait_{side}"] = shares[index], _median(taken[index])
        if has_choice and np.all(exit_counts > 0):
            row["share_p"] = _share_p_value(shares, exit_counts)
        yield row | {"wait_p": _wait_p_value(*taken)}


def _with_weights(stays: pd.DataFrame) -> pd.DataFrame:
    """In order of length, with the Kaplan-Meier share of stays that were not cut off before each."""
    # Of stays of one length, those that moved come first: they were seen to the end.
    stays = stays.assign(is_cut_off=stays["next_status"].isna())
    stays = stays.sort_values(["seconds", "is_cut_off"])
    counts = stays["stay_count"].to_numpy(float)
    followed_after = np.cumprod(1 - counts * stays["is_cut_off"].to_numpy() / tail_sums(counts))
    followed = np.append(1, followed_after)[:-1]
    return stays.assign(followed_after=followed_after, weight=1 / followed, mass=counts / followed)


def _longest_followed(stays: pd.DataFrame) -> float:
    lost = stays.loc[stays["followed_after"] < _LEAST_FOLLOWED_SHARE, "seconds"]
    return lost.iloc[0] if len(lost) else np.inf


def _effective_count(moves: pd.DataFrame) -> float:
    if moves.empty:
        return 0
    kish_count = moves["mass"].sum() ** 2 / (moves["mass"] * moves["weight"]).sum()
    return kish_count * moves["objects_per_visit"].iloc[0]


def _median(moves: pd.DataFrame) -> float:
    """Halfway between the two middle waits, if there are two."""
    if moves.empty:
        return np.nan
    below = moves["mass"].cumsum().to_numpy()
    middle = [below.searchsorted(below[-1] / 2, side) for side in ("left", "right")]
    return moves["seconds"].to_numpy()[middle].mean()


def _share_p_value(shares: Floats, counts: Floats) -> float:
    taken, others = np.round(shares * counts), np.round((1 - shares) * counts)
    law = stats.hypergeom(taken.sum() + others.sum(), taken.sum(), taken[0] + others[0])
    return 2 * min(law.cdf(taken[0]), law.sf(taken[0] - 1))


def _wait_p_value(moves_a: pd.DataFrame, moves_b: pd.DataFrame) -> float:
    count_a, count_b = _effective_count(moves_a), _effective_count(moves_b)
    if min(count_a, count_b) < _FEWEST_TIMED_MOVES:
        return np.nan
    below_b = np.append(0, moves_b["mass"].cumsum()) / moves_b["mass"].sum()
    shorter, not_longer = (
        below_b[moves_b["seconds"].searchsorted(moves_a["seconds"], side)]
        for side in ("left", "right")
    )
    a_is_longer = np.average((shorter + not_longer) / 2, weights=moves_a["mass"])
    deviation = np.sqrt((count_a + count_b + 1) / (12 * count_a * count_b))
    return 2 * stats.norm.sf(abs(a_is_longer - 0.5) / deviation)
