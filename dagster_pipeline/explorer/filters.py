"""What a browser may ask for in place of SQL: filters, each of a kind that filters.sql knows."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, field_validator

from dagster_pipeline.report.queries import named_queries

_CONDITIONS = named_queries([Path(__file__).with_name("filters.sql")])
_ALL = "all"  # The kind that holds other filters, so that they can be negated together.
_OWN_PARAMETER = re.compile(r"\$(?!process\b)(\w+)")
_Day = Annotated[date, Field(gt=date.min, lt=date.max)]  # Any zone's midnight is then a time.


class Filter(BaseModel):
    """One condition on objects. Each kind reads the fields that its SQL names."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: str
    name: str | None = None
    values: tuple[str, ...] = ()
    from_: str | None = Field(None, alias="from")
    to: str | None = None
    at_least: float | None = None
    under: float | None = None
    first_day: _Day | None = None
    last_day: _Day | None = None
    filters: tuple["Filter", ...] = ()
    is_negated: bool = Field(False, alias="not")

    @field_validator("kind")
    @classmethod
    def _check_kind(cls, kind: str) -> str:
        if kind != _ALL and kind not in _CONDITIONS:
            raise ValueError("there is no such kind of filter")
        return kind


def condition(filters: Sequence[Filter], zone: ZoneInfo) -> tuple[str, dict[str, Any]]:
    """SQL that holds for the objects that pass all filters, and the parameters that it names."""
    parameters: dict[str, Any] = {}

    def of_all(parts: Sequence[Filter]) -> str:
        return " and ".join(map(of_one, parts)) or "true"

    def of_one(part: Filter) -> str:
        if part.kind == _ALL:
            sql = of_all(part.filters)
        else:
            prefix = f"filter_{len(parameters)}_"
            parameters.update({prefix + name: value for name, value in _values(part, zone).items()})
            sql = _OWN_PARAMETER.sub(rf"${prefix}\1", _CONDITIONS[part.kind])
        # An object of which the condition is unknown fails it, and so passes its opposite.
        return f"(\n{sql}\n) is not true" if part.is_negated else f"(\n{sql}\n)"

    return of_all(filters), parameters


def _values(part: Filter, zone: ZoneInfo) -> dict[str, Any]:
    """A bound that is left out is one that everything is within."""

    def start_of(day: date) -> datetime:
        return datetime.combine(day, time.min, zone).astimezone(UTC).replace(tzinfo=None)

    return {
        "name": part.name,
        "values": list(part.values),
        "from": part.from_,
        "to": part.to,
        "at_least": -float("inf") if part.at_least is None else part.at_least,
        "under": float("inf") if part.under is None else part.under,
        "since": start_of(part.first_day) if part.first_day else datetime.min,
        "until": start_of(part.last_day + timedelta(days=1)) if part.last_day else datetime.max,
    }
