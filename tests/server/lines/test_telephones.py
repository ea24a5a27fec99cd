"""What holds on every telephone line, with all three called at once."""

import asyncio
from time import monotonic

import numpy as np
import pytest
from callers import Refused, dial

from callframe.audio import mulaw
from callframe.audio.playback import Playback
from callframe.call.limits import Limits
from callframe.call.line import EndReason
from callframe.server.call_manager import CallManager

pytestmark = pytest.mark.usefixtures("namespace")

KINDS = ("sip", "twilio", "audiosocket")
LOUD = mulaw.decode(bytes(range(100)))  # levels that G.711 carries exactly


def numbered(packets):
    """Each 20 ms at a level of its own."""
    return np.repeat(np.resize(LOUD, packets), 160)


def trimmed(samples):
    loud = np.flatnonzero(np.abs(samples) > 100)
    return samples[loud[0] : loud[-1] + 1]


async def test_ten_seconds_go_out_and_three_come_in_whole_and_in_order(open_line, tap):
    async def check(kind):
        own = type(tap)(tap.services, tap.limits)
        async with dial(kind, await open_line(kind, own)) as caller:
            line = await caller.until(lambda: own.line)
            caller.send(numbered(150))
            playback, began = Playback(line.rate, line.lead), monotonic()
            playback.add(numbered(500))
            playback.play()
            while playback.unsent_seconds:
                line.play(playback.take(monotonic()))
                await asyncio.sleep(0.02)
            await caller.hear_out(quiet=0.2)
            assert np.array_equal(trimmed(caller.recording()), numbered(500)), kind
            assert caller.sounds()[-1].plays_at - began > 9.9  # load can only make this later
            assert np.array_equal(trimmed(own.audio), numbered(150)), kind
            if kind == "sip":
                steps = np.diff(np.array(caller.packets), axis=0) % [1, 2**16, 2**32]
                assert (steps == [0, 1, 160]).all()
                assert not caller.requests  # such as a needless re-INVITE

    await asyncio.gather(*map(check, KINDS))


@pytest.mark.parametrize("kind", KINDS)
async def test_keys_arrive_and_stopping_drops_the_queue(open_line, tap, kind):
    async with dial(kind, await open_line(kind, tap)) as caller:
        line = await caller.until(lambda: tap.line)
        line.play(numbered(15))
        line.stop_playing()
        for key in "1*#":
            await caller.press(key)
        await caller.until(lambda: len(tap.audio) > 20 * 160)
        assert tap.keys == "1*#"
        assert len(caller.sounds()) < 15
    assert await caller.until(lambda: tap.ending) is EndReason.HUNG_UP


async def test_a_spoken_question_is_answered_and_stored(open_line, call_manager, services, speech):
    async def check(kind, city, airport):
        async with dial(kind, await open_line(kind, call_manager)) as caller:
            caller.send(speech(f"Show me flights from {city} to Denver.", caller.rate))
            await caller.until(lambda: any(turn["slots"] for turn in turns(kind)))
            turn = turns(kind)[-1]
            # The packets' timing shifts the frames, so a city is now and then heard as its airport.
            assert turn["transcript"] in [
                f"show me flights from {place.lower()} to denver" for place in (city, airport)
            ]
            assert turn["rows"]
            assert caller.sounds(monotonic() - 1.5)

    def turns(kind):
        calls = [call for call in services.store.calls(3) if call.line == kind and call.id not in earlier]
        return [turn.record for call in calls for turn in services.store.turns(call.id)]

    earlier = [call.id for call in services.store.calls(3)]
    await asyncio.gather(*map(check, KINDS, ("Philadelphia", "Atlanta", "Pittsburgh"), ("PHL", "ATL", "PIT")))


async def test_of_twenty_callers_at_once_those_past_the_limit_are_told_busy(open_line, services):
    call_manager = CallManager(services, Limits(max_calls=4))
    addresses = {kind: await open_line(kind, call_manager) for kind in KINDS}
    outcomes, everyone = [], asyncio.Barrier(20)

    async def call(kind):
        try:
            async with dial(kind, addresses[kind]) as caller:
                await caller.until(lambda: len(caller.sounds()) >= 10)
                outcomes.append("busy" if is_busy_tone(caller) else "greeted")
                await everyone.wait()
        except Refused as refusal:
            outcomes.append({486: "busy"}.get(refusal.args[0], refusal.args[0]))
            await everyone.wait()

    def is_busy_tone(caller):
        power = np.abs(np.fft.rfft(np.concatenate([packet.samples for packet in caller.sounds()[:10]]))) ** 2
        return power[[480 // 5, 620 // 5]].sum() > 0.9 * power.sum()

    await asyncio.gather(*(call(KINDS[number % 3]) for number in range(20)))
    assert sorted(outcomes) == ["busy"] * 16 + ["greeted"] * 4


@pytest.mark.parametrize("kind", KINDS)
async def test_shutting_down_hangs_up(open_line, call_manager, services, kind):
    async with dial(kind, await open_line(kind, call_manager)) as caller:
        await caller.next_sound()
        await call_manager.close()
        await caller.until(caller.ended.is_set)
    assert services.store.calls(1)[0].end_reason == "shutdown"
