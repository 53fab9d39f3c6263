"""Building some of dbt's models on a small log, which is far quicker than a whole run."""

from datetime import datetime

from dagster_pipeline.dbt.runner import run_dbt
from dagster_pipeline.dbt.variables import dbt_vars
from dagster_pipeline.engines.opening import open_engine
from dagster_pipeline.engines.source_vars import source_vars
from dagster_pipeline.settings.loading import load_settings
from tests.support.lineage import ancestors


def query_model(folder, texts, models, query, **flags):
    """Load the texts of some CSV files, build `models` and all that they read, and run the query."""
    for number, text in enumerate(texts):
        (folder / f"log{number}.csv").write_text(text)
    settings = load_settings(flags={"source": folder / "log*.csv", "out": folder / "out", **flags})
    node_ids = [f"model.statusflow.{model}" for model in models]
    nodes = {node for node in {*node_ids, *ancestors(node_ids)} if not node.startswith("source.")}
    with open_engine(settings, is_fresh=True) as engine:
        engine.load(settings, run_id="test", clock=datetime(2030, 1, 1))
        variables = dbt_vars(settings) | source_vars(engine)
        outcomes = run_dbt(
            "build", nodes, variables=variables, folder=settings.work_folder, is_verbose=False
        )
        assert [outcome.message for outcome in outcomes if outcome.status == "error"] == []
        return engine.query(query)
