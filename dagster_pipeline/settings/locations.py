"""Telling a path from an address, and keeping passwords out of both.

Whatever is accepted here may be shown and stored. So no message here repeats the value.
"""

import re
from fnmatch import fnmatch
from pathlib import Path
from urllib.parse import unquote

POSTGRES_SCHEMES = ("postgresql://", "postgres://")
CLUSTER_SCHEMES = ("hdfs://", "s3a://", "gs://", "abfss://")  # Read by Spark alone.

# Spark's own rule for what to hide in its logs, with ODBC's word for a password.
SECRET_NAME = re.compile(r"secret|password|token|access[.]?key|pwd", re.IGNORECASE)
_SECRET_PAIR = re.compile(rf"(?:{SECRET_NAME.pattern})\s*=", re.IGNORECASE)
# Narrower, for settings in which `token=A` may be a filter on a column.
_PASSWORD_PAIR = re.compile(r"[\s?&;](password|pwd)=", re.IGNORECASE)
_PASSWORD_IN_URL = re.compile(r"://[^/@]*:.*@", re.DOTALL)
# `jdbc:...`, `ann:secret@host` and `host=... user=...`. One letter and a colon is a Windows drive.
_CONNECTION_STRING = re.compile(r"[^/\\:]{2,}:|\s*\w+( \w+)?\s*=")
_NO_PASSWORD = "leave the password out of the address, and set PGPASSWORD instead."
_NO_ADDRESS = (
    "this is neither a path nor an address such as postgresql://user@host/database. "
    "A password goes in PGPASSWORD."
)


def location(value: object, folder: Path = Path()) -> str:
    """An absolute path or pattern, or the address of a database or a cluster's files."""
    if isinstance(value, str) and value.startswith(POSTGRES_SCHEMES):
        _check_postgres_address(value)
        return value
    if isinstance(value, str) and value.startswith(CLUSTER_SCHEMES):
        if has_password(value):
            raise ValueError("leave the credentials out of the address, and give them to Spark.")
        return value
    if _is_address(value, folder):
        raise ValueError(_NO_ADDRESS)
    return str(plain_path(value, folder))


def plain_path(value: object, folder: Path = Path()) -> Path:
    """An absolute path on this machine. A relative one starts from `folder`."""
    if not isinstance(value, str | Path) or "\0" in str(value) or _is_address(value, folder):
        raise ValueError("give the path of a file or folder on this machine.")
    try:
        return (folder / Path(value).expanduser()).absolute()
    except RuntimeError:
        raise ValueError("the home folder after ~ is not known.") from None


def has_password(address: str) -> bool:
    """Whether it holds `user:secret@host` or a pair such as `token=...`."""
    text = unquote(address)
    return bool(_PASSWORD_IN_URL.search(text) or _SECRET_PAIR.search(text))


def check_holds_no_address(value: object) -> None:
    """For a name or a list of names, where an address with its password was put by mistake."""
    if isinstance(value, str):
        if _PASSWORD_IN_URL.search(value) or _PASSWORD_PAIR.search(value):
            raise ValueError("this takes no address or password.")
    elif isinstance(value, dict):
        check_holds_no_address(list(value.items()))
    elif isinstance(value, list | tuple):
        for item in value:
            check_holds_no_address(item)


def _is_address(value: object, folder: Path) -> bool:
    if not isinstance(value, str | Path):
        return False
    text = str(value)
    if "://" in text or _SECRET_PAIR.search(text):
        return True
    if not _CONNECTION_STRING.match(text):
        return False
    # A name or pattern such as `region=*/` is a path after all, if something here goes by it.
    first_name = re.split(r"[/\\]", text)[0]
    return not any(
        entry.name == first_name or fnmatch(entry.name, first_name) for entry in folder.glob("*")
    )


def _check_postgres_address(address: str) -> None:
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:
        parts = {name: str(value) for name, value in conninfo_to_dict(address).items()}
    except (ProgrammingError, UnicodeError):
        parts = None  # The driver's message quotes the address, so it is not even chained.
    if parts is None:
        raise ValueError(_NO_ADDRESS)
    if any(SECRET_NAME.search(name) or name.startswith("scram_") for name in parts):
        raise ValueError(_NO_PASSWORD)
    # An unescaped @ or / makes the driver take pieces of a password for the host, port or database.
    is_misread = (
        not re.fullmatch(r"[\d,]*", parts.get("port", ""))
        or ":" in parts.get("user", "")
        or any("@" in parts.get(name, "") for name in ("host", "dbname"))
        or any(_SECRET_PAIR.search(value) for value in parts.values())
    )
    if is_misread:
        raise ValueError(f"{_NO_PASSWORD} Write an @ in the user's name as %40.")
