"""The calendar feed. Its address is its secret, since a calendar cannot log in."""

import asyncio

from aiohttp import web

from callframe.db.store.bookings.calendar_secrets import CalendarSecret
from callframe.errors import CallframeError
from callframe.server.network.access import same_secret
from callframe.server.network.guards import HAS_OWN_SECRETS, add_form_headers
from callframe.server.subprocesses import run_in_subprocess
from callframe.studio.bookings.files import calendar
from callframe.studio.shell import services_of

PATH = "/calendar"

_LOCK = web.AppKey("calendar_lock", asyncio.Lock)  # one at a time, since each takes a process


def install(site: web.Application) -> None:
    app = web.Application()
    app[HAS_OWN_SECRETS], app[_LOCK] = True, asyncio.Lock()
    app.router.add_get("/{secret}.ics", _feed)
    app.on_response_prepare.append(add_form_headers)
    site.add_subapp(PATH, app)


async def _feed(request: web.Request) -> web.Response:
    services = services_of(request)
    agent = services.agent
    try:
        secret = await asyncio.to_thread(CalendarSecret(services.store, agent.settings.domain).read)
        if not (secret and same_secret(request.match_info["secret"], secret)):
            raise web.HTTPNotFound
        async with request.app[_LOCK]:
            body = await run_in_subprocess(calendar, agent.settings, agent.about.title, agent.today())
    except CallframeError as error:  # not an empty calendar, which would clear the reader's
        raise web.HTTPServiceUnavailable from error
    return web.Response(body=body, content_type="text/calendar", charset="utf-8")
