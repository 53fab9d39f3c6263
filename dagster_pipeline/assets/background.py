"""Letting DuckDB go on with the next models while Dagster records those that are done."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from typing import TypeVar

Item = TypeVar("Item")


def in_background(items: Iterator[Item], interrupt: Callable[[], None]) -> Iterator[Item]:
    """The same items and the same error, from a thread that does not wait for them to be used.

    If the caller stops early, `interrupt` is called to cut short the item in the making.
    """
    made: SimpleQueue[Item | None] = SimpleQueue()
    is_wanted = True

    def make() -> None:
        try:
            while is_wanted and (item := next(items, None)) is not None:
                made.put(item)
        finally:
            made.put(None)

    with ThreadPoolExecutor(1) as thread:
        making = thread.submit(make)
        try:
            while (item := made.get()) is not None:
                yield item
        except BaseException:
            is_wanted = False
            interrupt()
            raise
        making.result()
