from datetime import datetime
from typing import Literal, get_origin

import pytest
from click.testing import CliRunner

from dagster_pipeline.cli import main
from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.declaration import Use
from dagster_pipeline.settings.listing import entries_by_topic
from dagster_pipeline.settings.loading import load_settings, to_yaml
from dagster_pipeline.settings.model import Settings


def test_flags_override_the_file_whose_paths_are_relative_to_it(tmp_path):
    file = tmp_path / "statusflow.yml"
    file.write_text("source: log.csv\nid: 007\nstatus: No\nattributes: region\ngrid-size: 50\n")
    settings = load_settings(file, {"status": "state", "id": None, "attributes": ()})
    assert settings.source == (str(tmp_path / "log.csv"),)
    assert (settings.id, settings.status, settings.attributes) == ("007", "state", ("region",))
    assert settings.grid_size == 50


def test_settings_survive_being_written(tmp_path):
    settings = load_settings(flags={"source": "a: {b}.csv", "from": "it's", "empty": ("?", "~")})
    (tmp_path / "copy.yml").write_text(to_yaml(settings))
    assert load_settings(tmp_path / "copy.yml") == settings


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"treshold": "0.1"}, "Did you mean 'threshold'"),
        ({"threshold": "5"}, "threshold: input should be less than 1"),
        ({"timezone": "Europe/Berln"}, "Did you mean 'Europe/Berlin'"),
        ({"as_of": "03/04/2024"}, "2024-03-31"),
        ({"as_of": "9999-12-31"}, "outside the years 1900 to 2249"),
        ({"encoding": "klingon"}, "not an encoding"),
        ({"only": "forcast"}, "'forcast' is not one of flow, forecast"),
        ({"schedule": "every day"}, "not a cron expression"),
    ],
)
def test_wrong_setting_is_named_with_a_remedy(flags, message):
    with pytest.raises(InputError, match=message):
        load_settings(flags={"source": "log.csv", **flags})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2024-07-01", datetime(2024, 6, 30, 22)),
        ("2024-07-01T12:00-04:00", datetime(2024, 7, 1, 16)),
        ("now", datetime(2030, 1, 1)),
    ],
)
def test_as_of_is_read_like_the_times_of_the_source(text, expected):
    settings = load_settings(flags={"source": "x", "as_of": text, "timezone": "europe/berlin"})
    assert settings.requested_as_of(datetime(2030, 1, 1)) == expected


def test_every_flag_reaches_its_setting_and_is_in_the_help():
    help_text = CliRunner().invoke(main, ["run", "--help"]).output
    command = main.commands["run"]
    for entry in (entry for entries in entries_by_topic().values() for entry in entries):
        if entry.flag:
            words = [entry.flag, "x"] if entry.value else [entry.flag]
            flags = command.make_context("run", words).params
            assert [name for name, value in flags.items() if value] == [entry.name]
            assert f"  {entry.flag} " in help_text
    assert "](" not in help_text and "`" not in help_text


def test_only_numbers_and_fixed_choices_become_dbt_vars():
    for field in Settings.fields_for(Use.DBT_VAR):
        kind = Settings.model_fields[field].annotation
        assert kind in (int, float, bool) or get_origin(kind) is Literal, field
