"""Runs the server until it is told to stop."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack

from callframe.server.signals import on_stop_signal
from callframe.server.switchboard import Switchboard

Opener = Callable[[Switchboard], AbstractAsyncContextManager[str | None]]  # may give a line to print


async def serve(switchboard: Switchboard, openers: Sequence[Opener]) -> None:
    """The first is opened last, since it is the one that answers the health check."""
    stopping = asyncio.Event()
    on_stop_signal(stopping.set)
    async with AsyncExitStack() as stack:
        try:
            notices = [await stack.enter_async_context(opener(switchboard)) for opener in reversed(openers)]
            print(*filter(None, reversed(notices)), sep="\n", flush=True)
            await stopping.wait()
        finally:
            await switchboard.close()
