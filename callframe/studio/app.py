"""Puts the studio's pages together, behind its login."""

import asyncio
import re
import secrets
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from callframe.domain.folder import LINE_FILE
from callframe.errors import CallframeError, StoreError
from callframe.server.call_manager import CallManager
from callframe.server.listeners import Listeners
from callframe.server.network.access import MIN_SECRET_CHARACTERS
from callframe.server.network.guards import add_form_headers
from callframe.server.tasks import background_tasks
from callframe.server.workers.supervisor import WorkerContext
from callframe.studio import faq, login, privacy
from callframe.studio.bookings import feed
from callframe.studio.bookings import pages as bookings
from callframe.studio.calls import pages as calls
from callframe.studio.dashboard import pages as dashboard
from callframe.studio.labelling import exchange_pages as exchange
from callframe.studio.labelling import pages as labelling
from callframe.studio.labelling.reviewer import REVIEWER, Reviewer
from callframe.studio.line import actions as line_actions
from callframe.studio.line import pages as line_pages
from callframe.studio.line.choosing import OwnLine
from callframe.studio.line.editor import LineEditor
from callframe.studio.login_cookies import Logins
from callframe.studio.shell import CALL_MANAGER, OWN_ROOT, ROOT, render
from callframe.studio.studies import pages as studies
from callframe.studio.studies import participant_pages
from callframe.studio.training import pages as training
from callframe.studio.training.trainer import train_when_asked
from callframe.studio.wizard import pages as wizard
from callframe.studio.wizard.peers import open_peer_site
from callframe.util.secrets import read_secret

_TOKEN = "CALLFRAME_STUDIO_TOKEN"


def mount_studio(listeners: Listeners, peer_address: str | None, line: OwnLine | None) -> None:
    """Its pages share the page's port. Each worker also gets a port for wizards on other workers."""
    given = read_secret(_TOKEN, MIN_SECRET_CHARACTERS)
    token = given or secrets.token_urlsafe(18)
    notice = f"Studio: {listeners.page_url}{ROOT}/ (token {f'in {_TOKEN}' if given else token})"

    def open_peers(call_manager: CallManager, worker: WorkerContext) -> AbstractAsyncContextManager[None]:
        """Workers count up from a given port."""
        address = peer_address and re.sub(
            r"(?<=:)[1-9]\d{,4}$", lambda port: str(int(port[0]) + worker.number), peer_address
        )
        return open_peer_site(call_manager, listeners.host, address, listeners.tls, listeners.certificate)

    listeners.mounts.append(partial(add_studio, token=token, line=line))
    if line and not (line.root / LINE_FILE).is_file():
        notice += f"\nTo make a line from your own spreadsheets, open {listeners.page_url}{ROOT}/line"
    listeners.openers += [lambda *_: nullcontext(notice), open_peers]


def add_studio(
    site: web.Application, call_manager: CallManager, token: str, line: OwnLine | None = None
) -> None:
    studio = web.Application(middlewares=[_explain_errors, login.require_login])
    site[CALL_MANAGER] = studio[CALL_MANAGER] = call_manager
    studio[login.LOGINS] = Logins(token, lambda: call_manager.services.store)
    studio.add_routes([*login.routes, web.static("/static", Path(__file__).parent / "static")])
    for page in (dashboard, calls, bookings, faq, privacy, wizard, labelling, exchange, training, studies):
        studio.add_routes(page.routes)
    studio.add_routes([*line_pages.routes, *line_actions.routes])
    if line:
        studio[line_pages.LINE_EDITOR], studio[OWN_ROOT] = LineEditor(line), line.root
    studio[exchange.FILE_LOCK], studio[REVIEWER] = asyncio.Lock(), Reviewer()
    studio.cleanup_ctx.append(_background_work)
    participant_pages.install(site)  # they need no login
    feed.install(site)
    studio.on_response_prepare.append(add_form_headers)
    site.router.add_get(ROOT, _to_first_page)
    site.add_subapp(ROOT, studio)


async def _background_work(studio: web.Application) -> AsyncIterator[None]:
    jobs = (privacy.keep_sweeping, studio[REVIEWER].keep_reviewing, train_when_asked)
    trials = [editor.trial.close_when_idle()] if (editor := studio.get(line_pages.LINE_EDITOR)) else []
    async with background_tasks(*(job(studio[CALL_MANAGER]) for job in jobs), *trials):
        yield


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
