"""Running dbt in this process, on a manifest that is parsed once per version of the project."""

import hashlib
import json
import os
import re
import tempfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import platformdirs
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.artifacts.schemas.run import RunExecutionResult, RunResult
from dbt.cli.main import dbtRunner
from dbt.contracts.graph.manifest import Manifest
from dbt.parser.manifest import extended_mashumaro_encoder, extended_mashumuro_decoder

from dagster_pipeline.errors import RunError
from dagster_pipeline.tables import Column, PublicTable

PROJECT_FOLDER = Path(__file__).resolve().parent.parent / "dbt_project"
_UNUSED_MACROS = re.compile(
    "incremental|seed|functions|materialized_view|python_model|clone|external|catalog|freshness"
)


@dataclass(frozen=True)
class ParsedProject:
    """The manifest as dbt runs it, and as plain data for Dagster."""

    packed: bytes
    manifest: dict[str, Any]

    def public_tables(self) -> list[PublicTable]:
        nodes = [node for node in self.manifest["nodes"].values() if node.get("access") == "public"]
        return [
            PublicTable(node["name"], group_of(node), node["description"], _columns(node))
            for node in sorted(nodes, key=lambda node: node["name"])
        ]

    def final_models(self) -> list[str]:
        """Those that are published or stored."""
        stored = ["int_run_figures", "int_forecast_record"]
        if "snapshot.statusflow.recorded_statuses" in self.manifest["nodes"]:
            stored.append("recorded_statuses")
        return [*(table.name for table in self.public_tables()), *stored]

    def blocking_checks(self, models: Collection[str]) -> list[str]:
        """The names of these models' tests whose failure fails a run."""
        return [
            node["name"]
            for node in self.manifest["nodes"].values()
            if node["resource_type"] == "test"
            and (node["attached_node"] or "").rpartition(".")[2] in models
            and node["config"]["severity"].lower() == "error"
            and "development" not in node["tags"]
        ]

    def inferred_types(self) -> dict[str, dict[str, str]]:
        """The column types of each table that Python writes."""
        return {
            table["name"]: {column.name: column.data_type for column in _columns(table)}
            for table in self.manifest["sources"].values()
            if table["source_name"] == "inferred"
        }

    def has_model(self, name: str) -> bool:
        return f"model.statusflow.{name}" in self.manifest["nodes"]

    def source(self, schema: str, table: str) -> dict[str, Any]:
        return self.manifest["sources"][f"source.statusflow.{schema}.{table}"]


def group_of(node: Mapping[str, Any]) -> str:
    """The analysis whose folder a model is in, or `history` for what they all share."""
    folders = node["fqn"][1:-1]
    return folders[1] if len(folders) > 1 else "history"


def _columns(node: Mapping[str, Any]) -> list[Column]:
    return [Column(c["name"], c["data_type"], c["description"]) for c in node["columns"].values()]


@cache
def parsed_project(engine: str = "duckdb") -> ParsedProject:
    stem = platformdirs.user_cache_path("statusflow") / f"{engine}-{_project_digest()}"
    packed_file, json_file = stem.with_suffix(".msgpack"), stem.with_suffix(".json")
    with suppress(OSError):
        return ParsedProject(packed_file.read_bytes(), json.loads(json_file.read_bytes()))
    with tempfile.TemporaryDirectory() as folder, without_dbt_variables():
        outcome = dbtRunner().invoke(
            ["parse", *_options(Path(folder), {}, engine, is_verbose=False)]
        )
    if not isinstance(outcome.result, Manifest):
        raise RunError(f"dbt could not parse its project: {outcome.exception}")
    # dbt binds every macro anew for every model, and these kinds are never called.
    for name, macro in list(outcome.result.macros.items()):
        if macro.package_name != "statusflow" and _UNUSED_MACROS.search(macro.original_file_path):
            del outcome.result.macros[name]
    packed = outcome.result.to_msgpack(extended_mashumaro_encoder)
    text = json.dumps(outcome.result.writable_manifest().to_dict(omit_none=False), default=str)
    with suppress(OSError):  # With nowhere to cache it, each run parses.
        stem.parent.mkdir(parents=True, exist_ok=True)
        for file, content in ((packed_file, packed), (json_file, text.encode())):
            partial = file.with_suffix(f".{os.getpid()}")
            partial.write_bytes(content)
            partial.replace(file)
    return ParsedProject(packed, json.loads(text))


def run_dbt(
    command: str,
    nodes: Collection[str],
    *,
    variables: Mapping[str, Any],
    folder: Path,
    is_verbose: bool,
    engine: str = "duckdb",
    schema_suffix: str = "",
) -> list[RunResult]:
    """One dbt command for the nodes with these ids. Failed nodes are results, not exceptions."""
    manifest = Manifest.from_msgpack(
        parsed_project(engine).packed, decoder=extended_mashumuro_decoder
    )
    if schema_suffix:
        for relation in (*manifest.nodes.values(), *manifest.sources.values()):
            relation.schema += schema_suffix
    # One tag is quicker than many names, each of which dbt would compare with every node.
    for node in nodes:
        (manifest.nodes.get(node) or manifest.unit_tests[node]).tags.append("chosen")
    selection = ["--indirect-selection=empty", "--select=tag:chosen"]
    with without_dbt_variables():
        outcome = dbtRunner(manifest).invoke(
            [command, *selection, *_options(folder, variables, engine, is_verbose=is_verbose)]
        )
    DuckDBConnectionManager.close_all_connections()  # It would hold the file after the run.
    if outcome.exception and not isinstance(outcome.exception, Exception):
        raise outcome.exception  # The run was told to stop.
    if not isinstance(outcome.result, RunExecutionResult):
        raise RunError(f"dbt failed: {outcome.exception}")
    return list(outcome.result.results)


@contextmanager
def without_dbt_variables() -> Iterator[None]:
    """dbt takes any of its flags from DBT_* variables, which are meant for the user's own project."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("DBT_")}
    try:
        yield
    finally:
        os.environ.update(hidden)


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


def _project_digest() -> str:
    digest = hashlib.sha256(
        f"{version('dbt-core')} {version('dbt-duckdb')}".encode() + Path(__file__).read_bytes()
    )
    files = [*PROJECT_FOLDER.glob("*.yml")]
    for folder in ("macros", "models", "snapshots", "tests"):
        files += (PROJECT_FOLDER / folder).rglob("*.*")
    for file in sorted(files):
        digest.update(file.relative_to(PROJECT_FOLDER).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:32]
