"""Whether two groups of objects take an edge more often, or wait longer for it, than chance allows.

A recent group's slow stays are still open, so its completed ones look too quick. Each completed
stay therefore stands for those like it that were cut off (inverse probability of censoring weights),
and both groups are followed for the same time. Shares are compared by Fisher's exact test and waits
by Mann and Whitney's, on Kish's effective counts, with Bonferroni's correction.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from python_models.arrays import Flags, Floats, Ints, tail_sums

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


@dataclass(frozen=True)
class _Moves:
    """Completed stays, from the shortest. Each row's stays have a weight, and together its mass."""

    seconds: Floats
    exit_codes: Ints
    masses: Floats
    weights: Floats
    objects_per_visit: float

    def where(self, is_kept: Flags) -> "_Moves":
        seconds, codes = self.seconds[is_kept], self.exit_codes[is_kept]
        masses, weights = self.masses[is_kept], self.weights[is_kept]
        return _Moves(seconds, codes, masses, weights, self.objects_per_visit)

    def share_of(self, whole: "_Moves") -> float:
        return self.masses.sum() / whole.masses.sum() if len(whole.masses) else np.nan

    @property
    def effective_count(self) -> float:
        if not len(self.masses):
            return 0
        return self.masses.sum() ** 2 / (self.masses * self.weights).sum() * self.objects_per_visit

    @property
    def median(self) -> float:
        """Halfway between the two middle waits, if there are two."""
        if not len(self.masses):
            return np.nan
        below = self.masses.cumsum()
        half = below[-1] / 2
        return (self.seconds[below >= half][0] + self.seconds[below > half][0]) / 2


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


def _exits(stays: pd.DataFrame) -> Iterator[tuple[object, ...]]:
    """The rows for the edges out of one status, with `_COLUMNS`."""
    exit_codes, next_statuses = pd.factorize(stays["next_status"], sort=True)
    stays = stays.assign(exit_code=exit_codes)
    sides = [stays[stays["side"] == side] for side in _SIDES]
    (all_a, horizon_a), (all_b, horizon_b) = map(_weighed_moves, sides)
    moves = [side.where(side.seconds <= min(horizon_a, horizon_b)) for side in (all_a, all_b)]
    exit_counts = np.array([side.effective_count for side in moves])
    has_choice = len(next_statuses) > 1 and np.all(exit_counts > 0)
    counts = [side.groupby("exit_code")["stay_count"].sum().to_dict() for side in sides]
    status = stays["status"].iloc[0]

    for code, to_status in enumerate(next_statuses):
        taken = [side.where(side.exit_codes == code) for side in moves]
        shares = np.array([part.share_of(side) for part, side in zip(taken, moves, strict=True)])
        yield (
            status,
            to_status,
            *(side.get(code, 0) for side in counts),
            *shares,
            *(part.median for part in taken),
            _share_p_value(shares, exit_counts) if has_choice else np.nan,
            _wait_p_value(*taken),
        )


def _weighed_moves(stays: pd.DataFrame) -> tuple[_Moves, float]:
    """One side's moves out of a status, and the longest time for which enough stays were followed."""
    # Of stays of one length, those that moved come first: they were seen to the end.
    timed = stays.dropna(subset="seconds")
    timed = timed.sort_values(["seconds", "exit_code"], ascending=[True, False])
    seconds, counts, codes = (
        timed[name].to_numpy() for name in ("seconds", "stay_count", "exit_code")
    )
    is_cut_off = codes < 0
    followed_after = np.cumprod(1 - counts * is_cut_off / tail_sums(counts))  # Kaplan-Meier.
    weights = 1 / np.append(1, followed_after)[:-1]
    lost_seconds = seconds[followed_after < _LEAST_FOLLOWED_SHARE]
    objects_per_visit = stays["objects_per_visit"].max()
    moves = _Moves(seconds, codes, counts * weights, weights, objects_per_visit)
    return moves.where(~is_cut_off), lost_seconds[0] if len(lost_seconds) else np.inf


def _share_p_value(shares: Floats, counts: Floats) -> float:
    taken, others = np.round(shares * counts), np.round((1 - shares) * counts)
    law = (taken.sum() + others.sum(), taken.sum(), taken[0] + others[0])
    return 2 * min(stats.hypergeom.cdf(taken[0], *law), stats.hypergeom.sf(taken[0] - 1, *law))


def _wait_p_value(moves_a: _Moves, moves_b: _Moves) -> float:
    count_a, count_b = moves_a.effective_count, moves_b.effective_count
    if min(count_a, count_b) < _FEWEST_TIMED_MOVES:
        return np.nan
    below_b = np.append(0, moves_b.masses.cumsum()) / moves_b.masses.sum()
    shorter = below_b[np.searchsorted(moves_b.seconds, moves_a.seconds, "left")]
    not_longer = below_b[np.searchsorted(moves_b.seconds, moves_a.seconds, "right")]
    a_is_longer = np.average((shorter + not_longer) / 2, weights=moves_a.masses)
    deviation = np.sqrt((count_a + count_b + 1) / (12 * count_a * count_b))
    return 2 * stats.norm.sf(abs(a_is_longer - 0.5) / deviation)
