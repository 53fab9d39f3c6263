"""A multiplicative regression on levels: quasi-Poisson, with Buckley-James for censored values.

The expected value is a product with one number for each level. No distribution is assumed, and
variances are read from the residuals (a sandwich estimate).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from python_models.arrays import Flags, Floats, Ints
from python_models.drivers.censoring import completed

# A faint pull of each coefficient towards 0, as from a quarter of an observation. It keeps the fit
# finite where a level has only zeros, or is the sum of others.
RIDGE = 0.25
_MOST_STEPS = 12
_LONGEST_STEP = 1.0
_SETTLED_STEP = 2e-3
# A level's dispersion is drawn towards the common one, as if by so many rows.
_DISPERSION_STRENGTH = 30
_LEAST_DISPERSION = 1e-6


@dataclass(frozen=True)
class Sample:
    """Rows to regress.

    Attributes:
        values: None is negative, and their weighted mean is about 1.
        is_censored: Whether the true value is larger.
        weights: What each row counts for.
        object_number: Rows of one object may be alike for reasons of its own.
        levels: (rows, levels) of ones and zeros. Level 0 is the intercept, which all rows have.
    """

    values: Floats
    is_censored: Flags
    weights: Floats
    object_number: Ints
    levels: sparse.csc_array

    def totals(self, by_row: Floats) -> Floats:
        """The sum of these numbers over each level's rows."""
        return self._rows_by_level @ by_row

    def crossed(self, by_row: Floats, columns: sparse.csc_array) -> Floats:
        """(levels, columns): the sum over the rows that have both."""
        return (self._rows_by_level @ _scaled_rows(columns, by_row)).toarray()

    @cached_property
    def _rows_by_level(self) -> sparse.csr_array:
        return self.levels.T


@dataclass(frozen=True)
class Fit:
    """The regression on the `chosen` levels, and what adding any other level would do.

    Attributes:
        chosen: The levels in the model, starting with the intercept.
        coefficients: By chosen level, the log of its number.
        covariance: Of the coefficients, if the dispersion were 1.
        dispersion: By level, its rows' variance over their mean.
        overlap: (levels, chosen). The regression of each level on the chosen ones.
        added: By level, its coefficient if it alone were added. 0 for a chosen one.
        added_variance: That coefficient's variance, if the dispersion were 1. 0 for a chosen one.
    """

    chosen: Ints
    coefficients: Floats
    covariance: Floats
    dispersion: Floats
    overlap: Floats
    added: Floats
    added_variance: Floats


def fit_levels(sample: Sample, chosen: Ints, coefficients: Floats) -> Fit:
    """Fisher scoring from these coefficients, and then one step for each of the other levels."""
    columns = sample.levels[:, chosen]
    ridge = np.where(chosen == 0, 0, RIDGE)
    for _ in range(_MOST_STEPS):
        residuals, information = _score_terms(sample, np.exp(columns @ coefficients))
        crossed = sample.crossed(information, columns)
        covariance = np.linalg.inv(crossed[chosen] + np.diag(ridge))
        scores = sample.totals(residuals)
        step = covariance @ (scores[chosen] - ridge * coefficients)
        longest = np.abs(step).max()
        step *= _LONGEST_STEP / max(longest, _LONGEST_STEP)
        coefficients = coefficients + step
        if longest < _SETTLED_STEP:
            break

    overlap = crossed @ covariance
    own_information = np.maximum(crossed[:, 0] - (overlap * crossed).sum(axis=1), 0) + RIDGE
    # The step is on the scale of the values. A level's rows cannot lose more than all they have.
    times = np.maximum(1 + (scores - crossed @ step) / own_information, RIDGE / own_information)
    added, added_variance = np.log(times), 1 / (own_information * times)
    added[chosen] = added_variance[chosen] = 0
    dispersion = _dispersions(sample, residuals, information)
    return Fit(chosen, coefficients, covariance, dispersion, overlap, added, added_variance)


def _score_terms(sample: Sample, expected: Floats) -> tuple[Floats, Floats]:
    """Each row's weighted residual, and its information."""
    relative, known_share = sample.values / expected, np.ones(len(expected))
    if sample.is_censored.any():
        relative, known_share = completed(relative, sample.is_censored, sample.weights)
    return sample.weights * expected * (relative - 1), sample.weights * expected * known_share


def _dispersions(sample: Sample, residuals: Floats, information: Floats) -> Floats:
    """By level, with all of them raised as far as an object's rows err together."""
    squares, level_information = sample.totals(residuals**2), sample.totals(information)
    prior_share = _DISPERSION_STRENGTH / len(residuals)
    dispersion = (squares + prior_share * squares[0]) / (
        level_information + prior_share * level_information[0]
    )
    by_object = np.bincount(sample.object_number, residuals)
    design_effect = max(1, (by_object**2).sum() / max(squares[0], _LEAST_DISPERSION))
    return np.maximum(design_effect * dispersion, _LEAST_DISPERSION)


def _scaled_rows(columns: sparse.csc_array, by_row: Floats) -> sparse.csc_array:
    return sparse.csc_array(
        (by_row[columns.indices], columns.indices, columns.indptr), columns.shape
    )
