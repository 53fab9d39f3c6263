"""The date by which so many more objects will have finished, at each of three confidences.

`finishes` gives that time if the pace holds. Real paces drift, so the time is also multiplied by a
lognormal factor, whose spreads come from how far such dates missed at the backtest's cut-offs.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from python_models.arrays import Floats, Ints
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays
from python_models.forecast.actuals import finish_times, followed_throughout
from python_models.forecast.arrivals import Arrivals
from python_models.forecast.finishes import SECONDS, Finishes, seconds_until_each
from python_models.survival.bins import DAY

CONFIDENCES = (0.5, 0.85, 0.95)

_EVEN_SHARES = (np.arange(40) + 0.5) / 40
_FURTHEST_SECONDS = 365 * DAY  # Counts are listed up to the one that is expected by then.
_TRIED_SECONDS = DAY * np.array([7, 14, 28])  # A past date is tried for the counts due by then.
_EFFORT_OF_A_TRIAL = 0.2
_MOST_FOLLOWED = 500  # Of a selection. Up to so many objects are each followed in every future.
_USUAL_SPREAD = 0.25  # The prior, which counts as one cut-off.
_LARGEST_SPREAD = 1


@dataclass(frozen=True)
class Slippage:
    """The spreads of a two-piece normal distribution of log(real time / time at a steady pace)."""

    early_spread: float
    late_spread: float

    @classmethod
    def of(
        cls,
        past_models: Sequence[StayModel],
        sample: Stays,
        today: Arrivals,
        rng: np.random.Generator,
        effort: float = 1,
    ) -> "Slippage":
        """By the method of moments, from what `sample` shows after each model's cut-off."""
        sample = followed_throughout(sample)
        variances = [np.full(2, _USUAL_SPREAD**2)]
        for model in past_models:
            misses, chance_variances = _past_misses(model, sample, today.stopped_at, rng, effort)
            if len(misses):
                one_sided = np.array([np.minimum(misses, 0), np.maximum(misses, 0)])
                variances.append((2 * one_sided**2 - chance_variances).mean(axis=1))
        least = variances[0] / len(variances)
        return cls(*np.sqrt(np.clip(np.mean(variances, axis=0), least, _LARGEST_SPREAD**2)))

    @property
    def factors(self) -> Floats:
        """Evenly spread quantiles of what the time is multiplied by."""
        errors = special.ndtri(_EVEN_SHARES)
        return np.exp(errors * np.where(errors < 0, self.early_spread, self.late_spread))


def delivery_dates(
    model: StayModel, object_counts: Ints, steady: Floats, slippage: Slippage
) -> pd.DataFrame:
    """remaining_seconds for each object_count and confidence; NaN if further than the log is long.

    `steady` has a row for each count: `_EVEN_SHARES` quantiles of its time, if the pace holds.
    """
    times = (steady[:, :, None] * slippage.factors).reshape(-1, len(_EVEN_SHARES) ** 2)
    seconds = np.quantile(times, CONFIDENCES, axis=1, method="inverted_cdf").T
    seconds = np.maximum.accumulate(seconds, axis=0)
    rows = pd.MultiIndex.from_product([object_counts, CONFIDENCES])
    return rows.to_frame(index=False, name=["object_count", "confidence"]).assign(
        remaining_seconds=np.where(seconds <= model.observed_seconds, seconds, np.nan).ravel()
    )


def round_counts(most: float) -> Ints:
    """The counts that have at most two significant digits, from 1 to the first at or over `most`."""
    powers = 10 ** np.arange(len(str(int(most))))
    counts = np.unique(np.outer(powers, np.arange(1, 100)))
    return counts[: np.searchsorted(counts, most) + 1]


def of_process(
    model: StayModel,
    waiting: Stays,
    arrivals: Arrivals,
    slippage: Slippage,
    rng: np.random.Generator,
    effort: float = 1,
) -> pd.DataFrame:
    """`delivery_dates` of any objects, whether they are open today or yet to arrive."""
    finishes = _all_finishes(model, waiting, arrivals, rng, effort)
    most = np.interp(min(model.observed_seconds, _FURTHEST_SECONDS), SECONDS, finishes.mean)
    counts = round_counts(most)
    return delivery_dates(model, counts, finishes.seconds_until(counts, _EVEN_SHARES), slippage)


def of_open_objects(model: StayModel, waiting: Stays, slippage: Slippage) -> pd.DataFrame:
    """`delivery_dates` of these objects alone, up to the last of them."""
    total = round(waiting.object_count.sum())
    counts, rng = np.minimum(round_counts(total), total), np.random.default_rng(0)
    if total <= _MOST_FOLLOWED:
        steady = seconds_until_each(model, waiting, _EVEN_SHARES, rng)[counts - 1]
    else:
        steady = Finishes.of_open(model, waiting, rng).seconds_until(counts, _EVEN_SHARES)
    return delivery_dates(model, counts, steady, slippage)


def _all_finishes(
    model: StayModel, waiting: Stays, arrivals: Arrivals, rng: np.random.Generator, effort: float
) -> Finishes:
    of_open = Finishes.of_open(model, waiting, rng, effort)
    return of_open + Finishes.of_arrivals(model, arrivals, rng, effort)


def _past_misses(
    model: StayModel, sample: Stays, known_until: float, rng: np.random.Generator, effort: float
) -> tuple[Floats, Floats]:
    """For some counts: log(real time / median forecast), and the variance that chance gives it."""
    elapsed = max(known_until - model.now, 0)
    present = sample.held_at(model.now)
    is_finished = model.is_ending[present.status]
    arrivals = Arrivals.of(sample, model.now)
    finishes = _all_finishes(
        model, present[~is_finished], arrivals, rng, effort * _EFFORT_OF_A_TRIAL
    )
    expected = np.interp(np.minimum(_TRIED_SECONDS, elapsed), SECONDS, finishes.mean)
    counts = np.unique(expected[expected >= 1].astype(int))
    steady = finishes.seconds_until(counts, _EVEN_SHARES)
    is_timed = np.isfinite(steady).all(axis=1) & (steady > 0).all(axis=1)
    counts, steady = counts[is_timed], np.log(steady[is_timed])
    medians = np.median(steady, axis=1)

    times = np.delete(finish_times(model, sample), present.object_number[is_finished])
    seconds = np.sort(np.append(times - model.now, np.inf))[np.minimum(counts - 1, len(times))]
    # Of a count that has not been reached, it is only known that it takes longer than has elapsed.
    at_least = np.maximum(np.log(max(elapsed, 1)), medians)
    real = np.where(seconds <= elapsed, np.log(np.maximum(seconds, 1)), at_least)
    return real - medians, steady.var(axis=1)
