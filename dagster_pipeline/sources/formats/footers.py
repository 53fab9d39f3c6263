"""Telling the totals row that a spreadsheet or a query tool puts below a table from the table's rows."""

import re
from collections.abc import Sequence

_LABEL = re.compile(
    r"(grand |sub)?(totals?|totale|totaal|totalt|sum|summe|summa|suma|gesamt(summe|ergebnis)?"
    r"|total g[eé]n[eé]ral|итого|合計|合计|总计)(:[\d\s,.]*(rows|records)?)?"
    r"|\(\d+ rows?( affected)?\)",
    re.IGNORECASE,
)
_AMOUNT = re.compile(r"[-+(]?[$€£¥]? ?\d[\d\s,.']*[$€£¥%)]?")
_DOTTED_DATE = re.compile(r"\d+\.\d\d?\.\d+")


def is_totals_row(row: Sequence[str]) -> bool:
    """Whether the row is a label such as Total, followed by nothing but amounts."""
    cells = [cell.strip() for cell in row if cell.strip()]
    if not cells or not _LABEL.fullmatch(cells[0].strip("*")):
        return False
    return all(_AMOUNT.fullmatch(cell) and not _DOTTED_DATE.match(cell) for cell in cells[1:])


def totals_note(file_name: str, row: Sequence[str]) -> str:
    """Says that the row was not read."""
    label = next(cell.strip() for cell in row if cell.strip())
    return f"The last row of {file_name}, {label!r}, sums up the others and is left out."
