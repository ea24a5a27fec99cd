"""The web application: the page, the browser's line and the health check."""

from collections.abc import Collection
from pathlib import Path

from aiohttp import web
from jinja2 import Template

from callframe.server.browser import MAX_TEXT_CHARACTERS, BrowserLine
from callframe.server.guards import add_headers, guard
from callframe.server.switchboard import Switchboard

_PAGE = Path(__file__).parent / "page"


def make_app(switchboard: Switchboard, allowed_hosts: Collection[str]) -> web.Application:
    services = switchboard.services
    html = Template((_PAGE / "index.html").read_text(encoding="utf-8"), autoescape=True).render(
        about=services.agent.about,
        language=services.agent.settings.language,
        engine=services.recogniser.engine,
        max_text=MAX_TEXT_CHARACTERS,
    )

    async def page(_: web.Request) -> web.Response:
        return web.Response(text=html, content_type="text/html")

    async def health(_: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def call(request: web.Request) -> web.WebSocketResponse:
        line = BrowserLine(request)
        await line.open()
        await switchboard.answer(line)
        return line.socket

    app = web.Application(middlewares=[guard(allowed_hosts)])
    app.on_response_prepare.append(add_headers)
    app.add_routes(
        [
            web.get("/", page),
            web.get("/healthz", health),
            web.get("/call", call, allow_head=False),
            web.static("/static", _PAGE / "static"),
        ]
    )
    return app
