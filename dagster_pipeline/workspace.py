"""The hidden folder of work files inside the output folder."""

import pickle
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings import Settings

_REMEMBERED = "settings.yml"


def make_work_folder(settings: Settings) -> None:
    if "?" in str(settings.out):  # DuckDB takes what follows it for options.
        raise InputError(f"DuckDB cannot write under {settings.out}. Choose an --out without '?'.")
    try:
        settings.work_folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write to {settings.out}: {error.strerror}.") from None


def remember(settings: Settings) -> None:
    """Keep the settings of the last good run, for `statusflow ui`."""
    (settings.work_folder / _REMEMBERED).write_text(settings.to_yaml(), encoding="utf-8")


def remembered(out: Path) -> Path:
    return out / ".statusflow" / _REMEMBERED


def keep_models(settings: Settings, name: str, models: Mapping[str, Any]) -> None:
    """Hand fitted models on to the run's later steps."""
    with (settings.work_folder / f"{name}.pickle").open("wb") as file:
        pickle.dump(models, file)


def kept_models(settings: Settings, name: str) -> Mapping[str, Any]:
    with (settings.work_folder / f"{name}.pickle").open("rb") as file:
        return pickle.load(file)


def dagster_home(settings: Settings) -> Path:
    """Where Dagster keeps the history of runs, for the command line and the UI alike."""
    home = settings.work_folder / "dagster"
    home.mkdir(exist_ok=True)
    event_log = {
        "module": "dagster_pipeline.event_log",
        "class": "PooledEventLog",
        "config": {"base_dir": str(home)},
    }
    instance = {
        "telemetry": {"enabled": False},
        "nux": {"enabled": False},  # Dagster's sign-up form.
        "concurrency": {"runs": {"max_concurrent_runs": 1}},
        "event_log_storage": event_log,
    }
    (home / "dagster.yaml").write_text(yaml.safe_dump(instance))
    return home
