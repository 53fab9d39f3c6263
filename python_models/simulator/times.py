"""The simulated clock: whole seconds from a start in naive UTC."""

from datetime import UTC, datetime, timedelta

HOUR_SECONDS = 3_600
DAY_SECONDS = 86_400
MAX_DAYS = 36_500  # Arrivals are laid out by the quarter of an hour, so the window costs memory.


def naive_utc(time: datetime) -> datetime:
    """`time` in UTC, to the second. A naive time is taken to be UTC already."""
    if time.tzinfo:
        time = time.astimezone(UTC)
    return time.replace(tzinfo=None, microsecond=0)


def window_seconds(days: float) -> int:
    """The length of a window of `days`, at least a second. Raises ValueError if out of range."""
    if not 0 < days <= MAX_DAYS:
        raise ValueError(f"days is {days}; give a number above 0 and at most {MAX_DAYS}.")
    return max(1, round(days * DAY_SECONDS))


def seconds_after(start: datetime, seconds: float) -> datetime:
    """The time that many seconds on, or back if negative. Raises ValueError off the calendar."""
    try:
        return start + timedelta(seconds=seconds)
    except OverflowError:
        raise ValueError(
            f"A window of {abs(seconds) / DAY_SECONDS:g} days from {start:%Y-%m-%d} runs off the "
            "calendar; shorten days or the waits."
        ) from None
