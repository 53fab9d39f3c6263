"""Which roles a column's name suggests."""

import re
from collections.abc import Sequence

# Each is matched against the whole of a name's `words`.
_PATTERNS = {
    "status": r"(?!(from|old|prev|previous) )(.+ )?(status|state|stage|phase|activity)( name)?|new ?value",
    "from": r"(from|old|prev|previous) (status|state|stage|phase|value)( name)?",
    "time": r"(.+ )?(time|timestamp|date|datetime|at|on|ts|valid from|when|updated|changed|created|modified)",
    "id": r"(?!(user|actor|author|owner|agent|event|row|status|history|audit|log) )(.+ )?(id|key|number|no|nr)"
    r"|ticket|case|issue|order|incident",
    "actor": r"owner|assignee|assigned to|assignment group|resource|team|agent|actor",
    "weight": r"weight|amount|value|total|balance",
    "order": r"seq|sequence|version|sys mod count|event (id|number)",
}
# The words of an interval's start, and of its end.
INTERVAL_NAMES = (
    ("valid from", "valid to"),
    ("effective from", "effective to"),
    ("entered at", "left at"),
)


def words(name: str) -> str:
    """A name in lower case with single spaces: `changedAt` and `CHANGED_AT` are `changed at`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def named_like(role: str, columns: Sequence[str]) -> list[str]:
    """The columns whose names suggest this role, in the header's order."""
    return [name for name in columns if re.fullmatch(_PATTERNS[role], words(name))]
