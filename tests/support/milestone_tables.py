"""A simulated shop's orders, as a table with a time column per status."""

from python_models.simulator import Edge, Workflow, simulate

SHOP = Workflow(
    [
        Edge("placed", "paid", 0.8, median_hours=3),
        Edge("placed", "shipped", 0.12, median_hours=50),  # Cash on delivery.
        Edge("placed", "cancelled", 0.08, median_hours=20),
        Edge("paid", "shipped", 0.97, median_hours=45),
        Edge("paid", "cancelled", 0.03, median_hours=20),
        Edge("shipped", "delivered", median_hours=90),
    ]
)
LOG = simulate(SHOP, object_count=300, seed=11, days=60, id_prefix="ORD-").log
MILESTONES = ("placed_at", "paid_at", "shipped_at", "delivered_at")


def orders():
    """A row per order. As in many shops, only the status says that an order was cancelled."""
    times = LOG.pivot(index="id", columns="to", values="logtime").add_suffix("_at")
    latest = LOG.groupby("id").agg(status=("to", "last"), amount=("weight", "last"))
    table = latest.join(times[list(MILESTONES)]).sort_values(["placed_at", "id"])
    return table.rename_axis("order_id").reset_index()
