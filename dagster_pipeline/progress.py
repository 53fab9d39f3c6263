"""What a run tells of how far it has come."""

from collections.abc import Callable


class Progress:
    """Hears it, and shows nothing. The command line has one that prints."""

    def begin(self, stage: str) -> None:
        """A stage starts."""

    def work_on(self, part: str) -> None:
        """A part of the present stage starts."""

    def watch(self, percent_done: Callable[[], float]) -> None:
        """How any thread can ask how far the present query is. It is negative if none runs."""


SILENT = Progress()
