"""Turning a function from tables to tables into Dagster assets."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import dagster as dg
import pandas as pd

from dagster_pipeline.assets.run import Run
from dagster_pipeline.dbt_runner import ParsedProject

Tables = Mapping[str, pd.DataFrame]


@dataclass(frozen=True)
class Inference:
    """`compute` takes the settings, then the dbt models that its other parameters name.

    It returns the tables in `writes`, whose columns are declared as dbt sources.
    """

    analysis: str
    stage: str
    compute: Callable[..., Tables]
    writes: tuple[str, ...]

    def assets(self, project: ParsedProject) -> dg.AssetsDefinition:
        reads = list(inspect.signature(self.compute).parameters)[1:]
        sources = {name: project.source("inferred", name) for name in self.writes}
        specs = [
            dg.AssetSpec(
                ["inferred", name],
                deps=reads,
                description=source["description"],
                group_name=self.analysis,
                kinds={"python"},
            )
            for name, source in sources.items()
        ]

        @dg.multi_asset(name=self.compute.__name__, specs=specs, required_resource_keys={"run"})
        def infer(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult]:
            run: Run = context.resources.run
            run.announce(self.stage)
            tables = self.compute(run.settings, *(run.warehouse.read(name) for name in reads))
            for name, source in sources.items():
                types = {
                    column["name"]: column["data_type"] for column in source["columns"].values()
                }
                run.warehouse.write(name, tables[name], types)
                metadata = {"dagster/row_count": len(tables[name])}
                yield dg.MaterializeResult(dg.AssetKey(["inferred", name]), metadata=metadata)

        return infer
