"""What the sentences are written from."""

from typing import Any

from dagster_pipeline.report.queries import Tables, reporting_zone

Row = dict[str, Any]


class ProcessTables:
    """One process's rows of the published tables, and the counts that several topics need.

    An open object is either stuck or active.
    """

    def __init__(self, connection: Tables, process: str, *, is_selection: bool = False) -> None:
        self.is_selection = is_selection
        self._connection = connection
        self._process = process
        self.statuses = self.rows("from rpt_statuses where process = $process order by status")
        run = connection.execute("select shape, coalesce(weight_name, 'weight') from rpt_runs")
        [(self.shape, self.weight_name)] = run.fetchall()
        self.zone = reporting_zone(connection)
        self.open_count = sum(status["open_count"] for status in self.statuses)
        self.stuck_count = sum(status["stuck_count"] for status in self.statuses)
        self.active_count = self.open_count - self.stuck_count
        self.has_ending = any(status["is_terminal"] for status in self.statuses)

    @property
    def lacks_arrivals(self) -> bool:
        """Whether the source seems to lack the newest objects."""
        query = "from rpt_notes where process = $process and topic = 'arrivals_missing'"
        return bool(self.rows(query))

    def rows(self, query: str) -> list[Row]:
        """The rows of a query that filters on `$process`."""
        result = self._connection.execute(query, {"process": self._process})
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def totals(self, columns: str, table: str) -> tuple[Any, ...]:
        """The one row of some SQL aggregates over this process's part of a table or a join."""
        query = f"select {columns} from {table} where process = ?"
        return self._connection.execute(query, [self._process]).fetchall()[0]
