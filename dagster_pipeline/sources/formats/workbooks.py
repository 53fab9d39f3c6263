"""Excel and OpenDocument workbooks."""

import zipfile
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.formats.footers import is_totals_row, totals_note
from dagster_pipeline.sources.formats.header_row import HEAD_ROWS, HeaderRow, find_header, has_text
from dagster_pipeline.sources.formats.streams import check_expansion
from dagster_pipeline.sources.formats.table import EmptyFileError, Table
from dagster_pipeline.sources.formats.text_rows import text_table
from dagster_pipeline.sources.limits import LARGEST_WORKBOOK_BYTES

# Finding the last row takes a pass over the sheet. In a larger one, a footer is a rejected row.
_MOST_CELLS_WITH_FOOTER = 1_000_000


def open_workbook(path: Path, header_hints: Collection[str], sheet_name: str | None) -> Table:
    """The named sheet, or else the one whose header fits best."""
    sheets = _read_sheets(path, sheet_name)
    best_name, header = _best_sheet(path, sheets, header_hints)
    rows_above, width = header.index + 1, len(header.names)
    sheet = sheets[best_name]
    last_number, last_row = _last_row(sheet)
    has_totals = last_number > rows_above and is_totals_row(last_row)
    end = last_number - 1 if has_totals else None

    def rows() -> Iterator[list[str]]:
        # Cells to the right of the header are notes in the margin: no separator can have slipped.
        for row in sheet.to_python(skip_empty_area=False)[rows_above:end]:
            yield list(map(_text, row[:width]))

    return replace(
        text_table(path.name, header.names, rows, first_number=rows_above + 1),
        has_no_rows=last_number <= rows_above,
        notes=[totals_note(path.name, last_row)] if has_totals else [],
    )


def _last_row(sheet: CalamineSheet) -> tuple[int, list[str]]:
    """The number and the cells of the last row that has a value. A large sheet's cells are not read."""
    number = sheet.end[0] + 1 if sheet.end else 0
    if sheet.height * sheet.width > _MOST_CELLS_WITH_FOOTER:
        return number, []
    return number, list(map(_text, sheet.to_python()[-1]))


def _read_sheets(path: Path, sheet_name: str | None) -> dict[str, CalamineSheet]:
    """The named sheet, or else all of them."""
    try:
        _check_size(path)
        with CalamineWorkbook.from_path(path) as workbook:
            if sheet_name is not None and sheet_name not in workbook.sheet_names:
                raise InputError(
                    f"{path.name} has no sheet {sheet_name!r}. "
                    f"Sheets found: {', '.join(workbook.sheet_names)}"
                )
            names = [sheet_name] if sheet_name else workbook.sheet_names
            return {
                name: workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names
            }
    except (CalamineError, OSError, zipfile.BadZipFile) as error:
        raise InputError(f"Cannot read {path} as a workbook: {error}") from None


def _check_size(path: Path) -> None:
    """A workbook is read into memory whole. Most are zip files, which say how large they are."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        unpacked_bytes = sum(part.file_size for part in archive.infolist())
    check_expansion(path, path.stat().st_size, unpacked_bytes)
    if unpacked_bytes > LARGEST_WORKBOOK_BYTES:
        raise InputError(
            f"{path} unpacks to over {LARGEST_WORKBOOK_BYTES / 1e9:g} GB. "
            "Save the sheet as CSV, which streams."
        )


def _best_sheet(
    path: Path, sheets: Mapping[str, CalamineSheet], header_hints: Collection[str]
) -> tuple[str, HeaderRow]:
    """The name and header of the sheet that matches the most hints, unless it has a twin."""
    heads = {name: _head(sheet) for name, sheet in sheets.items()}
    headers = {
        name: find_header(head, header_hints) for name, head in heads.items() if has_text(head)
    }
    if not headers:
        raise EmptyFileError(path)
    best = max(headers, key=lambda name: headers[name].hint_count)
    alike = [name for name, header in headers.items() if header.names == headers[best].names]
    if len(alike) > 1:
        raise InputError(
            f"The sheets {', '.join(alike)} of {path.name} have the same header. "
            "Choose one with --table."
        )
    return best, headers[best]


def _head(sheet: CalamineSheet) -> list[list[str]]:
    rows = sheet.to_python(skip_empty_area=False, nrows=HEAD_ROWS)
    return [list(map(_text, row)) for row in rows]


def _text(cell: object) -> str:
    """A sheet holds every number as a float, but the id 7 must not become 7.0."""
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
