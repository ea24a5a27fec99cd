"""The studio's Train page: retraining, each version's report, and which version is live."""

import asyncio
from typing import Any

from aiohttp import web
from sqlalchemy import func, select

from callframe.call.services import Services
from callframe.db.store.core import utc_now
from callframe.db.store.labels.consensus import LabelState
from callframe.db.store.labels.utterances import row
from callframe.db.store.summaries import one_line
from callframe.db.store.versions.model_cache import version_at
from callframe.db.store.versions.paraphrases import give_paraphrase, given_paraphrases
from callframe.db.store.versions.training import Trainings
from callframe.db.store.versions.versions import Version, VersionState, live_of, pending_of
from callframe.errors import CallframeError
from callframe.learn.evaluation.measures import MEASURES, MIN_CALLS, MIN_TURNS
from callframe.slu.masking import masked
from callframe.slu.models import rules_key
from callframe.slu.semantics.dialog_state import DialogState
from callframe.studio.shell import AUTHOR, redirect, render, services_of, utterances_of
from callframe.studio.training.trainer import is_pinned, versions_of

MAX_PARAPHRASE_CHARACTERS = 300
PARAPHRASES_SHOWN = 100

routes = web.RouteTableDef()


@routes.get("/train")
async def show(request: web.Request) -> web.Response:
    values = await asyncio.to_thread(_page, services_of(request), request.query.get("version"))
    return await render(request, "training.html", **values)


@routes.get("/train/status")
async def status(request: web.Request) -> web.Response:
    services = services_of(request)
    listed = await asyncio.to_thread(versions_of(services).all)
    pending = pending_of(listed)
    progress = {"stage": pending.stage, "progress": pending.progress} if pending else {}
    return web.json_response(progress | {"state": _state(services, listed)})


@routes.post("/train")
async def retrain(request: web.Request) -> web.Response:
    services = services_of(request)
    if is_pinned(services):
        raise CallframeError("this server was started with --trained, so it trains no versions")
    await asyncio.to_thread(Trainings(versions_of(services)).ask, request[AUTHOR])
    raise redirect("/train")


@routes.post("/train/live")
async def make_live(request: web.Request) -> web.Response:
    form, versions = await request.post(), versions_of(services_of(request))
    listed = await asyncio.to_thread(versions.all)
    chosen = next((version for version in listed if str(version.number) == form.get("version")), None)
    if not chosen and form.get("version") != "shipped":
        raise CallframeError("there is no such version")
    if chosen and _is_held_back(chosen) and not form.get("insist"):
        raise CallframeError(f"version {chosen.number} is worse; its report has a button to insist")
    await asyncio.to_thread(versions.make_live, chosen.id if chosen else None, request[AUTHOR])
    raise redirect("/train")


@routes.post("/train/paraphrase")
async def paraphrase(request: web.Request) -> web.Response:
    form, services = await request.post(), services_of(request)
    name, text = (one_line(str(form.get(key, ""))) for key in ("id", "text"))
    if text:
        await asyncio.to_thread(_check_paraphrase, services, text)
    await asyncio.to_thread(give_paraphrase, utterances_of(services), name, text, request[AUTHOR])
    raise redirect("/train#paraphrases")


def _check_paraphrase(services: Services, text: str) -> None:
    if len(text) > MAX_PARAPHRASE_CHARACTERS:
        raise CallframeError(f"a paraphrase has at most {MAX_PARAPHRASE_CHARACTERS} characters")
    if masked(text, services.agent.lexicon):
        raise CallframeError("a paraphrase may not hold a card number")
    parser = services.agent.parser  # without its learned wordings, which the next version will not start from
    frames = parser.parse(parser.lexicon.words(text), DialogState(utc_now().date())).frames
    unknown = [
        words for frame in frames for words in (*frame.leftovers, *(item.words for item in frame.problems))
    ]
    if unknown or not any(frame.intent or frame.fills for frame in frames):
        raise CallframeError(
            f"the line does not understand {', '.join(unknown) or text!r} either; try other words"
        )


def _page(services: Services, number: str | None) -> dict[str, Any]:
    versions, utterances = versions_of(services), utterances_of(services)
    listed = versions.all()
    reported = [version for version in listed if version.figures]
    shown = next((item for item in reported if number in (None, str(item.number))), None)
    if number and not shown:
        raise CallframeError("there is no report of that version")
    in_use = version_at(services.agent.settings.trained)
    labelled = row.state.in_([LabelState.LABELLED, LabelState.VERIFIED])
    live = live_of(listed)
    return {
        "versions": listed,
        "live": live,
        "in_use": next((version for version in listed if version.id == in_use), None),
        "following": in_use == (live.id if live else None),
        "pinned": is_pinned(services),
        "outdated": live and live.figures and live.figures["rules"] != _rules_key(services),
        "pending": pending_of(listed),
        "labels": utterances.store.rows(select(func.count()).where(utterances.in_scope, labelled))[0][0],
        "shown": shown,
        "findings": shown and versions.findings(shown.id),
        "given": given_paraphrases(utterances, PARAPHRASES_SHOWN),
        "is_held_back": _is_held_back,
        "state": _state(services, listed),
        "measures": MEASURES,
        "least": {"calls": MIN_CALLS, "turns": MIN_TURNS},
    }


def _rules_key(services: Services) -> str | None:
    try:
        return rules_key(services.agent.lexicon.folder)
    except OSError:  # someone is half way through an edit
        return None


def _state(services: Services, listed: list[Version]) -> str:
    """It changes whenever the page has to be drawn again."""
    in_use = version_at(services.agent.settings.trained)
    return " ".join(
        f"{item.number}:{item.state}:{item.live:d}{item.id == in_use:d}{bool(item.problem):d}"
        for item in listed
    )


def _is_held_back(version: Version) -> bool:
    worse = bool(version.figures and version.figures["objections"])
    return worse and version.state == VersionState.READY and not version.promoted_at
