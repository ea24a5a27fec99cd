"""The web application on the page's port: the caller's page, the browser's line and the probes."""

import socket
import ssl
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager

from aiohttp import web
from jinja2 import Template

from callframe.server.call_manager import CallManager
from callframe.server.lines.browser import MAX_MESSAGE_BYTES, MAX_TEXT_CHARACTERS, BrowserLine
from callframe.server.network.access import AccessControl
from callframe.server.network.guards import FRAMED_BY, add_headers, admission, guard
from callframe.server.network.listening import local_url
from callframe.server.network.sites import open_site
from callframe.server.network.websocket import WebSocketWriter
from callframe.server.page import PAGE
from callframe.server.probes import probes, turn_away_if_stopping

Mount = Callable[[web.Application, CallManager], None]


def make_app(
    call_manager: CallManager,
    access: AccessControl,
    allowed_hosts: Collection[str],
    mounts: Sequence[Mount] = (),
    metrics_token: str | None = None,
) -> web.Application:
    template = Template((PAGE / "index.html").read_text(encoding="utf-8"), autoescape=True)

    async def page(request: web.Request) -> web.Response:
        services = call_manager.services
        request[FRAMED_BY] = services.agent.line.embed
        html = template.render(
            about=services.agent.about,
            language=services.agent.settings.language,
            engine=services.recogniser.engine,
            max_text=MAX_TEXT_CHARACTERS,
            is_framed=request.headers.get("Sec-Fetch-Dest") == "iframe",
        )
        return web.Response(text=html, content_type="text/html")

    async def call(request: web.Request) -> web.WebSocketResponse:
        turn_away_if_stopping(call_manager, BrowserLine.kind)
        async with WebSocketWriter(request, MAX_MESSAGE_BYTES) as connection:
            await call_manager.answer(BrowserLine(connection))
        return connection.socket

    checks = [guard(allowed_hosts), probes(call_manager, access, metrics_token), admission(access)]
    app = web.Application(middlewares=checks)
    app.on_response_prepare.append(add_headers)
    app.add_routes(
        [web.get("/", page), web.get("/call", call, allow_head=False), web.static("/static", PAGE / "static")]
    )
    for mount in mounts:
        mount(app, call_manager)
    return app


@asynccontextmanager
async def open_page(
    listener: socket.socket,
    access: AccessControl,
    allowed_hosts: Collection[str],
    call_manager: CallManager,
    *,
    mounts: Sequence[Mount] = (),
    tls: ssl.SSLContext | None = None,
    metrics_token: str | None = None,
) -> AsyncIterator[str]:
    async with open_site(make_app(call_manager, access, allowed_hosts, mounts, metrics_token), listener, tls):
        yield f"Ready. Open {local_url('http', listener, tls)} (Ctrl-C stops the server)"
