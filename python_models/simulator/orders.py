"""The demo: a year of order fulfilment, with backorders as the bottleneck."""

from dataclasses import replace
from datetime import datetime

import numpy as np
import pandas as pd

from python_models.simulator.engine import simulate
from python_models.simulator.noise import Noise
from python_models.simulator.tables import Simulation
from python_models.simulator.times import naive_utc, seconds_after, window_seconds
from python_models.simulator.traits import Attribute
from python_models.simulator.workflow import Edge, Workflow

WORKFLOW = Workflow(
    [
        Edge("Placed", "Paid", 0.82, median_hours=6, sigma=1.0),
        Edge("Placed", "Payment review", 0.12, median_hours=2),
        Edge("Placed", "Cancelled", 0.06, median_hours=48),
        Edge("Payment review", "Paid", 0.75, median_hours=40),
        Edge("Payment review", "Cancelled", 0.25, median_hours=72),
        Edge("Paid", "Picking", 0.72, median_hours=26, sigma=0.7),
        Edge("Paid", "Backordered", 0.28, median_hours=14, sigma=0.7),
        Edge("Backordered", "Picking", 0.86, median_hours=480, sigma=0.7),
        Edge("Backordered", "Cancelled", 0.14, median_hours=600, sigma=0.6),
        Edge("Picking", "Packed", 0.93, median_hours=12, sigma=0.6),
        Edge("Picking", "Backordered", 0.07, median_hours=16, sigma=0.6),
        Edge("Packed", "Shipped", 0.88, median_hours=22, sigma=0.6),
        Edge("Packed", "Picking", 0.10, median_hours=5),  # Rework: the wrong item was packed.
        Edge("Packed", "Delivered", 0.02, median_hours=50),  # Rare but real: collected in person.
        Edge("Shipped", "Delivered", 0.94, median_hours=90, sigma=0.5),
        Edge("Shipped", "Returned", 0.06, median_hours=240, sigma=0.4),
    ]
)
ATTRIBUTES = (
    Attribute("region", {"North": 0.35, "South": 0.25, "East": 0.22, "West": 0.18}),
    Attribute(
        "priority",
        {"Express": 0.2, "Standard": 0.6, "Economy": 0.2},
        wait_factors={"Express": 0.45, "Economy": 1.6},
    ),
)
CARRIER = Attribute(
    "carrier", {"Van": 0.45, "Post": 0.3, "Rail": 0.25}, wait_factors={"Rail": 2}, status="Shipped"
)
TEAM_BY_STATUS = {
    "Placed": "Sales",
    "Payment review": "Finance",
    "Paid": "Order desk",
    "Backordered": "Purchasing",
    "Picking": "Warehouse",
    "Packed": "Warehouse",
    "Shipped": "Logistics",
    "Delivered": "Logistics",
    "Cancelled": "Customer care",
    "Returned": "Customer care",
}
REGIONAL_TEAMS = ("Sales", "Warehouse")
NOISE = Noise(substitution=0.005, insertion=0.003, skip=0.002)
_MEDIAN_ORDER_VALUE = 180
_ORDERS_PER_CUSTOMER = 4
# The gamma shape of customers' rates. Below 1, a few order often and many hardly at all.
_RATE_SHAPE = 0.7


def demo(
    *,
    seed: int = 0,
    end: datetime = datetime(2025, 12, 1),
    object_count: int = 4000,
    days: float = 365,
    noise: Noise = NOISE,
    frozen_share: float = 0.02,
    has_carriers: bool = False,
) -> Simulation:
    """Orders placed in the `days` up to `end`, with actor, region and priority columns.

    The weight is the order's value. Priority changes the waits; region does not. If it
    `has_carriers`, that is one more column, and orders by Rail wait twice as long in Shipped.
    """
    simulation = simulate(
        WORKFLOW,
        object_count=object_count,
        seed=seed,
        days=days,
        start=seconds_after(naive_utc(end), -window_seconds(days)),
        noise=noise,
        frozen_share=frozen_share,
        is_seasonal=True,
        attributes=(*ATTRIBUTES, CARRIER) if has_carriers else ATTRIBUTES,
        weight_median=_MEDIAN_ORDER_VALUE,
        id_prefix="ORD-",
    )
    log = simulation.log.copy()
    team = simulation.row_truth["true_status"].map(TEAM_BY_STATUS)
    actor = team.mask(team.isin(REGIONAL_TEAMS), team + " " + log["region"])
    log.insert(log.columns.get_loc("weight") + 1, "actor", actor)
    return replace(simulation, log=log)


def with_customers(log: pd.DataFrame, *, seed: int = 0) -> pd.DataFrame:
    """The log with a customer column, for about four orders per customer.

    Each customer orders at a steady rate, drawn from a gamma distribution, and none ever leaves.
    """
    rng = np.random.default_rng(seed)
    order_of_row, order_ids = pd.factorize(log["id"])
    rates = rng.gamma(_RATE_SHAPE, size=max(1, len(order_ids) // _ORDERS_PER_CUSTOMER))
    customer_of_order = rng.choice(len(rates), len(order_ids), p=rates / rates.sum())
    names = np.char.add("C-", (customer_of_order + 1).astype(str))
    return log.assign(customer=names[order_of_row])
