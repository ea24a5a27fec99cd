"""Gives new calls a changed domain or a new live version, while calls in progress keep theirs."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from callframe.agent import Agent
from callframe.asr.recogniser import Recogniser
from callframe.call.services import Services, fill_caches, load_services, with_agent
from callframe.db.store.core import Store
from callframe.db.store.versions.model_cache import ModelCache, version_at
from callframe.db.store.versions.versions import Version, Versions, VersionState, live_of
from callframe.db.urls import database_url
from callframe.domain.folder import DERIVED, LINE_FILE, find_folder
from callframe.domain.language import read_language
from callframe.domain.watch import FileStamps, stamp
from callframe.errors import CallframeError, StoreError
from callframe.server.call_manager import CallManager
from callframe.server.faq_wordings import follow_faq_wordings
from callframe.server.subprocesses import run_in_subprocess
from callframe.settings import Settings
from callframe.tables.deriving.derived import prepare_to_derive
from callframe.util.cache import NotCachedError, building_only
from callframe.util.progress import note
from callframe.util.threads import log_failure

POLL_SECONDS = 0.4  # for the files; the store is asked at every second poll
SETTLE_SECONDS = 0.15  # in which changed files must not change again
MAX_QUICK_BYTES = 1_000_000  # of the files of a domain that is opened again in the worker itself
_QUICK_KINDS = (DERIVED, "towns", "databases", "name-variants", "spellings", "faq-vectors", "faq-rivals")
_SWITCH_SECONDS = 0.0005
_EDITED = (".yaml", ".jsgf")
_UNKNOWN = object()

_Opener = Callable[[Settings, Services, ExitStack], Services]  # what it opens goes on the stack


class Reloader:
    """Make it before the domain is first opened, so that it misses no change.

    Settings that name a trained folder keep to it, whatever version is live.
    """

    def __init__(self, settings: Settings, *, edits: bool, successor: Path | None = None) -> None:
        """Without `edits`, only the domain's own data is watched.

        The `successor` takes the domain's place once it has a line.yaml.
        """
        self._successor = successor
        self._settings, self._edits = settings, edits
        self._folder = find_folder(settings.domain, settings.language)
        url = database_url(settings.db) if edits and settings.db else None
        self._database = Path(str(url.database)) if url and url.get_backend_name() == "sqlite" else None
        self._last_tried = self._stamp()
        self._promotion: object = None  # the last that was followed

    def load_first(self, stack: ExitStack) -> Services:
        """With the live version if it loads, so that the domain is loaded once and workers share it."""
        if self._folder.is_line:
            prepare_to_derive(self._folder.language)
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
        self._call_manager = call_manager
        self._opened = [call_manager.services]  # the last is for new calls, and the others still have some
        self._retiring: set[asyncio.Task[None]] = set()
        self._relistening: asyncio.Task[None] | None = None
        tasks = []
        try:
            with suppress(StoreError):  # a worker must be replaced even while the store is down
                if os.getpid() != self._loaded_by:  # it may have been forked long after
                    self._listed = await asyncio.to_thread(self._model_cache.sweep)
                await self._follow(self._listed, starting=True)
            tasks.append(asyncio.create_task(self._watch(self._listed)))
            yield
        finally:
            tasks += [*self._retiring, *filter(None, [self._relistening])]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            while self._opened:
                self._release(self._opened[0]).close()

    def _stamp(self) -> FileStamps:
        files = stamp(self._folder.root, self._database)
        return frozenset(file for file in files if self._edits or not file[0].endswith(_EDITED))

    async def _watch(self, listed: list[Version]) -> None:
        for asks_store in cycle((False, True)):
            await asyncio.sleep(POLL_SECONDS)
            if (line := self._successor) is not None and await asyncio.to_thread(
                os.path.isfile, line / LINE_FILE
            ):
                self._turn_to(line)
                listed = []
            if asks_store:
                with suppress(StoreError):  # calls report a store that is down, and it is asked again
                    listed = await asyncio.to_thread(self._model_cache.sweep)
                    await self._follow(listed, starting=False)
                    await asyncio.to_thread(follow_faq_wordings, self._call_manager.services)
            if (now := await asyncio.to_thread(self._stamp)) != self._last_tried:
                await asyncio.sleep(SETTLE_SECONDS)
                if now == await asyncio.to_thread(self._stamp):  # no longer being written
                    self._last_tried = now
                    await self._reload(listed)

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
            await self._load_in_full(version, during_calls)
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
            if not await self._reload_quickly(version := next(usable, None)):
                await self._load_in_full(version, during_calls=True)
        except CallframeError as error:
            note(f"{error}\nThe last good version of the domain stays in use.")
        else:
            note("The domain has changed. New calls get the new version.")
            self._promotion = _UNKNOWN  # a version that would not load with the old domain may do so now

    @property
    def _in_use(self) -> str | None:
        return version_at(self._call_manager.services.agent.settings.trained)

    async def _settings_for(self, version: Version | None) -> Settings:
        if not version:
            return self._settings
        return replace(self._settings, trained=await asyncio.to_thread(self._model_cache.trained, version))

    async def _load_in_full(self, version: Version | None, during_calls: bool) -> None:
        settings = await self._settings_for(version)
        if during_calls:  # compiling holds Python's lock for long stretches, which would break up audio
            await run_in_subprocess(fill_caches, settings)
        await self._stop_relistening()
        await self._swap(_with_all, settings)

    async def _reload_quickly(self, version: Version | None) -> bool:
        """For a change that compiles and trains nothing, as one of rows does. The recogniser follows."""
        if sum(size for _, size, _, _ in self._last_tried) > MAX_QUICK_BYTES:
            return False
        settings = await self._settings_for(version)
        await self._stop_relistening()
        try:
            await self._swap(_with_rows, settings)
        except NotCachedError:
            return False
        finally:
            if self._call_manager.services.heard:
                self._relistening = asyncio.create_task(self._relisten(settings))
        return True

    async def _relisten(self, settings: Settings) -> None:
        try:
            await run_in_subprocess(fill_caches, settings)
            await self._swap(_with_recogniser, settings)
        except CallframeError as error:
            note(f"{error}\nThe recogniser still listens for the names that it had.")

    async def _stop_relistening(self) -> None:
        if self._relistening:
            self._relistening.cancel()
            await asyncio.wait([self._relistening])

    async def _swap(self, opener: _Opener, settings: Settings) -> None:
        old = self._call_manager.services
        loading = asyncio.create_task(asyncio.to_thread(_open, opener, settings, old))
        try:
            await asyncio.shield(loading)
        finally:
            await asyncio.wait([loading])  # a thread cannot be stopped, and what it opens has to be closed
            if not loading.exception():
                self._opened.append(loading.result())
                self._call_manager.services = loading.result()
                self._retiring.add(retiring := asyncio.create_task(self._retire(old)))
                retiring.add_done_callback(self._retiring.discard)

    async def _retire(self, old: Services) -> None:
        await self._call_manager.outlast(old)
        await asyncio.to_thread(self._release(old).close)

    def _release(self, old: Services) -> ExitStack:
        """Closing the stack closes those of its parts that no other services have."""
        self._opened = [services for services in self._opened if services is not old]
        stack = ExitStack()
        if all(services.agent is not old.agent for services in self._opened):
            stack.callback(old.agent.close)
        if all(services.recogniser is not old.recogniser for services in self._opened):
            stack.callback(old.recogniser.close)
        return stack


def _open(opener: _Opener, settings: Settings, old: Services) -> Services:
    with ExitStack() as stack, _yielding_often():
        try:
            new = opener(settings, old, stack)
        except (CallframeError, NotCachedError):
            raise
        except Exception as error:
            log_failure("loading the domain again", error)
            raise CallframeError(f"a fault in callframe ({type(error).__name__})") from error
        stack.pop_all()
    return new


@contextmanager
def _yielding_often() -> Iterator[None]:
    """The event loop waits for a busy thread to give up Python's lock after each packet that it handles."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


def _with_all(settings: Settings, old: Services, stack: ExitStack) -> Services:
    return _with_recogniser(settings, with_agent(old, stack.enter_context(closing(Agent(settings)))), stack)


def _with_rows(settings: Settings, old: Services, stack: ExitStack) -> Services:
    with building_only(_QUICK_KINDS):
        agent = stack.enter_context(closing(Agent(settings)))
        before, now = old.agent.lexicon, agent.lexicon
        is_alike = (before.folder.root, before.grammar_key) == (now.folder.root, now.grammar_key)
        if not is_alike or read_language(now.folder) != old.voice.language:
            raise NotCachedError("recogniser")
        heard = old.heard or before
        is_heard = (heard.key, heard.questions) == (now.key, now.questions)
        return replace(with_agent(old, agent), heard=None if is_heard else heard)


def _with_recogniser(settings: Settings, old: Services, stack: ExitStack) -> Services:
    recogniser = stack.enter_context(closing(Recogniser(settings, old.agent.lexicon, old.voice.speak)))
    recogniser.load()
    return replace(old, recogniser=recogniser, heard=None)
