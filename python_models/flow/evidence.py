"""Whether noise alone explains a count: a Bayesian test with a spike-and-slab prior.

Without an edge a count is Poisson(noise). With one it is Poisson(noise + rate * exposure), where
rate * exposure is called the signal. The rate's prior is flat within each of a few log-spaced
bands, so the average over it is a difference of incomplete gamma functions, exact at any size of
log. The expected noise may itself be off by a share, the `spread`: counts are overdispersed, and
are weighted down as in quasi-likelihood.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import special

from python_models.arrays import Floats, row_shares

# An edge fainter than this many standard deviations of its noise cannot be told from no edge, and
# counts as none. Otherwise the prior alone would vouch for edges in logs that have many rare ones.
_FAINTEST_DEVIATIONS = 3.0
_BANDS_PER_DECADE = 2  # More would let the prior take a finer shape, from fewer edges per band.
_TOP_RATE = 1.5  # The top band runs past 1, since the exposure is itself an estimate.
_LEAST_EXPOSURE = 1e-9  # Gives the bands a width where there is neither exposure nor count.
_LEAST_NOISE = 1e-300  # Keeps its logarithm finite.


class Verdicts(NamedTuple):
    """By cell: P(edge), the posterior over [no edge, *bands], and the log marginal likelihood."""

    probability: Floats
    posterior: Floats
    log_evidence: Floats


@dataclass(frozen=True)
class Evidence:
    """The log-likelihoods of some counts.

    Attributes:
        absent: Under no edge, as (cells,).
        by_band: Under an edge whose rate is in each band, as (cells, bands).
        too_faint: The part of each band that counts as no edge, as (cells, bands).
    """

    absent: Floats
    by_band: Floats
    too_faint: Floats

    def weigh(self, prior: Floats) -> Verdicts:
        """Apply Bayes' rule, given each cell's prior over [no edge, *bands]."""
        log_scale = np.maximum(self.absent, self.by_band.max(axis=1))[:, None]
        noise_only = np.exp(self.absent[:, None] - log_scale) * prior
        visible_edge = np.exp(self.by_band - log_scale) * prior[:, 1:]
        faint_edge = noise_only[:, 1:] * self.too_faint
        joint = np.column_stack([noise_only[:, 0], visible_edge + faint_edge])
        total = joint.sum(axis=1)
        return Verdicts(
            probability=np.minimum(visible_edge.sum(axis=1) / total, 1),
            posterior=row_shares(joint),
            log_evidence=log_scale[:, 0] + np.log(total),
        )


def rate_bands(largest_exposure: float) -> Floats:
    """Bounds from a rate that the busiest status would show about once, up to 1."""
    decades = np.log10(max(largest_exposure, 1))
    band_count = max(_BANDS_PER_DECADE, int(np.ceil(_BANDS_PER_DECADE * decades)))
    return 10 ** (np.arange(-band_count, 1) / _BANDS_PER_DECADE)


def count_weight(noise: Floats, spread: float) -> Floats:
    """What a count is worth, from 0 to 1: a Poisson's variance over a negative binomial's."""
    return 1 / (1 + spread**2 * noise)


def faintest_signal(noise: Floats, spread: float) -> Floats:
    """The fewest real transitions that can be told from this much expected noise."""
    return _FAINTEST_DEVIATIONS * np.sqrt(noise / count_weight(noise, spread))


def evidence(
    count: Floats, noise: Floats, exposure: Floats, *, bands: Floats, spread: float
) -> Evidence:
    """The likelihoods of each `count`, given its expected `noise` and `exposure`, all (cells,)."""
    weight = count_weight(noise, spread)
    weighted_count = weight * count
    weighted_noise = np.maximum(weight * noise, _LEAST_NOISE)

    # The signal at the bounds of each band, and the same with its too faint part cut away.
    rate_bounds = np.append(bands[:-1], _TOP_RATE)
    signal = np.maximum(exposure, count + _LEAST_EXPOSURE)[:, None] * rate_bounds
    visible_signal = np.maximum(signal, faintest_signal(noise, spread)[:, None])

    means = weighted_noise[:, None] + weight[:, None] * visible_signal
    band_integrals = np.maximum(-np.diff(_poisson_integral_above(weighted_count, means)), 0)
    log_poisson = (
        special.xlogy(weighted_count, weighted_noise)
        - weighted_noise
        - special.gammaln(weighted_count + 1)
    )
    with np.errstate(divide="ignore"):
        return Evidence(
            absent=log_poisson + np.log(weight),
            by_band=np.log(band_integrals / np.diff(signal)),
            too_faint=1 - np.diff(visible_signal) / np.diff(signal),
        )


def signal_log_likelihood(count: Floats, noise: Floats, signal: Floats, spread: float) -> Floats:
    """Log-likelihood, up to a constant per cell, of `signal` (cells, points) real transitions."""
    mean = noise[:, None] + signal
    return count_weight(noise, spread)[:, None] * (special.xlogy(count[:, None], mean) - mean)


def _poisson_integral_above(count: Floats, means: Floats) -> Floats:
    """The integral of Poisson(count | m) over all m above each of `means` (cells, points)."""
    integral = np.exp(-means)  # The cheap closed form for a count of zero, which most cells have.
    is_seen = count > 0
    integral[is_seen] = special.gammaincc(count[is_seen, None] + 1, means[is_seen])
    return integral
