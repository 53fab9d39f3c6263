"""What the user said of a source, what has been detected, and what is in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from dagster_pipeline.sources.detection.sample import Sample
from dagster_pipeline.storage.spellings import column_key
from python_models.wording import listed

# A column that has one of these roles is not free for another.
_EXCLUSIVE_ROLES = ("id", "status", "time", "from", "end", "lifecycle", "process")
_MOST_CANDIDATES_NAMED = 4
_EXAMPLES = 2


@dataclass
class Findings:
    """Settings are kept under their public names.

    Attributes:
        given: The user's settings.
        detected: Those that the source adds, with a best guess for any that is in doubt.
        questions: What to ask about each setting in doubt. A run stops at them; `init` does not.
    """

    sample: Sample
    given: dict[str, Any]
    detected: dict[str, Any]
    questions: dict[str, str] = field(default_factory=dict)

    def value(self, setting: str) -> Any:
        """The given value, or else the detected one, or else None."""
        return self.given[setting] or self.detected.get(setting)

    def column(self, role: str) -> str | None:
        """The header's own spelling of the column that has this role."""
        name = self.value(role)
        return self.sample.named(name) if name else None

    @property
    def filters(self) -> dict[str, Sequence[str]]:
        """The setting `where`, for the columns that the header has and in its spelling."""
        filters = self.given["where"] | self.detected.get("where", {})
        return {column: filters[name] for name in filters if (column := self.sample.named(name))}

    def free(self, columns: Sequence[str]) -> list[str]:
        """Those of the columns that have no role yet, other than by a guess."""
        roles = [role for role in _EXCLUSIVE_ROLES if role not in self.questions]
        names = [*map(self.value, roles), *self.given["milestones"]]
        taken = {column_key(name) for name in names if name}
        return [name for name in columns if column_key(name) not in taken]

    def take(self, setting: str, value: Any) -> None:
        """Fill a setting, unless it is filled already."""
        if value and not self.value(setting):
            self.detected[setting] = value

    def doubt(self, setting: str, guess: Any, question: str) -> None:
        """Fill a setting with a guess that a run must not act on, unless it is filled already."""
        if not self.value(setting):
            self.take(setting, guess)
            self.questions[setting] = question

    def choose(self, role: str, candidates: Sequence[str]) -> None:
        """Take a sole candidate for a role, and ask about several. The likeliest comes first."""
        if len(candidates) == 1:
            self.take(role, candidates[0])
        else:
            self.ask(role, candidates)

    def ask(self, role: str, candidates: Sequence[str]) -> None:
        """Ask which column has a role. The likeliest candidate comes first."""
        question = f"Say which column holds the {role}, with --{role}."
        if candidates:
            options = [self.with_examples(name) for name in candidates[:_MOST_CANDIDATES_NAMED]]
            question += f" It may be {listed(options, 'or')}."
        guesses = [self.detected.get(setting) for setting in self.questions]
        self.doubt(role, next((name for name in candidates if name not in guesses), None), question)

    def with_examples(self, column: str) -> str:
        """A column's name, followed by its first values in brackets."""
        examples = list(dict.fromkeys(self.sample.filled_values(column)))[:_EXAMPLES]
        return f"{column!r} ({', '.join(f'{value:.30}' for value in examples)})"
