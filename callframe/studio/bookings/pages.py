"""The list of bookings and messages, and the page that connects them to a calendar and a webhook."""

import asyncio
from datetime import date, timedelta
from typing import Any, Literal

from aiohttp import web
from yarl import URL

from callframe.call.services import Services
from callframe.db.store.bookings.calendar_secrets import CalendarSecret
from callframe.db.store.bookings.listing import BookingSearch, Listing, State
from callframe.db.store.bookings.outbox import Outbox
from callframe.errors import CallframeError
from callframe.server.subprocesses import run_in_subprocess
from callframe.studio.bookings import feed
from callframe.studio.bookings.files import as_text, spreadsheet
from callframe.studio.labelling.exchange_pages import FILE_LOCK
from callframe.studio.local_time import LocalTime
from callframe.studio.search_form import FIRST_DAY, LAST_DAY, MAX_SEARCH_CHARACTERS, SearchForm, SearchText
from callframe.studio.shell import redirect, render, services_of

ON_A_PAGE = 50
MAX_EXPORTED = 250_000

routes = web.RouteTableDef()


class _Form(SearchForm):
    kind: SearchText = None
    state: State | None = None
    order: Literal["newest", "soonest"] = "newest"

    def search(self, services: Services) -> BookingSearch:
        clock, soonest = LocalTime(services.agent.settings), self.order == "soonest"
        since: date | None = self.since or (services.agent.today() if soonest and not self.until else None)
        if not since and not self.until:
            return BookingSearch(self.words, self.kind, self.state)
        first, last = since or FIRST_DAY, self.until or LAST_DAY
        times = clock.start_of(first), clock.start_of(last + timedelta(days=1))
        return BookingSearch(self.words, self.kind, self.state, (first, last), times, soonest)


@routes.get("/bookings")
async def search(request: web.Request) -> web.Response:
    found = await asyncio.to_thread(_list, services_of(request), _Form.read(request))
    return await render(request, "bookings.html", address=request.rel_url, **found)


@routes.post("/bookings")
async def change(request: web.Request) -> web.Response:
    """Its query is that of the list, which is shown again."""
    form = await request.post()
    await asyncio.to_thread(_change, services_of(request), str(form.get("code")), str(form.get("action")))
    raise redirect(str(URL("/bookings").with_query(request.query)))


@routes.get("/bookings/export", allow_head=False)
async def export(request: web.Request) -> web.Response:
    services = services_of(request)
    search = _Form.read(request).search(services)
    if await asyncio.to_thread(_listing(services).count, search) > MAX_EXPORTED:
        raise CallframeError(f"at most {MAX_EXPORTED:,} can be exported at once: choose fewer days")
    async with request.config_dict[FILE_LOCK]:
        body = await run_in_subprocess(spreadsheet, services.agent.settings, search)
    disposition = {"Content-Disposition": 'attachment; filename="bookings.csv"'}
    return web.Response(body=body, content_type="text/csv", charset="utf-8", headers=disposition)


@routes.get("/bookings/connections")
async def connections(request: web.Request) -> web.Response:
    services = services_of(request)
    settings, outbox = services.agent.settings, _outbox(services)
    secret = await asyncio.to_thread(CalendarSecret(services.store, settings.domain).read)
    scheme = request.headers.get("X-Forwarded-Proto", request.scheme)
    return await render(
        request,
        "connections.html",
        feed=secret
        and f"{'https' if scheme == 'https' else 'http'}://{request.host}{feed.PATH}/{secret}.ics",
        receiver=settings.notify and URL(settings.notify).host,
        counts=await asyncio.to_thread(outbox.counts),
        failures=await asyncio.to_thread(outbox.failures, ON_A_PAGE),
        clock=LocalTime(settings),
    )


@routes.post("/bookings/connections")
async def connect(request: web.Request) -> web.Response:
    services, action = services_of(request), str((await request.post()).get("action"))
    secret, outbox = CalendarSecret(services.store, services.agent.settings.domain), _outbox(services)
    actions = {"renew": secret.renew, "remove": secret.remove, "retry": outbox.retry, "drop": outbox.drop}
    if action not in actions:
        raise CallframeError(f"choose one of {', '.join(actions)}")
    await asyncio.to_thread(actions[action])
    raise redirect("/bookings/connections")


def _list(services: Services, form: _Form) -> dict[str, Any]:
    listing, search, skip = _listing(services), form.search(services), (form.page - 1) * ON_A_PAGE
    found = listing.find(search, skip, ON_A_PAGE)
    return {
        "form": form,
        "found": found,
        "total": skip + len(found) if 0 < len(found) < ON_A_PAGE else listing.count(search),
        "skip": skip,
        "kinds": listing.kinds(),
        "kept_calls": listing.kept_calls(found),
        "counts": _outbox(services).counts(),
        "clock": LocalTime(services.agent.settings),
        "as_text": as_text,
        "max_characters": MAX_SEARCH_CHARACTERS,
    }


def _change(services: Services, code: str, action: str) -> None:
    listing = _listing(services)
    if not (entry := listing.get(code)):
        raise CallframeError("there is no such booking or message; it may have been deleted with its call")
    if action not in ("cancel", "done", "reopen"):
        raise CallframeError("choose one of cancel, done, reopen")
    if entry.moved_to:
        raise CallframeError(
            f"nothing was changed: the caller has moved it, and its code is now {entry.moved_to}"
        )
    if action == "cancel":
        if not services.booking_service.cancel(code):
            raise CallframeError("the booking hook refused, so nothing was cancelled")
    elif not listing.mark(code, action == "done"):
        raise CallframeError("nothing was changed: it has been cancelled")


def _listing(services: Services) -> Listing:
    return Listing(services.store, services.agent.settings.domain)


def _outbox(services: Services) -> Outbox:
    return Outbox(services.store, services.agent.settings.domain)
