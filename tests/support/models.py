"""Building some of dbt's models on a small log, which is far quicker than a whole run."""

from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from dagster_pipeline.dbt.manifest import FAILED
from dagster_pipeline.engines.building import build
from dagster_pipeline.engines.duckdb import DuckDBEngine
from dagster_pipeline.engines.opening import open_engine
from dagster_pipeline.progress import SILENT
from dagster_pipeline.settings.loading import load_settings
from dagster_pipeline.settings.model import Settings
from tests.support.lineage import ancestors

_COUNTED = ("fct_edges", "fct_events", "fct_stays", "fct_transitions", "rpt_runs")


@dataclass(frozen=True)
class Built:
    """Like a run's Results, but of the work database."""

    engine: DuckDBEngine
    settings: Settings

    def rows(self, query, *parameters):
        return self.engine.connection.execute(query, parameters).fetchall()

    def value(self, query, *parameters):
        [(value,)] = self.rows(query, *parameters)
        return value


def build_all(engine, settings, node_ids):
    """Build these models as a run would. None may fail."""
    outcomes = build(engine, settings, node_ids, SILENT)
    assert {node.name: node.message for node in outcomes if node.status in FAILED} == {}


@contextmanager
def built(folder, source, models=_COUNTED, **flags):
    """Load a source, and build `models` and all that they read. By default, all that is counted."""
    settings = load_settings(flags={"source": source, "out": folder / "out", **flags})
    node_ids = [f"model.statusflow.{model}" for model in models]
    nodes = {node for node in {*node_ids, *ancestors(node_ids)} if not node.startswith("source.")}
    with open_engine(settings, is_fresh=True) as engine:
        engine.load(settings, run_id="test", clock=datetime(2030, 1, 1))
        build_all(engine, settings, nodes)
        yield Built(engine, settings)


def query_model(folder, texts, models, query, **flags):
    """Load the texts of some CSV files, build `models`, and run the query."""
    for number, text in enumerate(texts):
        (folder / f"log{number}.csv").write_text(text)
    with built(folder, folder / "log*.csv", models, **flags) as results:
        return results.rows(query)
