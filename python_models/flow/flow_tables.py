"""A discovered flow as tables. `edges` are the process's rows of fct_edges."""

import numpy as np
import pandas as pd

from python_models.arrays import Floats, ratio, row_shares
from python_models.bounds import HIGH_SHARE, LOW_SHARE, share_bounds
from python_models.flow.discovery import Flow
from python_models.flow.edge_rates import edge_posteriors
from python_models.flow.edge_tables import EDGE_KEY, posterior_table, score_table
from python_models.flow.noise import every_cell

_METHOD = "noise_aware"
_LEAST_SIGNAL = 0.5  # An edge kept as a bridge gets a share, even if noise could explain it all.


def verdict_tables(
    flow: Flow, edges: pd.DataFrame, posterior_edges: pd.DataFrame, *, grid_size: int
) -> dict[str, pd.DataFrame]:
    """The verdicts on `edges`, also in the long form that sets them beside the threshold rules'.

    Only the `posterior_edges` get their whole posterior.
    """
    judged = edge_table(flow, edges)
    probability = judged["real_probability"].to_numpy()
    grid = edge_posteriors(flow, posterior_edges, grid_size=grid_size)
    return {
        "flow_edges": judged,
        "noise_scores": score_table(edges, _METHOD, probability, judged["is_real"].to_numpy()),
        "noise_posteriors": posterior_table(posterior_edges, _METHOD, grid),
    }


def edge_table(flow: Flow, edges: pd.DataFrame) -> pd.DataFrame:
    """Each observed edge's probability, expected noise, and share of its status's real exits."""
    cells = flow.cells(edges)
    from_status = cells[0]
    count = flow.observed[cells]
    noise = flow.fit.noise[cells]
    probability = flow.fit.probability[cells]
    is_real = flow.is_real[cells]

    signal = np.maximum(count - noise, _LEAST_SIGNAL)
    real_signal = np.where(is_real, signal, 0)
    status_signal = np.bincount(from_status, real_signal, len(flow.statuses))[from_status]
    share = ratio(real_signal, status_signal)
    low, high = _share_interval(count, signal, status_signal - real_signal, probability)
    return edges[[*EDGE_KEY, "transition_count"]].assign(
        real_probability=probability,
        is_real=is_real,
        expected_noise_count=noise,
        share=share,
        share_low=np.minimum(low, share),
        share_high=np.maximum(high, share),
    )


def status_table(flow: Flow) -> pd.DataFrame:
    """Each status's roles, and the share of objects that truly start in it."""
    return pd.DataFrame(
        {
            "status": flow.statuses,
            "status_number": np.arange(1, len(flow.statuses) + 1),
            "is_initial": flow.is_initial,
            "is_terminal": flow.is_terminal,
            "is_late_ending": flow.is_late_ending,
            "ending_status": flow.statuses[flow.reported_as],
            "start_share": row_shares(flow.fit.true[-1, :-1]),
        }
    )


def noise_table(flow: Flow) -> pd.DataFrame:
    """One row: the error rates per true row, and the share of transitions that are noise."""
    rates = flow.fit.rates
    true = flow.fit.true
    inserted_count = (true * rates.insertion(*every_cell(len(true)))).sum()
    changes = flow.observed[:-1, :-1] * ~np.eye(len(flow.statuses), dtype=bool)
    noise = np.where(flow.is_real, np.minimum(flow.fit.noise[:-1, :-1], changes), changes)
    row = {
        "substitution_rate": rates.substitution + rates.neighbour_substitution,
        "insertion_rate": inserted_count / max(true[:-1].sum(), 1),
        "skip_rate": rates.skip,
        "noise_share": noise.sum() / max(changes.sum(), 1),
    }
    return pd.DataFrame([row])


def _share_interval(
    count: Floats, signal: Floats, other_signal: Floats, probability: Floats
) -> tuple[Floats, Floats]:
    """The Jeffreys interval of an edge's `signal` against that of its status's other real exits.

    A bound is zero where the chance of there being no edge reaches that bound's quantile.
    """
    # Taking the noise away leaves its randomness behind, so the signal counts for less.
    weight = np.minimum(signal / count, 1)
    low, high = share_bounds(weight * signal, weight * other_signal)
    high = np.where(other_signal > 0, high, 1)
    return np.where(probability > HIGH_SHARE, low, 0), np.where(probability > LOW_SHARE, high, 0)
