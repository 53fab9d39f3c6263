"""Checking, before the work starts, that a run's results can go where the settings send them."""

from collections.abc import Sequence
from pathlib import Path

from dagster_pipeline.errors import InputError
from dagster_pipeline.publishing import database, parquet, warehouses
from dagster_pipeline.settings.locations import POSTGRES_SCHEMES
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.storage.files import check_target
from dagster_pipeline.storage.own_files import is_own_report
from dagster_pipeline.storage.public_tables import Contents, PublicTable


def check_destinations(settings: Settings, contents: Contents) -> None:
    """Refuse a run that could not publish, or that would replace something of the user's."""
    tables = contents.tables
    files = [settings.history_database, settings.published_database, settings.report]
    if settings.parquet:
        files += parquet.files(settings.parquet, tables)
    _check_inputs_are_spared(settings, files, tables)
    if settings.warehouse and not settings.warehouse.startswith(POSTGRES_SCHEMES):
        if Path(settings.warehouse).resolve() in map(Path.resolve, files):
            raise InputError("--warehouse names one of the run's own files. Choose another.")
        check_target(Path(settings.warehouse))
    for file in files:
        check_target(file)
    check_report(settings.report)
    database.check(settings.published_database, contents)
    if settings.parquet:
        parquet.check(settings.parquet, tables)
    if settings.warehouse:
        warehouses.check(settings.warehouse, settings.warehouse_schema, tables)


def check_report(report: Path) -> None:
    """Refuse to replace a page that statusflow did not make."""
    if report.exists() and not is_own_report(report):
        raise InputError(
            f"statusflow did not make {report}, and would replace it. Move it, or choose another --out."
        )


def _check_inputs_are_spared(
    settings: Settings, files: list[Path], tables: Sequence[PublicTable]
) -> None:
    """An earlier run's output may be read, but not by a run that would then replace it."""
    # Folders, patterns and lists of files pass over statusflow's own.
    source = settings.source[0] if len(settings.source) == 1 else None
    schema, _, table = (settings.table or "").casefold().rpartition(".")
    is_public_table = table in [public.name for public in tables]
    replaced = set(map(Path.resolve, files))
    if settings.query or (settings.table and not is_public_table):
        replaced.discard(settings.published_database.resolve())  # Users' own tables survive there.
    for path in (Path(source) if source else None, settings.schema_file, settings.lookup):
        if path and path.resolve() in replaced:
            raise InputError(
                f"The run would overwrite {path}, which it reads. Choose another --out or --parquet."
            )
    is_in_our_schema = schema == settings.warehouse_schema.casefold()
    is_in_warehouse = source == settings.warehouse or (not source and settings.engine == "spark")
    if is_public_table and is_in_our_schema and is_in_warehouse:
        raise InputError(
            f"The run would overwrite {settings.table}, which it reads. "
            "Choose another --warehouse-schema."
        )
