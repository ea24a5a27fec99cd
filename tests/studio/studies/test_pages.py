"""The researcher's pages and the participants', on a server that has a secret."""

import asyncio
import csv
import re
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from io import StringIO
from ipaddress import ip_network
from threading import current_thread
from types import SimpleNamespace

import pytest
from aiohttp import ClientSession, WSMsgType, WSServerHandshakeError
from playwright.sync_api import expect

from callframe.call.limits import Limits
from callframe.call.screen import TurnAnswered
from callframe.call.wizard.session import Wizard, WizardCommand, WizardMode
from callframe.db.store.core import Store, utc_now
from callframe.db.store.studies.outcomes import TaskOutcomes
from callframe.db.store.studies.studies import Studies, StudyCondition
from callframe.server.app import make_app
from callframe.server.call_manager import CallManager
from callframe.server.lines.browser import write_screen_event
from callframe.server.network.access import AccessControl
from callframe.settings import Answerer
from callframe.studio import privacy
from callframe.studio.studies import participant_pages
from callframe.studio.studies.cards import make_cards
from callframe.studio.studies.design import default_form, design_from
from callframe.studio.studies.line import call_options
from callframe.turn import Turn
from tests.browsers import STUDIO, TOKEN, browsers, follow, log_in, studio_client

SECRET = "the-secret-of-the-page"
MARKUP = '=<img src=x onerror="alert(1)">'


@pytest.fixture(scope="module")
def cards(services):
    return make_cards(services.agent, 2, 0)


@pytest.fixture
async def site(services, cards, aiohttp_server, tmp_path, request):
    """A study of one task, with a researcher who is logged in and a visitor who has only a link."""
    with closing(Store(str(tmp_path / "calls.sqlite"))) as store:
        call_manager = CallManager(replace(services, store=store), Limits())

        async def serve(access):
            return str((await aiohttp_server(make_app(call_manager, access, [], STUDIO))).make_url(""))

        studies, design = (
            Studies(store),
            design_from(replace(default_form(services.agent), name=MARKUP), services.agent),
        )
        terse = StudyCondition(
            name="Terse", prompts={"greeting": "Speak."}, answer=getattr(request, "param", "system")
        )
        study = studies.create(design.model_copy(update={"tasks": 1, "conditions": [terse]}), cards, "first")
        studies.invite(study, 2)
        person = studies.participants(study)[0]
        async with (
            studio_client(await serve(AccessControl())) as researcher,
            ClientSession(await serve(AccessControl(secret=SECRET))) as visitor,
        ):
            link, here = participant_pages.path_of(person), f"/studio/studies/{study}"
            yield SimpleNamespace(**locals())
        await call_manager.close()


async def text(request):
    return await (await request).text()


async def send(site, step, **fields):
    return await text(site.visitor.post(site.link, data={"step": step, **fields}))


async def agree(site):
    key = re.search(r'name="text" value="(\w+)"', await text(site.visitor.get(site.link)))[1]
    return await send(site, "agree", text=key)


async def call(site, *said, task=1):
    """The messages up to the last reply, or to the end of the call."""
    messages, waiting = [], list(said)
    async with site.visitor.ws_connect(f"{site.link}/call/{task}") as socket:
        async for message in socket:
            if message.type is WSMsgType.TEXT:
                messages.append(message.json())
                if messages[-1]["type"] == "turn":
                    if not waiting:
                        break
                    await socket.send_json({"type": "text", "text": waiting.pop(0)})
    return messages


async def table(request):
    return list(csv.DictReader(StringIO((await text(request)).removeprefix("\ufeff"))))


async def test_a_link_opens_its_own_pages_and_nothing_else(site):
    statuses = {
        site.link: 200,
        "/study/static/main.js": 200,
        f"/study/{'a' * 32}": 404,
        "/study/short": 404,
        "/": 401,
        "/call": 401,
        site.here: 401,
    }
    assert {path: (await site.visitor.get(path)).status for path in statuses} == statuses
    assert (await site.visitor.post(site.link, headers={"Origin": "http://other.example"})).status == 403
    with pytest.raises(WSServerHandshakeError):
        await site.visitor.ws_connect(f"/study/{'a' * 32}/call/1")


async def test_a_link_does_not_get_round_a_list_of_addresses(site, monkeypatch):
    monkeypatch.setattr("callframe.server.network.access._THIS_MACHINE", ())
    async with ClientSession(await site.serve(AccessControl((ip_network("192.0.2.0/24"),)))) as stranger:
        assert (await stranger.get(site.link)).status == 403


async def test_there_is_no_call_before_consent_to_the_very_text(site):
    assert "You have declined" in await send(site, "decline")
    assert [message["reason"] for message in await call(site)] == ["out_of_date"]
    await send(site, "agree", text="of another text")
    await send(site, "answers", rating0="5")
    assert (site.studies.participant(site.person.id).status, site.store.calls(1)) == ("declined", [])
    site.link += "?again"
    assert "Task 1 / 1" in await agree(site)
    agreed = site.studies.participant(site.person.id).consent
    assert "A person may be listening" in agreed
    assert agreed.endswith("The sound of your calls is not recorded.")


async def test_a_participant_goes_from_consent_to_the_results(site, cards, until):
    page = await agree(site)
    assert cards[0].facts[0][1] in page
    assert not re.search("Terse|inspector|Details|Show me morning", page)
    assert "make a call first" in await send(site, "achieved", task="1")
    messages = await call(site, "purple monkey dishwasher", *cards[0].solution)
    turns = [message["turn"] for message in messages if message["type"] == "turn"]
    assert turns[0]["reply"] == "Speak."
    told = {key for turn in turns for key in turn} - {"masked", "table_length"}
    assert told == {"reply", "written", "transcript", "hypotheses", "table", "picks", "row_count"}
    assert "timings" not in {message["type"] for message in messages}
    (outcome,) = await until(lambda: TaskOutcomes(site.store).of_study(site.study))
    assert (outcome.achieved, outcome.turns, outcome.rejections) == (True, 2, 1)
    assert (site.store.calls(1)[0].caller, site.store.calls(1)[0].condition) == (site.person.caller, "Terse")

    (row,) = await table(site.researcher.get(f"{site.here}/participants.csv"))
    assert [row[name] for name in ("achieved", "achieved_by_own_word", "tasks_with_own_word")] == [
        "1",
        "",
        "0",
    ]
    assert ">0%" not in await text(site.researcher.get(site.here))

    assert "A few last questions" in await send(site, "not_achieved", task="1")
    assert (await site.visitor.post(site.link, data={"step": "answers", "rating0": "6"})).status == 400
    assert "Thank you" in await send(site, "answers", rating0="4", rating2="1", comment0=MARKUP)
    (row,) = await table(site.researcher.get(f"{site.here}/participants.csv"))
    assert (row["achieved"], row["achieved_by_own_word"], row["status"]) == ("1", "0", "finished")
    assert list(row.values())[-6:] == ["4", "", "1", "", "", f"'{MARKUP}"]

    own = f"{site.here}/participants/{site.person.id}"
    assert "1 to review" in await text(site.researcher.get(site.here))
    await site.researcher.post(f"{own}/rule", data={"call": outcome.call_id, "ruling": "no"})
    (row,) = await table(site.researcher.get(f"{site.here}/calls.csv"))
    assert [row[name] for name in ("achieved", "checked", "reported", "ruled_by")] == ["0", "1", "0", "first"]
    for path in ("/studio/", "/studio/studies", site.here, own):
        page = await text(site.researcher.get(path))
        assert "&lt;img src=x" in page
        assert "<img src=x" not in page


@pytest.mark.parametrize("site", [Answerer.WIZARD], indirect=True)
async def test_a_wizards_paraphrase_achieves_the_task_unseen(site, cards, until):
    await agree(site)
    calling, shown = asyncio.create_task(call(site, "you know, the thing on my card")), []
    (live,) = await until(lambda: site.call_manager.calls)
    assert live.wizard_session.awaited
    await live.wizard_session.enter(Wizard("second", shown.append, WizardMode.PARAPHRASE))
    await until(lambda: any(message.get("held") for message in shown))
    await live.wizard_session.command(WizardCommand("paraphrase", "second", cards[0].solution[0]))
    messages = await calling
    assert messages[-1]["turn"]["transcript"] == "you know, the thing on my card"
    assert not re.search(f"wizard|second|paraphrase|{cards[0].solution[0]}", str(messages))
    (outcome,) = await until(lambda: TaskOutcomes(site.store).of_study(site.study))
    assert outcome.checked
    (row,) = await table(site.researcher.get(f"{site.here}/calls.csv"))
    assert (row["answered_by"], row["wizards"]) == ("wizard", "second")


@pytest.mark.parametrize("site", [Answerer.WIZARD], indirect=True)
async def test_results_mark_a_wizards_call_that_nobody_took(site, until):
    await agree(site)
    await call(site)
    (outcome,) = await until(lambda: TaskOutcomes(site.store).of_study(site.study))
    site.store.add_turn(outcome.call_id, Turn("answer", "So.", "words"))
    for path in ("/studio/", site.here, f"{site.here}/participants/{site.person.id}"):
        assert re.search(r'badge bad"[^>]*wizard">system', await text(site.researcher.get(path))), path


async def test_withdrawing_on_another_server_ends_the_open_call(site, until):
    await agree(site)
    async with site.visitor.ws_connect(f"{site.link}/call/1") as socket:
        await until(lambda: site.store.calls(1))
        with closing(Store(site.store.name)) as elsewhere:
            services = replace(site.call_manager.services, store=elsewhere)
            await asyncio.to_thread(participant_pages.erase, services, site.person)
        async with asyncio.timeout(30):
            messages = [message.json() async for message in socket if message.type is WSMsgType.TEXT]
    assert messages[-1]["type"] == "ended"
    await until(lambda: not site.call_manager.calls)
    assert (site.store.calls(1), site.studies.get(site.study).withdrawn) == ([], 1)


@pytest.mark.parametrize("record", [False, True])
async def test_sound_is_kept_only_if_the_consent_said_so(site, record):
    await agree(site)
    study, person = site.studies.get(site.study), site.studies.participant(site.person.id)
    study.design.record = record
    assert call_options(study, person, 0).may_record is record


async def test_a_closed_study_takes_no_calls_but_lets_people_withdraw(site, until):
    await agree(site)
    await call(site, "help")
    await until(lambda: TaskOutcomes(site.store).of_study(site.study))
    await site.researcher.post(f"{site.here}/close")
    assert "This study is closed" in await send(site, "achieved", task="1")
    assert [message["reason"] for message in await call(site)] == ["out_of_date"]
    assert "have been deleted" in await send(site, "withdraw")
    assert (site.store.calls(1), site.studies.participant(site.person.id)) == ([], None)
    assert (await site.visitor.get(site.link)).status == 404
    assert "1 withdrawn" in await text(site.researcher.get(site.here))


async def test_one_link_cannot_take_every_line_or_call_for_ever(site, monkeypatch, until):
    await agree(site)
    sockets = [
        await site.visitor.ws_connect(f"{site.link}/call/1")
        for _ in range(participant_pages.MAX_CALLS_AT_ONCE)
    ]
    assert [message["reason"] for message in await call(site)] == ["trouble"]
    await until(lambda: len(site.call_manager.calls) == len(sockets))
    await asyncio.gather(*(socket.close() for socket in sockets))
    await until(lambda: len(TaskOutcomes(site.store).of_study(site.study)) == len(sockets))
    monkeypatch.setattr(participant_pages, "MAX_CALLS_FOR_A_TASK", len(sockets))
    monkeypatch.setattr(participant_pages, "MAX_CALLS_AT_ONCE", 3)
    assert [message["reason"] for message in await call(site)] == ["too_many_calls"]


async def test_a_mistake_in_the_form_is_named_and_nothing_typed_is_lost(site):
    good = {"name": "Kept", "consent": "Agree?", "tasks": "2", "condition": "a", "answer": "system"}
    for change, problem in [
        ({"tasks": "21"}, "from 1 to 20"),
        ({"tasks": "²"}, "from 1 to 20"),
        ({"consent": " "}, "consent text needs"),
        ({"condition": ""}, "at least one condition"),
        ({"condition": ["a", ""], "answer": ["system", "wizard"]}, "each condition a name"),
        ({"condition": ["", "a"], "answer": ["system", "wizard"]}, "each condition a name"),
        ({"prompts": "greeting: Hello, {{ name }}."}, "condition a, the prompt greeting"),
        ({"answer": "nobody"}, "choose who answers"),
        ({"prompts": "Hello there"}, "a colon and its words"),
        ({"prompts": "goodbye: a\ngoodbye: b"}, "given twice"),
        ({"prompts": "recording_notice:"}, "must hear its notice"),
        ({"statements": "a\n" * 31}, "30 lines"),
    ]:
        response = await site.researcher.post("/studio/studies/new", data=good | change)
        page = await response.text()
        assert (response.status, problem in page, 'value="Kept"' in page) == (400, True, True), problem


def test_the_ordinary_page_is_not_told_of_a_wizard():
    turn = Turn("answer", "Yes.", wizard={"name": "first", "mode": "paraphrase"})
    assert "wizard" not in write_screen_event(TurnAnswered(1, turn))["turn"]


def test_a_study_from_the_form_to_the_results_in_browsers(start_server, vosk_model, monkeypatch):
    monkeypatch.setenv("CALLFRAME_STUDIO_TOKEN", TOKEN)
    with start_server(f"--model={vosk_model}") as server, browsers() as start:
        studio = log_in(start(f"{server.url}/studio/"), "first")
        follow(studio, "Studies")
        follow(studio, "New study")
        studio.get_by_label("Name", exact=True).fill("Greetings")
        studio.get_by_label("Tasks for each").fill("1")
        studio.get_by_label("Prompts that differ").first.fill("greeting: Speak.")
        studio.get_by_role("button", name="Add a condition").click()
        studio.get_by_role("button", name="Make the study").click()
        studio.get_by_role("button", name="Make links").click()
        with studio.expect_download() as download:
            studio.get_by_role("button", name="Links CSV").click()
        links = [
            row["link"] for row in csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
        ]
        assert len(set(links)) == 10
        with closing(Store(str(server.store))) as store:
            card = Studies(store).get(studio.url.split("/")[-1][:32]).cards[0]

        page = start(links[0])
        page.get_by_role("button", name="I agree").click()
        expect(page.locator("#card")).to_be_visible()
        page.reload()
        expect(page.locator("#card dd")).to_have_text([value for _, value in card.facts])
        page.get_by_label("Type a question").fill(card.solution[0])
        page.keyboard.press("Enter")
        expect(page.locator(".reply").first).to_contain_text("Speak.")
        expect(page.locator(".result")).to_be_visible()
        page.get_by_role("button", name="Yes, I did").click()  # with the call still up
        page.get_by_label("5 Strongly agree").first.check()
        page.get_by_role("button", name="Send my answers").click()
        expect(page.get_by_role("heading", name="Thank you")).to_be_visible()

        studio.reload()
        expect(studio.locator("#results")).to_contain_text(re.compile(r"1 of 1\s+100%\s21%\W+100%"))
        expect(studio.locator("#ratings")).to_contain_text("5.0 n = 1")


async def test_a_condition_s_wording_is_compiled_off_the_event_loop(site, services, monkeypatch):
    reworded, threads = services.agent.reworded, []
    monkeypatch.setattr(
        services.agent, "reworded", lambda prompts: threads.append(current_thread()) or reworded(prompts)
    )
    await agree(site)
    assert (await call(site))[-1]["turn"]["reply"] == "Speak."
    assert threads
    assert current_thread() not in threads


async def test_participants_expire_with_calls(site, monkeypatch):
    await agree(site)
    services = site.call_manager.services
    monkeypatch.setattr(services.agent, "settings", replace(services.agent.settings, keep_days=30))
    for days, numbers in ((29, [1, 2]), (31, [2])):
        monkeypatch.setattr(privacy, "utc_now", lambda days=days: utc_now() + timedelta(days=days))
        await privacy.sweep(services)
        assert [person.number for person in site.studies.participants(site.study)] == numbers
