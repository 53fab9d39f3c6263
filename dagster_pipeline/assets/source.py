"""The raw tables, and the check that enough of the source was usable."""

from collections.abc import Iterator
from datetime import UTC, datetime

import dagster as dg

from dagster_pipeline import pending
from dagster_pipeline.assets.run import RESOURCE, step
from dagster_pipeline.automation import is_as_of_the_clock
from dagster_pipeline.dbt_runner import ParsedProject
from dagster_pipeline.errors import InputError
from dagster_pipeline.warehouse import Warehouse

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
        with step(context) as run:
            run.announce("Reading the source")
            clock = datetime.now(UTC).replace(tzinfo=None)
            settings = run.settings
            if settings.as_of is None and is_as_of_the_clock(settings, context.run.tags):
                settings = settings.model_copy(update={"as_of": "now"})
            run.warehouse.pending.start_again(project.final_models())
            run.warehouse.check_destinations(settings, project.public_tables())
            run.warehouse.load(settings, run_id=context.run.run_id, clock=clock)
            run.warehouse.pending.remove([pending.SOURCE])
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
    with step(context) as run:
        return dg.AssetCheckResult(
            passed=True, metadata={"rejected": check_usable_rows(run.warehouse)}
        )


def check_usable_rows(warehouse: Warehouse) -> int:
    """Refuse a source of which too little can be used, or else return the rows rejected."""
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
    return rejected_count
