"""Fitting the true pair counts and the error rates together, from observed pair counts alone.

The method is an approximate expectation-maximisation (EM). Each round judges which cells of the
pair matrix are real, then refits the true counts to the real cells and the error rates to the
others. The prior of the real edges' rates is learned on the way (empirical Bayes).
`noise_fit.py` decides which kinds of error are fitted at all.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from python_models.arrays import Flags, Floats, Ints, row_shares
from python_models.flow.cells import FEW_STATUSES, Cells
from python_models.flow.evidence import count_weight, evidence, rate_bands
from python_models.flow.noise import NoiseRates, expected_noise, neighbour_shares
from python_models.flow.sparse_noise import SparseNoise

# The roles of a cell, each with a prior of its own, and the share of each that is taken to be real.
EDGE_ROLE, _FIRST_STATUS_ROLE, _LAST_STATUS_ROLE = range(3)
_REAL_SHARE_BY_ROLE = (0.15, 0.15, 0.5)
# A band's prior is its rate to this power. At 0 rare and common edges would be equally likely.
_BAND_PRIOR_POWER = 0.45
_PRIOR_CELLS = 20.0  # What those priors weigh against the log's own cells, which refine them.

# The first guess calls an exit real if it has this share of the count of its status's busiest.
_MAIN_EXIT_SHARE = 0.25
_FIRST_SPREAD = 0.05  # Serves until there is a fit by which to compare spreads.

# A log that shows no errors could still hide one, so this many are always allowed for. The extra
# pairs keep that from being a high rate in a tiny log.
_HIDDEN_ERRORS, _EXTRA_PAIRS = 0.25, 50

# A fit has settled once a round moves no probability by this much, and no rate by this share of
# itself. Tighter limits cost more rounds.
_PROBABILITY_TOLERANCE, _RATE_TOLERANCE = 0.02, 0.01
_MOST_ROUNDS = 40

# Damping: a round keeps part of the old true counts, which trades speed for steadiness.
_OLD_WEIGHT, _NEW_WEIGHT = 0.3, 0.7
# Only clear edges say who is a neighbour: those with this much signal per unit of noise, and this
# share of their status's exits. Lower limits would let errors name the neighbours.
_CLEAR_SIGNAL_RATIO, _CLEAR_SHARE = 0.5, 0.015

_NUDGE = 1e-4  # The finite difference by which the noise's slope in each rate is measured.
_RATE_UPDATES = 60  # Per round. They are cheap beside the slopes, so none is tested for an end.
_LEAST_WEIGHT = 1e-6  # Cells that weigh less are left out of those updates, for speed.
_LEAST_NOISE_SHARE = 0.1  # The linearised noise could turn negative, so it stops at this share.
# A rate of zero would mean that its kind is switched off. Both kinds of substitution together must
# stay below 1.
_LOWEST_RATE, _HIGHEST_RATE = 1e-12, 0.45


@dataclass(frozen=True)
class NoiseFit:
    """An account of a log as a true flow plus errors.

    Its pair matrices hold zeros in those empty cells that `cells.py` leaves out.

    Attributes:
        rates: The error rates.
        true: The pair matrix as it was before the errors.
        noise: The part of each observed count that errors are expected to have made.
        probability: The chance that each cell is real; 1 for those that are not judged.
        exposure: The true visits to each cell's from-status whose pair would be recorded untouched.
        neighbours: For each status, the shares of its neighbours, as (statuses, statuses).
        bands: The bounds of the bands of edges' rates.
        priors: For each role of cell, the prior over [no edge, *bands].
        spread: The share by which a cell's expected noise may be off.
    """

    rates: NoiseRates
    true: Floats
    noise: Floats
    probability: Floats
    exposure: Floats
    neighbours: Floats
    bands: Floats
    priors: Floats
    spread: float


@dataclass(frozen=True)
class Draft:
    """A `NoiseFit` in the making, with values on the fitter's cells in place of pair matrices.

    A kind of error whose rate is zero stays switched off.

    Attributes:
        links: The chance that each cell joins two neighbours.
        noise_at: The noise that any rates would make from `true`.
        log_evidence: The log marginal likelihood of the counts when they were last judged.
    """

    rates: NoiseRates
    true: Floats
    links: Floats
    noise_at: Callable[[NoiseRates], Floats]
    noise: Floats
    probability: Floats
    exposure: Floats
    priors: Floats
    spread: float = _FIRST_SPREAD
    log_evidence: float = -np.inf


@dataclass(frozen=True)
class NoiseFitter:
    """The stages of the fit, for one observed pair matrix.

    Attributes:
        cells: The cells that are fitted on.
        observed: Their counts.
        is_judged: Those that may be noise. The others are taken as they come.
        roles: The role of each judged cell, in the order of `observed[is_judged]`.
        bands: The bounds of the bands of edges' rates.
        base_priors: The priors by role, before the log refines them.
        least_rate: An error rate too low for a log of this size to show.
    """

    cells: Cells
    observed: Floats
    is_judged: Flags
    roles: Ints
    bands: Floats
    base_priors: Floats
    least_rate: float

    @classmethod
    def of(cls, observed: Floats, *, judge_repeats: bool) -> "NoiseFitter":
        """Set up the cells and their priors. The diagonal is judged only if `judge_repeats`."""
        cells = Cells.of(observed)
        is_first, is_last = cells.row == cells.size - 1, cells.column == cells.size - 1
        is_judged = ((cells.row != cells.column) | judge_repeats) & ~(is_first & is_last)
        roles = np.select([is_last, is_first], [_LAST_STATUS_ROLE, _FIRST_STATUS_ROLE], EDGE_ROLE)
        bands = rate_bands(observed.sum(axis=1).max())
        by_band = row_shares(bands[1:] ** _BAND_PRIOR_POWER)
        priors = np.array([[1 - real, *(real * by_band)] for real in _REAL_SHARE_BY_ROLE])
        least_rate = _HIDDEN_ERRORS / (observed.sum() + _EXTRA_PAIRS)
        counts = cells.values(observed)
        return cls(cells, counts, is_judged, roles[is_judged], bands, priors, least_rate)

    def first_guess(self, rates: NoiseRates) -> Draft:
        """A fit, not yet judged, in which only each status's main exits are true."""
        cells = self.cells
        counts = np.where(self.is_judged, self.observed, 0)
        busiest = cells.matrix(counts).max(axis=1)[cells.row]
        is_main = (counts >= _MAIN_EXIT_SHARE * busiest) & (counts > 0)
        main_counts = np.where(is_main | ~self.is_judged, self.observed, 0)
        true = cells.row_shares(main_counts) * cells.row_sums(self.observed)[cells.row]
        links = is_main.astype(float)
        unknown = np.zeros(len(counts))
        return Draft(
            rates=rates,
            true=true,
            links=links,
            noise_at=self._noise_model(true, links, rates),
            noise=unknown,
            probability=unknown,
            exposure=unknown,
            priors=self.base_priors,
        )

    def settle(self, fit: Draft) -> Draft:
        """Run rounds until the fit stops changing, and judge the result."""
        for _ in range(_MOST_ROUNDS):
            before = fit
            fit = self.refit_rates(self.refit_true(self.judge(fit)))
            if self._has_settled(before, fit):
                break
        return self.judge(fit)

    def judge(self, fit: Draft) -> Draft:
        """The E step: each cell's probability of being real, and the priors that those imply."""
        cells, judged = self.cells, self.is_judged
        noise = self._noise(fit, fit.rates)
        exposure = cells.row_sums(fit.true * judged)[cells.row] * self._untouched(fit.rates)
        counts = self.observed[judged]
        verdicts = evidence(
            counts, noise[judged], exposure[judged], bands=self.bands, spread=fit.spread
        ).weigh(fit.priors[self.roles])
        probability = np.ones(len(noise))
        probability[judged] = verdicts.probability
        weight = cells.weight[judged]
        weight_by_role = weight * (self.roles == np.arange(len(fit.priors))[:, None])
        tallies = weight_by_role @ verdicts.posterior
        return replace(
            fit,
            noise=noise,
            probability=probability,
            exposure=exposure,
            priors=row_shares(tallies + _PRIOR_CELLS * self.base_priors),
            log_evidence=float(weight @ verdicts.log_evidence),
        )

    def refit_true(self, fit: Draft) -> Draft:
        """The M step for the true counts: what noise leaves unexplained, plus what errors hid."""
        signal = fit.probability * np.maximum(self.observed - fit.noise, 0)
        true = _OLD_WEIGHT * fit.true + _NEW_WEIGHT * signal / self._untouched(fit.rates)
        is_clear = signal > _CLEAR_SIGNAL_RATIO * fit.noise
        is_clear &= self.cells.row_shares(true) > _CLEAR_SHARE
        links = fit.probability * is_clear
        noise_at = self._noise_model(true, links, fit.rates)
        return replace(fit, true=true, links=links, noise_at=noise_at)

    def refit_rates(self, fit: Draft) -> Draft:
        """The M step for the rates: maximise the Poisson likelihood of the probable noise.

        The noise is linearised in the rates, which then follow the multiplicative updates of
        Richardson and Lucy.
        """
        rates = fit.rates.as_array()
        kinds = np.flatnonzero(rates)
        if not len(kinds):
            return fit
        noise = self._noise(fit, fit.rates)
        weight = (1 - fit.probability) * count_weight(noise, fit.spread)
        weight = np.where(self.is_judged, weight, 0)
        slopes = np.array([self._noise_slope(fit, kind, noise) for kind in kinds.tolist()])
        # The extra 1 keeps a rate finite when no cell bears on it.
        total_slopes = slopes @ (weight * self.cells.weight) + 1

        is_used = (weight > _LEAST_WEIGHT) & (self.observed > 0) & (noise > 0)
        used_slopes = slopes[:, is_used]
        used_noise = noise[is_used]
        least_noise = _LEAST_NOISE_SHARE * used_noise
        used_counts = (weight * self.observed)[is_used]
        old_rates = refitted = rates[kinds]
        for _ in range(_RATE_UPDATES):
            mean = np.maximum(used_noise + (refitted - old_rates) @ used_slopes, least_noise)
            refitted = refitted * (used_slopes @ (used_counts / mean)) / total_slopes
            refitted = np.minimum(np.maximum(refitted, _LOWEST_RATE), _HIGHEST_RATE)
        rates[kinds] = refitted
        return replace(fit, rates=NoiseRates(*rates))

    def edge_count(self, fit: Draft) -> int:
        """How many of the judged edges are more likely real than not."""
        return int((fit.probability[self.is_judged][self.roles == EDGE_ROLE] > 0.5).sum())

    def finished(self, fit: Draft) -> NoiseFit:
        """The fit as pair matrices."""
        matrix = self.cells.matrix
        return NoiseFit(
            rates=fit.rates,
            true=matrix(fit.true),
            noise=matrix(fit.noise),
            probability=matrix(fit.probability),
            exposure=matrix(fit.exposure),
            neighbours=neighbour_shares(matrix(fit.links)),
            bands=self.bands,
            priors=fit.priors,
            spread=fit.spread,
        )

    def _noise_model(
        self, true: Floats, links: Floats, near: NoiseRates
    ) -> Callable[[NoiseRates], Floats]:
        cells = self.cells
        if cells.size - 1 > FEW_STATUSES:
            return SparseNoise.of(cells, true, links, near)
        true_matrix, neighbours = cells.matrix(true), neighbour_shares(cells.matrix(links))
        return lambda rates: cells.values(expected_noise(true_matrix, rates, neighbours))

    def _noise(self, fit: Draft, rates: NoiseRates) -> Floats:
        return fit.noise_at(replace(rates, substitution=rates.substitution + self.least_rate))

    def _noise_slope(self, fit: Draft, kind: int, noise: Floats) -> Floats:
        """How fast each cell's `noise` grows with the rate of one kind of error."""
        rates = fit.rates.as_array()
        rates[kind] += _NUDGE
        return np.maximum((self._noise(fit, NoiseRates(*rates)) - noise) / _NUDGE, 0)

    def _untouched(self, rates: NoiseRates) -> Floats:
        return rates.untouched(self.cells.size, self.cells.row, self.cells.column)

    def _has_settled(self, before: Draft, after: Draft) -> bool:
        probability_change = np.abs(after.probability - before.probability).max()
        old_rates = before.rates.as_array()
        rate_changes = np.abs(after.rates.as_array() - old_rates)
        # A rate on its way to zero never settles as a share of itself.
        allowed_changes = _RATE_TOLERANCE * old_rates + self.least_rate / 10
        return bool(
            probability_change < _PROBABILITY_TOLERANCE and (rate_changes <= allowed_changes).all()
        )
