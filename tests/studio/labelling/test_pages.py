"""The labelling and data pages."""

import asyncio
import io
import json
from contextlib import closing
from copy import copy
from dataclasses import replace

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

from callframe.call.limits import Limits
from callframe.db.store.calls.recordings import Recordings, encode_chunk
from callframe.db.store.core import Store
from callframe.db.store.labels.consensus import Label
from callframe.db.store.labels.labels import training_labels
from callframe.db.store.labels.queues import LabelQueues
from callframe.db.store.labels.reviews import LabelReviews
from callframe.db.store.labels.utterances import Utterances
from callframe.nbest import Hypothesis
from callframe.server.app import make_app
from callframe.server.call_manager import CallManager
from callframe.server.network.access import AccessControl
from callframe.studio.labelling import reviewer
from tests.browsers import STUDIO, browsers, follow, log_in, studio_client
from tests.labelling import label_turn

FARE, FLIGHT = "request(fare)", "request(flight)"
MARKUP = "<img src=x> & {{ 1 }} '"
RATE = 8000
SOUND = np.random.default_rng(0).integers(-9000, 9000, (4 * RATE, 2), np.int16)


@pytest.fixture
def own(tmp_path):
    with closing(Store(str(tmp_path / "calls.sqlite"))) as store:
        yield Utterances(store, "flights", "en")


@pytest.fixture
async def url(services, own, tmp_path, aiohttp_server, monkeypatch):
    """Of a studio that reviews nothing until a test lets it."""
    monkeypatch.setattr(reviewer, "AWAKE_SECONDS", 0)
    agent = copy(services.agent)
    agent.settings = replace(agent.settings, store=str(tmp_path / "calls.sqlite"))
    call_manager = CallManager(replace(services, store=own.store, agent=agent), Limits())
    return str((await aiohttp_server(make_app(call_manager, AccessControl(), [], STUDIO))).make_url(""))


@pytest.fixture
def call(services, own):
    def hold(*texts):
        """The first text is turn 2."""
        call_id = own.store.start_call(line="sip", domain="flights", language="en")
        context, turn = services.agent.greet()
        own.store.add_turn(call_id, turn)
        for text in texts:
            context, turn = services.agent.respond(context, [Hypothesis(text)])
            own.store.add_turn(call_id, replace(turn, times={"asked": 1, "asked_until": 3}))
        return call_id

    return hold


def trained(own):
    return [(found.text, found.intents, found.tags) for found in training_labels(own)]


def keys(page, *pressed):
    for key in pressed:
        page.keyboard.press(key)


def find(page, key, name, *pressed):
    keys(page, key)
    page.keyboard.type(name)
    keys(page, *pressed)


async def test_two_people_label_and_verify_by_keyboard(url, own, call):
    odd_call = call(MARKUP)
    call_id = call("from Boston", "the damage to Austin")
    Recordings(own.store).add_chunk(call_id, encode_chunk(0, SOUND, RATE))

    def work():
        with browsers() as start:
            page = log_in(start(f"{url}/studio/"), "first")
            text, status = page.get_by_label("Transcript"), page.get_by_role("status")
            with page.expect_response("**/label/audio?*"):
                page.goto(f"{url}/studio/label?call={call_id}&turn=3")
            expect(page.locator("#prompt")).to_contain_text(own.record(call_id, 2)["reply"])
            expect(page.locator("#words mark")).to_have_text(["Austindestination"])

            keys(page, "t", "Control+a")
            page.keyboard.type("the damage to Dallas for my big dog")
            keys(page, "Enter")
            expect(page.locator("#words mark")).to_have_text(["Dallasdestination"])
            find(page, "i", "fare", "Enter")
            find(page, "i", "pets", "Shift+Enter")
            keys(page, "End", "Shift+ArrowLeft")
            find(page, "s", "name", "Enter")
            keys(page, "Enter")
            expect(status).to_have_text("Saved.")
            tags = ("O", "O", "O", "B-toloc.city_name", "O", "O", "B-name", "I-name")
            assert trained(own) == [("the damage to Dallas for my big dog", (FARE, "pets"), tags)]

            expect(text).to_have_value(MARKUP)
            keys(page, "k")
            expect(text).to_have_value("from Boston")
            keys(page, "u")
            expect(text).to_have_value(MARKUP)
            keys(page, "o", "Enter")
            expect(text).to_have_value("from Boston")
            keys(page, "u")
            expect(status).to_have_text("Undone.")
            assert len(trained(own)) == 1

            label_turn(own.store, odd_call, 2, Label("third", MARKUP, ("control",)))
            keys(page, "o", "Enter")
            expect(status).to_contain_text("Someone labelled this meanwhile")
            expect(page.locator("#opinions")).to_contain_text("third: control")
            keys(page, "Enter")
            expect(status).to_have_text("Saved as a dispute.")
            keys(page, "]")
            expect(page.get_by_text("Nobody verifies their own")).to_be_visible()

            page.get_by_role("button", name="Log out").click()
            log_in(page, "second").goto(f"{url}/studio/label?queue=verify")
            expect(page.locator("#intents [aria-pressed=true]")).to_contain_text([FARE, "pets"])
            keys(page, "Enter")
            expect(status).to_have_text("Saved as verified.")
            page.goto(f"{url}/studio/label/agreement")
            expect(page.locator(".figures dd")).to_have_text(["0", "1", "1", "2", "50%", "0.33"])
            follow(page, MARKUP)
            expect(text).to_have_value(MARKUP)
            find(page, "/", "pets", "Escape")
            expect(page.locator("#guide li").first).to_contain_text("for my big dog")
            keys(page, "o", "Enter")
            expect(status).to_have_text("Saved as verified.")
            assert trained(own)[0][:2] == (MARKUP, ("other",))

    await asyncio.to_thread(work)


async def test_a_review_runs_by_itself_and_a_cluster_is_labelled_at_once(url, own, call, until, monkeypatch):
    monkeypatch.setattr(reviewer, "AWAKE_SECONDS", 600)
    dogs = ["can i bring my dog", "my dog needs a crate", "what are the rules for a small dog"]
    for text in (*dogs, "show me the flights from Boston to Denver"):
        call_id = call(text)
    label_turn(own.store, call_id, 2, Label("first", text, ("request(meal)",)))
    async with studio_client(url) as client:
        assert (await (await client.post("/studio/label/next", json={})).json())["item"]["text"] == dogs[-1]
        await until(lambda: LabelReviews(own).last().covers)
        suspect = (await (await client.post("/studio/label/next", json={"queue": "suspects"})).json())["item"]
        guide = {
            entry["name"]: entry
            for entry in (await (await client.get("/studio/label/guide")).json())["entries"]
        }
    assert (suspect["text"], suspect["suggested"]) == (text, [FLIGHT])
    intents = [entry for entry in guide.values() if entry["part"] == "intents"]
    assert [entry["name"] for entry in intents if not (entry["yes"] and entry["no"])] == []
    assert guide["origin"]["yes"][0]["marked"] and guide["origin"]["no"][0]["instead"] not in (
        None,
        "",
        "origin",
    )
    monkeypatch.setattr(reviewer, "AWAKE_SECONDS", 0)

    def work():
        with browsers() as start:
            page = log_in(start(f"{url}/studio/"), "first")
            page.goto(f"{url}/studio/label/clusters")
            page.get_by_label(dogs[1]).uncheck()
            for said in ("Labelled 2 as pets.", "Took back 2 of 2.", "Labelled 2 as pets."):
                keys(page, "u") if "back" in said else find(page, "n", "pets", "Enter")
                expect(page.get_by_role("status")).to_have_text(said)

    await asyncio.to_thread(work)
    assert trained(own)[:2] == [(dogs[0], ("pets",), None), (dogs[2], ("pets",), None)]
    assert LabelQueues(own, "first").counts()["suspects"] == 1


async def test_the_audio_is_the_callers_side_of_the_turn(url, own, call):
    recorded, silent = call("to Denver"), call("to Denver")
    Recordings(own.store).add_chunk(recorded, encode_chunk(0, SOUND, RATE))
    async with studio_client(url) as client:
        wav = await (await client.get(f"/studio/label/audio?id={recorded}-2")).read()
        for name in (f"{silent}-2", f"{recorded}-1", "nothing"):
            assert (await client.get(f"/studio/label/audio?id={name}")).status == 404
    assert np.array_equal(soundfile.read(io.BytesIO(wav), dtype="int16")[0], SOUND[RATE : 3 * RATE, 0])


async def test_a_bad_label_is_refused_with_its_cause(url, own, call):
    name = f"{call('to Denver')}-2"
    good = {
        "queue": "label",
        "id": name,
        "version": 0,
        "text": "to Denver",
        "intents": ["OTHER"],
        "marks": [],
    }
    async with studio_client(url) as client:
        await client.post("/studio/label/next", json={})
        for bad, cause in [
            ({"intents": []}, "needs words, an intent"),
            ({"intents": ["a, b"]}, "cannot name an intent"),
            ({"text": " "}, "needs words"),
            ({"text": "a" * 5001}, "at most 5000 characters"),
            ({"marks": [{"start": 1, "end": 3, "slot": "origin"}]}, "within the transcript"),
            ({"marks": [{"start": 0, "end": 1, "slot": "a b"}]}, "each word needs one tag"),
            ({"id": "gone-2"}, "was its call deleted?"),
            ({"version": "first"}, "version: Input should be"),
        ]:
            response = await client.post("/studio/label/save", json=good | bad)
            assert (response.status, cause in await response.text()) == (400, True), bad
        assert trained(own) == []
        await client.post("/studio/label/save", json=good)
    assert trained(own) == [("to Denver", ("other",), ("O", "O"))]


async def test_files_go_in_and_out_through_the_page(url, monkeypatch):
    table = b"text,intents\n=fares to Denver,airfare\n"
    async with studio_client(url) as client:
        refused = await client.post("/studio/data/import?name=mine.csv", data=table + b"no intent,\n")
        assert (await refused.text()).startswith("mine.csv:3: there are no `intents`")
        answer = await (await client.post("/studio/data/import?name=mine.csv", data=table)).json()
        assert answer == {"said": ["Imported: 1 new, 0 changed, 0 already here."], "states": {"labelled": 1}}
        assert 'data-state="labelled">1<' in await (await client.get("/studio/data")).text()
        exported = await client.get("/studio/data/export?format=jsonl")
        record = json.loads(await exported.read())
        assert exported.content_disposition.filename == "labels.jsonl"
        assert (record["text"], record["intents"], record["author"]) == ("=fares to Denver", [FARE], "first")

        monkeypatch.setattr("callframe.studio.receiving.MAX_FILE_BYTES", 9)
        for name, cause in (("a.csv", "over the limit of 9 bytes"), ("a.exe", "must end in")):
            assert cause in await (await client.post(f"/studio/data/import?name={name}", data=table)).text()
