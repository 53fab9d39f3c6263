"""In every container, the rows that are read are the rows in the file."""

import gzip
import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape, quoteattr

import duckdb
import openpyxl
import pandas as pd
import psycopg
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from dagster_pipeline.errors import InputError
from tests.unit.conftest import as_csv, load_path

HEADER = ["id", "to", "logtime", "note"]
# Any cell may be empty, and rows may repeat: such rows are rejected or merged later, and counted.
ROW = st.tuples(
    st.sampled_from(["1", "007", "NA", "a,b", "Total", None]),
    st.sampled_from(["New", 'Say "no"', "Geprüft", "a|b", None]),
    st.sampled_from(["2024-01-01", "2024-01-02 10:00", "soon"]),
    st.sampled_from(["x", "a;b\tc", "two\nlines", "```", "---|---", "[]", None]),
)
ROWS = st.lists(ROW, min_size=1, max_size=12)
AWKWARD = [(None, None, "soon", None), *[("Total", "New", "2024-01-01", "two\nlines")] * 2]
FEW_EXAMPLES = settings(max_examples=8, deadline=None, derandomize=True, database=None)


def records(rows):
    """Empty fields are left out, and each record has a list that is named like a page's."""
    return [
        {name: cell for name, cell in zip(HEADER, row, strict=True) if cell or number == 0}
        | {"items": [{"sku": "S"}] * (number % 3)}
        for number, row in enumerate(rows)
    ]


def frame(rows):
    return pd.DataFrame(rows, columns=HEADER, dtype="string")


def write_xlsx(path, rows):
    workbook = openpyxl.Workbook()
    for row in [HEADER, *rows]:
        workbook.active.append(row)
    workbook.save(path)


def write_ods(path, rows):
    def cell(text):
        return f'<table:table-cell office:value-type="string"><text:p>{escape(text or "")}</text:p></table:table-cell>'

    table = "".join(
        f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in [HEADER, *rows]
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Log">{table}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )


def write_xes(path, rows):
    def event(row):
        cells = zip(HEADER, row, strict=True)
        return "".join(
            f'<string key="{key}" value={quoteattr(cell or "")}/>' for key, cell in cells
        )

    traces = "".join(f"<trace><event>{event(row)}</event></trace>" for row in rows)
    path.write_text(f"<log>{traces}</log>")


def write_markdown(path, rows):
    def line(row):
        cells = [(cell or "").replace("|", "\\|").replace("\n", "<br>") for cell in row]
        return f"| {' | '.join(cells)} |\n"

    table = line(HEADER) + "|---|:--|--:|---|\n" + "".join(map(line, rows))
    path.write_text(f"# The log\n\n{table}\nThat is all.\n")


def write_sqlite(path, rows):
    with closing(sqlite3.connect(path)) as database:
        frame(rows).to_sql("log", database, index=False)


def write_duckdb(path, rows):
    with duckdb.connect(path) as database:
        database.from_df(frame(rows)).create("log")


def write_folder(path, rows):
    """The empty files come first, and then a file of each of three kinds."""
    path.mkdir()
    for name, text in {"0.csv": "", "1.json": "", "2.json": "[]", "3.csv": "\n"}.items():
        (path / name).write_text(text)
    third = len(rows) // 3
    parts = {
        "a.csv": rows[:third],
        "b.parquet": rows[third : 2 * third],
        "c.json": rows[2 * third :],
    }
    for name, part in parts.items():
        WRITERS[f"log{Path(name).suffix}"](path / name, part)


WRITERS = {
    "log.csv": lambda path, rows: path.write_text(as_csv([HEADER, *rows]), newline=""),
    "log.tsv": lambda path, rows: path.write_text(
        as_csv([HEADER, *rows], delimiter="\t"), newline=""
    ),
    "log.csv.gz": lambda path, rows: path.write_bytes(
        gzip.compress(as_csv([HEADER, *rows], delimiter=";").encode("utf-8-sig"))
    ),
    "log.md": write_markdown,
    "log.parquet": lambda path, rows: frame(rows).to_parquet(path),
    "log.json": lambda path, rows: path.write_text(json.dumps({"data": records(rows)})),
    "log.jsonl": lambda path, rows: path.write_text("\n".join(map(json.dumps, records(rows)))),
    "log.xlsx": write_xlsx,
    "log.ods": write_ods,
    "log.xes": write_xes,
    "log.sqlite": write_sqlite,
    "log.duckdb": write_duckdb,
    "folder": write_folder,
}


def ids_and_statuses(source, **flags):
    rows = load_path(source, id="id", status="to", time="logtime", shape="events", **flags)
    return [
        (row["object_id"], row["status"]) for row in sorted(rows, key=lambda row: row["row_id"])
    ]


@pytest.mark.parametrize("name", WRITERS)
@FEW_EXAMPLES
@given(rows=ROWS)
@example(rows=AWKWARD)
def test_rows_read_equal_rows_written(name, rows):
    with TemporaryDirectory() as folder:
        WRITERS[name](Path(folder, name), rows)
        assert ids_and_statuses(Path(folder, name)) == [row[:2] for row in rows]


@FEW_EXAMPLES
@given(rows=ROWS)
@example(rows=AWKWARD)
def test_rows_read_equal_rows_in_postgres(postgres, rows):
    with psycopg.connect(postgres) as database:
        database.execute("drop table if exists counted")
        database.execute('create table counted (id text, "to" text, logtime text, note text)')
        database.cursor().executemany("insert into counted values (%s, %s, %s, %s)", rows)
    assert ids_and_statuses(postgres, table="counted") == [row[:2] for row in rows]


def test_folder_of_empty_files_is_refused(tmp_path):
    (tmp_path / "a.csv").touch()
    (tmp_path / "b.json").write_text("[]")
    with pytest.raises(InputError, match=r"no records in .*a\.csv and .*b\.json"):
        load_path(tmp_path)


CSV = "id,to,logtime,weight\n1,New,2024-01-01,5\n1,Done,2024-01-02,5\n"


@pytest.mark.parametrize(
    "text",
    [
        f"```csv\n{CSV}```\n",
        f'{CSV}Total,,,"1,000.50"\n,,,\n',
        f"```\n{CSV},Grand Total,2,10\n```",
        CSV.replace("weight\n", "weight\n--,--,-------,------\n") + "\n(2 rows affected)\n",
        "sep=;\n" + CSV.replace(",", ";") + "Summe;;;10,00 €\n",
        " id | to   | logtime\n----+------+---\n  1 | New  | 2024-01-01\n  1 | Done | 2024-01-02\n(2 rows)\n",
        "+--+\n| id | to | logtime |\n+--+\n| 1 | New | 2024-01-01 |\n| 1 | Done | 2024-01-02 |\n+--+\n",
    ],
)
def test_what_surrounds_a_table_is_no_row(load, text):
    assert [row["status"] for row in load(text)] == ["New", "Done"]


@pytest.mark.parametrize("name", ["log.csv", "log.xlsx"])
def test_totals_row_is_left_out_with_a_note(tmp_path, name):
    rows = [("Total", "1", "13.01.2024", None), ("Total", None, None, "10")]
    WRITERS[name](tmp_path / name, rows)
    assert ids_and_statuses(tmp_path / name) == [("Total", "1")]
    notes = load_path(tmp_path / name, raw="source_notes")
    assert any("'Total', sums up the others" in note["message"] for note in notes)
    WRITERS[name](tmp_path / name, rows[:1])
    assert ids_and_statuses(tmp_path / name) == [("Total", "1")]
