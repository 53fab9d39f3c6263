"""What every asset is handed."""

from collections.abc import Callable
from dataclasses import dataclass

from dagster_pipeline.settings import Settings
from dagster_pipeline.warehouse import Warehouse


@dataclass(frozen=True)
class Run:
    """The Dagster resource `run`. `announce` is told each stage as it begins."""

    settings: Settings
    warehouse: Warehouse
    announce: Callable[[str], None]
    is_verbose: bool
