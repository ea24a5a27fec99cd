"""What the user sees while waiting. All of it goes to standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console

console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)


def note(message: str) -> None:
    console.print(message)


@contextmanager
def working(message: str) -> Iterator[None]:
    """A spinner on a terminal, and a plain line in a log."""
    if console.is_terminal:
        with console.status(message):
            yield
    else:
        note(f"{message}...")
        yield
