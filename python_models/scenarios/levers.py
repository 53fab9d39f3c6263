"""The changes that are tried unasked: a quarter off each wait, and each rework loop halved."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from python_models.scenarios.change import Change
from python_models.scenarios.cohorts import Itineraries
from python_models.scenarios.planner import Planner

_WAIT_FACTOR = 0.75
_REWORK_FACTOR = 0.5
# Only the longest waits and the busiest loops are tried. The others could not come out near the top.
_MOST_WAITS = 30
_MOST_LOOPS = 10

_Lever = tuple[dict[str, Any], Change]


def lever_table(planner: Planner, loops: Sequence[tuple[str, str]]) -> pd.DataFrame:
    """What each lever saves of a new object's cycle, ranked by the mean saving."""
    rows = []
    for about, change in [*_waits(planner.usual), *_halved(planner.usual, loops[:_MOST_LOOPS])]:
        cycles = planner.compare_cycles(change).set_index("measure")
        saved = cycles["baseline_value"] - cycles["value"]
        mean = cycles.loc["cycle_mean_seconds"]
        figures = {
            "saved_seconds": saved["cycle_mean_seconds"],
            "saved_seconds_low": -mean["change_high"],
            "saved_seconds_high": -mean["change_low"],
            "saved_p50_seconds": saved["cycle_p50_seconds"],
            "saved_p85_seconds": saved["cycle_p85_seconds"],
            "baseline_seconds": mean["baseline_value"],
            "note": mean["note"],
        }
        rows.append(about | figures)
    if not rows:
        return pd.DataFrame()
    table = pd.DataFrame(rows).sort_values("saved_seconds", ascending=False, kind="stable")
    return table.assign(lever_rank=range(1, len(table) + 1))


def _waits(usual: Itineraries) -> Iterator[_Lever]:
    model = usual.model
    is_before_finish = np.arange(len(usual.status)) < usual.rest_rows[usual.walker]
    seconds = usual.seconds * (is_before_finish & ~model.is_ending[usual.status])
    by_name = np.bincount(model.coding.name_index[usual.status], seconds)
    longest = np.argsort(-by_name, kind="stable")[:_MOST_WAITS]
    for name in model.coding.names[longest[by_name[longest] > 0]]:
        about = {"kind": "wait", "status": name, "next_status": None, "share": np.nan}
        yield about, Change(waits={name: _WAIT_FACTOR})


def _halved(usual: Itineraries, loops: Sequence[tuple[str, str]]) -> Iterator[_Lever]:
    for name, next_name in loops:
        if share := usual.exit_shares(name).get(next_name):
            about = {"kind": "rework", "status": name, "next_status": next_name, "share": share}
            yield about, Change(shares={name: {next_name: _REWORK_FACTOR * share}})
