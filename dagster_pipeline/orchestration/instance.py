"""The Dagster instance in the work folder, which the command line and the UI share."""

from pathlib import Path

import yaml

from dagster_pipeline.settings.model import Settings


def dagster_home(settings: Settings) -> Path:
    """Make the folder in which Dagster keeps its log of runs, with its dagster.yaml."""
    home = settings.work_folder / "dagster"
    home.mkdir(exist_ok=True)
    instance = {
        "telemetry": {"enabled": False},
        "nux": {"enabled": False},  # Dagster's sign-up form.
        "concurrency": {"runs": {"max_concurrent_runs": 1}},
        "event_log_storage": {
            "module": "dagster_pipeline.orchestration.internals",
            "class": "PooledEventLog",
            "config": {"base_dir": str(home)},
        },
    }
    (home / "dagster.yaml").write_text(yaml.safe_dump(instance))
    return home
