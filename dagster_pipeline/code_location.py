"""The module that Dagster loads, for the settings file that STATUSFLOW_CONFIG names.

`statusflow ui` also passes its flags, as JSON in STATUSFLOW_FLAGS. Each reload reads the file again.
"""

import json
import os
from pathlib import Path

from dagster_pipeline.definitions import build_definitions
from dagster_pipeline.settings import SETTINGS_FILE, load_settings

_file = os.environ.get("STATUSFLOW_CONFIG", SETTINGS_FILE)
_flags = json.loads(os.environ.get("STATUSFLOW_FLAGS", "{}"))

defs = build_definitions(load_settings(Path(_file) if _file else None, _flags))
