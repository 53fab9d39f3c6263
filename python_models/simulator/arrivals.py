"""When objects arrive within the window."""

from datetime import datetime

import numpy as np
import pandas as pd

from python_models.simulator.paths import HOUR_SECONDS, Floats, Ints

WEEKEND_RATE = 0.25
NIGHT_RATE = 0.15
WORKING_HOURS = (8, 18)
SEARCH_SAMPLE_COUNT = 100_000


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
    bounds = np.append(np.arange(0, window_seconds, HOUR_SECONDS // 4), window_seconds)
    rate = np.diff(bounds).astype(np.float64)
    if is_seasonal:
        rate *= _seasonal_rate(start + pd.to_timedelta(bounds[:-1], unit="s"))
    quantile = np.sort(rng.random(cycle_seconds.size))
    growth = _growth(open_share, bounds, rate, quantile, cycle_seconds) if open_share else 0.0
    return _place(quantile, bounds, rate, growth).astype(np.int64)


def _seasonal_rate(times: pd.DatetimeIndex) -> Floats:
    is_working = (times.hour >= WORKING_HOURS[0]) & (times.hour < WORKING_HOURS[1])
    return np.where(times.day_of_week < 5, 1, WEEKEND_RATE) * np.where(is_working, 1, NIGHT_RATE)


def _place(quantile: Floats, bounds: Ints, rate: Floats, growth: float) -> Floats:
    """Invert the cumulative arrival rate, whose log rises by `growth` over the window."""
    exponent = growth * bounds[:-1] / bounds[-1]
    total = np.append(0, np.cumsum(rate * np.exp(exponent - exponent.max())))
    return np.interp(quantile * total[-1], total, bounds)


def _growth(open_share: float, bounds: Ints, rate: Floats, quantile: Floats, cycle: Ints) -> float:
    """Bisect for the growth that leaves `open_share` unfinished."""
    stride = 1 + quantile.size // SEARCH_SAMPLE_COUNT
    quantile, cycle = quantile[::stride], cycle[::stride]

    def share_at(position: float) -> float:
        finish = _place(quantile, bounds, rate, np.sinh(position)) + cycle
        return float(np.mean(finish > bounds[-1]))

    low, high = -14.0, 14.0
    least, most, slack = share_at(low), share_at(high), max(0.005, 1 / quantile.size)
    if not least - slack <= open_share <= most + slack:
        raise ValueError(
            f"open_share is {open_share}, but this window can leave only {least:.2f} to "
            f"{most:.2f} of the objects open; choose a share in that range or change days."
        )
    for _ in range(24):
        middle = (low + high) / 2
        low, high = (middle, high) if share_at(middle) < open_share else (low, middle)
    return float(np.sinh(high))
