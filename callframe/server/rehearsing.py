"""Rehearses in the background, with CPU time that calls leave, and gives each part to this worker's voice."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from filelock import FileLock

from callframe.call.rehearsal import rehearse
from callframe.errors import CallframeError
from callframe.server.call_manager import CallManager
from callframe.server.subprocesses import LOWEST_PRIORITY, run_in_subprocess
from callframe.tts.rehearsal import Rehearsal
from callframe.util.cache import cache_root
from callframe.util.progress import note

POLL_SECONDS = 1.0


def rehearsal_lock() -> FileLock:
    """Of all the workers and servers that share a cache, only its holder rehearses."""
    return FileLock(cache_root() / "rehearsal.lock", blocking=False, thread_local=False)


@asynccontextmanager
async def rehearsing(call_manager: CallManager) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(work(call_manager)) for work in (_rehearse_when_free, _follow)]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _follow(call_manager: CallManager) -> None:
    while True:
        await asyncio.sleep(POLL_SECONDS)
        if not (services := call_manager.services).rehearsal.is_over:
            with suppress(OSError):  # a newer rehearsal has just replaced it
                await asyncio.to_thread(services.rehearsal.catch_up, services.voice.load())


async def _rehearse_when_free(call_manager: CallManager) -> None:
    """Each rehearsal is tried once. Calls are answered without it, at more cost."""
    tried: Rehearsal | None = None
    while not call_manager.draining.is_set():
        services = call_manager.services
        if services.rehearsal is not tried and not services.rehearsal.is_over:
            with suppress(OSError), rehearsal_lock():  # another has it, or the cache is read-only
                tried = services.rehearsal
                try:
                    await run_in_subprocess(rehearse, services.agent.settings, niceness=LOWEST_PRIORITY)
                except CallframeError as error:
                    note(f"Replies are not rehearsed, so the first calls cost more: {error}")
        await asyncio.sleep(POLL_SECONDS)
