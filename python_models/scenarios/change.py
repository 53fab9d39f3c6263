"""What a scenario changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Change:
    """With no argument, nothing.

    Attributes:
        waits: By status, what its waits are multiplied by.
        shares: By status and next status, the share of its exits. The other exits divide the rest.
        arrivals: What the rate of arrivals is multiplied by.
    """

    waits: Mapping[str, float] = field(default_factory=dict)
    shares: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    arrivals: float = 1

    @property
    def statuses(self) -> list[str]:
        """All that it names, each once."""
        next_statuses = [name for exits in self.shares.values() for name in exits]
        return list(dict.fromkeys([*self.waits, *self.shares, *next_statuses]))

    def respelled(self, spellings: Mapping[str, str]) -> "Change":
        """With each status as `spellings` has it, and without those that it lacks."""

        def known(values: Mapping[str, float]) -> dict[str, float]:
            return {spellings[name]: value for name, value in values.items() if name in spellings}

        shares = {
            spellings[name]: known(exits)
            for name, exits in self.shares.items()
            if name in spellings and known(exits)
        }
        return Change(known(self.waits), shares, self.arrivals)
