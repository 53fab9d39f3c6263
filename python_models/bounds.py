"""The 90% interval that every pair of `_low` and `_high` columns stands for."""

from scipy import special

from python_models.arrays import Floats

LOW_SHARE, HIGH_SHARE = 0.05, 0.95  # The quantiles that bound it.
BOUND_SHARES = (LOW_SHARE, HIGH_SHARE)
BOUND_DEVIATIONS = 1.645  # The same bounds for a normal distribution, in standard deviations.
_JEFFREYS_PRIOR = 0.5


def share_bounds(hits: Floats, misses: Floats) -> tuple[Floats, Floats]:
    """Jeffreys' interval for a share: the bounds of Beta(hits + 1/2, misses + 1/2)."""
    alpha, beta = hits + _JEFFREYS_PRIOR, misses + _JEFFREYS_PRIOR
    return special.betaincinv(alpha, beta, LOW_SHARE), special.betaincinv(alpha, beta, HIGH_SHARE)
