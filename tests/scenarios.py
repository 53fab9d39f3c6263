"""Simulated logs that tests and benchmarks share."""

from dataclasses import replace

import numpy as np
import pandas as pd

from python_models.simulator import Edge, Workflow, random_workflow, simulate

STEADY = [
    Edge("New", "Work", 0.8, median_hours=20),
    Edge("New", "Dropped", 0.2, median_hours=60),
    Edge("Work", "Review", median_hours=100),
    Edge("Review", "Done", 0.8, median_hours=30),
    Edge("Review", "Work", 0.2, median_hours=30),
]


def drifting_log(seed):
    """In the last five weeks Work takes twice as long, and Review sends back 40%, not 20%."""
    changed = [*STEADY[:2], replace(STEADY[2], median_hours=200)]
    changed += [replace(STEADY[3], share=0.6), replace(STEADY[4], share=0.4)]
    before = simulate(Workflow(STEADY), object_count=4000, seed=seed)
    switch = before.as_of - pd.Timedelta(days=35)
    after = simulate(
        Workflow(changed), object_count=400, seed=seed, days=35, start=switch, id_prefix="late"
    )
    is_early = before.log.groupby("id")["logtime"].transform("min") < switch
    return pd.concat([before.log[is_early], after.log])


def as_processes(logs):
    """One log, in time order, with a process for each of {name: log}."""
    named = [log.assign(process=name) for name, log in logs.items()]
    return pd.concat(named).sort_values("logtime", kind="stable")


def sequences_of_order(order, seed, count=3000, length=10):
    rng = np.random.default_rng(seed)
    chances = rng.dirichlet(np.full(4, 0.6), size=(4,) * order).cumsum(axis=-1)
    tokens = rng.integers(4, size=(count, length))
    for step in range(order, length):
        reached = chances[tuple(tokens[:, step - order : step].T)]
        tokens[:, step] = (reached > rng.random((count, 1)) * reached[:, -1:]).argmax(axis=1)
    return [list(map(str, row)) for row in tokens]


def log_with_odd_paths(seed):
    """Thirty objects, with ids that start with `odd`, take one step that the workflow lacks."""
    rng, simulation = (
        np.random.default_rng(seed),
        simulate(random_workflow(14, seed=seed), object_count=3000, seed=seed),
    )
    log, edges = simulation.log.drop(columns="from"), set(simulation.schema.itertuples(index=False))
    seconds = log.index[log.groupby("id").cumcount() == 2]
    for row in rng.choice(seconds, 30, replace=False):
        own = log.index[log["id"] == log.loc[row, "id"]]
        before = log.loc[own[1], "to"]
        log.loc[row, "to"] = rng.choice(
            [
                each
                for each in sorted(set(log["to"]))
                if (before, each) not in edges and each != before
            ]
        )
        log.loc[own, "id"] = f"odd{row}"
    return log


def seasonal_entries(rate, seed):
    """Half a year of hourly counts, busy in office hours and quiet at weekends."""
    hours = pd.date_range("2024-01-01", "2024-07-01", freq="h")
    shape = np.where((hours.hour >= 8) & (hours.hour < 18), 2, 0.3) * np.where(
        hours.day_of_week > 4, 0.3, 1
    )
    return pd.Series(np.random.default_rng(seed).poisson(rate * shape), hours)
