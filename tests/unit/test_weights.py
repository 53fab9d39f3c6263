"""Only a currency may stand beside a weight's digits."""

import pytest

from dagster_pipeline.errors import InputError
from tests.unit.conftest import as_csv
from tests.unit.test_loading import weights

WITH_CURRENCY = {
    **dict.fromkeys(["500 kr", "kr. 500", "500 zł", "R$ 500", "500 Kč", "US$500", "Rs.500"], 500),
    **dict.fromkeys(["$500 USD", "500円", "500 руб.", "kr 500,-", "CHF 500.-", "500 eur"], 500),  # noqa: RUF001
    **dict.fromkeys(["-$500", "$-500", "($500)", "USD -500", "500- EUR", "CHF-500.00"], -500),
    "$.50": 0.5,
    "5.": 5,
}
NO_NUMBERS = ["INV-1001", "CAD-1001", "ABC123", "1.5 MIO", "1.5k", "1.5 K", "2 M€", "3 k$", "5 LBS"]
NO_NUMBERS += ["5%", "10-20", "<5", "F1", "500 CR", "2024-03-25", "1 of 2"]


def test_currencies_are_dropped(load):
    assert dict(zip(WITH_CURRENCY, weights(load, WITH_CURRENCY), strict=True)) == WITH_CURRENCY


def test_other_letters_make_it_no_number(load):
    read = weights(load, NO_NUMBERS + ["1"] * len(NO_NUMBERS))
    assert dict(zip(NO_NUMBERS, read, strict=False)) == dict.fromkeys(NO_NUMBERS)


def invoices(*texts):
    return as_csv([("id", "to", "logtime", "Invoice"), *((1, "A", "2024-01-01", t) for t in texts)])


def test_a_column_of_mostly_no_numbers_is_asked_about(load):
    with pytest.raises(InputError, match=r"column 'Invoice' is the weight.*'INV-1001'.*--weight"):
        load(invoices("N/A", "INV-1001", "INV-1002", "7"), weight="Invoice")


def test_a_column_of_mostly_placeholders_is_read(load):
    assert weights(load, ["NULL", "-", "N/A", "7"]) == [None, None, None, 7]


def test_the_question_about_the_decimal_mark_names_the_column(load):
    with pytest.raises(InputError, match="'1,234' in the column 'Invoice'"):
        load(invoices("1,234"), weight="Invoice")


def test_different_currencies_are_noted(load):
    notes = load(invoices("$5", "5 €"), weight="Invoice", raw="source_notes")
    assert any("marked $ and €" in note["message"] for note in notes)


@pytest.mark.parametrize("later", ["1,234", "1.234", "$1,234.50"])
def test_point_in_the_first_rows_settles_later_amounts(load, later):
    rows = load(f'id,to,logtime,weight\n1,A,2024-01-01,5.00\n1,B,2024-01-02,"{later}"\n')
    assert [row["weight"] for row in rows] == [5, float(later.strip("$").replace(",", ""))]


def test_point_in_the_first_rows_does_not_hide_a_later_decimal_comma(load):
    with pytest.raises(InputError, match=r"'5\.00' and '1,5'.*disagree"):
        load('id,to,logtime,weight\n1,A,2024-01-01,5.00\n1,B,2024-01-02,"1,5"\n')
