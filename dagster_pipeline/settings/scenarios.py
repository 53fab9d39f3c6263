"""The setting `scenarios`: changes to the process whose effect is to be worked out."""

import math
from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict

from dagster_pipeline.settings.value_types import lines_of
from python_models.scenarios.change import Change

_MOST_SCENARIOS = 50
_LARGEST_FACTOR = 100
_ROUNDING = 1e-9
_KEYS = ["waits", "shares", "arrivals"]


def _number(value: object) -> float:
    """NaN for what is not one, which no range holds."""
    try:
        return float(str(value))
    except ValueError:
        return math.nan


def _factor(value: object) -> float:
    if not 0 <= _number(value) <= _LARGEST_FACTOR:
        raise ValueError(
            f"give a factor from 0 to {_LARGEST_FACTOR}, such as 0.5 for half or 1.2 for 20% more."
        )
    return _number(value)


def _share(value: object) -> float:
    text = str(value)
    share = _number(text[:-1]) / 100 if text.endswith("%") else _number(text)
    if not 0 <= share <= 1:
        raise ValueError("give a share from 0 to 1, such as 0.1 or 10%.")
    return share


def _within_one(shares: Mapping[str, float]) -> Mapping[str, float]:
    if (total := sum(shares.values())) > 1 + _ROUNDING:
        raise ValueError(f"these shares add up to {total:g}, which is over 1.")
    return shares


def _by_status(example: str) -> BeforeValidator:
    """Checks for a mapping that has each status once, in any letter case."""

    def check(value: object) -> object:
        if not isinstance(value, dict):
            raise ValueError(f"write it like {example}.")
        if len({str(status).casefold() for status in value}) < len(value):
            raise ValueError("a status is given twice.")
        return value

    return BeforeValidator(check)


_Factor = Annotated[float, BeforeValidator(_factor)]
_ExitShares = Annotated[
    dict[str, Annotated[float, BeforeValidator(_share)]],
    _by_status("{Review: {Rework: 0.1}}"),
    AfterValidator(_within_one),
]


class _Scenario(BaseModel):
    model_config = ConfigDict(frozen=True)

    waits: Annotated[dict[str, _Factor], _by_status("{Review: 0.5}")] = {}
    shares: Annotated[dict[str, _ExitShares], _by_status("{Review: {Rework: 0.1}}")] = {}
    arrivals: _Factor = 1

    @property
    def change(self) -> Change:
        """As the analysis takes it."""
        return Change(self.waits, self.shares, self.arrivals)


def _lacks_name(line: tuple[object, object]) -> bool:
    """A scenario may be called `arrivals`, if it then has lines of its own."""
    name, parts = line
    has_lines = isinstance(parts, _Scenario) or (
        isinstance(parts, dict) and parts.keys() <= {*_KEYS}
    )
    return name in _KEYS and not has_lines


def _checked_names(value: object) -> object:
    if not isinstance(value, dict) or any(map(_lacks_name, value.items())):
        raise ValueError("give each scenario a name, like {quick review: {waits: {Review: 0.5}}}.")
    if len(value) > _MOST_SCENARIOS:
        raise ValueError(f"give at most {_MOST_SCENARIOS} scenarios.")
    return value


Scenario = Annotated[_Scenario, lines_of("scenario", _KEYS, "{waits: {Review: 0.5}}")]
Scenarios = Annotated[dict[str, Scenario], BeforeValidator(_checked_names)]
