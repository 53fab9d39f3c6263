"""The roles that a source's columns can have. Each is named like the setting that fills it.

Beside the fixed roles there are numbered ones: the carried columns, such as `attribute_1`, the
milestones, such as `milestone_1`, and the columns that filters test, such as `where_1`.
"""

from dagster_pipeline.settings.model import Settings

FIXED_ROLES = (
    "id",
    "status",
    "time",
    "from",
    "order",
    "end",
    "lifecycle",
    "deleted",
    "created",
    "process",
    "weight",
    "actor",
)
# statusflow's own layout, whose columns need neither flags nor a note.
PLAIN_NAMES = {"id": "id", "status": "to", "time": "logtime", "from": "from", "weight": "weight"}


def named_columns(settings: Settings) -> dict[str, str]:
    """The name of the column that the settings give each role, for the roles that have one."""
    values = settings.model_dump(by_alias=True)
    fixed = {role: values[role] for role in FIXED_ROLES if values[role] is not None}
    numbered = settings.numbered_columns() | milestone_columns(settings) | filter_columns(settings)
    return fixed | numbered


def milestone_columns(settings: Settings) -> dict[str, str]:
    """The columns of the setting `milestones`, by their numbered roles."""
    names = dict.fromkeys(settings.milestones)
    return {f"milestone_{number}": name for number, name in enumerate(names, 1)}


def filter_columns(settings: Settings) -> dict[str, str]:
    """The columns that the setting `where` tests, by their numbered roles."""
    return {f"where_{number}": name for number, name in enumerate(settings.where, 1)}
