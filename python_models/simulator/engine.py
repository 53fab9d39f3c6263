"""From a workflow to a log: walk, schedule, freeze, then record with errors."""

from collections.abc import Sequence
from datetime import datetime

import numpy as np

from python_models.arrays import Floats, Ints
from python_models.simulator.arrivals import arrival_seconds
from python_models.simulator.checks import require_at_least, require_positive, require_share
from python_models.simulator.noise import Noise, record
from python_models.simulator.paths import Paths, edge_codes, freeze, walk
from python_models.simulator.tables import Labels, Simulation, tabulate
from python_models.simulator.times import naive_utc, seconds_after, window_seconds
from python_models.simulator.traits import Attribute, draw_actors
from python_models.simulator.workflow import Workflow

NO_NOISE = Noise()


def simulate(
    workflow: Workflow,
    *,
    object_count: int,
    seed: int,
    days: float = 365,
    start: datetime = datetime(2024, 1, 1),
    noise: Noise = NO_NOISE,
    open_share: float | None = None,
    frozen_share: float = 0.0,
    is_seasonal: bool = False,
    actor_count: int = 0,
    handoff_share: float = 0.3,
    attributes: Sequence[Attribute] = (),
    weight_median: float = 100.0,
    weight_sigma: float = 0.8,
    id_prefix: str = "",
) -> Simulation:
    """Log `object_count` objects that arrive over `days` days from `start`.

    Rows after the window are cut, which leaves some objects open. `open_share` sets how many of
    those not frozen, by tilting arrivals towards one end of the window; at 0 the window is
    instead extended to the last row. Each object freezes with chance `frozen_share`.
    `is_seasonal` favours arrivals in weekday working hours. Weights are lognormal, per object.

    With an `actor_count`, the actor changes at `handoff_share` of the steps.

    Each part has its own generator, so for one seed, noise, actors and weights leave the true paths
    unchanged.
    """
    require_at_least("object_count", object_count, 1)
    require_at_least("seed", seed, 0)
    require_at_least("actor_count", actor_count, 0)
    require_at_least("weight_sigma", weight_sigma, 0)
    require_positive("weight_median", weight_median)
    require_share("open_share", open_share or 0)
    require_share("frozen_share", frozen_share)
    require_share("handoff_share", handoff_share)
    _check_names(attributes, workflow)
    start = naive_utc(start)
    end_seconds = window_seconds(days)
    seconds_after(
        start, end_seconds
    )  # Refuses a window that runs off the calendar, before any work.
    path_rng, noise_rng, actor_rng, weight_rng, attribute_rng = np.random.default_rng(seed).spawn(5)

    attribute_codes, wait_factor, status_factors = _draw_attributes(
        attributes, object_count, attribute_rng
    )
    paths = walk(workflow, wait_factor, path_rng, status_factors)
    arrival = arrival_seconds(
        paths.seconds[paths.last_row],
        start=start,
        window_seconds=end_seconds,
        is_seasonal=is_seasonal,
        open_share=open_share,
        rng=path_rng,
    )
    is_frozen = path_rng.random(object_count) < frozen_share
    paths = freeze(paths, is_frozen, path_rng).delayed(arrival)
    if open_share == 0:
        end_seconds = max(end_seconds, int(paths.seconds.max()))

    labels = {
        **_actor_labels(paths, actor_count, handoff_share, actor_rng),
        **_attribute_labels(paths, attributes, attribute_codes),
    }
    return tabulate(
        paths,
        record(paths, noise, edges=edge_codes(workflow), end_seconds=end_seconds, rng=noise_rng),
        statuses=workflow.statuses,
        schema=workflow.to_frame()[["from", "to"]],
        start=start,
        end_seconds=end_seconds,
        weight=weight_rng.lognormal(np.log(weight_median), weight_sigma, object_count).round(2),
        is_frozen=is_frozen,
        labels=labels,
        id_prefix=id_prefix,
    )


def _draw_attributes(
    attributes: Sequence[Attribute], object_count: int, rng: np.random.Generator
) -> tuple[list[Ints], Floats, list[tuple[str, Floats]]]:
    """By object: each attribute's values, the factor for all waits, and those for single statuses."""
    all_codes, status_factors = [], []
    wait_factor = np.ones(object_count)
    for attribute in attributes:
        codes, factor = attribute.draw(object_count, rng)
        all_codes.append(codes)
        if attribute.status:
            status_factors.append((attribute.status, factor))
        else:
            wait_factor *= factor
    return all_codes, wait_factor, status_factors


def _attribute_labels(
    paths: Paths, attributes: Sequence[Attribute], attribute_codes: list[Ints]
) -> Labels:
    return {
        attribute.name: (list(attribute.shares), codes[paths.object_index])
        for attribute, codes in zip(attributes, attribute_codes, strict=True)
    }


def _actor_labels(
    paths: Paths, actor_count: int, handoff_share: float, rng: np.random.Generator
) -> Labels:
    if not actor_count:
        return {}
    names = [f"Team {number + 1}" for number in range(actor_count)]
    codes = draw_actors(paths, actor_count=actor_count, handoff_share=handoff_share, rng=rng)
    return {"actor": (names, codes)}


def _check_names(attributes: Sequence[Attribute], workflow: Workflow) -> None:
    taken = {"id", "from", "to", "logtime", "weight", "actor"}
    for attribute in attributes:
        if attribute.name in taken:
            raise ValueError(f"Column {attribute.name!r} is taken; rename the attribute.")
        if attribute.status and attribute.status not in workflow.statuses:
            raise ValueError(
                f"The workflow has no status {attribute.status!r}; name one of its own."
            )
        taken.add(attribute.name)
