"""The setting `spans`: which stretches of an object's life are timed, and against what targets."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from dagster_pipeline.settings import value_types as kind
from dagster_pipeline.settings.limits import Limit, parse_limit

CYCLE = "cycle"
_MOST_SPANS = 20  # Each adds a row for every object.
_KEYS = ["from", "to", "target", "targets"]


@dataclass(frozen=True)
class Target:
    """A span's target, for the objects that have a value in a column or else for all."""

    limit: Limit
    column: str | None = None
    value: str | None = None


def _checked_targets(value: object) -> object:
    if not isinstance(value, dict) or not all(isinstance(part, dict) for part in value.values()):
        raise ValueError("write it like {priority: {P1: 4 hours, P2: 2 days}}.")
    return value


class Span(BaseModel):
    """From first reaching one of `from_` to first reaching one of `to`."""

    model_config = ConfigDict(frozen=True)

    from_: kind.Texts = Field((), alias="from")
    to: kind.Texts = ()
    target: kind.LimitText | None = None
    targets: Annotated[dict[str, dict[str, kind.LimitText]], BeforeValidator(_checked_targets)] = {}

    def ranked_targets(self) -> Iterator[Target]:
        """An object has the first of these that applies to it."""
        for column, limits in self.targets.items():
            for value, limit in limits.items():
                yield Target(parse_limit(limit), column, value)
        if self.target:
            yield Target(parse_limit(self.target))

    def targets_in_words(self) -> str | None:
        """Such as "4 hours for priority P1, otherwise 5 days"."""
        phrases = []
        for target in self.ranked_targets():
            if target.column:
                phrases.append(f"{target.limit.words} for {target.column} {target.value}")
            else:
                phrases.append(f"otherwise {target.limit.words}" if phrases else target.limit.words)
        return ", ".join(phrases) or None


def _checked_names(value: object) -> object:
    """The spans, with any spelling of `cycle` made one."""
    if not isinstance(value, dict) or value.keys() & set(_KEYS[:2]):
        raise ValueError("give each span a name, like {resolution: {from: New, to: Resolved}}.")
    if len(value) > _MOST_SPANS:
        raise ValueError(f"give at most {_MOST_SPANS} spans.")
    return {CYCLE if str(name).casefold() == CYCLE else name: span for name, span in value.items()}


def _with_fixed_cycle(spans: Mapping[str, Span]) -> Mapping[str, Span]:
    if CYCLE in spans and (spans[CYCLE].from_ or spans[CYCLE].to):
        raise ValueError(
            "cycle always runs from an object's start to its finish, and takes only targets. "
            "Give your span another name."
        )
    return spans


_LINES = kind.lines_of("span", _KEYS, "{from: New, to: Resolved, target: 5 days}")
Spans = Annotated[
    dict[str, Annotated[Span, _LINES]],
    BeforeValidator(_checked_names),
    AfterValidator(_with_fixed_cycle),
]
