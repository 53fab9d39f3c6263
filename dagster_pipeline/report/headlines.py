"""The sentences that open both the terminal's summary and the report, from the published tables."""

from typing import Any

from duckdb import DuckDBPyConnection

from python_models.survival.bins import DAY
from python_models.wording import counted, duration, listed, percent

_ENDINGS_NAMED = 5
_TIED_STATUSES_NAMED = 3
_LEAST_NAMED_SHARE = 0.005
_LEAST_RESTING_SHARE = 0.25  # With fewer objects finished or stuck, ending shares would be a guess.
_PREFERRED_HORIZON_DAYS = 7
Row = dict[str, Any]


def headlines(connection: DuckDBPyConnection, process: str) -> list[tuple[str, str]]:
    """Each topic that this run has something to say about, with what it says."""
    tables = _Tables(connection, process)
    texts = {
        "Cycle time": _cycle_time(tables),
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
    """One process's rows of the published tables."""

    def __init__(self, connection: DuckDBPyConnection, process: str) -> None:
        self._connection, self._process = connection, process
        self.statuses = self.rows("from rpt_statuses where process = $process order by status")
        [(self.shape,)] = connection.execute("select shape from rpt_runs").fetchall()
        self.open_count = sum(status["open_count"] for status in self.statuses)
        self.stuck_count = sum(status["stuck_count"] for status in self.statuses)
        self.active_count = self.open_count - self.stuck_count
        self.has_ending = any(status["is_terminal"] for status in self.statuses)

    def rows(self, query: str) -> list[Row]:
        result = self._connection.execute(query, {"process": self._process})
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def totals(self, columns: str, table: str) -> tuple[Any, ...]:
        query = f"select {columns} from {table} where process = ?"
        return self._connection.execute(query, [self._process]).fetchall()[0]


def _cycle_time(tables: _Tables) -> str:
    spans = tables.rows("from rpt_spans where process = $process and span = 'cycle'")
    if not spans or not spans[0]["reached_count"]:
        return "Unknown, as no object has been seen from its start to an ending."
    [cycle] = spans
    if cycle["p50_seconds"] is None:
        [median] = tables.totals(
            "max(cycle_p50_seconds)", "rpt_run_history semi join rpt_runs using (as_of)"
        )
        return (
            "Over half of all objects take longer than the history covers, or never finish. The "
            f"{cycle['reached_count']:,} that have finished took {duration(median)} at the median."
        )
    if cycle["p50_seconds"] == 0:
        return "Unknown, as over half of the objects are already finished when first seen."
    text = f"Half of all objects finish within {duration(cycle['p50_seconds'])}"
    if cycle["p85_seconds"] is not None:
        text += f", and 85% within {duration(cycle['p85_seconds'])}"
    text += ", allowing for those still open." if tables.open_count else "."
    if cycle["p85_seconds"] is None:
        text += " Over 15% get stuck, or take longer than the history covers."
    if tables.shape == "snapshots":
        text += " Times are known only from one snapshot to the next."
    return text


def _open_objects(tables: _Tables) -> str:
    if not tables.open_count:
        return "None."
    objects = counted(tables.open_count, "object")
    if not tables.stuck_count:
        return f"{objects}, and none is stuck."
    return f"{objects}: {tables.active_count:,} active and {tables.stuck_count:,} stuck."


def _overdue(tables: _Tables) -> str | None:
    limit_count, declared_count = tables.totals(
        "count(limit_seconds), count(declared_limit) filter (limit_seconds is not null)",
        "rpt_limits",
    )
    if not limit_count or not tables.active_count:
        return None
    overdue_count, by_declared, stuck_by_declared = tables.totals(
        "count(*) filter (is_overdue and not is_stuck), "
        "count(declared_limit) filter (is_overdue and not is_stuck), "
        "count(declared_limit) filter (is_overdue and is_stuck)",
        "rpt_open_objects join rpt_limits using (process, status)",
    )
    text = f"{overdue_count:,} of the active ones."
    usual = "waiting longer than 9 in 10 do before they leave that status"
    if not declared_count:
        return f"{text} No limits are set, so overdue means {usual}."
    if by_declared < overdue_count:
        text += (
            f" For {overdue_count - by_declared:,} of them no limit is set, so it means {usual}."
        )
    if stuck_by_declared:
        text += f" Past a limit too: {stuck_by_declared:,} of the stuck ones."
    return text


def _stuck(tables: _Tables) -> str | None:
    if not tables.stuck_count:
        return None
    most = max(status["stuck_count"] for status in tables.statuses)
    fullest = [status["status"] for status in tables.statuses if status["stuck_count"] == most]
    text = f"{counted(tables.stuck_count, 'object')} will probably never move again"
    if len(fullest) > _TIED_STATUSES_NAMED:
        return f"{text}. No status holds more than {most:,}."
    if most * len(fullest) == tables.stuck_count:
        return f"{text}, in {listed(fullest)}."
    if len(fullest) > 1:
        return f"{text}. {listed(fullest)} hold the most, {most:,} each."
    return f"{text}. {fullest[0]} holds the most, {most:,}."


def _deleted(tables: _Tables) -> str | None:
    [count] = tables.totals("count(*) filter (state = 'deleted')", "rpt_objects")
    if not count:
        return None
    return f"{counted(count, 'object')} left the source unfinished. The shares here leave them out."


def _bottleneck(tables: _Tables) -> str | None:
    for status in tables.statuses:
        if status["is_bottleneck"]:
            text = (
                f"{status['status']}, with {percent(status['waiting_share'])} of all waiting time"
            )
            return text + (
                ", not counting objects that never move again." if tables.stuck_count else "."
            )
    return None


def _endings(tables: _Tables) -> str:
    if not tables.has_ending:
        return "None found. Name them with --terminal."
    rests = tables.rows(
        "from rpt_endings where process = $process order by probability desc, ending_status"
    )
    endings = [rest for rest in rests if not rest["is_stall"]]
    finished_count = sum(ending["object_count"] for ending in endings)
    resting_share = (finished_count + tables.stuck_count) / max(
        finished_count + tables.open_count, 1
    )
    if resting_share < _LEAST_RESTING_SHARE:
        return f"Too early to say, as only {counted(finished_count, 'object has', 'objects have')} finished."
    named = [each for each in endings[:_ENDINGS_NAMED] if each["probability"] >= _LEAST_NAMED_SHARE]
    parts = [
        f"{percent(ending['probability'])} {'in' if index else 'end in'} "
        + _ending_name(tables, ending["ending_status"])
        for index, ending in enumerate(named)
    ]
    elsewhere = sum(ending["probability"] for ending in endings[len(named) :])
    if elsewhere >= _LEAST_NAMED_SHARE:
        parts.append(f"{percent(elsewhere)} in other endings")

    stalls = [rest for rest in rests if rest["is_stall"]]
    stalling = sum(stall["probability"] for stall in stalls)
    sentences = [f"{listed(parts)}."] if parts else []
    if stalling >= _LEAST_NAMED_SHARE and tables.stuck_count:
        where = stalls[0]["ending_status"]
        sentences.append(f"{percent(stalling)} get stuck for good, most often in {where}.")
    elif stalling >= _LEAST_NAMED_SHARE:
        sentences.append(f"{percent(stalling)} may get stuck for good.")
    if tables.open_count:
        sentences.append("This includes a forecast for the open ones.")
    return " ".join(sentences)


def _ending_name(tables: _Tables, ending: str) -> str:
    others = [
        status["status"]
        for status in tables.statuses
        if status["ending_status"] == ending != status["status"]
    ]
    return f"{ending} (together with {listed(others)})" if others else ending


def _forecast(tables: _Tables) -> str | None:
    finished = _total(tables, "finished", includes_arrivals=False)
    if not finished or not tables.has_ending or not tables.active_count:
        return None
    days = finished["horizon_days"]
    text = (
        f"About {finished['object_count']:,.0f} of the open objects should finish in the next "
        f"{duration(days * DAY)} (90% range: {finished['object_count_low']:,.0f} to "
        f"{finished['object_count_high']:,.0f}). "
    )
    record = [
        row["value"]
        for row in tables.rows(
            "from rpt_backtests where process = $process and metric = 'finished_coverage'"
        )
        if row["horizon_days"] == days
    ]
    if not record:
        return text + "The history is too short to test that range on."
    dates = counted(len(record), "past date")
    return f"{text}Such a range was right on {sum(record):.0f} of the {dates} that it was tried on."


def _arrivals(tables: _Tables) -> str | None:
    arrived = _total(tables, "arrived", includes_arrivals=True)
    have_stopped = tables.rows(
        "from rpt_notes where process = $process and topic = 'arrivals_missing'"
    )
    if not arrived or have_stopped or arrived["object_count"] < 1:
        return None
    return (
        f"About {arrived['object_count']:,.0f} more should arrive in the next "
        f"{duration(arrived['horizon_days'] * DAY)}."
    )


def _total(tables: _Tables, measure: str, *, includes_arrivals: bool) -> Row | None:
    """A total's forecast at the run's horizon that is nearest to a week."""
    rows = tables.rows(f"""
        from rpt_total_forecasts
        semi join rpt_status_forecasts using (process, horizon_days)
        where process = $process and measure = '{measure}' and includes_arrivals = {includes_arrivals}
        order by abs(horizon_days - {_PREFERRED_HORIZON_DAYS}), horizon_days
    """)
    return rows[0] if rows else None


def _successes(tables: _Tables) -> str | None:
    expected, count = tables.totals(
        "sum(probability) filter (not has_succeeded), count(*) filter (not has_succeeded)",
        "rpt_outcome_predictions",
    )
    if not count:
        return None
    text = (
        f"About {expected:,.0f} of the {counted(tables.open_count, 'open object')} should succeed"
    )
    already = tables.open_count - count
    return text + (f", not counting the {already:,} that already did." if already else ".")


def _value(tables: _Tables) -> str | None:
    expected, weight = tables.totals("sum(expected_value), sum(weight)", "rpt_pipeline_values")
    if expected is None:
        return None
    return f"Of the {weight:,.0f} that is still open, about {expected:,.0f} can be expected, discounted to today."


def _customers(tables: _Tables) -> str | None:
    so_far, to_come = tables.totals("sum(current_value), sum(future_value)", "rpt_customer_values")
    if so_far is None or to_come is None:
        return None
    return f"Worth {so_far:,.0f} so far, and about {to_come:,.0f} to come."


def _handoffs(tables: _Tables) -> str | None:
    count, returned = tables.totals("sum(out_count), sum(return_count)", "rpt_actors")
    if count is None or returned is None:
        return None
    return f"{count:,}, of which {returned:,} went straight back."
