"""Bookings, keys, transfers and card numbers on a call. Where a test scripts the words, the sound is real."""

import json
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from callframe.agent import Agent
from callframe.call import end_of_turn
from callframe.call.line import AudioInput, EndReason, TextInput
from callframe.call.screen import Activity, CallProblem, PartialResult, TurnAnswered
from callframe.call.turn_taking import timers
from tests.phone import BLIP, RATE, hearing, stuck_on

TO_THE_NAME = ["book the earliest flight from boston to denver on friday"]


@pytest.fixture
def sound(speech):
    return speech("Yes.", RATE)


@pytest.fixture
def booking_service(services):
    def run(call_id, transaction):
        transactions.append(call_id)
        return services.booking_service.run(call_id, transaction)

    transactions = []
    return SimpleNamespace(run=run, transactions=transactions)


@pytest.fixture
def at_read_back(dial, booking_service, until):
    async def call(*utterances, voice=BLIP, **options):
        phone = await dial(
            voice=voice, booking_service=booking_service, recogniser=hearing(*utterances), options=options
        )
        for text in (*TO_THE_NAME, "my name is Okafor"):
            phone.send(TextInput(text))
        await until(lambda: phone.answers(2) and phone.events[-1] != Activity.SPEAKING)
        assert phone.answers(2)[0].act == "confirm"
        if voice is BLIP:
            await until(lambda: phone.events[-1] == Activity.WAITING)
        return phone

    return call


def acts(phone):
    return [screen_event.turn.act for screen_event in phone.seen(TurnAnswered)]


async def test_a_yes_books_once_it_is_committed(
    at_read_back, booking_service, services, sound, until, monkeypatch
):
    monkeypatch.setattr(timers, "TAKE_BACK_SECONDS", 0.1)
    phone = await at_read_back("yes")
    phone.say(sound)
    await until(lambda: "booked" in acts(phone) and isinstance(phone.events[-1], AudioInput | Activity))
    await phone.put_down()
    assert [turn.act for turn in phone.answers(3)] == ["wait", "booked"]
    assert booking_service.transactions == [services.store.calls(1)[0].id]
    assert [(turn["transcript"], turn["act"]) for turn in phone.stored()[3:]] == [("yes", "booked")]


async def test_a_yes_books_nothing_if_the_caller_hangs_up_before_it_is_committed(
    at_read_back, booking_service, sound, until, monkeypatch
):
    monkeypatch.setattr(timers, "TAKE_BACK_SECONDS", 600)
    phone = await at_read_back("yes")
    phone.say(sound)
    await until(lambda: phone.answers(3) and phone.events[-1] == Activity.WAITING)  # "One moment" is over
    await phone.put_down()
    assert (phone.stored()[-1]["needs_store"], booking_service.transactions) == (True, [])


async def test_with_a_screen_the_key_for_yes_books_while_the_voice_still_reads(
    at_read_back, booking_service, until
):
    phone = await at_read_back(voice=stuck_on("The name is"), screen=True)
    phone.press("1")
    assert (await until(lambda: phone.answers(3)))[0].act == "booked"
    assert len(booking_service.transactions) == 1


async def test_a_key_that_came_before_the_read_back_was_shown_books_nothing(dial, booking_service, until):
    phone = await dial(
        voice=stuck_on("The name is"), booking_service=booking_service, options={"screen": True}
    )
    for text in (*TO_THE_NAME, "my name is Okafor"):
        phone.send(TextInput(text))
    phone.press("1")
    (again,), (read_back,) = await until(lambda: phone.answers(3)), phone.answers(2)
    assert (again.shown, again.table, booking_service.transactions) == (read_back.shown, read_back.table, [])


async def test_keys_are_gathered_by_count_by_the_hash_key_and_by_time(dial, until, monkeypatch):
    phone = await dial(voice=BLIP)
    phone.send(TextInput("flights to denver"))
    phone.press("267866#")
    assert (await until(lambda: phone.answers(2)))[0].state["origin"].lower() == "boston"
    phone.send(TextInput("book it"))
    phone.press("0305#")
    assert "03-05" in str((await until(lambda: phone.answers(4)))[0].state["date"])
    phone.send(TextInput("cancel my booking"))
    phone.send(TextInput("start over"))
    phone.send(TextInput("look up my booking"))
    assert (await until(lambda: phone.answers(7)))[0].keys_wanted == 6
    monkeypatch.setattr(timers, "INTER_DIGIT_SECONDS", 0)
    phone.press("0")
    assert (await until(lambda: phone.answers(8)))[0].transcript == "agent"


async def test_slower_slows_the_voice_and_waiting_is_silent(dial, until, monkeypatch):
    said = []
    voice = SimpleNamespace(
        phrases=lambda text, rate, slow: said.append(slow) or BLIP.phrases(text, rate, slow)
    )
    phone = await dial(voice=voice)
    await until(lambda: phone.events[-1] == Activity.WAITING)
    assert not any(said)
    monkeypatch.setattr(timers, "NO_INPUT_SECONDS", 0)
    phone.send(TextInput("slower"))
    phone.send(TextInput("hold on"))
    assert await phone.call is EndReason.GOODBYE
    assert said[-1]
    assert all(turn["reply"] for turn in phone.stored())
    assert phone.seen(Activity).count(Activity.SPEAKING) <= len(phone.seen(TurnAnswered))


@pytest.fixture(scope="module")
def staffed(services):
    with closing(Agent(replace(services.agent.settings, transfer_to="sip:desk@127.0.0.1"))) as agent:
        yield agent


async def test_a_transfer_follows_its_announcement(dial, staffed):
    phone = await dial(options={"transfers": True}, voice=BLIP, agent=staffed)
    phone.press("0")
    assert await phone.call is EndReason.TRANSFERRED
    assert acts(phone) == ["greet", "transfer"]
    assert phone.events[-2:] == [Activity.WAITING, "transfer"]


@pytest.mark.parametrize("works", [False, None])
async def test_a_transfer_that_fails_or_cannot_be_made_is_owned_up_to(dial, staffed, until, works):
    phone = await dial(options={"transfers": works}, voice=BLIP, agent=staffed)
    phone.press("0")
    await until(lambda: acts(phone)[-1] == "reject")
    assert phone.seen(TurnAnswered)[-1].turn.rules == ["no_agent" if works is None else "no_transfer"]
    assert ("transfer" in phone.events) == (works is False)
    phone.send(TextInput("flights from dallas to atlanta"))
    await until(lambda: acts(phone)[-1] == "answer")


async def test_a_failure_is_told_aloud(dial, sound, until):
    said = []
    voice = SimpleNamespace(
        phrases=lambda text, rate, slow: said.append(text) or BLIP.phrases(text, rate, slow)
    )
    phone = await dial(voice=voice, recogniser=hearing(None))
    phone.say(sound)
    await until(lambda: phone.answers(1) and phone.events[-1] == Activity.WAITING)
    assert phone.seen(CallProblem) == [CallProblem.RECOGNISER]
    assert " ".join(said).endswith(phone.answers(1)[0].reply)
    assert phone.answers(1)[0].reply.startswith("Sorry")


async def test_a_card_number_said_in_parts_is_neither_shown_nor_stored(dial, sound, until, monkeypatch):
    monkeypatch.setattr(end_of_turn, "DICTATION_SECONDS", 600)
    monkeypatch.setattr(end_of_turn, "CLOSING_SECONDS", 600)
    groups = [
        "my card is",
        "four five three nine",
        "one four eight eight",
        "zero three four three",
        "six four six",
    ]
    parts = [" ".join(groups[:count]) for count in range(2, 6)]
    recogniser = hearing(*parts, "", parts[-1] + " seven")
    phone = await dial(voice=BLIP, recogniser=recogniser)
    for _ in range(6):
        phone.say(sound)
    await until(lambda: not recogniser.waiting)
    await phone.put_down()
    assert phone.seen(PartialResult)[-1].text == "my card is ****"
    assert not any("six four six" in screen_event.text for screen_event in phone.seen(PartialResult))
    _, card = phone.stored()
    assert card["transcript"] == "my card is ****"
    assert "five three" not in json.dumps([card, repr(phone.seen(TurnAnswered))])
