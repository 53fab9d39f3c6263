"""When work is done, as users write it."""

import re
from dataclasses import dataclass
from itertools import pairwise

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_DAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_HOUR = 3_600
_DAY = 24 * _HOUR
_TIME = re.compile(r"(?P<hour>\d{1,2})(?:[:.h]?(?P<minute>[0-5]\d))?h?(?P<half>am|pm)?")
_UNTIL = re.compile(r"[-\N{EN DASH}\N{EM DASH}]|to")

# When a stretch of work opens and closes, in seconds after the midnight that begins its day.
Shift = tuple[int, int]
WHOLE_DAY: Shift = (0, _DAY)


@dataclass(frozen=True)
class WorkingWeek:
    """The working days, with Monday as 0, and the shifts that each of them has."""

    days: tuple[int, ...]
    shifts: tuple[Shift, ...]

    @property
    def day_seconds(self) -> int:
        """The length of a working day."""
        return sum(closes - opens for opens, closes in self.shifts)


def parse_days(text: str) -> list[str]:
    """Read "Monday", "mon, wed" or "Sun-Thu", as names in WEEKDAYS."""
    days = []
    for part in re.split(
        r"[,; ]+", re.sub(rf" *(?:{_UNTIL.pattern}) *", "-", text.lower().strip())
    ):
        first, _, last = part.partition("-")
        start, end = _day_number(first, text), _day_number(last or first, text)
        days += [WEEKDAYS[(start + step) % 7] for step in range((end - start) % 7 + 1)]
    return days


def _day_number(name: str, text: str) -> int:
    stem = name.rstrip(".s")
    for number, day in enumerate(_DAY_NAMES):
        if len(stem) > 1 and day.startswith(stem):
            return number
    raise ValueError(f"write {text!r} like mon-fri, with the days {', '.join(WEEKDAYS)}.")


def parse_shifts(text: str) -> tuple[Shift, ...]:
    """Read "09:00-17:00", "9am-5pm" or "8-12, 13-17". A shift such as "22-6" ends on the next day."""
    parts = re.split("[,;]", "".join(text.lower().split()))
    shifts = sorted(_shift(part, text) for part in parts)
    first_of_next_day = (shifts[0][0] + _DAY, 0)
    for (_, closes), (next_opens, _) in pairwise([*shifts, first_of_next_day]):
        if closes > next_opens:
            raise ValueError(f"the hours in {text!r} overlap.")
    return tuple(shifts)


def shifts_in_words(shifts: tuple[Shift, ...]) -> str:
    """Such as "09:00-12:00, 13:00-17:00", which `parse_shifts` reads back."""
    return ", ".join(f"{_on_the_clock(opens)}-{_on_the_clock(closes)}" for opens, closes in shifts)


def _shift(part: str, text: str) -> Shift:
    times = [_TIME.fullmatch(time) for time in _UNTIL.split(part)]
    seconds = [_seconds(time) for time in times if time]
    if len(times) != 2 or len(seconds) != 2 or max(seconds) > _DAY or seconds[0] == seconds[1]:
        raise ValueError(f"write {text!r} like 09:00-17:00, or 00:00-24:00 for the whole day.")
    opens, closes = seconds[0] % _DAY, seconds[1]
    if closes > opens:
        return opens, closes
    # "9-5" is an office's day, not twenty hours.
    if opens <= 12 * _HOUR and closes > 0:
        raise ValueError(f"write {text!r} on the 24-hour clock, like 09:00-17:00.")
    return opens, closes + _DAY


def _seconds(time: re.Match[str]) -> int:
    hour = int(time["hour"])
    if time["half"] and hour <= 12:
        hour = hour % 12 + (12 if time["half"] == "pm" else 0)
    return hour * _HOUR + 60 * int(time["minute"] or 0)


def _on_the_clock(seconds: int) -> str:
    hours, minutes = divmod((seconds - _DAY if seconds > _DAY else seconds) // 60, 60)
    return f"{hours:02}:{minutes:02}"
