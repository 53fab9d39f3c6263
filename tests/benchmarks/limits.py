"""A whole run at each limit that docs/performance.md states.

Run: python -m tests.benchmarks.limits [statuses] [hospital] [processes] [columns] [row] [json]
[workbook]
"""

import json
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import openpyxl
import pandas as pd

from dagster_pipeline.sources import limits
from python_models.simulator import simulate
from tests.benchmarks.speed import apart, statusflow, workflow, write
from tests.support.harness import PUBLIC_DATA

COLUMNS = ("--id", "id", "--status", "to", "--time", "logtime")
SHEET = "xl/worksheets/sheet1.xml"
NUMBER_COLUMNS = [openpyxl.utils.get_column_letter(number) for number in range(4, 44)]


def small_log(objects=200):
    return simulate(workflow(), object_count=objects, seed=0).log[["id", "to", "logtime"]]


def write_wandering(path, row_count, steps=10):
    """Objects that start anywhere, and move on by one to five statuses at each step."""
    rng = np.random.default_rng(0)
    shape = (row_count // steps, steps)
    starts = rng.integers(limits.MOST_STATUSES, size=(shape[0], 1))
    status = (starts + rng.integers(1, 6, shape).cumsum(axis=1)) % limits.MOST_STATUSES
    hours = rng.uniform(0, 24 * 365, (shape[0], 1)) + rng.lognormal(3, 1, shape).cumsum(axis=1)
    rows = {
        "id": np.arange(row_count) // steps,
        "to": [f"S{number}" for number in status.ravel()],
        "logtime": pd.Timestamp(2024, 1, 1) + pd.to_timedelta(hours.ravel().round(2), "h"),
        "weight": rng.uniform(1, 100, shape[0]).round(2).repeat(steps),
    }
    pd.DataFrame(rows).to_parquet(path)
    return path


def statuses(folder):
    for row_count in (10_000, 200_000):
        source = apart(write_wandering, folder / f"statuses_{row_count}.parquet", row_count)
        name = f"{limits.MOST_STATUSES:,} statuses in {row_count:,} rows"
        statusflow(f"{name}, flow", source, *COLUMNS, "--only", "flow")
        statusflow(f"{name}, everything", source, *COLUMNS)


def hospital(folder):
    source = folder / "hospital.csv.gz"
    source.symlink_to(PUBLIC_DATA / "logs" / "bpi2011_hospital.csv.gz")
    flags = ("--id", "case_id", "--status", "activity", "--time", "timestamp")
    statusflow("bpi2011_hospital, everything", source, *flags)


def processes(folder):
    count = limits.MOST_PROCESSES
    source = apart(write, folder / "processes.parquet", objects=40_000, processes=count)
    statusflow(f"{count:,} processes, everything", source, "--process", "process")


def columns(folder):
    log = small_log()
    others = [f"column {number}" for number in range(limits.MOST_COLUMNS - log.shape[1])]
    log.join(pd.DataFrame("x", log.index, others)).to_csv(folder / "wide.csv", index=False)
    statusflow(f"{limits.MOST_COLUMNS:,} columns, everything", folder / "wide.csv", *COLUMNS)


def row(folder):
    log = small_log().assign(text="")
    log.loc[log.index[500], "text"] = "x" * (limits.LONGEST_ROW - 100)
    log.to_csv(folder / "long.csv", index=False)
    statusflow("the longest row, everything", folder / "long.csv", *COLUMNS)


def write_json(path):
    records = small_log(400_000).astype(str).to_dict("records")
    room = limits.LONGEST_JSON - len(json.dumps(records)) - len(', "text": ""') * len(records)
    text = "x" * (room // len(records))
    path.write_text(json.dumps([record | {"text": text} for record in records]))
    return path


def json_file(folder):
    source = apart(write_json, folder / "large.json")
    statusflow("the largest .json file, of 2M rows, everything", source, *COLUMNS)


def write_workbook(path):
    """A sheet of a million rows, with as many columns of numbers as fit. openpyxl would take long."""
    log = small_log(200_000).astype(str)
    openpyxl.Workbook().save(empty := path.with_name("empty.xlsx"))
    with (
        zipfile.ZipFile(empty) as parts,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
    ):
        for name in set(parts.namelist()) - {SHEET}:
            book.writestr(name, parts.read(name))
        with book.open(SHEET, "w") as sheet:
            sheet.write(
                f'<worksheet xmlns="{openpyxl.xml.constants.SHEET_MAIN_NS}"><sheetData>'.encode()
            )
            for number, texts in enumerate([log.columns, *log.to_numpy()], 1):
                cells = "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in texts)
                for letter in NUMBER_COLUMNS:
                    cells += f'<c r="{letter}{number}" s="0"><v>{number}.{ord(letter[-1])}</v></c>'
                sheet.write(f'<row r="{number}">{cells}</row>'.encode())
            sheet.write(b"</sheetData></worksheet>")
        assert 0.9 < book.getinfo(SHEET).file_size / limits.LARGEST_WORKBOOK_BYTES < 1
    return path


def workbook(folder):
    source = apart(write_workbook, folder / "large.xlsx")
    statusflow("the largest workbook, everything", source, *COLUMNS)


if __name__ == "__main__":
    parts = (statuses, hospital, processes, columns, row, json_file, workbook)
    with TemporaryDirectory() as scratch:
        for part in parts:
            if part.__name__.removesuffix("_file") in sys.argv or len(sys.argv) == 1:
                part(Path(scratch))
