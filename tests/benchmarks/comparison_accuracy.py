"""How often the explorer's comparison marks something between two like groups, and finds a change.

Run: python -m tests.benchmarks.comparison_accuracy
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from python_models.flow.comparison import compare_edges
from python_models.simulator import Workflow, simulate
from tests.support.compared_stays import compared_stays
from tests.support.harness import EVENT_LOGS, PUBLIC_DATA
from tests.support.scenarios import STEADY

SPLITS_PER_LOG = 20
SEEDS = 200
MARKS = ["is_share_different", "is_wait_different"]


def random_groups():
    """A fifth of each public log's objects, drawn at random, against the others."""
    marked_count = 0
    for name, columns in EVENT_LOGS.items():
        rows = pd.read_csv(PUBLIC_DATA / "logs" / f"{name}.csv.gz", dtype=str)
        is_day_first = name == "servicenow_incidents"
        times = pd.to_datetime(
            rows[columns["time"]], utc=True, format="mixed", dayfirst=is_day_first
        )
        log = pd.DataFrame(
            {"id": rows[columns["id"]], "to": rows[columns["status"]], "logtime": times}
        )
        log = log.dropna().sort_values("logtime", kind="stable")
        numbers, ids = pd.factorize(log["id"])
        for seed in range(SPLITS_PER_LOG):
            is_drawn = (np.random.default_rng(seed).random(len(ids)) < 0.2)[numbers]
            sides = [compared_stays(log[side], times.max()) for side in (is_drawn, ~is_drawn)]
            marked_count += compare_edges(*sides)[MARKS].any(axis=None)
    print(
        f"Random groups of public logs: {marked_count} of {SPLITS_PER_LOG * len(EVENT_LOGS)} maps have a mark"
    )


def periods(ratio):
    """500 objects of the last two weeks, whose Work takes `ratio` times as long, against a year's 2,000."""
    recent = [*STEADY[:2], replace(STEADY[2], median_hours=100 * ratio), *STEADY[3:]]
    counts = {"as it is": 0, "by completed stays alone": 0}
    for seed in range(SEEDS):
        simulations = [
            simulate(Workflow(recent), object_count=500, seed=seed, days=14),
            simulate(Workflow(STEADY), object_count=2000, seed=SEEDS + seed),
        ]
        sides = [compared_stays(one.log, one.as_of) for one in simulations]
        completed = [side.dropna(subset="next_status") for side in sides]
        for method, stays in zip(counts, (sides, completed), strict=True):
            edges = compare_edges(*stays)
            is_slower = edges["is_wait_different"] & (edges["wait_a"] > edges["wait_b"])
            is_found = is_slower[edges["from_status"] == "Work"].any()
            counts[method] += int(edges[MARKS].any(axis=None) if ratio == 1 else is_found)
    what = "have a mark" if ratio == 1 else "mark Work as slower"
    print(f"Recent against earlier, ratio {ratio}: of {SEEDS} maps, {counts} {what}")


if __name__ == "__main__":
    random_groups()
    for ratio in (1, 1.5):
        periods(ratio)
