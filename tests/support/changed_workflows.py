"""Changes really made to a simulator's workflow, and the cycles that it then gives."""

from dataclasses import replace

import numpy as np

from python_models.simulator import Workflow
from python_models.simulator.paths import walk


def changed(workflow, waits=None, shares=None):
    """The workflow with a scenario's changes. The other exits divide what `shares` leaves."""
    edges = []
    for edge in workflow.edges:
        wanted = (shares or {}).get(edge.from_status, {})
        others = [one for one in exits(workflow, edge.from_status) if one.to_status not in wanted]
        share = wanted.get(edge.to_status)
        if share is None:
            share = (1 - sum(wanted.values())) * edge.share / sum(one.share for one in others)
        hours = edge.median_hours * (waits or {}).get(edge.from_status, 1)
        edges.append(replace(edge, share=share, median_hours=hours))
    return Workflow(edges, workflow.starts)


def exits(workflow, status):
    return [edge for edge in workflow.edges if edge.from_status == status]


def true_cycles(workflow, count=300_000):
    """In seconds, of so many objects that are all followed to their end."""
    paths = walk(workflow, np.ones(count), np.random.default_rng(0), [])
    return paths.seconds[paths.last_row]
