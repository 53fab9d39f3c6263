"""The one settings object behind flags, the settings file, dbt's vars and the assets."""

from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from dagster_pipeline.analyses import ANALYSIS_NAMES, with_prerequisites
from dagster_pipeline.settings.declaration import About, Use
from dagster_pipeline.settings.fields import Fields
from dagster_pipeline.settings.locations import POSTGRES_SCHEMES

SETTINGS_FILE = Path("statusflow.yml")
WORK_FOLDER = ".statusflow"


class Settings(Fields):
    """What a run reads, and how. fields.py declares each setting."""

    @classmethod
    def about(cls, field: str) -> About:
        """The rest of a field's declaration."""
        return next(item for item in cls.model_fields[field].metadata if isinstance(item, About))

    @classmethod
    def public_name(cls, field: str) -> str:
        """A field's name as users write it. Python reserves `from`, and pydantic `schema`."""
        return cls.model_fields[field].alias or field

    @classmethod
    def fields_for(cls, use: Use) -> list[str]:
        """The fields that are declared with this use."""
        return [field for field in cls.model_fields if use in cls.about(field).use]

    @property
    def local_timezone(self) -> str:
        """The zone in which days begin."""
        return self.report_timezone or self.timezone

    @property
    def analyses(self) -> set[str]:
        """Those that are asked for, and those that they build on."""
        return with_prerequisites(self.only or ANALYSIS_NAMES)

    @property
    def skipped_analyses(self) -> list[str]:
        """Those that `only` leaves out."""
        return [name for name in ANALYSIS_NAMES if name not in self.analyses]

    @property
    def work_folder(self) -> Path:
        """The hidden folder of work files."""
        return self.out / WORK_FOLDER

    @property
    def published_database(self) -> Path:
        """On Spark the results are in the catalog, and this is a digest that the report reads."""
        if self.engine == "spark":
            return self.work_folder / "digest.duckdb"
        return self.out / "statusflow.duckdb"

    @property
    def history_database(self) -> Path:
        """What no run can rebuild."""
        return self.out / "history.duckdb"

    @property
    def report(self) -> Path:
        """The page that each run writes."""
        return self.out / "report.html"

    @property
    def source_name(self) -> str:
        """A short name for the source, without its folder or its server."""
        first = self.source[0] if self.source else ""
        if first.startswith(POSTGRES_SCHEMES):
            name = first.partition("?")[0].rpartition("/")[2]
        else:
            name = Path(first).name
        if len(self.source) > 1:
            name += f" and {len(self.source) - 1} more"
        return " ".join(filter(None, [name, self.table]))

    def requested_as_of(self, clock: datetime) -> datetime | None:
        """`as_of` in naive UTC. Without an offset it is read like the source's times."""
        if self.as_of is None:
            return clock if self.shape == "current" else None
        if self.as_of == "now":
            return clock
        moment = datetime.fromisoformat(self.as_of)
        zoned = moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(self.timezone))
        return zoned.astimezone(UTC).replace(tzinfo=None)

    def carried_columns(self) -> dict[str, list[str]]:
        """The further columns that are carried along with each row, by their kind."""
        return {
            "attribute": list(dict.fromkeys(self.attributes)),
            "predictor": list(dict.fromkeys([*self.predictors, *self.scores])),
            "customer": [self.customer] if self.customer else [],
        }

    def numbered_columns(self) -> dict[str, str]:
        """The carried columns by their names in raw.events, such as `attribute_1`."""
        return {
            f"{column_kind}_{number}": name
            for column_kind, names in self.carried_columns().items()
            for number, name in enumerate(names, 1)
        }

    def named_statuses(self) -> list[tuple[str, str]]:
        """Each status that a setting names, after the setting's name."""
        fields = self.fields_for(Use.STATUSES)
        return [(field, status) for field in fields for status in getattr(self, field)]
