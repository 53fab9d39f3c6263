"""The value analysis. Objects' values are a product of other tables, and so are left to SQL."""

from collections.abc import Sequence

import pandas as pd

from python_models.steps import (
    NOTES,
    Step,
    Tables,
    by_process,
    note_table,
    stacked,
)
from python_models.value.customers import fit_customers
from python_models.wording import counted

_LEAST_CUSTOMERS = 20


def customer_futures(
    customer_cells: pd.DataFrame,
    visit_sample: pd.DataFrame,
    *,
    success: Sequence[str],
    discount_rate: float,
    customer_period_days: float,
) -> Tables:
    period = customer_period_days
    discount = (1 + discount_rate) ** (period / 365.25) - 1
    results: dict[str, dict[str, pd.DataFrame]] = {}
    for process, (cells, visits) in by_process(customer_cells, visit_sample):
        totals = cells[["one_time_count", "refund_count", "unweighed_count"]].sum()
        remarks = {
            "one_time_count": ("customer", "came only once"),
            "refund_count": ("refund", "counted against value, and not as visits"),
            "unweighed_count": ("order", "had no weight, and counted at the usual value"),
        }
        notes = {
            name: f"{counted(totals[name], noun)} {what}."
            for name, (noun, what) in remarks.items()
            if totals[name]
        }
        if not cells["weighed_count"].any():
            notes["unweighed_count"] = (
                "For customers' values, name the orders' amounts: --weight COL."
            )
        if success:
            notes["successes_only"] = (
                "Customers' visits and values count only orders that succeeded."
            )
        results[process] = {}
        if visits["customer_id"][visits["periods_ago"] > 1].nunique() < _LEAST_CUSTOMERS:
            notes["too_little_data"] = (
                f"Future values need {_LEAST_CUSTOMERS} customers who first came "
                f"over {period:g} days ago (customer_period_days)."
            )
        else:
            model, active = fit_customers(visits), cells[cells["visit_count"] > 0]
            results[process]["cell_futures"] = active.assign(
                churn_probability=model.churn(active),
                next_period_visits=model.visits(active, 1)[:, 0],
                discounted_visits=model.lifetime_visits(active, discount),
            )
        results[process][NOTES] = note_table(notes)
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
