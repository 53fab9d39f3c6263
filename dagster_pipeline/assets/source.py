"""The raw tables, and the check that enough of the source was usable."""

from collections.abc import Iterator
from datetime import UTC, datetime

import dagster as dg

from dagster_pipeline.assets.run import Run
from dagster_pipeline.dbt_runner import ParsedProject
from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.inputs import open_inputs
from dagster_pipeline.sources.load import load_raw

SOURCE = dg.AssetSpec(
    "source", description="The history of statuses that the settings name.", group_name="source"
)


def raw_tables(project: ParsedProject) -> dg.AssetsDefinition:
    specs = [
        dg.AssetSpec(
            ["raw", table["name"]],
            deps=[SOURCE],
            description=table["description"],
            group_name="source",
            kinds={"python"},
        )
        for table in project.manifest["sources"].values()
        if table["source_name"] == "raw"
    ]

    @dg.multi_asset(specs=specs, required_resource_keys={"run"})
    def load_source(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult]:
        run: Run = context.resources.run
        run.announce("Reading the source")
        clock = datetime.now(UTC).replace(tzinfo=None)
        connection, inputs = run.warehouse.connection, open_inputs(run.settings)
        load_raw(connection, inputs, run_id=context.run.run_id, clock=clock)
        for spec in specs:
            row_count = run.warehouse.count(".".join(spec.key.path))
            yield dg.MaterializeResult(spec.key, metadata={"dagster/row_count": row_count})

    return load_source


@dg.asset_check(asset="rpt_runs", blocking=True, required_resource_keys={"run"})
def most_rows_are_usable(context: dg.AssetCheckExecutionContext) -> dg.AssetCheckResult:
    """At most half of the rows are rejected, and some lie before as_of."""
    connection = context.resources.run.warehouse.connection
    [(read_count, rejected_count, used_count, as_of)] = connection.execute(
        "select (select count(*) from raw.events), rejected_count, object_count, as_of from rpt_runs"
    ).fetchall()
    if 2 * rejected_count > read_count:
        reasons = connection.execute("""
            select reason, count(*), min(row_number), min_by(time_text, row_number)
            from fct_rejected_rows group by reason order by count(*) desc, reason
        """).fetchall()
        lines = [
            f"  {reason}: {count:,}, first in row {row}"
            + (f" ({time!r}; see --time and --time-format)" if reason == "unreadable time" else "")
            for reason, count, row, time in reasons
        ]
        raise InputError(
            "\n".join([f"{rejected_count:,} of {read_count:,} rows cannot be used:", *lines])
        )
    if not used_count:
        raise InputError(f"No usable row is dated {as_of:%Y-%m-%d %H:%M} UTC or earlier.")
    return dg.AssetCheckResult(passed=True, metadata={"rejected": rejected_count})
