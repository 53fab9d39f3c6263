"""The words in the name of a column or a field."""

import re
from functools import cache


@cache
def words(name: str) -> str:
    """A name in lower case with single spaces: `log.changedAt` is `log changed at`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))
