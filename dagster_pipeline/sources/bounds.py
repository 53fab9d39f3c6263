"""How large the parts of a source may be, and reading files within that."""

import gzip
import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

from dagster_pipeline.errors import InputError

LONGEST_ROW = 16_000_000  # Characters.
LONGEST_JSON = 500_000_000
MOST_COLUMNS = 5000
DEEPEST_JSON = 100
LARGEST_WEIGHT = 1e18
# Real logs pack 5 to 50 times. Only one byte repeated over and over comes near gzip's 1,000.
MOST_EXPANSION = 500
_HARMLESS_BYTES = 4_000_000
_LARGEST_WORKBOOK = 2_000_000_000  # Unpacked. A full sheet of 30 columns is about 1.2 GB.


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """The file's bytes, unpacked if it is gzipped."""
    with path.open("rb") as file:
        yield io.BufferedReader(_Unpacked(file, path)) if path.suffix.lower() == ".gz" else file


class _Unpacked(io.RawIOBase):
    def __init__(self, packed: IO[bytes], path: Path) -> None:
        self.packed, self.path = packed, path
        self.unpacked = gzip.GzipFile(fileobj=packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        _check_expansion(self.path, self.packed.tell(), self.unpacked.tell())
        return self.unpacked.readinto(buffer)


def _check_expansion(path: Path, packed_size: int, size: int) -> None:
    if size > max(_HARMLESS_BYTES, MOST_EXPANSION * packed_size):
        raise InputError(
            f"{path} unpacks to over {MOST_EXPANSION} times its size, which no real log does."
        )


def check_workbook(path: Path) -> None:
    """A workbook is read into memory whole. Most are zip files, which say how large they are."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        size = sum(part.file_size for part in archive.infolist())
    _check_expansion(path, path.stat().st_size, size)
    if size > _LARGEST_WORKBOOK:
        raise InputError(f"{path} unpacks to over 2 GB. Save the sheet as CSV, which streams.")


def check_width(name: str, column_count: int) -> None:
    if column_count > MOST_COLUMNS:
        raise InputError(
            f"{name} has more than {MOST_COLUMNS:,} columns. Export only those that you need."
        )


class Lines:
    """A text's lines. Call `start_row` between rows, since a row can be many lines long."""

    def __init__(self, text: IO[str], path: Path) -> None:
        self.text, self.path = text, path
        self.row_length = 0

    def start_row(self) -> None:
        self.row_length = 0

    def __iter__(self) -> Iterator[str]:
        for number, line in enumerate(iter(partial(self.text.readline, LONGEST_ROW + 1), ""), 1):
            self.row_length += len(line)
            if self.row_length > LONGEST_ROW:
                raise InputError(
                    f"{self.path}, line {number:,}: a row is longer than {LONGEST_ROW:,} "
                    "characters. Is a quote not closed, or is this not a file of rows?"
                )
            yield line
