"""Excel and OpenDocument workbooks."""

from collections.abc import Collection, Iterator
from pathlib import Path
from zipfile import BadZipFile

from python_calamine import CalamineError, CalamineWorkbook

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.bounds import check_workbook
from dagster_pipeline.sources.table import Table
from dagster_pipeline.sources.text_rows import HEAD_ROWS, header_fit, header_names, text_table


def open_workbook(path: Path, wanted: Collection[str], sheet: str | None) -> Table:
    """The named sheet, or else the one whose header fits best."""
    try:
        check_workbook(path)
        with CalamineWorkbook.from_path(path) as workbook:
            if sheet is not None and sheet not in workbook.sheet_names:
                raise InputError(
                    f"{path.name} has no sheet {sheet!r}. Sheets found: {', '.join(workbook.sheet_names)}"
                )
            sheets = {
                name: workbook.get_sheet_by_name(name, load_merged_cells=False)
                for name in ([sheet] if sheet else workbook.sheet_names)
            }
    except (CalamineError, OSError, BadZipFile) as error:
        raise InputError(f"Cannot read {path} as a workbook: {error}") from None
    heads = {
        name: [
            list(map(_text, row)) for row in own.to_python(skip_empty_area=False, nrows=HEAD_ROWS)
        ]
        for name, own in sheets.items()
    }
    fits = {
        name: header_fit(head, wanted)
        for name, head in heads.items()
        if any(cell.strip() for row in head for cell in row)
    }
    if not fits:
        raise InputError(f"{path} is empty.")
    best = max(fits, key=lambda name: fits[name][1])
    headers = {name: header_names(heads[name][index]) for name, (index, _) in fits.items()}
    if len(alike := [name for name, header in headers.items() if header == headers[best]]) > 1:
        raise InputError(
            f"The sheets {', '.join(alike)} of {path.name} have the same header. Choose one with --table."
        )
    first = fits[best][0] + 1

    def rows() -> Iterator[list[str]]:
        # Cells to the right of the header are notes in the margin: no separator can have slipped.
        for row in sheets[best].to_python(skip_empty_area=False)[first:]:
            yield list(map(_text, row[: len(headers[best])]))

    return text_table(path.name, headers[best], rows, first_number=first + 1)


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
