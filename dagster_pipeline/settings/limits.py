"""How long a status may take, as users write it."""

import re
from dataclasses import dataclass

_UNIT_SECONDS = {"minute": 60, "hour": 3_600, "day": 86_400, "week": 604_800}
_SHORT_UNITS = {"m": "minute", "min": "minute", "h": "hour", "hr": "hour", "d": "day", "w": "week"}
_PATTERN = re.compile(
    r"(?P<amount>\d+(?:\.\d+)?) ?(?P<working>working |business |work)?(?P<unit>[a-z]*)"
)


@dataclass(frozen=True)
class Limit:
    """A length of time, with `words` as the tables spell it."""

    seconds: float
    is_working_time: bool
    words: str


def parse_limit(text: str) -> Limit:
    """Read "36h", "2 weeks" or "3 working days". A bare number is days."""
    fault = ValueError(f"write the limit {text!r} like 90 min, 36 hours, 5 days or 3 working days.")
    match = _PATTERN.fullmatch(" ".join(text.lower().split()))
    if not match:
        raise fault
    amount, is_working = float(match["amount"]), bool(match["working"])
    unit = (match["unit"] or "day").removesuffix("s")
    unit = _SHORT_UNITS.get(unit, unit)
    if amount == 0 or unit not in _UNIT_SECONDS or (is_working and unit != "day"):
        raise fault
    unit_words = f"working {unit}" if is_working else unit
    if amount != 1:
        unit_words += "s"
    return Limit(amount * _UNIT_SECONDS[unit], is_working, f"{amount:g} {unit_words}")
