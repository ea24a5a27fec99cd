"""The Line page's screens, and the calls that try its draft."""

import asyncio
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from aiohttp import web
from jinja2 import FileSystemLoader

from callframe.errors import CallframeError
from callframe.server.lines.browser import MAX_MESSAGE_BYTES, MAX_TEXT_CHARACTERS, BrowserLine
from callframe.server.network.guards import FRAMED_BY
from callframe.server.network.websocket import WebSocketWriter
from callframe.server.page import PAGE
from callframe.studio.line.drafts import question_of
from callframe.studio.line.editor import LineEditor, OpenDraft
from callframe.studio.line.uploads import MAX_LINE_BYTES, SUFFIXES
from callframe.studio.line.wording import KINDS, ROLES, plainly, spaced
from callframe.studio.local_time import LocalTime
from callframe.studio.shell import render, services_of, templates
from callframe.tables.reading.grid import column_key
from callframe.util.decoding import MAX_FILE_BYTES

LINE_EDITOR = web.AppKey("line_editor", LineEditor)
MAX_SUGGESTIONS = 5
WAIT_SECONDS = 5  # for the files to be read, before a page says so

routes = web.RouteTableDef()
routes.static("/line/static", PAGE / "static")
_callers_templates = templates.overlay(loader=FileSystemLoader(PAGE))


def editor_of(request: web.Request) -> LineEditor:
    if LINE_EDITOR not in request.config_dict:
        raise CallframeError("this server's domain is not a line that the studio can edit")
    return request.config_dict[LINE_EDITOR]


@routes.get("/line")
@routes.get("/line/{screen:table|calls|bookings|publish}")
async def show(request: web.Request) -> web.Response:
    if LINE_EDITOR not in request.config_dict:
        return await render(request, "line_absent.html", problem=None)
    editor, screen = editor_of(request), request.match_info.get("screen", "files")
    try:
        review = await asyncio.wait_for(editor.review(opened := await editor.open()), WAIT_SECONDS)
    except TimeoutError:
        return await render(request, "line_reading.html")
    except CallframeError as error:
        return await render(request, "line_absent.html", problem=str(error))
    if (name := request.query.get("name", "")) not in review.tables and screen == "table":
        raise web.HTTPSeeOther("/studio/line")
    values = await asyncio.to_thread(_values, request, editor, opened)
    return await render(request, f"line_{screen}.html", screen=screen, review=review, name=name, **values)


@routes.get("/line/read")
async def wait_until_read(request: web.Request) -> web.Response:
    editor = editor_of(request)
    await editor.review(await editor.open())
    return web.Response(status=204)


@routes.get("/line/live")
async def is_live(request: web.Request) -> web.Response:
    editor, live = editor_of(request), services_of(request)
    return web.json_response(await asyncio.to_thread(lambda: editor.is_live(editor.drafts.current(), live)))


@routes.get("/line/try")
async def trial_page(request: web.Request) -> web.Response:
    """The caller's page, for the frame beside the forms."""
    editor, request[FRAMED_BY] = editor_of(request), ["'self'"]
    try:
        agent = (await editor.trial_calls(services_of(request))).services.agent
    except CallframeError as error:
        raise web.HTTPBadRequest(text=plainly(error)) from error
    opened = await editor.open()
    review = await editor.review(opened)
    suggestions = [
        *map(question_of, opened.draft.tests[-1:]),
        *agent.about.suggestions[:3],
        *(question for question, _ in (review.faq.sample.rows[:1] if review.faq else [])),
    ]
    html = await asyncio.to_thread(
        lambda: _callers_templates.get_template("index.html").render(
            about={
                "title": agent.about.title,
                "notice": "A trial. Nothing is booked or kept.",
                "suggestions": list(dict.fromkeys(suggestions))[:MAX_SUGGESTIONS],
            },
            language=agent.settings.language,
            max_text=MAX_TEXT_CHARACTERS,
            is_framed=True,
        )
    )
    return web.Response(text=html, content_type="text/html")


@routes.get("/line/call", allow_head=False)
async def trial_call(request: web.Request) -> web.WebSocketResponse:
    calls = await editor_of(request).trial_calls(services_of(request))
    async with WebSocketWriter(request, MAX_MESSAGE_BYTES) as connection:
        await calls.answer(BrowserLine(connection))
    return connection.socket


def _values(request: web.Request, editor: LineEditor, opened: OpenDraft) -> dict[str, Any]:
    draft, live = opened.draft, services_of(request)
    return {
        "draft": draft,
        "line": opened.line,
        "changes": draft.changes,
        "versions": editor.drafts.versions(draft),
        "tests": {name: question_of(test) for name, test in editor.drafts.tests().items()},
        "folder": editor.drafts.root,
        "settings": editor.settings,
        "is_serving": editor.is_serving(live),
        "is_live": editor.is_live(draft, live),
        "is_on_trial": editor.trial.key == opened.key,
        "clock": LocalTime(live.agent.settings),
        "server_time": LocalTime(editor.settings).now(),
        "address": str(request.url.origin()),
        "kinds": KINDS,
        "roles": ROLES,
        "zones": _zones(),
        "suffixes": SUFFIXES,
        "max_bytes": MAX_FILE_BYTES,
        "max_line_bytes": MAX_LINE_BYTES,
        "column_key": column_key,
        "spaced": spaced,
    }


@cache
def _zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
