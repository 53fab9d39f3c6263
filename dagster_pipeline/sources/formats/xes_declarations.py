"""What an XES log declares before its traces: default values, and what names an activity."""

import re
from collections.abc import Collection
from xml.etree.ElementTree import Element

from dagster_pipeline.sources.systems.lifecycle import are_lifecycle_words

NAME = "concept:name"
LIFECYCLE = "lifecycle:transition"
# A global attribute must have a value, so tools write these, or the key's own last word.
_PLACEHOLDERS = ("", "default", "unknown", "__invalid__", "string", "none")
_QUOTED_OR_PLAIN_WORD = re.compile(r"""'([^']*)'|"([^"]*)"|(\S+)""")
_RESOURCE_KEY = re.compile(r"org:.*|resource", re.IGNORECASE)


def default_values(log: Element, scope: str) -> dict[str, str]:
    """The global attributes of a `trace` or an `event` that can stand in for a missing one.

    Only texts can. The default of a name, a time or a number is in practice a placeholder, such as
    1970 or 0.
    """
    defaults = {}
    for declaration in _declarations(log, "global", scope):
        for attribute in declaration.iterfind("{*}string[@key][@value]"):
            key, value = attribute.attrib["key"], attribute.attrib["value"]
            if key != NAME and value.lower() not in (*_PLACEHOLDERS, key.rpartition(":")[2]):
                defaults[key] = value
    return defaults


def activity_keys(
    log: Element, event_keys: Collection[str], lifecycle_values: Collection[str]
) -> list[str]:
    """The attributes whose values together name an event's activity, by the best classifier.

    That is the first whose name says "activity", or else the first that includes the event's name,
    or else the first. One that tells who did the work is passed over. The lifecycle is left out
    where it says start, complete and the like, as those are steps of one activity.
    """
    unnaming_keys = [LIFECYCLE] if are_lifecycle_words(lifecycle_values) else []
    candidates = []
    for classifier in _declarations(log, "classifier", "event"):
        declared = _keys(classifier, {*event_keys, LIFECYCLE})
        keys = [key for key in declared if key not in unnaming_keys]
        if set(keys) <= set(event_keys) and keys and not any(map(_RESOURCE_KEY.fullmatch, keys)):
            rank = ("activity" in classifier.get("name", "").lower(), NAME in keys)
            candidates.append((rank, keys))
    if not candidates:
        return [NAME]
    return max(candidates, key=lambda candidate: candidate[0])[1]


def trace_keys(log: Element, event_keys: Collection[str]) -> list[str]:
    """The attributes that say which trace an event belongs to, if it stands outside any."""
    classifiers = _declarations(log, "classifier", "trace")
    return _keys(classifiers[0], event_keys) if classifiers else []


def _declarations(log: Element, tag: str, scope: str) -> list[Element]:
    return [child for child in log.iterfind("{*}" + tag) if child.get("scope", "event") == scope]


def _keys(classifier: Element, known_keys: Collection[str]) -> list[str]:
    """A key with spaces should be quoted. Where it is not, the longest known run of words is one."""
    words = ["".join(word) for word in _QUOTED_OR_PLAIN_WORD.findall(classifier.get("keys", ""))]
    keys = []
    while words:
        known_lengths = (
            length for length in range(1, len(words) + 1) if " ".join(words[:length]) in known_keys
        )
        length = max(known_lengths, default=1)
        keys.append(" ".join(words[:length]))
        words = words[length:]
    return keys
