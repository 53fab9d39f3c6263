"""Fitting the true pair counts and the error rates together, from observed pair counts alone."""

from dataclasses import dataclass, replace

import numpy as np

from python_models.arrays import Flags, Floats, ratio, row_shares
from python_models.flow.evidence import evidence, information, rate_bands
from python_models.flow.noise import NoiseRates, expected_noise

_EVEN_ERRORS = NoiseRates(0.05, 0.05, 0.01, 0.03, 0.03)
_NEAR_ERRORS = NoiseRates(substitution=0.02, neighbour_substitution=0.15)
# Errors are never quite as even as the model says. Shares by which a noise count may be off:
_SPREADS = (0.0, 0.05, 0.1, 0.2, 0.4)
_HIGHEST_RATE = 0.45
_ROUNDS = 40
# Nats by which a kind of error must beat calling its edges real: about the cost of two edges.
# One odd edge is thus taken at its word, as a shortcut or a reopening.
_COST_OF_A_KIND = 9.0
_CLEAR_ERRORS, _FEW_STATUSES = 5, 7
# The prior of edges, first statuses and last statuses: the share that is real, and how many cells'
# worth of belief that is before the log's own edges refine it.
_REAL_SHARES = (0.15, 0.15, 0.5)
_PRIOR_STRENGTH = 20.0


@dataclass(frozen=True)
class NoiseFit:
    """Pair matrices as in `noise`. `exposure` is the true visits whose pair would be recorded."""

    rates: NoiseRates
    true: Floats
    noise: Floats
    probability: Floats
    exposure: Floats
    neighbours: Floats
    bands: Floats
    priors: Floats
    spread: float = 0.05


def fit_noise(observed: Floats, *, judge_repeats: bool = False) -> NoiseFit:
    """Fit a pair matrix whose diagonal counts repeated rows.

    Unless `judge_repeats`, the diagonal is taken as it comes and tells nothing about the rates,
    since an export may have dropped its repeats.
    """
    log = _Log.of(observed, judge_repeats)
    fit = log.fit_from(_EVEN_ERRORS)
    status_count = len(observed) - 1
    # Errors among neighbours leave a thicket of edges. So does a flow that really is dense, which
    # they can partly mimic, so they must win by a wide margin.
    if ((fit.probability > 0.5) & log.is_judged)[:-1, :-1].sum() > 2.5 * status_count:
        rival = log.fit_from(_NEAR_ERRORS)
        if log.judge(rival)[1] > log.judge(fit)[1] + _COST_OF_A_KIND + 3 * status_count:
            return rival
    return fit


@dataclass(frozen=True)
class _Log:
    observed: Floats
    is_judged: Flags
    kind: np.ndarray  # Of each judged cell: 0 an edge, 1 a first status, 2 a last status.
    bands: Floats
    base_priors: Floats

    @classmethod
    def of(cls, observed: Floats, judge_repeats: bool) -> "_Log":
        is_judged = np.ones(observed.shape, dtype=bool)
        np.fill_diagonal(is_judged, judge_repeats)
        is_judged[-1, -1] = False
        kind = np.zeros(observed.shape, dtype=np.int64)
        kind[-1], kind[:, -1] = 1, 2
        bands = rate_bands(observed.sum(axis=1).max())
        by_band = row_shares(bands[1:] ** 0.45)
        priors = np.array([[1 - real, *(real * by_band)] for real in _REAL_SHARES])
        return cls(observed, is_judged, kind[is_judged], bands, priors)

    def fit_from(self, rates: NoiseRates) -> NoiseFit:
        fit = self.settle(self.first_guess(rates))
        spreads = [self.judge(replace(fit, spread=spread)) for spread in _SPREADS]
        fit = self.settle(max(spreads, key=lambda trial: trial[1])[0])
        while (simpler := self.without_weakest_kind(fit)) is not None:
            fit = self.settle(simpler)
        return fit

    def first_guess(self, rates: NoiseRates) -> NoiseFit:
        moves = np.where(self.is_judged, self.observed, 0)
        is_main = (moves >= 0.25 * moves.max(axis=1, keepdims=True)) & (moves > 0)
        true = np.where(is_main | ~self.is_judged, self.observed, 0)
        true = row_shares(true) * self.observed.sum(axis=1, keepdims=True)
        nothing = np.zeros(true.shape)
        return NoiseFit(
            rates,
            true,
            nothing,
            nothing,
            nothing,
            _neighbours(1.0 * is_main),
            self.bands,
            self.base_priors,
        )

    def settle(self, fit: NoiseFit) -> NoiseFit:
        for _ in range(_ROUNDS):
            before = fit
            fit, _ = self.judge(fit)
            fit = self.refit_rates(self.refit_true(fit))
            old, new = before.rates.as_array(), fit.rates.as_array()
            is_steady = np.abs(fit.probability - before.probability).max() < 0.02
            if is_steady and (np.abs(new - old) <= 0.01 * old + self.floor / 10).all():
                break
        return self.judge(fit)[0]

    @property
    def floor(self) -> float:
        """A log that shows no errors could still hide about one."""
        return 0.25 / (self.observed.sum() + 50)

    def noise(self, fit: NoiseFit) -> Floats:
        rates = replace(fit.rates, substitution=fit.rates.substitution + self.floor)
        return expected_noise(fit.true, rates, fit.neighbours)

    def judge(self, fit: NoiseFit) -> tuple[NoiseFit, float]:
        """Each cell's probability and the priors that they imply, with the fit's log evidence."""
        noise = self.noise(fit)
        exposure = (fit.true * self.is_judged).sum(axis=1, keepdims=True) * fit.rates.survival(
            len(noise)
        )
        cells = self.is_judged
        found = evidence(
            self.observed[cells], noise[cells], exposure[cells], bands=self.bands, spread=fit.spread
        )
        probability = np.ones(noise.shape)
        probability[cells], posterior, marginal = found.weigh(fit.priors[self.kind])
        tallies = np.array([posterior[self.kind == kind].sum(axis=0) for kind in range(3)])
        priors = row_shares(tallies + _PRIOR_STRENGTH * self.base_priors)
        judged = replace(
            fit, noise=noise, probability=probability, exposure=exposure, priors=priors
        )
        return judged, float(marginal.sum())

    def refit_true(self, fit: NoiseFit) -> NoiseFit:
        signal = fit.probability * np.maximum(self.observed - fit.noise, 0)
        true = 0.3 * fit.true + 0.7 * signal / fit.rates.survival(len(signal))
        # Only edges that stand well above their noise say who is a neighbour.
        is_clear = (signal > 0.5 * fit.noise) & (row_shares(true) > 0.015)
        return replace(fit, true=true, neighbours=_neighbours(fit.probability * is_clear))

    def refit_rates(self, fit: NoiseFit) -> NoiseFit:
        """Poisson likelihood of the cells that are probably noise, linearised in the rates."""
        rates = fit.rates.as_array()
        active = np.flatnonzero(rates)
        if not len(active):
            return fit
        noise = self.noise(fit)
        weight = np.where(self.is_judged, (1 - fit.probability) * information(noise, fit.spread), 0)
        nudged = [NoiseRates(*(rates + 1e-4 * (np.arange(len(rates)) == k))) for k in active]
        slopes = np.array([self.noise(replace(fit, rates=each)) - noise for each in nudged])
        slopes = np.maximum(slopes / 1e-4, 0)
        totals = (slopes * weight).sum(axis=(1, 2))
        seen = (weight > 1e-6) & (self.observed > 0)
        slope, counts = slopes[:, seen], (weight * self.observed)[seen]
        own = rates[active]
        for _ in range(60):
            mean = np.maximum(noise[seen] + (own - rates[active]) @ slope, 0.1 * noise[seen])
            own = np.clip(own * (slope @ ratio(counts, mean)) / (totals + 1), 1e-12, _HIGHEST_RATE)
        rates[active] = own
        return replace(fit, rates=NoiseRates(*rates))

    def without_weakest_kind(self, fit: NoiseFit) -> NoiseFit | None:
        """The fit with a kind of error switched off, if one does not earn its place."""
        rates = fit.rates.as_array()
        rates[rates < self.floor] = 0
        score = self.judge(fit)[1]
        trials = []
        for kind in np.flatnonzero(rates):
            fewer = replace(fit, rates=NoiseRates(*(rates * (np.arange(len(rates)) != kind))))
            trials.append(self.judge(self.refit_rates(self.judge(fewer)[0])))
        weakest = max(trials, key=lambda trial: trial[1], default=None)
        # Where errors are beyond doubt, a further kind of them is no great surprise.
        is_noisy = len(trials) > 1 and self.observed.sum() * rates.max() > _CLEAR_ERRORS * len(
            fit.true
        )
        cost = _COST_OF_A_KIND / (3 if is_noisy and len(fit.true) > _FEW_STATUSES else 1)
        if weakest is not None and weakest[1] > score - cost:
            return weakest[0]
        is_changed = (rates != fit.rates.as_array()).any()
        return replace(fit, rates=NoiseRates(*rates)) if is_changed else None


def _neighbours(is_edge: Floats) -> Floats:
    linked = np.maximum(is_edge, is_edge.T)[:-1, :-1]
    np.fill_diagonal(linked, 0)
    return linked / np.maximum(linked.sum(axis=1, keepdims=True), 1)
