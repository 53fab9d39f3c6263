"""One status's life table as two published tables: its curves, and their quantiles.

There is a curve for each exit, of the stays that leave that way, and a last one of all stays.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from python_models.arrays import Floats, row_shares
from python_models.survival.bins import (
    BIN_COUNT,
    LOWER,
    SHARP_BOUNDS,
    SHARP_PER_BIN,
    UPPER,
    quantile_seconds,
)
from python_models.survival.life_table import exit_mass

QUANTILES = (0.1, 0.5, 0.85, 0.9, 0.95)
_JUST_BELOW = 1 - 1e-12  # Keeps a quantile that lies on a bin's upper bound in that bin.


def wait_tables(waits: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The waiting time by bin, and its quantiles: by exit, and overall with to_status null.

    `waits` has next_status (null while open), sharp_bin, min_seconds, max_seconds and stay_count.
    """
    exits = pd.Index(sorted(waits["next_status"].dropna().unique()))
    sharp_counts = np.zeros((len(exits) + 1, len(SHARP_BOUNDS) - 1))
    exit_index = exits.get_indexer(waits["next_status"])  # Open stays get -1, the last row.
    sharp_bin = waits["sharp_bin"].to_numpy(int)
    np.add.at(sharp_counts, (exit_index, sharp_bin), waits["stay_count"].to_numpy())
    by_exit = exit_mass(sharp_counts[:-1], sharp_counts[-1])
    sharp_mass = np.vstack([row_shares(by_exit), by_exit.sum(axis=0)])

    counts = _in_ordinary_bins(sharp_counts)
    moved = np.vstack([counts[:-1], counts[:-1].sum(axis=0)])
    still_open = np.vstack([np.zeros((len(exits), BIN_COUNT)), counts[-1]])
    to_status = np.array([*exits, None], dtype=object)
    quantiles = {
        "to_status": to_status,
        "moved_count": moved.sum(axis=1),
        "open_count": still_open.sum(axis=1),
        **_quantile_columns(sharp_mass, waits),
    }
    curves = _curve_table(to_status, moved, still_open, _in_ordinary_bins(sharp_mass))
    return curves, pd.DataFrame(quantiles)


def _in_ordinary_bins(by_sharp_bin: Floats) -> Floats:
    first_sharp_bins = np.append(0, np.arange(1, by_sharp_bin.shape[1], SHARP_PER_BIN))
    return np.add.reduceat(by_sharp_bin, first_sharp_bins, axis=1)


def _curve_table(
    to_status: NDArray[np.object_], moved: Floats, still_open: Floats, mass: Floats
) -> pd.DataFrame:
    """A row for each curve and bin that holds a stay, from arrays (curves, bins)."""
    curves, bins = np.nonzero(moved + still_open)
    return pd.DataFrame(
        {
            "to_status": to_status[curves],
            "from_seconds": LOWER[bins],
            "to_seconds": UPPER[bins],
            "moved_count": moved[curves, bins],
            "open_count": still_open[curves, bins],
            "probability": mass[curves, bins],
            "survival": np.clip(1 - np.cumsum(mass, axis=1), 0, 1)[curves, bins],
        }
    )


def _quantile_columns(sharp_mass: Floats, waits: pd.DataFrame) -> dict[str, Floats]:
    """Each of QUANTILES for each curve, kept within the waits that were seen in its sharp bin.

    So a wait of exactly five days stays exact.
    """
    completed = waits.dropna(subset="next_status").groupby("sharp_bin")
    seen_bins = completed.size().index.to_numpy(int)
    shortest = np.zeros(len(SHARP_BOUNDS))
    shortest[seen_bins] = completed["min_seconds"].min()
    longest = np.full(len(SHARP_BOUNDS), np.inf)
    longest[seen_bins] = completed["max_seconds"].max()

    columns = {}
    for share in QUANTILES:
        seconds = quantile_seconds(sharp_mass, share, SHARP_BOUNDS)
        bins = np.searchsorted(SHARP_BOUNDS, seconds * _JUST_BELOW, side="right") - 1
        columns[f"p{100 * share:.0f}_seconds"] = np.clip(seconds, shortest[bins], longest[bins])
    return columns
