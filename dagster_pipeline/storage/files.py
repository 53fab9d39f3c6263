"""Replacing several files together, without harm to whoever else uses them."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError, RunError
from dagster_pipeline.storage.connections import attach, connect, log_of, remove_database
from dagster_pipeline.storage.quoting import literal

_PATIENCE_SECONDS = 10
_RETRY_SECONDS = 0.2
_OWNER_ONLY = 0o600


class Drafts:
    """New versions of files, each written beside its target until `commit` renames them all.

    So no reader sees half of one, and a failure before the commit changes nothing.
    """

    def __init__(self) -> None:
        self._drafts: dict[Path, Path] = {}
        self._locks = ExitStack()
        self._watched: dict[Path, list[tuple[int, int]]] = {}

    def __enter__(self) -> "Drafts":
        return self

    def __exit__(self, *error: object) -> None:
        self._locks.close()
        for draft in self._drafts.values():
            remove_database(draft)

    def file(self, target: Path) -> Path:
        """Where to write the new version. A link stays, and the file behind it is replaced."""
        target = target.resolve()
        draft = self._drafts[target] = target.with_name(f".{target.name}.draft")
        remove_database(draft)  # A killed run may have left one.
        if target.exists():
            # Changes nothing, but fails on Windows wherever the commit would.
            _rename(target, target)
            draft.touch(_OWNER_ONLY)
        return draft

    def watch(self, target: Path) -> None:
        """Have `database` refuse to replace a DuckDB file if it changes from now on."""
        self._watched.setdefault(target.resolve(), _stamps(target.resolve()))

    @contextmanager
    def database(
        self, connection: DuckDBPyConnection, target: Path, start_from: Path | None = None
    ) -> Iterator[Path]:
        """Attach a copy of a DuckDB file as `draft`, or else `start_from`, which must be closed.

        Nobody can write to the file until the commit.
        """
        self.watch(target)
        draft, target = self.file(target), target.resolve()
        if start_from:
            # As any draft, it is private until it has its target's permissions.
            if target.exists():
                with suppress(PermissionError):  # Some network drives have none to set.
                    start_from.chmod(_OWNER_ONLY)
            _link_or_copy(start_from, draft)
        elif target.exists():
            shutil.copyfile(target, draft)
            with suppress(FileNotFoundError):
                shutil.copyfile(log_of(target), log_of(draft))
        if target.exists():
            # Not before the copy: closing a file gives up all of this process's locks on it.
            self._locks.enter_context(reading(self._locks.enter_context(connect()), target))
            if _stamps(target) != self._watched[target]:
                raise _in_use(target)
        attach(connection, draft, "draft")
        try:
            yield draft
            connection.execute("checkpoint draft")
        finally:
            with suppress(duckdb.Error):  # After a full disk, this would only hide the cause.
                connection.execute("detach draft")

    def finish(self) -> None:
        """Do all that can still fail for lack of room or rights."""
        for target, draft in self._drafts.items():
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            if target.exists():
                _copy_permissions(target, draft)

    def commit(self) -> None:
        """Rename the drafts into place, in the order in which they were begun."""
        self._locks.close()  # Windows cannot replace a file that is open.
        for target, draft in self._drafts.items():
            log_of(target).unlink(missing_ok=True)
            _rename(draft, target)


@contextmanager
def reading(connection: DuckDBPyConnection, path: Path) -> Iterator[None]:
    """Attach a DuckDB file as `previous`. Its lock lets other readers in, and keeps writers out."""
    try:
        connection.execute(f"attach {literal(path.resolve())} as previous (type duckdb, read_only)")
    except duckdb.Error as error:
        if is_lock_conflict(error):
            raise _in_use(path) from None
        raise
    try:
        yield
    finally:
        with suppress(duckdb.Error):
            connection.execute("detach previous")


def is_lock_conflict(error: duckdb.Error) -> bool:
    """DuckDB has other words for it between processes, within one, and on Windows."""
    signs = ("Could not set lock", "Unique file handle conflict", "already open in")
    return any(sign in str(error) for sign in signs)


def check_target(target: Path) -> None:
    """Refuse a path that no file can be renamed to."""
    if target.is_symlink() and not target.exists():
        raise InputError(
            f"{target} is a link to {target.readlink()}, which is not there. Mend or remove the link."
        )
    if target.exists() and not target.is_file():
        raise InputError(f"{target} is in the way, and is not a file. Move it.")
    folder = next(parent for parent in target.resolve().parents if parent.exists())
    if not folder.is_dir():
        raise InputError(f"Cannot write {target}: {folder} is not a folder.")
    if not os.access(folder, os.W_OK | os.X_OK):
        raise InputError(f"Cannot write to the folder {folder}.")


def _in_use(path: Path) -> RunError:
    return RunError(
        f"{path} is open for writing elsewhere, and replacing it would lose that program's "
        "changes. Close it there, or open it read-only, and run again."
    )


def _link_or_copy(file: Path, draft: Path) -> None:
    draft.unlink(missing_ok=True)
    try:
        draft.hardlink_to(file)
    except OSError:  # The two are on different disks, or the disk has no links.
        draft.touch(file.stat().st_mode)
        shutil.copyfile(file, draft)


def _stamps(database: Path) -> list[tuple[int, int]]:
    files = [path.stat() for path in (database, log_of(database)) if path.exists()]
    return [(file.st_size, file.st_mtime_ns) for file in files]


def _copy_permissions(target: Path, draft: Path) -> None:
    if hasattr(os, "chown"):
        old = target.stat()
        for owner in (-1, old.st_uid):  # Anyone may keep the group; only root, the owner too.
            with suppress(OSError):
                os.chown(draft, owner, old.st_gid)
    with suppress(PermissionError):  # Some network drives have no permissions to set.
        shutil.copystat(target, draft)  # Unlike copymode, this keeps access control lists.
        os.utime(draft)


def _rename(path: Path, target: Path) -> None:
    """On Windows any program that has the target open prevents this, if only for a moment."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            path.replace(target)
            return
        except PermissionError:
            if time.monotonic() > deadline:
                raise RunError(
                    f"{target} cannot be replaced. Close the program that has it open, or check "
                    "its permissions."
                ) from None
            time.sleep(_RETRY_SECONDS)
