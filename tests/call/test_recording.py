"""Recording calls. The callers' speech is synthetic."""

import copy
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.call.line import AudioInput, TextInput
from callframe.call.options import CallOptions
from callframe.call.recorder import Recorder, Timeline
from callframe.call.screen import Activity
from callframe.db.store.calls.recordings import CALLER, LINE, Recordings
from tests.phone import BLIP, RATE, Phone, hearing, stuck_on

NOTICE = "This call is being recorded."
QUESTION = "Flights from Boston to Denver."


@pytest.fixture
def recording_agent(services):
    agent = copy.copy(services.agent)
    agent.settings = replace(agent.settings, record=True)
    return agent


def audio_of(phone, services, *stretch):
    return Recordings(services.store).read(phone.id, *stretch)


async def test_both_sides_are_kept_apart_with_the_times_of_turns(
    dial, recording_agent, services, speech, until
):
    phone = await dial(agent=recording_agent, voice=BLIP)
    await until(lambda: phone.events[-1] == Activity.WAITING)
    phone.say(speech(QUESTION, RATE, before=6))
    await until(lambda: phone.answers(1) and phone.events[-1] == Activity.WAITING)
    await phone.put_down()
    greeting, turn = phone.stored()
    assert greeting["reply"].startswith(NOTICE) and NOTICE not in turn["reply"]
    times = turn["times"]
    assert 5 < times["asked"] < times["asked_until"] <= times["replied"]
    asked, rate = audio_of(phone, services, times["asked"], times["asked_until"])
    assert services.recogniser.transcribe(asked[:, CALLER].copy(), rate)[0].text == turn["transcript"]
    assert not asked[:, LINE].any()
    assert audio_of(phone, services, times["replied"] - 0.05)[0][:, LINE].any()


@pytest.mark.parametrize("why", ["it is off", "consent does not cover it"])
async def test_nothing_is_kept_or_claimed_when(
    dial, recording_agent, services, speech, until, monkeypatch, why
):
    monkeypatch.setattr(Phone, "options", CallOptions(may_record=why == "it is off"))
    phone = await dial(agent=services.agent if why == "it is off" else recording_agent, voice=BLIP)
    phone.say(speech(QUESTION, RATE))
    await until(lambda: phone.answers(1))
    await phone.put_down()
    assert audio_of(phone, services) is None
    assert not any(NOTICE in turn["reply"] for turn in phone.stored())


async def test_a_caller_who_speaks_over_the_notice_gets_it_again_and_is_not_recorded_untold(
    dial, recording_agent, services, speech, until
):
    phone = await dial(agent=recording_agent, voice=stuck_on("recorded"))
    await until(lambda: phone.seen(AudioInput))
    phone.say(speech(QUESTION, RATE))
    (turn,) = await until(lambda: phone.answers(1))
    await phone.put_down()
    assert turn.reply.startswith(NOTICE)
    assert audio_of(phone, services) is None


async def test_a_caller_who_types_has_read_the_notice(dial, recording_agent, until):
    phone = await dial(agent=recording_agent, voice=stuck_on("recorded"))
    phone.send(TextInput(QUESTION))
    (turn,) = await until(lambda: phone.answers(1))
    assert NOTICE not in turn.reply


async def test_a_card_number_is_left_out_of_the_audio(dial, recording_agent, services, speech, until):
    card = "four one one one " + "one " * 12
    phone = await dial(agent=recording_agent, voice=BLIP, recogniser=hearing(card))
    await until(lambda: phone.events[-1] == Activity.WAITING)
    phone.say(speech("My card is four one one one", RATE, after=7))
    await until(lambda: phone.answers(1))
    await phone.put_down()
    assert phone.stored()[1]["rules"] == ["card"]
    assert np.abs(audio_of(phone, services)[0][:, CALLER]).max() < 50


def test_what_was_sent_ahead_but_never_heard_is_left_out():
    pieces = []
    recorder = Recorder(100, lambda *piece: pieces.append(piece))
    recorder.note_told()
    recorder.played(np.ones(40, np.int16), 1.0)
    recorder.played(np.ones(40, np.int16), 1.1)
    recorder.stopped_playing(1.5)
    recorder.played(np.full(10, 2, np.int16), 12.0)
    recorder.keep_until(13, last=True)
    assert [(start, list(np.flatnonzero(piece[:, LINE]))) for start, piece, _ in pieces] == [
        (0, list(range(100, 150))),
        (10_000, list(range(200, 210))),
    ]


@given(st.lists(st.tuples(st.integers(1, 300), st.floats(0, 2)), min_size=1, max_size=30))
def test_however_audio_arrives_all_of_it_is_kept_in_order(packets):
    pieces, timeline, now, count = [], Timeline(0), 0.0, 0
    recorder = Recorder(100, lambda _, piece, rate: pieces.append(piece[:, CALLER]))
    recorder.note_told()
    for size, wait in packets:
        now += round(wait, 2)
        recorder.heard(
            np.arange(count + 1, count + size + 1, dtype=np.int16), timeline.place(size / 100, now)
        )
        recorder.keep_until(timeline.heard_until)
        count += size
    recorder.keep_until(timeline.at(now), last=True)
    assert [value for value in np.concatenate(pieces) if value] == list(range(1, count + 1))
