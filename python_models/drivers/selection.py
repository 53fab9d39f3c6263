"""Choosing the levels that matter (stepwise selection), and comparing each with its factor's others.

Only levels with strong evidence enter the model. So of a cause and a column that merely goes with
it, the cause enters and leaves the other nothing to explain, and idle levels add no noise.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from python_models.arrays import Flags, Floats, Ints, ratio
from python_models.drivers.regression import Fit, Sample, fit_levels

# The chance that any level of an idle factor enters. It is laxer than the bar for a find, so that a
# cause is allowed for even where it is too weak to be named.
_ENTRY_CHANCE = 0.01
# A round adds the levels of one factor whose evidence is at least this share of the best.
_LEAST_SHARE_OF_BEST = 0.5
# Where two factors go together and their effect is slight, chance decides which looks stronger. So
# one that matters elsewhere goes first, unless the other's evidence is this many times its own.
_FAVOUR = 1.3
# These bound the time. Levels that find no room are still compared, but not allowed for in others.
_MOST_ROUNDS = 12
_MOST_CHOSEN = 100
_MOST_PER_ROUND = 25


@dataclass(frozen=True)
class Levels:
    """By level: its factor's number, its share of the rows, whether it has enough of them to be
    judged, and whether its factor is known to matter elsewhere."""

    factor: Ints
    share: Floats
    is_judged: Flags
    is_favoured: Flags

    def bar(self, chance: float) -> Floats:
        """The evidence that any level of an idle factor reaches with this chance (Bonferroni)."""
        judged_counts = np.bincount(self.factor, self.is_judged)
        return -special.ndtri(chance / 2 / np.maximum(judged_counts, 1))[self.factor]

    @property
    def may_enter(self) -> Flags:
        """Of two levels only the rarer may, as either says the same."""
        is_one_of_two = np.bincount(self.factor)[self.factor] == 2
        return self.is_judged & ~(is_one_of_two & (self.share > 0.5))


@dataclass(frozen=True)
class Contrasts:
    """By level: its log ratio to its factor's other levels, that one's standard error, and the
    evidence that it is not 0, in standard deviations."""

    log_ratio: Floats
    error: Floats
    evidence: Floats


def contrasts(sample: Sample, levels: Levels, power: float) -> Contrasts:
    """Compare each level with the mean of its factor's others, in a model of it and the chosen.

    The sample's values are the measure to this `power`. Errors are by the delta method.
    """
    fit = _stepwise(sample, levels)
    log_ratio, gradient = _against_the_others(fit, levels, power)
    of_added = 1 - (gradient * fit.overlap).sum(axis=1)
    log_ratio += of_added * fit.added
    variance = ((gradient @ fit.covariance) * gradient).sum(axis=1)
    variance += of_added**2 * fit.added_variance

    # The smaller side of a comparison brings most of its error.
    common = fit.dispersion[0]
    dispersion = (1 - levels.share) * fit.dispersion + levels.share * common
    evidence = _evidence(log_ratio, variance * np.maximum(dispersion, common), levels.share)
    return Contrasts(log_ratio / power, np.sqrt(variance * dispersion) / power, evidence)


def _against_the_others(fit: Fit, levels: Levels, power: float) -> tuple[Floats, Floats]:
    """Each level's log ratio on the values' scale, and its gradient in the chosen coefficients."""
    coefficients = np.zeros(len(levels.factor))
    coefficients[fit.chosen] = fit.coefficients
    amounts = levels.share * np.exp(coefficients / power)
    of_others = np.bincount(levels.factor, amounts)[levels.factor] - amounts
    mean_of_others = np.where(of_others > 0, ratio(of_others, 1 - levels.share), 1)

    is_same_factor = levels.factor[:, None] == levels.factor[fit.chosen]
    is_same_level = np.arange(len(amounts))[:, None] == fit.chosen
    parts = ratio(is_same_factor * amounts[fit.chosen], of_others[:, None])
    return coefficients - power * np.log(mean_of_others), np.where(is_same_level, 1, -parts)


def _stepwise(sample: Sample, levels: Levels) -> Fit:
    bar, is_untried = levels.bar(_ENTRY_CHANCE), levels.may_enter
    fit = fit_levels(sample, np.zeros(1, np.int64), np.zeros(1))
    for _ in range(_MOST_ROUNDS):
        evidence = _evidence(fit.added, fit.added_variance * _cautious(fit), levels.share)
        room = min(_MOST_PER_ROUND, _MOST_CHOSEN - len(fit.chosen))
        entering = _entering(np.where(is_untried & (evidence > bar), evidence, 0), levels)[:room]
        if not len(entering):
            break
        is_untried[entering] = False
        chosen = np.append(fit.chosen, entering)
        fit = fit_levels(sample, chosen, np.append(fit.coefficients, np.zeros(len(entering))))
        chosen, coefficients = _without_the_weak(fit, levels, bar)
        if len(chosen) < len(fit.chosen):
            fit = fit_levels(sample, chosen, coefficients)
    return fit


def _entering(evidence: Floats, levels: Levels) -> Ints:
    """The strongest level, and then the other strong ones of its factor."""
    evidence = evidence * np.where(levels.is_favoured, _FAVOUR, 1)
    is_strong = evidence > _LEAST_SHARE_OF_BEST * evidence.max()
    best_factor = levels.factor[evidence.argmax()]
    entering = np.flatnonzero(is_strong & (levels.factor == best_factor))
    return entering[np.argsort(-evidence[entering], kind="stable")]


def _without_the_weak(fit: Fit, levels: Levels, bar: Floats) -> tuple[Ints, Floats]:
    """The chosen levels and their coefficients, once those that others explain are dropped in turn."""
    chosen, coefficients, covariance = fit.chosen, fit.coefficients, fit.covariance
    while len(chosen) > 1:
        variance = covariance.diagonal() * _cautious(fit)[chosen]
        margin = _evidence(coefficients, variance, levels.share[chosen]) - bar[chosen]
        weakest = 1 + margin[1:].argmin()
        if margin[weakest] > 0:
            break
        knock_on = covariance[weakest] / covariance[weakest, weakest]
        kept = np.delete(np.arange(len(chosen)), weakest)
        chosen, coefficients = chosen[kept], (coefficients - knock_on * coefficients[weakest])[kept]
        covariance = (covariance - np.outer(knock_on, covariance[weakest]))[np.ix_(kept, kept)]
    return chosen, coefficients


def _cautious(fit: Fit) -> Floats:
    """A small level may seem steady by chance, so none is trusted more than the whole."""
    return np.maximum(fit.dispersion, fit.dispersion[0])


def _evidence(log_ratio: Floats, variance: Floats, share: Floats) -> Floats:
    """The root of the Poisson deviance of the smaller side. Unlike Wald's z, it allows for skew."""
    of_smaller = np.where(share > 0.5, -log_ratio, log_ratio)
    return np.sqrt(np.maximum(2 * ratio(of_smaller + np.expm1(-of_smaller), variance), 0))
