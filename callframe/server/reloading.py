"""Gives new calls a domain that has changed, while calls in progress finish on the one they began with."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path

from callframe.db.urls import database_url
from callframe.domain.folder import find_folder
from callframe.domain.watch import Stamp, stamp
from callframe.errors import CallframeError
from callframe.progress import note
from callframe.server.services import Services, fill_caches, open_services
from callframe.server.switchboard import Switchboard
from callframe.server.worker import log_failure
from callframe.settings import Settings

POLL_SECONDS = 0.5
_EDITED = (".yaml", ".jsgf")


class Reloader:
    """Make it before the domain is first opened, so that it misses no change."""

    def __init__(self, settings: Settings, rate: int, *, edits: bool) -> None:
        """Without `edits`, only the domain's own data is watched."""
        self._settings, self._rate, self._edits = settings, rate, edits
        self._root = find_folder(settings.domain, settings.language).root
        url = database_url(settings.db) if edits and settings.db else None
        self._database = Path(str(url.database)) if url and url.get_backend_name() == "sqlite" else None
        self._tried = self._stamp()
        self._opened: dict[int, ExitStack] = {}  # by the id of the services

    @asynccontextmanager
    async def watching(self, switchboard: Switchboard) -> AsyncIterator[None]:
        first = switchboard.services  # whoever opened these closes the store
        self._opened[id(first)] = stack = ExitStack()
        stack.callback(first.agent.close)
        stack.callback(first.recogniser.close)
        watch = asyncio.create_task(self._watch(switchboard))
        try:
            yield
        finally:
            watch.cancel()
            await asyncio.wait([watch])
            for stack in self._opened.values():
                stack.close()

    def _stamp(self) -> Stamp:
        files = stamp(self._root, self._database)
        return frozenset(file for file in files if self._edits or file[0].suffix not in _EDITED)

    async def _watch(self, switchboard: Switchboard) -> None:
        before = self._tried
        async with asyncio.TaskGroup() as retiring:
            while True:
                await asyncio.sleep(POLL_SECONDS)
                now = await asyncio.to_thread(self._stamp)
                if now == before != self._tried:  # changed, and no longer being written
                    self._tried, old = now, switchboard.services
                    if new := await self._load(old):
                        switchboard.services = new
                        retiring.create_task(self._retire(old, switchboard))
                        note("The domain has changed. New calls get the new version.")
                before = now

    async def _load(self, old: Services) -> Services | None:
        await _compile_apart(self._settings)
        loading = asyncio.create_task(asyncio.to_thread(self._open, old))
        try:
            return await asyncio.shield(loading)
        finally:
            await loading  # a thread cannot be stopped, and what it opens has to be closed

    def _open(self, old: Services) -> Services | None:
        stack = ExitStack()
        try:
            new = stack.enter_context(open_services(self._settings, self._rate, old.store))
        except CallframeError as error:
            note(f"{error}\nThe last good version of the domain stays in use.")
            return None
        except Exception as error:
            log_failure("loading the changed domain", error)
            return None
        self._opened[id(new)] = stack
        return new

    async def _retire(self, old: Services, switchboard: Switchboard) -> None:
        await switchboard.outlast(old)
        await asyncio.to_thread(self._opened.pop(id(old)).close)


async def _compile_apart(settings: Settings) -> None:
    """Compiling holds Python's lock for long stretches, which in this process would break up calls' audio."""
    process = multiprocessing.get_context("spawn").Process(target=_compile, args=(settings,), daemon=True)
    process.start()
    try:
        await asyncio.to_thread(process.join)
    finally:
        process.kill()


def _compile(settings: Settings) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(10)
    with suppress(Exception):  # the server meets the same fault as it loads, and reports it
        fill_caches(settings)
