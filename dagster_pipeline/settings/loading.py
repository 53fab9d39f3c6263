"""Reading the settings from a file and flags, and writing them back as a file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from dagster_pipeline.errors import InputError, nearest
from dagster_pipeline.settings.declaration import Use
from dagster_pipeline.settings.fields import DEFAULT_OUT
from dagster_pipeline.settings.locations import check_holds_no_address, location, plain_path
from dagster_pipeline.settings.model import Settings

_LARGEST_FILE_BYTES = 1_000_000


class _TextLoader(yaml.BaseLoader):
    """Keeps every value as text, so that a status `No` or a column `007` survives.

    A name that is given twice is refused. PyYAML would silently keep only the last.
    """

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        seen = set()
        for key, _ in node.value:
            if key.value in seen:
                problem = "this name is given twice. Keep one, with the lines of both under it"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
        return mapping


def load_settings(file: Path | None = None, flags: Mapping[str, Any] | None = None) -> Settings:
    """Settings from a file, overridden by the flags that were given."""
    given = {name: value for name, value in (flags or {}).items() if value not in (None, ())}
    values = (_read(file) if file else {}) | given
    if "source" not in values and not (values.get("engine") == "spark" and "table" in values):
        raise InputError("Name a source: statusflow run FILE, or `source:` in statusflow.yml.")
    for name in sorted(values.keys() - _names_for(Use.OWN_SECRET_RULE)):
        try:
            check_holds_no_address(values[name])
        except ValueError as error:
            raise InputError(f"Setting {name}: {error}") from None
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        faults = [_explain(fault) for fault in error.errors()]
    # Raised out here, so that no log finds pydantic's error behind it, which quotes the values.
    raise InputError("\n".join(faults))


def to_yaml(settings: Settings) -> str:
    """The text of a settings file that gives these settings, wherever it is saved."""
    values = settings.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    return yaml.safe_dump(values | {"out": str(settings.out)}, allow_unicode=True, sort_keys=False)


def check_settings_path(file: str | Path) -> None:
    """Refuse an address in place of the settings file, before any message can repeat it."""
    try:
        plain_path(file)
    except ValueError as error:
        raise InputError(f"--config: {error}") from None


def _names_for(use: Use) -> set[str]:
    return {Settings.public_name(field) for field in Settings.fields_for(use)}


def _read(file: Path) -> dict[str, Any]:
    """A settings file's values, with its paths made absolute."""
    values = {name.replace("-", "_"): value for name, value in _parse(file).items() if value != ""}
    values.setdefault("out", DEFAULT_OUT)
    for name in values.keys() & _names_for(Use.PATH):
        try:
            if isinstance(values[name], list):
                values[name] = [location(path, file.parent) for path in values[name]]
            else:
                values[name] = location(values[name], file.parent)
        except ValueError as error:
            raise InputError(f"Setting {name}: {error}") from None
    return values


def _parse(file: Path) -> dict[str, Any]:
    check_settings_path(file)
    try:
        if file.stat().st_size > _LARGEST_FILE_BYTES:
            raise InputError(f"The settings file {file} is over 1 MB. Is it the source instead?")
        values = yaml.load(file.read_bytes(), Loader=_TextLoader) or {}
    except OSError as error:
        raise InputError(f"Cannot read the settings file {file}: {error.strerror}.") from None
    except RecursionError:
        raise InputError(f"The settings file {file} is nested too deeply.") from None
    except yaml.YAMLError as error:
        # YAML's own message quotes the line, which could hold a password.
        mark = getattr(error, "problem_mark", None)
        place = f" in line {mark.line + 1}: {getattr(error, 'problem', '')}" if mark else ""
        raise InputError(f"The settings file {file} is not valid YAML{place}.") from None
    if not isinstance(values, dict):
        raise InputError(f"The settings file {file} must hold `name: value` lines.")
    return values


def _explain(fault: Mapping[str, Any]) -> str:
    """One of pydantic's errors, in words that do not repeat the value."""
    name = ".".join(part for part in fault["loc"] if isinstance(part, str))
    if fault["type"] == "extra_forbidden":
        known = [Settings.public_name(field) for field in Settings.model_fields]
        return f"Unknown setting {name!r}.{nearest(name, known)}"
    if fault["type"] == "value_error" and not name:  # It is about several settings together.
        return str(fault["ctx"]["error"])
    if fault["type"] == "value_error":
        return f"Setting {name}: {fault['ctx']['error']}"
    return f"Setting {name}: {fault['msg'].lower()}."
