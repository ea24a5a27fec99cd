"""Calls to a draft. They have a store of their own that is thrown away, and no hook, webhook or wizard."""

import asyncio
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from callframe.call.limits import Limits
from callframe.call.services import fill_caches, load_services
from callframe.server.call_manager import CallManager
from callframe.server.subprocesses import run_in_subprocess
from callframe.settings import Answerer, Settings

LIMITS = Limits(max_calls=3)
IDLE_SECONDS = 900
_HARMLESS: dict[str, Any] = {
    "db": None,
    "booking_hook": None,
    "notify": None,
    "record": False,
    "answer": Answerer.SYSTEM,
}


class Trial:
    """One draft at a time, since each holds a recogniser and a voice."""

    def __init__(self) -> None:
        self.key: object = None  # of the draft that is open
        self._calls: CallManager | None = None
        self._stack, self._lock, self._was_used = ExitStack(), asyncio.Lock(), False

    async def open(self, key: object, settings: Settings) -> CallManager:
        async with self._lock:
            self._was_used = True
            if key != self.key or not self._calls:
                await self._close()
                settings = replace(settings, **_HARMLESS)
                await run_in_subprocess(fill_caches, settings)
                self._calls, self.key = await asyncio.to_thread(self._load, settings), key
            return self._calls

    async def close_when_idle(self) -> None:
        try:
            while True:
                await asyncio.sleep(IDLE_SECONDS)
                async with self._lock:
                    if not self._was_used and not (self._calls and self._calls.calls):
                        await self._close()
                    self._was_used = False
        finally:
            await self._close()

    def _load(self, settings: Settings) -> CallManager:
        scratch = self._stack.enter_context(tempfile.TemporaryDirectory())
        services = self._stack.enter_context(
            load_services(replace(settings, store=f"{scratch}/calls.sqlite"))
        )
        services.recogniser.load()
        return CallManager(services, LIMITS)

    async def _close(self) -> None:
        calls, self._calls, self.key = self._calls, None, None
        if calls:
            await calls.close()
        await asyncio.to_thread(self._stack.close)
