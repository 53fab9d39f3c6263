"""Whether noise alone explains a count.

Without an edge a count is Poisson(noise). With one it is Poisson(noise + rate * exposure). The
rate's prior is flat within each of a few log-spaced bands, so the average over it is a difference
of incomplete gamma functions, exact at any size of log.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from python_models.arrays import Floats, row_shares

# An edge fainter than this many standard deviations of its noise cannot be told from no edge, and
# counts as none. Otherwise the prior alone would vouch for edges in logs that have many rare ones.
_FAINTEST = 3.0
_TINY = 1e-300


@dataclass(frozen=True)
class Evidence:
    """Log-likelihoods of each count under no edge (cells,) and each band of rates (cells, bands).

    `too_faint` is the part of each band that counts as no edge.
    """

    absent: Floats
    by_band: Floats
    too_faint: Floats

    def weigh(self, prior: Floats) -> tuple[Floats, Floats, Floats]:
        """For a prior over [no edge, *bands]: P(edge), the posterior and the log evidence."""
        top = np.maximum(self.absent, self.by_band.max(axis=1))[:, None]
        unseen = np.exp(self.absent[:, None] - top) * prior
        seen = np.exp(self.by_band - top) * prior[:, 1:]
        joint = np.column_stack([unseen[:, 0], seen + unseen[:, 1:] * self.too_faint])
        total = joint.sum(axis=1)
        probability = np.minimum(seen.sum(axis=1) / total, 1)
        return probability, row_shares(joint), top[:, 0] + np.log(total)


def rate_bands(largest_exposure: float) -> Floats:
    """Bounds from a rate that the busiest status would show about once, up to 1."""
    halves_of_decades = max(2, int(np.ceil(2 * np.log10(max(largest_exposure, 1)))))
    return 10 ** (np.arange(-halves_of_decades, 1) / 2)


def information(noise: Floats, spread: float) -> Floats:
    """What a count is worth, from 0 to 1, if its expected noise may be off by the share `spread`."""
    return 1 / (1 + spread**2 * noise)


def faintest_signal(noise: Floats, spread: float) -> Floats:
    return _FAINTEST * np.sqrt(noise / information(noise, spread))


def evidence(
    count: Floats, noise: Floats, exposure: Floats, *, bands: Floats, spread: float
) -> Evidence:
    worth = information(noise, spread)
    seen, background = worth * count, np.maximum(worth * noise, _TINY)
    # The top band runs past 1, since the exposure is itself an estimate.
    signal = np.maximum(exposure, count + 1e-9)[:, None] * np.append(bands[:-1], 1.5)
    telling = np.maximum(signal, faintest_signal(noise, spread)[:, None])
    means = background[:, None] + worth[:, None] * telling
    above = np.exp(-means)
    above[seen > 0] = special.gammaincc(seen[seen > 0, None] + 1, means[seen > 0])
    present = np.maximum(-np.diff(above), 0) / np.diff(signal)
    absent = special.xlogy(seen, background) - background - special.gammaln(seen + 1)
    with np.errstate(divide="ignore"):
        return Evidence(
            absent + np.log(worth), np.log(present), 1 - np.diff(telling) / np.diff(signal)
        )


def signal_log_likelihood(count: Floats, noise: Floats, signal: Floats, spread: float) -> Floats:
    """Log-likelihood, up to a constant per cell, of `signal` (cells, points) real transitions."""
    mean = noise[:, None] + signal
    return information(noise, spread)[:, None] * (special.xlogy(count[:, None], mean) - mean)
