"""The registry of analyses. docs/development.md says how to add one."""

from collections.abc import Collection
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from python_models.steps import Step


@dataclass(frozen=True)
class Analysis:
    """One thing that `--only` can ask for.

    Attributes:
        name: Also the dbt group of its models, and its group in Dagster.
        entry_point: The module that lists its `STEPS`. It is imported only when a run needs it.
        builds_on: The analyses whose tables or fitted models it reads.
    """

    name: str
    entry_point: str
    builds_on: tuple[str, ...] = ()

    def steps(self) -> tuple["Step", ...]:
        """Import the entry point, and return its steps."""
        return import_module(self.entry_point).STEPS


ANALYSES = (
    Analysis("flow", "python_models.flow.analysis"),
    Analysis("forecast", "python_models.forecast.analysis", builds_on=("flow",)),
    Analysis("scenarios", "python_models.scenarios.analysis", builds_on=("forecast",)),
    Analysis("sequence", "python_models.sequence.analysis", builds_on=("forecast",)),
    Analysis("outcome", "python_models.outcome.analysis", builds_on=("forecast",)),
    Analysis("value", "python_models.value.analysis", builds_on=("outcome",)),
    Analysis("drivers", "python_models.drivers.analysis", builds_on=("outcome",)),
    Analysis("handoffs", "python_models.handoffs.analysis", builds_on=("flow",)),
)
ANALYSIS_NAMES = [analysis.name for analysis in ANALYSES]


def with_prerequisites(names: Collection[str]) -> set[str]:
    """These analyses, and all that they build on, directly or through another."""
    needed = set(names)
    for analysis in ANALYSES:
        if analysis.name in names:
            needed |= with_prerequisites(analysis.builds_on)
    return needed
