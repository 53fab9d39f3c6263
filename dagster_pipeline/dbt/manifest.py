"""What the dbt project declares: its models, their columns and tests, and its sources."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Any

from dagster_pipeline.analyses import ANALYSIS_NAMES
from dagster_pipeline.errors import RunError
from dagster_pipeline.storage.history.database import STORED_MODELS
from dagster_pipeline.storage.public_tables import Column, Contents, PublicTable

Node = Mapping[str, Any]  # A model, snapshot, test or source, as in dbt's manifest.json.
CORE_GROUP = "core"  # What every analysis builds on.
RUNS_GROUP = "runs"  # What is said of the run as a whole, and across runs.
INFERRED = "inferred"  # The schema of the tables that the analyses write.
DEVELOPMENT_TAG = "development"  # On tests that users' runs leave out.
_BEHIND_VIEWS_TAG = "behind_views"  # On private models that public views or the explorer read.
NOT_NEEDED = "not needed"  # The status of a model of another shape, or of a column that is absent.
FAILED = ("error", "fail")


@dataclass(frozen=True)
class NodeResult:
    """How one model or test went.

    `status` is `NOT_NEEDED`, or dbt's word: success, pass, warn, fail, error or skipped.
    """

    unique_id: str
    name: str
    status: str
    message: str | None = None
    failing_row_count: int = 0
    seconds: float = 0


@dataclass(frozen=True)
class ParsedProject:
    """The manifest as dbt runs it, and as plain data."""

    packed: bytes
    manifest: dict[str, Any]

    def models(self) -> dict[str, Node]:
        """The models and snapshots by name."""
        return {node["name"]: node for node in self._nodes("model", "snapshot")}

    def tests(self) -> dict[str, Node]:
        """The data tests by name."""
        return {node["name"]: node for node in self._nodes("test")}

    def sources(self, schema: str) -> dict[str, Node]:
        """The tables that Python writes into `raw` or `inferred`, by name."""
        sources = self.manifest["sources"].values()
        return {source["name"]: source for source in sources if source["source_name"] == schema}

    def public_tables(self) -> list[PublicTable]:
        """The tables that are published, in order of their names."""
        return [
            PublicTable(name, group_of(model), model["description"], _columns(model))
            for name, model in sorted(self.models().items())
            if model.get("access") == "public"
        ]

    def published_contents(self) -> Contents:
        """The public tables, and the private models that their views read."""
        in_order = self.in_order([model["unique_id"] for model in self._nodes("model")])
        analyses = {
            model["name"]: group_of(model)
            for model in in_order
            if model["access"] == "public" or _BEHIND_VIEWS_TAG in model["tags"]
        }
        return Contents(self.public_tables(), analyses)

    def in_order(self, node_ids: Collection[str]) -> list[Node]:
        """These nodes, each after all that it reads, and a test right after the model that it tests.

        Ephemeral models are left out, since they are part of those that read them.
        """
        nodes, wanted = self.manifest["nodes"], set(node_ids)
        parents = {key: sorted(ids) for key, ids in sorted(self.manifest["parent_map"].items())}
        places = {key: at for at, key in enumerate(TopologicalSorter(parents).static_order())}

        def place(node: Node) -> tuple[int, str]:
            if node["resource_type"] == "test":
                return max(places[key] for key in parents[node["unique_id"]]), node["name"]
            return places[node["unique_id"]], ""

        built = [
            nodes[key] for key in wanted if nodes[key]["config"]["materialized"] != "ephemeral"
        ]
        return sorted(built, key=place)

    def applies(self, node: Node, variables: Mapping[str, Any]) -> bool:
        """Whether the vars have the values in a model's `meta.only_if`, or in that of a test's."""
        model = self.manifest["nodes"].get(node.get("attached_node"), node)
        wanted = model["config"]["meta"].get("only_if", {})
        return all(variables[name] == value for name, value in wanted.items())

    def final_models(self) -> list[str]:
        """The models and snapshots that are published, or stored in the history."""
        snapshots = [snapshot["name"] for snapshot in self._nodes("snapshot")]
        return [*self.published_contents().analyses, *STORED_MODELS, *snapshots]

    def blocking_checks(self, models: Collection[str]) -> list[str]:
        """The names of these models' tests whose failure fails a run."""
        return [
            name
            for name, test in self.tests().items()
            if (test["attached_node"] or "").rpartition(".")[2] in models
            and test["config"]["severity"].lower() == "error"
            and DEVELOPMENT_TAG not in test["tags"]
        ]

    def inferred_types(self, table: str) -> dict[str, str]:
        """The column types of a table that an analysis writes."""
        return {column.name: column.data_type for column in _columns(self.sources(INFERRED)[table])}

    def _nodes(self, *kinds: str) -> list[Node]:
        return [node for node in self.manifest["nodes"].values() if node["resource_type"] in kinds]


def group_of(model: Node) -> str:
    """The analysis that a model says it belongs to, or `core` or `runs`."""
    group = model["config"]["group"]
    if group not in (CORE_GROUP, RUNS_GROUP, *ANALYSIS_NAMES):
        raise RunError(
            f"The dbt model {model['name']} has the group {group}. In its YAML, set config.group "
            f"to {CORE_GROUP}, {RUNS_GROUP} or an analysis that dagster_pipeline/analyses.py lists."
        )
    return group


def _columns(node: Node) -> list[Column]:
    return [
        Column(column["name"], column["data_type"], column["description"])
        for column in node["columns"].values()
    ]
