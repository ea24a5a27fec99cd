"""Adding a misunderstood request to the FAQ. The rows and the callers' words are model-written."""

import shutil
from contextlib import closing
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from callframe.agent import Agent
from callframe.call.limits import Limits
from callframe.db.store.core import Store
from callframe.db.store.deletion.deleting import delete_calls
from callframe.dialog.context.state import Context
from callframe.domain.folder import SHIPPED
from callframe.nbest import Hypothesis
from callframe.server.app import make_app
from callframe.server.call_manager import CallManager
from callframe.server.faq_wordings import faq_wordings_of, follow_faq_wordings
from callframe.server.network.access import AccessControl
from tests.browsers import STUDIO, studio_client

QUESTION, ANSWER = 'Can I bring my "pet" < 5 kg?', "Pets fly in the cabin."
MISSED = "<i>is rover welcome</i>"


@pytest.fixture
def servers(services, tmp_path):
    """Two that share a store."""
    root = shutil.copytree(SHIPPED / "flights", tmp_path / "flights")
    rows = ["question\tanswer", f"{QUESTION}\t{ANSWER}", "My bag is lost\tGo to the desk."]
    (root / "faq.csv").write_text("\n".join(rows), encoding="utf-8")
    settings = replace(services.agent.settings, domain=str(root))
    with (
        closing(Store(str(tmp_path / "calls.sqlite"))) as store,
        closing(Agent(settings)) as first,
        closing(Agent(settings)) as second,
    ):
        yield [replace(services, store=store, agent=agent) for agent in (first, second)]


@pytest.fixture
async def studio(servers, aiohttp_server):
    server = await aiohttp_server(make_app(CallManager(servers[0], Limits()), AccessControl(), [], STUDIO))
    async with studio_client(str(server.make_url(""))) as client:
        yield client


def reply(server, text=MISSED):
    follow_faq_wordings(server)
    return server.agent.respond(Context(), [Hypothesis(text)])[1].reply


def hold_call(server, *texts, domain="flights"):
    call_id, context = server.store.start_call(line="browser", domain=domain, language="en"), Context()
    for text in texts:
        context, turn = server.agent.respond(context, [Hypothesis(text)])
        server.store.add_turn(call_id, turn)
    return call_id


async def listed(studio, section):
    page = BeautifulSoup(await (await studio.get("/studio/faq")).text(), "html.parser")
    return {row.a.text: row for row in page.select(f"#{section} tbody tr")}


async def test_a_wording_reaches_every_server_and_goes_with_its_call(servers, studio):
    hold_call(servers[0], MISSED, "flights from Boston to Denver")
    hold_call(servers[0], "what about my suitcase", "no", "no")
    hold_call(servers[0], "who won the cup", domain="other")
    latest = hold_call(servers[0], MISSED)
    missed = await listed(studio, "missed")
    assert list(missed) == [MISSED, "what about my suitcase"]
    assert missed[MISSED].select_one(".number").text == "2"
    assert QUESTION in [option["value"] for option in missed[MISSED].select("option")]
    assert reply(servers[1]) != ANSWER

    form = {"turn": missed[MISSED].select_one("[name=turn]")["value"], "question": QUESTION}
    for _ in range(2):
        assert (await studio.post("/studio/faq", data=form)).ok
    assert [reply(server) for server in servers] == [ANSWER, ANSWER]
    assert list(await listed(studio, "added")) == [MISSED] and MISSED not in await listed(studio, "missed")

    delete_calls(servers[0].store, [latest], servers[0].agent.today())
    assert ANSWER not in [reply(server) for server in servers]
    assert not await listed(studio, "added")
    assert "no longer in the store" in await (await studio.post("/studio/faq", data=form)).text()


async def test_a_wording_is_removed_and_outlives_no_question(servers, studio):
    call_id = hold_call(servers[0], MISSED)
    refused = await studio.post("/studio/faq", data={"turn": f"{call_id}-1", "question": "Is there wifi?"})
    assert refused.status == 400
    faq_wordings_of(servers[0]).add(call_id, 1, "Is there wifi?", "first")
    assert "no longer in the FAQ" in (await listed(studio, "added"))[MISSED].text
    assert reply(servers[1]) != ANSWER
    await studio.post("/studio/faq", data={"turn": f"{call_id}-1"})
    assert not await listed(studio, "added")
