"""Four rules that keep an edge when its rate probably exceeds a threshold.

The rate is the edge's count over one of four bases, and its posterior is binomial under a flat
prior. `edges` has the columns of fct_edges: process, from_status, to_status, transition_count
and the four bases.
"""

import pandas as pd

from python_models.flow.edge_tables import busiest, posterior_table, score_table
from python_models.flow.grid import binomial_grid, probability_above

_BASE_BY_METHOD = {
    "total": "total_count",
    "outflow": "outflow_count",
    "inflow": "inflow_count",
    "visits": "visit_count",
}


def threshold_scores(
    edges: pd.DataFrame, *, threshold: float = 0.05, grid_size: int = 500
) -> pd.DataFrame:
    """Each rule's P(rate > `threshold`) for each edge, which is kept if that is over one half."""
    tables = []
    for method, base in _BASE_BY_METHOD.items():
        probability = probability_above(
            edges["transition_count"], edges[base], threshold=threshold, size=grid_size
        )
        tables.append(score_table(edges, method, probability, probability > 0.5))
    return pd.concat(tables, ignore_index=True)


def threshold_posteriors(edges: pd.DataFrame, *, grid_size: int = 500) -> pd.DataFrame:
    """Each rule's whole posterior for the busiest edges, where the count fits in the base."""
    posterior_edges = busiest(edges)
    tables = []
    for method, base in _BASE_BY_METHOD.items():
        possible = posterior_edges[posterior_edges["transition_count"] <= posterior_edges[base]]
        grid = binomial_grid(possible["transition_count"], possible[base], size=grid_size)
        tables.append(posterior_table(possible, method, grid))
    return pd.concat(tables, ignore_index=True)
