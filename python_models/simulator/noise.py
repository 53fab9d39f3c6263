"""Recording errors: substituted, inserted and skipped rows."""

from dataclasses import asdict, dataclass

import numpy as np

from python_models.arrays import Flags, Ints
from python_models.simulator.checks import require_share
from python_models.simulator.paths import Paths
from python_models.simulator.times import DAY_SECONDS


@dataclass(frozen=True)
class Noise:
    """Chances, per true row, that it is redrawn, followed by a spurious row, or lost.

    Substituted and inserted statuses are drawn evenly from all K statuses, so 1 in K is the true
    one. `neighbour_share` of the substitutions instead draw a status one edge from the true one.
    """

    substitution: float = 0.0
    insertion: float = 0.0
    skip: float = 0.0
    neighbour_share: float = 0.0

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            require_share(name, value)


@dataclass(frozen=True)
class Recording:
    """Rows as logged, in order of object, then time. `true_row` is the stay each falls in."""

    true_row: Ints
    status: Ints
    seconds: Ints
    is_inserted: Flags


def record(
    paths: Paths,
    noise: Noise,
    *,
    edges: tuple[Ints, Ints],
    end_seconds: int,
    rng: np.random.Generator,
) -> Recording:
    """What a faulty logger has written by `end_seconds`. Every object keeps at least one row."""
    status_count = int(np.max(edges)) + 1
    status = _substituted(paths.status, noise, edges, status_count, rng)
    kept_rows = _kept_rows(paths, noise.skip, end_seconds, rng)
    host_rows, inserted_seconds = _insertions(paths, noise.insertion, end_seconds, rng)
    inserted_status = rng.integers(status_count, size=host_rows.size)
    position = np.searchsorted(kept_rows, host_rows, side="right")
    return Recording(
        true_row=np.insert(kept_rows, position, host_rows),
        status=np.insert(status[kept_rows], position, inserted_status),
        seconds=np.insert(paths.seconds[kept_rows], position, inserted_seconds),
        is_inserted=np.insert(np.zeros(kept_rows.size, dtype=bool), position, True),
    )


def _substituted(
    true_status: Ints,
    noise: Noise,
    edges: tuple[Ints, Ints],
    status_count: int,
    rng: np.random.Generator,
) -> Ints:
    """The status that each true row shows."""
    status = true_status.copy()
    redrawn_rows = np.flatnonzero(rng.random(status.size) < noise.substitution)
    status[redrawn_rows] = rng.integers(status_count, size=redrawn_rows.size)
    neighbour_rows = redrawn_rows[rng.random(redrawn_rows.size) < noise.neighbour_share]
    status[neighbour_rows] = _neighbours(true_status[neighbour_rows], edges, rng)
    return status


def _kept_rows(paths: Paths, skip: float, end_seconds: int, rng: np.random.Generator) -> Ints:
    """The true rows that are logged. An object that would lose them all keeps its first."""
    is_kept = (rng.random(paths.status.size) >= skip) & (paths.seconds <= end_seconds)
    has_a_row = np.logical_or.reduceat(is_kept, paths.first_row)
    is_kept[paths.first_row] |= ~has_a_row
    return np.flatnonzero(is_kept)


def _insertions(
    paths: Paths, insertion: float, end_seconds: int, rng: np.random.Generator
) -> tuple[Ints, Ints]:
    """The true rows whose stay gets a spurious row, and the time of each spurious row."""
    stay_seconds = np.diff(paths.seconds, append=0)
    stay_seconds[paths.last_row] = DAY_SECONDS  # A last stay has no end to insert before.
    host_rows = np.flatnonzero(rng.random(paths.status.size) < insertion)
    seconds = paths.seconds[host_rows] + rng.integers(1, stay_seconds[host_rows])
    is_due = seconds <= end_seconds
    return host_rows[is_due], seconds[is_due]


def _neighbours(status: Ints, edges: tuple[Ints, Ints], rng: np.random.Generator) -> Ints:
    """For each status, one drawn evenly from those joined to it in either direction."""
    pairs = np.column_stack(edges)
    pairs = np.unique(np.vstack([pairs, pairs[:, ::-1]]), axis=0)
    centre, neighbour = pairs[pairs[:, 0] != pairs[:, 1]].T
    low = np.searchsorted(centre, status)
    high = np.searchsorted(centre, status, side="right")
    return neighbour[rng.integers(low, high)]
