"""The flags that override the settings file, made from the settings' declarations."""

import re
from collections.abc import Callable
from itertools import chain
from pathlib import Path

import click

from dagster_pipeline.settings.listing import Entry, entries_by_topic
from dagster_pipeline.settings.model import SETTINGS_FILE

_MARKDOWN_LINK = re.compile(r"\[([^]]+)\]\([^)]+\)")


class SettingsCommand(click.Command):
    """A command that takes a source, a settings file and every setting's flag.

    Its function gets `config`, and the settings by their names.
    """

    def __init__(
        self, name: str, callback: Callable[..., None], params: list[click.Parameter], help: str
    ) -> None:
        config = click.Option(
            ["--config"],
            metavar="FILE",
            help=f"The settings file. Default: {SETTINGS_FILE}, if there is one.",
        )
        self._settings_by_topic: dict[str, list[click.Parameter]] = {
            topic: [_option(entry) for entry in entries if entry.flag]
            for topic, entries in entries_by_topic().items()
        }
        self._settings = list(chain.from_iterable(self._settings_by_topic.values()))
        params = [click.Argument(["source"], nargs=-1), config, *params, *self._settings]
        super().__init__(name, callback=callback, params=params, help=help)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the command's own options first, and then the settings under their headings."""
        others = [param for param in self.get_params(ctx) if param not in self._settings]
        for heading, params in ({"Options": others} | self._settings_by_topic).items():
            lines = [line for param in params if (line := param.get_help_record(ctx))]
            if lines:
                with formatter.section(heading):
                    formatter.write_dl(lines)


def settings_file(config: str | None) -> Path | None:
    """The file that --config names, or else the usual one if it is there."""
    if config:
        return Path(config)
    return SETTINGS_FILE if SETTINGS_FILE.is_file() else None


def _option(entry: Entry) -> click.Option:
    names, text = [str(entry.flag), entry.name], entry.meaning
    if entry.value is None:
        # None, not False, so that a switch that is left out does not override the file.
        return click.Option(names, is_flag=True, default=None, help=_without_markdown(text))
    if entry.is_repeatable:
        text += " Repeatable."
    if entry.default:
        text += f" Default: {entry.default}."
    return click.Option(
        names, metavar=entry.value, multiple=entry.is_repeatable, help=_without_markdown(text)
    )


def _without_markdown(text: str) -> str:
    return _MARKDOWN_LINK.sub(r"\1", text).replace("`", "")
