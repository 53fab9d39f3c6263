"""statusflow's assets for a Dagster deployment of your own."""

from pathlib import Path

import dagster as dg

from dagster_pipeline.orchestration.graph import definitions_for
from dagster_pipeline.settings.loading import load_settings


def build_definitions(settings_file: str | Path) -> dg.Definitions:
    """Every asset, check, job, schedule and sensor for a settings file."""
    return definitions_for(load_settings(Path(settings_file)))
