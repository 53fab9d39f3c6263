"""The flow analysis."""

import pandas as pd

from dagster_pipeline.assets.inference import Inference, Tables
from dagster_pipeline.settings import Settings
from python_models.flow.thresholds import threshold_posteriors, threshold_scores


def threshold_rules(settings: Settings, fct_edges: pd.DataFrame) -> Tables:
    return {
        "threshold_scores": threshold_scores(
            fct_edges, threshold=settings.threshold, grid_size=settings.grid_size
        ),
        "threshold_posteriors": threshold_posteriors(fct_edges, grid_size=settings.grid_size),
    }


INFERENCES = [
    Inference(
        "flow", "Scoring edges", threshold_rules, ("threshold_scores", "threshold_posteriors")
    ),
]
