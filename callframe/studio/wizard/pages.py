"""The wizard's console: the calls in progress on every server, and taking one."""

import asyncio
from functools import partial

from aiohttp import web

from callframe.db.store.servers import Peer, Servers
from callframe.errors import StoreError
from callframe.server.lines.browser import MAX_TEXT_CHARACTERS
from callframe.studio.login import is_logged_in
from callframe.studio.shell import AUTHOR, CALL_MANAGER, render, services_of
from callframe.studio.wizard.console import attend, find_call, live_calls
from callframe.studio.wizard.peers import calls_at, relay

routes = web.RouteTableDef()


@routes.get("/wizard")
async def console(request: web.Request) -> web.Response:
    return await render(request, "wizard.html", max_text=MAX_TEXT_CHARACTERS)


@routes.get("/wizard/calls")
async def calls(request: web.Request) -> web.Response:
    """Those that wait for a wizard first, and then the oldest."""
    answers = await asyncio.gather(*map(calls_at, await _peers(request)))
    own = await live_calls(request.app[CALL_MANAGER])
    found = [call for answer in answers for call in answer or ()] + own
    distinct = {call["id"]: call for call in reversed(found)}.values()
    ordered = sorted(distinct, key=lambda call: (not call["waiting"], -call["seconds"]))
    return web.json_response({"calls": ordered, "silent_servers": answers.count(None)})


@routes.get("/wizard/calls/{id}", allow_head=False)
async def take(request: web.Request) -> web.WebSocketResponse:
    call_id, name = request.match_info["id"], request[AUTHOR]
    logged_in = partial(is_logged_in, request)
    if not (call := find_call(request.app[CALL_MANAGER], call_id)):
        for peer in await _peers(request):
            if peer.id == request.query.get("server"):
                return await relay(request, peer, call_id, name, logged_in)
    return await attend(request, call, name, logged_in)


async def _peers(request: web.Request) -> list[Peer]:
    """With no store, this process's own calls can still be taken."""
    try:
        return await asyncio.to_thread(Servers(services_of(request).store).running)
    except StoreError:
        return []
