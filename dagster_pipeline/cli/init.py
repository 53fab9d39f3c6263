"""statusflow init."""

from pathlib import Path
from typing import Any

import click

from dagster_pipeline.cli.options import SettingsCommand
from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.loading import check_settings_path, load_settings
from dagster_pipeline.settings.model import SETTINGS_FILE


@click.command(cls=SettingsCommand)
@click.option("--force", is_flag=True, help="Overwrite the settings file.")
def init(config: str | None, force: bool, **flags: Any) -> None:
    """Look at a source and write a settings file for it."""
    from dagster_pipeline.sources.proposal import propose

    file = Path(config or SETTINGS_FILE)
    check_settings_path(file)
    if file.exists() and not force:
        raise InputError(f"{file} exists. Add --force to overwrite it, or choose a --config.")
    text = propose(load_settings(flags=flags), file.absolute().parent)
    try:
        file.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}.") from None
    command = f"statusflow run --config {file}" if config else "statusflow run"
    click.echo(f"{text}\nWrote {file}. Check it, then: {command}")
