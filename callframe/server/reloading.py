"""Gives new calls a changed domain or a new live version, while calls in progress keep theirs."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from dataclasses import replace
from pathlib import Path

from callframe.agent import Agent
from callframe.asr.recogniser import Recogniser
from callframe.call.services import Services, fill_caches, load_services, open_services
from callframe.db.store.core import Store
from callframe.db.store.versions.model_cache import ModelCache, version_at
from callframe.db.store.versions.versions import Version, Versions, VersionState, live_of
from callframe.db.urls import database_url
from callframe.domain.folder import LINE_FILE, find_folder
from callframe.domain.watch import FileStamps, stamp
from callframe.errors import CallframeError, StoreError
from callframe.server.call_manager import CallManager
from callframe.server.faq_wordings import follow_faq_wordings
from callframe.server.subprocesses import run_in_subprocess
from callframe.settings import Settings
from callframe.util.progress import note
from callframe.util.threads import log_failure

POLL_SECONDS = 0.5
_EDITED = (".yaml", ".jsgf")
_UNKNOWN = object()

_Opener = Callable[[Settings, Services, ExitStack], Services]


class Reloader:
    """Make it before the domain is first opened, so that it misses no change.

    Settings that name a trained folder keep to it, whatever version is live.
    """

    def __init__(self, settings: Settings, rate: int, *, edits: bool, successor: Path | None = None) -> None:
        """Without `edits`, only the domain's own data is watched.

        The `successor` takes the domain's place once it has a line.yaml.
        """
        self._successor = successor
        self._settings, self._rate, self._edits = settings, rate, edits
        self._folder = find_folder(settings.domain, settings.language)
        url = database_url(settings.db) if edits and settings.db else None
        self._database = Path(str(url.database)) if url and url.get_backend_name() == "sqlite" else None
        self._last_tried = self._stamp()
        self._promotion: object = None  # the last that was followed
        self._opened: dict[int, ExitStack] = {}  # by the id of the services

    def load_first(self, stack: ExitStack) -> Services:
        """With the live version if it loads, so that the domain is loaded once and workers share it."""
        store = stack.enter_context(closing(Store(self._settings.store)))
        self._versions = Versions(store, self._folder.root.name, self._folder.language)
        self._model_cache = ModelCache(self._versions)
        self._listed, self._loaded_by = self._model_cache.sweep(), os.getpid()
        if (live := self._live(self._listed)) and live.state == VersionState.READY:
            with suppress(CallframeError):  # `watching` meets the same fault, and reports it
                trained = replace(self._settings, trained=self._model_cache.trained(live))
                return stack.enter_context(load_services(trained, store))
        return stack.enter_context(load_services(self._settings, store))

    @asynccontextmanager
    async def watching(self, call_manager: CallManager) -> AsyncIterator[None]:
        """Enter it after `load_first` and before any line opens: by then, new calls get the live version."""
        first = call_manager.services
        self._call_manager = call_manager
        self._retiring: set[asyncio.Task[None]] = set()
        self._opened[id(first)] = stack = ExitStack()
        stack.callback(first.agent.close)
        stack.callback(first.recogniser.close)
        tasks = []
        try:
            with suppress(StoreError):  # a worker must be replaced even while the store is down
                if os.getpid() != self._loaded_by:  # it may have been forked long after
                    self._listed = await asyncio.to_thread(self._model_cache.sweep)
                await self._follow(self._listed, starting=True)
            tasks.append(asyncio.create_task(self._watch(self._listed)))
            yield
        finally:
            tasks += self._retiring
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            for stack in self._opened.values():
                stack.close()

    def _stamp(self) -> FileStamps:
        files = stamp(self._folder.root, self._database)
        return frozenset(file for file in files if self._edits or file[0].suffix not in _EDITED)

    async def _watch(self, listed: list[Version]) -> None:
        before = self._last_tried
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if self._successor and await asyncio.to_thread((self._successor / LINE_FILE).is_file):
                self._turn_to(self._successor)
            with suppress(StoreError):  # calls report a store that is down, and it is asked again
                listed = await asyncio.to_thread(self._model_cache.sweep)
                await self._follow(listed, starting=False)
                await asyncio.to_thread(follow_faq_wordings, self._call_manager.services)
            now = await asyncio.to_thread(self._stamp)
            if now == before != self._last_tried:  # changed, and no longer being written
                self._last_tried = now
                await self._reload(listed)
            before = now

    def _turn_to(self, line: Path) -> None:
        """Its files are then watched, and found to differ from those that were loaded."""
        self._settings, self._successor = replace(self._settings, domain=str(line)), None
        self._folder = replace(self._folder, root=line)
        self._versions = Versions(self._call_manager.services.store, line.name, self._folder.language)
        self._model_cache, self._promotion = ModelCache(self._versions), None

    def _live(self, listed: list[Version]) -> Version | None:
        return None if self._settings.trained else live_of(listed)

    async def _follow(self, listed: list[Version], starting: bool) -> None:
        """An erased version that is in memory goes on answering until its replacement is live."""
        live = self._live(listed)
        promotion = live and (live.id, live.promoted_at)
        if promotion == self._promotion:
            return
        choices = [live, *(item for item in listed if starting and live and item.id == live.follows)]
        for choice in choices:
            if (choice.id if choice else None) == self._in_use or await self._load_version(
                choice, during_calls=not starting
            ):
                break
        self._promotion = promotion

    async def _load_version(self, version: Version | None, during_calls: bool) -> bool:
        if version and version.state != VersionState.READY:
            return False
        name = f"version {version.number}" if version else "the line as shipped"
        try:
            await self._swap(version, _with_models, during_calls)
        except StoreError:
            raise
        except CallframeError as error:
            note(f"Cannot load {name}: {error}\nThe last good version stays in use.")
            if version:
                await asyncio.to_thread(self._versions.note_problem, version.id, str(error))
            return False
        note(f"New calls get {name}.")
        return True

    async def _reload(self, listed: list[Version]) -> None:
        usable = (item for item in listed if item.id == self._in_use and item.state == VersionState.READY)
        try:
            await self._swap(next(usable, None), self._with_domain, during_calls=True)
        except CallframeError as error:
            note(f"{error}\nThe last good version of the domain stays in use.")
        else:
            note("The domain has changed. New calls get the new version.")
            self._promotion = _UNKNOWN  # a version that would not load with the old domain may do so now

    @property
    def _in_use(self) -> str | None:
        return version_at(self._call_manager.services.agent.settings.trained)

    async def _swap(self, version: Version | None, opener: _Opener, during_calls: bool) -> None:
        settings, old = self._settings, self._call_manager.services
        if version:
            settings = replace(settings, trained=await asyncio.to_thread(self._model_cache.trained, version))
        if (
            during_calls
        ):  # compiling holds Python's lock for long stretches, which would break up calls' audio
            await run_in_subprocess(fill_caches, settings)
        loading = asyncio.create_task(asyncio.to_thread(self._open, opener, settings, old))
        try:
            self._call_manager.services = await asyncio.shield(loading)
        finally:
            await asyncio.wait([loading])  # a thread cannot be stopped, and what it opens has to be closed
        self._retiring.add(retiring := asyncio.create_task(self._retire(old)))
        retiring.add_done_callback(self._retiring.discard)

    def _open(self, opener: _Opener, settings: Settings, old: Services) -> Services:
        with ExitStack() as stack:
            try:
                new = opener(settings, old, stack)
            except CallframeError:
                raise
            except Exception as error:
                log_failure("loading the domain again", error)
                raise CallframeError(f"a fault in callframe ({type(error).__name__})") from error
            self._opened[id(new)] = stack.pop_all()
        return new

    def _with_domain(self, settings: Settings, old: Services, stack: ExitStack) -> Services:
        new = stack.enter_context(open_services(settings, self._rate, old.store))
        return replace(new, backlog=old.backlog, budget=old.budget)

    async def _retire(self, old: Services) -> None:
        await self._call_manager.outlast(old)
        await asyncio.to_thread(self._opened.pop(id(old)).close)


def _with_models(settings: Settings, old: Services, stack: ExitStack) -> Services:
    """The voice, with the phrases that it has ready, is the same for every version."""
    agent = stack.enter_context(closing(Agent(settings)))
    agent.prepare_for_speech()
    recogniser = stack.enter_context(closing(Recogniser(settings, agent.lexicon, old.voice.speak)))
    return replace(old, agent=agent, recogniser=recogniser)
