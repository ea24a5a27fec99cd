"""The web application: the page, the browser's line and the studio."""

import socket
import ssl
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler
from jinja2 import Template

from callframe.server.call_manager import CallManager
from callframe.server.lines.browser import MAX_MESSAGE_BYTES, MAX_TEXT_CHARACTERS, BrowserLine
from callframe.server.network.access import AccessControl
from callframe.server.network.guards import add_headers, admission, guard
from callframe.server.network.listening import local_url
from callframe.server.network.sites import open_site
from callframe.server.network.websocket import WebSocketWriter
from callframe.server.page import PAGE
from callframe.server.probes import probes, turn_away_if_stopping
from callframe.studio.app import add_studio
from callframe.studio.shell import ROOT


def make_app(
    call_manager: CallManager,
    gate: AccessControl,
    allowed_hosts: Collection[str],
    token: str,
    metrics_token: str | None = None,
) -> web.Application:
    template = Template((PAGE / "index.html").read_text(encoding="utf-8"), autoescape=True)

    async def page(_: web.Request) -> web.Response:
        services = call_manager.services
        html = template.render(
            about=services.agent.about,
            language=services.agent.settings.language,
            engine=services.recogniser.engine,
            max_text=MAX_TEXT_CHARACTERS,
        )
        return web.Response(text=html, content_type="text/html")

    @web.middleware
    async def no_new_calls(request: web.Request, handler: Handler) -> web.StreamResponse:
        """A wizard may still join the calls that are finishing."""
        if "Upgrade" in request.headers and not request.path.startswith(f"{ROOT}/"):
            turn_away_if_stopping(call_manager, BrowserLine.kind)
        return await handler(request)

    async def call(request: web.Request) -> web.WebSocketResponse:
        async with WebSocketWriter(request, MAX_MESSAGE_BYTES) as connection:
            await call_manager.answer(BrowserLine(connection))
        return connection.socket

    checks = [guard(allowed_hosts), probes(call_manager, gate, metrics_token), admission(gate), no_new_calls]
    app = web.Application(middlewares=checks)
    app.on_response_prepare.append(add_headers)
    app.add_routes(
        [
            web.get("/", page),
            web.get("/call", call, allow_head=False),
            web.static("/static", PAGE / "static"),
        ]
    )
    add_studio(app, call_manager, token)
    return app


@asynccontextmanager
async def open_page(
    listener: socket.socket,
    gate: AccessControl,
    allowed_hosts: Collection[str],
    token: str,
    call_manager: CallManager,
    *,
    tls: ssl.SSLContext | None = None,
    metrics_token: str | None = None,
) -> AsyncIterator[str]:
    async with open_site(make_app(call_manager, gate, allowed_hosts, token, metrics_token), listener, tls):
        yield f"Ready. Open {local_url('http', listener, tls)} (Ctrl-C stops the server)"
