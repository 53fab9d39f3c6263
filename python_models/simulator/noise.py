"""Recording errors: substituted, inserted and skipped rows."""

from dataclasses import asdict, dataclass

import numpy as np

from python_models.simulator.checks import require_share
from python_models.simulator.paths import DAY_SECONDS, Flags, Ints, Paths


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
    row_count = paths.status.size
    status_count = int(np.max(edges)) + 1

    status = paths.status.copy()
    redrawn = np.flatnonzero(rng.random(row_count) < noise.substitution)
    status[redrawn] = rng.integers(status_count, size=redrawn.size)
    near = redrawn[rng.random(redrawn.size) < noise.neighbour_share]
    status[near] = _neighbours(paths.status[near], edges, rng)

    is_kept = (rng.random(row_count) >= noise.skip) & (paths.seconds <= end_seconds)
    is_kept[paths.first_row] |= ~np.logical_or.reduceat(is_kept, paths.first_row)
    kept = np.flatnonzero(is_kept)

    stay_seconds = np.diff(paths.seconds, append=0)
    stay_seconds[paths.last_row] = DAY_SECONDS  # A last stay has no end to insert before.
    host = np.flatnonzero(rng.random(row_count) < noise.insertion)
    inserted_seconds = paths.seconds[host] + rng.integers(1, stay_seconds[host])
    is_due = inserted_seconds <= end_seconds
    host, inserted_seconds = host[is_due], inserted_seconds[is_due]

    slot = np.searchsorted(kept, host, side="right")
    return Recording(
        true_row=np.insert(kept, slot, host),
        status=np.insert(status[kept], slot, rng.integers(status_count, size=host.size)),
        seconds=np.insert(paths.seconds[kept], slot, inserted_seconds),
        is_inserted=np.insert(np.zeros(kept.size, dtype=bool), slot, True),
    )


def _neighbours(status: Ints, edges: tuple[Ints, Ints], rng: np.random.Generator) -> Ints:
    """For each status, one drawn evenly from those joined to it in either direction."""
    pairs = np.column_stack(edges)
    pairs = np.unique(np.vstack([pairs, pairs[:, ::-1]]), axis=0)
    centre, neighbour = pairs[pairs[:, 0] != pairs[:, 1]].T
    low, high = np.searchsorted(centre, status), np.searchsorted(centre, status, side="right")
    return neighbour[rng.integers(low, high)]
