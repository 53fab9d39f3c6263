"""A change's figures beside the baseline's, each with its 90% interval."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Floats
from python_models.bounds import BOUND_DEVIATIONS
from python_models.scenarios.figures import Figures, Key

_SIDES = np.array([-BOUND_DEVIATIONS, BOUND_DEVIATIONS])
_COLUMNS = ["value", "value_low", "value_high", "baseline_value", "change_low", "change_high"]


@dataclass(frozen=True)
class Outcome:
    """The same figures in the model as it was `fitted`, and in worlds that it is `doubted` for."""

    fitted: Figures
    doubted: Figures

    def value(self, key: Key) -> float:
        """The best estimate."""
        return float(self.fitted[key].values[0])


def comparison(
    changed: Outcome, usual: Outcome, forecasts: pd.DataFrame, observed_seconds: float
) -> pd.DataFrame:
    """A row for each figure of `changed`. A time that is longer than the log is NaN.

    `forecasts` has the forecast's object_count and its bounds, by measure and horizon_days.
    """
    rows = []
    for key in changed.fitted:
        value, baseline = changed.value(key), usual.value(key)
        in_worlds, usual_in_worlds = changed.doubted[key].values, usual.doubted[key].values
        if key.measure.endswith("_seconds"):
            in_worlds, usual_in_worlds = np.clip([in_worlds, usual_in_worlds], 1, observed_seconds)
            times = np.array(
                [value, *(value * np.exp(_SIDES * _spread(np.log(in_worlds)))), baseline]
            )
            value, low, high, baseline = np.where(times <= observed_seconds, times, np.nan)
            low = np.nan if np.isnan(value) else low
        elif key.horizon_days is None:
            low, high = np.clip(value + _SIDES * _spread(in_worlds), 0, 1)
        else:
            value, low, high, baseline = _total(key, changed, usual, forecasts)
        change_bounds = value - baseline + _SIDES * _spread(in_worlds - usual_in_worlds)
        rows.append((*key, value, low, high, baseline, *change_bounds))
    return pd.DataFrame(rows, columns=[*Key._fields, *_COLUMNS]).astype({"horizon_days": float})


def _total(key: Key, changed: Outcome, usual: Outcome, forecasts: pd.DataFrame) -> Floats:
    """The value, its bounds and the baseline.

    What the forecast counts too has the forecast's figure as its baseline, and its interval in
    proportion. Any other total is as uncertain as the finishes are, and more so by its own scatter.
    """
    value, baseline = changed.value(key), usual.value(key)
    if (key.measure, key.horizon_days) in forecasts.index:
        mean, *bounds = forecasts.loc[key.measure, key.horizon_days]
        value = max(mean + (value - baseline), 0)
        scaled = np.array(bounds) * (value / mean if mean >= 1 else 1)
        return np.array([value, min(scaled[0], value), max(scaled[1], value), mean])
    mean, *bounds = forecasts.loc["finished", key.horizon_days]
    pace_errors = value * (np.array(bounds) - mean) / max(mean, 1)
    # The variance of a sum over a given number of finishes, each of which adds an amount or nothing.
    finished = max(changed.value(Key("finished", key.horizon_days)), 1)
    variance = max(changed.fitted[key].squares - value**2 / finished, 0)
    variance += _spread(changed.doubted[key].values) ** 2
    errors = np.sign(_SIDES) * np.hypot(pace_errors, BOUND_DEVIATIONS * np.sqrt(variance))
    low, high = value + errors
    return np.array([value, max(low, 0) if value >= 0 else low, high, baseline])


def _spread(in_worlds: Floats) -> float:
    known = in_worlds[~np.isnan(in_worlds)]
    return float(known.std(ddof=1)) if len(known) > 1 else np.nan
