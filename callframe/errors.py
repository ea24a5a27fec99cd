"""Errors that a user can put right. Each reads as one line that names the cause."""

from pathlib import Path


class CallframeError(Exception):
    """Bad input or a missing resource, as opposed to a bug."""


class DomainError(CallframeError):
    """A mistake in a domain's folder."""

    def __init__(self, path: Path, line: int, problem: str) -> None:
        super().__init__(f"{path}:{line}: {problem}")


class StoreError(CallframeError):
    """The store could not be opened, read or written."""


class StoreUnavailable(StoreError):
    """It is down, full or locked, so the same may succeed later."""
