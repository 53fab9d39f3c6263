"""The whole posterior of each edge's rate under the model of errors, by grid approximation.

The rate is per visit to the edge's from-status. The prior is that of `evidence.py`.
"""

import numpy as np
import pandas as pd
from scipy import special

from python_models.arrays import Floats
from python_models.flow.discovery import Flow
from python_models.flow.evidence import faintest_signal, signal_log_likelihood
from python_models.flow.grid import GridPosterior
from python_models.flow.noise_em import EDGE_ROLE, NoiseFit

# A grid reaches this many standard deviations each way. More would spend cells on empty tails.
_REACH_DEVIATIONS = 6
# Only the grid of an edge this probable may start above zero, and so leave out "no edge".
_CERTAIN = 0.9999
_LEAST_VARIANCE_RATIO = 0.01  # Keeps some width in the posterior of a status's only exit.
_RULED_OUT = 1e6  # In nats. It is finite, so that a grid with every cell ruled out still sums to 1.


def edge_posteriors(flow: Flow, edges: pd.DataFrame, *, grid_size: int) -> GridPosterior:
    """A posterior for each from_status and to_status. "No edge" is the cell that touches zero."""
    fit = flow.fit
    cells = flow.cells(edges)
    count = flow.observed[cells]
    noise = fit.noise[cells]
    probability = fit.probability[cells]
    exposure = np.maximum(fit.exposure[cells], np.maximum(count - noise, 1))

    least_signal, most_signal = _signal_range(count, noise, probability, fit.spread)
    low = least_signal / exposure
    high = np.minimum(most_signal / exposure, 1)
    width = ((high - low) / grid_size)[:, None]
    rate = low[:, None] + width * (np.arange(grid_size) + 0.5)
    signal = rate * exposure[:, None]

    # A status's visits are given, so an edge that takes most of them varies less than a Poisson:
    # by the factor 1 - rate, as a binomial does.
    visits = np.maximum(exposure / fit.rates.untouched(len(fit.true), *cells), 1)
    variance_ratio = np.clip(1 - (count - noise) / visits, _LEAST_VARIANCE_RATIO, 1)
    log_density = signal_log_likelihood(count, noise, signal, fit.spread) / variance_ratio[:, None]
    log_density += _log_prior(fit, rate, signal, noise)

    no_edge = np.where(low == 0, 1 - probability, 0)
    posterior = special.softmax(log_density, axis=1) * (1 - no_edge[:, None])
    posterior[:, 0] += no_edge
    return GridPosterior(rate, np.broadcast_to(width, rate.shape), posterior)


def _signal_range(
    count: Floats, noise: Floats, probability: Floats, spread: float
) -> tuple[Floats, Floats]:
    """The fewest and the most real transitions that each edge's grid must cover."""
    reach = _REACH_DEVIATIONS * np.sqrt(count + 1 + (spread * noise) ** 2)
    least = np.where(probability > _CERTAIN, np.maximum(count - noise - reach, 0), 0)
    most = np.maximum(count - noise, faintest_signal(noise, spread)) + reach
    return least, most


def _log_prior(fit: NoiseFit, rate: Floats, signal: Floats, noise: Floats) -> Floats:
    """The log prior density of each `rate` (edges, points), given that the edge can be seen."""
    band = np.clip(np.searchsorted(fit.bands, rate) - 1, 0, len(fit.bands) - 2)
    log_density = np.log(fit.priors[EDGE_ROLE, 1:] / np.diff(fit.bands))[band]
    is_faint = (signal < faintest_signal(noise, fit.spread)[:, None]) | (rate < fit.bands[0])
    return np.where(is_faint, log_density - _RULED_OUT, log_density)
