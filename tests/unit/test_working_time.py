"""Working hours as users write them, and the clock that they make."""

from datetime import timedelta

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.limits import parse_limit
from dagster_pipeline.settings.loading import load_settings, to_yaml
from dagster_pipeline.settings.working_week import WorkingWeek, parse_shifts
from python_models.spans.working_time import WorkingClock
from tests.support.by_the_minute import Minutes

# A few days before a change of the clocks: forward, back, by half an hour, at midnight, and by a day.
CHANGES = [
    ("Europe/Berlin", "2024-03-28"),
    ("Europe/Berlin", "2024-10-24"),
    ("America/New_York", "2024-10-31"),
    ("Australia/Lord_Howe", "2024-04-04"),
    ("Africa/Cairo", "2024-04-23"),
    ("America/Santiago", "2024-04-04"),
    ("Pacific/Apia", "2011-12-27"),
    ("Asia/Kathmandu", "2024-06-01"),
    ("UTC", "1969-12-28"),
]


def loaded(**flags):
    return load_settings(flags={"source": "log.csv", **flags})


@st.composite
def working_hours(draw):
    """One or two shifts, which often begin or end in the hours in which clocks change."""
    minute = st.one_of(st.integers(0, 240), st.integers(0, 1439))
    count = 2 * draw(st.integers(1, 2))
    minutes = sorted(draw(st.sets(minute, min_size=count, max_size=count)))
    if minutes[-1] > 720 and draw(st.booleans()):  # The last shift runs into the next day.
        minutes = minutes[1:] + minutes[:1]
    times = [f"{minute // 60:02}:{minute % 60:02}" for minute in minutes]
    return list(zip(times[::2], times[1::2], strict=True))


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    change=st.sampled_from(CHANGES),
    hours=working_hours(),
    days=st.sets(st.integers(0, 6), min_size=1),
    days_off=st.sets(st.integers(-1, 7), max_size=3),
)
def test_working_time_equals_a_count_by_the_minute(change, hours, days, days_off):
    zone, first = change[0], pd.Timestamp(change[1])
    last, holidays = first + timedelta(7), [first.date() + timedelta(day) for day in days_off]
    week = WorkingWeek(tuple(days), parse_shifts(",".join(map("-".join, hours))))
    clock = WorkingClock.of(
        week,
        holidays,
        zone,
        first_at=first.timestamp(),
        last_at=last.timestamp(),
        seconds_ahead=7200,
    )
    counted = Minutes(first, last, hours, zone=zone, days=days, holidays=holidays).counts[:-1]
    times = first.timestamp() + 60 * np.arange(len(counted))
    for readings in (clock.reading(times), WorkingClock.from_pieces(clock.pieces()).reading(times)):
        np.testing.assert_allclose(readings - readings[0], 60 * counted, atol=1e-6)
    assert clock.readings[-1] >= clock.reading(times)[-1] + 7200


def test_pieces_can_be_found_by_their_day_and_by_their_block():
    week = WorkingWeek((0, 1, 2, 3, 6), parse_shifts("21:15-05:00, 09:00-12:30"))
    pieces = WorkingClock.of(week, [], "Europe/Berlin", first_at=1.7e9, last_at=1.73e9).pieces()
    assert (pieces["from_at"][1:].to_numpy() == pieces["until_at"][:-1].to_numpy()).all()
    assert (pieces["until_at"] <= pieces["day_date"] + timedelta(1)).all()
    assert (pieces["seconds_after"] <= 86400 * (pieces["reading_block"] + 1)).all()
    worked = pieces["pace"] * (pieces["until_at"] - pieces["from_at"]).dt.total_seconds()
    assert (worked == pieces["seconds_after"] - pieces["seconds_before"]).all()


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("9-17", "09:00-17:00"),
        ("9am to 5:30 PM", "09:00-17:30"),
        ("0830 \N{EN DASH} 1700", "08:30-17:00"),
        ("8.30-12; 13h-17h", "08:30-12:00, 13:00-17:00"),
        (["13-17", "8-12"], "08:00-12:00, 13:00-17:00"),
        ("22:00-06:00", "22:00-06:00"),
        ("08:00-00:00", "08:00-24:00"),
        ("00:00-24:00", "00:00-24:00"),
    ],
)
def test_working_hours_are_read_as_people_write_them(written, meant):
    assert loaded(working_hours=written).working_hours == meant


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Mon-Fri", (0, 1, 2, 3, 4)),
        ("sunday to Thurs.", (0, 1, 2, 3, 6)),
        ("mon, weds, Fr", (0, 2, 4)),
        (["Tuesdays", "fri - sat"], (1, 4, 5)),
    ],
)
def test_working_days_are_read_as_people_write_them(written, meant):
    assert loaded(working_days=written).working_week.days == meant


def test_settings_that_do_nothing_are_named():
    idle = loaded(working_hours="9-17", limits=("Review=2 days",), paused=("review",))
    assert ["paused" in idle.idle_setting_notes()[0], len(idle.idle_setting_notes())] == [True, 2]
    assert loaded(working_hours="9-17", limits=("Review=2 workdays",)).idle_setting_notes() == []


def test_name_that_is_given_twice_is_refused(tmp_path):
    (tmp_path / "twice.yml").write_text("source: a.csv\nspans:\n  fix: {to: A}\n  fix: {to: B}\n")
    with pytest.raises(InputError, match="line 4: this name is given twice"):
        load_settings(tmp_path / "twice.yml")


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("8 working hours", 8),
        ("90 business min", 1.5),
        ("2 workdays", 15),
        ("1 working week", 37.5),
    ],
)
def test_working_day_is_as_long_as_its_hours(text, hours):
    week = loaded(working_hours="8-12, 13-16:30").working_week
    assert parse_limit(text).seconds(week) == 3600 * hours


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"working_days": "monfri"}, "like mon-fri"),
        ({"holidays": "25.12.2025"}, "like 2025-12-25"),
        ({"working_hours": "9-5"}, "24-hour clock"),
        ({"working_hours": "9-25"}, "like 09:00-17:00"),
        ({"working_hours": "9-13, 12-17"}, "overlap"),
        ({"limits": ("Review=8 working hours",)}, "^To count 8 working hours.*set working_hours"),
        ({"spans": {"fix": {"target": "8 working hours"}}}, "set working_hours"),
        ({"spans": {"fix": {"target": "soon"}}}, "spans.fix.target: write 'soon' like"),
        ({"spans": {"fix": {"target": "9999 weeks"}}}, "over 3,650 days"),
        ({"spans": {"fix": {"tagret": "5d"}}}, "Did you mean 'target'"),
        ({"spans": {"fix": {"targets": {"P1": "5d"}}}}, "like {priority: {P1"),
        ({"spans": {"fix": "5d"}}, "like {from: New"),
        ({"spans": {"from": "New", "to": "Done"}}, "give each span a name"),
        ({"spans": {"Cycle": {"to": "Done"}}}, "another name"),
    ],
)
def test_wrong_span_or_hours_are_named_with_a_remedy(flags, message):
    with pytest.raises(InputError, match=message):
        loaded(**flags)


def test_spans_survive_being_written_and_carry_the_columns_of_their_targets(tmp_path):
    spans = {"fix": {"from": "New", "to": ["A", "B"], "targets": {"Priority": {"1": "4h"}}}}
    given = loaded(spans=spans, attributes=("priority",), working_hours="22-6")
    (tmp_path / "copy.yml").write_text(to_yaml(given))
    assert load_settings(tmp_path / "copy.yml") == given
    assert given.carried_columns()["attribute"] == ["priority"]
    assert given.carried_columns()["predictor"] == ["Priority"]
