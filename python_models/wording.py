"""Numbers as people say them."""

import math
from collections.abc import Sequence

_UNIT_SECONDS = {"d": 86_400, "h": 3_600, "min": 60, "s": 1}
# Each pair of units, with the seconds from which it is used: where the next pair would round up to
# "24 h", "60 min" or "60 s".
_UNIT_PAIRS = (("d", "h", 86_370), ("h", "min", 3_599.5), ("min", "s", 59.5))
_TOO_MANY_FOR_A_SMALLER_UNIT = 100
_HALF_A_PERCENT = 0.005


def duration(seconds: float | None) -> str:
    """A length of time in its two largest units, such as "3 d 4 h"; "unknown" for no value."""
    if seconds is None or not math.isfinite(seconds):
        return "unknown"
    if seconds < 1:
        return "0 s" if seconds == 0 else "under 1 s"
    for large_unit, small_unit, least_seconds in _UNIT_PAIRS:
        if seconds >= least_seconds:
            return _in_two_units(seconds, large_unit, small_unit)
    return f"{round(seconds)} s"


def _in_two_units(seconds: float, large_unit: str, small_unit: str) -> str:
    large_seconds, small_seconds = _UNIT_SECONDS[large_unit], _UNIT_SECONDS[small_unit]
    whole, remainder = divmod(round(seconds / small_seconds), large_seconds // small_seconds)
    if whole >= _TOO_MANY_FOR_A_SMALLER_UNIT:
        return f"{seconds / large_seconds:,.0f} {large_unit}"
    if remainder:
        return f"{whole} {large_unit} {remainder} {small_unit}"
    return f"{whole} {large_unit}"


def percent(share: float) -> str:
    """A share in whole percent that never rounds to none or to all."""
    if 0 < share < _HALF_A_PERCENT:
        return "<1%"
    if 1 - _HALF_A_PERCENT <= share < 1:
        return ">99%"
    return f"{share:.0%}"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """A count with its noun, such as "1 row" or "1,200 rows"."""
    if count != 1:
        noun = plural or f"{noun}s"
    return f"{count:,} {noun}"


def listed(names: Sequence[str], conjunction: str = "and") -> str:
    """Names as in a sentence, such as "A, B and C"."""
    *others, last = names
    return f"{', '.join(others)} {conjunction} {last}" if others else last
