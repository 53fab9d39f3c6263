"""Changing every destination or none."""

from collections.abc import Collection, Sequence

from dagster_pipeline.errors import InputError
from dagster_pipeline.publishing import parquet, warehouses
from dagster_pipeline.publishing.destinations import check_report
from dagster_pipeline.report.build import write_report
from dagster_pipeline.settings import Settings
from dagster_pipeline.storage.files import Drafts
from dagster_pipeline.tables import PublicTable
from dagster_pipeline.warehouse import Warehouse

HISTORY = "stored_history"
DATABASE = "published_database"
REPORT = "report"
PARQUET = "published_parquet"
WAREHOUSE = "published_warehouse"


def release(
    work: Warehouse, settings: Settings, tables: Sequence[PublicTable], parts: Collection[str]
) -> None:
    """Draft each file, commit the user's warehouse, and only then rename the drafts into place.

    The report and the further copies are made from the published tables: the new ones, if those
    are among the `parts`. New tables are never published without the history that they came from.
    """
    published = settings.published_database
    with Drafts() as drafts:
        if HISTORY in parts or DATABASE in parts:
            work.draft_history(settings, drafts)
        if DATABASE in parts:
            published = work.draft_tables(tables, settings, drafts)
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
