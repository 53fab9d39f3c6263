"""What every asset is handed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

import dagster as dg

from dagster_pipeline.assets.pending import Pending
from dagster_pipeline.engines.protocol import Engine
from dagster_pipeline.errors import InputError, RunError, explained
from dagster_pipeline.progress import Progress
from dagster_pipeline.settings.model import Settings

RESOURCE = "statusflow_run"


@dataclass(frozen=True)
class Run:
    """The one Dagster resource."""

    settings: Settings
    open_engine: Callable[[], Engine]
    progress: Progress
    is_verbose: bool

    @cached_property
    def engine(self) -> Engine:
        """Opened by the first asset, where a refusal is shown as plainly as any other."""
        engine = self.open_engine()
        engine.connection.execute(
            "set enable_progress_bar_print = false; set enable_progress_bar = true"
        )
        self.progress.watch(engine.connection.query_progress)
        return engine

    @cached_property
    def pending(self) -> Pending:
        """What must still succeed before anything may be published."""
        return Pending(self.engine.connection)


class Refusal(dg.Failure):
    """Dagster shows a Failure's words first, and any other error's below a stack trace."""

    def __init__(self, fault: InputError | RunError) -> None:
        super().__init__(str(fault), allow_retries=False)
        self.fault = fault


@contextmanager
def within_run(
    context: dg.AssetExecutionContext | dg.AssetCheckExecutionContext,
) -> Iterator[Run]:
    """Give an asset the run, and turn the errors that users can act on into refusals."""
    run: Run = getattr(context.resources, RESOURCE)
    try:
        yield run
    except Exception as error:
        if fault := explained(error, run.settings.out):
            raise Refusal(fault) from None
        raise
