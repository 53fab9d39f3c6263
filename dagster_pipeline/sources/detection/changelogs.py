"""A changelog of all fields: finding the rows that are about the status."""

from dagster_pipeline.sources.detection.evidence import Evidence
from dagster_pipeline.sources.detection.findings import Findings
from dagster_pipeline.sources.detection.names import named_like, suggests
from dagster_pipeline.sources.systems.presets import preset_named
from python_models.wording import listed

_MOST_FIELDS = 1000  # A column with more different values does not name fields.
_MOST_FIELDS_LISTED = 15
# If the rows about other fields hold statuses too, each row is a whole copy of its object.
_MOST_SHARED_VALUES = 0.5


def filter_changelog(evidence: Evidence, findings: Findings) -> None:
    """Where one column holds the new values of many fields, keep only the status field's rows."""
    if preset_named(findings.value("preset")).where:  # It knows the field, or settling finds it.
        return
    value_columns = _value_columns(evidence, findings)
    field_columns = _field_columns(evidence, findings, value_columns)
    if not value_columns or not field_columns or set(field_columns) & set(findings.filters):
        return
    for column in field_columns:
        if status_fields := _status_fields(evidence, column):
            if _holds_other_fields_values(evidence, column, status_fields, value_columns):
                _keep(findings, column, status_fields)
                if len(value_columns) == 1:
                    findings.take("status", value_columns[0])
            return
    fields = _fields(evidence, field_columns[0])
    may_have_several = len(fields) > 1 or not findings.sample.is_whole
    if may_have_several and any(suggests(name, "any_value") for name in value_columns):
        _ask(findings, field_columns[0], fields)


def _value_columns(evidence: Evidence, findings: Findings) -> list[str]:
    if status := findings.column("status"):
        return [status]
    return named_like("any_value", evidence.texts)


def _field_columns(evidence: Evidence, findings: Findings, value_columns: list[str]) -> list[str]:
    """By their names, or else by holding a value such as `status`."""
    others = [name for name in findings.free(evidence.labels) if name not in value_columns]
    return named_like("field", others) or [
        name
        for name in others
        if evidence.variety[name] <= _MOST_FIELDS and named_like("status", _fields(evidence, name))
    ]


def _fields(evidence: Evidence, column: str) -> list[str]:
    """The column's values, the commonest first, each in one spelling."""
    names = evidence.texts[column].value_counts().index
    return list({name.lower(): name for name in names}.values())


def _status_fields(evidence: Evidence, column: str) -> list[str]:
    fields = _fields(evidence, column)
    return named_like("status", fields) or named_like("qualified_status", fields)


def _holds_other_fields_values(
    evidence: Evidence, column: str, status_fields: list[str], value_columns: list[str]
) -> bool:
    is_status = evidence.texts[column].str.lower() == status_fields[0].lower()
    if is_status.all():
        return suggests(column, "field")  # Rows beyond the sample may be about other fields.
    if any(suggests(name, "any_value") for name in value_columns):
        return True
    values = evidence.texts[value_columns[0]]
    return values[~is_status].isin(values[is_status].dropna()).mean() < _MOST_SHARED_VALUES


def _keep(findings: Findings, column: str, status_fields: list[str]) -> None:
    if len(status_fields) > 1:
        _ask(findings, column, status_fields)
    else:
        findings.detected["where"] = findings.filters | {column: (status_fields[0],)}


def _ask(findings: Findings, column: str, fields: list[str]) -> None:
    findings.detected["where"] = findings.filters | {column: (fields[0],)}
    findings.questions["where"] = (
        f"The column {column!r} says which field each row changes, such as "
        f"{listed(fields[:_MOST_FIELDS_LISTED])}. Say which is the status, with "
        f'--where "{column}=NAME".'
    )
