"""Turning a function from tables to tables into Dagster assets."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import dagster as dg
import pandas as pd

from dagster_pipeline.assets.run import RESOURCE, Run, step
from dagster_pipeline.dbt_runner import ParsedProject
from dagster_pipeline.workspace import keep_models, kept_models

Tables = Mapping[str, pd.DataFrame]
_FITTED = "fitted"


def by_process(*tables: pd.DataFrame) -> Iterator[tuple[str, list[pd.DataFrame]]]:
    """Each process of the first table, with its rows of every table."""
    groups = [dict(iter(table.groupby("process"))) for table in tables]
    for process in groups[0]:
        yield (
            process,
            [own.get(process, table[:0]) for own, table in zip(groups, tables, strict=True)],
        )


def effort(process_count: int) -> float:
    """The share of its usual simulating that each process gets, so that many do not take long."""
    return min(1, 3 / process_count)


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
    out is written empty. It may also return fitted models under the name in `keeps`; a later
    inference gets them through a parameter of that name.
    """

    analysis: str
    stage: str
    compute: Callable[..., Mapping[str, Any]]
    writes: tuple[str, ...]
    keeps: str | None = None

    def assets(self, project: ParsedProject) -> dg.AssetsDefinition:
        reads = [
            _key_of(name, project) for name in list(inspect.signature(self.compute).parameters)[1:]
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
        if self.keeps:
            specs.append(
                dg.AssetSpec(
                    [_FITTED, self.keeps],
                    deps=reads,
                    description="Each process's fitted model, which later analyses draw on.",
                    group_name=self.analysis,
                    kinds={"python"},
                    skippable=True,
                )
            )

        @dg.multi_asset(
            name=self.compute.__name__,
            specs=specs,
            can_subset=True,
            required_resource_keys={RESOURCE},
        )
        def infer(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult]:
            with step(context) as run:
                run.announce(self.stage)
                results = self.compute(run.settings, *(_read(run, key) for key in reads))
                for key in context.selected_asset_keys:
                    schema, name = key.path
                    if schema == _FITTED:
                        keep_models(run.settings, name, results[name])
                        yield dg.MaterializeResult(key, metadata={"processes": len(results[name])})
                    else:
                        table = results.get(name, pd.DataFrame())
                        run.warehouse.write(name, table)
                        yield dg.MaterializeResult(key, metadata={"dagster/row_count": len(table)})

        return infer


def _key_of(name: str, project: ParsedProject) -> dg.AssetKey:
    if project.has_model(name):
        return dg.AssetKey(name)
    return dg.AssetKey(["inferred" if name in project.inferred_types() else _FITTED, name])


def _read(run: Run, key: dg.AssetKey) -> Any:
    if key.path[0] == _FITTED:
        return kept_models(run.settings, key.path[-1])
    return run.warehouse.read(*key.path)
