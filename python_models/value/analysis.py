"""The entry point of the value analysis: its step, and what that reads and writes.

Objects' values are a product of other tables, and so are left to SQL.
"""

from collections.abc import Sequence

import pandas as pd

from python_models.steps import Step, Tables, by_process, stacked
from python_models.value.tables import customer_tables


def customer_futures(
    customer_cells: pd.DataFrame,
    visit_sample: pd.DataFrame,
    *,
    success: Sequence[str],
    discount_rate: float,
    customer_period_days: float,
) -> Tables:
    """Each customer's churn, and their visits in the next period and over their lifetime."""
    results = {}
    for process, (cells, visits) in by_process(customer_cells, visit_sample):
        results[process] = customer_tables(
            cells,
            visits,
            period_days=customer_period_days,
            discount_rate=discount_rate,
            counts_only_successes=bool(success),
        )
    return stacked(results)


STEPS = (
    Step(
        customer_futures,
        reads={"customer_cells": "int_customer_cells", "visit_sample": "int_visit_sample"},
        settings=("success", "discount_rate", "customer_period_days"),
        writes=("cell_futures",),
        has_notes=True,
    ),
)
