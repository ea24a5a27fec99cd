"""Real faults under real calls: the caller is told the truth, other calls go on, and the server recovers."""

import asyncio
import resource
import socket
import sqlite3
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from types import SimpleNamespace

import psutil
import pytest
from aiohttp import web
from benchmarks._kills import book_through_kills, read_code
from callers.typist import typing_to
from websockets import ConnectionClosed, connect

from callframe.call import backlog
from callframe.call.call import Call
from callframe.call.limits import Limits
from callframe.call.line import AudioInput, EndReason, TextInput
from callframe.call.screen import Activity, CallProblem
from callframe.db.query import database
from callframe.db.store import engine
from callframe.db.store.bookings.service import BookingService
from callframe.db.store.core import Store
from callframe.db.transactions import BookingLookup
from callframe.server.lines import browser
from callframe.server.network import websocket
from tests.phone import BLIP
from tests.postgres import running_postgres

BOOKING = ("book the earliest flight from boston to denver on friday", "my name is Okafor")
QUESTION = "flights from dallas to atlanta"
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"


@pytest.fixture
def say(until):
    async def type_in(phone, text):
        number = next(number for number in range(99) if not phone.answers(number))
        phone.send(TextInput(text))
        return (await until(lambda: [turn for turn in phone.answers(number) if not turn.needs_store]))[-1]

    return type_in


def is_booked(store, reply):
    return BookingService(store).run("check", BookingLookup(read_code(reply), "okafor")).result == "found"


def test_what_was_read_back_outlives_a_kill(tmp_path, vosk_model):
    found = book_through_kills(tmp_path, 6, f"--model={vosk_model}")
    harm = ("lost", "twice", "without_a_yes", "seats_miscounted", "damaged")
    assert {name: found[name] for name in harm} == dict.fromkeys(harm, 0)


async def test_a_full_disk(server):
    """No file of the server's can be written, as when its disk is full."""
    process = psutil.Process(server.process.pid)
    limits = {one: one.rlimit(resource.RLIMIT_FSIZE) for one in (process, *process.children(recursive=True))}
    async with typing_to(server.url) as caller:
        for text in BOOKING:
            await caller.say(text)
        try:
            for one, (_, hard) in limits.items():
                one.rlimit(resource.RLIMIT_FSIZE, (0, hard))
            assert "nothing has changed" in (await caller.say("yes"))["reply"]
            async with typing_to(server.url) as other:
                assert (await other.say(QUESTION))["act"] == "answer"
        finally:
            for one, limit in limits.items():
                one.rlimit(resource.RLIMIT_FSIZE, limit)
        reply = (await caller.say("yes"))["reply"]
    with closing(Store(str(server.store))) as store:
        assert is_booked(store, reply)


@contextmanager
def locked_file(folder):
    @contextmanager
    def fault():
        with closing(sqlite3.connect(folder / "calls.sqlite")) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    yield str(folder / "calls.sqlite"), fault


@contextmanager
def missing_file(folder):
    @contextmanager
    def fault():
        (folder / "disk").rename(folder / "away")
        (folder / "disk").mkdir()  # as a mount point is left
        yield
        (folder / "disk").rmdir()
        (folder / "away").rename(folder / "disk")

    yield str(folder / "disk" / "calls.sqlite"), fault


@contextmanager
def stopped_postgresql(folder):
    @contextmanager
    def fault():
        postgres.stop()
        yield
        postgres.start()

    with running_postgres(folder) as postgres:
        yield postgres.new_database(), fault


@pytest.mark.parametrize("trouble", [locked_file, missing_file, stopped_postgresql])
async def test_a_store_out_of_reach(dial, say, until, tmp_path, monkeypatch, trouble):
    monkeypatch.setattr(engine, "LOCK_WAIT_SECONDS", 0.15)
    monkeypatch.setattr(backlog, "RETRY_SECONDS", 0.02)
    with trouble(tmp_path) as (location, fault), closing(Store(location)) as store:
        parts = {
            "voice": BLIP,
            "store": store,
            "booking_service": BookingService(store),
            "backlog": (waiting := backlog.WriteBacklog()),
        }
        phone = await dial(**parts)
        for text in BOOKING:
            await say(phone, text)
        await until(lambda: store.calls(1) and store.calls(1)[0].turn_count == 3)
        with fault():
            assert "nothing has changed" in (await say(phone, "yes")).reply
            other = await dial(**parts)
            assert (await say(other, QUESTION)).act == "answer"
            await until(lambda: other.id in waiting)
            over = await dial(**parts)
            await over.put_down()
        back = datetime.now(UTC)
        assert is_booked(store, (await say(phone, "yes")).reply)
        await say(other, "the earliest one")
        await asyncio.gather(phone.put_down(), other.put_down())
        await until(lambda: not waiting)
        assert [turn["transcript"] for turn in other.stored()] == ["", QUESTION, "the earliest one"]
        assert [turn["transcript"] for turn in phone.stored()][3:] == ["yes", "yes"]
        assert store.call(over.id).started_at < store.turns(over.id)[0].created_at < back
        assert store.call(over.id).ended_at < back
        assert not other.seen(CallProblem)


async def test_a_slow_query(dial, say, services, monkeypatch):
    rows = services.agent.database.rows

    def fetch(sql, params, **options):
        return rows(ENDLESS if "BOSTON" in params.values() else sql, params, **options)

    slow, other = await dial(voice=BLIP), await dial(voice=BLIP)
    with monkeypatch.context() as patch:
        patch.setattr(database, "MAX_QUERY_SECONDS", 1)
        patch.setattr(services.agent.database, "rows", fetch)
        told, answered = await asyncio.gather(
            say(slow, "flights from boston to denver"), say(other, QUESTION)
        )
    assert ("can't reach my information" in told.reply, answered.act) == (True, "answer")
    assert (await say(slow, "flights from boston to denver")).act == "answer"


async def test_a_failing_voice_is_owned_up_to_aloud(dial, say, services, until):
    apology, said = services.agent.wording.say("fault", None), []

    def phrases(text, rate, slow):
        if "Dallas" in text:
            raise RuntimeError
        said.append(text)
        return BLIP.phrases(text, rate, slow)

    phone = await dial(voice=SimpleNamespace(phrases=phrases))
    await until(lambda: phone.events[-1] == Activity.WAITING)
    before = len(phone.seen(AudioInput))
    await say(phone, QUESTION)
    await until(lambda: phone.seen(CallProblem) and phone.events[-1] == Activity.WAITING)
    assert " ".join(said).endswith(apology)
    assert len(phone.seen(AudioInput)) > before
    await say(phone, "flights from boston to denver")
    await until(lambda: "Boston" in " ".join(said))
    assert phone.seen(CallProblem) == [CallProblem.VOICE]


async def test_a_client_that_never_reads_is_cut_off(services, aiohttp_server, monkeypatch):
    monkeypatch.setattr(websocket, "MAX_UNSENT_BYTES", 50_000)
    monkeypatch.setattr(browser, "MAX_TURNS_A_SECOND", 1000)
    calls = []

    async def answer(request):
        request.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        async with websocket.WebSocketWriter(request, browser.MAX_MESSAGE_BYTES) as connection:
            call = Call(replace(services, voice=BLIP), browser.BrowserLine(connection), Limits())
            calls.append(asyncio.create_task(call.run()))
            await asyncio.shield(
                calls[-1]
            )  # unlike the real server, this one cancels a handler that is cut off
        return connection.socket

    (app := web.Application()).router.add_get("/call", answer)
    url = str((await aiohttp_server(app)).make_url(""))
    deaf = await connect(f"{url.replace('http', 'ws')}/call", proxy=None)
    deaf.transport.pause_reading()
    deaf.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    async with typing_to(url) as other, asyncio.timeout(60):
        with suppress(ConnectionClosed):
            while not calls[0].done():
                await deaf.send('{"type": "text", "text": "flights from boston to denver"}')
                await asyncio.sleep(0.02)
        assert await calls[0] is EndReason.NOT_READING
        assert (await other.say(QUESTION))["act"] == "answer"
    deaf.transport.abort()
    await calls[1]
