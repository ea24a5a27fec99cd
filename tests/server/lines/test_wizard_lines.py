"""Telephone callers reach a ghost, or a wizard whose console is on another server. Speech is synthetic."""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import replace
from time import monotonic
from types import SimpleNamespace

import aiohttp
import numpy as np
import pytest
from callers import dial
from callers.softphone import softphone

from callframe.agent import Agent
from callframe.call.limits import Limits
from callframe.call.line import EndReason
from callframe.call.turn_taking import wizard_hold
from callframe.db.store.servers import Servers
from callframe.server.call_manager import CallManager
from callframe.settings import Answerer
from callframe.studio.wizard.peers import open_peer_site
from tests.browsers import studio_client
from tests.operating import running
from tests.phone import route

pytestmark = pytest.mark.usefixtures("namespace")


async def read_until(console, wanted, sound=None):
    async for frame in console:
        if isinstance(frame.data, bytes):
            (sound if sound is not None else []).append(np.frombuffer(frame.data, "<i2"))
        elif wanted(message := json.loads(frame.data)):
            return message
    raise AssertionError("the console was closed")


@pytest.fixture
async def studio(open_line, call_manager, services):
    async with (
        open_peer_site(call_manager, "0.0.0.0", None, None, None),
        studio_client(await open_line("websocket", CallManager(services, Limits()))) as client,
    ):
        yield client


async def only_call(studio):
    (call,) = (await (await studio.get("/studio/wizard/calls")).json())["calls"]
    return call, f"/studio/wizard/calls/{call['id']}?server={call['server']}&mode=paraphrase"


@asynccontextmanager
async def calling(kind, address, folder):
    """Gives a way to speak, and one to get all that has been heard. The SIP caller is a real softphone."""
    if kind == "sip":
        async with softphone(folder / "phone", "<sip:caller@127.0.0.1>;audio_codecs=PCMU") as phone:
            await phone.command("dial", address)
            await phone.event("CALL_ESTABLISHED")
            yield SimpleNamespace(say=phone.say, recording=phone.recording, peer=phone)
    else:
        async with dial(kind, address) as caller:

            async def say(samples):
                caller.send(samples)

            yield SimpleNamespace(say=say, recording=caller.recording, peer=caller)


@pytest.fixture
def call_on(open_line, program, tmp_path):
    async def place(kind, call_manager):
        if kind == "sip":
            program("baresip", "baresip-core")
        return calling(kind, await open_line(kind, call_manager), tmp_path)

    return place


def loud_seconds(samples):
    packets = samples[: len(samples) // 160 * 160].reshape(-1, 160).astype(np.int32)
    return np.count_nonzero(np.abs(packets).max(axis=1, initial=0) > 500) / 50


@pytest.mark.parametrize("kind", ["sip", "twilio", "audiosocket"])
async def test_a_caller_is_heard_by_the_wizard_and_hears_the_answer(
    call_on, call_manager, services, speech, studio, until, kind
):
    question, sound = speech("Show me flights from Dallas to Atlanta.", 8000), []
    async with await call_on(kind, call_manager) as caller:
        await until(lambda: loud_seconds(caller.recording()))
        call, address = await only_call(studio)
        async with studio.ws_connect(address) as console:
            await read_until(console, lambda message: message["type"] == "turn")
            await caller.say(question)
            held = await read_until(console, lambda message: "atlanta" in message.get("said", ""), sound)
            assert held["held"] and held["said"].endswith("flights from dallas to atlanta")
            heard = await asyncio.to_thread(services.recogniser.transcribe, np.concatenate(sound), 16000)
            assert heard[0].text.endswith("flights from dallas to atlanta")
            async with studio.ws_connect(address) as rival:
                assert await rival.receive_json() == {
                    "type": "ended",
                    "message": "This call has been taken by first.",
                }
            decided = len(caller.recording())
            await console.send_json({"type": "paraphrase", "text": "flights from boston to denver"})
            await until(lambda: loud_seconds(caller.recording()[decided:]) > 3)
        answer = caller.recording()[decided:]
    assert "from boston to denver" in services.recogniser.transcribe(answer, 8000)[0].text
    await until(lambda: not call_manager.calls)
    turn = services.store.turns(call["id"])[-1].record
    assert (call["line"], turn["hypotheses"][0]["text"], turn["wizard"]["name"]) == (
        kind,
        held["said"],
        "first",
    )


@pytest.fixture
async def ghost_server(services):
    agents = []

    def make(target):
        agents.append(Agent(replace(services.agent.settings, answer=Answerer.GHOST, transfer_to=target)))
        return CallManager(replace(services, agent=agents[-1]), Limits())

    yield make
    for agent in agents:
        agent.close()


@pytest.fixture
def ask_ghost(call_on, services, speech, until):
    @asynccontextmanager
    async def ask(kind, call_manager):
        """Gives the caller, and what the store has of their request."""
        async with await call_on(kind, call_manager) as caller:
            await until(lambda: loud_seconds(caller.recording()))
            (call,) = call_manager.calls
            await caller.say(speech("Show me flights from Dallas to Atlanta.", 8000))
            _, turn = await until(lambda: (turns := services.store.turns(call.id))[1:] and turns[:2])
            assert route(turn.record["slots"]) == ("DALLAS", "ATLANTA")
            yield caller.peer, call, turn.record

    return ask


async def test_the_ghost_puts_a_real_softphone_through_to_a_person(
    ghost_server, ask_ghost, program, tmp_path
):
    receptionist = [
        program("sipp", "sip-tester"),
        "-sn",
        "uas",
        "-i",
        "127.0.0.1",
        "-p",
        "5999",
        "-nostdin",
    ]
    with running([*receptionist, "-trace_msg", "-message_file", tmp_path / "desk"], tmp_path / "desk.log"):
        async with ask_ghost("sip", ghost_server("sip:desk@127.0.0.1:5999")) as (_, call, turn):
            assert await call.ended() is EndReason.TRANSFERRED
    assert (turn["act"], turn["wizard"]["mode"]) == ("transfer", "ghost")
    assert "INVITE sip:desk@127.0.0.1:5999" in (tmp_path / "desk").read_text()


async def test_the_ghost_has_twilio_dial_a_person(ghost_server, ask_ghost):
    async with ask_ghost("twilio", ghost_server("tel:+15550123")) as (caller, call, turn):
        await caller.until(caller.ended.is_set)
    assert (await call.ended(), turn["wizard"]["mode"]) == (EndReason.TRANSFERRED, "ghost")
    assert caller.afterwards.find("Dial/Number").text == "+15550123"


async def test_audiosocket_has_no_transfer_so_the_system_answers_for_the_ghost(
    ghost_server, ask_ghost, monkeypatch
):
    monkeypatch.setattr(wizard_hold, "AWAITING_SECONDS", 600)
    async with ask_ghost("audiosocket", ghost_server("sip:desk@127.0.0.1:5999")) as (caller, _, turn):
        await caller.next_sound(monotonic())
    assert (turn["act"], turn["wizard"]) == ("answer", None)


@pytest.mark.parametrize("place", ["here", "on another server"])
@pytest.mark.parametrize("then", ["sends", "only listens"])
async def test_logging_out_anywhere_ends_an_open_console(
    open_line, call_manager, studio, services, place, then
):
    own_site = await open_line("websocket", call_manager)
    async with dial("audiosocket", await open_line("audiosocket", call_manager)) as caller:
        await caller.next_sound()
        call, address = await only_call(studio)
        login = {"headers": studio.headers, "cookie_jar": studio.cookie_jar}
        async with aiohttp.ClientSession(own_site, **login) as beside:
            site, other = (beside, studio) if place == "here" else (studio, beside)
            async with site.ws_connect(address) as console:
                await read_until(console, lambda message: message["type"] == "turn")
                await other.post("/studio/logout")
                if then == "sends":
                    await console.send_json({"type": "reply", "text": "Still here."})
                ended = await read_until(console, lambda message: message["type"] in ("ended", "turn"))
                assert "login has ended" in ended["message"]
                await caller.until(lambda: call_manager.calls[0].wizard_session.wizard is None)
    await call_manager.close()
    assert not any(turn.record["wizard"] for turn in services.store.turns(call["id"]))


@pytest.mark.parametrize(
    ("kind", "last"), [("twilio", None), ("audiosocket", '{"type": "reply", "text": ""}')]
)
async def test_when_the_console_is_lost_or_talks_nonsense_the_system_answers(
    open_line, call_manager, studio, kind, last, monkeypatch
):
    monkeypatch.setattr(wizard_hold, "DECIDING_SECONDS", 600)
    async with dial(kind, await open_line(kind, call_manager)) as caller:
        await caller.next_sound()
        _, address = await only_call(studio)
        async with studio.ws_connect(address) as console:
            await read_until(console, lambda message: message["type"] == "turn")
            await caller.press("*")
            await read_until(console, lambda message: message.get("held"))
            left = monotonic()
            if last:
                await console.send_str(last)
                assert (
                    "could not be read"
                    in (await read_until(console, lambda m: m["type"] == "ended"))["message"]
                )
        await caller.next_sound(left)
        assert (await only_call(studio))[0]["wizard"] is None


async def test_the_port_for_other_servers_is_on_loopback_and_needs_its_key(studio, services):
    (peer,) = Servers(services.store).running()
    assert peer.address.startswith("127.0.0.1:")
    async with aiohttp.ClientSession() as stranger, stranger.get(f"http://{peer.address}/calls") as response:
        assert response.status == 403
