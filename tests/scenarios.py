"""Simulated logs that tests and benchmarks share."""

from dataclasses import replace

import pandas as pd

from python_models.simulator import Edge, Workflow, simulate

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
