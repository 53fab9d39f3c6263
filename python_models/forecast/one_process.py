"""The whole forecast of one process: the backtest, and the tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from python_models.arrays import Floats
from python_models.fate.fit import fit_stays
from python_models.fate.fitted import Fitted
from python_models.forecast import backtest, tables
from python_models.forecast.arrivals import Arrivals
from python_models.forecast.counts import forecast_counts
from python_models.forecast.next_status import NextStatus
from python_models.forecast.objects import outlook
from python_models.steps import NOTES, note_table
from python_models.survival.bins import DAY
from python_models.wording import counted, duration

LEAST_MOVES = 10
_LEAST_BACKTEST_MOVES = 30
_CUTOFFS = 4
_CHART_POINTS = 60


def forecast(
    fitted: Fitted, *, horizon_days: Sequence[float], effort: float = 1.0
) -> dict[str, pd.DataFrame]:
    """`effort` below 1 simulates less, for runs that have many processes."""
    model, history, present, now = fitted.model, fitted.history, fitted.present, fitted.model.now
    horizons = np.unique(horizon_days) * DAY
    moves = np.sort(history.left[(history.next_status >= 0) & (history.left > history.entered)])
    if len(moves) < LEAST_MOVES:
        reason = f"{counted(len(moves), 'stay')} completed, and {LEAST_MOVES} are needed"
        return {NOTES: note_table({"too_short": f"Too little to forecast: {reason}."})}

    rng = np.random.default_rng(0)
    sampled_count = len(history.held_at(now))  # Like `present`, this leaves out deleted objects.
    scale = present.count.sum() / sampled_count if sampled_count else 1
    arrivals = Arrivals.of(history, now, scale=scale)
    cutoffs = backtest.cutoffs(
        now, model.history_seconds, horizons, _CUTOFFS if effort > 0.2 else 2
    )
    earlier = [
        fit_stays(history, at, model.coding)
        for at in cutoffs
        if np.searchsorted(moves, at) >= _LEAST_BACKTEST_MOVES
    ]
    replays = [backtest.replay(each, history, arrivals, horizons, rng) for each in earlier]
    next_status = NextStatus.of(history, now, earlier)

    waiting, cells = fitted.waiting, fitted.waiting_ids
    low, high = backtest.needed_tails(replays)
    futures = int(np.clip(effort * 1e6 / max(len(waiting), 1), 60, 1000))
    ahead = outlook(model, waiting, horizons, (low, 0.5, high), futures=futures, rng=rng)

    days = _chart_days(horizons)
    times = np.union1d(days, horizons)
    counts = forecast_counts(
        model,
        present,
        arrivals,
        times,
        worlds=int(np.clip(200 * effort, 40, 200)),
        walkers=1500,
        by_weight=not np.isnan(present.weight).all(),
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
    if arrivals.stopped < now:
        notes["arrivals_missing"] = (
            f"Nothing has arrived in the last {duration(now - arrivals.stopped)}, so the export may "
            "lack the newest objects. The forecasts assume that arrivals go on as they did before."
        )
    return {
        **tables.object_tables(model, ahead, cells, horizons),
        "cell_next_statuses": tables.next_statuses(
            model, waiting, next_status.shares(model, history, waiting), cells
        ),
        **tables.count_tables(model, counts, times, horizons, days),
        "backlog_dates": tables.backlog_dates(model, waiting, ahead),
        "backtests": tables.backtests(backtest.score_table(replays, horizons, next_status.scores)),
        NOTES: note_table(notes),
    }


def _chart_days(horizons: Floats) -> Floats:
    last = int(horizons.max() // DAY)
    return DAY * np.arange(1, last + 1, max(1, -(-last // _CHART_POINTS)))
