"""Which kinds of recording error a log has, by backward elimination on the log evidence.

The search starts with several kinds switched on, and drops the weakest until each that is left
earns its place. `noise_em.py` does the fitting. Costs are in nats of log evidence.
"""

from dataclasses import replace
from operator import attrgetter

import numpy as np

from python_models.arrays import Floats
from python_models.flow.noise import NoiseRates
from python_models.flow.noise_em import Draft, NoiseFit, NoiseFitter

# The two starting points. A kind of error that a start lacks is never fitted from it.
_EVEN_ERRORS = NoiseRates(
    substitution=0.05,
    skip=0.05,
    insertion_before=0.01,
    insertion_between=0.03,
    insertion_after=0.03,
)
_NEIGHBOUR_ERRORS = NoiseRates(substitution=0.02, neighbour_substitution=0.15)

# Errors are never quite as even as the model says. Shares by which a noise count may be off:
_SPREADS = (0.0, 0.05, 0.1, 0.2, 0.4)

# By this much a kind of error must beat calling its edges real: about the cost of two edges.
# One odd edge is thus taken at its word, as a shortcut or a reopening.
_COST_OF_A_KIND = 9.0
# Where errors are beyond doubt, a further kind of them is no great surprise, and costs less. That
# takes this many errors of one kind per row of the pair matrix, and over this many rows.
_COST_OF_A_FURTHER_KIND = 3.0
_CLEAR_ERRORS_PER_ROW, _FEW_ROWS = 5, 7

# Errors among neighbours leave a thicket of edges, so only a flow this dense is tested for them.
_DENSE_EDGES_PER_STATUS = 2.5
# They can partly mimic a flow that really is dense, so they must win by a wide margin.
_NEIGHBOUR_COST_PER_STATUS = 3

_BY_EVIDENCE = attrgetter("log_evidence")


def fit_noise(observed: Floats, *, judge_repeats: bool = False) -> NoiseFit:
    """The best account of a pair matrix whose diagonal counts repeated rows.

    Unless `judge_repeats`, the diagonal is taken as it comes and tells nothing about the rates,
    since an export may have dropped its repeats.
    """
    fitter = NoiseFitter.of(observed, judge_repeats=judge_repeats)
    fit = _search_from(fitter, _EVEN_ERRORS)
    status_count = len(observed) - 1
    if fitter.edge_count(fit) <= _DENSE_EDGES_PER_STATUS * status_count:
        return fitter.finished(fit)
    rival = _search_from(fitter, _NEIGHBOUR_ERRORS)
    evidence_to_beat = (
        fitter.judge(fit).log_evidence + _COST_OF_A_KIND + _NEIGHBOUR_COST_PER_STATUS * status_count
    )
    return fitter.finished(rival if fitter.judge(rival).log_evidence > evidence_to_beat else fit)


def _search_from(fitter: NoiseFitter, rates: NoiseRates) -> Draft:
    """Fit the kinds of error in `rates`, choose the spread, then drop kinds one at a time."""
    fit = fitter.settle(fitter.first_guess(rates))
    by_spread = [fitter.judge(replace(fit, spread=spread)) for spread in _SPREADS]
    fit = fitter.settle(max(by_spread, key=_BY_EVIDENCE))
    while (simpler := _simplified(fitter, fit)) is not None:
        fit = fitter.settle(simpler)
    return fit


def _simplified(fitter: NoiseFitter, fit: Draft) -> Draft | None:
    """The fit with fewer kinds of error, or None if every kind earns its place."""
    rates = fit.rates.as_array()
    rates[rates < fitter.least_rate] = 0
    kinds = np.flatnonzero(rates).tolist()
    trials = [_without_kind(fitter, fit, rates, kind) for kind in kinds]
    if trials:
        best_trial = max(trials, key=_BY_EVIDENCE)
        cost = _cost_of_a_kind(fitter, rates)
        if best_trial.log_evidence > fitter.judge(fit).log_evidence - cost:
            return best_trial
    if (rates != fit.rates.as_array()).any():
        return replace(fit, rates=NoiseRates(*rates))
    return None


def _without_kind(fitter: NoiseFitter, fit: Draft, rates: Floats, kind: int) -> Draft:
    """A quick trial with one kind switched off, in which the other rates may take up its errors."""
    fewer_rates = rates.copy()
    fewer_rates[kind] = 0
    trial = fitter.judge(replace(fit, rates=NoiseRates(*fewer_rates)))
    return fitter.judge(fitter.refit_rates(trial))


def _cost_of_a_kind(fitter: NoiseFitter, rates: Floats) -> float:
    row_count = fitter.cells.size
    has_clear_errors = fitter.observed.sum() * rates.max() > _CLEAR_ERRORS_PER_ROW * row_count
    if has_clear_errors and np.count_nonzero(rates) > 1 and row_count > _FEW_ROWS:
        return _COST_OF_A_FURTHER_KIND
    return _COST_OF_A_KIND
