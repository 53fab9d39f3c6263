"""The statusflow command. Its modules import their heavy parts only once a command runs."""

from typing import Any

import click

from dagster_pipeline.cli.explore import explore
from dagster_pipeline.cli.init import init
from dagster_pipeline.cli.run import demo, run
from dagster_pipeline.cli.simulate import simulate
from dagster_pipeline.cli.ui import ui
from dagster_pipeline.errors import InputError, RunError
from dagster_pipeline.settings.locations import has_password

_MISPLACED_ADDRESS = (
    "An address with a password stands where it does not belong. Write it as in "
    "`statusflow run postgresql://user@host/database --table NAME`, and set PGPASSWORD."
)


class _WrongInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:  # Click repeats the word that it could not place.
            if not has_password(error.format_message()):
                raise
            raise _WrongInput(_MISPLACED_ADDRESS) from None
        except InputError as error:
            raise _WrongInput(str(error)) from None
        except RunError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="statusflow")
def main() -> None:
    """The real flow, forecasts and stuck objects from any history of statuses."""


for command in (run, explore, demo, init, simulate, ui):
    main.add_command(command)
