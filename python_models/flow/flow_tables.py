"""A discovered flow as tables. `edges` are the process's rows of fct_edges."""

import numpy as np
import pandas as pd
from scipy import special

from python_models.arrays import Ints, ratio, row_shares
from python_models.flow.discovery import Flow
from python_models.flow.edge_tables import EDGE
from python_models.flow.evidence import faintest_signal, signal_log_likelihood
from python_models.flow.grid import GridPosterior


def edge_table(flow: Flow, edges: pd.DataFrame) -> pd.DataFrame:
    """Each observed edge's probability, expected noise, and share of its status's real exits."""
    cells = _cells(flow, edges)
    count, noise, is_real = flow.observed[cells], flow.fit.noise[cells], flow.is_real[cells]
    excess = np.maximum(count - noise, 0.5)
    total = np.bincount(cells[0], excess * is_real, len(flow.statuses))[cells[0]]
    others = total - excess * is_real
    # Taking the noise away leaves its randomness behind, so the excess counts for less.
    worth = np.minimum(excess / count, 1)
    own, rest = worth * excess + 0.5, worth * others + 0.5
    probability = flow.fit.probability[cells]
    high = np.where(others > 0, special.betaincinv(own, rest, 0.95), 1)
    share = ratio(excess * is_real, total)
    return edges[[*EDGE, "transition_count"]].assign(
        real_probability=probability,
        is_real=is_real,
        expected_noise_count=noise,
        share=share,
        share_low=np.minimum(special.betaincinv(own, rest, 0.05) * (probability > 0.95), share),
        share_high=np.maximum(high * (probability > 0.05), share),
    )


def edge_posteriors(flow: Flow, edges: pd.DataFrame, *, grid_size: int) -> GridPosterior:
    """The posterior of each edge's rate per visit. "No edge" is the cell that touches zero."""
    fit, cells = flow.fit, _cells(flow, edges)
    count, noise, probability = flow.observed[cells], fit.noise[cells], fit.probability[cells]
    exposure = np.maximum(fit.exposure[cells], np.maximum(count - noise, 1))
    reach = 6 * np.sqrt(count + 1 + (fit.spread * noise) ** 2)
    faintest = faintest_signal(noise, fit.spread)
    low = np.where(probability > 0.9999, np.maximum(count - noise - reach, 0), 0) / exposure
    high = np.minimum((np.maximum(count - noise, faintest) + reach) / exposure, 1)
    width = ((high - low) / grid_size)[:, None]
    p = low[:, None] + width * (np.arange(grid_size) + 0.5)
    signal = p * exposure[:, None]
    band = np.clip(np.searchsorted(fit.bands, p) - 1, 0, len(fit.bands) - 2)
    log_prior = np.log(fit.priors[0, 1:] / np.diff(fit.bands))[band]
    is_faint = (signal < faintest[:, None]) | (p < fit.bands[0])
    # A status's visits are given, so an edge that takes most of them varies less than a Poisson.
    variance = np.clip(
        1 - (count - noise) / np.maximum(exposure / fit.rates.survival(len(fit.true))[cells], 1),
        0.01,
        1,
    )
    fits = signal_log_likelihood(count, noise, signal, fit.spread) / variance[:, None]
    fits += log_prior - 1e6 * is_faint
    absent = np.where(low == 0, 1 - probability, 0)
    posterior = special.softmax(fits, axis=1) * (1 - absent[:, None])
    posterior[:, 0] += absent
    return GridPosterior(p, np.broadcast_to(width, p.shape), posterior)


def status_table(flow: Flow) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "status": flow.statuses,
            "status_number": np.arange(1, len(flow.statuses) + 1),
            "is_initial": flow.is_initial,
            "is_terminal": flow.is_terminal,
            "is_late_ending": flow.is_late_ending,
            "ending_status": flow.statuses[flow.ending_name],
            "start_share": row_shares(flow.fit.true[-1, :-1]),
        }
    )


def noise_table(flow: Flow) -> pd.DataFrame:
    """One row of rates per true row, and the share of transitions that are noise."""
    rates, true = flow.fit.rates, flow.fit.true
    is_change = ~np.eye(len(flow.statuses), dtype=bool)
    changes = flow.observed[:-1, :-1] * is_change
    noise = np.where(flow.is_real, np.minimum(flow.fit.noise[:-1, :-1], changes), changes)
    row = {
        "substitution_rate": rates.substitution + rates.neighbour_substitution,
        "insertion_rate": (true * rates.insertion(len(true))).sum() / max(true[:-1].sum(), 1),
        "skip_rate": rates.skip,
        "noise_share": noise.sum() / max(changes.sum(), 1),
    }
    return pd.DataFrame([row])


def _cells(flow: Flow, edges: pd.DataFrame) -> tuple[Ints, Ints]:
    locate = flow.statuses.get_indexer
    return locate(edges["from_status"]), locate(edges["to_status"])
