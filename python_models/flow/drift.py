"""Edges whose share or waiting time in the latest period differs from before.

Each period has its own life table: a stay counts in a period only for the ages that it passed
through then. So neither open stays nor a change in volume can pass for drift.
"""

import numpy as np
import pandas as pd
from scipy import special

from python_models.arrays import Floats, ratio, row_shares
from python_models.survival.bins import BIN_COUNT, MIDDLE, quantile_seconds

_DRAWS = 100
_LEAST_MOVES = 10
_PRIOR_CHANGE = 0.03
_CREDIBLE = 0.9
# For each measure: how large real changes are, and the smallest worth telling. Shares are compared
# as arcsine roots, where 0.1 is five points around one half, and waits as mean logs.
_SCALES = {"share": (0.4, 0.1), "median_seconds": (0.7, np.log(1.2))}
_FEWEST_POINTS = 0.03  # Near 0 and 1, a change of the arcsine root may be too small to show.
_LOG_MIDDLE = np.log1p(MIDDLE)


def status_drift(pieces: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """to_status, measure, before, latest, their counts and the verdict, for one status.

    `pieces` has is_latest, entry_bin, wait_bin, next_status (null if the stay outlasted the period)
    and stay_count.
    """
    exits = pd.Index(sorted(pieces["next_status"].dropna().unique()))
    periods = [pieces[pieces["is_latest"] == is_latest] for is_latest in (False, True)]
    counts = [
        period.groupby("next_status")["stay_count"].sum().reindex(exits, fill_value=0).to_numpy()
        for period in periods
    ]
    if min(count.sum() for count in counts) < _LEAST_MOVES:
        return pd.DataFrame()
    masses = [_exit_mass(period, exits, rng) for period in periods]
    shares = [row_shares(mass.sum(axis=-1)) for mass in masses]
    waits = [row_shares(mass) for mass in masses]
    compared = {
        "share": (
            [share[0] for share in shares],
            [2 * np.arcsin(np.sqrt(np.minimum(share, 1))) for share in shares],
            # No bootstrap moves a count of zero, but the arcsine root has this variance at least.
            sum(1 / count.sum() for count in counts),
            np.full(len(exits), len(exits) > 1),
        ),
        "median_seconds": (
            [quantile_seconds(wait[0], 0.5) for wait in waits],
            [wait @ _LOG_MIDDLE for wait in waits],
            ratio(waits[0][0] @ _LOG_MIDDLE**2 - (waits[0][0] @ _LOG_MIDDLE) ** 2, counts[1])
            + 1e-4,
            np.minimum(*counts) >= _LEAST_MOVES,
        ),
    }
    tables = []
    for measure, (values, draws, least_variance, is_shown) in compared.items():
        change = draws[1] - draws[0]
        usual, smallest = _SCALES[measure]
        probability = _changed(change[0], np.maximum(change.var(axis=0), least_variance), usual)
        if measure == "share":
            is_visible = np.abs(values[1] - values[0]) >= _FEWEST_POINTS
        else:
            is_visible = np.abs(np.log1p(values[1]) - np.log1p(values[0])) > smallest
        table = pd.DataFrame(
            {
                "to_status": exits,
                "measure": measure,
                "before_value": values[0],
                "latest_value": values[1],
                "before_count": counts[0],
                "latest_count": counts[1],
                "change_probability": probability,
                "is_drift": (probability > _CREDIBLE) & (np.abs(change[0]) > smallest) & is_visible,
            }
        )
        tables.append(table[is_shown])
    return pd.concat(tables, ignore_index=True)


def _exit_mass(pieces: pd.DataFrame, exits: pd.Index, rng: np.random.Generator) -> Floats:
    """P(exit, bin) of shape (draws, exits, bins): the estimate, then Bayesian bootstrap draws."""
    keys = ["entry_bin", "wait_bin", "next_status"]
    pieces = pieces.groupby(keys, dropna=False, as_index=False)["stay_count"].sum()
    counts = pieces["stay_count"].to_numpy(dtype=float)
    weights = np.vstack([counts, rng.gamma(counts, size=(_DRAWS, len(counts)))])
    entry, last = pieces["entry_bin"].to_numpy(), pieces["wait_bin"].to_numpy()
    outcome = exits.get_indexer(pieces["next_status"]) % (len(exits) + 1)
    entered = np.zeros((BIN_COUNT, len(weights)))
    np.add.at(entered, entry, weights.T)
    ended = np.zeros((len(exits) + 1, BIN_COUNT, len(weights)))
    np.add.at(ended, (outcome, last), weights.T)
    gone = ended.sum(axis=0)
    # Those that join or are cut off within a bin are at risk for half of it.
    halves = 0.5 * (entered + ended[-1]) * (np.arange(BIN_COUNT) > 0)[:, None]
    at_risk = np.cumsum(entered - gone, axis=0) + gone - halves
    hazard = ended[:-1] / (np.maximum(at_risk, gone - ended[-1]) + 0.5)
    surviving = np.cumprod(1 - hazard.sum(axis=0), axis=0)
    reaching = np.vstack([np.ones(len(weights)), surviving[:-1]])
    return np.moveaxis(hazard * reaching, -1, 0)


def _changed(change: Floats, variance: Floats, usual: float) -> Floats:
    """P(a real change), against none, for a normal estimate of it."""
    wider = variance + usual**2
    log_factor = 0.5 * (np.log(variance / wider) + change**2 * (1 / variance - 1 / wider))
    return special.expit(log_factor + special.logit(_PRIOR_CHANGE))
