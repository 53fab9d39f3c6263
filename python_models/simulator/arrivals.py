"""When objects arrive: a Poisson process with a varying rate, given its count, by inversion."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pandas as pd

from python_models.arrays import Floats, Ints
from python_models.simulator.times import HOUR_SECONDS

# Seasonal arrivals: the rates at weekends and outside working hours, relative to the usual one.
WEEKEND_RATE = 0.25
NIGHT_RATE = 0.15
WORKING_HOURS = (8, 18)
_SATURDAY = 5
_SLICE_SECONDS = HOUR_SECONDS // 4  # The rate is constant within each slice of the window.

# The search for a growth is over its inverse hyperbolic sine, which is fine near 0 and reaches far:
# at this limit, all objects arrive at one end of the window.
_SEARCH_LIMIT = 14.0
_BISECTIONS = 24  # They narrow the search to two millionths.
_SEARCH_SAMPLE_COUNT = 100_000  # Enough to measure a share to about 0.002. More cost time.
_SHARE_SLACK = 0.005  # An open share that is out of reach by no more than this is let pass.


@dataclass(frozen=True)
class _Window:
    """The `bounds` of its slices in seconds, and each slice's relative number of arrivals."""

    bounds: Ints
    rate: Floats

    def place(self, quantile: Floats, growth: float) -> Floats:
        """Invert the cumulative arrival rate, whose log rises by `growth` over the window."""
        exponent = growth * self.bounds[:-1] / self.bounds[-1]
        total = np.append(0, np.cumsum(self.rate * np.exp(exponent - exponent.max())))
        return np.interp(quantile * total[-1], total, self.bounds)


def arrival_seconds(
    cycle_seconds: Ints,
    *,
    start: datetime,
    window_seconds: int,
    is_seasonal: bool,
    open_share: float | None,
    rng: np.random.Generator,
) -> Ints:
    """Ascending arrival times in seconds from `start`, one per entry of `cycle_seconds`.

    To leave `open_share` of the objects unfinished, the arrival rate grows or shrinks
    exponentially over the window. Picking objects to cut short would be simpler, but would tie
    censoring to the waits and so bias every survival estimate made from the log.
    """
    bounds = np.append(np.arange(0, window_seconds, _SLICE_SECONDS), window_seconds)
    rate = np.diff(bounds).astype(np.float64)
    if is_seasonal:
        rate *= _seasonal_rate(start + pd.to_timedelta(bounds[:-1], unit="s"))
    window = _Window(bounds, rate)
    quantile = np.sort(rng.random(cycle_seconds.size))
    growth = _growth(open_share, window, quantile, cycle_seconds) if open_share else 0.0
    return window.place(quantile, growth).astype(np.int64)


def _seasonal_rate(times: pd.DatetimeIndex) -> Floats:
    is_weekday = times.day_of_week < _SATURDAY
    is_working_hour = (times.hour >= WORKING_HOURS[0]) & (times.hour < WORKING_HOURS[1])
    return np.where(is_weekday, 1, WEEKEND_RATE) * np.where(is_working_hour, 1, NIGHT_RATE)


def _growth(open_share: float, window: _Window, quantile: Floats, cycle_seconds: Ints) -> float:
    """Bisect for the growth that leaves `open_share` unfinished."""
    stride = 1 + quantile.size // _SEARCH_SAMPLE_COUNT
    quantile = quantile[::stride]
    cycle_seconds = cycle_seconds[::stride]

    def open_share_at(position: float) -> float:
        finish_seconds = window.place(quantile, np.sinh(position)) + cycle_seconds
        return float(np.mean(finish_seconds > window.bounds[-1]))

    low, high = -_SEARCH_LIMIT, _SEARCH_LIMIT
    least, most = open_share_at(low), open_share_at(high)
    slack = max(_SHARE_SLACK, 1 / quantile.size)
    if not least - slack <= open_share <= most + slack:
        raise ValueError(
            f"open_share is {open_share}, but this window can leave only {least:.2f} to "
            f"{most:.2f} of the objects open; choose a share in that range or change days."
        )
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        if open_share_at(middle) < open_share:
            low = middle
        else:
            high = middle
    return float(np.sinh(high))
