"""The studio's studies pages."""

import asyncio
import secrets
from collections.abc import Callable, Iterable
from io import StringIO

from aiohttp import web
from markupsafe import Markup
from yarl import URL

from callframe.db.store.studies.outcomes import TaskOutcomes
from callframe.db.store.studies.studies import MAX_PARTICIPANTS, Participant, Studies, Study
from callframe.errors import CallframeError
from callframe.server.subprocesses import run_in_subprocess
from callframe.studio.shell import AUTHOR, redirect, render, services_of, templates
from callframe.studio.studies import design, participant_pages
from callframe.studio.studies.cards import open_and_make_cards
from callframe.studio.studies.prompts import has_templates, open_and_try_prompts
from callframe.studio.studies.results import call_rows, participant_rows, read_results
from callframe.util.spreadsheet import write_rows

CARDS_FOR_A_TASK = 4  # so many rounds of participants pass before a card comes again
STUDIES_ON_DASHBOARD = 3
PARTICIPANTS_ON_A_PAGE = 100

_STUDY = "/studies/{study:[0-9a-f]{32}}"
_PARTICIPANT = _STUDY + "/participants/{participant}"
_RULINGS = {"yes": True, "no": False, "none": None}

routes = web.RouteTableDef()


async def conditions_section(request: web.Request) -> Markup:
    """Compares the conditions of the newest studies that have participants."""
    store = services_of(request).store

    def fill() -> str:
        results = [read_results(store, study) for study in Studies(store).under_way(STUDIES_ON_DASHBOARD)]
        return templates.get_template("studies_section.html").render(all_results=results).strip()

    return Markup(await asyncio.to_thread(fill))


@routes.get("/studies")
async def overview(request: web.Request) -> web.Response:
    return await render(request, "studies.html", studies=await asyncio.to_thread(_studies(request).overview))


@routes.get("/studies/new")
async def new_form(request: web.Request) -> web.Response:
    return await _show_form(request, await asyncio.to_thread(design.default_form, services_of(request).agent))


@routes.post("/studies/new")
async def create(request: web.Request) -> web.Response:
    form, agent = design.read_form(await request.post()), services_of(request).agent
    try:
        made = await asyncio.to_thread(design.design_from, form, agent)
        if has_templates(made.conditions):
            await run_in_subprocess(open_and_try_prompts, agent.settings, made.conditions)
        count = made.tasks * CARDS_FOR_A_TASK
        cards = await run_in_subprocess(open_and_make_cards, agent.settings, count, secrets.randbits(32))
        if len(cards) < made.tasks:
            raise CallframeError(
                f"this database gives only {len(cards)} different cards, so ask for fewer tasks"
            )
    except CallframeError as error:
        return await _show_form(request, form, str(error))
    study_id = await asyncio.to_thread(_studies(request).create, made, cards, request[AUTHOR])
    raise redirect(f"/studies/{study_id}")


@routes.get(_STUDY)
async def show(request: web.Request) -> web.Response:
    study, services = await _study(request), services_of(request)
    results = await asyncio.to_thread(read_results, services.store, study)
    last = max(-(-len(results.people) // PARTICIPANTS_ON_A_PAGE), 1)
    page = min(design.whole_number(request.query.get("page", "1"), MAX_PARTICIPANTS, "the page"), last)
    return await render(
        request,
        "study.html",
        results=results,
        people=results.people[(page - 1) * PARTICIPANTS_ON_A_PAGE :][:PARTICIPANTS_ON_A_PAGE],
        page=page,
        last_page=last,
        path_of=participant_pages.path_of,
        most_links=MAX_PARTICIPANTS - study.invited,
        runs_here=design.runs_on(study.design, services.agent),
        recording=services.agent.settings.record,
    )


@routes.post(_STUDY + "/invite")
async def invite(request: web.Request) -> web.Response:
    study, form = await _study(request), await request.post()
    count = design.whole_number(str(form.get("count", "")), MAX_PARTICIPANTS, "the number of links")
    await asyncio.to_thread(_studies(request).invite, study.id, count)
    raise redirect(f"/studies/{study.id}#participants")


@routes.post(_STUDY + "/{change:close|reopen}")
async def open_or_close(request: web.Request) -> web.Response:
    study = await _study(request)
    await asyncio.to_thread(_studies(request).set_closed, study.id, request.match_info["change"] == "close")
    raise redirect(f"/studies/{study.id}")


@routes.post(_STUDY + "/delete")
async def delete(request: web.Request) -> web.Response:
    await asyncio.to_thread(_studies(request).delete, (await _study(request)).id)
    raise redirect("/studies")


@routes.post(_STUDY + "/links.csv")
async def links(request: web.Request) -> web.Response:
    """A form's request has an origin, which is the address that works from outside any proxy."""
    study, site = await _study(request), URL(request.headers.get("Origin") or request.url.origin())

    def rows() -> Iterable[list[object]]:
        yield ["participant", "link", "status"]
        for person in _studies(request).participants(study.id):
            yield [person.number, site.with_path(participant_pages.path_of(person)), person.status]

    return await _download("links", rows)


@routes.get(_STUDY + "/participants.csv")
async def by_participant(request: web.Request) -> web.Response:
    study, store = await _study(request), services_of(request).store
    return await _download("participants", lambda: participant_rows(read_results(store, study)))


@routes.get(_STUDY + "/calls.csv")
async def by_call(request: web.Request) -> web.Response:
    study, store = await _study(request), services_of(request).store
    return await _download("calls", lambda: call_rows(store, study))


@routes.get(_PARTICIPANT)
async def show_participant(request: web.Request) -> web.Response:
    study, person = await _study(request), await _participant(request)
    calls = await asyncio.to_thread(TaskOutcomes(services_of(request).store).of_participant, person)
    return await render(request, "study_participant.html", study=study, person=person, calls=calls)


@routes.post(_PARTICIPANT + "/rule")
async def rule(request: web.Request) -> web.Response:
    person, form = await _participant(request), await request.post()
    if (ruling := str(form.get("ruling"))) not in _RULINGS:
        raise CallframeError(f"a ruling is one of {', '.join(_RULINGS)}")
    outcomes = TaskOutcomes(services_of(request).store)
    await asyncio.to_thread(outcomes.rule, person, str(form.get("call")), _RULINGS[ruling], request[AUTHOR])
    raise redirect(f"/studies/{person.study_id}/participants/{person.id}")


@routes.post(_PARTICIPANT + "/delete")
async def delete_participant(request: web.Request) -> web.Response:
    person = await _participant(request)
    await asyncio.to_thread(participant_pages.erase, services_of(request), person)
    raise redirect(f"/studies/{person.study_id}#participants")


def _studies(request: web.Request) -> Studies:
    return Studies(services_of(request).store)


async def _study(request: web.Request) -> Study:
    if study := await asyncio.to_thread(_studies(request).get, request.match_info["study"]):
        return study
    raise CallframeError("there is no such study")


async def _participant(request: web.Request) -> Participant:
    person = await asyncio.to_thread(_studies(request).participant, request.match_info["participant"])
    if person and person.study_id == request.match_info["study"]:
        return person
    raise CallframeError("there is no such participant; they may have withdrawn")


async def _show_form(request: web.Request, form: design.StudyForm, problem: str = "") -> web.Response:
    agent = services_of(request).agent
    signatures = sorted(agent.wording.signatures().values())
    return await render(
        request,
        "study_form.html",
        status=400 if problem else 200,
        form=form,
        problem=problem,
        limits=design,
        prompts=[(signature, agent.wording.spec.phrases[signature]) for signature in signatures],
        recording=agent.settings.record,
    )


async def _download(name: str, rows: Callable[[], Iterable[list[object]]]) -> web.Response:
    file = StringIO()
    await asyncio.to_thread(lambda: write_rows(rows(), file))
    disposition = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return web.Response(text=file.getvalue(), content_type="text/csv", headers=disposition)
