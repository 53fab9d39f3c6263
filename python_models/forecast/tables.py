"""A forecast as tables."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from python_models.arrays import Floats
from python_models.fate.model import StayModel
from python_models.fate.stays import TRAITS, Stays
from python_models.forecast.counts import Counts
from python_models.forecast.ledger import TOTALS, layout
from python_models.forecast.next_status import TOP
from python_models.forecast.objects import Outlook, default_limits, stuck_probability
from python_models.survival.bins import DAY, quantile_seconds

BACKLOG_SHARES = (0.5, 0.85, 0.95)


def object_tables(
    model: StayModel,
    waiting: Stays,
    ahead: Outlook,
    cells: pd.Series,
    horizons: Floats,
) -> dict[str, pd.DataFrame]:
    outlooks = pd.DataFrame(
        {
            "cell_id": cells.to_numpy(),
            "remaining_p10_seconds": ahead.remaining[:, 0],
            "remaining_p50_seconds": ahead.remaining[:, 1],
            "remaining_p90_seconds": ahead.remaining[:, 2],
            "stuck_probability": stuck_probability(model, waiting),
        }
    )
    chances = pd.DataFrame(
        {
            "cell_id": cells.to_numpy().repeat(len(horizons)),
            "horizon_days": np.tile(horizons / DAY, len(cells)),
            "move_probability": ahead.move.ravel().clip(0, 1),
            "finish_probability": ahead.finish.ravel().clip(0, 1),
            "is_beyond_history": np.tile(horizons > model.history_seconds, len(cells)),
        }
    )
    return {"cell_outlooks": outlooks, "cell_forecasts": chances}


def next_statuses(
    model: StayModel, names: pd.Index, waiting: Stays, shares: Floats, cells: pd.Series
) -> pd.DataFrame:
    """The likeliest few of each cell, among the moves that were ever seen."""
    best = np.argsort(-shares, axis=1, kind="stable")[:, :TOP]
    row, rank = np.nonzero(model.exit_counts[waiting.status[:, None], best] >= 1)
    return pd.DataFrame(
        {
            "cell_id": cells.to_numpy()[row],
            "next_rank": rank + 1,
            "next_status": names[model.exits[waiting.status[row], best[row, rank]]],
            "probability": shares[row, best[row, rank]].clip(0, 1),
        }
    )


def count_tables(
    model: StayModel,
    names: pd.Index,
    counts: Mapping[tuple[bool, str], Counts],
    times: Floats,
    horizons: Floats,
    days: Floats,
) -> dict[str, pd.DataFrame]:
    parts = layout(model)

    def table(part: slice, keys: pd.DataFrame, at: Floats, count_name: str) -> pd.DataFrame:
        rows, frames = np.searchsorted(times, at), []
        for includes_arrivals in (False, True):
            frame = pd.DataFrame({"horizon_days": at / DAY}).merge(keys, how="cross")
            for unit, name in (("count", count_name), ("weight", "weight")):
                own = counts.get((includes_arrivals, unit))
                own = own.whole() if own and unit == "count" else own
                for suffix, field in (("", "mean"), ("_low", "low"), ("_high", "high")):
                    frame[name + suffix] = (
                        getattr(own, field)[rows, part].ravel() if own else np.nan
                    )
            frames.append(frame.assign(includes_arrivals=includes_arrivals))
        whole = pd.concat(frames, ignore_index=True)
        return whole.assign(is_beyond_history=whole["horizon_days"] * DAY > model.history_seconds)

    statuses = pd.DataFrame({"status": names})
    status, exit_ = np.nonzero(model.exit_counts)
    edges = pd.DataFrame(
        {
            "from_status": names[status],
            "to_status": names[model.exits[status, exit_]],
            "is_seen": model.exit_counts[status, exit_] >= 1,
        }
    )
    measures = pd.DataFrame({"measure": TOTALS})
    return {
        "status_forecasts": table(parts["statuses"], statuses, horizons, "object_count"),
        "edge_forecasts": table(parts["edges"], edges, horizons, "transition_count").query(
            "is_seen"
        ),
        "total_forecasts": table(
            parts["totals"], measures, np.union1d(horizons, days), "object_count"
        ),
        "daily_forecasts": table(parts["statuses"], statuses, days, "object_count").query(
            "includes_arrivals"
        ),
    }


def backlog_dates(model: StayModel, waiting: Stays, ahead: Outlook) -> pd.DataFrame:
    seconds = np.array(
        [quantile_seconds(np.diff(ahead.backlog), share) for share in BACKLOG_SHARES]
    )
    dates = pd.DataFrame(
        {
            "done_share": BACKLOG_SHARES,
            "open_count": waiting.count.sum(),
            "remaining_seconds": np.where(seconds <= model.history_seconds, seconds, np.nan),
        }
    )
    return dates[dates["open_count"] > 0]


def status_models(model: StayModel, names: pd.Index, predictors: list[str]) -> pd.DataFrame:
    traits = [*TRAITS, *predictors]
    used = [
        [traits[trait] for trait in sorted(own)]
        + ["weekday"] * int(weekly)
        + ["recency"] * int(memory < np.inf)
        for own, weekly, memory in zip(
            model.traits_used, model.is_weekly, model.memory, strict=True
        )
    ]
    return pd.DataFrame(
        {
            "status": names,
            "default_limit_seconds": default_limits(model),
            "never_moves_share": [cure.mean for cure in model.cures],
            "predictors_used": [", ".join(own) or None for own in used],
        }
    )


def backtests(scores: pd.DataFrame) -> pd.DataFrame:
    cutoff_at = pd.to_datetime(scores["cutoff"].astype(float).round(), unit="s")
    return scores.assign(cutoff_at=cutoff_at, horizon_days=scores["horizon"] / DAY)
