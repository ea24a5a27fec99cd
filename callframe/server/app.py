"""The web application: the page, the browser's line and the health check."""

import socket
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from jinja2 import Template

from callframe.server.access import Gate
from callframe.server.browser import MAX_MESSAGE_BYTES, MAX_TEXT_CHARACTERS, BrowserLine
from callframe.server.guards import HEALTH_PATH, add_headers, admission, guard
from callframe.server.listening import local_address
from callframe.server.sites import open_site
from callframe.server.studio.app import add_studio
from callframe.server.switchboard import Switchboard
from callframe.server.websocket import Connection

_PAGE = Path(__file__).parent / "page"


def make_app(
    switchboard: Switchboard, gate: Gate, allowed_hosts: Collection[str], token: str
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

    async def health(_: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def call(request: web.Request) -> web.WebSocketResponse:
        async with Connection(request, MAX_MESSAGE_BYTES) as connection:
            await switchboard.answer(BrowserLine(connection))
        return connection.socket

    app = web.Application(middlewares=[guard(allowed_hosts), admission(gate)])
    app.on_response_prepare.append(add_headers)
    app.add_routes(
        [
            web.get("/", page),
            web.get(HEALTH_PATH, health),
            web.get("/call", call, allow_head=False),
            web.static("/static", _PAGE / "static"),
        ]
    )
    add_studio(app, switchboard, token)
    return app


@asynccontextmanager
async def open_page(
    listener: socket.socket, gate: Gate, allowed_hosts: Collection[str], token: str, switchboard: Switchboard
) -> AsyncIterator[str]:
    async with open_site(make_app(switchboard, gate, allowed_hosts, token), listener):
        yield f"Ready. Open http://{local_address(listener)} (Ctrl-C stops the server)"
