"""The flags that override the settings file."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from dagster_pipeline.settings import Settings


def _flag(name: str, metavar: str, description: str) -> Callable[..., Any]:
    return click.option(name, metavar=metavar, help=description)


def _flags(name: str, setting: str, metavar: str, description: str) -> Callable[..., Any]:
    return click.option(name, setting, metavar=metavar, multiple=True, help=description)


_OPTIONS = (
    click.argument("source", nargs=-1),
    _flag("--config", "FILE", "Settings file. Default: statusflow.yml, if there is one."),
    _flag("--out", "DIR", "Where the results go. Default: statusflow_out."),
    _flag("--table", "NAME", "The table of a database, or the sheet of a workbook."),
    _flag("--query", "SQL", "A query to read from a database."),
    _flag("--preset", "NAME", "jira, salesforce, zendesk, ... Default: by the headers."),
    _flag("--shape", "events|intervals|snapshots|current", "What a row says."),
    _flag("--id", "COL", "The object's id."),
    _flag("--status", "COL", "The status that the object got."),
    _flag("--time", "COL", "When it got it."),
    _flag("--from", "COL", "The status that it left."),
    _flag("--order", "COL", "Orders an object's rows that have the same time."),
    _flag("--end", "COL", "When an interval ended."),
    _flag("--deleted", "COL", "True on a row that records a delete."),
    _flag("--created", "COL", "When the object got the first row's old status."),
    _flag("--process", "COL", "Splits the log into processes, each analysed alone."),
    _flag("--weight", "COL", "An amount, such as the order's value."),
    _flag("--actor", "COL", "The object's owner."),
    _flags("--attribute", "attributes", "COL", "Kept for grouping and display. Repeatable."),
    _flags("--predictor", "predictors", "COL", "May feed the models. Repeatable."),
    _flags("--score", "scores", "COL", "Your own model's score of success. Repeatable."),
    _flag("--customer", "COL", "Whose order the object is."),
    _flag("--repeats", "collapse|keep", "Whether a repeated status is a transition (keep)."),
    _flag("--timezone", "ZONE", "Zone of times that have no offset. Default: UTC."),
    _flag("--time-format", "FORMAT", "day-first, month-first, or a strptime pattern."),
    _flag("--decimal", ".|,", "The weights' decimal mark, where the values leave doubt."),
    _flag("--encoding", "NAME", "Encoding of text files. Default: utf-8."),
    _flags("--empty", "empty", "TEXT", "Text that stands for no value. Repeatable."),
    _flags("--where", "where", "COL=VALUE", "Read only such rows. Repeatable."),
    _flag("--lookup", "FILE", "A table of status ids and names."),
    _flag("--lookup-table", "NAME", "The same, as a table of the source's database."),
    _flags("--rename", "rename", "OLD=NEW", "Merge or rename a status. Repeatable."),
    _flags("--ignore", "ignore", "STATUS", "Pass over rows with this status. Repeatable."),
    click.option(
        "--allow-shrink",
        is_flag=True,
        default=None,
        help="Confirm that the source has really lost so many rows.",
    ),
    click.option(
        "--same-source",
        is_flag=True,
        default=None,
        help="Confirm that this live table is the one that the history recorded.",
    ),
    _flag("--stale-days", "DAYS", "Warn of a source older than this. Default: 3."),
    _flag("--schema", "FILE", "CSV of the allowed from,to pairs."),
    _flags("--terminal", "terminal", "STATUS", "An ending: clocks stop here. Repeatable."),
    _flags("--working", "working", "STATUS", "Never an ending. Repeatable."),
    _flag("--report-timezone", "ZONE", "Where days and weeks are cut. Default: --timezone."),
    _flag("--drift-days", "DAYS", "The latest period, for drift. Default: up to 28."),
    _flag("--as-of", "TIME", "Leave out later rows. Default: the log's latest time."),
    _flags("--horizon", "horizons", "DAYS", "Forecast so far ahead. Default: 1, 7 and 30."),
    _flags("--limit", "limits", "STATUS=TIME", "Such as 'Review=3 working days'. Repeatable."),
    _flags("--paused", "paused", "STATUS", "Limits' clocks stand still here. Repeatable."),
    _flags("--working-day", "working_days", "DAY", "Default: mon to fri. Repeatable."),
    _flags("--holiday", "holidays", "DATE", "Not a working day. Repeatable."),
    _flag("--url", "TEMPLATE", "Link to an object, with {id} for its id."),
    _flag("--period", "day|week|month", "The step of the per-period matrix. Default: day."),
    _flag("--decay", "true|false", "Whether newer steps may count for more. Default: true."),
    _flag("--phases", "N", "Also fit so many hidden phases."),
    _flags("--success", "success", "STATUS", "Reaching it is a success. Repeatable."),
    _flag("--discount-rate", "RATE", "A year. Default: 0.1."),
    _flag("--customer-period-days", "DAYS", "The step of the customer model. Default: 91."),
    _flags("--system-actor", "system_actors", "NAME", "Left out of hand-offs. Repeatable."),
    _flags("--unobserved-actor", "unobserved_actors", "NAME", "Its own hand-offs are not logged."),
    _flag("--signature-size", "N", "Partners in an actor's signature, each way. Default: 9."),
    _flag("--signature-half-life-days", "DAYS", "How fast signatures forget. Default: 90."),
    _flags("--only", "only", "ANALYSIS", "Run just this and what it builds on. Repeatable."),
    _flag("--parquet", "DIR", "Also publish each table as a Parquet file here."),
    _flag("--warehouse", "TARGET", "Also publish to this DuckDB file or postgresql:// address."),
    _flag("--warehouse-schema", "NAME", "The schema to publish to there. Default: statusflow."),
    _flag("--engine", "duckdb|spark", "Where the SQL runs. Default: duckdb."),
    _flag("--spark-master", "ADDRESS", "A cluster, such as spark://host:7077. Default: local."),
    _flag("--memory-gb", "GB", "Spill to disk beyond this. Default: by the size of the log."),
    _flag("--threshold", "RATE", "The rate that the threshold rules ask for. Default: 0.05."),
    _flag("--grid-size", "N", "Points of each posterior. Default: 500."),
)


def settings_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def settings_from(config: str | Path | None, flags: dict[str, Any]) -> "Settings":
    from dagster_pipeline.settings import load_settings

    return load_settings(settings_file(config), flags)


def settings_file(config: str | Path | None) -> Path | None:
    from dagster_pipeline.settings import SETTINGS_FILE

    if config:
        return Path(config)
    return SETTINGS_FILE if SETTINGS_FILE.is_file() else None
