"""The settings that a source's header leaves no doubt about."""

import re
from collections.abc import Sequence
from typing import Any

from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.detection.by_preset import preset_settings
from dagster_pipeline.sources.detection.names import INTERVAL_NAMES, named_like, words
from dagster_pipeline.sources.detection.sample import Sample
from dagster_pipeline.sources.roles import PLAIN_NAMES
from dagster_pipeline.storage.spellings import column_key

# A column that has one of these roles is not free for another.
_EXCLUSIVE_ROLES = ("id", "status", "time", "from", "end", "customer")


def detect_settings(sample: Sample, settings: Settings) -> dict[str, Any]:
    """The settings to add to the user's, by their public names. A role in doubt stays empty.

    The order matters: a column that one step takes is no candidate in the next.
    """
    choices = _Choices(settings.model_dump(by_alias=True), preset_settings(sample, settings))
    _choose_status(sample, choices)
    _choose_times(sample, choices)
    _choose_id(sample, choices)
    _choose_from(sample, choices)
    choices.offer("weight", [sample.named(PLAIN_NAMES["weight"])])
    if not choices.value("shape"):
        choices.detected["shape"] = _implied_shape(choices)
    return choices.detected


class _Choices:
    """The settings that the user gave, and those that have been detected so far."""

    def __init__(self, given: dict[str, Any], detected: dict[str, Any]) -> None:
        self.given, self.detected = given, detected

    def value(self, setting: str) -> str:
        """The given value, or else the detected one, or else an empty text."""
        return self.given[setting] or self.detected.get(setting, "")

    def offer(self, role: str, candidates: Sequence[str | None]) -> None:
        """Fill an empty role, if exactly one of the candidates is free."""
        taken = {column_key(name) for name in map(self.value, _EXCLUSIVE_ROLES) if name}
        free = [name for name in candidates if name and column_key(name) not in taken]
        if len(free) == 1 and not self.value(role):
            self.detected[role] = free[0]


def _choose_status(sample: Sample, choices: _Choices) -> None:
    candidates = named_like("status", sample.columns)
    choices.offer("status", candidates or [sample.named(PLAIN_NAMES["status"])])


def _choose_times(sample: Sample, choices: _Choices) -> None:
    choices.offer("time", [sample.named(PLAIN_NAMES["time"])])
    given_shape, given_time = choices.given["shape"], choices.given["time"]
    if given_shape in (None, "intervals"):
        by_words = {words(name): name for name in sample.columns}
        for start, end in INTERVAL_NAMES:
            fits_given_time = not given_time or words(given_time) == start
            if start in by_words and end in by_words and fits_given_time:
                choices.offer("time", [by_words[start]])
                choices.offer("end", [by_words[end]])
    if given_shape != "current":
        choices.offer("time", named_like("time", sample.columns))


def _choose_id(sample: Sample, choices: _Choices) -> None:
    is_purchase_table = choices.given["customer"] and not choices.value("status")
    if is_purchase_table or choices.value("id"):
        return
    candidates = named_like("id", sample.columns)
    if len(candidates) > 1:
        # An audit table's own key never repeats, and a live table's must not.
        should_repeat = choices.given["shape"] != "current"
        fitting = [name for name in candidates if sample.repeats(name) == should_repeat]
        candidates = fitting or candidates
    plain = sample.named(PLAIN_NAMES["id"])
    choices.offer("id", [plain] if plain in candidates else candidates)


def _choose_from(sample: Sample, choices: _Choices) -> None:
    if choices.given["shape"] not in (None, "events") or choices.value("end"):
        return
    status = choices.value("status")
    # Beside any other status column, `from` may be a sender or a city.
    if column_key(status) == PLAIN_NAMES["status"]:
        choices.offer("from", [sample.named(PLAIN_NAMES["from"])])
    if re.match("(to|new) ", words(status)):
        choices.offer("from", named_like("from", sample.columns))


def _implied_shape(choices: _Choices) -> str:
    if choices.value("end"):
        return "intervals"
    if "snapshot" in words(choices.value("time")):
        return "snapshots"
    return "events"
