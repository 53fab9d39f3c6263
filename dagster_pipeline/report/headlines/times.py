"""Sentences on how long objects take, and whether that keeps the targets."""

from dagster_pipeline.report.headlines.tables import ProcessTables, Row
from python_models.wording import counted, duration, listed, percent

_LEAST_CHANGE = 0.02  # In attainment, that is worth a sentence.


def cycle_time(tables: ProcessTables) -> str:
    """How long objects take from start to finish, or why that is not known."""
    spans = tables.rows("from rpt_spans where process = $process and span = 'cycle'")
    if not spans or not spans[0]["reached_count"]:
        return "Unknown, as no object has been seen from its start to an ending."
    [cycle] = spans
    if cycle["p50_seconds"] is None:
        return _cycle_time_of_finished(tables, cycle["reached_count"])
    if cycle["p50_seconds"] == 0:
        return "Unknown, as over half of the objects are already finished when first seen."

    objects = "these objects" if tables.is_selection else "all objects"
    text = f"Half of {objects} finish within {duration(cycle['p50_seconds'])}"
    if cycle["p85_seconds"] is not None:
        text += f", and 85% within {duration(cycle['p85_seconds'])}"
    if tables.open_count:
        text += ", allowing for those still open"
    sentences = [f"{text}."]
    if cycle["p85_seconds"] is None:
        limit = "they have had so far" if tables.is_selection else "the history covers"
        sentences.append(f"Over 15% get stuck, or take longer than {limit}.")
    if tables.shape == "snapshots":
        sentences.append("Times are known only from one snapshot to the next.")
    return " ".join(sentences)


def _cycle_time_of_finished(tables: ProcessTables, finished_count: int) -> str:
    """What can still be said when too few have finished for a median of all objects."""
    [median_seconds] = tables.totals(
        "max(cycle_p50_seconds)", "rpt_run_history semi join rpt_runs using (as_of)"
    )
    if median_seconds is None:
        return "Unknown, as the source does not say when any object finished."
    most = "Over half of all objects take longer than the history covers, or never finish."
    if tables.is_selection:
        most = "Too many of these objects are unfinished for a median of all."
    return (
        f"{most} The "
        f"{finished_count:,} that have finished took {duration(median_seconds)} at the median."
    )


def work(tables: ProcessTables) -> str | None:
    """How much of the time is work, if the source says when activities start and end."""
    if tables.shape != "activities":
        return None
    [share] = tables.totals(
        "sum(working_seconds) / nullif(sum(duration_seconds), 0)", "fct_transitions"
    )
    if not share:
        return None
    return f"{percent(share)} of the time from one activity's start to the next is spent working."


def flow_efficiency(tables: ProcessTables) -> str | None:
    """How much of the cycle is work, if the user has said in which statuses it is done."""
    [share] = tables.totals("max(flow_efficiency) filter (span = 'cycle')", "rpt_spans")
    if share is None:
        return None
    return f"Finished objects spent {percent(share)} of their time in active statuses."


def spans(tables: ProcessTables) -> dict[str, str]:
    """By topic: how long each declared span takes, and how each target is kept."""
    texts = {}
    for span in tables.rows("from rpt_spans where process = $process order by span_number"):
        if span["span"] != "cycle":
            texts[f"Time for {span['span']}"] = _span_time(span)
        if span["target"]:
            texts[f"Target for {span['span']}"] = _attainment(span)
    return texts


def _span_time(span: Row) -> str:
    start, end = span["from_statuses"] or "the start", span["to_statuses"] or "an ending"
    if not span["reached_count"]:
        return f"No object has been seen to get from {start} to {end}."
    verb = "should get" if span["open_count"] else "got"
    objects = counted(span["object_count"], "object")
    text = f"{percent(span['reached_share'])} of {objects} {verb} from {start} to {end}."
    if span["p50_seconds"] is None:
        return f"{text} Too few have got there to say how long it takes."
    text += f" Half of those take up to {duration(max(span['p50_seconds'], 1))}"
    if span["p85_seconds"] is not None:
        text += f", and 85% up to {duration(max(span['p85_seconds'], 1))}"
    return f"{text}."


def _attainment(span: Row) -> str:
    decided_count = span["met_count"] + span["missed_count"]
    sentences = [f"{span['target']}."]
    if decided_count:
        sentences.append(
            f"It was met by {percent(span['attainment'])} "
            f"({span['met_count']:,} of {decided_count:,})."
        )
    else:
        sentences.append("No object has met or missed it yet.")
    misses = []
    if span["late_count"]:
        misses.append(f"{counted(span['late_count'], 'has', 'have')} yet to get there")
    if span["late_bypassed_count"]:
        misses.append(f"{span['late_bypassed_count']:,} ended another way")
    if misses:
        sentences.append(f"Of those that missed it, {listed(misses)}.")
    if span["at_risk_count"]:
        at_risk = counted(span["at_risk_count"], "more is", "more are")
        sentences.append(f"{at_risk} not late yet, but likely to miss it.")
    if decided_count and abs(span["expected_attainment"] - span["attainment"]) >= _LEAST_CHANGE:
        sentences.append(
            f"In the end, about {percent(span['expected_attainment'])} should meet it."
        )
    return " ".join(sentences)
