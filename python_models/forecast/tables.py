"""A forecast's arrays as the tables that the step writes."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from python_models.arrays import Floats, row_shares
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays
from python_models.forecast.intervals import Counts
from python_models.forecast.ledger import TOTALS, Layout, edge_numbers
from python_models.forecast.objects import Outlook
from python_models.survival.bins import BOUNDS, DAY, quantile_seconds

_BACKLOG_SHARES = (0.5, 0.85, 0.95)
_NEXT_STATUSES_SHOWN = 3


def object_tables(
    model: StayModel, ahead: Outlook, cell_ids: pd.Series, horizons: Floats
) -> dict[str, pd.DataFrame]:
    """Each cell's low, median and high remaining time, and its chances at each horizon."""
    outlooks = pd.DataFrame(
        {
            "cell_id": cell_ids.to_numpy(),
            "remaining_p10_seconds": ahead.remaining_seconds[:, 0],
            "remaining_p50_seconds": ahead.remaining_seconds[:, 1],
            "remaining_p90_seconds": ahead.remaining_seconds[:, 2],
        }
    )
    chances = pd.DataFrame(
        {
            "cell_id": cell_ids.to_numpy().repeat(len(horizons)),
            "horizon_days": np.tile(horizons / DAY, len(cell_ids)),
            "move_probability": ahead.move_chance.ravel().clip(0, 1),
            "finish_probability": ahead.finish_chance.ravel().clip(0, 1),
            "is_beyond_history": np.tile(horizons > model.observed_seconds, len(cell_ids)),
        }
    )
    return {"cell_outlooks": outlooks, "cell_forecasts": chances}


def next_statuses(
    model: StayModel, waiting: Stays, shares: Floats, cell_ids: pd.Series
) -> pd.DataFrame:
    """Each cell's likeliest few, by `shares` (cells, exits), among the exits that were ever seen."""
    row, exit_rank = np.nonzero(model.exit_counts[waiting.status] >= 1)
    exits = {
        "cell_id": cell_ids.to_numpy()[row],
        "name_index": model.coding.name_index[model.exits[waiting.status[row], exit_rank]],
        "probability": shares[row, exit_rank],
    }
    table = pd.DataFrame(exits).groupby(["cell_id", "name_index"], as_index=False).sum()
    table = table.sort_values("probability", ascending=False, kind="stable")
    table["next_rank"] = table.groupby("cell_id").cumcount() + 1
    table = table[table["next_rank"] <= _NEXT_STATUSES_SHOWN]
    return table.assign(
        next_status=model.coding.names[table["name_index"]],
        probability=table["probability"].clip(0, 1),
    )


def count_tables(
    model: StayModel,
    counts: Mapping[tuple[bool, str], Counts],
    horizons: Floats,
    chart_horizons: Floats,
) -> dict[str, pd.DataFrame]:
    """The tables of statuses, edges, totals and days, from `counts` at both sets of horizons."""
    layout = Layout.of(model)
    all_horizons = np.union1d(horizons, chart_horizons)

    def table(quantities: slice, keys: pd.DataFrame, wanted: Floats, name: str) -> pd.DataFrame:
        """A row per horizon and row of `keys`, without arrivals and then with them."""
        entries = np.searchsorted(all_horizons, wanted), quantities
        labels = pd.DataFrame({"horizon_days": wanted / DAY}).merge(keys, how="cross")
        halves = [
            labels.assign(
                **_interval_columns(name, counts[includes_arrivals, "count"].whole(), entries),
                **_interval_columns("weight", counts.get((includes_arrivals, "weight")), entries),
                includes_arrivals=includes_arrivals,
            )
            for includes_arrivals in (False, True)
        ]
        rows = pd.concat(halves, ignore_index=True)
        return rows.assign(is_beyond_history=rows["horizon_days"] * DAY > model.observed_seconds)

    statuses = pd.DataFrame({"status": model.coding.names})
    measures = pd.DataFrame({"measure": TOTALS})
    edges = table(layout.edges, _edges(model), horizons, "transition_count")
    days = table(layout.statuses, statuses, chart_horizons, "object_count")
    return {
        "status_forecasts": table(layout.statuses, statuses, horizons, "object_count"),
        "edge_forecasts": edges.query("is_seen"),
        "total_forecasts": table(layout.totals, measures, all_horizons, "object_count"),
        "daily_forecasts": days.query("includes_arrivals"),
    }


def _interval_columns(
    name: str, counts: Counts | None, entries: tuple[Floats, slice]
) -> dict[str, Floats | float]:
    """The columns name, name_low and name_high; NaN for a unit that was not forecast."""
    if counts is None:
        return dict.fromkeys([name, f"{name}_low", f"{name}_high"], np.nan)
    return {
        name: counts.mean[entries].ravel(),
        f"{name}_low": counts.low[entries].ravel(),
        f"{name}_high": counts.high[entries].ravel(),
    }


def _edges(model: StayModel) -> pd.DataFrame:
    """from_status and to_status by edge number, and is_seen for edges that are not just borrowed."""
    names = model.coding.names[model.coding.name_index]
    status, exit_rank = np.nonzero(model.exit_counts)
    exits = pd.DataFrame(
        {
            "from_status": names[status],
            "to_status": names[model.exits[status, exit_rank]],
            "is_seen": model.exit_counts[status, exit_rank] >= 1,
        }
    )
    return exits.groupby(edge_numbers(model)[status, exit_rank]).max()


def backlog_dates(model: StayModel, waiting: Stays, ahead: Outlook) -> pd.DataFrame:
    """When each share will be done, of the objects that are not stuck and will not stall."""
    mass = row_shares(np.diff(ahead.finished_count, prepend=0))
    bounds = np.append(0, BOUNDS)
    seconds = np.array([quantile_seconds(mass, share, bounds) for share in _BACKLOG_SHARES])
    dates = pd.DataFrame(
        {
            "done_share": _BACKLOG_SHARES,
            "finishing_count": ahead.finished_count[-1],
            "remaining_seconds": np.where(seconds <= model.observed_seconds, seconds, np.nan),
        }
    )
    return dates if len(waiting) else dates[:0]


def backtests(scores: pd.DataFrame) -> pd.DataFrame:
    """The table of scores, with its cut-offs as timestamps and its horizons in days."""
    cutoff_at = pd.to_datetime(scores["cutoff"].astype(float).round(), unit="s")
    return scores.assign(cutoff_at=cutoff_at, horizon_days=scores["horizon"] / DAY)
