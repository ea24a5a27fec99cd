"""Puts the studio's pages together, behind its login."""

from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from callframe.db.store import StoreError
from callframe.errors import CallframeError
from callframe.server.guards import add_form_headers
from callframe.server.studio import (
    calls,
    dashboard,
    labelling,
    login,
    privacy,
    studies,
    training,
    transfer,
    wizard,
)
from callframe.server.studio.logins import Logins
from callframe.server.studio.shell import ROOT, SWITCHBOARD, render
from callframe.server.study import pages as participant_pages
from callframe.server.switchboard import Switchboard


def add_studio(site: web.Application, switchboard: Switchboard, token: str) -> None:
    studio = web.Application(middlewares=[_explain_errors, login.require_login])
    site[SWITCHBOARD] = studio[SWITCHBOARD] = switchboard
    studio[login.LOGINS] = Logins(token, lambda: switchboard.services.store)
    studio.add_routes([*login.routes, web.static("/static", Path(__file__).parent / "static")])
    for page in (dashboard, calls, privacy, wizard, labelling, transfer, training, studies):
        page.install(studio)
    participant_pages.install(site)  # they need no login
    studio.on_response_prepare.append(add_form_headers)
    site.router.add_get(ROOT, _to_first_page)
    site.add_subapp(ROOT, studio)


@web.middleware
async def _explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Scripts send the header with their requests, and want the bare message."""
    try:
        return await handler(request)
    except CallframeError as error:
        status = 503 if isinstance(error, StoreError) else 400
        if "X-CSRF-Token" in request.headers:
            return web.Response(text=str(error), status=status)
        return await render(request, "problem.html", status=status, problem=str(error))


async def _to_first_page(_: web.Request) -> web.Response:
    raise web.HTTPFound(f"{ROOT}/")
