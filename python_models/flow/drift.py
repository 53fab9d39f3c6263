"""Edges whose share or waiting time in the latest period differs from before.

Each period has its own competing-risks life table with delayed entry (Aalen-Johansen): a stay
counts in a period only for the ages that it passed through then. So neither open stays nor a change
in volume can pass for drift. A Bayesian bootstrap gives the variance of each difference, and a
Bayes factor between two normal distributions gives the chance that it is real.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from python_models.arrays import Flags, Floats, Ints, ratio, row_shares
from python_models.survival.bins import BIN_COUNT, MIDDLE, quantile_seconds

_DRAWS = 100  # They give a standard error to within about 7%; more cost time.
_LEAST_MOVES = 10  # In each period. With fewer, the normal approximation is too rough.
# The prior chance that a measure has changed, and the posterior chance from which it is flagged.
# Both trade missed changes against false alarms.
_PRIOR_CHANGE = 0.03
_CREDIBLE = 0.9

# For each measure: the standard deviation of real changes, and the smallest worth telling.
# Shares are compared as arcsine roots, where 0.1 is five points around one half.
_USUAL_SHARE_CHANGE, _SMALLEST_SHARE_CHANGE = 0.4, 0.1
_SMALLEST_SHARE_GAP = 0.03  # Near 0 and 1, a change of the arcsine root may be too small to show.
# Waits are compared as mean logs, where 0.7 is a doubling.
_USUAL_WAIT_CHANGE, _SMALLEST_WAIT_CHANGE = 0.7, np.log(1.2)
_LEAST_WAIT_VARIANCE = 1e-4  # Waits that a timer sets fall in one bin, and would have none.

_EXTRA_AT_RISK = 0.5  # Keeps a hazard defined where none are at risk, and below 1 where few are.
_LOG_MIDDLE = np.log1p(MIDDLE)


@dataclass(frozen=True)
class _Period:
    """One status's exits in one period. Draw 0 is the estimate, and the rest are the bootstrap's.

    Attributes:
        counts: The moves to each exit.
        shares: The chance of each exit, as (draws, exits).
        waits: The distribution of the wait before each exit, as (draws, exits, bins).
    """

    counts: Ints
    shares: Floats
    waits: Floats


def edge_drift(wait_counts: pd.DataFrame, flow_edges: pd.DataFrame) -> list[pd.DataFrame]:
    """`status_drift` for each process and from_status.

    Stays whose start is unknown, or that ended along an edge that is not real, are left out.
    """
    real_edges = pd.MultiIndex.from_frame(
        flow_edges.loc[flow_edges["is_real"], ["process", "from_status", "to_status"]]
    )
    edges = pd.MultiIndex.from_frame(wait_counts[["process", "status", "next_status"]])
    is_usable = wait_counts["next_status"].isna() | edges.isin(real_edges)
    pieces = wait_counts[is_usable & wait_counts["is_start_known"]]
    tables = []
    for (process, status), status_pieces in pieces.groupby(["process", "status"]):
        # Each status has its own generator, so that its result does not depend on the others.
        table = status_drift(status_pieces, np.random.default_rng(0))
        tables.append(table.assign(process=process, from_status=status))
    return tables


def status_drift(pieces: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """For one status: a row per exit and measure, with both periods' values and the verdict.

    A piece is the part of a stay that lies in one period. `pieces` counts them by is_latest,
    entry_bin, wait_bin and next_status (null if the stay outlasted the period) in stay_count.
    """
    exits = pd.Index(sorted(pieces["next_status"].dropna().unique()))
    periods = [pieces[~pieces["is_latest"]], pieces[pieces["is_latest"]]]
    if min(_exit_counts(period, exits).sum() for period in periods) < _LEAST_MOVES:
        return pd.DataFrame()
    before, latest = (_estimate(period, exits, rng) for period in periods)
    edges = pd.DataFrame(
        {"to_status": exits, "before_count": before.counts, "latest_count": latest.counts}
    )
    tables = []
    if len(exits) > 1:  # A sole exit's share cannot change.
        tables.append(edges.assign(measure="share", **_share_drift(before, latest)))
    waits = edges.assign(measure="median_seconds", **_wait_drift(before, latest))
    tables.append(waits[np.minimum(before.counts, latest.counts) >= _LEAST_MOVES])
    return pd.concat(tables, ignore_index=True)


def _share_drift(before: _Period, latest: _Period) -> dict[str, Floats | Flags]:
    """The values and verdicts of the exits' shares."""
    change = _arcsine_root(latest.shares) - _arcsine_root(before.shares)
    # No bootstrap moves a count of zero, but the arcsine root has this variance at least.
    least_variance = 1 / before.counts.sum() + 1 / latest.counts.sum()
    probability = _change_probability(change, least_variance, _USUAL_SHARE_CHANGE)
    is_large = np.abs(change[0]) > _SMALLEST_SHARE_CHANGE
    is_visible = np.abs(latest.shares[0] - before.shares[0]) >= _SMALLEST_SHARE_GAP
    return {
        "before_value": before.shares[0],
        "latest_value": latest.shares[0],
        "change_probability": probability,
        "is_drift": (probability > _CREDIBLE) & is_large & is_visible,
    }


def _wait_drift(before: _Period, latest: _Period) -> dict[str, Floats | Flags]:
    """The values and verdicts of the waits. The test is on mean logs, but medians are shown."""
    change = latest.waits @ _LOG_MIDDLE - before.waits @ _LOG_MIDDLE
    # A few latest waits may agree by chance, so they are taken to vary as the earlier ones did.
    log_variance = before.waits[0] @ _LOG_MIDDLE**2 - (before.waits[0] @ _LOG_MIDDLE) ** 2
    least_variance = ratio(log_variance, latest.counts) + _LEAST_WAIT_VARIANCE
    probability = _change_probability(change, least_variance, _USUAL_WAIT_CHANGE)
    before_median = quantile_seconds(before.waits[0], 0.5)
    latest_median = quantile_seconds(latest.waits[0], 0.5)
    is_large = np.abs(change[0]) > _SMALLEST_WAIT_CHANGE
    is_visible = np.abs(np.log1p(latest_median) - np.log1p(before_median)) > _SMALLEST_WAIT_CHANGE
    return {
        "before_value": before_median,
        "latest_value": latest_median,
        "change_probability": probability,
        "is_drift": (probability > _CREDIBLE) & is_large & is_visible,
    }


def _arcsine_root(shares: Floats) -> Floats:
    """The scale on which a share of n trials has the variance 1 / n, whatever its size."""
    return 2 * np.arcsin(np.sqrt(np.minimum(shares, 1)))


def _change_probability(change: Floats, least_variance: Floats, usual_change: float) -> Floats:
    """P(a real change), from its estimate and bootstrap draws as (draws, exits)."""
    variance = np.maximum(change.var(axis=0), least_variance)
    variance_if_real = variance + usual_change**2
    log_bayes_factor = 0.5 * (
        np.log(variance / variance_if_real) + change[0] ** 2 * (1 / variance - 1 / variance_if_real)
    )
    return special.expit(log_bayes_factor + special.logit(_PRIOR_CHANGE))


def _exit_counts(pieces: pd.DataFrame, exits: pd.Index) -> Ints:
    return pieces.groupby("next_status")["stay_count"].sum().reindex(exits, fill_value=0).to_numpy()


def _estimate(pieces: pd.DataFrame, exits: pd.Index, rng: np.random.Generator) -> _Period:
    """One period's life table, from the pieces as counted and as reweighted by each draw."""
    keys = ["entry_bin", "wait_bin", "next_status"]
    pieces = pieces.groupby(keys, dropna=False, as_index=False)["stay_count"].sum()
    counts = pieces["stay_count"].to_numpy(dtype=float)
    weights = np.vstack([counts, rng.gamma(counts, size=(_DRAWS, len(counts)))])

    entered = np.zeros((BIN_COUNT, len(weights)))
    np.add.at(entered, pieces["entry_bin"].to_numpy(), weights.T)
    outcome = exits.get_indexer(pieces["next_status"])  # -1, the last, for a censored piece.
    ended = np.zeros((len(exits) + 1, BIN_COUNT, len(weights)))
    np.add.at(ended, (outcome, pieces["wait_bin"].to_numpy()), weights.T)

    mass = _exit_mass(entered, ended)
    return _Period(_exit_counts(pieces, exits), row_shares(mass.sum(axis=-1)), row_shares(mass))


def _exit_mass(entered: Floats, ended: Floats) -> Floats:
    """P(exit, bin) as (draws, exits, bins).

    `entered` is (bins, draws), and `ended` is (exits + 1, bins, draws) with the censored last.
    """
    moved, censored = ended[:-1], ended[-1]
    gone = ended.sum(axis=0)
    # The actuarial rule: those that join or are censored within a bin are at risk for half of it.
    half_absent = 0.5 * (entered + censored)
    half_absent[0] = 0  # Those in the first bin are there from the start.
    at_risk = np.cumsum(entered - gone, axis=0) + gone - half_absent
    hazard = moved / (np.maximum(at_risk, gone - censored) + _EXTRA_AT_RISK)
    surviving = np.cumprod(1 - hazard.sum(axis=0), axis=0)
    reaching = np.vstack([np.ones(entered.shape[1]), surviving[:-1]])
    return np.moveaxis(hazard * reaching, -1, 0)
