"""The page on which misunderstood requests are added to the FAQ."""

import asyncio
from datetime import timedelta
from typing import Any

from aiohttp import web

from callframe.call.services import Services
from callframe.db.store.core import utc_now
from callframe.db.store.labels.utterances import turn_key_of
from callframe.errors import CallframeError
from callframe.server.faq_wordings import faq_wordings_of, follow_faq_wordings
from callframe.slu.faq.matcher import FaqMatcher
from callframe.studio.shell import AUTHOR, redirect, render, services_of

DAYS = 30
REQUESTS_SHOWN = 25
CHOICES_SHOWN = 100

routes = web.RouteTableDef()


@routes.get("/faq")
async def show(request: web.Request) -> web.Response:
    return await render(request, "faq.html", **await asyncio.to_thread(_page, services_of(request)))


@routes.post("/faq")
async def change(request: web.Request) -> web.Response:
    """With no question, the turn's wording is removed."""
    form = await request.post()
    turn, question = str(form.get("turn", "")), str(form.get("question", ""))
    await asyncio.to_thread(_change, services_of(request), turn, question, request[AUTHOR])
    raise redirect("/faq")


def _page(services: Services) -> dict[str, Any]:
    matcher, wordings = _matcher(services), faq_wordings_of(services)
    missed = wordings.missed(utc_now() - timedelta(days=DAYS), REQUESTS_SHOWN)
    return {
        "missed": [(one, matcher.nearest(one.words, CHOICES_SHOWN)) for one in missed],
        "added": [(one, matcher.entry_for(one.question)) for one in wordings.all()],
        "days": DAYS,
        "keep_days": services.agent.settings.keep_days,
    }


def _change(services: Services, turn: str, question: str, author: str) -> None:
    if not (key := turn_key_of(turn)):
        raise CallframeError("give the call's id and the turn's number")
    if not question:
        faq_wordings_of(services).remove(*key)
    elif _matcher(services).entry_for(question):
        faq_wordings_of(services).add(*key, question, author)
    else:
        raise CallframeError("that question is no longer in the FAQ")
    follow_faq_wordings(services)


def _matcher(services: Services) -> FaqMatcher:
    if not services.agent.faq:
        raise CallframeError("this line has no FAQ")
    return services.agent.faq.matcher
