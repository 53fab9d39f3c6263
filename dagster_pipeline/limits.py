"""How long a status may take, as users write it."""

import re
from dataclasses import dataclass

_UNIT_SECONDS = {"minute": 60, "hour": 3_600, "day": 86_400, "week": 604_800}
_UNITS = {"m": "minute", "min": "minute", "h": "hour", "hr": "hour", "d": "day", "w": "week"}
_PATTERN = re.compile(r"(\d+(?:\.\d+)?) ?(working |business |work)?([a-z]*?)s?")


@dataclass(frozen=True)
class Limit:
    seconds: float
    is_working_time: bool
    words: str


def parse_limit(text: str) -> Limit:
    """Read "36h", "2 weeks" or "3 working days". A bare number is days."""
    match = _PATTERN.fullmatch(" ".join(text.lower().split()))
    if match:
        amount, is_working = float(match[1]), bool(match[2])
        unit = _UNITS.get(match[3], match[3]) if match[3] or match[0].endswith("s") else "day"
        if amount > 0 and unit in (["day"] if is_working else _UNIT_SECONDS):
            words = f"{amount:g} {'working ' * is_working}{unit}{'s' * (amount != 1)}"
            return Limit(amount * _UNIT_SECONDS[unit], is_working, words)
    raise ValueError(f"write the limit {text!r} like 90 min, 36 hours, 5 days or 3 working days.")
