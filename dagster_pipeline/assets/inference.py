"""Turning a function from tables to tables into Dagster assets."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import dagster as dg
import pandas as pd

from dagster_pipeline.assets.run import RESOURCE, Run
from dagster_pipeline.dbt_runner import ParsedProject

Tables = Mapping[str, pd.DataFrame]


def by_process(*tables: pd.DataFrame) -> Iterator[tuple[str, list[pd.DataFrame]]]:
    """Each process of the first table, with its rows of every table."""
    groups = [dict(iter(table.groupby("process"))) for table in tables]
    for process in groups[0]:
        yield (
            process,
            [own.get(process, table[:0]) for own, table in zip(groups, tables, strict=True)],
        )


def stacked(results: Mapping[str, Tables]) -> Tables:
    """The tables of each process as one table each, with a process column."""
    parts = defaultdict(list)
    for process, tables in results.items():
        for name, table in tables.items():
            if not table.empty:
                parts[name].append(table.assign(process=process))
    return {name: pd.concat(tables, ignore_index=True) for name, tables in parts.items()}


@dataclass(frozen=True)
class Inference:
    """`compute` takes the settings, then the tables that its other parameters name.

    It returns the tables in `writes`, whose columns are declared as dbt sources. One that it leaves
    out is written empty.
    """

    analysis: str
    stage: str
    compute: Callable[..., Tables]
    writes: tuple[str, ...]

    def assets(self, project: ParsedProject) -> dg.AssetsDefinition:
        reads = [
            dg.AssetKey(name if project.has_model(name) else ["inferred", name])
            for name in list(inspect.signature(self.compute).parameters)[1:]
        ]
        sources = {name: project.source("inferred", name) for name in self.writes}
        specs = [
            dg.AssetSpec(
                ["inferred", name],
                deps=reads,
                description=source["description"],
                group_name=self.analysis,
                kinds={"python"},
                skippable=True,
                metadata={
                    "dagster/column_schema": dg.TableSchema.from_name_type_dict(
                        project.inferred_types()[name]
                    )
                },
            )
            for name, source in sources.items()
        ]

        @dg.multi_asset(
            name=self.compute.__name__,
            specs=specs,
            can_subset=True,
            required_resource_keys={RESOURCE},
        )
        def infer(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult]:
            run = Run.of(context)
            run.announce(self.stage)
            inputs = (run.warehouse.read(*key.path) for key in reads)
            tables = defaultdict(pd.DataFrame, self.compute(run.settings, *inputs))
            for name in (key.path[-1] for key in context.selected_asset_keys):
                run.warehouse.write(name, tables[name])
                metadata = {"dagster/row_count": len(tables[name])}
                yield dg.MaterializeResult(dg.AssetKey(["inferred", name]), metadata=metadata)

        return infer
