"""Numbers as people say them."""

import math
from collections.abc import Sequence

_UNITS = (("d", 86_400), ("h", 3_600), ("min", 60), ("s", 1))


def duration(seconds: float | None) -> str:
    """A length of time in its two largest units, such as "3 d 4 h"; "unknown" for no value."""
    if seconds is None or not math.isfinite(seconds):
        return "unknown"
    if seconds < 1:
        return "0 s" if seconds == 0 else "under 1 s"
    for (unit, size), (part, part_size), (_, finest) in zip(
        _UNITS, _UNITS[1:], (*_UNITS[2:], _UNITS[-1]), strict=False
    ):
        if seconds >= size - finest / 2:
            whole, rest = divmod(round(seconds / part_size), size // part_size)
            if whole >= 100:
                return f"{seconds / size:,.0f} {unit}"
            return f"{whole} {unit}" + (f" {rest} {part}" if rest else "")
    return f"{round(seconds)} s"


def percent(share: float) -> str:
    """A share in whole percent that never rounds to none or to all."""
    if 0 < share < 0.005:
        return "<1%"
    if 0.995 <= share < 1:
        return ">99%"
    return f"{share:.0%}"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """A count with its noun, such as "1 row" or "1,200 rows"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(names: Sequence[str]) -> str:
    """Names as in a sentence, such as "A, B and C"."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
