"""A wizard in a call, on a line held in memory. The callers' speech is synthetic."""

from dataclasses import replace

import pytest

from callframe.agent import Agent
from callframe.db import tables
from callframe.server.line import Ending, Typed
from callframe.server.terms import Terms
from callframe.server.wizard import booth
from callframe.server.wizard.booth import Mode, Order, Review, Wizard
from callframe.settings import Answerer
from tests.server.phone import BLIP, RATE, Phone, route

SLANG = "got any birds headed out west"
PLAIN = "flights from boston to denver tomorrow morning"


class Console(list):
    """What the wizard is sent."""

    def __init__(self, phone, mode):
        self.booth = phone.booth
        self.booth.enter(Wizard("first", self.append, mode))

    def held(self):
        turns = [message for message in self if isinstance(message, dict) and message["type"] == "turn"]
        return turns[-1] if turns[-1]["held"] else None

    async def order(self, kind, text=""):
        await self.booth.post(Order(kind, "first", text))

    async def leave(self):
        self.booth.wizard = None
        await self.booth.post(Review())


@pytest.fixture
def attended(dial, until, monkeypatch):
    monkeypatch.setattr(booth, "STEPPING_IN_SECONDS", 600)

    async def start(mode, *typed):
        phone = await dial(voice=BLIP)
        for number, text in enumerate(typed, start=1):
            phone.send(Typed(text))
            await until(lambda: phone.answers(number))  # noqa: B023
        return phone, Console(phone, mode)

    return start


async def test_a_paraphrase_is_answered_and_the_callers_own_words_are_kept(attended, speech, until):
    phone, console = await attended(Mode.PARAPHRASE)
    phone.say(said := speech("Flights from Dallas to Atlanta.", RATE))
    await until(console.held)
    assert not phone.answers(1)
    await console.order("paraphrase", PLAIN)
    await until(lambda: phone.answers(1))
    await phone.put_down()
    _, turn = phone.stored()
    assert (turn["transcript"], route(turn["slots"])) == (
        "flights from dallas to atlanta",
        ("BOSTON", "DENVER"),
    )
    assert {"name": "first", "mode": "paraphrase", "paraphrase": PLAIN}.items() <= turn["wizard"].items()
    assert "Dallas" in turn["wizard"]["system_reply"]
    heard = sum(len(message) for message in console if isinstance(message, bytes)) / 2 / booth.RATE
    assert heard == pytest.approx(len(said) / RATE, abs=0.1)


async def test_a_paraphrase_that_fails_goes_back_to_the_wizard(attended, until):
    phone, console = await attended(Mode.PARAPHRASE)
    phone.send(Typed(SLANG))
    await until(console.held)
    await console.order("paraphrase", "zebra quantum")
    await until(lambda: console.held() and console.held()["wizard"])
    assert not phone.answers(1)
    await console.order("paraphrase", PLAIN)
    (turn,) = await until(lambda: phone.answers(1))
    assert (turn.act, turn.transcript, turn.wizard["paraphrase"]) == ("answer", SLANG, PLAIN)


async def test_a_typed_reply_is_said_and_can_be_repeated(attended, until):
    phone, console = await attended(Mode.REPLY)
    phone.send(Typed(PLAIN))
    await until(console.held)
    await console.order("reply", "Which airline do you like?")
    await until(lambda: phone.answers(1))
    phone.send(Typed("say that again"))
    assert (await until(console.held))["reply"] == "Which airline do you like?"
    await console.order("suggestion")
    (turn,) = await until(lambda: phone.answers(2))
    assert (turn.wizard["mode"], route(turn.state)) == ("suggestion", ("BOSTON", "DENVER"))


async def test_a_watching_wizard_is_waited_for_only_when_the_system_is_unsure(attended, until):
    phone, console = await attended(Mode.WATCH)
    phone.send(Typed(PLAIN))
    (sure,) = await until(lambda: phone.answers(1))
    phone.send(Typed("zebra quantum"))
    assert (await until(console.held))["act"] == "reject"
    assert sure.wizard is None and not phone.answers(2)


@pytest.mark.parametrize("how", ["leaves", "dozes", "only watches"])
async def test_the_system_carries_on_without_the_wizard(attended, until, monkeypatch, how):
    monkeypatch.setattr(booth, "DECIDING_SECONDS", 0.3 if how == "dozes" else 600)
    phone, console = await attended(Mode.REPLY)
    phone.send(Typed(PLAIN))
    await until(lambda: any(isinstance(message, dict) and message.get("held") for message in console))
    if how == "leaves":
        await console.leave()
    elif how == "only watches":
        console.booth.wizard.mode = Mode.WATCH
        await console.booth.post(Review())
    (turn,) = await until(lambda: phone.answers(1))
    assert (turn.act, turn.wizard) == ("answer", None)


async def test_a_reply_that_was_never_said_is_not_stored_as_said(attended, until):
    phone, console = await attended(Mode.REPLY)
    phone.send(Typed(PLAIN))
    await until(console.held)
    phone.send(Typed("hello"))
    await until(lambda: (console.held() or {}).get("number") == 2)
    await phone.put_down()
    assert [(turn["act"], turn["reply"], turn["state"]) for turn in phone.stored()[1:]] == [
        ("unanswered", "", {})
    ] * 2


@pytest.mark.parametrize(("order", "booked"), [("suggestion", True), ("reply", False), ("hang up", False)])
async def test_a_held_yes_books_only_if_it_is_let_through(attended, services, until, order, booked):
    steps = [PLAIN, "book the first one", "smith", "one", "economy"]
    phone, console = await attended(Mode.WATCH)
    for number, text in enumerate(steps, start=1):
        phone.send(Typed(text))
        (turn,) = await until(lambda: phone.answers(number))  # noqa: B023
        if turn.act == "confirm":
            break
    console.booth.wizard.mode = Mode.REPLY
    phone.send(Typed("yes"))
    await until(console.held)
    if order != "hang up":
        await console.order(order, "Let me see.")
        await until(lambda: phone.answers(number + 1))
    await phone.put_down()
    with services.store.transaction("read") as connection:
        found = connection.execute(tables.bookings.select().filter_by(call_id=phone.id)).all()
    assert len(found) == booked


async def test_a_call_that_is_meant_for_a_wizard_waits_once(dial, until, monkeypatch):
    monkeypatch.setattr(Phone, "terms", Terms(answer=Answerer.WIZARD))
    monkeypatch.setattr(booth, "AWAITING_SECONDS", 0.5)
    phone = await dial(voice=BLIP)
    assert phone.booth.summary()["waiting"]
    for number, text in enumerate([PLAIN, "the cheapest"], start=1):
        phone.send(Typed(text))
        await until(lambda: phone.answers(number))  # noqa: B023
        monkeypatch.setattr(booth, "AWAITING_SECONDS", 600)
    await phone.put_down()
    assert phone.stored()[1]["timings"]["delay"] >= 500


async def test_the_ghost_notes_the_request_and_hands_over(dial, services):
    agent = Agent(replace(services.agent.settings, answer=Answerer.GHOST, transfer_to="sip:desk@127.0.0.1"))
    phone = await dial(agent=agent, voice=BLIP, options={"transfers": True})
    phone.send(Typed(PLAIN))
    assert await phone.call is Ending.TRANSFERRED
    agent.close()
    _, turn = phone.stored()
    assert (turn["transcript"], turn["act"], turn["wizard"]["mode"]) == (PLAIN, "transfer", "ghost")
    assert turn["intents"] == ["request(flight)"]
