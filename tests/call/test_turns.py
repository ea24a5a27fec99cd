"""Turn-taking on whole calls, with the real recogniser and synthetic speech."""

import asyncio
import re

import numpy as np
import pytest

from callframe.call import end_of_turn
from callframe.call.line import AudioInput, TextInput
from callframe.call.screen import Activity, PartialResult
from callframe.call.turn_taking import position, timers
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis
from tests.phone import BLIP, RATE, hearing, route, stuck_on

LIST = "flights from boston to denver tomorrow morning"


def heard_out(phone):
    return phone.seen(Activity)[-2:] == [Activity.HEARING, Activity.WAITING]


@pytest.mark.parametrize(
    ("first", "rest", "wait", "slots"),
    [
        ("Flights from Boston going to", "Denver.", "UNFINISHED_SECONDS", {"destination": "DENVER"}),
        ("Tell me about flight one four,", "two seven.", "DICTATION_SECONDS", {"flight_number": 1427}),
        ("I need a flight from Boston.", "To Denver.", "LACKING_SECONDS", {"destination": "DENVER"}),
    ],
)
async def test_a_pause_is_not_talked_over(dial, speech, until, monkeypatch, first, rest, wait, slots):
    monkeypatch.setattr(end_of_turn, wait, 600)
    monkeypatch.setattr(end_of_turn, "CLOSING_SECONDS", 600)  # the voice ends each part as a sentence
    phone, more = await dial(voice=BLIP), speech(rest, RATE)
    await until(lambda: phone.events[-1] == Activity.WAITING)
    phone.say(speech(first, RATE))
    await until(lambda: heard_out(phone))
    await asyncio.sleep(0.9)  # the caller's pause
    assert not phone.answers(1)
    phone.say(more)
    await phone.put_down()
    _, turn = phone.stored()
    assert slots.items() <= turn["slots"].items()


async def test_the_end_of_turn_silence_can_be_set(dial, speech, until):
    phone = await dial(options={"end_silence": 1.2}, voice=BLIP)
    phone.say(speech("Flights from Boston to Denver.", RATE))
    await until(lambda: phone.answers(1) and phone.events[-1] == Activity.WAITING)
    await phone.put_down()
    assert phone.stored()[-1]["timings"]["delay"] >= 1200


@pytest.mark.parametrize("committed", [True, False])
async def test_backchannels_let_a_list_go_on_and_stop_stops_it(dial, speech, until, monkeypatch, committed):
    monkeypatch.setattr(timers, "TAKE_BACK_SECONDS", 0 if committed else 600)
    hum = (
        "Mm-hmm." if committed else "Hmm."
    )  # the first is heard as a city, which may go on from an open turn
    noises, stop = [speech(text, RATE) for text in (hum, "Uh huh.", "Okay.")], speech("Stop!", RATE)
    phone = await dial(voice=stuck_on("There are"))
    phone.say(speech(LIST, RATE))
    await until(lambda: phone.answers(1) and isinstance(phone.events[-1], AudioInput))
    for noise in noises:
        phone.events.clear()
        phone.say(noise)
        await until(lambda: Activity.SPEAKING in phone.events)
        assert "stop" in phone.events
        assert not phone.answers(1) + phone.answers(2)
    phone.say(stop)
    await until(lambda: phone.answers(2))
    await phone.put_down()
    _, question, last = phone.stored()
    assert (route(question["slots"]), last["slots"]) == (("BOSTON", "DENVER"), {"command": "stop"})


async def test_the_echo_of_a_reply_neither_stops_it_nor_fills_a_slot(dial, until):
    phone = await dial()
    phone.send(TextInput("how do i get downtown in denver"))
    await until(lambda: phone.answers(1))
    phone.events.clear()
    play = phone.play

    def speakerphone(samples):
        play(samples)
        phone.say(samples // 4)

    phone.play = speakerphone
    phone.say(np.zeros(RATE // 5, np.int16))
    await until(lambda: Activity.WAITING in phone.events)
    assert len(phone.seen(AudioInput)) > 10
    assert "stop" not in phone.events and not phone.seen(PartialResult)
    await phone.put_down()
    assert len(phone.stored()) == 2


async def test_that_one_is_the_row_being_read(dial, services, speech, until, monkeypatch):
    monkeypatch.setattr(position, "REACTION_SECONDS", 0)
    question = "united flights from boston to denver tomorrow"
    context, turn = services.agent.respond(Context(), [Hypothesis(question)])
    row, sound = context.listed[1], speech("Yes.", RATE)
    voice = stuck_on(re.findall(r"flight \d+ leaves", turn.reply)[1])
    phone = await dial(voice=voice, recogniser=hearing("does that one serve dinner"))
    phone.send(TextInput(question))
    await until(lambda: phone.answers(1))
    phone.events.clear()
    await until(lambda: sum(len(audio.samples) for audio in phone.seen(AudioInput)) > RATE / 2)
    phone.say(sound)
    assert (await until(lambda: phone.answers(2)))[0].state["flight_id"] == row["flight_id"]
    assert context.heard_up_to(len(turn.reply)).interrupted is context.heard_up_to(0).interrupted is None
