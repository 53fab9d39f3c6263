"""The sentences that open both the terminal's summary and the report, from the published tables."""

from duckdb import DuckDBPyConnection

from dagster_pipeline.report.headlines import drivers, outlook, states, times
from dagster_pipeline.report.headlines.tables import ProcessTables


def headlines(connection: DuckDBPyConnection, process: str) -> list[tuple[str, str]]:
    """(topic, sentences) for one process, in reading order. Topics with no news are left out."""
    tables = ProcessTables(connection, process)
    texts = {
        "Cycle time": times.cycle_time(tables),
        "Work": times.work(tables),
        "Flow efficiency": times.flow_efficiency(tables),
        **times.spans(tables),
        "Open": states.open_objects(tables),
        "Overdue": states.overdue(tables),
        "Stuck": states.stuck(tables),
        "Deleted": states.deleted(tables),
        "Bottleneck": states.bottleneck(tables),
        "Why it is slow": drivers.why_slow(tables),
        "Endings": states.endings(tables),
        "Forecast": outlook.forecast(tables),
        "Arrivals": outlook.arrivals(tables),
        "Successes": outlook.successes(tables),
        "Value": outlook.value(tables),
        "Customers": outlook.customers(tables),
        "Hand-offs": states.handoffs(tables),
    }
    return [(topic, text) for topic, text in texts.items() if text]
