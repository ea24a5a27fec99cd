"""Telephone callers reach a wizard whose console is on another server. Their speech is synthetic."""

import json
from time import monotonic

import aiohttp
import numpy as np
import pytest
from callers import dial

from callframe.db.servers import Servers
from callframe.server.limits import Limits
from callframe.server.switchboard import Switchboard
from callframe.server.wizard import booth
from callframe.server.wizard.peers import open_peer_site
from tests.server.browsers import studio_client

pytestmark = pytest.mark.usefixtures("namespace")


async def read_until(console, wanted, sound=None):
    async for frame in console:
        if isinstance(frame.data, bytes):
            (sound if sound is not None else []).append(np.frombuffer(frame.data, "<i2"))
        elif wanted(message := json.loads(frame.data)):
            return message
    raise AssertionError("the console was closed")


@pytest.fixture
async def studio(open_line, board, services):
    async with (
        open_peer_site(board, "0.0.0.0", None, None, None),
        studio_client(await open_line("websocket", Switchboard(services, Limits()))) as client,
    ):
        yield client


async def only_call(studio):
    (call,) = (await (await studio.get("/studio/wizard/calls")).json())["calls"]
    return call, f"/studio/wizard/calls/{call['id']}?server={call['server']}&mode=paraphrase"


async def test_a_sip_caller_is_heard_by_the_wizard_and_hears_the_answer(
    open_line, board, services, speech, studio
):
    question, sound = speech("Flights from Dallas to Atlanta.", 8000), []
    async with dial("sip", await open_line("sip", board)) as caller:
        await caller.hear_out(quiet=0.5)
        call, address = await only_call(studio)
        async with studio.ws_connect(address) as console:
            await read_until(console, lambda message: message["type"] == "turn")
            caller.send(question)
            held = await read_until(console, lambda message: message.get("held"), sound)
            assert held["said"] == "flights from dallas to atlanta"
            assert services.recogniser.transcribe(np.concatenate(sound), 16000)[0].text == held["said"]
            async with studio.ws_connect(address) as rival:
                assert await rival.receive_json() == {
                    "type": "ended",
                    "message": "This call has been taken by first.",
                }
            decided = monotonic()
            await console.send_json({"type": "paraphrase", "text": "flights from boston to denver"})
            await caller.hear_out(decided)
    assert "from boston to denver" in services.recogniser.transcribe(caller.recording(decided), 8000)[0].text
    stored = services.store.calls(1)[0]
    assert (stored.id, stored.line, stored.caller) == (call["id"], "sip", "caller@127.0.0.1")


@pytest.mark.parametrize(
    ("kind", "last"), [("twilio", None), ("audiosocket", '{"type": "reply", "text": ""}')]
)
async def test_when_the_console_is_lost_or_talks_nonsense_the_system_answers(
    open_line, board, studio, kind, last, monkeypatch
):
    monkeypatch.setattr(booth, "DECIDING_SECONDS", 600)
    async with dial(kind, await open_line(kind, board)) as caller:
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
