"""A wizard in a call, on a line held in memory. The callers' speech is synthetic."""

from dataclasses import replace

import pytest

from callframe.agent import Agent
from callframe.call.line import EndReason, TextInput
from callframe.call.options import CallOptions
from callframe.call.screen import Activity, PartialResult
from callframe.call.turn_taking import wizard_hold
from callframe.call.wizard import session
from callframe.call.wizard.session import Wizard, WizardCommand, WizardMode
from callframe.db.store import tables
from callframe.settings import Answerer
from tests.phone import BLIP, RATE, Phone, hearing, route

SLANG = "got any birds headed out west"
PLAIN = "flights from boston to denver tomorrow morning"


class Console(list):
    """What the wizard is sent."""

    async def enter(self, phone, mode):
        self.wizard_session = phone.wizard_session
        await self.wizard_session.enter(Wizard("first", self.append, mode))
        return self

    def held(self):
        turns = [message for message in self if isinstance(message, dict) and message["type"] == "turn"]
        return turns[-1] if turns[-1]["held"] else None

    def returned(self):
        return [message for message in self if isinstance(message, dict) and message["type"] == "returned"]

    async def command(self, kind, text="", news=None):
        await self.wizard_session.command(WizardCommand(kind, "first", text, news))


@pytest.fixture
def attended(dial, until, monkeypatch):
    monkeypatch.setattr(wizard_hold, "STEPPING_IN_SECONDS", 600)

    async def start(mode, *typed, **parts):
        phone = await dial(voice=BLIP, **parts)
        for number, text in enumerate(typed, start=1):
            phone.send(TextInput(text))
            await until(lambda: phone.answers(number))  # noqa: B023
        return phone, await Console().enter(phone, mode)

    return start


async def test_a_paraphrase_is_answered_and_the_callers_own_words_are_kept(attended, speech, until):
    phone, console = await attended(WizardMode.PARAPHRASE)
    phone.say(said := speech("Flights from Dallas to Atlanta.", RATE))
    await until(console.held)
    assert not phone.answers(1)
    await console.command("paraphrase", PLAIN)
    await until(lambda: phone.answers(1))
    await phone.put_down()
    _, turn = phone.stored()
    assert (turn["transcript"], route(turn["slots"])) == (
        "flights from dallas to atlanta",
        ("BOSTON", "DENVER"),
    )
    assert {"name": "first", "mode": "paraphrase", "paraphrase": PLAIN}.items() <= turn["wizard"].items()
    assert "Dallas" in turn["wizard"]["system_reply"]
    heard = sum(len(message) for message in console if isinstance(message, bytes)) / 2 / session.RATE
    assert heard == pytest.approx(len(said) / RATE, abs=0.1)


async def test_a_paraphrase_that_fails_goes_back_to_the_wizard(attended, until):
    phone, console = await attended(WizardMode.PARAPHRASE)
    phone.send(TextInput(SLANG))
    await until(console.held)
    await console.command("paraphrase", "zebra quantum")
    await until(console.returned)
    assert not phone.answers(1)
    await console.command("paraphrase", PLAIN)
    (turn,) = await until(lambda: phone.answers(1))
    assert (turn.act, turn.transcript, turn.wizard["paraphrase"]) == ("answer", SLANG, PLAIN)


@pytest.mark.parametrize("paraphrase", ["zebra quantum", "flights to denver with a zebra quantum"])
async def test_the_suggestion_outlasts_a_paraphrase_that_fails(attended, until, paraphrase):
    phone, console = await attended(WizardMode.PARAPHRASE)
    phone.send(TextInput(PLAIN))
    suggested = (await until(console.held))["reply"]
    await console.command("paraphrase", paraphrase)
    (returned,) = await until(console.returned)
    assert (returned["why"], returned["text"], console.held()["reply"]) == ("unusable", paraphrase, suggested)
    await console.command("suggestion")
    (turn,) = await until(lambda: phone.answers(1))
    assert (turn.shown, turn.wizard["mode"], "paraphrase" in turn.wizard) == (suggested, "suggestion", False)


async def test_out_of_turn_too_the_caller_hears_nothing_of_a_paraphrase_that_fails(attended, until):
    phone, console = await attended(WizardMode.PARAPHRASE, PLAIN)
    await console.command("paraphrase", "zebra quantum")
    await until(console.returned)
    await phone.put_down()
    assert [turn["act"] for turn in phone.stored()] == ["greet", "answer"]


@pytest.mark.parametrize(
    ("kind", "words"),
    [("reply", "One moment, please."), ("reply", "hold on a second"), ("aside", "I am looking that up.")],
)
async def test_a_question_goes_on_waiting_through_an_aside(attended, until, kind, words):
    phone, console = await attended(WizardMode.REPLY)
    phone.send(TextInput(PLAIN))
    suggested = (await until(console.held))["reply"]
    since = len(phone.events)
    await console.command(kind, words)
    await until(lambda: phone.answers(1) and phone.events[-1] == Activity.WAITING)
    assert any(hasattr(event, "samples") for event in phone.events[since:])
    assert console.held()["reply"] == suggested
    await console.command("suggestion")
    aside, answer = await until(lambda: phone.answers(1)[1:] and phone.answers(1))
    assert (aside.shown, aside.table, answer.shown) == (words, [], suggested)
    await phone.put_down()
    _, turn = phone.stored()
    assert (turn["transcript"], turn["act"], turn["wizard"]["aside"]) == (PLAIN, "answer", words)


async def test_the_system_s_own_question_outlasts_an_aside(attended, until):
    phone, console = await attended(WizardMode.WATCH, "book the first flight from boston to denver on friday")
    await console.command("reply", "One moment, please.")
    await until(lambda: phone.answers(2))
    phone.send(TextInput("Okafor"))
    await until(lambda: phone.answers(3))
    assert phone.answers(3)[0].act == "confirm" and "Okafor" in phone.answers(3)[0].reply


@pytest.mark.parametrize("words", ["Nothing flies there.", "Sorry for the wait, nothing flies there."])
async def test_a_wizard_s_reply_brings_nothing_of_the_system_s(attended, until, words):
    phone, console = await attended(WizardMode.REPLY)
    phone.send(TextInput(PLAIN))
    assert (await until(console.held))["table"]
    await console.command("reply", words)
    (turn,) = await until(lambda: phone.answers(1))
    assert (turn.act, turn.shown, turn.table, turn.picks) == ("wizard", words, [], [])
    assert (turn.table_length, turn.rows, turn.sql) == (0, None, None)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("They cost $189, $342, $415, $508 or $1,290.", None),
        ("Take 1168, 1427 or 2210, at 6:25, 9:40 and 11:15 on 2027-03-05.", None),
        ("Fares: 229, 315, 480, 612, 704", None),
        ("Ring 412-555-0100 and give them code 289965.", None),
        ("Was that 4111 1111 1111 1111, code 737?", "Was that ****, code ****?"),
        ("Was that 4111-1111-1111-1112?", "Was that ****?"),
        ("Was that 378282246310005 for $229?", "Was that **** for $****?"),
        ("It is 5555, 5555, 5555, 4444.", "It is ****."),
        ("It is 4 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1.", "It is ****."),
        ("it is four" + " one" * 15, "it is ****"),
    ],
)
async def test_a_wizard_s_numbers_are_masked_only_beside_a_card(attended, until, typed, said):
    phone, console = await attended(WizardMode.REPLY)
    await console.command("reply", typed)
    await until(lambda: phone.answers(1))
    await phone.put_down()
    assert phone.stored()[1]["reply"] == (said or typed)


@pytest.mark.parametrize("kind", ["paraphrase", "reply", "suggestion"])
async def test_what_was_meant_for_an_earlier_turn_goes_back_to_the_wizard(attended, until, kind):
    phone, console = await attended(WizardMode.PARAPHRASE)
    phone.send(TextInput(SLANG))
    began = (await until(console.held))["news"]
    phone.send(TextInput("are you there"))
    await until(lambda: (console.held() or {}).get("number") == 2)
    await console.command(kind, PLAIN, began)
    assert (await until(console.returned))[0]["why"] == "overtaken"
    assert not phone.answers(2)
    await console.command(kind, PLAIN, console.held()["news"])
    await until(lambda: phone.answers(2))


async def test_a_paraphrase_of_what_the_system_has_since_answered_goes_back(attended, until, monkeypatch):
    monkeypatch.setattr(wizard_hold, "DECIDING_SECONDS", 0.2)
    phone, console = await attended(WizardMode.PARAPHRASE)
    phone.send(TextInput(PLAIN))
    await until(lambda: phone.answers(1))
    began = next(message["news"] for message in console if message.get("held"))
    await console.command("paraphrase", PLAIN, began)
    assert (await until(console.returned))[0]["why"] == "overtaken"


async def test_a_cough_leaves_a_typed_turn_waiting_and_words_follow_it(attended, speech, until):
    recogniser = hearing("", "flights to dallas", "flights to dallas")
    phone, console = await attended(WizardMode.PARAPHRASE, recogniser=recogniser)
    phone.send(TextInput(PLAIN))
    await until(console.held)
    phone.say(sound := speech("Yes.", RATE))
    await until(lambda: len(recogniser.waiting) == 2 and phone.events[-1] == Activity.WAITING)
    assert (console.held()["said"], phone.seen(PartialResult)[-1]) == (PLAIN, PartialResult(1, PLAIN))
    phone.say(sound)
    await until(lambda: (console.held() or {}).get("number") == 2)
    await phone.put_down()
    assert [turn["transcript"] for turn in phone.stored()[1:]] == [PLAIN, "flights to dallas"]


async def test_typed_turns_are_shown_at_once_and_the_call_still_waits(dial, until, monkeypatch):
    monkeypatch.setattr(Phone, "options", CallOptions(answer=Answerer.WIZARD, condition="slow"))
    monkeypatch.setattr(wizard_hold, "AWAITING_SECONDS", 600)
    phone = await dial(voice=BLIP)
    for number, text in enumerate([PLAIN, "anyone there"], start=1):
        phone.send(TextInput(text))
        await until(lambda: PartialResult(number, text) in phone.seen(PartialResult))  # noqa: B023
    assert {"waiting": True, "condition": "slow"}.items() <= phone.wizard_session.summary().items()
    assert (await Console().enter(phone, WizardMode.REPLY)).held()["said"] == "anyone there"


@pytest.mark.parametrize("console_is_open", [False, True])
async def test_a_ghost_that_cannot_transfer_waits_only_if_someone_is_at_a_console(
    dial, until, monkeypatch, console_is_open
):
    monkeypatch.setattr(Phone, "options", CallOptions(answer=Answerer.GHOST))
    monkeypatch.setattr(wizard_hold, "AWAITING_SECONDS", 600)
    monkeypatch.setattr(wizard_hold, "LISTING_SECONDS", 0)
    phone = await dial(voice=BLIP)
    if console_is_open:
        await phone.wizard_session.note_listed()
    phone.send(TextInput(PLAIN))
    await until(lambda: phone.wizard_session.summary()["said"])
    assert [turn.act for turn in phone.answers(1)] == ([] if console_is_open else ["answer"])


async def test_a_typed_reply_is_said_and_can_be_repeated(attended, until):
    phone, console = await attended(WizardMode.REPLY)
    phone.send(TextInput(PLAIN))
    await until(console.held)
    await console.command("reply", "Which airline do you like?")
    await until(lambda: phone.answers(1))
    phone.send(TextInput("say that again"))
    assert (await until(console.held))["reply"] == "Which airline do you like?"
    await console.command("suggestion")
    (turn,) = await until(lambda: phone.answers(2))
    assert (turn.wizard["mode"], route(turn.state)) == ("suggestion", ("BOSTON", "DENVER"))


async def test_a_watching_wizard_is_waited_for_only_when_the_system_is_unsure(attended, until):
    phone, console = await attended(WizardMode.WATCH)
    phone.send(TextInput(PLAIN))
    (sure,) = await until(lambda: phone.answers(1))
    phone.send(TextInput("zebra quantum"))
    assert (await until(console.held))["act"] == "reject"
    assert sure.wizard is None and not phone.answers(2)


@pytest.mark.parametrize("how", ["leaves", "dozes", "only watches"])
async def test_the_system_carries_on_without_the_wizard(attended, until, monkeypatch, how):
    monkeypatch.setattr(wizard_hold, "DECIDING_SECONDS", 0.3 if how == "dozes" else 600)
    phone, console = await attended(WizardMode.REPLY)
    phone.send(TextInput(PLAIN))
    await until(lambda: any(isinstance(message, dict) and message.get("held") for message in console))
    if how == "leaves":
        await console.wizard_session.leave()
    elif how == "only watches":
        await console.wizard_session.set_mode(WizardMode.WATCH)
    (turn,) = await until(lambda: phone.answers(1))
    assert (turn.act, turn.wizard) == ("answer", None)


async def test_a_reply_that_was_never_said_is_not_stored_as_said(attended, until):
    phone, console = await attended(WizardMode.REPLY)
    phone.send(TextInput(PLAIN))
    await until(console.held)
    phone.send(TextInput("hello"))
    await until(lambda: (console.held() or {}).get("number") == 2)
    await phone.put_down()
    assert [(turn["act"], turn["reply"], turn["state"]) for turn in phone.stored()[1:]] == [
        ("unanswered", "", {})
    ] * 2


@pytest.mark.parametrize(("order", "booked"), [("suggestion", True), ("reply", False), ("hang up", False)])
async def test_a_held_yes_books_only_if_it_is_let_through(attended, services, until, order, booked):
    steps = [PLAIN, "book the first one", "smith", "one", "economy"]
    phone, console = await attended(WizardMode.WATCH)
    for number, text in enumerate(steps, start=1):
        phone.send(TextInput(text))
        (turn,) = await until(lambda: phone.answers(number))  # noqa: B023
        if turn.act == "confirm":
            break
    await console.wizard_session.set_mode(WizardMode.REPLY)
    phone.send(TextInput("yes"))
    await until(console.held)
    if order != "hang up":
        await console.command(order, "Let me see.")
        await until(lambda: phone.answers(number + 1))
    await phone.put_down()
    with services.store.transaction("read") as connection:
        found = connection.execute(tables.bookings.select().filter_by(call_id=phone.id)).all()
    assert len(found) == booked


async def test_a_call_that_is_meant_for_a_wizard_waits_once(dial, until, monkeypatch):
    monkeypatch.setattr(Phone, "options", CallOptions(answer=Answerer.WIZARD))
    monkeypatch.setattr(wizard_hold, "AWAITING_SECONDS", 0.5)
    phone = await dial(voice=BLIP)
    assert phone.wizard_session.summary()["waiting"]
    for number, text in enumerate([PLAIN, "the cheapest"], start=1):
        phone.send(TextInput(text))
        await until(lambda: phone.answers(number))  # noqa: B023
        monkeypatch.setattr(wizard_hold, "AWAITING_SECONDS", 600)
    await phone.put_down()
    assert phone.stored()[1]["timings"]["delay"] >= 500


async def test_the_ghost_notes_the_request_and_hands_over(dial, services):
    agent = Agent(replace(services.agent.settings, answer=Answerer.GHOST, transfer_to="sip:desk@127.0.0.1"))
    phone = await dial(agent=agent, voice=BLIP, options={"transfers": True})
    phone.send(TextInput(PLAIN))
    assert await phone.call is EndReason.TRANSFERRED
    agent.close()
    _, turn = phone.stored()
    assert (turn["transcript"], turn["act"], turn["wizard"]["mode"]) == (PLAIN, "transfer", "ghost")
    assert turn["intents"] == ["request(flight)"]
