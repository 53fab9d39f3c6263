"""The whole forecast of one process: first its backtest, then each object, then the counts."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from python_models.arrays import Floats
from python_models.fate.fit import fit_stays
from python_models.fate.fitted import Fitted
from python_models.fate.model import StayModel
from python_models.forecast import backtest, delivery, tables, widening
from python_models.forecast.arrivals import Arrivals
from python_models.forecast.backtest import Replay
from python_models.forecast.counts import forecast_counts
from python_models.forecast.next_status import NextStatus
from python_models.forecast.objects import outlook
from python_models.forecast.scores import score_table
from python_models.steps import NOTES, note_table
from python_models.survival.bins import DAY
from python_models.wording import counted, duration

# With fewer moves, a model would be mostly its priors.
_FEWEST_MOVES = 10
_FEWEST_MOVES_TO_REPLAY = 30

# The rest trade time for precision, and shrink with the effort. Each cut-off is another fit.
_CUTOFF_COUNT = 4
_LOW_EFFORT = 0.2
_CUTOFF_COUNT_AT_LOW_EFFORT = 2
_FUTURES_IN_ALL = 1_000_000  # Shared out among the waiting cells, within the next two bounds.
_FEWEST_FUTURES = 60
_MOST_FUTURES = 1000
_MOST_WORLDS = 200
_FEWEST_WORLDS = 40
_WALKERS_PER_REPLICATE = 1500
_STATUSES_AT_FULL_EFFORT = 300  # Each world holds every status on every day.
_MOST_CHART_DAYS = 60


def forecast(
    fitted: Fitted,
    *,
    horizon_days: Sequence[float],
    may_decay: bool = True,
    effort: float = 1.0,
    seed: int = 0,
) -> dict[str, pd.DataFrame]:
    """The forecast's tables by name. With too few moves, there is only the table of notes.

    If it `may_decay`, the sequence model of next statuses may count newer moves for more.
    `effort` below 1 simulates less, for runs that have many processes.
    """
    model, sample = fitted.model, fitted.sample
    move_times = np.sort(sample.left_at[sample.has_moved & (sample.left_at > sample.entered_at)])
    if len(move_times) < _FEWEST_MOVES:
        reason = f"{counted(len(move_times), 'stay')} completed, and {_FEWEST_MOVES} are needed"
        return {NOTES: note_table({"too_short": f"Too little to forecast: {reason}."})}

    rng = np.random.default_rng(seed)
    horizons = np.unique(horizon_days) * DAY
    arrivals = Arrivals.ahead_of(fitted)
    past_models = _past_models(fitted, move_times, horizons, effort)
    replays = [
        backtest.replay(past, sample, arrivals, horizons, rng, fitted.path_effort)
        for past in past_models
    ]
    next_status = NextStatus.of(sample, model.now, past_models, may_decay=may_decay)
    next_shares = next_status.shares(model, sample, fitted.waiting)
    return {
        **_object_forecasts(fitted, horizons, replays, effort, rng),
        **_count_forecasts(fitted, arrivals, horizons, replays, effort, rng),
        **_delivery_tables(fitted, arrivals, past_models, effort, rng),
        "cell_next_statuses": tables.next_statuses(
            model, fitted.waiting, next_shares, fitted.waiting_ids
        ),
        "backtests": tables.backtests(score_table(replays, horizons, next_status.scores)),
        NOTES: note_table(_notes(model, arrivals, horizons, replays)),
    }


def _past_models(
    fitted: Fitted, move_times: Floats, horizons: Floats, effort: float
) -> list[StayModel]:
    """The model as it would have been at each cut-off that has enough moves before it."""
    model = fitted.model
    count = _CUTOFF_COUNT if effort > _LOW_EFFORT else _CUTOFF_COUNT_AT_LOW_EFFORT
    return [
        fit_stays(fitted.sample, cutoff, model.coding)
        for cutoff in backtest.cutoffs(model.now, model.observed_seconds, horizons, count)
        if np.searchsorted(move_times, cutoff) >= _FEWEST_MOVES_TO_REPLAY
    ]


def _object_forecasts(
    fitted: Fitted, horizons: Floats, replays: list[Replay], effort: float, rng: np.random.Generator
) -> dict[str, pd.DataFrame]:
    """Each cell's chances and remaining time, and the backlog's dates."""
    model, waiting = fitted.model, fitted.waiting
    low_share, high_share = widening.needed_tails(replays)
    affordable = effort * fitted.path_effort * _FUTURES_IN_ALL / max(len(waiting), 1)
    futures = int(np.clip(affordable, _FEWEST_FUTURES, _MOST_FUTURES))
    shares = (low_share, 0.5, high_share)
    ahead = outlook(model, waiting, horizons, shares, futures=futures, rng=rng)
    return {
        **tables.object_tables(model, ahead, fitted.waiting_ids, horizons),
        "backlog_dates": tables.backlog_dates(model, waiting, ahead),
    }


def _count_forecasts(
    fitted: Fitted,
    arrivals: Arrivals,
    horizons: Floats,
    replays: list[Replay],
    effort: float,
    rng: np.random.Generator,
) -> dict[str, pd.DataFrame]:
    """The counts at the horizons and on the chart's days, as wide as the backtest shows is needed."""
    model = fitted.model
    chart_horizons = _chart_horizons(horizons)
    all_horizons = np.union1d(chart_horizons, horizons)
    effort *= min(1, _STATUSES_AT_FULL_EFFORT / len(model.coding.names))
    counts = forecast_counts(
        model,
        fitted.present,
        arrivals,
        all_horizons,
        world_count=int(np.clip(_MOST_WORLDS * effort, _FEWEST_WORLDS, _MOST_WORLDS)),
        most_walkers=_WALKERS_PER_REPLICATE,
        by_weight=not np.isnan(fitted.present.weight).all(),
        rng=rng,
        edge_horizons=horizons,
    )
    drift = np.interp(all_horizons, horizons, widening.needed_drift(replays, horizons, model.now))
    widened = {key: narrow.widened(drift) for key, narrow in counts.items()}
    return tables.count_tables(model, widened, horizons, chart_horizons)


def _delivery_tables(
    fitted: Fitted,
    arrivals: Arrivals,
    past_models: list[StayModel],
    effort: float,
    rng: np.random.Generator,
) -> dict[str, pd.DataFrame]:
    """When so many more will have finished, and how far such dates have slipped."""
    if not fitted.model.is_ending.any():
        return {}
    effort *= fitted.path_effort
    slippage = delivery.Slippage.of(past_models, fitted.sample, arrivals, rng, effort)
    dates = delivery.of_process(fitted.model, fitted.waiting, arrivals, slippage, rng, effort)
    return {"delivery_dates": dates, "slippages": pd.DataFrame([slippage])}


def _chart_horizons(horizons: Floats) -> Floats:
    """Every day up to the last horizon, or every so many days if that is far ahead."""
    last_day = int(horizons.max() // DAY)
    stride = max(1, int(np.ceil(last_day / _MOST_CHART_DAYS)))
    return DAY * np.arange(1, last_day + 1, stride)


def _notes(
    model: StayModel, arrivals: Arrivals, horizons: Floats, replays: list[Replay]
) -> dict[str, str]:
    notes = {}
    if not replays:
        notes["no_backtest"] = "The history is too short to test the forecasts on."
    if horizons.max() > model.observed_seconds:
        notes["beyond_history"] = (
            f"The history covers only {duration(model.observed_seconds)}; forecasts further ahead "
            "than that are marked is_beyond_history."
        )
    if arrivals.stopped_at < model.now:
        silence = duration(model.now - arrivals.stopped_at)
        notes["arrivals_missing"] = (
            f"Nothing has arrived in the last {silence}, so the export may lack the newest "
            "objects. The forecasts assume that arrivals go on as they did before."
        )
    return notes
