"""The module that Dagster loads, for the settings file that STATUSFLOW_CONFIG names."""

import os

from dagster_pipeline.definitions import build_definitions
from dagster_pipeline.settings import SETTINGS_FILE

defs = build_definitions(os.environ.get("STATUSFLOW_CONFIG", SETTINGS_FILE))
