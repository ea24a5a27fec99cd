"""Runs heavy work in another process: here it would hold Python's lock, and break up calls' audio."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar, TypeVarTuple

from callframe.errors import CallframeError
from callframe.server.monitoring.logs import LogFormat, log_style, start_log
from callframe.util.threads import WorkerThread, log_failure

LOW_PRIORITY, LOWEST_PRIORITY = 10, 19  # as niceness
_GC_THRESHOLD = 50_000  # training makes many objects and little garbage

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


async def run_in_subprocess(
    work: Callable[[*Arguments], T], *arguments: *Arguments, niceness: int = LOW_PRIORITY
) -> T:
    """`work` is a module's function. Any failure of it is a CallframeError, and cancelling stops it."""
    context = multiprocessing.get_context("spawn")
    try:
        ours, theirs = context.Pipe()
        process = context.Process(target=_run, args=(theirs, niceness, log_style()), daemon=True)
        with theirs:
            process.start()
    except OSError as error:
        raise CallframeError(f"cannot start a process for the work: {error.strerror}") from error
    waiter = WorkerThread("subprocess")  # its own, since a training would keep a shared thread for minutes
    try:
        # The work goes by the pipe, since `start` would hold the event loop until a large one had been read.
        return await waiter.run(_ask, ours, work, arguments)  # type: ignore[no-any-return]
    finally:
        process.kill()
        waiter.close()


def _ask(pipe: Connection, *request: object) -> Any:
    with pipe:
        try:
            pipe.send(request)
            problem, result = pipe.recv()
        except (EOFError, OSError):
            problem = "the process that did the work was killed, perhaps for want of memory"
    if problem:
        raise CallframeError(problem)
    return result


def _run(pipe: Connection, niceness: int, style: LogFormat | None) -> None:
    if style:
        start_log(style)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(niceness)
    gc.set_threshold(_GC_THRESHOLD)
    try:
        work, arguments = pipe.recv()
        pipe.send((None, work(*arguments)))
    except CallframeError as error:
        pipe.send((str(error), None))
    except Exception as error:
        log_failure("work in the background", error)
        pipe.send((f"a fault in callframe ({type(error).__name__}); the server's log has its place", None))
