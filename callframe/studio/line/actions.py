"""What the Line page's forms ask for. Each answers with what it did, or is refused in plain words."""

import asyncio
import shutil
from collections.abc import Awaitable, Callable
from datetime import datetime, time
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from aiohttp import web
from pydantic import BaseModel, ValidationError

from callframe.errors import CallframeError
from callframe.studio.line import edits, jobs
from callframe.studio.line.keys import read_keys
from callframe.studio.line.pages import editor_of
from callframe.studio.line.uploads import MAX_LINE_BYTES, new_upload, uploaded_bytes
from callframe.studio.line.wording import plainly
from callframe.studio.receiving import receive_file
from callframe.studio.shell import AUTHOR, services_of

_EDITORS: dict[str, jobs.Editor] = {
    "table": edits.edit_table,
    "calls": edits.edit_calls,
    "bookings": edits.edit_bookings,
    "identity": edits.edit_identity,
    "remove": edits.remove,
}

routes = web.RouteTableDef()
_Action = Callable[[web.Request], Awaitable[dict[str, Any]]]


class _Sent(BaseModel):
    revision: str
    fields: dict[str, str | list[str]] = {}


def _action(path: str) -> Callable[[_Action], _Action]:
    def add(action: _Action) -> _Action:
        async def answer(request: web.Request) -> web.Response:
            try:
                return web.json_response(await action(request))
            except CallframeError as error:
                raise web.HTTPBadRequest(text=plainly(error)) from error

        routes.post(f"/line/{path}")(answer)
        return action

    return add


@_action("upload")
async def upload(request: web.Request) -> dict[str, Any]:
    """The body is the file."""
    editor, form = editor_of(request), dict(request.query)
    root, draft = editor.drafts.root, (await editor.open(form.get("revision", ""))).draft
    path = await asyncio.to_thread(new_upload, root, form.get("name", ""))
    try:
        await receive_file(request, path)
        if await asyncio.to_thread(uploaded_bytes, root, [draft.text, path.parent.name]) > MAX_LINE_BYTES:
            raise CallframeError(
                f"a line's files may have {MAX_LINE_BYTES // 10**6} MB in all: remove one first"
            )
        return await _change(request, _Sent(revision=draft.revision), partial(jobs.add_file, path=path), form)
    except BaseException:
        await asyncio.to_thread(shutil.rmtree, path.parent, ignore_errors=True)
        raise


@_action(f"edit/{{form:{'|'.join(_EDITORS)}}}")
async def edit(request: web.Request) -> dict[str, Any]:
    return await _change(request, await _sent(request), _EDITORS[request.match_info["form"]])


@_action("fix")
async def fix(request: web.Request) -> dict[str, Any]:
    editor, sent = editor_of(request), await _sent(request)
    today, zone = editor.settings.today, editor.settings.timezone or (await editor.open()).line.timezone
    now = datetime.combine(today, time()) if today else datetime.now(ZoneInfo(zone) if zone else None)
    return await _change(request, sent, partial(edits.fix_answer, now=now))


@_action("back")
async def go_back(request: web.Request) -> dict[str, Any]:
    editor, sent = editor_of(request), await _sent(request)
    for version in await asyncio.to_thread(editor.drafts.versions, (await editor.open()).draft):
        if str(version.number) == sent.fields.get("version"):
            keys = await asyncio.to_thread(read_keys, version.text)
            return await _change(request, sent, partial(edits.go_back, version=keys))
    raise CallframeError("that version is no longer kept")


@_action("discard")
async def discard(request: web.Request) -> dict[str, Any]:
    await asyncio.to_thread(editor_of(request).drafts.discard, (await _sent(request)).revision)
    return {"said": "The draft's changes are thrown away."}


@_action("untest")
async def remove_test(request: web.Request) -> dict[str, Any]:
    name = str((await _sent(request)).fields.get("test"))
    await asyncio.to_thread(editor_of(request).drafts.remove_test, name)
    return {"said": "The test is removed."}


@_action("trial")
async def prepare_trial(request: web.Request) -> dict[str, Any]:
    await editor_of(request).trial_calls(services_of(request))
    return {}


@_action("publish")
async def publish(request: web.Request) -> dict[str, Any]:
    sent = await _sent(request)
    failures = await editor_of(request).publish(
        sent.revision, request[AUTHOR], services_of(request), anyway=bool(sent.fields.get("anyway"))
    )
    return (
        {"failures": failures} if failures else {"said": "Published. Calls in progress go on as they began."}
    )


async def _sent(request: web.Request) -> _Sent:
    try:
        return _Sent.model_validate_json(await request.read())
    except ValidationError as error:
        raise CallframeError("send the draft's revision and the form's fields, as JSON") from error


async def _change(
    request: web.Request, sent: _Sent, editor: jobs.Editor, form: edits.Form | None = None
) -> dict[str, Any]:
    revision, said = await editor_of(request).change(sent.revision, editor, form or sent.fields)
    return {"revision": revision, "said": said}
