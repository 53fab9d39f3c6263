"""What every asset is handed."""

from collections.abc import Callable
from dataclasses import dataclass

import dagster as dg

from dagster_pipeline.settings import Settings
from dagster_pipeline.warehouse import Warehouse

RESOURCE = "statusflow_run"


@dataclass(frozen=True)
class Run:
    """The one Dagster resource. `announce` is told each stage as it begins."""

    settings: Settings
    warehouse: Warehouse
    announce: Callable[[str], None]
    is_verbose: bool

    @staticmethod
    def of(context: dg.AssetExecutionContext | dg.AssetCheckExecutionContext) -> "Run":
        return getattr(context.resources, RESOURCE)
