"""How a setting is declared. Its flag, its help and its line in the docs all follow from that."""

from dataclasses import dataclass
from enum import Flag, auto
from typing import Any

from pydantic import Field


class Use(Flag):
    """What else is done with a setting's value."""

    NONE = 0
    DBT_VAR = auto()  # dbt gets it as a var of the same name. Only for numbers and fixed choices.
    PATH = auto()  # In a settings file, it is relative to that file.
    STATUSES = auto()  # It names statuses, which the source must have. See int_named_statuses.
    ONE_RUN = auto()  # It confirms something for one run, and so is not remembered.
    NOT_IN_RESULTS = auto()  # No result depends on it, so `rpt_runs.fingerprint` leaves it out.
    OWN_SECRET_RULE = auto()  # It may hold an address, and has its own guard against passwords.
    FILE_ONLY = auto()  # It has no flag.


@dataclass(frozen=True)
class About:
    """What `setting` records beside the type and the default."""

    topic: str
    meaning: str
    value: str | None
    flag: str | None
    default_words: str | None
    use: Use


def setting(
    topic: str,
    meaning: str,
    *,
    default: Any = None,
    value: str | None = None,
    flag: str | None = None,
    default_words: str | None = None,
    use: Use = Use.NONE,
    **checks: Any,
) -> Any:
    """Declare a setting, as a field of `Fields`.

    Args:
        topic: The heading that it stands under, in `--help` and in docs/settings.md.
        meaning: A sentence or two of Markdown. `--help` shows it without its links.
        default: A tuple or a dict makes the flag repeatable.
        value: What stands for its value in `--help`, such as DAYS. Without it the flag is a switch.
        flag: The flag, if that is not the setting's name with hyphens.
        default_words: What happens without it, where `default` alone does not say.
        use: What else is done with its value.
        checks: Bounds and an alias, as `pydantic.Field` takes them.
    """
    field = Field(default, **checks)
    field.metadata.append(About(topic, meaning, value, flag, default_words, use))
    return field
