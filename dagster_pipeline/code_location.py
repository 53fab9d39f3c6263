"""The module that Dagster loads, for the settings file that STATUSFLOW_CONFIG names.

`statusflow ui` also passes its flags, as JSON in STATUSFLOW_FLAGS. Each reload reads the file again.
"""

import json
import os
from pathlib import Path

from dagster_pipeline.orchestration.graph import definitions_for
from dagster_pipeline.settings.loading import load_settings
from dagster_pipeline.settings.model import SETTINGS_FILE

_file = os.environ.get("STATUSFLOW_CONFIG", SETTINGS_FILE)
_flags = json.loads(os.environ.get("STATUSFLOW_FLAGS", "{}"))

defs = definitions_for(load_settings(Path(_file) if _file else None, _flags))
