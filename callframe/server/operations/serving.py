"""Runs one process's lines until it is told to stop."""

import asyncio
import logging
import signal
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack

from callframe.server.operations.supervisor import Post
from callframe.server.switchboard import BEAT_SECONDS, Switchboard

ADOPT_SECONDS = 2

Opener = Callable[[Switchboard], AbstractAsyncContextManager[str | None]]  # may give a line to print

_log = logging.getLogger("callframe.server")


async def serve(switchboard: Switchboard, openers: Sequence[Opener], post: Post) -> None:
    """The first is opened last, since it is the one that answers the health check.

    After SIGTERM the calls in progress may finish. SIGINT, or SIGTERM again, ends them.
    """
    stopping, at_once = asyncio.Event(), asyncio.Event()

    def stop(patiently: bool) -> None:
        # A worker may get one SIGTERM twice: from its supervisor, and from whoever stops all processes.
        if not patiently or (stopping.is_set() and not post.is_supervised):
            at_once.set()
        stopping.set()

    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop, number == signal.SIGTERM)
    async with AsyncExitStack() as stack:
        stack.callback(asyncio.create_task(switchboard.keep_pulse()).cancel)
        stack.callback(asyncio.create_task(_adopt_spooled_calls(switchboard)).cancel)
        try:
            notices = [await stack.enter_async_context(opener(switchboard)) for opener in reversed(openers)]
            post.announce([notice for notice in reversed(notices) if notice])
            await stopping.wait()
            if not at_once.is_set():
                await _let_calls_finish(switchboard, at_once)
        finally:
            await switchboard.close()


async def _adopt_spooled_calls(switchboard: Switchboard) -> None:
    while not switchboard.draining.is_set():
        await asyncio.to_thread(switchboard.services.backlog.adopt, switchboard.services.store)
        await asyncio.sleep(ADOPT_SECONDS)


async def _let_calls_finish(switchboard: Switchboard, at_once: asyncio.Event) -> None:
    seconds = switchboard.limits.drain_seconds
    if calls := switchboard.vitals.calls:
        _log.info("stopping within %g s, or at once on another signal; calls to finish: %d", seconds, calls)
    waits = [asyncio.create_task(_finish(switchboard)), asyncio.create_task(at_once.wait())]
    await asyncio.wait(waits, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    for wait in waits:
        wait.cancel()


async def _finish(switchboard: Switchboard) -> None:
    await switchboard.drain()
    if backlog := switchboard.services.backlog:
        _log.info("waiting for the store, or for another signal; calls to store: %d", len(backlog))
    while backlog:  # noqa: ASYNC110
        await asyncio.sleep(BEAT_SECONDS)
