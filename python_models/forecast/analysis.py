"""The whole forecast of one process: backtest, fit, and the tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from python_models.arrays import Floats
from python_models.fate.fit import fit_stays
from python_models.fate.stays import Stays, unix_seconds
from python_models.forecast import backtest, tables
from python_models.forecast.arrivals import Arrivals
from python_models.forecast.counts import forecast_counts
from python_models.forecast.next_status import NextStatus
from python_models.forecast.objects import outlook
from python_models.notes import note_table
from python_models.predictors import PredictorLevels
from python_models.survival.bins import DAY
from python_models.wording import counted, duration

LEAST_MOVES = 10
_LEAST_BACKTEST_MOVES = 30
_CUTOFFS = 4
_CHART_POINTS = 60


def forecast(
    stays: pd.DataFrame,
    present: pd.DataFrame,
    statuses: pd.DataFrame,
    *,
    as_of: pd.Timestamp,
    horizon_days: Sequence[float],
    effort: float = 1.0,
) -> dict[str, pd.DataFrame]:
    """`stays` is every stay of a sample of objects, and `present` every object's current stay, like
    ones merged; `Stays.of` lists their columns. `statuses` has status and is_terminal.

    `effort` below 1 simulates less, for runs that have many processes.
    """
    names, is_terminal = pd.Index(statuses["status"]), statuses["is_terminal"].to_numpy(bool)
    levels = PredictorLevels.of(stays["predictors"])
    history, current = Stays.of(stays, names, levels), Stays.of(present, names, levels)
    now = float(unix_seconds(pd.Series([as_of]))[0])
    horizons = np.unique(horizon_days) * DAY
    moves = np.sort(history.left[(history.next_status >= 0) & (history.left > history.entered)])
    if len(moves) < LEAST_MOVES:
        reason = f"{counted(len(moves), 'stay')} completed, and {LEAST_MOVES} are needed"
        return {"forecast_notes": note_table({"too_short": f"Too little to forecast: {reason}."})}

    rng = np.random.default_rng(0)
    model = fit_stays(history, now, is_terminal, levels.is_ordered)
    cutoffs = backtest.cutoffs(
        now, model.history_seconds, horizons, _CUTOFFS if effort > 0.2 else 2
    )
    earlier = [
        fit_stays(history, at, is_terminal, levels.is_ordered)
        for at in cutoffs
        if np.searchsorted(moves, at) >= _LEAST_BACKTEST_MOVES
    ]
    replays = [backtest.replay(each, history, now, horizons, rng) for each in earlier]
    next_status = NextStatus.of(history, now, earlier)

    waiting = current[~current.is_finished]
    low, high = backtest.needed_tails(replays)
    futures = int(np.clip(effort * 1e6 / max(len(waiting), 1), 60, 1000))
    ahead = outlook(model, waiting, horizons, (low, 0.5, high), futures=futures, rng=rng)

    days = _chart_days(horizons)
    times = np.union1d(days, horizons)
    arrivals = Arrivals.of(history, now, scale=current.count.sum() / (history.owner.max() + 1))
    counts = forecast_counts(
        model,
        current,
        arrivals,
        times,
        worlds=int(np.clip(200 * effort, 40, 200)),
        walkers=1500,
        by_weight=not np.isnan(current.weight).all(),
        rng=rng,
        edge_horizons=horizons,
    )
    drift = np.interp(times, horizons, backtest.needed_drift(replays, horizons, now))
    counts = {key: own.widened(drift) for key, own in counts.items()}

    notes = {}
    if not replays:
        notes["no_backtest"] = "The history is too short to test the forecasts on."
    if horizons.max() > model.history_seconds:
        notes["beyond_history"] = (
            f"The history covers only {duration(model.history_seconds)}; forecasts further ahead "
            "than that are marked is_beyond_history."
        )
    cells = present["cell_id"][~current.is_finished]
    return {
        **tables.object_tables(model, waiting, ahead, cells, horizons),
        "cell_next_statuses": tables.next_statuses(
            model, names, waiting, next_status.shares(model, history, waiting), cells
        ),
        **tables.count_tables(model, names, counts, times, horizons, days),
        "backlog_dates": tables.backlog_dates(model, waiting, ahead),
        "status_models": tables.status_models(model, names, list(levels.levels)),
        "backtests": tables.backtests(backtest.score_table(replays, horizons, next_status.scores)),
        "forecast_notes": note_table(notes),
    }


def _chart_days(horizons: Floats) -> Floats:
    last = int(horizons.max() // DAY)
    return DAY * np.arange(1, last + 1, max(1, -(-last // _CHART_POINTS)))
