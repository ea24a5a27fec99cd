"""Keeps the queue, the suspects and the clusters fresh while people label. No page waits for it."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from time import monotonic

from callframe.db.store.labels.reviews import LEASE, LabelReviews
from callframe.db.store.labels.utterances import Utterances
from callframe.errors import CallframeError, StoreError
from callframe.learn.active.review import review
from callframe.server.call_manager import CallManager
from callframe.server.subprocesses import run_in_subprocess
from callframe.util.threads import log_failure

POLL_SECONDS = 2
AWAKE_SECONDS = 900  # after the last use of a labelling page; a line that nobody labels spends nothing
REST_FACTOR = 2  # times as long as the review took, which leaves most of the core to calls
RETRY = timedelta(minutes=1)


class Reviewer:
    def __init__(self, call_manager: CallManager) -> None:
        self._call_manager = call_manager
        self._awake_until = 0.0
        self._task: asyncio.Task[None] | None = None

    def wake(self) -> None:
        self._awake_until = monotonic() + AWAKE_SECONDS
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._watch())

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _watch(self) -> None:
        while monotonic() < self._awake_until:
            try:
                await self._review_if_due()
            except StoreError as error:
                log_failure("the review of labels", error)
            await asyncio.sleep(POLL_SECONDS)

    async def _review_if_due(self) -> None:
        services = self._call_manager.services
        settings = services.agent.settings
        reviews = LabelReviews(Utterances(services.store, settings.domain, settings.language))
        covers = await asyncio.to_thread(reviews.due, services.agent.lexicon.key)
        if covers is None or not await asyncio.to_thread(reviews.begin):
            return
        began, work = monotonic(), asyncio.create_task(run_in_subprocess(review, settings))
        try:
            while not (await asyncio.wait([work], timeout=LEASE.total_seconds() / 3))[0]:
                await asyncio.to_thread(reviews.postpone, LEASE)
            work.result()
        except asyncio.CancelledError:
            with suppress(StoreError):
                await asyncio.to_thread(reviews.postpone, timedelta())
            raise
        except CallframeError as error:
            await asyncio.to_thread(reviews.postpone, RETRY, problem=str(error))
        else:
            rest = timedelta(seconds=REST_FACTOR * (monotonic() - began))
            await asyncio.to_thread(reviews.postpone, rest, covers=covers, problem=None)
        finally:
            work.cancel()
