"""The questions that the history asks of a log's loaded rows, in SQL that both engines read."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from dagster_pipeline.storage.connections import Query

# Spark would hand a timestamp over in the machine's zone.
_TIME = "cast(event_at as string)"
_LARGEST_HASH = 2**63 - 1
_SPARE_FACTOR = 100  # A sample is full even if nearly all rows have no date.


class Row(NamedTuple):
    """As much of a row as tells one log from another. The status is in lower case."""

    object_id: str
    status: str
    event_at: datetime


@dataclass(frozen=True)
class LoadedRows:
    """`relation` has `count` rows. Those with an id, a status and a past time are dated."""

    query: Query
    relation: str
    count: int
    clock: datetime

    @property
    def _dated(self) -> str:
        return (
            f"from {self.relation} where object_id is not null and status is not null "
            f"and event_at between timestamp '1900-01-01' and timestamp '{self.clock}'"
        )

    def period(self) -> tuple[datetime, datetime] | None:
        """The times of the first and last dated rows, if there are any."""
        [(first, last)] = self.query(
            f"select cast(min(event_at) as string), cast(max(event_at) as string) {self._dated}"
        )
        return (datetime.fromisoformat(first), datetime.fromisoformat(last)) if first else None

    def count_until(self, moment: datetime) -> int:
        """The dated rows at or before this moment."""
        until = f"{self._dated} and event_at <= timestamp '{moment}'"
        [(count,)] = self.query(f"select count(*) {until}")
        return count

    def count_after(self, moment: datetime) -> int:
        """The rows after this moment, dated or not."""
        later = f"from {self.relation} where event_at > timestamp '{moment}'"
        [(count,)] = self.query(f"select count(*) {later}")
        return count

    def moments_among(self, moments: Collection[datetime]) -> set[datetime]:
        """Those of these moments at which the log has a dated row."""
        listed = ", ".join(f"timestamp '{moment}'" for moment in moments)
        rows = self.query(f"select distinct {_TIME} {self._dated} and event_at in ({listed})")
        return {datetime.fromisoformat(text) for (text,) in rows}

    def statuses(self) -> set[str]:
        """The statuses of the dated rows, in lower case."""
        return {name for (name,) in self.query(f"select distinct lower(status) {self._dated}")}

    def sample(self, size: int) -> list[Row]:
        """Dated rows drawn at random, the same ones each time."""
        # Hashes are even, so a bound that lets enough through spares reading the others' texts.
        bound = min(_LARGEST_HASH, _LARGEST_HASH * _SPARE_FACTOR * size // self.count)
        return self._rows(f"and row_hash <= {bound} order by row_hash limit {size}")

    def of_objects(self, ids: Collection[str]) -> list[Row]:
        """All dated rows of these objects."""
        # The engines quote text in different ways, and hexadecimal needs no quoting.
        listed = ", ".join(f"'{object_id.encode().hex().upper()}'" for object_id in ids)
        return self._rows(f"and hex(object_id) in ({listed})")

    def _rows(self, choice: str) -> list[Row]:
        rows = self.query(f"select object_id, lower(status), {_TIME} {self._dated} {choice}")
        return [Row(name, status, datetime.fromisoformat(text)) for name, status, text in rows]
