"""What is kept of callers, deleting it on request, and deleting it when it is old."""

import asyncio
from datetime import timedelta

from aiohttp import web

from callframe.call.services import Services
from callframe.db.store.calls.callers import matching_callers
from callframe.db.store.calls.statistics import StoredCounts, count_stored
from callframe.db.store.core import Store, utc_now
from callframe.db.store.deletion import deleting, wiping
from callframe.db.store.deletion.preview import preview_deletion
from callframe.db.store.studies.studies import Studies
from callframe.db.store.tables import calls
from callframe.errors import CallframeError
from callframe.server.call_manager import CallManager
from callframe.studio.local_time import LocalTime
from callframe.studio.search_form import MAX_SEARCH_CHARACTERS
from callframe.studio.shell import render, services_of
from callframe.util.threads import log_failure

SWEEP_SECONDS = 600
MAX_CALLERS = 50  # at one time
MAX_KEEP_DAYS = 100_000  # any more would reach back before the calendar

routes = web.RouteTableDef()


@routes.get("/privacy")
async def privacy(request: web.Request) -> web.Response:
    services = services_of(request)
    typed, call_id = (request.query.get(name, "").strip() for name in ("caller", "call"))
    if len(typed) > MAX_SEARCH_CHARACTERS:
        raise CallframeError(f"a caller's number or address has at most {MAX_SEARCH_CHARACTERS} characters")
    size = await asyncio.to_thread(wiping.size_of, services.store)
    callers = await asyncio.to_thread(_callers, services.store, typed)
    return await render(
        request,
        "privacy.html",
        settings=services.agent.settings,
        clock=LocalTime(services.agent.settings),
        held=await asyncio.to_thread(count_stored, services.store),
        size=size,
        is_large=size > wiping.SMALL_BYTES,
        is_file=bool(services.store.path),
        typed=typed,
        callers=callers,
        callers_preview=await asyncio.to_thread(
            preview_deletion, services.store, calls.c.caller.in_(list(callers))
        ),
        call_id=call_id,
        call=await asyncio.to_thread(count_stored, services.store, calls.c.id == call_id),
        call_preview=await asyncio.to_thread(preview_deletion, services.store, calls.c.id == call_id),
        max_characters=MAX_SEARCH_CHARACTERS,
    )


@routes.post("/privacy/delete")
async def delete(request: web.Request) -> web.Response:
    services, form = services_of(request), await request.post()
    call_ids, callers = ([str(value) for value in form.getall(name, [])] for name in ("call", "caller"))
    if not 0 < len(call_ids) + len(callers) <= MAX_CALLERS:
        raise CallframeError(f"choose from 1 to {MAX_CALLERS} calls or callers to delete")
    store, today = services.store, services.agent.today()
    deleted = await asyncio.to_thread(
        deleting.delete_calls, store, call_ids, today, callers, services.booking_service
    )
    return await render(request, "deleted.html", deleted=deleted, copies=deleted.copies)


@routes.post("/privacy/rewrite")
async def rewrite(request: web.Request) -> web.Response:
    copies = await asyncio.to_thread(wiping.rewrite, services_of(request).store)
    return await render(request, "deleted.html", deleted=None, copies=copies)


async def sweep(services: Services) -> None:
    """Every server does this, and they do not get in each other's way."""
    settings, store = services.agent.settings, services.store
    if settings.keep_days:
        before = utc_now() - timedelta(days=min(settings.keep_days, MAX_KEEP_DAYS))
        expired = False
        while await asyncio.to_thread(deleting.expire_calls, store, before):
            expired = True
            await asyncio.sleep(deleting.PAUSE_SECONDS)
        await asyncio.to_thread(Studies(store).expire, before)
        if expired:
            await asyncio.to_thread(wiping.wipe, store)
    await asyncio.to_thread(
        deleting.finish_deletions, store, services.agent.today(), services.booking_service
    )


async def keep_sweeping(call_manager: CallManager) -> None:
    while True:
        try:
            await sweep(call_manager.services)
        except Exception as error:
            log_failure("deleting old calls", error)
        await asyncio.sleep(SWEEP_SECONDS)


def _callers(store: Store, typed: str) -> dict[str, StoredCounts]:
    with store.transaction("read") as connection:
        found = matching_callers(connection, typed)
    return {caller: count_stored(store, calls.c.caller == caller) for caller in found[:MAX_CALLERS]}
