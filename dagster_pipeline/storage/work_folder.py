"""The hidden folder of work files inside the output folder."""

import pickle
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import filelock

from dagster_pipeline.errors import InputError, RunError, is_disk_full
from dagster_pipeline.settings.declaration import Use
from dagster_pipeline.settings.loading import to_yaml
from dagster_pipeline.settings.locations import SECRET_NAME, has_password
from dagster_pipeline.settings.model import WORK_FOLDER, Settings

_REMEMBERED = "settings.yml"
_LOCK = "run.lock"
_LOCK_SECONDS = 1  # `is_running` holds it for an instant.
# For the group and for others: the right to read a file, and all their rights to a folder.
_AUDIENCES = ((stat.S_IRGRP, stat.S_IRWXG), (stat.S_IROTH, stat.S_IRWXO))


def make_work_folder(settings: Settings) -> None:
    """Make the output folder and the work folder in it, or say why that cannot be done."""
    if "?" in str(settings.out):  # DuckDB takes what follows it for options.
        raise InputError(f"DuckDB cannot write under {settings.out}. Choose an --out without '?'.")
    try:
        settings.work_folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        if is_disk_full(error):
            raise
        raise InputError(f"Cannot write to {settings.out}: {error.strerror}.") from None
    _close_like_the_results(settings)


def _close_like_the_results(settings: Settings) -> None:
    """The work files hold the same data, so whoever may not read a result may not read them."""
    results = (settings.published_database, settings.history_database, settings.report)
    mode = stat.S_IMODE(settings.work_folder.stat().st_mode)
    for result in filter(Path.exists, results):
        for may_read, rights in _AUDIENCES:
            if not result.stat().st_mode & may_read:
                mode &= ~rights
    with suppress(PermissionError):  # The folder is another user's.
        settings.work_folder.chmod(mode)


@contextmanager
def running(settings: Settings) -> Iterator[None]:
    """Hold the output folder. The system lets go of it when the process dies."""
    lock = filelock.FileLock(settings.work_folder / _LOCK)
    try:
        lock.acquire(timeout=_LOCK_SECONDS)
    except filelock.Timeout:
        raise RunError(f"Another run is writing to {settings.out}. Try again after it.") from None
    try:
        yield
    finally:
        lock.release()


def is_running(work_folder: Path) -> bool:
    """Whether a live run holds the folder."""
    try:
        with filelock.FileLock(work_folder / _LOCK, blocking=False):
            return False
    except filelock.Timeout:
        return True


def remember(settings: Settings) -> None:
    """Keep the settings of the last good run, for `statusflow ui`.

    Secrets are left out, and so are confirmations, which were given for one run.
    """
    options = {
        name: value
        for name, value in settings.spark_options.items()
        if not (SECRET_NAME.search(name) or has_password(value))
    }
    query = None if has_password(settings.query or "") else settings.query
    confirmations = dict.fromkeys(Settings.fields_for(Use.ONE_RUN), False)
    kept = settings.model_copy(update={"spark_options": options, "query": query, **confirmations})
    remembered(settings.out).write_text(to_yaml(kept), encoding="utf-8")


def remembered(out: Path) -> Path:
    """The file that `remember` writes for an output folder."""
    return out / WORK_FOLDER / _REMEMBERED


def keep_models(settings: Settings, name: str, models: Mapping[str, Any]) -> None:
    """Hand fitted models on to the run's later steps."""
    with (settings.work_folder / f"{name}.pickle").open("wb") as file:
        pickle.dump(models, file)


def kept_models(settings: Settings, name: str) -> Mapping[str, Any]:
    """The models that an earlier step of this run, or of the last, has kept."""
    with (settings.work_folder / f"{name}.pickle").open("rb") as file:
        return pickle.load(file)
