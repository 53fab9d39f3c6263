"""Every setting, declared once. After a change, run `python -m tests.support.reference`."""

from enum import StrEnum
from pathlib import Path
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict

from dagster_pipeline.analyses import ANALYSIS_NAMES
from dagster_pipeline.settings import value_types as kind
from dagster_pipeline.settings.declaration import Use, setting
from dagster_pipeline.settings.scenarios import Scenarios
from dagster_pipeline.settings.spans import Spans
from dagster_pipeline.settings.working_week import WEEKDAYS

DEFAULT_OUT = Path("statusflow_out")
Shape = Literal["events", "intervals", "snapshots", "current", "milestones", "activities"]


class Topic(StrEnum):
    """The headings of `--help` and docs/settings.md, in their order."""

    SOURCE = "The source"
    COLUMNS = "Columns"
    VALUES = "Reading values"
    RUN = "The run"
    FLOW = "Flow"
    TARGETS = "Spans, targets and working time"
    FORECAST = "Forecast and chase list"
    SEQUENCE = "Sequence"
    OUTCOME = "Outcome and value"
    HANDOFFS = "Hand-offs"
    PUBLISHING = "Publishing"
    SCHEDULING = "Scheduling"
    ENGINE = "Engine"


class Fields(BaseModel):
    """The settings as users give them. `Settings` adds what follows from them."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, validate_default=True, allow_inf_nan=False
    )

    source: kind.Locations = setting(
        Topic.SOURCE,
        "[Files, folders, patterns or a database](sources.md#containers). On the command line, "
        "give them as arguments.",
        default=(),
        use=Use.PATH | Use.OWN_SECRET_RULE | Use.FILE_ONLY,
    )
    out: kind.AbsolutePath = setting(
        Topic.PUBLISHING,
        "The folder for results. Its `.statusflow` folder holds work files that you may delete.",
        default=DEFAULT_OUT,
        value="DIR",
        use=Use.PATH | Use.OWN_SECRET_RULE | Use.NOT_IN_RESULTS,
    )
    table: str | None = setting(
        Topic.SOURCE,
        "The table of a database, the sheet of a workbook, or the list in JSON.",
        value="NAME",
    )
    query: str | None = setting(
        Topic.SOURCE, "A query to read from a database.", value="SQL", use=Use.OWN_SECRET_RULE
    )
    preset: str | None = setting(
        Topic.SOURCE,
        "Settings for a [well-known export](sources.md#systems), such as `jira` or `salesforce`.",
        value="NAME",
        default_words="by the headers",
    )
    shape: Shape | None = setting(
        Topic.SOURCE,
        "[What one row of the source says](sources.md#shapes).",
        value="|".join(get_args(Shape)),
        default_words="by the headers",
    )

    id: str | None = setting(
        Topic.COLUMNS, "The object's id.", value="COL", default_words="by the headers"
    )
    status: str | None = setting(
        Topic.COLUMNS,
        "The status that the object got.",
        value="COL",
        default_words="by the headers",
    )
    time: str | None = setting(
        Topic.COLUMNS, "When it got that status.", value="COL", default_words="by the headers"
    )
    from_: str | None = setting(
        Topic.COLUMNS,
        "The status that the object left.",
        value="COL",
        default_words="`from`, beside a `to` column",
        alias="from",
    )
    order: str | None = setting(
        Topic.COLUMNS, "Orders an object's rows that have the same time.", value="COL"
    )
    end: str | None = setting(Topic.COLUMNS, "When an interval or an activity ended.", value="COL")
    lifecycle: str | None = setting(
        Topic.COLUMNS,
        "Says whether the row [starts or completes](sources.md#shapes) its activity.",
        value="COL",
    )
    milestones: kind.Texts = setting(
        Topic.COLUMNS,
        "The columns that say [when the object reached each status](sources.md#shapes).",
        default=(),
        value="COL",
        flag="--milestone",
    )
    deleted: str | None = setting(
        Topic.COLUMNS, "True on a row that records a delete.", value="COL"
    )
    created: str | None = setting(
        Topic.COLUMNS,
        "When the object was created, in the status that its first row leaves.",
        value="COL",
    )
    process: str | None = setting(
        Topic.COLUMNS,
        "Splits the log into processes, each analysed alone. Rows without one are in `default`.",
        value="COL",
    )
    weight: str | None = setting(
        Topic.COLUMNS,
        "An amount, such as an order's value.",
        value="COL",
        default_words="a column named `weight`",
    )
    actor: str | None = setting(Topic.COLUMNS, "The object's owner.", value="COL")
    attributes: kind.Texts = setting(
        Topic.COLUMNS,
        "Columns to [compare objects by](drivers.md), and to show beside them. The tables hold them "
        "as JSON in `attributes`.",
        default=(),
        value="COL",
        flag="--attribute",
    )
    predictors: kind.Texts = setting(
        Topic.COLUMNS,
        "Columns that [the models may use](forecast.md#the-model), such as a priority.",
        default=(),
        value="COL",
        flag="--predictor",
    )
    scores: kind.Texts = setting(
        Topic.COLUMNS,
        "Columns with [your own models' scores](outcome.md#chances-of-success) of success.",
        default=(),
        value="COL",
        flag="--score",
    )
    customer: str | None = setting(Topic.COLUMNS, "Whose order the object is.", value="COL")

    encoding: kind.Encoding = setting(
        Topic.VALUES, "The encoding of text files.", default="utf-8", value="NAME"
    )
    timezone: kind.TimeZone = setting(
        Topic.VALUES, "The zone of times that have no offset.", default="UTC", value="ZONE"
    )
    time_format: str | None = setting(
        Topic.VALUES,
        "`day-first`, `month-first`, `year-first`, a language such as `pl`, or a strptime pattern.",
        value="FORMAT",
        default_words="detected",
    )
    decimal: Literal[".", ","] | None = setting(
        Topic.VALUES, "The weights' decimal mark.", value=".|,", default_words="detected"
    )
    empty: kind.Texts = setting(
        Topic.VALUES,
        "Texts that stand for no value, such as `?`. An id is never taken for empty.",
        default=(),
        value="TEXT",
    )
    where: kind.Filter = setting(
        Topic.VALUES,
        "[Read only the rows](sources.md#systems) that have this value in this column.",
        default={},
        value="COL=VALUE",
    )
    lookup: kind.AbsolutePath | None = setting(
        Topic.VALUES,
        "A table that gives [each status id its name](sources.md#systems).",
        value="FILE",
        use=Use.PATH | Use.OWN_SECRET_RULE,
    )
    lookup_table: str | None = setting(
        Topic.VALUES, "Such a table in the source's own database.", value="NAME"
    )
    rename: kind.Pairs = setting(
        Topic.VALUES, "Rename a status, or merge it into another.", default={}, value="OLD=NEW"
    )
    ignore: kind.Texts = setting(
        Topic.VALUES, "Pass over the rows that have this status.", default=(), value="STATUS"
    )
    allow_shrink: bool = setting(
        Topic.RUN,
        "[Confirm](history.md), for one run, that the source has really lost so many rows.",
        default=False,
        use=Use.ONE_RUN | Use.NOT_IN_RESULTS,
    )
    same_source: bool = setting(
        Topic.RUN,
        "[Confirm](history.md), for one run, that a live table is the one that was recorded.",
        default=False,
        use=Use.ONE_RUN | Use.NOT_IN_RESULTS,
    )

    engine: Literal["duckdb", "spark"] = setting(
        Topic.ENGINE,
        "[Where the SQL runs](performance.md#spark).",
        default="duckdb",
        value="duckdb|spark",
    )
    spark_master: kind.Address = setting(
        Topic.ENGINE,
        "A Spark cluster, such as `spark://host:7077`.",
        default="local[*]",
        value="ADDRESS",
        use=Use.OWN_SECRET_RULE,
    )
    spark_options: kind.Pairs = setting(
        Topic.ENGINE,
        "Spark's own settings, by name.",
        default={},
        use=Use.OWN_SECRET_RULE | Use.FILE_ONLY,
    )
    memory_gb: float | None = setting(
        Topic.ENGINE,
        "Beyond this much memory, a run uses the disk. At least 0.5.",
        value="GB",
        default_words="1.9, or 6 per 100M rows",
        use=Use.NOT_IN_RESULTS,
        ge=0.5,
        le=1e5,
    )

    repeats: Literal["collapse", "keep"] = setting(
        Topic.FLOW,
        "With `keep`, a row that repeats the object's status counts as a transition.",
        default="collapse",
        value="collapse|keep",
    )
    as_of: kind.Moment | None = setting(
        Topic.RUN,
        "Analyse the log as it stood at this time: an ISO date or time from 1900 to 2249, or `now`.",
        value="TIME",
        default_words="the log's latest time",
    )
    stale_days: float = setting(
        Topic.RUN,
        "Warn if the source's latest row is older than this.",
        default=3,
        value="DAYS",
        use=Use.DBT_VAR,
        gt=0,
        le=1e5,
    )
    schema_file: kind.AbsolutePath | None = setting(
        Topic.FLOW,
        "A CSV of the allowed `from,to` pairs, with an optional `process` column.",
        value="FILE",
        use=Use.PATH | Use.OWN_SECRET_RULE,
        alias="schema",
    )
    terminal: kind.Texts = setting(
        Topic.FLOW,
        "Statuses in which objects [are finished](flow.md#starts-and-endings), beside those that "
        "statusflow finds itself.",
        default=(),
        value="STATUS",
        use=Use.STATUSES,
    )
    working: kind.Texts = setting(
        Topic.FLOW,
        "Statuses that must never be taken for endings.",
        default=(),
        value="STATUS",
        use=Use.STATUSES,
    )
    report_timezone: kind.TimeZone | None = setting(
        Topic.RUN,
        "The zone in which days, weeks and months begin.",
        value="ZONE",
        default_words="`timezone`",
    )
    drift_days: int | None = setting(
        Topic.FLOW,
        "How many recent days are [compared with the time before](flow.md#drift).",
        value="DAYS",
        default_words="up to 28",
        ge=1,
        le=3650,
    )
    threshold: float = setting(
        Topic.FLOW,
        "The rate that the [threshold rules](flow.md#threshold-rules) ask of a real edge.",
        default=0.05,
        value="RATE",
        use=Use.DBT_VAR,
        gt=0,
        lt=1,
    )
    grid_size: int = setting(
        Topic.FLOW,
        "The points in each curve of `rpt_edge_posteriors`, from 20 to 5,000.",
        default=500,
        value="N",
        ge=20,
        le=5000,
    )

    spans: Spans = setting(
        Topic.TARGETS,
        "[Stretches to time](targets.md), each under a name, with `from`, `to`, `target` and "
        "`targets`.",
        default={},
        default_words="`cycle` alone",
        use=Use.FILE_ONLY,
    )
    active: kind.Texts = setting(
        Topic.TARGETS,
        "Statuses in which work is done, for [flow efficiency](targets.md#flow-efficiency).",
        default=(),
        value="STATUS",
        use=Use.STATUSES,
    )
    paused: kind.Texts = setting(
        Topic.TARGETS,
        "Statuses in which the clocks of targets and limits stand still.",
        default=(),
        value="STATUS",
        use=Use.STATUSES,
    )
    working_hours: kind.Hours | None = setting(
        Topic.TARGETS,
        "The [hours of a working day](targets.md#working-time) in `report_timezone`, such as "
        "`09:00-17:00`.",
        value="HOURS",
        default_words="the whole day",
    )
    working_days: kind.Weekdays = setting(
        Topic.TARGETS,
        "The days of the week that count as working days, such as `sat` or `sun-thu`.",
        default=WEEKDAYS[:5],
        value="DAY",
        flag="--working-day",
        default_words="`mon-fri`",
        min_length=1,
    )
    holidays: kind.Dates = setting(
        Topic.TARGETS,
        "Dates that do not count as working days.",
        default=(),
        value="DATE",
        flag="--holiday",
    )

    only: kind.Analyses = setting(
        Topic.RUN,
        f"Run only these analyses, and those that they build on: {', '.join(ANALYSIS_NAMES)}. "
        "The others keep their rows if the source, settings and `as_of` are unchanged, and are "
        "empty otherwise.",
        default=(),
        value="ANALYSIS",
        default_words="all",
        use=Use.NOT_IN_RESULTS,
    )
    horizons: kind.Horizons = setting(
        Topic.FORECAST,
        "How many days ahead to forecast. At most 12 of them.",
        default=(1, 7, 30),
        value="DAYS",
        flag="--horizon",
        min_length=1,
        max_length=12,
    )
    period: Literal["day", "week", "month"] = setting(
        Topic.FORECAST,
        "The step of `fct_period_transitions` and `rpt_period_forecasts`.",
        default="day",
        value="day|week|month",
        use=Use.DBT_VAR,
    )
    limits: kind.Limits = setting(
        Topic.FORECAST,
        "[How long a status may take](forecast.md#the-chase-list), such as "
        "`Review=3 working days`.",
        default={},
        value="STATUS=TIME",
        flag="--limit",
        default_words="the time within which 9 in 10 leave it",
        use=Use.STATUSES,
    )
    url: kind.UrlTemplate | None = setting(
        Topic.FORECAST,
        "A link to an object, with `{id}` for its id and perhaps `{process}`.",
        value="TEMPLATE",
        use=Use.OWN_SECRET_RULE,
    )

    scenarios: Scenarios = setting(
        Topic.FORECAST,
        "[Changes to try](planning.md#scenarios), each under a name, with `waits`, `shares` and "
        "`arrivals`.",
        default={},
        use=Use.FILE_ONLY,
    )

    decay: bool = setting(
        Topic.SEQUENCE,
        "Whether the [model of what comes next](sequence.md) may count newer transitions for more.",
        default=True,
        value="true|false",
    )
    phases: int | None = setting(
        Topic.SEQUENCE,
        "Also group the statuses into this many [hidden phases](sequence.md), from 2 to 20.",
        value="N",
        ge=2,
        le=20,
    )

    success: kind.Texts = setting(
        Topic.OUTCOME,
        "An object that reaches one of these statuses is a [success](outcome.md).",
        default=(),
        value="STATUS",
        use=Use.STATUSES,
    )
    discount_rate: float = setting(
        Topic.OUTCOME,
        "The yearly rate at which future value is discounted.",
        default=0.1,
        value="RATE",
        use=Use.DBT_VAR,
        ge=0,
        le=1,
    )
    customer_period_days: float = setting(
        Topic.OUTCOME,
        "The length of the periods in which customers' visits are counted.",
        default=91,
        value="DAYS",
        use=Use.DBT_VAR,
        ge=1,
        le=366,
    )

    system_actors: kind.Texts = setting(
        Topic.HANDOFFS,
        "Accounts, such as bots, that [hand-offs](handoffs.md) leave out.",
        default=(),
        value="NAME",
        flag="--system-actor",
    )
    unobserved_actors: kind.Texts = setting(
        Topic.HANDOFFS,
        "Actors whose own hand-offs are not logged.",
        default=(),
        value="NAME",
        flag="--unobserved-actor",
    )
    signature_size: int = setting(
        Topic.HANDOFFS,
        "How many of an actor's usual partners are followed, in each direction.",
        default=9,
        value="N",
        use=Use.DBT_VAR,
        ge=1,
        le=15,
    )
    signature_half_life_days: float = setting(
        Topic.HANDOFFS,
        "A hand-off this old counts half in choosing those partners.",
        default=90,
        value="DAYS",
        use=Use.DBT_VAR,
        ge=1,
        le=1e5,
    )

    schedule: kind.Cron | None = setting(
        Topic.SCHEDULING,
        "A cron expression, at which [`statusflow ui`](scheduling.md) starts a run.",
        use=Use.NOT_IN_RESULTS | Use.FILE_ONLY,
    )
    schedule_timezone: kind.TimeZone | None = setting(
        Topic.SCHEDULING,
        "The zone of the schedule's times.",
        default_words="`report_timezone`",
        use=Use.NOT_IN_RESULTS | Use.FILE_ONLY,
    )
    watch: bool = setting(
        Topic.SCHEDULING,
        "Whether `statusflow ui` starts a run when the source's files change.",
        default=False,
        use=Use.NOT_IN_RESULTS | Use.FILE_ONLY,
    )
    watch_seconds: int = setting(
        Topic.SCHEDULING,
        "How often it looks at them.",
        default=30,
        use=Use.NOT_IN_RESULTS | Use.FILE_ONLY,
        ge=1,
    )
    parquet: kind.AbsolutePath | None = setting(
        Topic.PUBLISHING,
        "Also publish each table as a [Parquet file](bi.md) in this folder.",
        value="DIR",
        use=Use.PATH | Use.OWN_SECRET_RULE | Use.NOT_IN_RESULTS,
    )
    warehouse: kind.Warehouse | None = setting(
        Topic.PUBLISHING,
        "Also publish to this [DuckDB file or `postgresql://` address](bi.md).",
        value="TARGET",
        use=Use.PATH | Use.OWN_SECRET_RULE | Use.NOT_IN_RESULTS,
    )
    warehouse_schema: str = setting(
        Topic.PUBLISHING,
        "The schema to publish to, there or in Spark's catalog.",
        default="statusflow",
        value="NAME",
        use=Use.NOT_IN_RESULTS,
        min_length=1,
    )
