"""Having dbt parse, compile and run the project.

dbt takes a second to import, so only what is not yet in the cache imports `internals`.
"""

import json
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import dagster as dg

from dagster_pipeline.dbt.cache import PROJECT_FOLDER, cached
from dagster_pipeline.dbt.manifest import DEVELOPMENT_TAG, NodeResult, ParsedProject


@cache
def parsed_project(engine: str = "duckdb") -> ParsedProject:
    """The project's manifest."""

    def parse() -> ParsedProject:
        from dagster_pipeline.dbt import internals

        with TemporaryDirectory() as folder:
            packed, text = internals.parse(_options(Path(folder), {}, engine, is_verbose=False))
        return ParsedProject(packed, json.loads(text))

    return cached(f"manifest for {engine}", parse)


def asset_specs(engine: str) -> tuple[list[dg.AssetSpec], list[dg.AssetCheckSpec]]:
    """The models as dagster-dbt describes them to Dagster, and their tests as checks."""

    def translate() -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
        from dagster_pipeline.dbt import internals

        return internals.translate(parsed_project(engine).manifest, f"tag:{DEVELOPMENT_TAG}")

    assets, checks = cached(f"assets for {engine}", translate)
    return (
        [dg.AssetSpec(**asset, skippable=True) for asset in assets],
        [dg.AssetCheckSpec(**check) for check in checks],
    )


def compiled_sql(variables: Mapping[str, Any]) -> dict[str, str]:
    """DuckDB's SQL for each model and test that a run with these vars can need, by its id.

    No model looks at the database while it is compiled, so the vars are all that it depends on.
    """

    def compile_all() -> dict[str, str]:
        from dagster_pipeline.dbt import internals

        project = parsed_project()
        node_ids = [
            node["unique_id"]
            for node in (*project.models().values(), *project.tests().values())
            if project.applies(node, variables) and DEVELOPMENT_TAG not in node["tags"]
        ]
        with TemporaryDirectory() as folder:
            options = _options(Path(folder), variables, "duckdb", is_verbose=False)
            return internals.compile_nodes(node_ids, project.packed, options)

    return cached(f"SQL for {json.dumps(variables, sort_keys=True)}", compile_all)


def run_dbt(
    command: str,
    node_ids: Collection[str],
    *,
    variables: Mapping[str, Any],
    folder: Path,
    is_verbose: bool,
    engine: str = "duckdb",
    schema_suffix: str = "",
) -> list[NodeResult]:
    """One dbt command for the nodes with these ids. Failed nodes are results, not exceptions."""
    from dagster_pipeline.dbt import internals

    options = _options(folder, variables, engine, is_verbose=is_verbose)
    packed = parsed_project(engine).packed
    return internals.invoke(command, node_ids, packed, options, schema_suffix)


def _options(
    folder: Path, variables: Mapping[str, Any], engine: str, *, is_verbose: bool
) -> list[str]:
    return [
        f"--project-dir={PROJECT_FOLDER}",
        f"--profiles-dir={PROJECT_FOLDER}",
        f"--vars={json.dumps({**variables, 'standalone': True})}",
        "--profile=statusflow",
        f"--target={engine}",
        f"--target-path={folder / 'target'}",
        f"--log-path={folder / 'logs'}",
        f"--log-level={'info' if is_verbose else 'none'}",
        "--log-level-file=none",
        "--no-send-anonymous-usage-stats",
        "--no-partial-parse",
        "--no-write-json",
    ]
