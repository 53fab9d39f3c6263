"""Sentences on when work will be done, and on what changes would bring."""

from datetime import UTC

from dagster_pipeline.report.headlines.tables import ProcessTables, Row
from python_models.survival.bins import DAY
from python_models.wording import duration, percent

_CONFIDENCE = 0.85
_DELIVERY_SECONDS = 30 * DAY  # The sentence is about a round count that is due within this,
_FEWEST_TO_DELIVER = 5  # or else about this many.
_LEAST_SAVING = 0.01  # Of the cycle. A lever that saves less is not worth naming.


def delivery(tables: ProcessTables) -> str | None:
    """By when a round number of objects will be done, unless the source seems to lack the newest."""
    rows = tables.rows(f"""
        from rpt_delivery_dates
        where process = $process and confidence = {_CONFIDENCE} and finish_at is not null
            and object_count >= {_FEWEST_TO_DELIVER}
            and regexp_full_match(cast(object_count as varchar), '[125]0*')
        order by object_count
    """)
    if not rows or not tables.active_count or tables.lacks_arrivals:
        return None
    row = [rows[0], *(row for row in rows if row["remaining_seconds"] <= _DELIVERY_SECONDS)][-1]
    date = row["finish_at"].replace(tzinfo=UTC).astimezone(tables.zone)
    return (
        f"With {percent(_CONFIDENCE)} confidence, {row['object_count']:,} more will have finished by "
        f"{date.day} {date:%b %Y}, counting those that have yet to arrive."
    )


def best_lever(tables: ProcessTables) -> str | None:
    """The change that would shorten the mean cycle most, of those that are tried unasked."""
    levers = tables.rows("from rpt_levers where process = $process and lever_rank = 1")
    if not levers or not levers[0]["saved_seconds"]:
        return None
    [lever] = levers
    share = lever["saved_seconds"] / lever["baseline_seconds"]
    if share < _LEAST_SAVING:
        return None
    change = f"A quarter off the wait in {lever['status']}"
    if lever["kind"] == "rework":
        change = f"Half as much rework from {lever['status']} to {lever['next_status']}"
    return (
        f"{change} would take about {duration(lever['saved_seconds'])} ({percent(share)}) off a new "
        "object's average cycle."
    )


def scenarios(tables: ProcessTables) -> dict[str, str]:
    """By topic: each of the user's scenarios beside the baseline."""
    rows = tables.rows("""
        from rpt_scenarios
        where process = $process
        qualify horizon_days is null or horizon_days = max(horizon_days) over ()
        order by scenario_number, span
    """)
    names = dict.fromkeys(row["scenario"] for row in rows)
    texts = {
        f"What if {name}": _scenario([row for row in rows if row["scenario"] == name])
        for name in names
    }
    # A lever's note is what all changes assume about queues. The first scenario has said that.
    for lever in tables.rows("from rpt_levers where process = $process and lever_rank = 1"):
        for topic in list(texts)[1:]:
            texts[topic] = texts[topic].removesuffix(f" {lever['note']}")
    return texts


def _scenario(rows: list[Row]) -> str:
    figures = {row["measure"]: row for row in rows}
    sentences = [_cycle(figures["cycle_p50_seconds"], figures["cycle_p85_seconds"])]
    backlog = figures["backlog"]
    count, usual_count = f"{backlog['value']:,.0f}", f"{backlog['baseline_value']:,.0f}"
    sentences.append(
        f"In {duration(backlog['horizon_days'] * DAY)}, about {count} would be open "
        f"{_instead(count, usual_count)}."
    )
    for row in rows:
        if row["measure"] in ("success_share", "attainment") and row["value"] is not None:
            share, usual = percent(row["value"]), percent(row["baseline_value"] or 0)
            goal = f"meet the target for {row['span']}" if row["span"] else "succeed"
            if share != usual:
                sentences.append(f"{share} would {goal} (not {usual}).")
    return " ".join([*filter(None, sentences), rows[0]["note"]])


def _cycle(median: Row, p85: Row) -> str | None:
    def within(row: Row) -> str:
        time = duration(row["value"])
        usual = duration(row["baseline_value"]) if row["baseline_value"] is not None else "longer"
        return f"within {time} {_instead(time, usual)}"

    if median["value"] is None:
        return (
            "Over half of new objects would take longer than the history covers, or never finish."
        )
    if p85["value"] is None and p85["baseline_value"] is not None:
        return (
            f"Half of new objects would finish {within(median)}. Over 15% would take longer than "
            f"the history covers, or never finish (now, 85% finish within "
            f"{duration(p85['baseline_value'])})."
        )
    if p85["value"] is None:
        return f"Half of new objects would finish {within(median)}."
    return f"Half of new objects would finish {within(median)}, and 85% {within(p85)}."


def _instead(changed: str, usual: str) -> str:
    return "(no change)" if changed == usual else f"(not {usual})"
