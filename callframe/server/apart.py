"""Runs heavy work in another process: here it would hold Python's lock, and break up calls' audio."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar, TypeVarTuple

from callframe.errors import CallframeError
from callframe.server.worker import log_failure

_NICENESS = 10

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


async def run_apart(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """`work` is a module's function. Any failure of it is a CallframeError, and cancelling stops it."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_run, args=(theirs, work, arguments), daemon=True)
    with theirs:
        process.start()
    try:
        problem, result = await asyncio.to_thread(_receive, ours)
    finally:
        process.kill()
    if problem:
        raise CallframeError(problem)
    return result  # type: ignore[no-any-return]


def _receive(pipe: Connection) -> tuple[str | None, Any]:
    with pipe:
        try:
            return pipe.recv()  # type: ignore[no-any-return]
        except EOFError:
            return "the process that did the work was killed, perhaps for want of memory", None


def _run(pipe: Connection, work: Callable[..., object], arguments: tuple[object, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(_NICENESS)
    try:
        pipe.send((None, work(*arguments)))
    except CallframeError as error:
        pipe.send((str(error), None))
    except Exception as error:
        log_failure("work in the background", error)
        pipe.send((f"a fault in callframe ({type(error).__name__}); the server's log has its place", None))
