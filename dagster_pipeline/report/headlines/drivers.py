"""The sentences on why it is slow: the two factors whose worst level costs the most time."""

from dagster_pipeline.report.headlines.tables import ProcessTables, Row
from python_models.drivers.factors import ACTOR, DETOUR, EMPTY, PERIOD, WEIGHT_BAND
from python_models.survival.bins import DAY
from python_models.wording import counted, duration

_FACTORS_NAMED = 2
# A status is named where it has this share of what a level costs over the whole cycle.
_LEAST_SHARE_OF_CYCLE = 2 / 3
_LEAST_SHARE_OF_WAITING = 0.01  # A level that costs less is not why it is slow.
# A ratio has two decimals below the first of these, and none from the second on.
_LEAST_ROUNDED_RATIO, _LEAST_WHOLE_RATIO = 1.5, 10
_LEAST_WHOLE_DAYS = 100


def why_slow(tables: ProcessTables) -> str | None:
    """A factor's fastest level is named only if no slow one is, as when nearly all are the slow one."""
    [compared_count] = tables.totals(f"count(*) filter (factor != '{PERIOD}')", "rpt_drivers")
    if not compared_count:
        return None
    least_cost = _LEAST_SHARE_OF_WAITING * sum(row["waiting_seconds"] for row in tables.statuses)
    by_factor: dict[str, list[Row]] = {}
    for finding in [*_findings(tables, "ratio > 1"), *_findings(tables, "ratio < 1")]:
        if _cost(finding) >= least_cost:
            by_factor.setdefault(finding[0]["factor"], finding)
    if not by_factor:
        return "No group of objects that was compared accounts for much of the time."
    return " ".join(
        _sentence(rows, tables.weight_name) for rows in list(by_factor.values())[:_FACTORS_NAMED]
    )


def _findings(tables: ProcessTables, condition: str) -> list[list[Row]]:
    """The rows that tell of each level, with the largest cost or saving first.

    A slow period says when it was slow and not why. An empty column is mostly one that is filled in later.
    """
    rows = tables.rows(f"""
        from rpt_drivers
        where process = $process and is_credible and excess_seconds is not null and {condition}
            and factor != '{PERIOD}' and (level != '{EMPTY}' or factor = '{ACTOR}')
        order by abs(excess_seconds) desc, factor, level, status
    """)
    by_level: dict[tuple[str, str], list[Row]] = {}
    for row in rows:
        by_level.setdefault((row["factor"], row["level"]), []).append(row)
    return sorted(map(_telling_rows, by_level.values()), key=_cost, reverse=True)


def _telling_rows(rows: list[Row]) -> list[Row]:
    """One level's row for the whole cycle, unless it has none or one status accounts for it."""
    cycle = [row for row in rows if row["measure"] == "cycle"]
    waits = [row for row in rows if row["measure"] == "wait"]
    is_local = len(waits) == 1 and _cost(waits) >= _LEAST_SHARE_OF_CYCLE * _cost(cycle)
    return waits if is_local or not cycle else cycle


def _cost(rows: list[Row]) -> float:
    return abs(sum(row["excess_seconds"] for row in rows))


def _sentence(rows: list[Row], weight_name: str) -> str:
    worst, cost = rows[0], f"{_in_all(_cost(rows))} in all"
    verb, slower = ("adds", "longer") if worst["ratio"] > 1 else ("saves", "less")
    if worst["factor"] == DETOUR:
        each = duration(_cost(rows) / worst["object_count"])
        objects = counted(worst["object_count"], "finished object")
        return f"Passing through {worst['level']} {verb} {each}, or {cost} for {objects}."
    ratio, low, high = (_times(worst[name]) for name in ("ratio", "ratio_low", "ratio_high"))
    how_long = f"{ratio} times as long as others"
    if worst["measure"] == "cycle":
        text = f"{_subject(worst, weight_name)} take {how_long}"
    else:
        text = f"{_subject(worst, weight_name)} wait {how_long} in {worst['status']}"
    text += f" (90% range: {low} to {high})"
    if len(rows) > 1:
        text += f", and {slower} in {counted(len(rows) - 1, 'more status', 'more statuses')}"
    return f"{text}, which {verb} {cost}."


def _subject(row: Row, weight_name: str) -> str:
    factor, level = row["factor"], row["level"]
    if factor == ACTOR:
        return "Objects without an owner" if level == EMPTY else f"Objects owned by {level}"
    name = weight_name if factor == WEIGHT_BAND else factor.removesuffix(" band")
    return f"Objects with {name} {level}"


def _times(ratio: float) -> str:
    if ratio >= _LEAST_WHOLE_RATIO:
        return f"{ratio:,.0f}"
    return f"{ratio:.1f}" if ratio >= _LEAST_ROUNDED_RATIO else f"{max(ratio, 0.01):.2f}"


def _in_all(seconds: float) -> str:
    """A large total is an estimate, and is given to two digits."""
    if seconds < _LEAST_WHOLE_DAYS * DAY:
        return duration(seconds)
    return f"about {float(f'{seconds / DAY:.2g}'):,.0f} days"
