"""Sentences on where objects stand, and where they end."""

from dagster_pipeline.report.headlines.tables import ProcessTables, Row
from python_models.wording import counted, listed, percent

# Longer lists would not read as a sentence.
_ENDINGS_NAMED = 5
_TIED_STATUSES_NAMED = 3
_LEAST_NAMED_SHARE = 0.005  # A smaller share would be worded as "<1%".
_LEAST_RESTING_SHARE = 0.25  # With fewer objects finished or stuck, ending shares would be a guess.


def open_objects(tables: ProcessTables) -> str:
    """How many objects are open, and how many of those are stuck."""
    if not tables.open_count:
        return "None."
    objects = counted(tables.open_count, "object")
    if not tables.stuck_count:
        return f"{objects}, and none is stuck."
    return f"{objects}: {tables.active_count:,} active and {tables.stuck_count:,} stuck."


def overdue(tables: ProcessTables) -> str | None:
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


def stuck(tables: ProcessTables) -> str | None:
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


def deleted(tables: ProcessTables) -> str | None:
    """How many objects left the source before they finished."""
    [deleted_count] = tables.totals("count(*) filter (state = 'deleted')", "rpt_objects")
    if not deleted_count:
        return None
    objects = counted(deleted_count, "object")
    return f"{objects} left the source unfinished. The shares here leave them out."


def bottleneck(tables: ProcessTables) -> str | None:
    """The status with the most waiting time."""
    bottleneck = next((status for status in tables.statuses if status["is_bottleneck"]), None)
    if bottleneck is None:
        return None
    share = percent(bottleneck["waiting_share"])
    text = f"{bottleneck['status']}, with {share} of all waiting time"
    if tables.stuck_count:
        return f"{text}, not counting waits that will never end."
    return f"{text}."


def endings(tables: ProcessTables) -> str:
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


def endings_so_far(tables: ProcessTables) -> str | None:
    """Where the finished objects have ended, with no forecast for the open ones."""
    endings = tables.rows("""
        select ending_status, object_count / sum(object_count) over () as probability
        from rpt_endings
        where process = $process and not is_stall
        order by probability desc, ending_status
    """)
    shares = _ending_shares(tables, endings)
    return shares and f"Of those that have finished, {shares}"


def _ending_shares(tables: ProcessTables, endings: list[Row]) -> str | None:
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


def _ending_name(tables: ProcessTables, ending: str) -> str:
    """An ending's name, with those of the other statuses that count as that ending."""
    others = [
        status["status"]
        for status in tables.statuses
        if status["ending_status"] == ending and status["status"] != ending
    ]
    return f"{ending} (together with {listed(others)})" if others else ending


def _stall_share(tables: ProcessTables, stalls: list[Row]) -> str | None:
    """The share that get stuck, and where if some already are. The stalls come likeliest first."""
    share = sum(stall["probability"] for stall in stalls)
    if share < _LEAST_NAMED_SHARE:
        return None
    if not tables.stuck_count:
        return f"{percent(share)} may get stuck for good."
    return f"{percent(share)} get stuck for good, most often in {stalls[0]['ending_status']}."


def handoffs(tables: ProcessTables) -> str | None:
    """How often work changed hands."""
    handoff_count, return_count = tables.totals("sum(out_count), sum(return_count)", "rpt_actors")
    if handoff_count is None or return_count is None:
        return None
    return f"{handoff_count:,}, of which {return_count:,} went straight back."
