"""Searching calls, replaying one, and making a dialog test of it."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

from aiohttp import web
from pydantic import Field

from callframe.call.services import Services
from callframe.check import recorded
from callframe.db.store.calls.recordings import Recordings
from callframe.db.store.calls.search import CallSearch, choices, find_calls
from callframe.db.store.core import StoredCall, StoredTurn
from callframe.domain.folder import SHIPPED, Folder, find_folder
from callframe.errors import CallframeError
from callframe.server.subprocesses import run_in_subprocess
from callframe.settings import Settings
from callframe.studio.calls.playback import send_recording
from callframe.studio.local_time import LocalTime
from callframe.studio.search_form import MAX_SEARCH_CHARACTERS, SearchForm, SearchText
from callframe.studio.shell import redirect, render, services_of

CALLS_ON_A_PAGE = 50
TURNS_ON_A_PAGE = 30
LEAD_IN_SECONDS = 0.3  # a turn is played from a little before the caller's first word

routes = web.RouteTableDef()


class _Form(SearchForm):
    line: SearchText = None
    act: SearchText = None
    reliability: Annotated[int | None, Field(ge=1, le=4)] = None
    rejected: bool = False
    misunderstood: bool = False
    caller: SearchText = None
    condition: SearchText = None
    ending: SearchText = None
    wizard: SearchText = None
    mode: SearchText = None

    def search(self, clock: LocalTime) -> CallSearch:
        return CallSearch(
            **self.model_dump(exclude={"since", "until", "page"}),
            since=clock.start_of(self.since) if self.since else None,
            until=clock.start_of(self.until + timedelta(days=1)) if self.until else None,
        )


@routes.get("/calls")
async def search(request: web.Request) -> web.Response:
    services = services_of(request)
    form = _Form.read(request)
    clock, skip = LocalTime(services.agent.settings), (form.page - 1) * CALLS_ON_A_PAGE
    found, total = await asyncio.to_thread(
        find_calls, services.store, form.search(clock), skip, CALLS_ON_A_PAGE
    )
    return await render(
        request,
        "calls.html",
        form=form,
        is_narrowed=bool(form.model_fields_set),
        choices=await asyncio.to_thread(choices, services.store),
        found=found,
        total=total,
        skip=skip,
        address=request.rel_url,
        clock=clock,
        max_characters=MAX_SEARCH_CHARACTERS,
    )


@routes.get("/calls/{call}")
async def replay(request: web.Request) -> web.Response:
    services, call = services_of(request), await _call_of(request)
    asked = request.query.get("turn", "")
    chosen = int(asked) if asked.isdecimal() and len(asked) < 9 else 0
    first = max(min(chosen, call.turn_count) - 1, 0) // TURNS_ON_A_PAGE * TURNS_ON_A_PAGE + 1
    # With the turn on each side, for the context before the first and the end of the last one's audio.
    around = await asyncio.to_thread(services.store.turns, call.id, first - 1, TURNS_ON_A_PAGE + 2)
    seconds = await asyncio.to_thread(Recordings(services.store).seconds, call.id)
    folder = _folder_of(call, services)
    return await render(
        request,
        "call.html",
        call=call,
        turns=[turn for turn in around if first <= turn.number < first + TURNS_ON_A_PAGE],
        states={turn.number: turn.record["state"] for turn in around},
        stretches=_audio_spans(around, seconds),
        seconds=seconds,
        chosen=chosen,
        turns_on_a_page=TURNS_ON_A_PAGE,
        rules={rule.name: rule for rule in services.agent.manager.rule_set.rules} if folder else {},
        can_test=folder is not None,
        test_path=_test_path(call, folder) if folder and _is_own(folder) else None,
        saved="saved" in request.query,
        clock=LocalTime(services.agent.settings),
    )


@routes.get("/calls/{call}/audio")
async def audio(request: web.Request) -> web.StreamResponse:
    return await send_recording(request, Recordings(services_of(request).store), request.match_info["call"])


@routes.post("/calls/{call}/test")
async def make_test(request: web.Request) -> web.Response:
    services, call = services_of(request), await _call_of(request)
    settings, folder = services.agent.settings, _folder_of(call, services)
    saves = "save" in await request.post()
    if folder is None:
        raise CallframeError(f"this call was to the domain {call.domain}, which this server does not serve")
    if saves and not _is_own(folder):
        raise CallframeError("a shipped domain cannot be changed; download the test")
    if call.turn_count > recorded.MAX_TURNS:
        raise CallframeError(f"a call of more than {recorded.MAX_TURNS} turns is too long for a test")
    records = [turn.record for turn in await asyncio.to_thread(services.store.turns, call.id)]
    when = settings.today or LocalTime(settings).local(call.started_at)
    # As `callframe check` opens it: with no trained version, and none of the operator's options.
    plain = Settings(domain=settings.domain, language=call.language, db=settings.db)
    text = await run_in_subprocess(recorded.write_test, plain, records, when)
    path = _test_path(call, folder)
    if saves:
        await asyncio.to_thread(_save, path, text)
        raise redirect(f"/calls/{call.id}?saved")
    return web.Response(text=text, headers={"Content-Disposition": f'attachment; filename="{path.name}"'})


async def _call_of(request: web.Request) -> StoredCall:
    if call := await asyncio.to_thread(services_of(request).store.call, request.match_info["call"]):
        return call
    raise CallframeError("there is no such call; it may have been deleted")


def _audio_spans(turns: list[StoredTurn], seconds: float) -> dict[int, tuple[float, float]]:
    """Each turn's audio, by its number: from the caller's words to the end of the reply."""
    starts = [(turn.number, start) for turn in turns if (start := _start(turn.record)) is not None]
    return {
        number: (round(start, 2), round(min(end, seconds), 2))
        for (number, start), (_, end) in pairwise([*starts, (0, seconds)])
        if start + 0.01 < min(end, seconds)
    }


def _start(record: dict[str, Any]) -> float | None:
    times: dict[str, float] = record.get("times", {})
    return max(times["asked"] - LEAD_IN_SECONDS, 0) if "asked" in times else times.get("replied")


def _folder_of(call: StoredCall, services: Services) -> Folder | None:
    """None if another domain took the call."""
    if call.domain == services.agent.lexicon.folder.root.name:
        with suppress(CallframeError):  # it no longer has the language
            return find_folder(services.agent.settings.domain, call.language)
    return None


def _is_own(folder: Folder) -> bool:
    return not folder.root.resolve().is_relative_to(SHIPPED.resolve())


def _test_path(call: StoredCall, folder: Folder) -> Path:
    return folder.spoken / "dialogs" / f"call-{call.started_at:%Y%m%d}-{call.id[:8]}.txt"


def _save(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise CallframeError(f"cannot save {path}: {error.strerror}") from error
