"""Random workflows with branches, rework and rare real edges.

Statuses are numbered, and laid out in layers with the endings last. A backbone of edges joins each
layer to the next, and side edges then go back or skip ahead.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from python_models.simulator.checks import require_at_least, require_positive, require_share
from python_models.simulator.workflow import Edge, Workflow

# These numbers only set the look of a workflow. Changing one changes the log of every seed.
_MOST_ENDINGS = 3
_STATUSES_PER_ENDING = 3  # At least, so that a small workflow has work in it.
_MOST_LAYERS = 12
# A layer is at most this many times as wide as the one before. That keeps the exits of any one
# status few, and so their shares large.
_MOST_WIDENING = 3
_EXTRA_BRANCH_CHANCE = 0.5
# Ranges that are drawn from evenly. The backbone's edges get relative weights, and side edges get
# exact shares.
_MAIN_WEIGHTS = (1, 2)
_EXTRA_BRANCH_WEIGHTS = (0.5, 1)
_RARE_SHARES = (0.02, 0.04)
_REWORK_SHARES = (0.08, 0.2)
_EARLY_ENDING_SHARES = (0.08, 0.15)
_EDGE_WAIT_FACTORS = (0.7, 1.4)  # An edge's median wait, relative to that of its status.
# How many layers on from its status a side edge may lead.
_REWORK_JUMPS = (-2, -1)
_RARE_JUMPS = (2, 3)

_Exits = dict[int, dict[int, float]]  # For each working status, a number for each next status.


def random_workflow(
    status_count: int,
    *,
    seed: int,
    rework_share: float = 0.25,
    rare_share: float = 0.3,
    median_hours: tuple[float, float] = (2.0, 336.0),
    sigma: tuple[float, float] = (0.5, 1.0),
) -> Workflow:
    """A layered workflow with one start, one to three endings and no self-loops.

    `rework_share` and `rare_share` are the shares of statuses that get an edge back to an earlier
    layer, and a rare (2-4%) edge forward, where there is room for one. Each status draws its
    typical wait log-uniformly from `median_hours`, and its spread uniformly from `sigma`.
    """
    require_at_least("status_count", status_count, 2)
    require_at_least("seed", seed, 0)
    require_share("rework_share", rework_share)
    require_share("rare_share", rare_share)
    shortest, longest = sorted(median_hours)
    require_positive("median_hours", shortest)
    require_positive("median_hours", longest)
    rng = np.random.default_rng(seed)

    graph = _Graph.with_backbone(_layers(status_count, rng), rng)
    graph.add_early_endings(rng)
    graph.add_side_edges(rework_share, _REWORK_JUMPS, _REWORK_SHARES, rng)
    graph.add_side_edges(rare_share, _RARE_JUMPS, _RARE_SHARES, rng)

    digits = len(str(status_count))
    names = [f"S{number + 1:0{digits}d}" for number in range(status_count)]
    edges = []
    for source in graph.backbone:
        status_hours = np.exp(rng.uniform(np.log(shortest), np.log(longest)))
        status_sigma = rng.uniform(min(sigma), max(sigma))
        for target, share in sorted(graph.exit_shares(source).items()):
            hours = np.clip(status_hours * rng.uniform(*_EDGE_WAIT_FACTORS), shortest, longest)
            edges.append(Edge(names[source], names[target], share, float(hours), status_sigma))
    return Workflow(edges, {names[0]: 1.0})


@dataclass
class _Graph:
    """A workflow being built: the `backbone` has relative weights, and the `side` exact shares."""

    layers: list[list[int]]
    backbone: _Exits
    side: _Exits

    @classmethod
    def with_backbone(cls, layers: list[list[int]], rng: np.random.Generator) -> "_Graph":
        """Join consecutive layers, so that each status has a way in and a way out."""
        backbone: _Exits = {source: {} for layer in layers[:-1] for source in layer}
        for sources, next_layer in pairwise(layers):
            targets = rng.permutation(next_layer).tolist()
            for turn in range(max(len(sources), len(targets))):
                source = sources[turn % len(sources)]
                target = targets[turn % len(targets)]
                backbone[source][target] = rng.uniform(*_MAIN_WEIGHTS)
            for source in sources:
                if rng.random() < _EXTRA_BRANCH_CHANCE:
                    target = int(rng.choice(next_layer))
                    backbone[source].setdefault(target, rng.uniform(*_EXTRA_BRANCH_WEIGHTS))
        return cls(layers, backbone, side={source: {} for source in backbone})

    def add_early_endings(self, rng: np.random.Generator) -> None:
        """Give each ending but the first a way in from before the last working layer."""
        early_statuses = [status for layer in self.layers[:-2] for status in layer]
        for ending in self.layers[-1][1:]:
            share = rng.uniform(*_EARLY_ENDING_SHARES)
            self.side[int(rng.choice(early_statuses))][ending] = share

    def add_side_edges(
        self,
        status_share: float,
        jumps: tuple[int, ...],
        share_range: tuple[float, float],
        rng: np.random.Generator,
    ) -> None:
        """Give `status_share` of the working statuses a new edge, `jumps` layers on."""
        depths = {status: depth for depth, layer in enumerate(self.layers) for status in layer}
        wanted_count = int(np.ceil(status_share * len(self.backbone)))
        for source in rng.permutation(len(self.backbone)).tolist():
            taken = self.backbone[source].keys() | self.side[source].keys()
            targets = [
                status
                for status, depth in depths.items()
                if depth - depths[source] in jumps and status not in taken
            ]
            if targets and wanted_count:
                share = rng.uniform(*share_range)
                self.side[source][int(rng.choice(targets))] = share
                wanted_count -= 1

    def exit_shares(self, source: int) -> dict[int, float]:
        """The share of each exit of a status. The backbone divides what the side edges leave."""
        weights = self.backbone[source]
        scale = (1 - sum(self.side[source].values())) / sum(weights.values())
        return {target: weight * scale for target, weight in weights.items()} | self.side[source]


def _layers(status_count: int, rng: np.random.Generator) -> list[list[int]]:
    """The statuses by layer. Large workflows grow wider, not longer, so paths stay short."""
    most_endings = np.clip(status_count // _STATUSES_PER_ENDING, 1, _MOST_ENDINGS)
    working_count = status_count - int(rng.integers(1, most_endings + 1))
    layer_count = min(working_count, _MOST_LAYERS, round(2 * working_count**0.5))
    widths = np.ones(layer_count, dtype=np.int64)
    for _ in range(working_count - layer_count):
        roomy = 1 + np.flatnonzero(widths[1:] < _MOST_WIDENING * widths[:-1])
        narrow = roomy[widths[roomy] <= widths[roomy].min() + 1]
        widths[rng.choice(narrow)] += 1
    bounds = [0, *np.cumsum(widths).tolist(), status_count]
    return [list(range(low, high)) for low, high in pairwise(bounds)]
