"""From a workflow to a log: walk, freeze, schedule, then record with errors."""

from collections.abc import Sequence
from datetime import datetime

import numpy as np

from python_models.simulator.arrivals import arrival_seconds
from python_models.simulator.checks import require_at_least, require_positive, require_share
from python_models.simulator.noise import Noise, record
from python_models.simulator.paths import DAY_SECONDS, Ints, edge_codes, freeze, walk
from python_models.simulator.tables import Simulation, naive_utc, seconds_after, tabulate
from python_models.simulator.traits import Attribute, draw_owners
from python_models.simulator.workflow import Workflow

MAX_DAYS = 36_500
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

    For one seed, noise, actors and weights leave the true histories unchanged.
    """
    require_at_least("object_count", object_count, 1)
    require_at_least("seed", seed, 0)
    require_at_least("actor_count", actor_count, 0)
    require_at_least("weight_sigma", weight_sigma, 0)
    require_positive("weight_median", weight_median)
    require_share("open_share", open_share or 0)
    require_share("frozen_share", frozen_share)
    require_share("handoff_share", handoff_share)
    _check_names(attributes)
    start, end_seconds = naive_utc(start), window_seconds(days)
    seconds_after(start, end_seconds)
    path_rng, noise_rng, actor_rng, weight_rng, attribute_rng = np.random.default_rng(seed).spawn(5)

    drawn = [attribute.draw(object_count, attribute_rng) for attribute in attributes]
    wait_factor = np.prod([np.ones(object_count), *(factor for _, factor in drawn)], axis=0)
    paths = walk(workflow, wait_factor, path_rng)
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

    labels: dict[str, tuple[Sequence[str], Ints]] = {}
    if actor_count:
        labels["actor"] = (
            [f"Team {number + 1}" for number in range(actor_count)],
            draw_owners(paths, actor_count=actor_count, handoff_share=handoff_share, rng=actor_rng),
        )
    for attribute, (codes, _) in zip(attributes, drawn, strict=True):
        labels[attribute.name] = (list(attribute.shares), codes[paths.object_index])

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


def window_seconds(days: float) -> int:
    if not 0 < days <= MAX_DAYS:
        raise ValueError(f"days is {days}; give a number above 0 and at most {MAX_DAYS}.")
    return max(1, round(days * DAY_SECONDS))


def _check_names(attributes: Sequence[Attribute]) -> None:
    taken = {"id", "from", "to", "logtime", "weight", "actor"}
    for attribute in attributes:
        if attribute.name in taken:
            raise ValueError(f"Column {attribute.name!r} is taken; rename the attribute.")
        taken.add(attribute.name)
