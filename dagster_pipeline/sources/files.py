"""Which files a source's paths, folders and patterns stand for."""

import glob
from pathlib import Path

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.formats.containers import Container, container_of
from dagster_pipeline.storage.own_files import is_own_file

_CLUTTER_PREFIXES = (".", "~$", "__")  # Spark, Office and macOS leave such files beside the data.


def source_files(settings: Settings) -> list[Path]:
    """The files that the source names, in order of their names within each folder or pattern.

    statusflow's own files are passed over, unless one of them is the whole source. So are the
    schema and the lookup, unless they are named outright.
    """
    if len(settings.source) == 1 and Path(settings.source[0]).is_file():
        return [Path(settings.source[0])]
    side_files = {settings.schema_file, settings.lookup}
    files: list[Path] = []
    for pattern in settings.source:
        path = Path(pattern)
        matches = _matching_files(pattern)
        if not matches and not path.is_dir():
            raise InputError(f"{path} does not exist.")
        # A shell that expands `data/**/*` also names the folders, such as that of the results.
        if not matches and not any(Path(other).is_file() for other in settings.source):
            raise InputError(f"{path} holds no file of rows.")
        files += [
            file
            for file in sorted(matches)
            if (file == path or file not in side_files) and not is_own_file(file, settings)
        ]
    if not files:
        raise InputError(
            f"{settings.source[0]} holds no file of rows, other than statusflow's own."
        )
    return list(dict.fromkeys(files))


def _matching_files(pattern: str) -> list[Path]:
    path = Path(pattern)
    if not path.exists():
        matches = map(Path, glob.glob(pattern, recursive=True))  # noqa: PTH207
        return [file for file in matches if file.is_file()]
    if not path.is_dir():
        return [path]
    return [
        file
        for file in path.rglob("*")
        if container_of(file) not in (None, Container.DATABASE)
        and file.is_file()
        and not any(part.startswith(_CLUTTER_PREFIXES) for part in file.relative_to(path).parts)
    ]
