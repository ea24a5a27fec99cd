"""What a participant's link opens: consent, a call for each card, and the questionnaire."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler
from jinja2 import FileSystemLoader

from callframe.call.line import EndReason
from callframe.call.services import Services
from callframe.db.store.deletion.deleting import delete_calls
from callframe.db.store.studies.outcomes import TaskCheck, TaskOutcomes
from callframe.db.store.studies.studies import Participant, QuestionnaireAnswers, Studies, Study
from callframe.db.store.task_cards import check_call
from callframe.errors import CallframeError, StoreError
from callframe.server.call_manager import CallManager
from callframe.server.lines.browser import MAX_MESSAGE_BYTES, MAX_TEXT_CHARACTERS
from callframe.server.network.guards import HAS_OWN_SECRETS, add_form_headers
from callframe.server.network.websocket import WebSocketWriter
from callframe.server.page import PAGE
from callframe.server.probes import turn_away_if_stopping
from callframe.studio.shell import CALL_MANAGER, services_of, templates
from callframe.studio.studies.design import runs_on
from callframe.studio.studies.line import ParticipantLine, call_options
from callframe.studio.studies.texts import texts_of
from callframe.util.cache import content_key
from callframe.util.threads import log_failure

ROOT = "/study"
RATINGS = ("1", "2", "3", "4", "5")
MAX_COMMENT_CHARACTERS = 2_000
MAX_CALLS_FOR_A_TASK = 10
MAX_CALLS_AT_ONCE = 2  # on one link and one worker; a page that is reloaded has two for a moment
WITHDRAWAL_POLL_SECONDS = 0.5

_LINK = "/{token:[A-Za-z0-9_-]{32}}"
_CALLS_BY_PARTICIPANT = web.AppKey("calls_by_participant", Counter[str])
_templates = templates.overlay(loader=FileSystemLoader([Path(__file__).parent / "templates", PAGE]))

routes = web.RouteTableDef()


@dataclass(frozen=True)
class _Visit:
    services: Services
    study: Study
    participant: Participant
    is_open: bool

    @property
    def consent(self) -> str:
        """What is said of recording and retention follows the settings, so that it is always true."""
        agent, design = self.services.agent, self.study.design
        words, days = texts_of(agent).pages, agent.settings.keep_days
        kept = " " + words["kept_days"].replace("{days}", str(days)) if days else ""
        return f"{design.consent}\n\n{words['recorded' if design.record else 'not_recorded']}{kept}"

    def card_of(self, task: object) -> int | None:
        """None unless this is the task in hand."""
        in_hand = self.is_open and task == str(self.participant.tasks_done + 1)
        return self.participant.card if in_hand else None

    def check(self, card: int) -> TaskCheck:
        return partial(check_call, self.study.cards[card])

    def redirect(self) -> web.HTTPSeeOther:
        return web.HTTPSeeOther(path_of(self.participant))


def path_of(participant: Participant) -> str:
    return f"{ROOT}/{participant.token}"


def erase(services: Services, participant: Participant) -> None:
    delete_calls(services.store, [], services.agent.today(), [participant.caller], services.booking_service)


def install(site: web.Application) -> None:
    app = web.Application(middlewares=[_explain_errors])
    app[HAS_OWN_SECRETS], app[_CALLS_BY_PARTICIPANT] = True, Counter()
    app.add_routes([*routes, web.static("/static", PAGE / "static")])
    app.on_response_prepare.append(add_form_headers)
    site.add_subapp(ROOT, app)


@routes.get(_LINK)
async def show(request: web.Request) -> web.Response:
    return await _step(request, await _visit(request))


@routes.post(_LINK)
async def go_on(request: web.Request) -> web.Response:
    """A form that no longer fits where they are only leads there."""
    visit, form = await _visit(request), await request.post()
    store, participant, step = visit.services.store, visit.participant, form.get("step")
    if step == "withdraw":
        await asyncio.to_thread(erase, visit.services, participant)
        return await _notice(request, "withdrawn")
    if not visit.is_open:
        raise visit.redirect()
    if step == "agree" and form.get("text") == content_key(visit.consent):
        await asyncio.to_thread(Studies(store).consent, visit.study, participant, visit.consent)
    elif step == "decline":
        await asyncio.to_thread(Studies(store).decline, participant)
    elif step in ("achieved", "not_achieved") and (card := visit.card_of(form.get("task"))) is not None:
        report = partial(TaskOutcomes(store).report, participant, card, visit.check(card), step == "achieved")
        if not await asyncio.to_thread(report):
            raise web.HTTPSeeOther(f"{path_of(participant)}?call_first")
    elif step == "answers" and participant.consented_at and participant.card is None:
        await asyncio.to_thread(Studies(store).answer, participant, _answers(form, visit.study))
    raise visit.redirect()


@routes.get(_LINK + "/call/{task}", allow_head=False)
async def call(request: web.Request) -> web.WebSocketResponse:
    turn_away_if_stopping(request.config_dict[CALL_MANAGER], ParticipantLine.kind)
    visit, in_call = await _visit(request), request.app[_CALLS_BY_PARTICIPANT]
    participant, card = visit.participant, visit.card_of(request.match_info["task"])
    async with WebSocketWriter(request, MAX_MESSAGE_BYTES) as connection:
        if card is None:
            await _refuse(connection, visit, "out_of_date")
        elif in_call[participant.id] >= MAX_CALLS_AT_ONCE:
            await _refuse(connection, visit, "trouble")
        else:
            in_call[participant.id] += 1
            try:
                await _take_call(request, connection, visit, card)
            except CallframeError as error:
                log_failure("a participant's call", error)
                await _refuse(connection, visit, "trouble")
            finally:
                in_call -= Counter([participant.id])
    return connection.socket


async def _take_call(request: web.Request, connection: WebSocketWriter, visit: _Visit, card: int) -> None:
    outcomes, participant = TaskOutcomes(visit.services.store), visit.participant
    if await asyncio.to_thread(outcomes.count_calls, participant, card) >= MAX_CALLS_FOR_A_TASK:
        return await _refuse(connection, visit, "too_many_calls")
    options = call_options(visit.study, participant, card)

    def note() -> None:
        if not outcomes.note(participant, card, visit.check(card)):
            erase(visit.services, participant)  # again, for what the call did while they withdrew

    line, call_manager = ParticipantLine(connection, options), request.config_dict[CALL_MANAGER]
    watching = asyncio.create_task(_end_on_withdrawal(call_manager, line, visit))
    try:
        await call_manager.answer(line)
    finally:
        watching.cancel()
        await asyncio.shield(asyncio.to_thread(note))


async def _end_on_withdrawal(call_manager: CallManager, line: ParticipantLine, visit: _Visit) -> None:
    """Only the store can tell, since they may withdraw on any worker or server."""
    studies = Studies(visit.services.store)
    while True:
        await asyncio.sleep(WITHDRAWAL_POLL_SECONDS)
        with suppress(StoreError):  # nor can anyone withdraw while it is away
            if not await asyncio.to_thread(studies.participant, visit.participant.id):
                call_manager.end(line, EndReason.HUNG_UP)


async def _refuse(connection: WebSocketWriter, visit: _Visit, reason: str) -> None:
    message = texts_of(visit.services.agent).pages[reason]
    connection.send({"type": "ended", "reason": reason, "message": message})
    await connection.close(EndReason.HUNG_UP)


async def _visit(request: web.Request) -> _Visit:
    def find(services: Services) -> _Visit:
        texts_of(services.agent)  # read here, and not on the event loop
        studies = Studies(services.store)
        participant = studies.by_token(request.match_info["token"])
        if not participant or not (study := studies.get(participant.study_id)):
            raise web.HTTPNotFound
        return _Visit(
            services, study, participant, not study.closed_at and runs_on(study.design, services.agent)
        )

    return await asyncio.to_thread(find, services_of(request))


async def _step(request: web.Request, visit: _Visit) -> web.Response:
    participant, design = visit.participant, visit.study.design
    render = partial(_render, request, participant=participant, design=design)
    if "withdraw" in request.query and participant.consented_at:
        return await render("withdraw.html")
    if participant.answers or not visit.is_open:
        return await render("notice.html", notice="finished" if participant.answers else "closed")
    if participant.status == "declined" and "again" not in request.query:
        return await render("notice.html", notice="declined")
    if not participant.consented_at:
        return await render("consent.html", consent=visit.consent, key=content_key(visit.consent))
    if participant.card is None:
        return await render("questionnaire.html", ratings=RATINGS, max_comment=MAX_COMMENT_CHARACTERS)
    card, call_first = visit.study.cards[participant.card], "call_first" in request.query
    return await render("task.html", card=card, call_first=call_first, max_text=MAX_TEXT_CHARACTERS)


def _answers(form: Any, study: Study) -> QuestionnaireAnswers:
    ratings = [form.get(f"rating{place}") for place in range(len(study.design.statements))]
    comments = [str(form.get(f"comment{place}", "")) for place in range(len(study.design.questions))]
    comments = [comment.replace("\r\n", "\n").strip() for comment in comments]
    if any(rating not in (None, *RATINGS) for rating in ratings):
        raise web.HTTPBadRequest(text="A rating is a number from 1 to 5.\n")
    if any(len(comment) > MAX_COMMENT_CHARACTERS for comment in comments):
        raise web.HTTPBadRequest(text=f"An answer has at most {MAX_COMMENT_CHARACTERS:,} characters.\n")
    return QuestionnaireAnswers(ratings=[rating and int(rating) for rating in ratings], comments=comments)


@web.middleware
async def _explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    """The cause is for the server's log, since it may name the store."""
    try:
        return await handler(request)
    except web.HTTPNotFound:
        return await _notice(request, "unknown", 404)
    except CallframeError as error:
        log_failure("a participant's page", error)
        return await _notice(request, "trouble", 503)


async def _notice(request: web.Request, notice: str, status: int = 200) -> web.Response:
    return await _render(request, "notice.html", status, notice=notice, participant=None)


async def _render(request: web.Request, template: str, status: int = 200, **values: Any) -> web.Response:
    agent = services_of(request).agent

    def fill() -> str:
        known = {"about": agent.about, "language": agent.settings.language, "words": texts_of(agent).pages}
        return _templates.get_template(template).render(known | values)

    return web.Response(text=await asyncio.to_thread(fill), content_type="text/html", status=status)
