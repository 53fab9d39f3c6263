"""A file's bytes, text and lines, unpacked and kept within the limits."""

import csv
import gzip
import io
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TextIO

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.limits import HARMLESS_BYTES, LONGEST_ROW, MOST_EXPANSION


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """The file's bytes, unpacked if it is gzipped."""
    with path.open("rb") as file:
        yield io.BufferedReader(_Unpacked(file, path)) if path.suffix.lower() == ".gz" else file


@contextmanager
def open_text(path: Path, encoding: str) -> Iterator[TextIO]:
    """The file's text, with its line ends as they are. A fault in reading it names the file."""
    codec = "utf-8-sig" if encoding == "utf-8" else encoding  # Drops a byte order mark.
    try:
        with open_bytes(path) as file, io.TextIOWrapper(file, codec, newline="") as text:
            yield text
    except UnicodeError:
        raise not_text(path, encoding) from None
    except (OSError, EOFError, zlib.error, csv.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {path}: {reason}.") from None


def not_text(path: Path, encoding: str) -> InputError:
    """The refusal of a file that is binary, or in another encoding."""
    return InputError(
        f"{path} is not {encoding} text. If it is text, name its encoding "
        "with --encoding (Excel writes cp1252 for CSV and utf-16 for Unicode text)."
    )


def check_expansion(path: Path, packed_bytes: int, unpacked_bytes: int) -> None:
    """Refuse a small file that would unpack to fill the memory or the disk."""
    if unpacked_bytes > max(HARMLESS_BYTES, MOST_EXPANSION * packed_bytes):
        raise InputError(
            f"{path} unpacks to over {MOST_EXPANSION} times its size, which no real log does."
        )


class Lines:
    """A text's lines, of which no row may take more than `LONGEST_ROW` characters."""

    def __init__(self, text: IO[str], path: Path) -> None:
        self.text, self.path = text, path
        self.count = 0  # Of those that have been given or passed over.
        self.row_length = 0
        self._ahead: deque[str] = deque()

    def start_row(self) -> None:
        """Call this between rows, since a row can be many lines long."""
        self.row_length = 0

    def put_back(self, piece: str) -> None:
        """Give these whole lines, which were read from the text directly, before any others."""
        self._ahead.extend(io.StringIO(piece, newline=""))

    def has_put_back(self) -> bool:
        """Whether any of those is still to be given."""
        return bool(self._ahead)

    def __iter__(self) -> Iterator[str]:
        while line := self._ahead.popleft() if self._ahead else self.text.readline(LONGEST_ROW + 1):
            self.count += 1
            self.row_length += len(line)
            if self.row_length > LONGEST_ROW:
                raise InputError(
                    f"{self.path}, line {self.count:,}: a row is longer than {LONGEST_ROW:,} "
                    "characters. Is a quote not closed, or is this not a file of rows?"
                )
            yield line


class _Unpacked(io.RawIOBase):
    """Gzip states no size that can be trusted, so the expansion is checked as it is read."""

    def __init__(self, packed: IO[bytes], path: Path) -> None:
        self.packed, self.path = packed, path
        self.unpacked = gzip.GzipFile(fileobj=packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        check_expansion(self.path, self.packed.tell(), self.unpacked.tell())
        return self.unpacked.readinto(buffer)
