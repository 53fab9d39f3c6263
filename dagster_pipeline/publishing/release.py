"""Changing every destination or none."""

from collections.abc import Collection

from dagster_pipeline.engines.protocol import Engine
from dagster_pipeline.errors import InputError
from dagster_pipeline.publishing import database, parquet, warehouses
from dagster_pipeline.publishing.destinations import check_report
from dagster_pipeline.report.build import write_report
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.storage.connections import remove_database
from dagster_pipeline.storage.files import Drafts
from dagster_pipeline.storage.history import database as history
from dagster_pipeline.storage.public_tables import Contents
from dagster_pipeline.storage.results import results_file

HISTORY = "stored_history"
DATABASE = "published_database"
REPORT = "report"
PARQUET = "published_parquet"
WAREHOUSE = "published_warehouse"


def release(engine: Engine, settings: Settings, contents: Contents, parts: Collection[str]) -> None:
    """Draft each file, commit the user's warehouse, and only then rename the drafts into place.

    The report and the further copies are made from the published tables: the new ones, if those
    are among the `parts`. New tables are never published without the history that they came from.
    """
    published, tables = settings.published_database, contents.tables
    with Drafts() as drafts:
        if HISTORY in parts or DATABASE in parts:
            engine.fetch(history.STORED_MODELS)
            history.store(engine.connection, settings, drafts)
        if DATABASE in parts:
            # A catalog keeps the skipped analyses' rows itself, and its digest then has them.
            has_catalog = engine.publish_to_catalog(settings, tables)
            skipped = [] if has_catalog else settings.skipped_analyses
            published = database.write(
                engine.connection, published, results_file(settings), contents, skipped, drafts
            )
        if set(parts) - {HISTORY} and not published.exists():
            raise InputError("Nothing has been published yet. Run the whole job.")
        if REPORT in parts:
            check_report(settings.report)
            write_report(published, drafts.file(settings.report), title=settings.source_name)
        if PARQUET in parts and settings.parquet:
            parquet.write(published, settings.parquet, tables, drafts)
        drafts.finish()
        if WAREHOUSE in parts and settings.warehouse:
            warehouses.write(published, settings.warehouse, settings.warehouse_schema, tables)
        drafts.commit()
    if DATABASE in parts:
        remove_database(results_file(settings))  # So that no row stays on disk twice.
