"""Keeps the queue, the suspects and the clusters fresh while people label. No page waits for it."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from time import monotonic

from aiohttp import web

from callframe.call.services import Services
from callframe.db.store.labels.reviews import LEASE, LabelReviews
from callframe.errors import CallframeError, StoreError
from callframe.learn.labelling.review import review
from callframe.server.call_manager import CallManager
from callframe.server.subprocesses import run_in_subprocess
from callframe.server.tasks import background_tasks
from callframe.studio.shell import utterances_of
from callframe.util.threads import log_failure

POLL_SECONDS = 2
AWAKE_SECONDS = 900  # after the last use of a labelling page; a line that nobody labels spends nothing
REST_FACTOR = 2  # times as long as the review took, which leaves most of the core to calls
RETRY = timedelta(minutes=1)


class Reviewer:
    def __init__(self) -> None:
        self._awake_until = 0.0
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._awake_until = monotonic() + AWAKE_SECONDS
        self._woken.set()

    async def keep_reviewing(self, call_manager: CallManager) -> None:
        while await self._woken.wait():
            self._woken.clear()
            while monotonic() < self._awake_until:
                try:
                    await _review_if_due(call_manager.services)
                except Exception as error:
                    log_failure("the review of labels", error)
                await asyncio.sleep(POLL_SECONDS)


REVIEWER = web.AppKey("reviewer", Reviewer)


async def _review_if_due(services: Services) -> None:
    reviews = LabelReviews(utterances_of(services))
    covers = await asyncio.to_thread(reviews.due, services.agent.lexicon.key)
    if covers is None or not await asyncio.to_thread(reviews.begin):
        return
    began = monotonic()
    try:
        async with background_tasks(run_in_subprocess(review, services.agent.settings)) as [work]:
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
