"""Choosing columns by their names alone, where no rows show objects moving."""

import re

from dagster_pipeline.sources.detection.candidates import (
    IdName,
    StatusName,
    best_named,
    id_candidates,
    id_name,
    status_candidates,
    status_name,
    time_candidates,
    without_addresses,
    without_synonyms,
)
from dagster_pipeline.sources.detection.evidence import Evidence
from dagster_pipeline.sources.detection.findings import Findings
from dagster_pipeline.sources.detection.names import named_like, plain_words
from dagster_pipeline.sources.roles import PLAIN_NAMES
from dagster_pipeline.sources.values.currencies import is_currency
from dagster_pipeline.storage.spellings import column_key

# The words of an interval's start, and of its end.
_INTERVAL_NAMES = (
    ("valid from", "valid to"),
    ("effective from", "effective to"),
    ("entered at", "left at"),
)
_VALUES_FOR_WEIGHT = 100
_NOT_UNIT = re.compile(r"\d[eE][+-]?\d|[\W\d]")


def choose_interval(findings: Findings) -> None:
    """Two columns whose names leave no doubt that they bound an interval."""
    if findings.value("shape") not in (None, "intervals"):
        return
    by_words = {plain_words(name): name for name in findings.sample.columns}
    time = findings.value("time")
    for start, end in _INTERVAL_NAMES:
        if start in by_words and end in by_words and (not time or plain_words(time) == start):
            findings.take("time", by_words[start])
            findings.take("end", by_words[end])
            findings.take("shape", "intervals")


def choose_old_status(findings: Findings) -> None:
    """The column that mirrors the status's name, as `old_stage` does `new_stage`."""
    status = findings.value("status")
    if not status or findings.value("shape") not in (None, "events") or findings.value("end"):
        return
    # Beside any other status column, `from` may be a sender or a city.
    if column_key(status) == PLAIN_NAMES["status"]:
        findings.take("from", findings.sample.named(PLAIN_NAMES["from"]))
    if {"to", "new"} & set(plain_words(status).split()):
        candidates = named_like("from", findings.free(findings.sample.columns))
        candidates = [name for name in candidates if column_key(name) != PLAIN_NAMES["from"]]
        if len(candidates) == 1:
            findings.take("from", candidates[0])


def choose_weight(findings: Findings) -> None:
    """A column named `weight`, unless it holds a parcel's `10 kg` or the like."""
    column = findings.sample.named(PLAIN_NAMES["weight"])
    if column is None or findings.value("weight"):
        return
    is_costly = findings.sample.tables[0].is_costly_to_peek_at
    values = [] if is_costly else findings.sample.filled_values(column)[:_VALUES_FOR_WEIGHT]
    units = [_NOT_UNIT.sub("", value) for value in values if re.search(r"\d", value)]
    if 2 * sum(map(is_currency, units)) >= len(units):
        findings.take("weight", column)


def choose_status(evidence: Evidence, findings: Findings) -> None:
    """With nothing to test them by, `state` is no likelier than `order_status`."""
    candidates = status_candidates(evidence, findings)
    named = [name for name in candidates if status_name(name) >= StatusName.QUALIFIED]
    named = without_addresses(evidence, named) or named
    named = named or best_named(list(filter(status_name, candidates)), status_name)
    # An empty column is still the status, and the run then says that it is empty.
    named = named or named_like("status", findings.free(findings.sample.columns))
    if named:
        findings.choose("status", without_synonyms(evidence, named))
    else:
        findings.ask("status", candidates)


def choose_id(evidence: Evidence, findings: Findings) -> None:
    """A live table's id is in each row only once, and is plain `id` if there is such a column."""
    candidates = id_candidates(evidence, findings)
    named = [name for name in candidates if id_name(name) > IdName.SILENT]
    if findings.value("shape") == "current":
        named = [name for name in named if not evidence.repeats(name)] or named
        named = [name for name in named if column_key(name) == PLAIN_NAMES["id"]] or named
    unique = [name for name in candidates if not evidence.repeats(name)]
    if unique and all(id_name(name) <= IdName.ANY and evidence.repeats(name) for name in named):
        # Those that are named like ids made no histories, so they may be customers and the like.
        findings.ask("id", sorted(candidates, key=lambda name: name not in unique))
    elif named:
        named.sort(key=evidence.repeats)
        findings.choose("id", without_synonyms(evidence, best_named(named, id_name)))
    else:
        findings.ask("id", candidates)


def choose_time(evidence: Evidence, findings: Findings) -> None:
    """The only column of times, or the only one of them that is called just that."""
    candidates = time_candidates(evidence, findings)
    well_named = named_like("event_time", candidates)
    findings.choose("time", well_named if len(well_named) == 1 else candidates)
