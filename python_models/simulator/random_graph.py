"""Random workflows with branches, rework and rare real edges."""

from itertools import pairwise

import numpy as np

from python_models.simulator.checks import require_at_least, require_positive, require_share
from python_models.simulator.workflow import Edge, Workflow

MAX_DEPTH = 12
RARE_SHARES = (0.02, 0.04)
REWORK_SHARES = (0.08, 0.2)
EARLY_ENDING_SHARES = (0.08, 0.15)

Shares = dict[int, dict[int, float]]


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

    ending_count = int(rng.integers(1, np.clip(status_count // 3, 1, 3) + 1))
    working_count = status_count - ending_count
    layers = [*_layers(working_count, rng), list(range(working_count, status_count))]
    main = _backbone(layers, rng)
    side = _side_edges(layers, main, rework_share, rare_share, rng)

    names = [f"S{number + 1:0{len(str(status_count))}d}" for number in range(status_count)]
    edges = []
    for source, weights in main.items():
        scale = (1 - sum(side[source].values())) / sum(weights.values())
        shares = {target: weight * scale for target, weight in weights.items()} | side[source]
        hours = np.exp(rng.uniform(np.log(shortest), np.log(longest)))
        spread = rng.uniform(min(sigma), max(sigma))
        for target, share in sorted(shares.items()):
            edge_hours = float(np.clip(hours * rng.uniform(0.7, 1.4), shortest, longest))
            edges.append(Edge(names[source], names[target], share, edge_hours, spread))
    return Workflow(edges, {names[0]: 1.0})


def _layers(count: int, rng: np.random.Generator) -> list[list[int]]:
    """Split statuses into layers. Large workflows grow wider, not longer, so paths stay short."""
    depth = min(count, MAX_DEPTH, round(2 * count**0.5))
    widths = np.ones(depth, dtype=np.int64)
    for _ in range(count - depth):
        # Widening gradually keeps the exits of any one status few, and so their shares large.
        roomy = 1 + np.flatnonzero(widths[1:] < 3 * widths[:-1])
        narrow = roomy[widths[roomy] <= widths[roomy].min() + 1]
        widths[rng.choice(narrow)] += 1
    bounds = [0, *np.cumsum(widths).tolist()]
    return [list(range(low, high)) for low, high in pairwise(bounds)]


def _backbone(layers: list[list[int]], rng: np.random.Generator) -> Shares:
    """Relative weights of edges between consecutive layers, giving each status a way in and out."""
    main: Shares = {source: {} for layer in layers[:-1] for source in layer}
    for sources, layer in pairwise(layers):
        targets = rng.permutation(layer).tolist()
        for turn in range(max(len(sources), len(targets))):
            main[sources[turn % len(sources)]][targets[turn % len(targets)]] = rng.uniform(1, 2)
        for source in sources:
            if rng.random() < 0.5:
                main[source].setdefault(int(rng.choice(layer)), rng.uniform(0.5, 1))
    return main


def _side_edges(
    layers: list[list[int]],
    main: Shares,
    rework_share: float,
    rare_share: float,
    rng: np.random.Generator,
) -> Shares:
    """Exact shares of the early endings, rework loops and rare shortcuts."""
    side: Shares = {source: {} for source in main}
    depths = {status: depth for depth, layer in enumerate(layers) for status in layer}

    def add(count: int, offsets: tuple[int, ...], bounds: tuple[float, float]) -> None:
        for source in rng.permutation(len(main)).tolist():
            taken = main[source].keys() | side[source].keys()
            free = [s for s in depths if depths[s] - depths[source] in offsets and s not in taken]
            if free and count:
                side[source][int(rng.choice(free))] = rng.uniform(*bounds)
                count -= 1

    early = [status for layer in layers[:-2] for status in layer]
    for ending in layers[-1][1:]:
        side[int(rng.choice(early))][ending] = rng.uniform(*EARLY_ENDING_SHARES)
    add(int(np.ceil(rework_share * len(main))), (-2, -1), REWORK_SHARES)
    add(int(np.ceil(rare_share * len(main))), (2, 3), RARE_SHARES)
    return side
