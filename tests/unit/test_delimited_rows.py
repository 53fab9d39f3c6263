"""DuckDB reads a delimited file to the same rows as the standard library's strict parser."""

import csv
import io
import tempfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.formats import delimited_rows
from dagster_pipeline.sources.formats.delimited_rows import DelimitedRows
from dagster_pipeline.storage.connections import connect

CHARACTERS = 'aé# \t,;|"\\\0\ufeff\r\n'
PLAIN = st.text("ab1é#\\\0\ufeff ", max_size=3)
QUOTED = st.text(CHARACTERS, max_size=4).map(lambda text: '"' + text.replace('"', '""') + '"')


@pytest.fixture(scope="module")
def connection():
    with connect() as opened:
        yield opened


def scanned(connection, path, width, separator=",", not_rows=()):
    rows = DelimitedRows(path, "utf-8", separator, 1, width, not_rows)
    return [row for query in rows.scan(connection) for row in connection.execute(query).fetchall()]


def parsed(text, width, separator=","):
    rows = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    return [
        (number, bool("".join(row[width:]).strip()), *(row + [""] * width)[:width])
        for number, row in enumerate(rows, 2)
        if "".join(row).strip()
    ]


@st.composite
def files(draw):
    """Mostly sound rows, among which stand a few of any characters at all."""
    width, separator = draw(st.integers(1, 3)), draw(st.sampled_from(",;\t|"))
    sound = st.lists(PLAIN | QUOTED, min_size=width, max_size=width).map(separator.join)
    lines = draw(st.lists(st.one_of(sound, sound, sound, st.text(CHARACTERS, max_size=6))))
    ends = st.sampled_from(["\n", "\n", "\r\n", "\r"])
    text = "".join(line + draw(ends) for line in lines)
    return text[: len(text) - draw(st.integers(0, 1))], width, separator


@settings(max_examples=300, derandomize=True, deadline=None)
@given(file=files(), piece_size=st.integers(1, 40), batch_size=st.integers(1, 200))
def test_rows_and_numbers_are_the_same_however_the_file_is_cut(
    connection, tmp_path_factory, file, piece_size, batch_size
):
    text, width, separator = file
    path = tmp_path_factory.getbasetemp() / "cut.csv"
    path.write_bytes(f"header\n{text}".encode())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(delimited_rows, "_PIECE_CHARACTERS", piece_size)
        patch.setattr(delimited_rows, "_FIRST_BATCH_BYTES", batch_size)
        try:
            expected = parsed(text, width, separator)
        except csv.Error:
            with pytest.raises(InputError, match="a quote is not closed"):
                scanned(connection, path, width, separator)
        else:
            assert scanned(connection, path, width, separator) == expected


def large_lines():
    """Enough for several threads of DuckDB's, and for several batches."""
    return [f'{number},"Open, or ""so""",{"x" * 60}\n' for number in range(150_000)]


def test_large_file_keeps_its_row_numbers_past_odd_rows(connection, tmp_path):
    lines = large_lines()
    for place, line in {9: "\n", 70_000: "a,b,c,d\n", 90_000: "short\n", 149_000: "\r\n"}.items():
        lines[place] = line
    (tmp_path / "log.csv").write_bytes("".join(["header\n", *lines]).encode())
    assert scanned(connection, tmp_path / "log.csv", 3) == parsed("".join(lines), 3)


def test_unclosed_quote_deep_in_a_file_is_named_and_leaves_no_copy(
    connection, tmp_path, monkeypatch
):
    lines = [line.replace('"', "") for line in large_lines()]
    lines[140_000] = '1,"Open,x,y\n'
    (tmp_path / "log.csv").write_text("".join(["header\n", *lines]))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(InputError, match="line 140002: a quote is not closed"):
        scanned(connection, tmp_path / "log.csv", 4)
    assert [file.name for file in tmp_path.iterdir()] == ["log.csv"]


@pytest.mark.parametrize("time", ["2024-03-{:02} 10:00", "{} Mar 2024", "3/{}/24", "17113755{:02}"])
@pytest.mark.parametrize("last", [1, 2, 15])
@pytest.mark.parametrize(("opened", "closed"), [(0, 0), (1, 1), (3, 3), (1, 3), (3, 1)])
def test_rows_between_two_stray_quotes_are_not_lost(
    connection, tmp_path, time, last, opened, closed
):
    rows = [[str(number), "Open", time.format(10 + number), "note"] for number in range(20)]
    rows[0][opened] = '"never closed'
    rows[last][closed] = 'screen 15"'
    (tmp_path / "log.csv").write_text("header\n" + "".join(f"{','.join(row)}\n" for row in rows))
    with pytest.raises(InputError, match=f"line 2: a quote is not closed until line {last + 2},"):
        scanned(connection, tmp_path / "log.csv", 4)


@pytest.mark.parametrize(
    "note",
    [
        "Hello,\nwe tried a, b, c, and d.\nThanks",
        "12 Main St\n10115 Berlin, Mitte, Germany, EU",
        "see\nfirst, then, on 2024-05-01, last",
        "merged with\n8,Open,2024-03-02,\nas it was\nthe same fault",
    ],
)
def test_text_of_several_lines_is_one_cell(connection, tmp_path, note):
    (tmp_path / "log.csv").write_text(f'header\n1007,Open,2024-03-01,"{note}"\n')
    rows = scanned(connection, tmp_path / "log.csv", 4)
    assert rows == [(2, False, "1007", "Open", "2024-03-01", note)]


def test_row_of_totals_is_passed_over_though_it_is_regular(connection, tmp_path):
    (tmp_path / "log.csv").write_text("header\n1,Open\nTotal,1\n")
    rows = scanned(connection, tmp_path / "log.csv", 2, not_rows=[["Total", "1"]])
    assert rows == [(2, False, "1", "Open")]
