"""Blocking work, kept off the event loop."""

import asyncio
import logging
import os
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import ParamSpec, TypeVar

from callframe.errors import StoreError

_log = logging.getLogger("callframe.server")

P = ParamSpec("P")
T = TypeVar("T")


class WorkerThread:
    """A thread for one job of one call. Work runs in order, and if it sticks, no other call waits."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)

    def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """In the caller's context, so that the log knows whose call it is."""
        context = copy_context()
        return asyncio.wrap_future(self._thread.submit(lambda: context.run(work, *args, **kwargs)))

    def close(self) -> None:
        """The thread ends when its work is done."""
        self._thread.shutdown(wait=False)


def log_failure(part: str, error: BaseException) -> None:
    if isinstance(error, StoreError):  # gives only the database's complaint, such as a full disk
        _log.error("%s", error, extra={"part": "the store"})
    else:
        _log.error("%s failed: %s", part, kind_and_place(error), extra={"part": part})


def kind_and_place(error: BaseException) -> str:
    """Not its message, which may quote what a caller said."""
    causes = []
    cause: BaseException | None = error
    while cause is not None:
        places = traceback.extract_tb(cause.__traceback__)[-1:]
        causes.append(type(cause).__name__ + "".join(f" at {at.filename}:{at.lineno}" for at in places))
        cause = cause.__cause__
    return ", from ".join(causes)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
