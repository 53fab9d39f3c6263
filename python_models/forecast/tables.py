"""A forecast as tables."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from python_models.arrays import Floats, row_shares
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays
from python_models.forecast.counts import Counts
from python_models.forecast.ledger import TOTALS, edge_numbers, layout
from python_models.forecast.next_status import TOP
from python_models.forecast.objects import Outlook
from python_models.survival.bins import BOUNDS, DAY, quantile_seconds

BACKLOG_SHARES = (0.5, 0.85, 0.95)


def object_tables(
    model: StayModel,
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
    model: StayModel, waiting: Stays, shares: Floats, cells: pd.Series
) -> pd.DataFrame:
    """The likeliest few of each cell, among the moves that were ever seen."""
    row, exit_ = np.nonzero(model.exit_counts[waiting.status] >= 1)
    moves = {
        "cell_id": cells.to_numpy()[row],
        "shown": model.coding.shown[model.exits[waiting.status[row], exit_]],
        "probability": shares[row, exit_],
    }
    table = pd.DataFrame(moves).groupby(["cell_id", "shown"], as_index=False).sum()
    table = table.sort_values("probability", ascending=False, kind="stable")
    table["next_rank"] = table.groupby("cell_id").cumcount() + 1
    table = table[table["next_rank"] <= TOP]
    return table.assign(
        next_status=model.coding.names[table["shown"]], probability=table["probability"].clip(0, 1)
    )


def count_tables(
    model: StayModel,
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

    statuses = pd.DataFrame({"status": model.coding.names})
    names, (status, exit_) = model.coding.names[model.coding.shown], np.nonzero(model.exit_counts)
    exits = pd.DataFrame(
        {
            "from_status": names[status],
            "to_status": names[model.exits[status, exit_]],
            "is_seen": model.exit_counts[status, exit_] >= 1,
        }
    )
    edges = exits.groupby(edge_numbers(model)[status, exit_]).max()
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
    """When each share will be done, of the objects that are not stuck and will not stall."""
    finishing = row_shares(np.diff(ahead.backlog, prepend=0))
    seconds = np.array(
        [quantile_seconds(finishing, share, np.append(0, BOUNDS)) for share in BACKLOG_SHARES]
    )
    dates = pd.DataFrame(
        {
            "done_share": BACKLOG_SHARES,
            "finishing_count": ahead.backlog[-1],
            "remaining_seconds": np.where(seconds <= model.history_seconds, seconds, np.nan),
        }
    )
    return dates if len(waiting) else dates[:0]


def backtests(scores: pd.DataFrame) -> pd.DataFrame:
    cutoff_at = pd.to_datetime(scores["cutoff"].astype(float).round(), unit="s")
    return scores.assign(cutoff_at=cutoff_at, horizon_days=scores["horizon"] / DAY)
