"""The module that Dagster loads, for the settings file that STATUSFLOW_CONFIG names."""

import os
from pathlib import Path

from dagster_pipeline.definitions import build_definitions
from dagster_pipeline.settings import SETTINGS_FILE, load_settings

defs = build_definitions(load_settings(Path(os.environ.get("STATUSFLOW_CONFIG", SETTINGS_FILE))))
