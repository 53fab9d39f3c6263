"""The check that a log whose dates were shifted into the future is not analysed in part."""

from datetime import datetime, timedelta

from dagster_pipeline.engines.protocol import Engine
from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.value_types import LAST_AS_OF_YEAR

# Up to this share of the rows, and this many of any log, may be slips or plans.
_MOST_FUTURE_SHARE = 0.1
_MOST_SLIPS = 2


def check_little_is_in_the_future(engine: Engine) -> None:
    """Ask for `as_of`, unless it was given, if much of the log is dated after the run's clock."""
    [(requested_as_of, future_count, past_count)] = engine.query(
        "select requested_as_of, later_count, used_count + repeated_count "
        f"from {engine.name('rpt_runs')} cross join {engine.name('raw', 'run')}"
    )
    if requested_as_of or not _is_much(future_count, past_count):
        return
    [(possible_count, first_at, last_at)] = engine.query(f"""
        select count(*), min(event_at), max(event_at)
        from {engine.name("int_shaped_rows")}
        where rejection_reason is null and year(event_at) <= {LAST_AS_OF_YEAR}
            and event_at > (select started_at from {engine.name("raw", "run")})
    """)
    heading = f"{future_count:,} of {future_count + past_count:,} rows are dated in the future"
    # One time on all of them, such as 2099-12-31, only stands for "not yet".
    if _is_much(possible_count, past_count) and (first_at != last_at or not past_count):
        remedy = (
            f"{heading}. If the dates were shifted, as in an anonymised log, read them all with "
            f"--as-of {_next_whole_second(last_at):%Y-%m-%dT%H:%M:%S}Z"
        )
        if past_count:
            remedy += "\nTo leave those rows out, give --as-of now"
        raise InputError(remedy)
    if not past_count:
        raise InputError(
            f"{heading}, after the year {LAST_AS_OF_YEAR}. Check --time and --time-format, or "
            "move the dates to earlier years."
        )


def _is_much(future_count: int, past_count: int) -> bool:
    if not past_count:
        return future_count > 0
    return future_count > max(_MOST_SLIPS, _MOST_FUTURE_SHARE * (future_count + past_count))


def _next_whole_second(moment: datetime) -> datetime:
    if moment.microsecond:
        return moment.replace(microsecond=0) + timedelta(seconds=1)
    return moment
