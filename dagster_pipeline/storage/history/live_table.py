"""The checks that an extract of a live table must pass before anything of it is recorded."""

import json
from collections import Counter
from dataclasses import replace
from datetime import datetime

from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError, RunError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.storage.history import format_1
from dagster_pipeline.storage.history.compared_objects import STATUS_KEY, compare_objects
from dagster_pipeline.storage.history.database import set_meta
from dagster_pipeline.storage.history.extracts import Comparison, sign_of_another_table
from dagster_pipeline.storage.history.lost_objects import check_loss, notes_on_loss
from dagster_pipeline.storage.history.older_extracts import check_age
from dagster_pipeline.storage.history.passed_objects import follow_passed_objects
from dagster_pipeline.storage.history.renamed_processes import follow_renamed_processes
from dagster_pipeline.storage.history.source import Source, key_columns, known_sources, save


def admit(
    connection: DuckDBPyConnection, settings: Settings, source: Source
) -> tuple[str, list[tuple[str, str]]]:
    """Note the extract in the history, or refuse it. Returns its key and (topic, message) notes."""
    _check_columns(connection, settings)
    _check_clock(connection, source.read_at)
    known = next((earlier for earlier in known_sources(connection) if earlier.is_live), None)
    known = known or format_1.recorded_table(connection, settings, source)
    notes: list[tuple[str, str]] = []
    if known:
        compare_objects(connection)
        if notes := follow_renamed_processes(connection, known.source_key, source.read_at):
            compare_objects(connection)
        follow_passed_objects(connection)
        if not settings.same_source:
            _check_filter(known, source, settings)
            _check_table(connection, known, source, settings)
            check_age(connection, known, source)
        check_loss(connection, settings)
        notes += notes_on_loss(connection)
        connection.execute("drop table compared_objects")
        source = replace(source, source_key=known.source_key)
    save(connection, source)
    return source.source_key, notes


def _check_columns(connection: DuckDBPyConnection, settings: Settings) -> None:
    columns = key_columns(settings)
    for (text,) in connection.execute(
        "select value from history.meta where key = 'recorded_columns'"
    ).fetchall():
        changed = [
            f"--{role} {name or '(none)'}"
            for role, name in json.loads(text).items()
            if name != columns[role]
        ]
        if changed:
            raise InputError(
                f"{settings.history_database} was recorded with {' and '.join(changed)}. "
                "Go back to that, or choose another --out for a new history."
            )
    set_meta(connection, "recorded_columns", json.dumps(columns))


def _check_clock(connection: DuckDBPyConnection, clock: datetime) -> None:
    [(latest,)] = connection.sql(
        "select max(recorded_at) from history.recorded_statuses"
    ).fetchall()
    if latest and clock <= latest:
        raise RunError(
            f"This machine's clock says {clock:%Y-%m-%d %H:%M} UTC, but the history reaches to "
            f"{latest:%Y-%m-%d %H:%M}. Nothing was changed. Set the clock, or run again later."
        )


def _check_filter(known: Source, source: Source, settings: Settings) -> None:
    if known.filter != source.filter:
        raise InputError(
            f"{settings.history_database} was recorded with {known.filter}, and this run has "
            f"{source.filter}. Nothing was changed. Choose another --out for this filter. To change "
            "the history's filter for good, run once with --same-source: objects that it leaves out "
            "then count as deleted."
        )


def _check_table(
    connection: DuckDBPyConnection, known: Source, source: Source, settings: Settings
) -> None:
    pairs = connection.execute(
        "select old_status, new_status, count(*) from compared_objects group by all order by all"
    ).fetchall()
    statuses = connection.execute(
        f"select {STATUS_KEY} from (select distinct status from history.recorded_statuses)"
    ).fetchall()
    comparison = Comparison(
        Counter({(old, new): count for old, new, count in pairs}), {name for (name,) in statuses}
    )
    if sign := sign_of_another_table(known, source, comparison):
        raise InputError(
            f"{settings.history_database} is the history of {known.name}, and {source.name} now "
            f"looks like another source: {sign}. Nothing was changed. Give each source its own "
            "--out. If it is the same table after all, run once with --same-source."
        )
