"""What every asset is handed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

import dagster as dg

from dagster_pipeline.errors import InputError, RunError, explained
from dagster_pipeline.settings import Settings
from dagster_pipeline.warehouse import Warehouse

RESOURCE = "statusflow_run"


@dataclass(frozen=True)
class Run:
    """The one Dagster resource. `announce` is told each stage as it begins."""

    settings: Settings
    open_warehouse: Callable[[], Warehouse]
    announce: Callable[[str], None]
    is_verbose: bool

    @cached_property
    def warehouse(self) -> Warehouse:
        """Opened by the first step, where a refusal is shown as plainly as any other."""
        return self.open_warehouse()


class Refusal(dg.Failure):
    """Dagster shows a Failure's words first, and any other error's below a stack trace."""

    def __init__(self, fault: InputError | RunError) -> None:
        super().__init__(str(fault), allow_retries=False)
        self.fault = fault


@contextmanager
def step(context: dg.AssetExecutionContext | dg.AssetCheckExecutionContext) -> Iterator[Run]:
    run: Run = getattr(context.resources, RESOURCE)
    try:
        yield run
    except Exception as error:
        if fault := explained(error, run.settings.out):
            raise Refusal(fault) from None
        raise
