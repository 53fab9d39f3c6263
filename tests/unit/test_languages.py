"""Dates are read in the common languages, and a name with two meanings is settled or asked about."""

import subprocess
import sys
from datetime import datetime

import pytest
from babel.dates import format_date, format_datetime

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.values.languages import LANGUAGES
from dagster_pipeline.sources.values.times import TimeFormat, sortable_times
from dagster_pipeline.storage.connections import connect
from tests.unit.test_times import MOMENT, times

EACH_MONTH = [datetime(2024, month, 13 + month, 2 * month - 1, 5) for month in range(1, 13)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_year_reads_as_jira_and_a_letter_write_it(load, language):
    in_jira = [format_datetime(at, "dd/MMM/yy h:mm a", locale=language) for at in EACH_MONTH]
    in_full = [f"{format_date(at, 'full', locale=language)} {at:%H:%M}" for at in EACH_MONTH]
    assert times(load, in_jira + in_full) == EACH_MONTH * 2


@pytest.mark.parametrize(
    "text",
    [
        "25/Mär/24 2:05 PM",
        "25. Mrz 2024 um 14:05 Uhr",
        "Mo., 25. MAERZ 2024 15:05 MEZ",
        "lunes, 25 de marzo de 2024 a las 2:05 p. m.",
        "lun. 25 mars 2024 à 14h05",
        "25 марта 2024 г., 14:05",  # noqa: RUF001
        "2024年3月25日 14時05分",
        "24年3月25日(月) 午後2:05",
        "2024年3月25日下午2:05",
        "25/三月/24 2:05 下午",
        "2024. 3. 25. 오후 2:05:00",
        "25/3月/24 14:05 PM",
    ],
)
def test_spellings_of_one_moment_in_other_languages(load, text):
    assert times(load, [text]) == [MOMENT]


def test_a_weekday_that_is_also_a_month_is_passed_over(load):
    assert times(load, ["mar. 25 juin 2024", "mar, 25/06/2024"]) == [datetime(2024, 6, 25)] * 2


@pytest.mark.parametrize(
    ("texts", "month"),
    [
        (["1 lip 2024", "1 sie 2024"], 7),
        (["1 lip 2024", "1 kol 2024"], 6),
        (["1 marras 2024"], 11),
        (["1 mar 2024", "1 tam 2024", "1 hel 2024"], 11),
        (["1 mar 2024", "1 ene 2024"], 3),
        (["1 AOUT 2024"], 8),
        (["1 KASIM 2024"], 11),
    ],
)
def test_the_other_months_tell_the_language(load, texts, month):
    assert times(load, texts)[0] == datetime(2024, month, 1)


def test_a_month_that_nothing_settles_is_asked_about(load):
    with pytest.raises(InputError, match=r"'1 lip 2024' in the column 'logtime'.* pl for July"):
        times(load, ["1 lip 2024", "1 lis 2024"])
    assert times(load, ["1 lip 2024"], time_format="pl") == [datetime(2024, 7, 1)]
    assert times(load, ["1 lip 2024"], time_format="hr") == [datetime(2024, 6, 1)]


def test_unknown_words_make_a_time_unreadable(load):
    texts = [
        "1 jui 2024",
        "1 market 2024",
        "INV-2024-03-25",
        "2024-03-25 14:05 or so",
        "Mar 25 14:05",
    ]
    assert times(load, texts) == [None] * len(texts)


@pytest.mark.parametrize("pattern", [None, "%Q"])
def test_sortable_times_take_the_likelier_reading_and_never_ask(pattern):
    texts = ["03/04/2024", "13/04/2024", "14/04/2024", "04/13/2024", "1 lip 2024", "soon"]
    with connect() as connection:
        sortable_times(
            connection, f"select unnest({texts}) as text", TimeFormat("UTC", pattern=pattern)
        )
        values = dict(connection.execute("from read_times").fetchall())
    assert values["03/04/2024"] == datetime(2024, 4, 3)
    assert values["1 lip 2024"].month in (6, 7)
    assert values["soon"] is None


def test_english_needs_no_babel(tmp_path):
    (tmp_path / "log.csv").write_text(
        'id,to,logtime,weight\n1,A,"Mon, 25th Sept 2024 at 2:05 p.m. EST",$1.50\n1,B,N/A,n/a\n'
    )
    program = (
        "import sys; from tests.unit.conftest import load_path; "
        "assert load_path(sys.argv[1])[0]['event_at']; assert 'babel' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program, tmp_path / "log.csv"], check=True)
