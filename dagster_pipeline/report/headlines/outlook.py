"""Sentences on what is to come, and what it is worth."""

from dagster_pipeline.report.headlines.tables import ProcessTables, Row
from python_models.survival.bins import DAY
from python_models.wording import counted, duration

_PREFERRED_HORIZON_DAYS = 7  # Teams mostly plan by the week.


def forecast(tables: ProcessTables) -> str | None:
    """How many of the open objects should finish soon, and how far to trust that."""
    finished = _total_forecast(tables, "finished", includes_arrivals=False)
    if not finished or not tables.has_ending or not tables.active_count:
        return None
    horizon_days = finished["horizon_days"]
    count = round(finished["object_count"])
    how_many = f"About {count:,}" if count else "Hardly any"
    return (
        f"{how_many} of the open objects should finish in the next "
        f"{duration(horizon_days * DAY)} (90% range: {finished['object_count_low']:,.0f} to "
        f"{finished['object_count_high']:,.0f}). {_track_record(tables, horizon_days)}"
    )


def _track_record(tables: ProcessTables, horizon_days: float) -> str:
    """How often the backtest's ranges held. Each past date has a value: 1 if it held, else 0."""
    backtests = tables.rows(
        "from rpt_backtests where process = $process and metric = 'finished_coverage'"
    )
    hits = [row["value"] for row in backtests if row["horizon_days"] == horizon_days]
    if not hits:
        return "The history is too short to test that range on."
    dates = counted(len(hits), "past date")
    return f"Such a range was right on {sum(hits):.0f} of the {dates} that it was tried on."


def arrivals(tables: ProcessTables) -> str | None:
    """How many new objects to expect, unless the source seems to lack the newest ones."""
    arrived = _total_forecast(tables, "arrived", includes_arrivals=True)
    if not arrived or tables.lacks_arrivals or arrived["object_count"] < 1:
        return None
    return (
        f"About {arrived['object_count']:,.0f} more should arrive in the next "
        f"{duration(arrived['horizon_days'] * DAY)}."
    )


def _total_forecast(tables: ProcessTables, measure: str, *, includes_arrivals: bool) -> Row | None:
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


def successes(tables: ProcessTables) -> str | None:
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


def value(tables: ProcessTables) -> str | None:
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


def customers(tables: ProcessTables) -> str | None:
    """What the customers are worth."""
    so_far, to_come = tables.totals("sum(current_value), sum(future_value)", "rpt_customer_values")
    if so_far is None or to_come is None:
        return None
    return f"Worth {so_far:,.0f} so far, and about {to_come:,.0f} to come."
