"""The settings file that `statusflow init` writes: what is detected, and guesses for the rest."""

import textwrap
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from dagster_pipeline.settings.fields import DEFAULT_OUT
from dagster_pipeline.settings.loading import to_yaml
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.detection.detect import detect_settings
from dagster_pipeline.sources.detection.evidence import PLACEHOLDERS
from dagster_pipeline.sources.detection.names import named_like
from dagster_pipeline.sources.detection.sample import Sample
from dagster_pipeline.sources.opening import open_source

_FIRST_SETTINGS = ("source", "preset", "shape", "id", "status", "time")
_OPTIONAL_ROLES = ("order", "weight", "actor")
_COMMENTS = {
    "shape": "what one row says",
    "id": "the object",
    "status": "the status that it got",
    "time": "when",
    "milestones": "when the object reached each status, in their order",
    "empty": "what the source writes for no value",
    "order": "orders rows that have the same time",
    "weight": "an amount",
    "actor": "the object's owner",
}
# The list of columns that opens the file must leave the settings on its first screen.
_HEADER_WIDTH = 96
_HEADER_LINES = 6
_NO_WRAPPING = 10**6  # A line width for YAML, so that a comment can follow each setting.


def propose(settings: Settings, folder: Path) -> str:
    """The text of a settings file in `folder`."""
    sample = Sample(open_source(settings))
    findings = detect_settings(sample, settings)
    guesses = {"empty": texts} if (texts := _placeholders(sample)) and not settings.empty else {}
    values = _with_relative_paths(_given_values(settings) | findings.detected | guesses, folder)
    lines = [
        *_header_lines(sample.columns),
        *_setting_lines(values, guessed=[*findings.questions, *guesses]),
        *_optional_lines(values, sample.columns),
    ]
    return "\n".join(lines) + "\n"


def _placeholders(sample: Sample) -> list[str]:
    """Texts such as `?` that are in several columns, and so stand for nothing in particular."""
    rows = sample.first_rows
    return [text for text in PLACEHOLDERS if rows.eq(text).any().sum() > 1]


def _given_values(settings: Settings) -> dict[str, Any]:
    """The settings that differ from their defaults, as a file would hold them."""
    values = yaml.safe_load(to_yaml(settings))
    if settings.out == DEFAULT_OUT.absolute():
        del values["out"]
    return values


def _with_relative_paths(values: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Paths within the folder are written relative to it, so that it can be moved."""

    def relative(path: str) -> str:
        return str(Path(path).relative_to(folder)) if Path(path).is_relative_to(folder) else path

    sources = [relative(path) for path in values["source"]]
    paths = {name: relative(values[name]) for name in ("out", "schema", "lookup") if name in values}
    return values | paths | {"source": sources if len(sources) > 1 else sources[0]}


def _header_lines(columns: Sequence[str]) -> list[str]:
    lines = textwrap.wrap(f"Columns: {', '.join(columns)}", _HEADER_WIDTH, max_lines=_HEADER_LINES)
    return [f"# {line}" for line in lines]


def _setting_lines(values: Mapping[str, Any], guessed: Collection[str]) -> Iterator[str]:
    """A line for each setting, and one to fill in for each needed role that has no column."""
    needed_roles = _needed_roles(values)
    for name in dict.fromkeys([*_FIRST_SETTINGS, *values]):
        if name in values:
            yield _commented_line(name, values[name], is_guess=name in guessed)
        elif name in needed_roles:
            yield f"{name}:  # {_COMMENTS[name]}; fill this in"


def _needed_roles(values: Mapping[str, Any]) -> list[str]:
    if values["shape"] == "milestones":
        return []
    is_purchase_table = "customer" in values and "status" not in values
    roles = [] if is_purchase_table else ["id", "status"]
    if values["shape"] != "current":
        roles.append("time")
    return roles


def _optional_lines(values: Mapping[str, Any], columns: Sequence[str]) -> Iterator[str]:
    yield "# Optional:"
    for role in _OPTIONAL_ROLES:
        candidates = [name for name in named_like(role, columns) if name not in values.values()]
        if candidates and role not in values:
            yield f"# {_commented_line(role, candidates[0], is_guess=False)}"
    yield "# timezone: Europe/Berlin  # for times without an offset; the default is UTC"
    yield "# terminal: [Done]  # endings, beside those that are inferred"


def _commented_line(name: str, value: Any, *, is_guess: bool) -> str:
    mapping = yaml.safe_dump(
        {name: value}, default_flow_style=True, allow_unicode=True, width=_NO_WRAPPING
    )
    line = mapping.strip().removeprefix("{").removesuffix("}")
    comments = [_COMMENTS[name]] if name in _COMMENTS else []
    if is_guess:
        comments.append("a guess")
    return f"{line}  # {'; '.join(comments)}" if comments else line
