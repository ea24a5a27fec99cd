"""The calls, dashboard and privacy pages."""

import asyncio
import io
from contextlib import AsyncExitStack, closing
from copy import copy
from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest
import soundfile
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from callframe.agent import Agent
from callframe.call.limits import Limits
from callframe.call.line import TextInput
from callframe.check.dialogs import run_dialogs
from callframe.db.store import tables
from callframe.db.store.calls.recordings import Recordings, encode_chunk
from callframe.db.store.core import Store, record_of, utc_now
from callframe.nbest import Hypothesis, with_posteriors
from callframe.server.app import make_app
from callframe.server.call_manager import CallManager
from callframe.server.network.access import AccessControl
from callframe.studio.dashboard.plots import plot
from callframe.turn import Turn
from tests.browsers import STUDIO, browsers, follow, log_in, studio_client

MARKUP = '<b id="x">"bold"</b> & {{ 1 }}'
RATE = 8000
SOUND = np.random.default_rng(0).integers(-9000, 9000, (45 * RATE, 2), np.int16)


@pytest.fixture
def store(tmp_path):
    with closing(Store(str(tmp_path / "calls.sqlite"))) as store:
        yield store


@pytest.fixture
async def open_studio(services, store, aiohttp_server):
    async def start(agent=services.agent, **settings):
        agent = copy(agent)
        agent.settings = replace(agent.settings, **settings)
        call_manager = CallManager(replace(services, store=store, agent=agent), Limits())
        server = await aiohttp_server(make_app(call_manager, AccessControl(), [], STUDIO))
        client = await stack.enter_async_context(studio_client(str(server.make_url(""))))
        return client, str(server.make_url("/studio"))

    async with AsyncExitStack() as stack:
        yield start


@pytest.fixture
async def client(open_studio):
    return (await open_studio())[0]


@pytest.fixture
def call(services, store):
    """A recorded call, with a piece of its audio lost."""
    call_id = start(store, caller="+12025550143")
    context, turn = services.agent.greet()
    store.add_turn(call_id, replace(turn, times={"replied": 0.1}))
    rivals = with_posteriors([Hypothesis("flights to boston"), Hypothesis("flights to austin", -0.1)])
    for number, heard in enumerate(
        [rivals, [Hypothesis("boston")], [Hypothesis("from denver on friday")]], 1
    ):
        context, turn = services.agent.respond(context, heard)
        store.add_turn(call_id, replace(turn, times={"asked": 10 * number + 0.3}, timings={"delay": 400}))
    for second in set(range(0, 45, 5)) - {35}:
        Recordings(store).add_chunk(
            call_id, encode_chunk(1000 * second, SOUND[second * RATE :][: 5 * RATE], RATE)
        )
    store.end_call(call_id, "hung_up")
    return call_id


def start(store, domain="flights", **options):
    return store.start_call(line="sip", domain=domain, language="en", **options)


def set_start(store, call_id, when):
    with store.transaction() as connection:
        connection.execute(tables.calls.update().filter_by(id=call_id).values(started_at=when))


async def read(request, status=200):
    response = await request
    assert response.status == status, await response.text()
    return BeautifulSoup(await response.text(), "html.parser")


def words(element):
    return " ".join(element.get_text(" ").split())


async def test_an_empty_store_has_helpful_pages(client):
    for address, text in [
        ("", "No calls in this period"),
        ("calls", "No calls yet"),
        ("privacy", "Recording is off"),
    ]:
        assert text in words(await read(client.get(f"/studio/{address}")))


async def test_the_dashboard_leads_to_the_misunderstood_turn_and_words_stay_text(client, store, call):
    rejected = start(store, caller=MARKUP, condition=MARKUP, task=MARKUP)
    wizard = {"name": MARKUP, "mode": "reply", "system_act": "reject", "system_reply": "Sorry?"}
    store.add_turn(rejected, Turn("ask", MARKUP, MARKUP, ["other"], {"a": MARKUP}, wizard=wizard))
    store.end_call(rejected, "hung_up")

    dashboard = await read(client.get("/studio/?period=week"))
    assert [words(title) for title in dashboard.select(".figure h2")] == [
        "Calls 2",
        "Success 100%",
        "Turns per call 2.0",
        "Rejections 25%",
        "Reliability states",
        "Delay 0.40 s",
    ]
    found = await read(client.get(dashboard.select_one(".ranking a")["href"]))
    assert [words(cell) for cell in found.select(".words, .who")] == [MARKUP, MARKUP]
    replay = await read(client.get(found.select_one(".calls a")["href"]))
    assert f"{MARKUP} gave the reply" in words(replay.select_one("details[open]"))
    assert "would have said: Sorry?" in words(replay)
    privacy = await read(client.get("/studio/privacy", params={"caller": MARKUP}))
    assert privacy.select_one("[type=checkbox]")["value"] == MARKUP
    assert not any(page.select("#x") for page in (dashboard, found, replay, privacy))


async def test_calls_are_paged_and_dated_on_the_lines_clock(open_studio, store):
    client, _ = await open_studio(timezone="America/Denver")
    for call_id in [start(store) for _ in range(52)][:51]:
        set_start(store, call_id, utc_now().replace(2020, 1, 2, 6, 59))
    first = await read(client.get("/studio/calls?since=2020-01-01&until=2020-01-01&words="))
    second = await read(client.get(first.select_one("[rel=next]")["href"]))
    assert "1 to 50 of 51 calls" in words(first)
    assert [words(link) for link in second.select(".calls a")] == ["2020-01-01 23:59"]
    assert len({link["href"] for page in (first, second) for link in page.select(".calls a")}) == 51


async def test_bad_requests_are_explained(client, call):
    for address, problem in {
        "calls?since=soon": "cannot search by since",
        "calls?until=9999-12-31": "cannot search by until",
        "calls?page=0": "cannot search by page",
        "calls/absent": "no such call",
        f"calls/{call}/audio?start=nan": "seconds into the call",
        "?period=ever": "the period is one of",
    }.items():
        assert problem in words(await read(client.get(f"/studio/{address}"), 400))


async def test_a_turn_is_explained(client, call):
    page = await read(client.get(f"/studio/calls/{call}"))
    doubted, answered = words(page.select_one("#turn-2 .why")), words(page.select_one("#turn-4 .why"))
    assert "flights to boston 52% flights to austin 48%" in doubted
    assert "chose the act confirm, since call.requested" in doubted
    assert "destination BOSTON BOSTON" in answered
    assert all(
        part in answered for part in ("origin DENVER", "SELECT DISTINCT", "rows, of which the first 5")
    )
    assert page.select_one("#turn-4 .label")["href"] == f"/studio/label?call={call}&turn=4"


async def test_a_reply_is_shown_as_written_and_as_spoken(client, store):
    call_id, now = start(store), utc_now()
    store.add_turn(call_id, Turn("booked", "It is 4 0 7.", "yes", written="It is 407."))
    older = record_of(Turn("answer", "At noon.", "when"))
    del older["written"]
    store.add_record(call_id, older, now)
    page = await read(client.get(f"/studio/calls/{call_id}"))
    assert [words(turn) for turn in page.select(".exchange")] == [
        "Caller yes Line It is 407. Spoken as It is 4 0 7.",
        "Caller when Line At noon.",
    ]


async def test_a_long_call_is_shown_in_parts(client, store):
    call_id = start(store)
    for number in range(1, 33):
        store.add_turn(call_id, Turn("ask", "So?", state={"count": number}))
    page = await read(client.get(f"/studio/calls/{call_id}?turn=32"))
    assert [turn["id"] for turn in page.select(".turns > li")] == ["turn-31", "turn-32"]
    assert words(page.select_one("#turn-31 .changed")) == "count 30 31"


async def test_audio_comes_whole_by_turn_and_by_range(client, call):
    address, heard = f"/studio/calls/{call}/audio", SOUND.copy()
    heard[35 * RATE : 40 * RATE] = 0
    whole = await (await client.get(address)).read()
    samples, rate = soundfile.read(io.BytesIO(whole), dtype="int16")
    assert rate == RATE
    np.testing.assert_array_equal(samples, heard)

    own = (await read(client.get(f"/studio/calls/{call}"))).select_one("#turn-2 audio")["src"]
    stretch, _ = soundfile.read(io.BytesIO(await (await client.get(own)).read()), dtype="int16")
    np.testing.assert_array_equal(stretch, heard[10 * RATE : 20 * RATE])

    size = len(whole)
    for wanted, first, last in [
        ("0-", 0, size - 1),
        ("3-9", 3, 9),
        ("41-700001", 41, 700001),
        ("-7", size - 7, size - 1),
    ]:
        response = await client.get(address, headers={"Range": f"bytes={wanted}"})
        assert (response.status, response.headers["Content-Range"]) == (206, f"bytes {first}-{last}/{size}")
        assert await response.read() == whole[first : last + 1]
    assert (await client.get(address, headers={"Range": f"bytes={size}-"})).status == 416
    assert (await client.get("/studio/calls/absent/audio")).status == 404


async def test_a_call_is_saved_as_a_test_that_passes(
    open_studio, client, services, store, call, flights_copy
):
    await read(client.post(f"/studio/calls/{call}/test", data={"save": "1"}), 400)  # the shipped domain
    for path in (flights_copy / "en" / "dialogs").iterdir():
        path.unlink()
    with closing(Agent(replace(services.agent.settings, domain=str(flights_copy)))) as agent:
        own, _ = await open_studio(agent)
        other = start(store, "restaurants")
        assert "does not serve" in words(await read(own.post(f"/studio/calls/{other}/test"), 400))
        page = await read(own.post(f"/studio/calls/{call}/test", data={"save": "1"}))
        [path] = (flights_copy / "en" / "dialogs").iterdir()
        assert str(path) in words(page.select_one(".notice"))
        assert {"today: 2027-03-01 00:00", "state: origin = DENVER"} <= set(path.read_text().splitlines())
        report = run_dialogs(agent)
    assert (report.scripts, report.failures) == (1, [])


async def test_old_calls_go_in_the_background(open_studio, store, until):
    ages = {start(store): days for days in [29, *[31] * 25]}
    for call_id, days in ages.items():
        set_start(store, call_id, utc_now() - timedelta(days=days))
    client, _ = await open_studio(keep_days=30, record=True)
    await until(lambda: [ages[call.id] for call in store.calls(50)] == [29])
    assert "Recording is on" in (text := words(await read(client.get("/studio/privacy"))))
    assert "Calls are kept for 30 days" in text


async def test_a_call_in_progress_goes_on_and_stays_deleted(client, store, dial, until):
    phone = await dial(store=store)
    phone.send(TextInput("flights from Boston to Denver"))
    [call] = await until(lambda: store.calls(1))
    assert "Deleted 1 call" in words(
        await read(client.post("/studio/privacy/delete", data={"call": call.id}))
    )
    phone.send(TextInput("on Friday"))
    await until(lambda: phone.answers(2))
    await phone.put_down()
    assert store.calls(1) == []


async def test_a_browser_replays_a_call_and_deletes_its_caller(open_studio, store, call):
    def browse(url):
        with browsers() as open_page:
            page = log_in(open_page(url), "first")
            page.goto(f"{url}/calls/{call}")
            for key in "jjwp":
                page.keyboard.press(key)
            expect(page.locator("#turn-2 .why")).to_be_visible()
            expect(page.locator("#turn-2 audio")).to_have_js_property("duration", 10)
            page.locator("#whole").evaluate("audio => { audio.currentTime = 25 }")
            expect(page.locator(".playing")).to_have_id("turn-3")

            follow(page, "Privacy")
            page.get_by_label("Number or address").fill("(202) 555-0143")
            page.keyboard.press("Enter")
            page.get_by_role("button", name="Delete all of their calls").click()
            expect(page.get_by_role("status")).to_contain_text("No copy of what was deleted is left")

    await asyncio.to_thread(browse, (await open_studio())[1])
    assert store.calls(1) == []


def test_bars_are_to_scale():
    drawn = plot(["a", "b", "c"], {"low": [1, None, 0], "high": [3, None, 0]}, str)
    assert [label for _, label in drawn.levels] == ["0", "2.0", "4.0"]
    assert [column.description for column in drawn.columns] == ["a: low 1, high 3", "c: low 0, high 0"]
    high, low = drawn.columns[0].bars
    assert (high.height, high.y + high.height) == (3 * low.height, drawn.levels[0][0])
