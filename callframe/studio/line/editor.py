"""One worker's hold on the line's draft. It gives all slow work to threads and to other processes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from callframe.call.services import Services
from callframe.domain.line_file import LineFile
from callframe.domain.watch import FileStamps, stamp
from callframe.errors import CallframeError
from callframe.server.call_manager import CallManager
from callframe.server.subprocesses import run_in_subprocess
from callframe.settings import Settings
from callframe.studio.line import jobs
from callframe.studio.line.choosing import OwnLine
from callframe.studio.line.drafts import CHANGED_MEANWHILE, Draft, Drafts
from callframe.studio.line.edits import Form
from callframe.studio.line.keys import read_keys
from callframe.studio.line.review import Review
from callframe.studio.line.trial import Trial

MAX_READING_SECONDS = 300
NOTHING_TO_SAY = "The draft has nothing to tell callers yet. Add a file, or let callers hear a table."


@dataclass(frozen=True)
class OpenDraft:
    draft: Draft
    line: LineFile
    folder: Path  # where it is staged
    stamps: FileStamps

    @property
    def key(self) -> object:
        """It changes with the draft, and with any file that the draft is made from."""
        return self.folder, self.stamps


class LineEditor:
    def __init__(self, own: OwnLine) -> None:
        self.settings, self.drafts = own.settings, Drafts(own.root, own.settings.language)
        self.trial = Trial()
        self._reviewed: tuple[object, Review] = (None, Review())
        self._lock = asyncio.Lock()  # one reading at a time, since each takes a process

    async def open(self, revision: str | None = None) -> OpenDraft:
        """With a revision, it refuses any draft but the one that the page showed."""
        opened = await asyncio.to_thread(lambda: self._open(self.drafts.current()))
        if revision not in (None, opened.draft.revision):
            raise CallframeError(CHANGED_MEANWHILE)
        return opened

    async def review(self, opened: OpenDraft) -> Review:
        if opened.line.is_empty:
            return Review(has_nothing_to_say=True)
        if self._reviewed[0] == opened.key:
            return self._reviewed[1]
        return await asyncio.shield(self._read(opened))  # a page that stops waiting will ask again

    async def change(self, revision: str, editor: jobs.Editor, form: Form) -> tuple[str, str]:
        """The new revision, and what was done."""
        before = await self.review(opened := await self.open(revision))
        async with self._reading():
            draft, after, said = await run_in_subprocess(
                jobs.change, self.drafts, opened.draft, before, editor, form
            )
            await asyncio.to_thread(self.drafts.save, draft, revision)
            self._reviewed = (await asyncio.to_thread(self._open, draft)).key, after
        return draft.revision, said

    async def trial_calls(self, live: Services) -> CallManager:
        opened = await self.open()
        return await self.trial.open(opened.key, await self._settings_for(opened, live))

    async def publish(self, revision: str, author: str, live: Services, anyway: bool) -> list[str]:
        """Nothing is published that would not load. It gives the tests that stopped it, if any."""
        opened = await self.open(revision)
        settings = await self._settings_for(opened, live)
        failures = await run_in_subprocess(jobs.check, settings, opened.draft.tests)
        if failures and not anyway:
            return failures
        await asyncio.to_thread(self.drafts.publish, revision, author)
        return []

    def is_serving(self, live: Services) -> bool:
        return live.agent.lexicon.folder.root == self.drafts.root

    def is_live(self, draft: Draft, live: Services) -> bool:
        """Whether new calls get line.yaml as it is. It blocks."""
        return self.is_serving(live) and live.agent.line == LineFile.model_validate(read_keys(draft.base))

    async def _read(self, opened: OpenDraft) -> Review:
        async with self._reading():
            if self._reviewed[0] != opened.key:
                self._reviewed = opened.key, await run_in_subprocess(jobs.review, self.drafts, opened.draft)
            return self._reviewed[1]

    def _open(self, draft: Draft) -> OpenDraft:
        folder = self.drafts.staged(draft)
        return OpenDraft(draft, draft.line, folder, stamp(folder))

    async def _settings_for(self, opened: OpenDraft, live: Services) -> Settings:
        if not (review := await self.review(opened)).is_ready:
            raise CallframeError(next(iter(review.mistakes), NOTHING_TO_SAY))
        trained = live.agent.settings.trained if self.is_serving(live) else None
        return replace(self.settings, domain=str(opened.folder), trained=trained)

    @asynccontextmanager
    async def _reading(self) -> AsyncIterator[None]:
        try:
            async with self._lock, asyncio.timeout(MAX_READING_SECONDS):
                yield
        except TimeoutError as error:
            raise CallframeError(f"reading the files took over {MAX_READING_SECONDS} seconds") from error
