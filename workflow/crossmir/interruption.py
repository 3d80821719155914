"""What must be undone when a signal ends the program, which then has no time to unwind its threads."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import RLock

uninterrupted = RLock()
"""Hold this over a few quick steps that a signal must not part."""

_pending: list[Callable[[], object]] = []


@contextmanager
def cleaned_up(undo: Callable[[], object]) -> Iterator[None]:
    """Call ``undo`` when the block ends, or else from :func:`abandon_work`."""
    with uninterrupted:
        _pending.append(undo)
    try:
        yield
    finally:
        with uninterrupted:
            _pending.remove(undo)
            undo()


def abandon_work() -> None:
    """Undo what all threads are in the middle of, and let none begin more. The process must end next."""
    uninterrupted.acquire()
    for undo in reversed(_pending):
        with suppress(OSError):
            undo()
