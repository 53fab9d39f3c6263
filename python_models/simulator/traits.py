"""What objects carry besides a status: attributes and actors."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from python_models.arrays import Floats, Ints
from python_models.simulator.checks import require_positive
from python_models.simulator.paths import Paths


@dataclass(frozen=True)
class Attribute:
    """A text column, fixed per object, drawn with the relative `shares` of its values.

    `wait_factors` multiplies the waits of the objects that have a given value: those in `status`,
    or without it all of them.
    """

    name: str
    shares: Mapping[str, float]
    wait_factors: Mapping[str, float] = field(default_factory=dict)
    status: str | None = None

    def __post_init__(self) -> None:
        if not self.shares:
            raise ValueError(f"Attribute {self.name!r} has no values; give it at least one.")
        for value, share in self.shares.items():
            require_positive(f"The share of {self.name} {value!r}", share)
        for value, factor in self.wait_factors.items():
            require_positive(f"The wait factor of {self.name} {value!r}", factor)
            if value not in self.shares:
                raise ValueError(f"{self.name} {value!r} has a wait factor only; give it a share.")

    def draw(self, object_count: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
        """Each object's value, as a position in `shares`, and its wait factor."""
        shares = np.array(list(self.shares.values()))
        factors = np.array([self.wait_factors.get(value, 1.0) for value in self.shares])
        codes = rng.choice(shares.size, size=object_count, p=shares / shares.sum())
        return codes, factors[codes]


def draw_actors(
    paths: Paths, *, actor_count: int, handoff_share: float, rng: np.random.Generator
) -> Ints:
    """The actor of each row: any at first, then another at `handoff_share` of the steps.

    The actors stand in a circle, and a hand-off is a jump of less than a full turn.
    """
    row_count = paths.status.size
    jump = rng.integers(1, max(actor_count, 2), size=row_count)
    jump[rng.random(row_count) >= handoff_share] = 0
    # An even first jump makes an object's actors independent of the previous object's.
    jump[paths.first_row] = rng.integers(actor_count, size=paths.first_row.size)
    return np.cumsum(jump) % actor_count
