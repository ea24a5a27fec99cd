"""Whole calls on a line like a telephone's, with the real agent, recogniser, voice and store."""

import gc
import os
import signal
from types import SimpleNamespace

import numpy as np

from callframe.audio.echo_gate import EchoGate
from callframe.audio.vad import VoiceActivityDetector
from callframe.call.limits import Limits
from callframe.call.line import AudioInput, DtmfInput, EndReason, MicrophoneState, TextInput
from callframe.call.screen import Activity, CallProblem, PartialResult, TurnAnswered
from callframe.call.turn_taking import timers
from callframe.errors import StoreError
from tests.phone import BLIP, RATE, route

QUESTION = "Show me flights from Boston to Denver."


async def test_a_question_over_the_greeting_stops_it_and_is_answered_timed_and_stored(dial, speech, until):
    phone = await dial()
    await until(lambda: phone.seen(AudioInput))
    phone.say(speech(QUESTION, RATE))
    await until(lambda: phone.answers(1))
    heard_before = len(phone.seen(AudioInput))
    await until(lambda: len(phone.seen(AudioInput)) > heard_before + 2)
    assert await phone.put_down() is phone.reason is EndReason.HUNG_UP
    assert phone.events.index("stop") < phone.events.index(Activity.HEARING)
    assert any("boston" in screen_event.text for screen_event in phone.seen(PartialResult))
    greeting, answer = phone.stored()
    assert greeting["act"] == "greet"
    assert route(answer["slots"]) == ("BOSTON", "DENVER")
    assert {"asr", "slu", "tts", "delay"} <= set(answer["timings"])


async def test_going_on_after_the_reply_has_begun_takes_the_turn_back(dial, speech, until, monkeypatch):
    monkeypatch.setattr(timers, "TAKE_BACK_SECONDS", 600)
    phone, more = await dial(), speech("to Denver.", RATE)
    phone.say(speech("Show me flights from Boston.", RATE))
    await until(lambda: phone.answers(1) and isinstance(phone.events[-1], AudioInput))
    phone.say(more)
    await until(lambda: len(phone.answers(1)) == 2)
    await phone.put_down()
    _, whole = phone.stored()
    assert whole["hypotheses"][0]["text"].endswith("from boston to denver")
    assert route(whole["slots"]) == ("BOSTON", "DENVER")


async def test_a_sound_with_no_words_pauses_the_reply_and_it_goes_on_to_its_end(dial, speech, until):
    wordless = SimpleNamespace(feed=lambda samples: "", finish=lambda expected: (), close=lambda: None)
    counting = SimpleNamespace(
        phrases=lambda text, rate, slow: iter([np.repeat(np.arange(50, dtype=np.int16), 160)])
    )
    cough = speech("Ah.", RATE)
    phone = await dial(
        recogniser=SimpleNamespace(listen=lambda rate: wordless, streams=True, second=None), voice=counting
    )
    await until(lambda: phone.seen(AudioInput))
    phone.say(cough)
    await until(lambda: phone.seen(AudioInput)[-1].samples[-1] == 49)
    after_pause = phone.events[phone.events.index("stop") :]
    assert any(isinstance(event, AudioInput) for event in after_pause)
    await phone.put_down()
    assert len(phone.stored()) == 1


async def test_speech_is_answered_when_no_audio_follows_it(dial, speech, until):
    phone = await dial(voice=BLIP)
    phone.say(np.trim_zeros(speech(QUESTION, RATE), "b"))
    assert route((await until(lambda: phone.answers(1)))[-1].slots) == ("BOSTON", "DENVER")


async def test_the_last_turn_is_stored_when_the_caller_hangs_up_on_it(dial, speech):
    phone = await dial()
    phone.say(np.trim_zeros(speech(QUESTION, RATE), "b"))
    await phone.put_down()
    assert route(phone.stored()[-1]["slots"]) == ("BOSTON", "DENVER")


async def test_typed_turns_and_keys_are_each_stored_and_share_a_context(dial):
    phone = await dial()
    for event in (TextInput("flights from dallas"), TextInput("to atlanta"), DtmfInput("*")):
        phone.send(event)
    await phone.put_down()
    _, _, second, key = phone.stored()
    assert route(second["state"]) == ("DALLAS", "ATLANTA")
    assert key["transcript"] == "repeat"


async def test_silence_is_prompted_then_hung_up_on_but_only_with_a_microphone(dial, until, monkeypatch):
    phone = await dial(voice=BLIP)
    phone.send(MicrophoneState(in_use=False))
    await until(lambda: Activity.WAITING in phone.events)
    monkeypatch.setattr(timers, "NO_INPUT_SECONDS", 0)
    phone.send(TextInput("help"))
    await until(lambda: phone.seen(Activity).count(Activity.WAITING) == 2)
    assert not phone.answers(2)
    phone.send(MicrophoneState(in_use=True))
    assert await phone.call is EndReason.GOODBYE
    assert (
        len(phone.stored())
        == len(phone.seen(TurnAnswered))
        == phone.seen(Activity).count(Activity.SPEAKING)
        > 3
    )
    assert phone.stored()[-1]["ends_call"]


async def test_the_limits_on_a_turn_and_on_a_call(dial, speech, until):
    phone = await dial(Limits(max_turn_seconds=1.5), voice=BLIP)
    phone.say(speech(QUESTION, RATE))
    answer, *_ = await until(lambda: phone.answers(1))
    assert "denver" not in answer.transcript
    assert phone.seen(CallProblem) == [CallProblem.TURN_TOO_LONG]
    assert await (await dial(Limits(max_call_seconds=0.5))).call is EndReason.TIME_LIMIT


async def test_a_recogniser_crash_is_told_and_the_next_try_is_heard(dial, services, speech, until):
    phone, question = await dial(voice=BLIP), speech(QUESTION, RATE)
    phone.say(question[: 2 * RATE])
    await until(lambda: phone.seen(PartialResult))
    os.kill(services.recogniser._engine.worker.pid, signal.SIGKILL)
    phone.say(question[2 * RATE :])
    assert await until(lambda: phone.seen(CallProblem)) == [CallProblem.RECOGNISER]
    phone.say(question)
    await until(
        lambda: [
            screen_event
            for screen_event in phone.seen(TurnAnswered)
            if route(screen_event.turn.slots)[1] == "DENVER"
        ]
    )


async def test_with_no_voice_and_no_store_a_call_goes_on_and_others_do_not_notice(dial, until, caplog):
    def mute(text, rate, slow):
        raise RuntimeError(text)
        yield

    def full(**_):
        raise StoreError("the disk is full")

    broken = await dial(
        voice=SimpleNamespace(phrases=mute),
        store=SimpleNamespace(start_call=full, add_turn=None, end_call=None),
    )
    sound = await dial()
    for phone in (broken, sound):
        phone.send(TextInput("flights from dallas to atlanta"))
        assert (await until(lambda phone=phone: phone.answers(1)))[0].rows
    await until(lambda: broken.seen(CallProblem).count(CallProblem.VOICE) == 2)
    await broken.put_down()
    assert broken.seen(CallProblem).count(CallProblem.STORE) == 1
    assert not sound.seen(CallProblem)
    assert "the disk is full" in caplog.text
    assert "the voice failed: RuntimeError" in caplog.text
    assert "dallas" not in caplog.text.lower()


async def test_a_failure_to_answer_is_told_and_loses_no_context(dial, services, until, monkeypatch):
    phone = await dial(voice=BLIP)
    phone.send(TextInput("flights from dallas"))
    await until(lambda: phone.answers(1))
    with monkeypatch.context() as patch:
        patch.setattr(type(services.agent), "respond", None)
        phone.send(TextInput("to boston"))
        assert await until(lambda: phone.seen(CallProblem)) == [CallProblem.AGENT]
    phone.send(TextInput("to atlanta"))
    assert route((await until(lambda: phone.answers(3)))[0].state) == ("DALLAS", "ATLANTA")


async def test_a_fault_in_turn_taking_ends_the_call_and_stores_it(dial, monkeypatch):
    phone = await dial()
    monkeypatch.setattr(EchoGate, "filter", None)
    phone.send(AudioInput(np.zeros(RATE, np.int16)))
    assert await phone.call is phone.reason is EndReason.FAILED
    assert [turn["act"] for turn in phone.stored()] == ["greet"]


async def test_a_call_cut_off_in_mid_sentence_is_freed_without_the_collector(dial, speech, until):
    """The collector cannot see the megabytes that a voice detector holds, so it is in no hurry."""

    def detectors():
        return sum(type(item) is VoiceActivityDetector for item in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before, phone = detectors(), await dial()
        phone.say(speech(QUESTION, RATE)[:RATE])
        assert detectors() == before + 1
        await phone.put_down()
        await until(lambda: detectors() == before)
    finally:
        gc.enable()
