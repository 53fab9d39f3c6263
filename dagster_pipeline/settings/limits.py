"""How long a status or a span may take, as users write it."""

import re
from dataclasses import dataclass

from dagster_pipeline.settings.working_week import WorkingWeek

_UNIT_SECONDS = {"minute": 60, "hour": 3_600, "day": 86_400, "week": 604_800}
_SHORT_UNITS = {"m": "minute", "min": "minute", "h": "hour", "hr": "hour", "d": "day", "w": "week"}
_PATTERN = re.compile(
    r"(?P<amount>\d+(?:\.\d+)?) ?(?P<working>(?:working|business|work) ?)?(?P<unit>[a-z]*)"
)


@dataclass(frozen=True)
class Limit:
    """A length of time, in minutes, hours, days or weeks of the calendar or of work."""

    amount: float
    unit: str
    is_working_time: bool

    @property
    def unit_words(self) -> str:
        """Such as "working day"."""
        return f"working {self.unit}" if self.is_working_time else self.unit

    @property
    def words(self) -> str:
        """The limit as the tables spell it."""
        return f"{self.amount:.15g} {self.unit_words}{'' if self.amount == 1 else 's'}"

    @property
    def needs_working_hours(self) -> bool:
        """Working hours and minutes mean little if a working day lasts from midnight to midnight."""
        return self.is_working_time and self.unit in ("minute", "hour")

    def unit_seconds(self, week: WorkingWeek) -> int:
        """The length of one unit. A working day is as long as its working hours."""
        if self.is_working_time and self.unit == "day":
            return week.day_seconds
        if self.is_working_time and self.unit == "week":
            return week.day_seconds * len(week.days)
        return _UNIT_SECONDS[self.unit]

    def seconds(self, week: WorkingWeek) -> float:
        """Its length on its own clock."""
        return self.amount * self.unit_seconds(week)


def parse_limit(text: str) -> Limit:
    """Read "36h", "2 weeks" or "8 working hours". A bare number is days."""
    fault = ValueError(
        f"write {text!r} like 90 min, 36 hours, 5 days, 8 working hours or 3 working days."
    )
    match = _PATTERN.fullmatch(" ".join(text.lower().split()))
    if not match:
        raise fault
    amount = float(match["amount"])
    unit = (match["unit"] or "day").removesuffix("s")
    unit = _SHORT_UNITS.get(unit, unit)
    if amount == 0 or unit not in _UNIT_SECONDS:
        raise fault
    return Limit(amount, unit, is_working_time=bool(match["working"]))
