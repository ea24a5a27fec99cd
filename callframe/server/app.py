"""The web application: the page, the browser's line and the studio."""

import socket
import ssl
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from jinja2 import Template

from callframe.server.access import Gate
from callframe.server.guards import add_headers, admission, guard
from callframe.server.lines.browser import MAX_MESSAGE_BYTES, MAX_TEXT_CHARACTERS, BrowserLine
from callframe.server.listening import local_url
from callframe.server.operations.probes import probes, turn_away_if_stopping
from callframe.server.sites import open_site
from callframe.server.studio.app import add_studio
from callframe.server.studio.shell import ROOT
from callframe.server.switchboard import Switchboard
from callframe.server.websocket import Connection

_PAGE = Path(__file__).parent / "page"


def make_app(
    switchboard: Switchboard,
    gate: Gate,
    allowed_hosts: Collection[str],
    token: str,
    metrics_token: str | None = None,
) -> web.Application:
    template = Template((_PAGE / "index.html").read_text(encoding="utf-8"), autoescape=True)

    async def page(_: web.Request) -> web.Response:
        services = switchboard.services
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
            turn_away_if_stopping(switchboard, BrowserLine.kind)
        return await handler(request)

    async def call(request: web.Request) -> web.WebSocketResponse:
        async with Connection(request, MAX_MESSAGE_BYTES) as connection:
            await switchboard.answer(BrowserLine(connection))
        return connection.socket

    checks = [guard(allowed_hosts), probes(switchboard, gate, metrics_token), admission(gate), no_new_calls]
    app = web.Application(middlewares=checks)
    app.on_response_prepare.append(add_headers)
    app.add_routes(
        [
            web.get("/", page),
            web.get("/call", call, allow_head=False),
            web.static("/static", _PAGE / "static"),
        ]
    )
    add_studio(app, switchboard, token)
    return app


@asynccontextmanager
async def open_page(
    listener: socket.socket,
    gate: Gate,
    allowed_hosts: Collection[str],
    token: str,
    switchboard: Switchboard,
    *,
    tls: ssl.SSLContext | None = None,
    metrics_token: str | None = None,
) -> AsyncIterator[str]:
    async with open_site(make_app(switchboard, gate, allowed_hosts, token, metrics_token), listener, tls):
        yield f"Ready. Open {local_url('http', listener, tls)} (Ctrl-C stops the server)"
