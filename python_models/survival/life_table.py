"""Life tables with competing exits (Kaplan-Meier and Aalen-Johansen, on binned times)."""

import numpy as np
import pandas as pd

from python_models.arrays import Floats, ratio, row_shares
from python_models.survival.bins import (
    BIN_COUNT,
    LOWER,
    SHARP_BOUNDS,
    SHARP_PER_BIN,
    UPPER,
    quantile_seconds,
)

QUANTILES = (0.1, 0.5, 0.85, 0.9, 0.95)


def at_risk(moved: Floats, cut_off: Floats) -> Floats:
    """Stays that reach each bin (last axis). One that is cut off there counts for half."""
    return np.cumsum((moved + cut_off)[..., ::-1], axis=-1)[..., ::-1] - cut_off / 2


def exit_mass(moved: Floats, cut_off: Floats) -> Floats:
    """P(leaving by each exit in each bin), from counts (exits, bins) and open stays (bins,)."""
    hazard = ratio(moved, at_risk(moved.sum(axis=0), cut_off))
    return hazard * np.append(1, np.cumprod(1 - hazard.sum(axis=0))[:-1])


def wait_tables(waits: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """One status's waiting time by bin, and its quantiles: overall (to_status null) and by exit.

    `waits` has next_status (null while open), sharp_bin, min_seconds, max_seconds and stay_count. An exit's curve is of the
    stays that leave that way.
    """
    exits = pd.Index(sorted(waits["next_status"].dropna().unique()))
    counts = np.zeros((len(exits) + 1, len(SHARP_BOUNDS) - 1))
    cells = exits.get_indexer(waits["next_status"]), waits["sharp_bin"].to_numpy(int)
    np.add.at(counts, cells, waits["stay_count"].to_numpy())
    by_exit = exit_mass(counts[:-1], counts[-1])
    sharp = np.vstack([row_shares(by_exit), by_exit.sum(axis=0)])
    firsts = np.append(0, np.arange(1, counts.shape[1], SHARP_PER_BIN))
    mass, counts = (np.add.reduceat(each, firsts, axis=1) for each in (sharp, counts))
    moved = np.vstack([counts[:-1], counts[:-1].sum(axis=0)])
    still_open = np.vstack([np.zeros((len(exits), BIN_COUNT)), counts[-1]])
    names = np.array([*exits, None], dtype=object)
    curve, bin_ = np.nonzero(moved + still_open)
    bins = pd.DataFrame(
        {
            "to_status": names[curve],
            "from_seconds": LOWER[bin_],
            "to_seconds": UPPER[bin_],
            "moved_count": moved[curve, bin_],
            "open_count": still_open[curve, bin_],
            "probability": mass[curve, bin_],
            "survival": np.clip(1 - np.cumsum(mass, axis=1), 0, 1)[curve, bin_],
        }
    )
    ranges = waits.dropna(subset="next_status").groupby("sharp_bin")
    least, most = np.zeros(len(SHARP_BOUNDS)), np.full(len(SHARP_BOUNDS), np.inf)
    seen_bins = ranges.size().index.to_numpy(int)
    least[seen_bins], most[seen_bins] = ranges["min_seconds"].min(), ranges["max_seconds"].max()

    def seen(seconds: Floats) -> Floats:
        """Within what was seen in its bin, so that a wait of exactly five days stays exact."""
        own = np.searchsorted(SHARP_BOUNDS, seconds * (1 - 1e-12), side="right") - 1
        return np.clip(seconds, least[own], most[own])

    quantiles = pd.DataFrame(
        {"to_status": names, "moved_count": moved.sum(axis=1), "open_count": still_open.sum(axis=1)}
        | {
            f"p{100 * share:.0f}_seconds": seen(quantile_seconds(sharp, share, SHARP_BOUNDS))
            for share in QUANTILES
        }
    )
    return bins, quantiles
