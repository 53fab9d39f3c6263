"""Times are read into UTC however they are spelled, and never guessed."""

from datetime import datetime, timedelta, timezone

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dagster_pipeline.errors import InputError
from tests.unit.conftest import as_csv

MOMENT = datetime(2024, 3, 25, 14, 5)


def times(load, texts, **flags):
    """What a column of these texts is read as, in their order."""
    rows = load(as_csv([("id", "to", "logtime"), *((1, "A", text) for text in texts)]), **flags)
    return [row["event_at"] for row in sorted(rows, key=lambda row: row["row_number"])]


def test_spellings_of_one_moment_agree(load):
    texts = [
        "2024-03-25 14:05:00",
        "2024-03-25T14:05",
        "2024-03-25T14:05:00Z",
        "2024-03-25T16:05:00.000+0200",
        "2024-03-25T19:35:00+05:30",
        "2024-03-25 10:05 -04",
        "2024-03-25 14:05:00 UTC",
        "2024-03-25 15:05:00 CET",
        "2024-03-25 15:05:00 Europe/Berlin",
        "2024-03-25T15:05:00+01:00[Europe/Berlin]",
        "2024/03/25 14:05:00.000",
        "2024.3.25 14:05",
        "20240325T140500",
        "20240325140500",
        "25/3/2024 14:05",
        "25.03.24, 14:05",
        "25-03-2024 2:05 PM",
        "25/Mar/24 2:05 pm",
        "25 March 2024 14:05",
        "March 25th, 2024 at 2:05\u202fPM",
        "Mon, 25 Mar 2024 14:05:00 GMT",
    ]
    assert dict(zip(texts, times(load, texts), strict=True)) == dict.fromkeys(texts, MOMENT)


@pytest.mark.parametrize(
    "text", ["1711375500", "1711375500000", "1711375500000000000", "45376.5868056"]
)
def test_numbers_are_unix_times_or_spreadsheet_serials(load, text):
    assert times(load, [text]) == [MOMENT]


def test_nonsense_is_unreadable_not_guessed(load):
    texts = ["infinity", "epoch", "2024-02-30", "13/13/2024", "2024-03-25 25:00", "45376", "14:05"]
    texts += ["0000-00-00 00:00:00", "0001-01-01", "2024-03-25 14:05 IST", "2024-03"]
    assert times(load, texts) == [None] * len(texts)


def test_one_telling_date_decides_the_column(load):
    assert times(load, ["03/04/2024", "13/04/2024"])[0] == datetime(2024, 4, 3)
    assert times(load, ["03/04/2024", "04/13/2024"])[0] == datetime(2024, 3, 4)


@pytest.mark.parametrize("texts", [["03/04/2024"], ["13/04/2024", "04/13/2024"]])
def test_undecided_date_order_asks_for_the_format(load, texts):
    with pytest.raises(InputError, match="--time-format day-first"):
        times(load, texts)


def test_format_can_be_given(load):
    assert times(load, ["03/04/2024"], time_format="month-first") == [datetime(2024, 3, 4)]
    assert times(load, ["24|085|1405"], time_format="%y|%j|%H%M") == [MOMENT]
    with pytest.raises(InputError, match="strptime"):
        times(load, ["x"], time_format="%Q")


def test_local_times_keep_true_elapsed_time_over_a_clock_change(load):
    texts = ["2024-03-31 01:30:00", "31.03.2024 03:30", "2024-03-31 01:30:00Z"]
    before, after, with_offset = times(load, texts, timezone="Europe/Berlin")
    assert after - before == timedelta(hours=1)
    assert after == with_offset == datetime(2024, 3, 31, 1, 30)


@settings(
    derandomize=True,
    max_examples=15,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    st.lists(st.datetimes(datetime(1975, 1, 1), datetime(2060, 1, 1)), min_size=1, max_size=20),
    st.integers(-44, 52),
    st.sampled_from(["%Y-%m-%dT%H:%M:%S.%f%z", "%d %b %Y %I:%M:%S.%f %p %z", "%Y/%m/%d %X.%f%z"]),
)
def test_any_moment_survives_being_written_with_any_offset(load, moments, quarters, pattern):
    shift = timedelta(minutes=15 * quarters)
    texts = [(at + shift).replace(tzinfo=timezone(shift)).strftime(pattern) for at in moments]
    assert times(load, texts) == moments


def test_timezone_settles_a_doubtful_abbreviation(load):
    assert times(load, ["2024-03-25 15:05 BST"], timezone="Europe/London") == [MOMENT]


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-25 10:05:00 America/New_York",
        "2024-03-25 10:05 AM America/New_York",
        "2024-03-25 11:05 a. m. America/Argentina/Buenos_Aires",
        "2024-03-25 10:05 (America/Port-au-Prince)",
        "2024-03-25 17:05:00 Asia/Amman",
        "2024-03-25 5:05 p.m. Asia/Amman",
        "2024-03-25 04:05 Pacific/Honolulu",
        "2024-03-25 09:05 Etc/GMT+5",
        "2024-03-25T10:05:00-04:00[America/New_York]",
        "2024-03-25T14:05:00Z[UTC]",
        "2024-03-25 15:05:00 +0100 CET",
        "Mon Mar 25 2024 15:05:00 GMT+0100 (Central European Standard Time)",
    ],
)
def test_a_zone_is_not_taken_for_the_half_of_the_day(load, text):
    assert times(load, [text], timezone="Asia/Tokyo") == [MOMENT]


def test_an_unknown_zone_is_unreadable(load):
    assert times(load, ["2024-03-25 10:05 America/Atlantis", "2024-03-25+01:00"]) == [None, None]


def test_short_years_that_may_come_first_are_asked_about(load):
    texts = ["24/03/05", "24/03/15", "24/03/25"]
    with pytest.raises(InputError, match=r"'logtime' may have the year first"):
        times(load, texts)
    assert times(load, texts, time_format="year-first")[2] == datetime(2024, 3, 25)
    assert times(load, ["24/03/22", "05/06/23", "13/01/24"])[0] == datetime(2022, 3, 24)


def milestones(load, *columns):
    """What these columns of milestones are read as: for each, its (time, text left) in order."""
    names = [f"stage {number}" for number in range(1, len(columns) + 1)]
    table = [("id", *names), *((n, *row) for n, row in enumerate(zip(*columns, strict=True)))]
    rows = load(as_csv(table), shape="milestones", id="id", milestones=tuple(names))
    rows.sort(key=lambda row: row["row_number"])
    return [
        [(row[f"milestone_{number}_at"], row[f"milestone_{number}_text"]) for row in rows]
        for number in range(1, len(columns) + 1)
    ]


def test_placeholders_are_empty_milestones_and_decide_nothing(load):
    blanks = ["", "NULL", "-", "N/A", "0000-00-00 00:00:00", "00/00/0000", "\\N"]
    telling, doubtful, serial = milestones(
        load, ["13/04/2024", *blanks], ["03/05/2024", *blanks], ["45376", *blanks]
    )
    empty = [(None, None)] * len(blanks)
    assert telling == [(datetime(2024, 4, 13), None), *empty]
    assert doubtful == [(datetime(2024, 5, 3), None), *empty]
    assert serial == [(datetime(2024, 3, 25), None), *empty]


def test_each_column_may_have_its_own_date_order(load):
    day_first, month_first = ["03/04/2024", "13/04/2024"], ["03/04/2024", "04/13/2024"]
    first, second = milestones(load, day_first, month_first)
    assert (first[0][0], second[0][0]) == (datetime(2024, 4, 3), datetime(2024, 3, 4))
    with pytest.raises(InputError, match="every date in the column 'stage 3' fits both"):
        milestones(load, day_first, month_first, ["03/04/2024", ""])


def test_a_few_odd_times_among_many_plain_ones_are_read(load):
    texts = ["25 Mar 2024 14:05", "soon", *["2024-03-25 14:05:00"] * 200]
    assert times(load, texts) == [MOMENT, None, *[MOMENT] * 200]
