"""The sentences that open both the terminal's summary and the report, from the published tables."""

from dagster_pipeline.report.headlines import drivers, outlook, plans, states, times
from dagster_pipeline.report.headlines.tables import ProcessTables
from dagster_pipeline.report.queries import Tables


def headlines(connection: Tables, process: str) -> list[tuple[str, str]]:
    """(topic, sentences) for one process, in reading order. Topics with no news are left out."""
    tables = ProcessTables(connection, process)
    texts = {
        **_as_things_stand(tables),
        "Why it is slow": drivers.why_slow(tables),
        "Best lever": plans.best_lever(tables),
        "Endings": states.endings(tables),
        "Forecast": outlook.forecast(tables),
        "Delivery": plans.delivery(tables),
        "Arrivals": outlook.arrivals(tables),
        "Successes": outlook.successes(tables),
        "Value": outlook.value(tables),
        "Customers": outlook.customers(tables),
        "Hand-offs": states.handoffs(tables),
        **plans.scenarios(tables),
    }
    return [(topic, text) for topic, text in texts.items() if text]


def selection_headlines(selection: Tables, process: str) -> list[tuple[str, str]]:
    """The same for some of its objects, without what is known only of the whole process."""
    tables = ProcessTables(selection, process, is_selection=True)
    texts = {
        **_as_things_stand(tables),
        "Endings": states.endings_so_far(tables),
        "Successes": outlook.successes(tables),
        "Value": outlook.value(tables),
        "Hand-offs": states.handoffs(tables),
    }
    return [(topic, text) for topic, text in texts.items() if text]


def _as_things_stand(tables: ProcessTables) -> dict[str, str | None]:
    return {
        "Cycle time": times.cycle_time(tables),
        "Work": times.work(tables),
        "Flow efficiency": times.flow_efficiency(tables),
        **times.spans(tables),
        "Open": states.open_objects(tables),
        "Overdue": states.overdue(tables),
        "Stuck": states.stuck(tables),
        "Deleted": states.deleted(tables),
        "Bottleneck": states.bottleneck(tables),
    }
