"""Runs one process's lines until it is told to stop."""

import asyncio
import logging
import signal
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack

from callframe.server.call_manager import BEAT_SECONDS, CallManager
from callframe.server.workers.supervisor import WorkerContext

ADOPT_SECONDS = 2

# The line is open inside the context, which may give a notice to print.
LineOpener = Callable[[CallManager, WorkerContext], AbstractAsyncContextManager[str | None]]

_log = logging.getLogger("callframe.server")


async def serve(call_manager: CallManager, openers: Sequence[LineOpener], worker: WorkerContext) -> None:
    """The first is opened last, since it is the one that answers the health check.

    After SIGTERM the calls in progress may finish. SIGINT, or SIGTERM again, ends them.
    """
    stopping, at_once = asyncio.Event(), asyncio.Event()

    def stop(graceful: bool) -> None:
        # A worker may get one SIGTERM twice: from its supervisor, and from whoever stops all processes.
        if not graceful or (stopping.is_set() and not worker.is_supervised):
            at_once.set()
        stopping.set()

    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop, number == signal.SIGTERM)
    async with AsyncExitStack() as stack:
        stack.callback(asyncio.create_task(call_manager.keep_pulse()).cancel)
        stack.callback(asyncio.create_task(_adopt_spooled_calls(call_manager)).cancel)
        try:
            notices = [
                await stack.enter_async_context(each(call_manager, worker)) for each in reversed(openers)
            ]
            worker.announce([notice for notice in reversed(notices) if notice])
            await stopping.wait()
            if not at_once.is_set():
                await _let_calls_finish(call_manager, at_once)
        finally:
            await call_manager.close()


async def _adopt_spooled_calls(call_manager: CallManager) -> None:
    while not call_manager.draining.is_set():
        await asyncio.to_thread(call_manager.services.backlog.adopt, call_manager.services.store)
        await asyncio.sleep(ADOPT_SECONDS)


async def _let_calls_finish(call_manager: CallManager, at_once: asyncio.Event) -> None:
    seconds = call_manager.limits.drain_seconds
    if calls := call_manager.worker_status.calls:
        _log.info("stopping within %g s, or at once on another signal; calls to finish: %d", seconds, calls)
    waits = [asyncio.create_task(_finish(call_manager)), asyncio.create_task(at_once.wait())]
    await asyncio.wait(waits, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    for wait in waits:
        wait.cancel()


async def _finish(call_manager: CallManager) -> None:
    await call_manager.drain()
    if backlog := call_manager.services.backlog:
        _log.info("waiting for the store, or for another signal; calls to store: %d", len(backlog))
    while backlog:  # noqa: ASYNC110
        await asyncio.sleep(BEAT_SECONDS)
