"""Simulated logs with known drivers, beside columns that must not be taken for any."""

from dataclasses import replace

import numpy as np
import pandas as pd

from python_models.simulator import Attribute, Edge, Noise, Workflow, simulate

RATIO = 1.3
WORKFLOW = Workflow(
    [
        Edge("New", "Triage", median_hours=6, sigma=1.2),
        Edge("Triage", "Work", 0.72, median_hours=30),
        Edge("Triage", "Waiting", 0.18, median_hours=20),
        Edge("Triage", "Dropped", 0.1, median_hours=90),
        Edge("Waiting", "Work", median_hours=200, sigma=0.7),
        Edge("Work", "Review", median_hours=100, sigma=1.0),
        Edge("Review", "Done", 0.7, median_hours=50),
        Edge("Review", "Work", 0.2, median_hours=30),
        Edge("Review", "Dropped", 0.1, median_hours=60),
    ]
)
REGIONS = ["North", "South", "East", "West"]
ATTRIBUTES = (
    Attribute("region", dict.fromkeys(REGIONS, 1), {"West": RATIO}, status="Work"),
    Attribute("size", {"small": 0.4, "medium": 0.4, "large": 0.2}, {"large": RATIO}),
    *(Attribute(name, {f"{name} {n}": 1 for n in range(30)}) for name in ("colour", "shelf")),
)
LOOK_ALIKE_SHARE = 0.8  # Of objects, whose office is that of their region. The others' is any.
COLUMNS = ("office", "colour", "shelf", "region", "size")
FLAGS = {"actor": "actor", "attributes": COLUMNS, "success": ("Done",)}
# Two ways to have a third of the objects open: a short log, and a long one that has grown lately.
WINDOWS = {"short": {"days": 42}, "growing": {"days": 200, "open_share": 1 / 3}}


def planted_log(seed, window="short", *, workflow=WORKFLOW, object_count=5000, id_prefix=""):
    """West waits 1.3 times as long in Work, and large objects do so everywhere."""
    log = simulate(
        workflow,
        object_count=object_count,
        seed=seed,
        noise=Noise(substitution=0.005),
        frozen_share=0.02,
        actor_count=10,
        attributes=ATTRIBUTES,
        id_prefix=id_prefix,
        **WINDOWS[window],
    ).log
    rng, (numbers, ids) = np.random.default_rng(seed), pd.factorize(log["id"])
    is_own = (rng.random(len(ids)) < LOOK_ALIKE_SHARE)[numbers]
    office = np.where(is_own, log["region"], rng.choice(REGIONS, len(ids))[numbers])
    return log.assign(office=office + " office")


def with_shares(shares):
    """The workflow, with other shares for some edges."""
    return Workflow(
        [
            replace(edge, share=shares.get((edge.from_status, edge.to_status), edge.share))
            for edge in WORKFLOW.edges
        ]
    )


def is_planted(drivers):
    """Which rows of rpt_drivers have a true ratio of exactly RATIO."""
    is_west = (drivers["level"] == "West") & (drivers["status"] == "Work")
    return is_west | ((drivers["level"] == "large") & drivers["measure"].isin(["wait", "cycle"]))


def is_false_find(drivers):
    """Any find but in the times that size, region and the detour really change."""
    is_time = drivers["measure"].isin(["wait", "cycle"])
    is_region = (drivers["factor"] == "region") & (drivers["status"].fillna("Work") == "Work")
    is_real = is_time & (
        is_region | (drivers["factor"] == "size") | (drivers["level"] == "Waiting")
    )
    return drivers["is_credible"] & ~is_real
