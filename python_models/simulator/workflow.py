"""The true process: where objects start, where they go next and how long they wait."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, field
from functools import cached_property
from typing import Self

import pandas as pd

from python_models.simulator.checks import require_at_least, require_positive

NUMBER_COLUMNS = ("share", "median_hours", "sigma")


@dataclass(frozen=True)
class Edge:
    """An allowed change of status, taken after a lognormal wait in `from_status`.

    `share` is relative to the other exits of `from_status`. `sigma` is the standard deviation of
    the wait's logarithm.
    """

    from_status: str
    to_status: str
    share: float = 1.0
    median_hours: float = 24.0
    sigma: float = 0.8

    def __post_init__(self) -> None:
        name = f"{self.from_status!r} > {self.to_status!r}"
        if not (self.from_status and self.to_status):
            raise ValueError(f"Edge {name} lacks a status; name both of its ends.")
        require_positive(f"The share of {name}", self.share)
        require_positive(f"median_hours of {name}", self.median_hours)
        require_at_least(f"sigma of {name}", self.sigma, 0)


@dataclass(frozen=True)
class Workflow:
    """Edges, and start statuses with relative shares. A status with no exit is terminal.

    Without `starts`, objects start evenly in the statuses that no edge enters or, if there are
    none, in the first edge's `from_status`.
    """

    edges: Sequence[Edge]
    starts: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.edges:
            raise ValueError("The workflow has no edges; give at least one from,to pair.")
        object.__setattr__(self, "edges", tuple(self.edges))
        object.__setattr__(self, "starts", dict(self.starts) or self._default_starts())
        self._check_starts()
        self._check_graph()

    @cached_property
    def statuses(self) -> tuple[str, ...]:
        """Every status, sorted by name."""
        return tuple(sorted({status for pair in self._pairs for status in pair}))

    @cached_property
    def terminal_statuses(self) -> tuple[str, ...]:
        """The endings: the statuses that no edge leaves, sorted by name."""
        left = {edge.from_status for edge in self.edges}
        return tuple(status for status in self.statuses if status not in left)

    def to_frame(self) -> pd.DataFrame:
        """One row per edge: from, to, share (summing to 1 per status), median_hours, sigma."""
        frame = pd.DataFrame(map(astuple, self.edges), columns=["from", "to", *NUMBER_COLUMNS])
        return frame.assign(share=frame["share"] / frame.groupby("from")["share"].transform("sum"))

    @classmethod
    def from_frame(cls, frame: pd.DataFrame) -> Self:
        """Read `from,to[,share,median_hours,sigma]`.

        An empty number takes `Edge`'s default. A row with an empty `from` declares a start.
        """
        if not {"from", "to"} <= set(frame.columns) <= {"from", "to", *NUMBER_COLUMNS}:
            raise ValueError(
                f"The workflow has the columns {list(frame.columns)}; give it from and to, "
                f"and optionally {', '.join(NUMBER_COLUMNS)}."
            )
        edges = []
        starts = {}
        for row in frame.to_dict("records"):
            source, target = _text(row["from"]), _text(row["to"])
            filled = [column for column in NUMBER_COLUMNS if _text(row.get(column))]
            numbers = {column: _number(column, row[column]) for column in filled}
            if source:
                edges.append(Edge(source, target, **numbers))
            else:
                starts[target] = numbers.get("share", 1.0)
        return cls(edges, starts)

    @property
    def _pairs(self) -> list[tuple[str, str]]:
        return [(edge.from_status, edge.to_status) for edge in self.edges]

    def _default_starts(self) -> dict[str, float]:
        entered = {target for source, target in self._pairs if source != target}
        starts = [status for status in self.statuses if status not in entered]
        return dict.fromkeys(starts or [self.edges[0].from_status], 1.0)

    def _check_starts(self) -> None:
        for status, share in self.starts.items():
            require_positive(f"The share of start status {status!r}", share)
            if status not in self.statuses or status in self.terminal_statuses:
                raise ValueError(f"Start status {status!r} has no exit; add an edge out of it.")

    def _check_graph(self) -> None:
        (source, target), count = Counter(self._pairs).most_common(1)[0]
        if count > 1:
            raise ValueError(f"Edge {source!r} > {target!r} is given {count} times; keep one.")
        backwards = [(target, source) for source, target in self._pairs]
        if trapped := set(self.statuses) - _reachable(self.terminal_statuses, backwards):
            raise ValueError(
                f"No ending can be reached from {min(trapped)!r}; "
                "add an edge to a status that has no exit."
            )
        if unused := set(self.statuses) - _reachable(self.starts, self._pairs):
            raise ValueError(
                f"No start status leads to {min(unused)!r}; add an edge into it or make it a start."
            )


def _reachable(origins: Iterable[str], pairs: Iterable[tuple[str, str]]) -> set[str]:
    """The origins, and every status that the (from, to) pairs lead to from them."""
    targets = defaultdict(set)
    for source, target in pairs:
        targets[source].add(target)
    seen = set(origins)
    frontier = set(seen)
    while frontier:
        frontier = {target for source in frontier for target in targets[source]} - seen
        seen |= frontier
    return seen


def _text(cell: object) -> str:
    if pd.isna(cell):
        return ""
    # One empty cell turns a column of numbered statuses into floats.
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell).strip()


def _number(column: str, cell: str | float) -> float:
    try:
        return float(cell)
    except ValueError:
        raise ValueError(f"{column} is {cell!r}; give a number or leave it empty.") from None
