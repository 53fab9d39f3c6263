"""Keeping what dbt makes of the project in the user's cache folder, for later runs.

It holds nothing of the user's data, and is safe to delete.
"""

import hashlib
import os
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

import platformdirs

PROJECT_FOLDER = Path(__file__).resolve().parents[2] / "dbt_project"
_LIBRARIES = ("dbt-core", "dbt-duckdb", "dagster", "dagster-dbt")
_MOST_FILES = 100  # Of about 1 MB each. Those used longest ago go first.

Value = TypeVar("Value")


def cached(key: str, make: Callable[[], Value]) -> Value:
    """What `make` gave for this key and this version of the project. It is called if need be."""
    name = hashlib.sha256(f"{_project_digest()} {key}".encode()).hexdigest()
    file = platformdirs.user_cache_path("statusflow") / f"{name}.pickle"
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        value = pickle.loads(file.read_bytes())
        with suppress(OSError):
            file.touch()
        return value
    value = make()
    with suppress(OSError):  # With nowhere to keep it, each run makes it.
        _store(file, pickle.dumps(value))
    return value


def _store(file: Path, content: bytes) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    partial = file.with_suffix(f".{os.getpid()}")
    partial.write_bytes(content)
    partial.replace(file)
    by_use = sorted(file.parent.iterdir(), key=lambda other: other.stat().st_mtime)
    for old in by_use[:-_MOST_FILES]:
        old.unlink()


@cache
def _project_digest() -> str:
    """Changes with the libraries, the project, and the code that calls dbt."""
    digest = hashlib.sha256(" ".join(map(version, _LIBRARIES)).encode())
    for module in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(module.read_bytes())
    files = [*PROJECT_FOLDER.glob("*.yml")]
    for folder in ("macros", "models", "snapshots", "tests"):
        files += (PROJECT_FOLDER / folder).rglob("*.*")
    for file in sorted(files):
        digest.update(file.relative_to(PROJECT_FOLDER).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()
