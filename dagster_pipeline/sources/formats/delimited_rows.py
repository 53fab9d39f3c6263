"""The rows of a delimited file, for DuckDB's CSV reader.

That reader is quick, but passes over empty lines, loses the rows after an unclosed quote, and stops
at a ragged row. So it is given only regular text: rows of the header's width, plainly quoted. A
regular expression proves most pieces of a file to be such, and the standard library's parser
rewrites the others.
"""

import csv
import glob
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError, RunError
from dagster_pipeline.sources.formats.stray_quotes import are_joined_rows
from dagster_pipeline.sources.formats.streams import Lines, open_text
from dagster_pipeline.sources.formats.table import Batch
from dagster_pipeline.sources.formats.text_rows import has_text_in
from dagster_pipeline.sources.limits import LONGEST_ROW
from dagster_pipeline.storage.quoting import literal

_PIECE_CHARACTERS = 500_000  # One irregular row sends this much through Python.
# Pieces are gathered in a temporary file. The first is small, since often no more is asked for.
_FIRST_BATCH_BYTES = 2_000_000
_BATCH_BYTES = 64_000_000
_BYTES_PER_THREAD = 4_000_000
_MOST_PARALLEL_COLUMNS = 500  # Each thread holds thousands of cells of every column.
_ROWS_PER_THREAD = 122_880  # One row group of DuckDB's.
_NO_ROWS = pa.schema({"row_number": pa.int64()}).empty_table()


@dataclass(frozen=True)
class _Piece:
    """Whole rows as regular text, and the numbers of those that had more fields than the header."""

    text: bytes
    row_count: int
    overfull_rows: Sequence[int] = ()
    has_line_break_in_cell: bool = False


@dataclass(frozen=True)
class DelimitedRows:
    """What is known of a file once its header has been found.

    Attributes:
        rows_above: The header, and the rows before it.
        width: How many columns the header has.
        not_rows: The stripped cells of lines that count as empty, such as a row of totals.
    """

    path: Path
    encoding: str
    separator: str
    rows_above: int
    width: int
    not_rows: Sequence[list[str]]

    def scan(self, connection: DuckDBPyConnection) -> Iterator[str]:
        """A query for each batch. Rows with nothing in them are numbered, and then passed over."""
        cells = [f"c{index}" for index in range(self.width)]
        first_number, batch = self.rows_above + 1, Batch(connection, _NO_ROWS)
        for pieces in self._batches():
            rows = self._read(connection, pieces, cells)
            numbers = pa.arange(first_number, first_number + len(rows))
            overfull = pa.array([n for piece in pieces for n in piece.overfull_rows], pa.int64())
            batch.rows = rows.add_column(0, "row_number", numbers).add_column(
                1, "has_extra_fields", pc.is_in(numbers, overfull)
            )
            first_number += len(rows)
            yield f"""
                select * from batch
                where case
                    when c0 between '!' and '~' then true
                    else has_extra_fields or {has_text_in(f"[{', '.join(cells)}]")}
                end
            """
        batch.rows = _NO_ROWS

    def _read(
        self, connection: DuckDBPyConnection, pieces: Sequence[_Piece], cells: list[str]
    ) -> pa.Table:
        """The pieces' rows in their order, which DuckDB can read in parallel but not number so."""
        longest = max(_BYTES_PER_THREAD, *(len(piece.text) + 1 for piece in pieces))
        has_line_breaks = any(piece.has_line_break_in_cell for piece in pieces)
        is_parallel = self.width <= _MOST_PARALLEL_COLUMNS and not has_line_breaks
        with TemporaryDirectory(prefix="statusflow-") as folder:
            file = Path(folder, "rows.csv")
            with file.open("wb") as text:
                # DuckDB would drop a byte order mark from the first cell of a file.
                text.writelines([b"header\n", *(piece.text for piece in pieces)])
            rows = connection.sql(f"""
                from read_csv(
                    {literal(glob.escape(str(file)))}, columns = {dict.fromkeys(cells, "varchar")},
                    delim = {literal(self.separator)}, quote = '"', escape = '"', new_line = '\\n',
                    skip = 1, header = false, auto_detect = false, hive_partitioning = false,
                    force_not_null = {cells}, max_line_size = {longest}, buffer_size = {longest},
                    parallel = {is_parallel}
                )
            """).to_arrow_table(_ROWS_PER_THREAD)
        if len(rows) != sum(piece.row_count for piece in pieces):
            raise RunError(f"DuckDB has misread the rows of {self.path}. Save it as Parquet.")
        return rows

    def _batches(self) -> Iterator[list[_Piece]]:
        batch, room = [], _FIRST_BATCH_BYTES
        for piece in self._pieces():
            batch.append(piece)
            room -= len(piece.text)
            if room <= 0:
                yield batch
                batch, room = [], _BATCH_BYTES
        if batch:
            yield batch

    def _pieces(self) -> Iterator[_Piece]:
        with open_text(self.path, self.encoding) as text:
            lines = Lines(text, self.path)
            # Titles are free text, so only what follows the header is held to the quoting rules.
            above = csv.reader(lines, delimiter=self.separator, skipinitialspace=True)
            list(islice(above, self.rows_above))
            number = self.rows_above + 1
            while ahead := text.read(_PIECE_CHARACTERS) + text.readline(LONGEST_ROW + 1):
                if piece := self._as_it_stands(ahead):
                    lines.count += piece.row_count
                    number += piece.row_count
                    yield piece
                else:
                    lines.put_back(ahead)
                while lines.has_put_back():
                    piece = self._rewritten(lines, number)
                    number += piece.row_count
                    yield piece

    def _as_it_stands(self, ahead: str) -> _Piece | None:
        """The text as a piece, if it is regular."""
        if len(ahead) > LONGEST_ROW or any(max(cells, key=len) in ahead for cells in self.not_rows):
            return None
        text = (ahead.replace("\r\n", "\n") if "\r" in ahead else ahead).encode()
        if not pc.match_substring_regex(pa.scalar(text), self._regular_pattern).as_py():
            return None
        return _Piece(text, text.count(b"\n"))

    @cached_property
    def _regular_pattern(self) -> str:
        """For lines that both parsers read alike. It is RE2's, which takes linear time."""
        separator = re.escape(self.separator)
        field = rf'(?:[^ "{separator}\r\n][^"{separator}\r\n]*|(?:"[^"\r\n]*")*)'
        return rf"\A(?:{separator.join([field] * self.width)}\n)*\z"

    def _rewritten(self, lines: Lines, first_number: int) -> _Piece:
        """The rows that start in the lines that were put back, each filled or cut to width."""
        text = io.StringIO()
        writer = csv.writer(
            text, delimiter=self.separator, lineterminator="\n", quoting=csv.QUOTE_ALL
        )
        row_count, overfull_rows = 0, []
        for row in self._rows_ahead(lines):
            if self.not_rows and [cell.strip() for cell in row] in self.not_rows:
                row = []
            if "".join(row[self.width :]).strip():
                overfull_rows.append(first_number + row_count)
            writer.writerow(row[: self.width] + [""] * (self.width - len(row)))
            row_count += 1
            if text.tell() > _BYTES_PER_THREAD:  # Filling short rows can make a piece far longer.
                break
        regular = text.getvalue().encode()
        has_line_break = regular.count(b"\n") > row_count or b"\r" in regular
        return _Piece(regular, row_count, overfull_rows, has_line_break)

    def _rows_ahead(self, lines: Lines) -> Iterator[list[str]]:
        rows = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
        while lines.has_put_back():
            lines.start_row()
            line_number = lines.count + 1
            try:
                row = next(rows)
            except csv.Error as error:
                raise InputError(
                    f"{self.path}, line {line_number}: a quote is not closed where its field ends "
                    f'({error}). Close it, or write a quote inside a field as "".'
                ) from None
            if lines.count > line_number and are_joined_rows(row, self.separator, self.width):
                raise InputError(
                    f"{self.path}, line {line_number}: a quote is not closed until line "
                    f"{lines.count}, so the rows between them would be read as one field. Close "
                    'it, or write a quote inside a field as "".'
                )
            yield row
