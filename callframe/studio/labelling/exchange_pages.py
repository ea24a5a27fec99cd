"""The studio's page for exporting and importing labels."""

import asyncio
import re
import tempfile
from collections import Counter
from pathlib import Path

from aiohttp import web
from sqlalchemy import func, select

from callframe.call.services import Services
from callframe.db.store.imports import list_imports, undo_import
from callframe.db.store.labels.agreement import state_counts
from callframe.db.store.labels.consensus import LabelState
from callframe.db.store.labels.utterances import PARAPHRASES_AT_ONCE, row
from callframe.db.store.versions.paraphrases import IS_PARAPHRASED
from callframe.errors import CallframeError
from callframe.learn.exchange.formats import MAX_SENTENCES, READ_SUFFIXES, Format, suffix_of
from callframe.server.subprocesses import run_in_subprocess
from callframe.studio.receiving import receive_file
from callframe.studio.shell import AUTHOR, render, services_of, utterances_of
from callframe.util.decoding import MAX_FILE_BYTES

FILE_LOCK = web.AppKey("file_lock", asyncio.Lock)  # one file at a time, since each takes a process

routes = web.RouteTableDef()


@routes.get("/data")
async def page(request: web.Request) -> web.Response:
    states = await asyncio.to_thread(_states, services_of(request))
    limits = {"max_bytes": MAX_FILE_BYTES, "max_sentences": MAX_SENTENCES}
    imports = await asyncio.to_thread(list_imports, utterances_of(services_of(request)))
    return await render(
        request, "data.html", states=states, imports=imports, suffixes=READ_SUFFIXES, **limits
    )


@routes.get("/data/export", allow_head=False)
async def export(request: web.Request) -> web.StreamResponse:
    from callframe.learn.exchange.exporting import export_labels

    if request.query.get("format") not in list(Format):
        raise CallframeError(f"there is no such format: choose one of {', '.join(Format)}")
    format, settings = Format(request.query["format"]), services_of(request).agent.settings
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"labels{suffix_of(format)}")
        async with request.config_dict[FILE_LOCK]:
            await run_in_subprocess(export_labels, settings, format, path, "disputed" in request.query)
        # It stays open for the response to read, after its folder has gone.
        return web.Response(
            body=await asyncio.to_thread(lambda: path.open("rb")),
            content_type="application/octet-stream",
            headers={"Content-Disposition": f'attachment; filename="{path.name}"'},
        )


@routes.post("/data/import")
async def import_(request: web.Request) -> web.Response:
    """The body is the file. Its name says what kind it is, and is used for nothing else but messages."""
    from callframe.learn.exchange.importing import import_labels

    name = request.query.get("name", "")
    suffix = Path(name).suffix.lower()
    if suffix not in READ_SUFFIXES:
        raise CallframeError(f"the file's name must end in one of {', '.join(READ_SUFFIXES)}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"upload{suffix}")
        await receive_file(request, path)
        try:
            async with request.config_dict[FILE_LOCK]:
                said = await run_in_subprocess(
                    import_labels, services_of(request).agent.settings, path, request[AUTHOR], name
                )
        except CallframeError as error:
            raise CallframeError(str(error).replace(str(path), name)) from error
    states = await asyncio.to_thread(_states, services_of(request))
    return web.json_response({"said": [line.replace(str(path), name) for line in said], "states": states})


@routes.get("/data/imports")
async def imports_so_far(request: web.Request) -> web.Response:
    imports = await asyncio.to_thread(list_imports, utterances_of(services_of(request)))
    return web.json_response([(one.number, str(one)) for one in imports])


@routes.post("/data/undo")
async def undo(request: web.Request) -> web.Response:
    utterances, number = utterances_of(services_of(request)), str((await request.post()).get("number"))
    if not re.fullmatch("[0-9]{1,9}", number):
        raise CallframeError("give the number of an import")
    async with request.config_dict[FILE_LOCK]:
        undone = await asyncio.to_thread(undo_import, utterances, int(number))
    return await render(request, "deleted.html", deleted=None, undone=undone, copies=undone.copies)


def _states(services: Services) -> Counter[str]:
    utterances = utterances_of(services)
    utterances.add_paraphrased_turns(PARAPHRASES_AT_ONCE)
    unlabelled = select(func.count()).where(utterances.in_scope, row.state == LabelState.OPEN, IS_PARAPHRASED)
    return state_counts(utterances) + Counter(paraphrased=utterances.store.rows(unlabelled)[0][0])
