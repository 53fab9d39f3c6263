"""Sources past a limit are refused, and those near one are read, under a cap on memory and time."""

import gzip
import os
import resource
import subprocess
import sys
import zipfile

import pytest

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.loading import load_settings
from tests.support.harness import REPOSITORY

HEADER = b"id,to,logtime,notes\n"
MEGABYTE = 1_000_000
# Below the unpacked size of the largest cases, so that reading one whole would fail.
MOST_BYTES = 700 * MEGABYTE
MOST_CPU_SECONDS = 60
LOADER = """
import sys
from dagster_pipeline.errors import InputError
from tests.unit.conftest import load_path
try:
    print(len(load_path(sys.argv[1])), "rows")
except InputError as error:
    print(error)
"""


def cap_resources():
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))


def loaded(path):
    """The row count or the refusal, from loading a file in a capped process of its own."""
    arguments = [sys.executable, "-c", LOADER, path]
    # Arrow's own allocator reserves a gigabyte at once, which the cap would count as used.
    environment = os.environ | {"ARROW_DEFAULT_MEMORY_POOL": "system"}
    finished = subprocess.run(
        arguments,
        cwd=REPOSITORY,
        env=environment,
        preexec_fn=cap_resources,
        capture_output=True,
        text=True,
    )
    assert finished.returncode == 0, finished.stderr[-2000:]
    return finished.stdout


def packed(start, piece, count, level=9):
    """Gzip members may follow each other, so the piece is packed only once."""
    return gzip.compress(start) + gzip.compress(piece, level) * count


ROW = b"1,A,2024-01-01," + b"x" * MEGABYTE + b"\n"
CASES = {
    "cells.csv.gz": (lambda: packed(HEADER, ROW, 1000), "over 500 times its size"),
    "fewer_packed.csv.gz": (lambda: packed(HEADER, ROW, 600, level=1), "600 rows"),
    "line.csv.gz": (lambda: packed(b"", b"x" * MEGABYTE, 4000, level=1), "a row is longer than"),
    "blank.csv.gz": (lambda: packed(HEADER, b"\n" * MEGABYTE, 1000), "over 500 times"),
    "row.csv.gz": (
        lambda: packed(HEADER + b"1,A,2024-01-01", b',"' + b"x\n" * MEGABYTE + b'"', 1000, level=1),
        "a row is longer than",
    ),
    "wide.csv": (lambda: b"id,to,logtime" + b",x" * (5 * MEGABYTE), "more than 5,000 columns"),
    "line.jsonl.gz": (lambda: packed(b'{"id": "', b"x" * MEGABYTE, 4000), "over 500 times"),
    "spaces.xes.gz": (lambda: packed(b"<log>", b" " * MEGABYTE, 4000), "over 500 times"),
}


@pytest.mark.parametrize("name", CASES)
def test_large_contents_cost_little(tmp_path, name):
    content, message = CASES[name]
    (tmp_path / name).write_bytes(content())
    assert message in loaded(tmp_path / name)


def test_workbook_is_measured_before_it_is_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "log.xlsx", "w", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("xl/sharedStrings.xml", b" " * 100 * MEGABYTE)
    assert "over 500 times" in loaded(tmp_path / "log.xlsx")


@pytest.mark.parametrize("depth", [200, 5000])
@pytest.mark.parametrize("marks", [("[", "]"), ('{"a":', "}")])
def test_deep_json_is_refused(load, marks, depth):
    with pytest.raises(InputError, match="more than 100 levels deep"):
        load(marks[0] * depth + '{"id": 1}' + marks[1] * depth, "log.json")


def test_emoji_cut_in_half_is_read(load):
    text = r'{"id": "007", "to": "A\ud83d\ude00 \ud83d", "logtime": "2024-01-01", "x\uDE00": 1}'
    assert [(row["object_id"], row["status"]) for row in load(text, "log.json")] == [
        ("007", "A😀 \ufffd")
    ]


@pytest.mark.parametrize("weight", ["1e308", "-1e19", "9" * 30])
def test_weight_too_large_to_add_up_is_named(load, weight):
    with pytest.raises(InputError, match=r"log\.csv, row 3: the weight .* beyond the limit"):
        load(f"id,to,logtime,weight\n1,A,2024-01-01,5\n1,B,2024-01-02,{weight}\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("where: [{to: A}]", "Setting where: write it as"),
        ("rename: [[A, B]]", "Setting rename: write it as"),
        ("out: {a: b}", "Setting out: give the path"),
        ("out: ~nobody-at-all/x", "Setting out: the home folder"),
        ("ignore: " + "[" * 5000, "nested too deeply"),
        ("#" * 2 * MEGABYTE, "over 1 MB"),
    ],
    ids=lambda text: text[:20],
)
def test_settings_of_the_wrong_form_are_named(tmp_path, text, message):
    (tmp_path / "statusflow.yml").write_text(f"source: log.csv\n{text}\n")
    with pytest.raises(InputError, match=message):
        load_settings(tmp_path / "statusflow.yml")
