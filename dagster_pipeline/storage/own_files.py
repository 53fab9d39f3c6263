"""Telling the files that statusflow made from users' own."""

from pathlib import Path

import pyarrow as pa
from pyarrow import parquet

from dagster_pipeline.settings.model import SETTINGS_FILE, WORK_FOLDER, Settings

PARQUET_MARK = ("made_by", "statusflow")
_REPORT_MARK = b"<footer>Made by statusflow."
_REPORT_MARK_WITHIN = 100_000  # Bytes. It follows the styles.
_RESULTS = ("statusflow.duckdb", "history.duckdb", "report.html")


def is_own_report(path: Path) -> bool:
    """Whether the page has statusflow's footer."""
    with path.open("rb") as file:
        return _REPORT_MARK in file.read(_REPORT_MARK_WITHIN)


def is_own_parquet(path: Path) -> bool:
    """Whether it bears our mark, or is one of a set that release 0.1 wrote without marks."""
    if not (path.name.startswith(("fct_", "rpt_")) and path.suffix == ".parquet"):
        return False
    file = _parquet_metadata(path)
    if file is None:
        return False
    if _is_marked(file):
        return True
    runs = _parquet_metadata(path.with_name("rpt_runs.parquet"))
    if runs is None or _is_marked(runs) or "fingerprint" not in runs.schema.names:
        return False
    has_our_key = file.schema.names[0] == "process" or path.stem in (
        "rpt_runs",
        "fct_rejected_rows",
    )
    return file.created_by == runs.created_by and has_our_key


def is_own_file(path: Path, settings: Settings) -> bool:
    """Whether a file that a folder or pattern takes in is statusflow's, of this run or another."""
    path = path.resolve()
    name = path.name.removesuffix(".wal")
    if WORK_FOLDER in path.parts or name == SETTINGS_FILE.name:
        return True
    is_in_results = path.parent == settings.out.resolve() or (path.parent / WORK_FOLDER).is_dir()
    if is_in_results and name in _RESULTS:
        return True
    if settings.warehouse and path.with_name(name) == Path(settings.warehouse).resolve():
        return not (settings.table or settings.query)  # It may hold the source's table, too.
    return is_own_parquet(path)


def _is_marked(file: parquet.FileMetaData) -> bool:
    key, value = PARQUET_MARK
    return (file.metadata or {}).get(key.encode()) == value.encode()


def _parquet_metadata(path: Path) -> parquet.FileMetaData | None:
    try:
        return parquet.read_metadata(path)
    except (OSError, pa.ArrowException):
        return None
