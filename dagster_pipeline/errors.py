"""The two ways in which a run can fail with something to say, and the words for saying it."""

import difflib
from pathlib import Path


class InputError(Exception):
    """The source or the settings are wrong. The message names the cause and the remedy."""


class RunError(Exception):
    """The input was acceptable, but the run could not finish."""


def nearest(name: str, known: list[str]) -> str:
    """A sentence that offers the most similar known name, or nothing."""
    by_folded = {option.casefold(): option for option in known}
    close = difflib.get_close_matches(name.casefold(), by_folded, n=1)
    return f" Did you mean {by_folded[close[0]]!r}?" if close else ""


def is_disk_full(error: BaseException) -> bool:
    """Python, DuckDB, SQLite and dbt each have their own exception for it, but share the words."""
    signs = ("No space left on device", "Disk quota exceeded", "disk is full", "not enough space")
    return any(sign in str(error) for sign in signs)


def explained(error: BaseException, folder: Path) -> InputError | RunError | None:
    """The error in words that a user can act on, or None if it is a fault of statusflow's own."""
    if is_disk_full(error):
        place = getattr(error, "filename", None) or folder
        return RunError(
            f"The disk is full, writing to {place}. The results and the history are whole. "
            "Free some room, or choose another --out."
        )
    if isinstance(error, MemoryError) or "Out of Memory Error" in str(error):
        return RunError(
            "The run ran out of memory. Raise --memory-gb if the machine has more, and lower it "
            "if the machine has less. Or read fewer rows or columns."
        )
    if isinstance(error, InputError | RunError):
        return error
    if isinstance(error, OSError) and error.filename:
        return RunError(f"{error.filename}: {error.strerror}.")
    return None
