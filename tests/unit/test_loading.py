"""Text files as people save them give the right raw rows, or a refusal that names the cause."""

import gzip
from datetime import datetime

import pandas as pd
import pytest

from dagster_pipeline.errors import InputError
from tests.unit.conftest import as_csv, load_path

ROWS = [("id", "to", "logtime"), ("007", 'On "hold", sir', "2024-01-01"), ("NA", "1", "2024-01-02")]
CLEAN = as_csv(ROWS, lineterminator="\n")
EXPECTED = [("007", 'On "hold", sir', datetime(2024, 1, 1)), ("NA", "1", datetime(2024, 1, 2))]


def events(rows):
    return [(row["object_id"], row["status"], row["event_at"]) for row in rows]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", "\n\n,,\n  \n"),
        'Status export, "Q1\'s" best\nid: all\n\n' + CLEAN,
        "sep=;\n" + as_csv(ROWS, delimiter=";"),
        as_csv(ROWS, delimiter="\t"),
        as_csv(ROWS, delimiter="|"),
        CLEAN.replace("id,to,logtime", " ID , To,Log Time").replace("NA,1,", " NA , 1 , "),
    ],
)
def test_file_as_people_save_it_reads_like_a_clean_one(load, content):
    assert events(load(content)) == EXPECTED


def test_gzip_and_other_encodings(load):
    assert events(load(gzip.compress(CLEAN.encode()), "log.CSV.GZ")) == EXPECTED
    assert events(load(CLEAN.encode("utf-16"), encoding="utf-16")) == EXPECTED


def test_ids_stay_text(load):
    ids = ["NA", "null", "007", "1e5", "12345678901234567890", "1.0"]
    rows = load(as_csv([ROWS[0], *((text, "A", "2024-01-01") for text in ids)]), empty=("NA",))
    assert [row["object_id"] for row in rows] == ids


def test_ragged_rows_are_kept_with_their_place_in_the_file(load):
    rows = load("Title\nid,to,logtime\n1,A\n\n2,B,2024-01-01,surplus\n")
    assert [(row["row_number"], row["has_extra_fields"]) for row in rows] == [(3, False), (5, True)]


def test_parquet_types_are_converted(tmp_path):
    path = tmp_path / "it's [a] {{ log }}.parquet"
    at = pd.to_datetime(["2024-01-01 12:00"]).tz_localize("America/New_York")
    pd.DataFrame({"id": [7], "from": [1.0], "to": [2], "logtime": at, "weight": [3]}).to_parquet(
        path
    )
    [row] = load_path(path, timezone="Asia/Tokyo")
    assert events([row]) == [("7", "2", datetime(2024, 1, 1, 17))]
    assert (row["from_status"], row["weight"]) == ("1", 3)


def test_from_column_is_assumed_only_beside_to(load):
    [row] = load("id,from,state,logtime\n1,Paris,A,2024-01-01\n", status="state")
    assert row["from_status"] is None


def test_column_named_twice_is_noted_and_both_can_be_read(load):
    content = "id,to,logtime,kind,kind\n1,A,2024-01-01,x,y\n"
    [row] = load(content, attributes=("kind", "kind_2"))
    assert (row["attribute_1"], row["attribute_2"]) == ("x", "y")
    [note] = load(content, attributes=("kind",), raw="source_notes")
    assert "kind_2" in note["message"]


def weights(load, texts, delimiter=",", **flags):
    """What a column of these texts is read as, in their order."""
    table = [(*ROWS[0], "weight"), *((1, "A", "2024-01-01", text) for text in texts)]
    rows = load(as_csv(table, delimiter=delimiter), **flags)
    return [row["weight"] for row in sorted(rows, key=lambda row: row["row_number"])]


@pytest.mark.parametrize(
    "texts",
    [
        ["1234.5", "-2", "1e3"],
        ["\uff11234.5", "-\uff12", "1000"],
        ["$1,234.50", "(2)", "1,000"],
        ["1.234,5 €", "2-", "1.000"],
        ["1\u00a0234,50", "\u22122", "EUR 1 000"],
    ],
)
def test_amounts_in_any_spelling(load, texts):
    assert weights(load, texts) == [1234.5, -2, 1000]


def test_doubtful_decimal_mark_is_asked_for(load):
    assert weights(load, ["1.234"]) == [1.234]
    assert weights(load, ["1,234"], decimal=",") == [1.234]
    for texts, delimiter in (["1,234"], ","), (["1.234"], ";"), (["1.5", "1,5"], ";"):
        with pytest.raises(InputError, match="--decimal"):
            weights(load, texts, delimiter)


def test_weight_that_is_no_number_is_unknown_and_noted(load):
    assert weights(load, ["n/a", "inf", "1e999", "3"]) == [None, None, None, 3]
    [note] = load("id,to,logtime,weight\n1,A,2024-01-01,tbd\n", raw="source_notes")
    assert "row 2: 'tbd'" in note["message"]


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("", "log.csv", "is empty"),
        ("\n,,\n \n", "log.csv", "is empty"),
        ("id,to,logtime\n", "log.csv", "has no rows"),
        ("id,a,b\n1,A,2024-01-01\n", "log.csv", "--status.*\nColumns found: id, a, b"),
        (CLEAN + '3,"A,2024-01-01\n4,B,2024-01-01\n', "log.csv", "line 4: a quote"),
        ("id,to,logtime\n1,Geprüft,2024-01-01".encode("cp1252"), "log.csv", "--encoding"),
        (CLEAN.encode("utf-16-le"), "log.csv", "--encoding"),
        (CLEAN, "log.csv.gz", "Not a gzipped file"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-12], "log.csv.gz", "Cannot read"),
        (CLEAN, "log.parquet", "as Parquet"),
    ],
)
def test_unusable_file_is_refused_with_its_cause(load, content, name, message):
    with pytest.raises(InputError, match=message):
        load(content, name)


def test_one_column_cannot_be_both_id_and_status(load):
    with pytest.raises(InputError, match="--id and --status are the same column"):
        load(CLEAN, id="to", status="to")


def test_id_column_given_as_the_status_is_refused(load):
    rows = [ROWS[0], *((1, f"ticket {number}", "2024-01-01") for number in range(1001))]
    with pytest.raises(InputError, match="more than 1,000 different statuses"):
        load(as_csv(rows))
