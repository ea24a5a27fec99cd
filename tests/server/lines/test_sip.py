"""The SIP line, packet by packet."""

import asyncio
import random
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from callers import Faults, dial
from callers.sip import Port, header

from callframe.call.line import EndReason, MicrophoneState
from callframe.domain.departments import Department

pytestmark = pytest.mark.usefixtures("namespace")

DESK = "sip:desk@127.0.0.1:5999"
TONE = np.full(8000, 8000, np.int16)


@pytest.fixture
async def address(open_line, tap):
    tap.services = replace(tap.services, agent=SimpleNamespace(can_transfer=True))
    return await open_line("sip", tap, dead_seconds=1)


def requests(caller, method):
    return [request for request in caller.requests if request.startswith(method)]


async def is_heard(caller, tap):
    tap.inputs.clear()
    caller.send(np.tile(TONE, 10))
    return await caller.until(lambda: np.count_nonzero(tap.audio > 7000) > 1600)


async def test_a_key_counts_once_with_no_marker_with_repeats_and_by_info(address, tap):
    async with dial("sip", address, faults=Faults(repeat=0.5)) as caller:
        await caller.until(lambda: tap.line and len(tap.audio))
        for key in "22":
            await caller.press(key, marker=False)
            await asyncio.sleep(0.06)  # the gap between two presses
        await caller.until(lambda: len(tap.keys) >= 2)
        for key in "A#":
            await caller.request(
                "INFO", {"Content-Type": "application/dtmf-relay"}, f"Signal={key}\nDuration=90\n"
            )
        await caller.until(lambda: "#" in tap.keys)
    assert tap.keys == "22#"


async def test_a_held_call_is_not_dead_but_one_that_falls_silent_is(address, tap):
    async with dial("sip", address) as caller:
        await caller.invite("inactive")
        caller.muted = True
        await asyncio.sleep(2.2)  # twice the time that a dead call is given
        caller.muted = False
        await caller.invite()
        await caller.until(lambda: MicrophoneState(True) in tap.inputs)
        assert MicrophoneState(False) in tap.inputs
        assert await is_heard(caller, tap)
        tap.line.play(TONE[:1600])
        await caller.next_sound()
        caller.muted = True
        await caller.until(caller.ended.is_set)
    assert await caller.until(lambda: tap.ending) is EndReason.HUNG_UP


@pytest.mark.parametrize("jump", [{"packets": -9000}, {"samples": -(10**8)}])
async def test_a_jump_in_rtp_does_not_leave_the_call_deaf(address, tap, jump):
    async with dial("sip", address) as caller:
        await caller.until(lambda: tap.line and len(tap.audio))
        caller.jump(**jump)
        assert await is_heard(caller, tap)
        await caller.until(lambda: len(requests(caller, "ACK")) == len(requests(caller, "INVITE")))
        assert not any("a=sendonly" in request for request in requests(caller, "INVITE")[-1:])


async def test_bad_packets_end_neither_the_call_nor_the_server(address, tap):
    faults, noise = Faults(loss=0.1, repeat=0.1, corrupt=0.2, jitter=0.06), random.Random(0)
    invite = (
        f"INVITE {address} SIP/2.0\r\nVia: SIP/2.0/UDP 127.0.0.1:9\r\nContent-Length: 99\r\n\r\nv=0".encode()
    )
    junk = await Port.open(lambda *_: None)
    async with dial("sip", address, faults=faults) as caller:
        for _ in range(50):
            for port in (int(address.rpartition(":")[2]), caller.media[1], caller.media[1] + 1):
                start = noise.choice([invite[: noise.randrange(len(invite))], b"\x80", b"\x81\xc8"])
                junk.sendto(start + noise.randbytes(noise.randrange(1, 200)), ("127.0.0.1", port))
            await asyncio.sleep(0.02)
        assert await is_heard(caller, tap)
        assert not caller.ended.is_set()
    junk.close()
    await caller.until(lambda: tap.ending)
    async with dial("sip", address) as caller:
        assert await is_heard(caller, tap)


async def test_a_transfer_goes_to_the_operator_s_address_and_can_fail(address, tap):
    async with dial("sip", address) as caller:
        line = await caller.until(lambda: tap.line)
        assert line.can_transfer
        for status, succeeds in (("486 Busy Here", False), ("200 OK", True)):
            caller.requests.clear()
            transfer = asyncio.create_task(line.transfer(Department("", DESK)))
            (refer,) = await caller.until(lambda: requests(caller, "REFER"))
            assert header(refer, "Refer-To").strip("<>") == DESK
            await caller.report_transfer(status)
            assert await transfer is succeeds
        assert await caller.until(lambda: tap.ending) is EndReason.TRANSFERRED


async def test_a_caller_cannot_make_the_line_dial(address, tap):
    dialled = []
    elsewhere = await Port.open(lambda packet, _: dialled.append(packet))
    async with dial("sip", address) as caller:
        await caller.request(
            "REFER", {"Refer-To": "<sip:a@{}:{}>".format(*elsewhere.get_extra_info("sockname"))}
        )
        await caller.until(lambda: any("SIP/2.0 603" in notice for notice in requests(caller, "NOTIFY")))
        assert await is_heard(caller, tap)
    elsewhere.close()
    assert not dialled


async def test_the_library_has_room_for_the_whole_lead(address, tap):
    async with dial("sip", address) as caller:
        await caller.until(lambda: tap.line and len(tap.audio))
        streams = tap.line._call.audio.info()
        assert streams.tx_capacity > 2 * streams.tx_sample_rate * tap.line.lead
