"""The raw tables, and the check that enough of the source was usable."""

from collections.abc import Iterator
from datetime import UTC, datetime

import dagster as dg

from dagster_pipeline.assets.run import RESOURCE, Run
from dagster_pipeline.automation import SCHEDULED
from dagster_pipeline.dbt_runner import ParsedProject
from dagster_pipeline.errors import InputError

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
            skippable=True,
        )
        for table in project.manifest["sources"].values()
        if table["source_name"] == "raw"
    ]

    @dg.multi_asset(specs=specs, can_subset=True, required_resource_keys={RESOURCE})
    def load_source(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult]:
        run = Run.of(context)
        run.announce("Reading the source")
        clock = datetime.now(UTC).replace(tzinfo=None)
        settings = run.settings
        if settings.as_of is None and SCHEDULED in context.run.tags:
            settings = settings.model_copy(update={"as_of": "now"})
        run.warehouse.load(settings, run_id=context.run.run_id, clock=clock)
        seconds = round((datetime.now(UTC).replace(tzinfo=None) - clock).total_seconds(), 2)
        for key in context.selected_asset_keys:
            row_count = run.warehouse.count(*key.path)
            yield dg.MaterializeResult(
                key, metadata={"dagster/row_count": row_count, "seconds": seconds}
            )

    return load_source


@dg.asset_check(asset="rpt_runs", blocking=True, required_resource_keys={RESOURCE})
def most_rows_are_usable(context: dg.AssetCheckExecutionContext) -> dg.AssetCheckResult:
    """At most half of the rows are rejected, and some lie before as_of."""
    warehouse = Run.of(context).warehouse
    [(read_count, rejected_count, used_count, as_of)] = warehouse.query(
        "select source_row_count, rejected_count, object_count, runs.as_of "
        f"from {warehouse.name('rpt_runs')} as runs cross join {warehouse.name('stg_run')}"
    )
    if 2 * rejected_count > read_count:
        reasons = warehouse.query(f"""
            select reason, count(*), min(row_number), min_by(time_text, row_number)
            from {warehouse.name("fct_rejected_rows")} group by reason order by count(*) desc, reason
        """)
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
