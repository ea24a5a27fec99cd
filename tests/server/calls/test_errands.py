"""Bookings, keys, transfers and card numbers on a call. Where a test scripts the words, the sound is real."""

import asyncio
import json
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from callframe.agent import Agent
from callframe.audio import floor, keypad, patience
from callframe.server.line import Audio, Ending, Typed
from callframe.server.screen import Activity, Answered, Partial, Problem
from tests.server.phone import BLIP, RATE, hearing, stuck_on

TO_THE_NAME = ["book the earliest flight from boston to denver on friday"]


@pytest.fixture
def sound(speech):
    return speech("Yes.", RATE)


@pytest.fixture
def desk(services):
    def run(call_id, errand):
        errands.append(call_id)
        return services.desk.run(call_id, errand)

    errands = []
    return SimpleNamespace(run=run, errands=errands)


@pytest.fixture
def at_read_back(dial, desk, until):
    async def call(*utterances, voice=BLIP, **options):
        phone = await dial(voice=voice, desk=desk, recogniser=hearing(*utterances), options=options)
        for text in (*TO_THE_NAME, "my name is Okafor"):
            phone.send(Typed(text))
        await until(lambda: phone.answers(2) and phone.events[-1] != Activity.SPEAKING)
        assert phone.answers(2)[0].act == "confirm"
        if voice is BLIP:
            await until(lambda: phone.events[-1] == Activity.WAITING)
        return phone

    return call


def acts(phone):
    return [sight.turn.act for sight in phone.seen(Answered)]


async def test_a_yes_books_once_it_is_certain(at_read_back, desk, services, sound, until, monkeypatch):
    monkeypatch.setattr(floor, "TAKE_BACK_SECONDS", 0.1)
    phone = await at_read_back("yes")
    phone.say(sound)
    await until(lambda: "booked" in acts(phone) and isinstance(phone.events[-1], Audio | Activity))
    await phone.put_down()
    assert [turn.act for turn in phone.answers(3)] == ["wait", "booked"]
    assert desk.errands == [services.store.calls(1)[0].id]
    assert [(turn["transcript"], turn["act"]) for turn in phone.stored()[3:]] == [("yes", "booked")]


@pytest.mark.parametrize(
    "then", ["yes but wait", "yes but", "yes no", "yes [unk]", None, Typed("wait"), "hang up"]
)
async def test_a_yes_that_is_taken_back_books_nothing(at_read_back, desk, sound, until, monkeypatch, then):
    monkeypatch.setattr(floor, "TAKE_BACK_SECONDS", 600)
    monkeypatch.setattr(patience, "UNFINISHED_SECONDS", 0)
    phone = await at_read_back("yes", then)
    phone.say(sound)
    await until(lambda: phone.answers(3) and phone.events[-1] == Activity.WAITING)  # "One moment" is over
    if then != "hang up":
        phone.send(then) if isinstance(then, Typed) else phone.say(sound)
        await until(lambda: not phone.seen(Answered)[-1].turn.needs_store)
    await phone.put_down()
    assert desk.errands == []


async def test_no_yes_books_until_the_price_has_been_heard(at_read_back, desk, sound, until):
    voice = stuck_on("The name is")
    phone = await at_read_back("yes", "pancakes for everybody", "yes", voice=voice)
    read_back = phone.answers(2)[0].reply
    phone.say(sound)
    await until(lambda: phone.seen(Activity)[-2:] == [Activity.WAITING, Activity.SPEAKING])
    assert not phone.answers(3)  # it was only listening, and the read-back goes on
    phone.press("1")
    assert (await until(lambda: phone.answers(3)))[0].reply == read_back
    phone.press("7")
    await until(lambda: phone.answers(4) and phone.events[-1] == Activity.WAITING)
    voice.phrases = BLIP.phrases
    phone.press("1")
    await until(lambda: phone.answers(5) and phone.events[-1] == Activity.WAITING)
    assert (phone.answers(5)[0].reply, desk.errands) == (read_back, [])
    phone.press("1")
    assert (await until(lambda: phone.answers(6)))[0].act == "booked"


async def test_with_a_screen_the_key_for_yes_books_while_the_voice_still_reads(at_read_back, desk, until):
    phone = await at_read_back(voice=stuck_on("The name is"), screen=True)
    phone.press("1")
    assert (await until(lambda: phone.answers(3)))[0].act == "booked"
    assert len(desk.errands) == 1


async def test_a_key_that_came_before_the_read_back_was_shown_books_nothing(dial, desk, until):
    phone = await dial(voice=stuck_on("The name is"), desk=desk, options={"screen": True})
    for text in (*TO_THE_NAME, "my name is Okafor"):
        phone.send(Typed(text))
    phone.press("1")
    (again,), (read_back,) = await until(lambda: phone.answers(3)), phone.answers(2)
    assert (again.shown, again.table, desk.errands) == (read_back.shown, read_back.table, [])


async def test_with_no_screen_a_caller_who_keeps_agreeing_comes_to_the_end_and_books(
    at_read_back, desk, until
):
    def phrases(text, rate, slow):
        said.append(text)
        return iter([np.ones(2 * rate if "The name is" in text else 160, np.int16)])

    said = []
    phone = await at_read_back(voice=SimpleNamespace(phrases=phrases))
    for number in range(3, 15):
        phone.press("1")
        if (await until(lambda: phone.answers(number)))[0].act == "booked":  # noqa: B023
            break
        await asyncio.sleep(1)
    assert number > 3 and len(desk.errands) == 1
    assert sum("The name is" in text for text in said) == 1


async def test_keys_are_gathered_by_count_by_the_hash_key_and_by_time(dial, until, monkeypatch):
    phone = await dial(voice=BLIP)
    phone.send(Typed("flights to denver"))
    phone.press("267866#")
    assert (await until(lambda: phone.answers(2)))[0].state["origin"].lower() == "boston"
    phone.send(Typed("book it"))
    phone.press("0305#")
    assert "03-05" in str((await until(lambda: phone.answers(4)))[0].state["date"])
    phone.send(Typed("cancel my booking"))
    phone.send(Typed("start over"))
    phone.send(Typed("look up my booking"))
    assert (await until(lambda: phone.answers(7)))[0].keys_wanted == 6
    monkeypatch.setattr(keypad, "KEY_SECONDS", 0)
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
    monkeypatch.setattr(floor, "NO_INPUT_SECONDS", 0)
    phone.send(Typed("slower"))
    phone.send(Typed("hold on"))
    assert await phone.call is Ending.GOODBYE
    assert said[-1]
    assert all(turn["reply"] for turn in phone.stored())
    assert phone.seen(Activity).count(Activity.SPEAKING) <= len(phone.seen(Answered))


@pytest.fixture(scope="module")
def staffed(services):
    with closing(Agent(replace(services.agent.settings, transfer_to="sip:desk@127.0.0.1"))) as agent:
        yield agent


async def test_a_transfer_follows_its_announcement(dial, staffed):
    phone = await dial(options={"transfers": True}, voice=BLIP, agent=staffed)
    phone.press("0")
    assert await phone.call is Ending.TRANSFERRED
    assert acts(phone) == ["greet", "transfer"]
    assert phone.events[-2:] == [Activity.WAITING, "transfer"]


@pytest.mark.parametrize("works", [False, None])
async def test_a_transfer_that_fails_or_cannot_be_made_is_owned_up_to(dial, staffed, until, works):
    phone = await dial(options={"transfers": works}, voice=BLIP, agent=staffed)
    phone.press("0")
    await until(lambda: acts(phone)[-1] == "reject")
    assert phone.seen(Answered)[-1].turn.rules == ["no_agent" if works is None else "no_transfer"]
    assert ("transfer" in phone.events) == (works is False)
    phone.send(Typed("flights from dallas to atlanta"))
    await until(lambda: acts(phone)[-1] == "answer")


async def test_a_failure_is_told_aloud(dial, sound, until):
    said = []
    voice = SimpleNamespace(
        phrases=lambda text, rate, slow: said.append(text) or BLIP.phrases(text, rate, slow)
    )
    phone = await dial(voice=voice, recogniser=hearing(None))
    phone.say(sound)
    await until(lambda: phone.answers(1) and phone.events[-1] == Activity.WAITING)
    assert phone.seen(Problem) == [Problem.RECOGNISER]
    assert " ".join(said).endswith(phone.answers(1)[0].reply)
    assert phone.answers(1)[0].reply.startswith("Sorry")


async def test_a_card_number_said_in_parts_is_neither_shown_nor_stored(dial, sound, until, monkeypatch):
    monkeypatch.setattr(patience, "DICTATION_SECONDS", 600)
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
    assert phone.seen(Partial)[-1].text == "my card is ****"
    assert not any("six four six" in sight.text for sight in phone.seen(Partial))
    _, card = phone.stored()
    assert card["transcript"] == "my card is ****"
    assert "five three" not in json.dumps([card, repr(phone.seen(Answered))])
