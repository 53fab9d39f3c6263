"""The source, the raw tables, and the check that enough of the source was usable."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime

import dagster as dg

from dagster_pipeline.assets import pending
from dagster_pipeline.assets.future_rows import check_little_is_in_the_future
from dagster_pipeline.assets.metadata import as_markdown_text, outline_metadata
from dagster_pipeline.assets.movement import check_objects_can_move
from dagster_pipeline.assets.run import RESOURCE, within_run
from dagster_pipeline.dbt.manifest import ParsedProject
from dagster_pipeline.engines.protocol import Engine, Outline
from dagster_pipeline.errors import InputError
from dagster_pipeline.publishing.destinations import check_destinations
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.storage.catalog import relations
from dagster_pipeline.storage.public_tables import Contents

_GROUP = "source"
_SOURCE = dg.AssetKey("source")
_MOST_REJECTED_SHARE = 0.5


def source_spec(settings: Settings) -> dg.AssetSpec:
    """The user's own file or table. Each load tells Dagster its columns and its size."""
    return dg.AssetSpec(
        _SOURCE,
        description=f"The log of statuses in {as_markdown_text(settings.source_name)}.",
        metadata={"name": settings.source_name, "location": ", ".join(settings.source)},
        group_name=_GROUP,
    )


def raw_tables(project: ParsedProject) -> dg.AssetsDefinition:
    """One load, which replaces all the raw tables."""
    sources = project.sources("raw")
    specs = [
        dg.AssetSpec(
            ["raw", name],
            deps=[_SOURCE],
            description=source["description"],
            group_name=_GROUP,
            kinds={"python"},
            skippable=True,
        )
        for name, source in sources.items()
    ]

    @dg.multi_asset(specs=specs, can_subset=True, required_resource_keys={RESOURCE})
    def load_source(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult]:
        with within_run(context) as run:
            run.progress.begin("Reading the source")
            began, clock = time.monotonic(), datetime.now(UTC).replace(tzinfo=None)
            run.pending.start_again(project.final_models())
            check_destinations(run.settings, project.published_contents())
            run.engine.check_catalog(run.settings, project.public_tables())
            _empty_skipped_analyses(run.engine, project.published_contents(), run.settings)
            loaded = run.engine.load(
                run.settings, run_id=context.run.run_id, clock=clock, progress=run.progress
            )
            run.pending.remove([pending.SOURCE])
            seconds = {"seconds": round(time.monotonic() - began, 2)}
            context.log_event(_observation(loaded))
            for key in context.selected_asset_keys:
                metadata = outline_metadata(run.engine.outline(*key.path), sources[key.path[-1]])
                yield dg.MaterializeResult(key, metadata=metadata | seconds)

    return load_source


def _empty_skipped_analyses(engine: Engine, contents: Contents, settings: Settings) -> None:
    """Nothing of the earlier rows may stay. The models about the whole run read empty tables."""
    skipped = settings.skipped_analyses
    for name, relation in relations(engine.connection, "results").items():
        if contents.analyses.get(name) in skipped:
            engine.connection.execute(f"drop {relation.kind} results.main.{name}")
    for table in contents.tables:
        if table.analysis in skipped:
            engine.stand_in(table)


def _observation(source: Outline) -> dg.AssetObservation:
    metadata = outline_metadata(source)
    # The UI lists columns only for an asset that it has made, so they are given as text too.
    return dg.AssetObservation(_SOURCE, metadata=metadata | {"columns": ", ".join(source.types)})


@dg.asset_check(asset="rpt_runs", blocking=True, required_resource_keys={RESOURCE})
def most_rows_are_usable(context: dg.AssetCheckExecutionContext) -> dg.AssetCheckResult:
    """At most half of the rows are rejected, some lie before as_of, and objects can move."""
    with within_run(context) as run:
        rejected_count = check_usable_rows(run.engine)
        return dg.AssetCheckResult(passed=True, metadata={"rejected": rejected_count})


def check_usable_rows(engine: Engine) -> int:
    """Refuse a source of which too little can be used, or else return the rows rejected."""
    [(read_count, rejected_count, object_count, as_of)] = engine.query(
        "select source_row_count, rejected_count, object_count, runs.as_of "
        f"from {engine.name('rpt_runs')} as runs cross join {engine.name('raw', 'run')}"
    )
    if rejected_count > _MOST_REJECTED_SHARE * read_count:
        heading = f"{rejected_count:,} of {read_count:,} rows cannot be used:"
        raise InputError("\n".join([heading, *_rejection_lines(engine)]))
    check_little_is_in_the_future(engine)
    if not object_count:
        raise InputError(f"No usable row is dated {as_of:%Y-%m-%d %H:%M} UTC or earlier.")
    check_objects_can_move(engine)
    return rejected_count


def _rejection_lines(engine: Engine) -> Iterator[str]:
    [(shape, id_name, status_name, time_name)] = engine.query(
        f"select shape, id_name, status_name, time_name from {engine.name('raw', 'run')}"
    )
    empty_columns = {"no id": id_name, "no status": status_name}
    if shape != "milestones":
        empty_columns["no time"] = time_name
    reasons = engine.query(f"""
        select
            reason, count(*), min(row_number), min_by(time_text, (row_number, status)),
            min_by(status, (row_number, status))
        from {engine.name("fct_rejected_rows")} group by reason order by count(*) desc, reason
    """)
    for reason, count, row_number, time_text, status in reasons:
        line = f"  {reason}: {count:,}, first in row {row_number}"
        if reason == "unreadable time" and shape == "milestones":
            line += f" ({time_text!r} in {status}; see --time-format, or --empty if it means none)"
        elif reason == "unreadable time":
            line += f" ({time_text!r} in the column {time_name!r}; see --time and --time-format)"
        elif reason in empty_columns:
            line += f" (the column {empty_columns[reason]!r} is empty; see --{reason.split()[-1]})"
        yield line
