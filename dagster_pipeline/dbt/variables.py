"""The settings as dbt's vars. Users' text never goes this way, because Jinja would render it."""

from typing import Any

from dagster_pipeline.settings.declaration import Use
from dagster_pipeline.settings.model import Settings


def dbt_vars(settings: Settings) -> dict[str, Any]:
    """The settings that are declared with `Use.DBT_VAR`, and vars that follow from others."""
    return {
        **{field: getattr(settings, field) for field in Settings.fields_for(Use.DBT_VAR)},
        **{f"{kind}_count": len(names) for kind, names in settings.carried_columns().items()},
        "collapse_repeats": settings.repeats == "collapse",
        "report_timezone": settings.local_timezone,
        "source_timezone": settings.timezone,
        "has_pauses": bool(settings.paused),
        "has_spans": len(settings.all_spans) > 1,
        "has_targets": bool(settings.targets),
        "has_active": bool(settings.active),
        "drift_days": settings.drift_days or 0,
    }
