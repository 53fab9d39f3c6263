"""What the history knows of a source, apart from its rows."""

import hashlib
import json
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path

from duckdb import DuckDBPyConnection

from dagster_pipeline.settings.model import Settings
from dagster_pipeline.storage.spellings import column_key


@dataclass(frozen=True)
class Source:
    """A row of history.sources.

    `location` is where it was read, and `reading` is how: the shape, key columns and filter, as
    JSON. `dated_row_count` rows of a log were dated `latest_at` or earlier.
    """

    source_key: str
    name: str
    location: str
    reading: str
    header: list[str]
    modified_at: datetime | None
    read_at: datetime
    latest_at: datetime | None = None
    dated_row_count: int = 0

    @property
    def is_live(self) -> bool:
        """Whether it is a table of current statuses, whose changes the history records."""
        return json.loads(self.reading)["shape"] == "current"

    @property
    def filter(self) -> str:
        """The filter, as the flags that make it."""
        where = json.loads(self.reading)["where"]
        flags = [f"--where {column}={value}" for column in where for value in where[column]]
        return " ".join(flags) or "no filter"


def describe(
    settings: Settings, header: list[str], files: list[Path], *, key: str, clock: datetime
) -> Source:
    """The source that this run reads, under a key that no earlier source has."""
    reading = {
        "shape": settings.shape,
        "columns": key_columns(settings),
        "where": {
            column_key(column): sorted({value.strip().lower() for value in values})
            for column, values in settings.where.items()
        },
    }
    # A query can hold anything, even a password.
    query = settings.query and hashlib.sha256(settings.query.encode()).hexdigest()
    changes = [datetime.fromtimestamp(file.stat().st_mtime, UTC) for file in files]
    return Source(
        source_key=key,
        name=settings.source_name,
        location=json.dumps([settings.source, settings.table, query]),
        reading=json.dumps(reading, sort_keys=True),
        header=sorted({column_key(name) for name in header}),
        modified_at=max(changes).replace(tzinfo=None) if changes else None,
        read_at=clock,
    )


def key_columns(settings: Settings) -> dict[str, str]:
    """The columns that identify an object and give its status, whatever their spelling."""
    return {role: column_key(getattr(settings, role) or "") for role in ("id", "status", "process")}


def known_sources(connection: DuckDBPyConnection) -> list[Source]:
    """The most recently read comes first."""
    rows = connection.execute("from history.sources order by read_at desc").fetchall()
    return [Source(*row) for row in rows]


def save(connection: DuckDBPyConnection, source: Source) -> None:
    """Put the source into the working copy, in place of what was known under its key."""
    values = list(asdict(source).values())
    connection.execute("delete from history.sources where source_key = ?", [source.source_key])
    connection.execute(
        f"insert into history.sources values ({', '.join('?' * len(values))})", values
    )
