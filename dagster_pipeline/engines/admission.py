"""Checking the loaded events against the settings and the history, on either engine."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError, nearest
from dagster_pipeline.sources.reading import Inputs
from dagster_pipeline.sources.settling.settlement import Settlement
from dagster_pipeline.storage.history import database as history
from dagster_pipeline.storage.history import live_table, logs
from dagster_pipeline.storage.history.loaded import LoadedRows
from dagster_pipeline.storage.history.source import describe
from python_models.wording import listed

_MOST_STATUSES_LISTED = 50  # In a message.


@dataclass(frozen=True)
class Admission:
    """The run, the key of its source's records in the history, and (topic, message) notes."""

    run_id: str
    source_key: str
    notes: Sequence[tuple[str, str]]


def admit(
    connection: DuckDBPyConnection,
    inputs: Inputs,
    settlement: Settlement,
    rows: LoadedRows,
    run_id: str,
) -> Admission:
    """Accept the rows or refuse them, and copy the restored history to the raw schema."""
    _check_named_statuses(inputs, settlement, rows)
    source_key, notes = _find_in_history(connection, inputs, rows, run_id)
    history.copy_to_raw(connection)
    return Admission(run_id, source_key, notes)


def _check_named_statuses(inputs: Inputs, settlement: Settlement, rows: LoadedRows) -> None:
    """A misspelt ending would silently leave its objects open. A live table need not show them all."""
    named_statuses = inputs.plan.completed_settings.named_statuses()
    if not named_statuses or inputs.plan.shape == "current":
        return
    statuses = _known_statuses(inputs, settlement, rows)
    folded_statuses = set(map(_folded, statuses))
    for setting, status in named_statuses:
        if _folded(status) not in folded_statuses:
            hint = " Put several in [brackets]." if "," in status else nearest(status, statuses)
            raise InputError(
                f"The status {status!r} (setting {setting}) is not in the source.{hint}\n"
                f"Statuses found: {', '.join(statuses[:_MOST_STATUSES_LISTED])}"
            )
        if inputs.plan.shape == "milestones":
            _check_names_a_milestone(inputs, setting, status)


def _check_names_a_milestone(inputs: Inputs, setting: str, status: str) -> None:
    """A value of the status column has no time. It can only say that an object has ended."""
    renames = inputs.plan.completed_settings.rename
    new_names = {_folded(old): new for old, new in renames.items()}
    names = [new_names.get(_folded(name), name) for name in inputs.milestone_names().values()]
    if setting in ("terminal", "working") or _folded(status) in map(_folded, names):
        return
    like_names = [name for name in names if _folded(status) in _folded(name)]
    if like_names or setting.partition(".")[0] in ("limits", "paused", "active", "scenarios"):
        raise InputError(
            f"The status {status!r} (setting {setting}) has no time in this table. Name its time "
            f"column instead: {listed(like_names or names, 'or')}."
        )


def _known_statuses(inputs: Inputs, settlement: Settlement, rows: LoadedRows) -> list[str]:
    """Those in the rows, and the names that the lookup and the setting `rename` give."""
    pairs = rows.query(f"select distinct status, from_status from {rows.relation}")
    statuses = {status for pair in pairs for status in pair}
    statuses |= set(inputs.milestone_names().values())
    statuses |= {name for _, _, name in settlement.status_names}
    statuses |= {name.strip() for name in inputs.plan.completed_settings.rename.values()}
    return sorted(filter(None, statuses))


def _folded(status: str) -> str:
    return " ".join(status.lower().split())


def _find_in_history(
    connection: DuckDBPyConnection, inputs: Inputs, rows: LoadedRows, run_id: str
) -> tuple[str, list[tuple[str, str]]]:
    """The key of this source's records, and notes. A new source takes its first run's id."""
    settings, header = inputs.plan.completed_settings, inputs.tables[0].columns
    if inputs.plan.shape == "milestones":
        # An object's status and last update change from export to export, and its start does not.
        starts = "object_id, row_hash, 'start' as status, milestone_1_at as event_at"
        rows = replace(rows, relation=f"(select {starts} from {rows.relation})")
    if inputs.plan.shape != "current":
        source = describe(settings, header, [], key=run_id, clock=rows.clock)
        return logs.recognise(connection, settings, source, rows), []
    files = [table.file for table in inputs.tables if table.file]
    source = describe(settings, header, files, key=run_id, clock=rows.clock)
    return live_table.admit(connection, settings, source)
