"""Seeded status logs whose true workflow, errors and futures are known.

`engine.simulate` is the place to start reading. It takes a `workflow`, draws `paths`, `arrivals`
and `traits`, records them with `noise`, and returns `tables`. `orders`, `experiments` and
`random_graph` are ready-made logs and workflows.
"""

from python_models.simulator.engine import simulate
from python_models.simulator.experiments import EXPERIMENTS, experiment
from python_models.simulator.noise import Noise
from python_models.simulator.orders import demo, with_customers
from python_models.simulator.random_graph import random_workflow
from python_models.simulator.tables import Simulation
from python_models.simulator.traits import Attribute
from python_models.simulator.workflow import Edge, Workflow

__all__ = [
    "EXPERIMENTS",
    "Attribute",
    "Edge",
    "Noise",
    "Simulation",
    "Workflow",
    "demo",
    "experiment",
    "random_workflow",
    "simulate",
    "with_customers",
]
