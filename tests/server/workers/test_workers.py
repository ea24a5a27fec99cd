"""One `callframe serve --workers 2`, from outside and through its life, so the tests go in order."""

import asyncio
import json
import shutil
import signal
from contextlib import closing

import aiohttp
import callers
import psutil
import pytest

from callframe.db.store.core import Store
from callframe.domain.folder import SHIPPED
from tests.operating import Scrape, are_gone, events, eventually, receive, reply_to, typed_call, workers_of

QUESTION = "what is the phone number of amber lantern"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("workers")


@pytest.fixture(scope="module")
def server(folder, vosk_model):
    domain = shutil.copytree(SHIPPED / "restaurants", folder / "restaurants")
    config = folder / "callframe.toml"
    config.write_text(
        f"workers = 2\nmax-calls = 6\nreload = true\ndomain = '{domain}'\ntransfer-to = 'tel:+1555'"
    )
    options = [f"--config={config}", f"--model={vosk_model}", "--audiosocket=0", "--twilio=0"]
    with callers.start_server(folder, *options, OPENBLAS_NUM_THREADS="1") as started:
        yield started


@pytest.fixture
async def client(server):
    """Each request has a connection of its own, and so either worker. Earlier tests' calls are over."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True)) as session:

        async def is_idle():
            return (await metrics(session, server)).each("room") == [3, 3]

        await eventually(is_idle)
        yield session


async def metrics(client, server):
    return Scrape(await (await client.get(f"{server.url}/metrics")).text())


async def status(client, url, **options):
    response = await client.get(url, **options)
    return response.status, (await response.text()).strip()


async def test_a_burst_fills_both_workers_and_the_rest_hear_busy(client, server):
    assert await status(client, f"{server.url}/readyz") == (200, "ready")
    calls = await asyncio.gather(*(typed_call(client, server.url) for _ in range(6)))
    extra = await asyncio.gather(*(client.ws_connect(f"{server.url}/call") for _ in range(6)))
    assert [(await socket.receive_json())["reason"] for socket in extra] == ["busy"] * 6
    for _ in range(2):
        seen = await metrics(client, server)
        assert seen.each("calls_in_progress") == [3, 3]
        assert seen("calls_refused_total", line="browser", reason="full") == 6
    assert await status(client, f"{server.url}/readyz") == (503, "full")
    assert await status(client, f"{server.url}/healthz") == (200, "ok")
    for call in calls:
        assert (await reply_to(call, QUESTION))["row_count"] == 1


async def test_both_workers_hear_with_one_model_and_count_and_log_no_words(client, server, speech, until):
    async def call():
        async with callers.dial("websocket", server.url) as caller:
            await caller.next_sound()
            caller.send(speech("I want an Italian restaurant.", caller.rate, before=0))
            await caller.until(
                lambda: len([sent for sent in caller.messages if sent["type"] == "timings"]) > 1
            )
        return [sent["turn"] for sent in caller.messages if sent["type"] == "turn"][-1]

    turns = await asyncio.gather(call(), call())
    assert all("italian" in turn["transcript"] for turn in turns)
    await until(lambda: len(events(server, "call ended")) == 8)
    logged = [event for event in events(server, "turn") if "asr_ms" in event]
    with closing(Store(str(server.store))) as store:
        assert {event["call"] for event in logged} == {call.id for call in store.calls(2)}
    assert {event["worker"] for event in logged} == {0, 1}
    text = await (await client.get(f"{server.url}/metrics")).text()
    assert "italian" not in (text + server.log.read_text()).lower()
    seen = Scrape(text)
    assert (seen("turns_total", act="greet"), seen("calls_ended_total", ending="hung_up")) == (8, 8)
    assert seen("reply_delay_seconds_count") == seen("stage_seconds_count", stage="asr") == 2
    delays = sum(event["delay_ms"] for event in logged) / 1000
    assert seen("reply_delay_seconds_sum") == pytest.approx(delays, abs=0.002)
    assert seen("loop_lag_seconds_count") > 0
    supervisor = psutil.Process(server.process.pid)
    (model,) = set(supervisor.children()) - set(workers_of(server))
    assert len(model.children()) == 2
    assert supervisor.num_threads() == model.num_threads() == 1  # both fork


async def test_metrics_are_not_given_through_a_proxy(client, server):
    assert (await status(client, f"{server.url}/metrics", headers={"X-Forwarded-For": "192.0.2.1"}))[0] == 403


async def test_twilio_is_told_of_a_transfer_whichever_worker_it_asks(client, server, until):
    async with callers.dial("twilio", server.addresses["twilio"]) as caller:
        await caller.next_sound()
        await caller.press("0")
        await caller.until(caller.ended.is_set)
    for _ in range(4):
        async with aiohttp.ClientSession() as caller._session:
            assert (await caller._ask(f"{callers.streams.TWILIO_URL}/after")).findtext(
                "Dial/Number"
            ) == "+1555"


async def test_a_killed_worker_costs_only_its_own_calls_and_is_replaced(client, server):
    calls = [await typed_call(client, server.url) for _ in range(6)]
    before = await metrics(client, server)
    victim, survivor = workers_of(server)
    victim.kill()
    turns = await asyncio.gather(*(reply_to(call, QUESTION) for call in calls), return_exceptions=True)
    assert [turn["row_count"] for turn in turns if isinstance(turn, dict)] == [1, 1, 1]

    async def is_replaced():
        return (
            events(server, "worker 0 was killed") and (await status(client, f"{server.url}/readyz"))[0] == 200
        )

    await eventually(is_replaced)
    async with callers.dial("audiosocket", server.addresses["audiosocket"]) as caller:
        await caller.next_sound()
        after = await metrics(client, server)
    assert after.each("calls_in_progress") == [1, 3]
    assert (after("worker_deaths_total"), after("calls_lost_total")) == (1, 3)
    assert after("failures_total", part="worker") == 1
    assert after("calls_ended_total") == before("calls_ended_total")
    assert workers_of(server)[0] == survivor


async def test_each_worker_reloads_an_edited_domain(client, server, folder, until):
    wording = folder / "restaurants" / "en" / "wording.yaml"
    wording.write_text(wording.read_text().replace("Welcome", "Ahoy"))
    await until(lambda: {event["worker"] for event in events(server, "The domain has changed")} == {0, 1})
    calls = [await client.ws_connect(f"{server.url}/call") for _ in range(6)]
    for call in calls:
        assert "Ahoy" in (await receive(call, "turn"))["turn"]["reply"]


async def test_sigterm_lets_calls_finish_and_a_second_ends_them(client, server, until):
    calls = [await typed_call(client, server.url) for _ in range(6)]
    family = psutil.Process(server.process.pid).children(recursive=True)
    for process in (server.process, *family):  # as a service manager may
        process.send_signal(signal.SIGTERM)
    await until(lambda: len(events(server, "stopping within 300 s")) == 2)
    await calls.pop().close()
    assert await status(client, f"{server.url}/readyz") == (503, "stopping")
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        await client.ws_connect(f"{server.url}/call")
    with pytest.raises(aiohttp.ClientResponseError, match="503"):
        async with callers.dial("twilio", server.addresses["twilio"]):
            pass
    for call in calls:
        assert (await reply_to(call, QUESTION))["row_count"] == 1
    server.process.send_signal(signal.SIGTERM)
    for call in calls:
        assert (await receive(call, "ended"))["reason"] == "shutdown"
        await call.close()
    assert server.process.wait(60) == 0
    await until(lambda: are_gone(family))
    assert all(map(json.loads, server.log.read_text().splitlines()))
