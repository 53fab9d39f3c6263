"""The sentences that open both the terminal's summary and the report, from the published tables."""

from typing import Any

from duckdb import DuckDBPyConnection

from python_models.survival.bins import DAY
from python_models.wording import counted, duration, listed, percent

# Longer lists would not read as a sentence.
_ENDINGS_NAMED = 5
_TIED_STATUSES_NAMED = 3
_LEAST_NAMED_SHARE = 0.005  # A smaller share would be worded as "<1%".
_LEAST_RESTING_SHARE = 0.25  # With fewer objects finished or stuck, ending shares would be a guess.
_PREFERRED_HORIZON_DAYS = 7  # Teams mostly plan by the week.
Row = dict[str, Any]


def headlines(connection: DuckDBPyConnection, process: str) -> list[tuple[str, str]]:
    """(topic, sentences) for one process, in reading order. Topics with no news are left out."""
    tables = _Tables(connection, process)
    texts = {
        "Cycle time": _cycle_time(tables),
        "Work": _work(tables),
        "Open": _open_objects(tables),
        "Overdue": _overdue(tables),
        "Stuck": _stuck(tables),
        "Deleted": _deleted(tables),
        "Bottleneck": _bottleneck(tables),
        "Endings": _endings(tables),
        "Forecast": _forecast(tables),
        "Arrivals": _arrivals(tables),
        "Successes": _successes(tables),
        "Value": _value(tables),
        "Customers": _customers(tables),
        "Hand-offs": _handoffs(tables),
    }
    return [(topic, text) for topic, text in texts.items() if text]


class _Tables:
    """One process's rows of the published tables, and the counts that several topics need.

    An open object is either stuck or active.
    """

    def __init__(self, connection: DuckDBPyConnection, process: str) -> None:
        self._connection = connection
        self._process = process
        self.statuses = self.rows("from rpt_statuses where process = $process order by status")
        [(self.shape,)] = connection.execute("select shape from rpt_runs").fetchall()
        self.open_count = sum(status["open_count"] for status in self.statuses)
        self.stuck_count = sum(status["stuck_count"] for status in self.statuses)
        self.active_count = self.open_count - self.stuck_count
        self.has_ending = any(status["is_terminal"] for status in self.statuses)

    def rows(self, query: str) -> list[Row]:
        """The rows of a query that filters on `$process`."""
        result = self._connection.execute(query, {"process": self._process})
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def totals(self, columns: str, table: str) -> tuple[Any, ...]:
        """The one row of some SQL aggregates over this process's part of a table or a join."""
        query = f"select {columns} from {table} where process = ?"
        return self._connection.execute(query, [self._process]).fetchall()[0]


def _cycle_time(tables: _Tables) -> str:
    """How long objects take from start to finish, or why that is not known."""
    spans = tables.rows("from rpt_spans where process = $process and span = 'cycle'")
    if not spans or not spans[0]["reached_count"]:
        return "Unknown, as no object has been seen from its start to an ending."
    [cycle] = spans
    if cycle["p50_seconds"] is None:
        return _cycle_time_of_finished(tables, cycle["reached_count"])
    if cycle["p50_seconds"] == 0:
        return "Unknown, as over half of the objects are already finished when first seen."

    text = f"Half of all objects finish within {duration(cycle['p50_seconds'])}"
    if cycle["p85_seconds"] is not None:
        text += f", and 85% within {duration(cycle['p85_seconds'])}"
    if tables.open_count:
        text += ", allowing for those still open"
    sentences = [f"{text}."]
    if cycle["p85_seconds"] is None:
        sentences.append("Over 15% get stuck, or take longer than the history covers.")
    if tables.shape == "snapshots":
        sentences.append("Times are known only from one snapshot to the next.")
    return " ".join(sentences)


def _cycle_time_of_finished(tables: _Tables, finished_count: int) -> str:
    """What can still be said when too few have finished for a median of all objects."""
    [median_seconds] = tables.totals(
        "max(cycle_p50_seconds)", "rpt_run_history semi join rpt_runs using (as_of)"
    )
    return (
        "Over half of all objects take longer than the history covers, or never finish. The "
        f"{finished_count:,} that have finished took {duration(median_seconds)} at the median."
    )


def _work(tables: _Tables) -> str | None:
    """How much of the time is work, if the source says when activities start and end."""
    if tables.shape != "activities":
        return None
    [share] = tables.totals(
        "sum(working_seconds) / nullif(sum(duration_seconds), 0)", "fct_transitions"
    )
    if not share:
        return None
    return f"{percent(share)} of the time from one activity's start to the next is spent working."


def _open_objects(tables: _Tables) -> str:
    if not tables.open_count:
        return "None."
    objects = counted(tables.open_count, "object")
    if not tables.stuck_count:
        return f"{objects}, and none is stuck."
    return f"{objects}: {tables.active_count:,} active and {tables.stuck_count:,} stuck."


def _overdue(tables: _Tables) -> str | None:
    """How many active objects are past their limit, and whether the user declared that limit."""
    limit_count, declared_limit_count = tables.totals(
        "count(limit_seconds), count(declared_limit) filter (limit_seconds is not null)",
        "rpt_limits",
    )
    if not limit_count or not tables.active_count:
        return None
    overdue_count, past_declared_count, stuck_past_declared_count = tables.totals(
        "count(*) filter (is_overdue and not is_stuck), "
        "count(declared_limit) filter (is_overdue and not is_stuck), "
        "count(declared_limit) filter (is_overdue and is_stuck)",
        "rpt_open_objects join rpt_limits using (process, status)",
    )
    text = f"{overdue_count:,} of the active ones."
    default_meaning = "waiting longer than 9 in 10 do before they leave that status"
    if not declared_limit_count:
        return f"{text} No limits are set, so overdue means {default_meaning}."
    past_default_count = overdue_count - past_declared_count
    if past_default_count:
        text += (
            f" For {past_default_count:,} of them no limit is set, so it means {default_meaning}."
        )
    if stuck_past_declared_count:
        text += f" Past a limit too: {stuck_past_declared_count:,} of the stuck ones."
    return text


def _stuck(tables: _Tables) -> str | None:
    """How many objects are stuck, and which statuses hold the most of them."""
    if not tables.stuck_count:
        return None
    most_held = max(status["stuck_count"] for status in tables.statuses)
    fullest = [status["status"] for status in tables.statuses if status["stuck_count"] == most_held]
    text = f"{counted(tables.stuck_count, 'object')} will probably never move again"
    if len(fullest) > _TIED_STATUSES_NAMED:
        return f"{text}. No status holds more than {most_held:,}."
    fullest_hold_all = most_held * len(fullest) == tables.stuck_count
    if fullest_hold_all:
        return f"{text}, in {listed(fullest)}."
    if len(fullest) > 1:
        return f"{text}. {listed(fullest)} hold the most, {most_held:,} each."
    return f"{text}. {fullest[0]} holds the most, {most_held:,}."


def _deleted(tables: _Tables) -> str | None:
    [deleted_count] = tables.totals("count(*) filter (state = 'deleted')", "rpt_objects")
    if not deleted_count:
        return None
    objects = counted(deleted_count, "object")
    return f"{objects} left the source unfinished. The shares here leave them out."


def _bottleneck(tables: _Tables) -> str | None:
    bottleneck = next((status for status in tables.statuses if status["is_bottleneck"]), None)
    if bottleneck is None:
        return None
    share = percent(bottleneck["waiting_share"])
    text = f"{bottleneck['status']}, with {share} of all waiting time"
    if tables.stuck_count:
        return f"{text}, not counting objects that never move again."
    return f"{text}."


def _endings(tables: _Tables) -> str:
    """The shares of objects that come to rest in each ending, or by getting stuck (a stall)."""
    if not tables.has_ending:
        return "None found. Name them with --terminal."
    resting_places = tables.rows(
        "from rpt_endings where process = $process order by probability desc, ending_status"
    )
    endings = [place for place in resting_places if not place["is_stall"]]
    stalls = [place for place in resting_places if place["is_stall"]]

    finished_count = sum(ending["object_count"] for ending in endings)
    object_count = max(finished_count + tables.open_count, 1)
    resting_share = (finished_count + tables.stuck_count) / object_count
    if resting_share < _LEAST_RESTING_SHARE:
        objects_have = counted(finished_count, "object has", "objects have")
        return f"Too early to say, as only {objects_have} finished."

    sentences = [_ending_shares(tables, endings), _stall_share(tables, stalls)]
    if tables.open_count:
        sentences.append("This includes a forecast for the open ones.")
    return " ".join(sentence for sentence in sentences if sentence)


def _ending_shares(tables: _Tables, endings: list[Row]) -> str | None:
    """Such as "80% end in Done and 15% in Cancelled." The endings come likeliest first."""
    named_endings = [
        ending for ending in endings[:_ENDINGS_NAMED] if ending["probability"] >= _LEAST_NAMED_SHARE
    ]
    phrases: list[str] = []
    for ending in named_endings:
        link = "in" if phrases else "end in"
        name = _ending_name(tables, ending["ending_status"])
        phrases.append(f"{percent(ending['probability'])} {link} {name}")
    other_share = sum(ending["probability"] for ending in endings[len(named_endings) :])
    if other_share >= _LEAST_NAMED_SHARE:
        phrases.append(f"{percent(other_share)} in other endings")
    return f"{listed(phrases)}." if phrases else None


def _ending_name(tables: _Tables, ending: str) -> str:
    """An ending's name, with those of the other statuses that count as that ending."""
    others = [
        status["status"]
        for status in tables.statuses
        if status["ending_status"] == ending and status["status"] != ending
    ]
    return f"{ending} (together with {listed(others)})" if others else ending


def _stall_share(tables: _Tables, stalls: list[Row]) -> str | None:
    """The share that get stuck, and where if some already are. The stalls come likeliest first."""
    share = sum(stall["probability"] for stall in stalls)
    if share < _LEAST_NAMED_SHARE:
        return None
    if not tables.stuck_count:
        return f"{percent(share)} may get stuck for good."
    return f"{percent(share)} get stuck for good, most often in {stalls[0]['ending_status']}."


def _forecast(tables: _Tables) -> str | None:
    """How many of the open objects should finish soon, and how far to trust that."""
    finished = _total_forecast(tables, "finished", includes_arrivals=False)
    if not finished or not tables.has_ending or not tables.active_count:
        return None
    horizon_days = finished["horizon_days"]
    return (
        f"About {finished['object_count']:,.0f} of the open objects should finish in the next "
        f"{duration(horizon_days * DAY)} (90% range: {finished['object_count_low']:,.0f} to "
        f"{finished['object_count_high']:,.0f}). {_track_record(tables, horizon_days)}"
    )


def _track_record(tables: _Tables, horizon_days: float) -> str:
    """How often the backtest's ranges held. Each past date has a value: 1 if it held, else 0."""
    backtests = tables.rows(
        "from rpt_backtests where process = $process and metric = 'finished_coverage'"
    )
    hits = [row["value"] for row in backtests if row["horizon_days"] == horizon_days]
    if not hits:
        return "The history is too short to test that range on."
    dates = counted(len(hits), "past date")
    return f"Such a range was right on {sum(hits):.0f} of the {dates} that it was tried on."


def _arrivals(tables: _Tables) -> str | None:
    """How many new objects to expect, unless the source seems to lack the newest ones."""
    arrived = _total_forecast(tables, "arrived", includes_arrivals=True)
    missing_arrival_notes = tables.rows(
        "from rpt_notes where process = $process and topic = 'arrivals_missing'"
    )
    if not arrived or missing_arrival_notes or arrived["object_count"] < 1:
        return None
    return (
        f"About {arrived['object_count']:,.0f} more should arrive in the next "
        f"{duration(arrived['horizon_days'] * DAY)}."
    )


def _total_forecast(tables: _Tables, measure: str, *, includes_arrivals: bool) -> Row | None:
    """A total's forecast at the run's horizon that is nearest to a week."""
    rows = tables.rows(f"""
        from rpt_total_forecasts
        semi join rpt_status_forecasts using (process, horizon_days)
        where process = $process
            and measure = '{measure}'
            and includes_arrivals = {includes_arrivals}
        order by abs(horizon_days - {_PREFERRED_HORIZON_DAYS}), horizon_days
    """)
    return rows[0] if rows else None


def _successes(tables: _Tables) -> str | None:
    """How many open objects should succeed. An object can have succeeded and still be open."""
    expected_count, undecided_count = tables.totals(
        "sum(probability) filter (not has_succeeded), count(*) filter (not has_succeeded)",
        "rpt_outcome_predictions",
    )
    if not undecided_count:
        return None
    open_objects = counted(tables.open_count, "open object")
    text = f"About {expected_count:,.0f} of the {open_objects} should succeed"
    succeeded_count = tables.open_count - undecided_count
    if succeeded_count:
        return f"{text}, not counting the {succeeded_count:,} that already did."
    return f"{text}."


def _value(tables: _Tables) -> str | None:
    """What the open objects should bring in, in the unit of the user's weight."""
    expected_value, open_weight = tables.totals(
        "sum(expected_value), sum(weight)", "rpt_pipeline_values"
    )
    if expected_value is None:
        return None
    return (
        f"Of the {open_weight:,.0f} that is still open, about {expected_value:,.0f} can be "
        "expected, discounted to today."
    )


def _customers(tables: _Tables) -> str | None:
    so_far, to_come = tables.totals("sum(current_value), sum(future_value)", "rpt_customer_values")
    if so_far is None or to_come is None:
        return None
    return f"Worth {so_far:,.0f} so far, and about {to_come:,.0f} to come."


def _handoffs(tables: _Tables) -> str | None:
    handoff_count, return_count = tables.totals("sum(out_count), sum(return_count)", "rpt_actors")
    if handoff_count is None or return_count is None:
        return None
    return f"{handoff_count:,}, of which {return_count:,} went straight back."
