"""The three reference experiments on statuses 1 to 5."""

from datetime import datetime
from itertools import product

import numpy as np
import pandas as pd

from python_models.arrays import Ints
from python_models.simulator.checks import require_at_least
from python_models.simulator.noise import Noise, record
from python_models.simulator.paths import Paths, edge_codes, walk
from python_models.simulator.tables import Simulation, tabulate
from python_models.simulator.times import DAY_SECONDS
from python_models.simulator.workflow import Edge, Workflow

EXPERIMENTS = ("chaotic", "schema", "noisy")
WORKFLOW = Workflow([Edge("1", "2"), Edge("2", "3"), Edge("2", "4"), Edge("4", "5")])
CHAOTIC_ROW_COUNTS = (3, 7)
START = datetime(2023, 1, 1)
DAY_COUNT = 365
WEIGHT_MEAN, WEIGHT_SD = 10, 2


def experiment(
    name: str, *, seed: int = 0, object_count: int = 1000, substitution: float = 0.05
) -> Simulation:
    """One reference log, on sorted distinct days of 2023, with weights from Normal(10, 2).

    chaotic: 3 to 7 evenly drawn statuses per object, so all 25 edges are real.
    schema: each object takes 1>2>3 or 1>2>4>5.
    noisy: the same seed's schema log, with `substitution` of its rows redrawn evenly.
    """
    if name not in EXPERIMENTS:
        raise ValueError(f"There is no experiment {name!r}; choose {', '.join(EXPERIMENTS)}.")
    require_at_least("object_count", object_count, 1)
    require_at_least("seed", seed, 0)
    rng = np.random.default_rng(seed)
    if name == "chaotic":
        object_index, status, schema = _chaotic_rows(object_count, rng)
    else:
        object_index, status, schema = _schema_rows(object_count, rng)
    paths = Paths(object_index, status, _sorted_days(np.bincount(object_index), rng) * DAY_SECONDS)
    weight = rng.normal(WEIGHT_MEAN, WEIGHT_SD, object_count).round(2)
    noise = Noise(substitution=substitution if name == "noisy" else 0)
    end_seconds = DAY_COUNT * DAY_SECONDS
    return tabulate(
        paths,
        record(paths, noise, edges=edge_codes(WORKFLOW), end_seconds=end_seconds, rng=rng),
        statuses=WORKFLOW.statuses,
        schema=schema,
        start=START,
        end_seconds=end_seconds,
        weight=weight,
        is_frozen=np.zeros(object_count, dtype=bool),
        labels={},
    )


def _chaotic_rows(object_count: int, rng: np.random.Generator) -> tuple[Ints, Ints, pd.DataFrame]:
    """Each row's object and evenly drawn status, and the schema in which every edge is real."""
    row_counts = rng.integers(*CHAOTIC_ROW_COUNTS, size=object_count, endpoint=True)
    object_index = np.repeat(np.arange(object_count), row_counts)
    status = rng.integers(len(WORKFLOW.statuses), size=object_index.size)
    schema = pd.DataFrame(product(WORKFLOW.statuses, repeat=2), columns=["from", "to"])
    return object_index, status, schema


def _schema_rows(object_count: int, rng: np.random.Generator) -> tuple[Ints, Ints, pd.DataFrame]:
    """Each row's object and status on a walk through the workflow, and the workflow's edges."""
    paths = walk(WORKFLOW, np.ones(object_count), rng)
    return paths.object_index, paths.status, WORKFLOW.to_frame()[["from", "to"]]


def _sorted_days(row_counts: Ints, rng: np.random.Generator) -> Ints:
    """Ascending distinct days for each object in turn. Objects that draw a tie draw again."""
    slots = np.arange(row_counts.max())
    is_used = slots < row_counts[:, None]
    days = np.empty(is_used.shape, dtype=np.int64)
    pending = np.arange(row_counts.size)
    while pending.size:
        drawn = rng.integers(DAY_COUNT, size=(pending.size, slots.size))
        # Unused slots get distinct values past the year, so they sort last and never tie.
        days[pending] = np.sort(np.where(is_used[pending], drawn, DAY_COUNT + slots))
        pending = pending[(np.diff(days[pending]) == 0).any(axis=1)]
    return days[is_used]
