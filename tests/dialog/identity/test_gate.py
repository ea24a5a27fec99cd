"""Calls to a line that identifies its callers. What they say is model-written."""

import copy
import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date

import numpy as np
import pytest

from callframe.api import Service
from callframe.call.screen import Activity
from callframe.db.caller_records import judge_records
from callframe.db.store.bookings import identity_limits
from callframe.db.store.calls.recordings import CALLER, Recordings
from callframe.dialog.context.identification import Identification
from callframe.dialog.identity.interview import Interview
from callframe.errors import DomainError, StoreError
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.slu.identity.records import FactSpec, IdentitySpec, read_identity
from callframe.slu.identity.words import AnswerReader
from callframe.tables.deriving.derived import open_folder
from callframe.tables.deriving.findings import read_findings
from tests.phone import BLIP, RATE, hearing

NADIA = ("LS6 2QT", "Nadia Okafor", "7 March 1984")
TOM = ("M14 5RA", "Tom Reed", "23 November 1959")
NOBODY = ("YO1 7HH", "Peter Quill", "2 May 1970")


@pytest.fixture(scope="module")
def opened(shop_folder):
    with Service(Settings(domain=str(shop_folder), today=date(2024, 12, 5))) as service:
        yield service.agent


@pytest.fixture
def shop(opened, tmp_path, monkeypatch):
    """With a store of its own."""
    monkeypatch.setattr("callframe.api.Agent", lambda _: opened)
    service = Service(Settings(domain=opened.settings.domain, store=str(tmp_path / "calls.sqlite")))
    yield service
    service.store.close()


def call(shop, *said, first="hello"):
    conversation = shop.conversation()
    turns = [conversation.say(first)]
    return turns + [
        conversation.press(one[:-1]) if one.endswith("#") else conversation.say(one) for one in said
    ]


def caller(turns):
    return turns[-1].state.get("caller")


def test_the_question_that_waited_is_answered(shop):
    turns = call(shop, *NADIA, first="what was in my last order")
    assert [turn.state.get("expected") for turn in turns] == ["postcode", "name", "date of birth", None]
    assert [turn.rows for turn in turns[:-1]] == [None] * 3
    assert caller(turns) == "C1"
    assert [row["product"] for row in turns[-1].rows] == ["Black Tea", "Strainer"]


def test_facts_can_be_keyed_spelled_and_put_right(shop):
    assert caller(call(shop, "576278#", "n a d i a o k a f o r", "07031984#")) == "C1"
    assert caller(call(shop, "LS6", *NADIA[1:], "lima sierra six two quebec tango")) == "C1"


def test_a_failure_is_the_same_whichever_fact_was_wrong(shop):
    def replies(facts):
        turns = call(shop, *facts * 3)
        assert caller(turns) is None
        assert "couldn't confirm" in turns[-1].reply
        return [(turn.act, turn.reply, turn.state, turn.rules) for turn in turns]

    for wrong in range(3):
        for other in (TOM, NOBODY):
            assert replies((*NADIA[:wrong], other[wrong], *NADIA[wrong + 1 :])) == replies(NOBODY)


def test_leaving_gives_no_more_tries(shop):
    again = ("never mind", "where is my order")
    assert "couldn't confirm" in call(shop, *NOBODY, *again, *NOBODY, *again, *NOBODY)[-1].reply
    assert caller(call(shop, *NOBODY * 3, *again, *NADIA)) is None


@pytest.mark.parametrize("aside", ["why do you need that", "help", "say that again", "hold on", "*#"])
def test_an_aside_costs_no_try(shop, aside):
    assert caller(call(shop, NADIA[0], *[aside] * 3, *NADIA[1:])) == "C1"


def test_nothing_else_changes_who_the_caller_is(shop):
    turns = call(shop, *NADIA, "start over", "go back", "identify me", *TOM, "list my orders")
    assert [row["order id"] for row in turns[-1].rows] == ["5001", "5003"]


def test_anothers_order_is_as_one_that_nobody_has(shop):
    for question in ("where is order %s", "what is in order %s", "how much was order %s"):
        toms, nobodys = (call(shop, *NADIA, question % number)[-1] for number in (5002, 7777))
        assert toms.shown.replace("5002", "7777") == nobodys.shown
        assert not toms.rows


def test_an_order_that_has_not_gone_gets_no_yes(shop):
    reply = call(shop, "BS8 1TH", "Grace Patel", "30 June 1991", first="has my order shipped")[-1].reply
    assert "no record yet that it has been sent" in reply
    assert "Yes" not in reply


@pytest.mark.parametrize(
    ("questions", "told"),
    [
        (["when did my last order ship"], "Your latest is order 5003."),
        (["I haven't received my parcel"], "Your latest is order 5003."),
        (["where is my order from October"], "Order 5001 was placed on October 2nd"),
        (["where is my order", "and the one before that"], "Order 5001 was placed"),
        (["where is order 5001", "who delivered it"], "order 5001 is Swift Post"),
        (["how many orders did Zorblax send", "status of order 5001"], "Order 5001 was placed"),
        (["what was in order 5001"], "Green Tea, quantity 2"),
        (["what was in order 5002"], "no orders of yours numbered 5002"),
        (["where is order 5002", "has it shipped"], "no orders of yours numbered 5002"),
        (["my orders from 2024"], "two orders of yours placed in 2024"),
        (["how much have I spent"], "£24.25 altogether"),
        (["any open orders"], "no orders of yours with no"),
        (["did order 5001 go out on time"], "Order 5001 was placed"),
        (["which courier delivered my first order"], "order 5001 is Swift Post"),
        (["what is the biggest order anybody has placed"], "only go into your own records"),
        (["what is my name"], "never read out"),
        (["which customers have a balance over 5"], "only go into your own records"),
    ],
)
def test_questions_about_ones_own_orders(shop, questions, told):
    reply = call(shop, *NADIA, *questions)[-1].shown
    assert told in reply
    assert not reply.startswith("Yes")


def test_guessing_over_many_calls_locks_that_record_alone_and_silently(shop):
    guessed = [
        call(shop, *(fact for _ in range(3) for fact in (*NADIA[:2], f"{day} May 1984"))) for day in (1, 2, 3)
    ]
    locked = call(shop, *NADIA * 3)
    assert [turn.reply for turn in locked] == [turn.reply for turn in guessed[0]]
    assert caller(locked) is None
    assert caller(call(shop, *TOM)) == "C2"


def test_nobody_is_admitted_while_tries_cannot_be_counted(shop, monkeypatch):
    def fail(*_):
        raise StoreError("down")

    conversation = shop.conversation()
    conversation.greet()
    with monkeypatch.context() as patch:
        patch.setattr(identity_limits, "limited", fail)
        turn = [conversation.say(fact) for fact in NADIA][-1]
    assert "caller" not in turn.state
    assert conversation.say("where is my order").state["caller"] == "C1"


def test_the_facts_are_nowhere_in_the_store(shop, caplog):
    caplog.set_level("DEBUG", "callframe")
    first = "this is Nadia Okafor, my postcode is LS6 2QT, where is my order"
    after = ("my date of birth is 7 March 1984", "what is my postcode", "tell me about my account", "LS6 2QT")
    turns = call(shop, "LS6", *NADIA[1:], "576278#", *after, first=first)
    assert caller(turns) == "C1"
    with closing(sqlite3.connect(shop.settings.store)) as store:
        rows = [line for line in store.iterdump() if line.startswith("INSERT")]
    assert any("Van Line" in row for row in rows)
    assert not re.findall(
        r"(?i)nadia|okafor|\bls ?6|2 ?qt\b|\b576278\b|\b1984\b|eighty", " ".join([*rows, caplog.text])
    )


def test_no_cell_of_a_private_table_is_in_a_grammar(opened):
    text = " ".join(path.read_text(encoding="utf-8") for path in opened.lexicon.folder.grammars())
    assert not re.findall(r"(?i)nadia|okafor|5003|strainer|van line", text + repr(opened.names.heard))


def edited(shop_folder, tmp_path, identify):
    line = shutil.copytree(shop_folder, tmp_path / "shop") / "line.yaml"
    text = re.sub(
        r"(?m)^identify: .*", f"identify: {{table: customers, {identify}}}", line.read_text(encoding="utf-8")
    )
    line.write_text(text, encoding="utf-8")
    return str(line.parent)


@pytest.mark.parametrize(
    ("identify", "problem"),
    [
        ("by: [name, pin]", "there is no column 'pin'"),
        ("by: [name, postcode], kinds: {postcode: colour}", "there is no kind 'colour'"),
        ("by: [name, postcode], caller_id: postcode", "must name a column of phone numbers"),
        (
            "by: [name, postcode], kinds: {postcode: phone}, caller_id: postcode",
            "anybody can forge a caller ID",
        ),
    ],
)
def test_a_mistake_comes_with_its_line(shop_folder, tmp_path, identify, problem):
    with pytest.raises(DomainError, match=rf"line.yaml:\d+: .*{problem}"):
        open_folder(edited(shop_folder, tmp_path, identify), "en")


def test_a_birth_year_of_two_digits_is_in_the_past(tmp_path):
    (tmp_path / "callers.csv").write_text("Name,ZIP,DOB\nJane Doe,2139,03/27/59\n")
    (tmp_path / "line.yaml").write_text(
        "tables: {callers: {from: callers.csv}}\nidentify: {table: callers, by: [name, zip, dob]}"
    )
    folder = open_folder(str(tmp_path), "en")
    interview = Interview(read_identity(folder), AnswerReader(folder))
    identity = interview.begin(Identification(), (), date.today())
    for said in ("Jane Doe", "02139", "March 27 1959"):
        identity = interview.answered(identity, [Hypothesis(said)], None, date.today())
    assert judge_records(folder, interview.weighings(identity)).record.first_cell == "Jane Doe"
    assert "the first column is a fact" in read_findings(folder).notes[0]


def test_one_fact_is_reported_as_too_few(shop_folder, tmp_path):
    (mistake,) = read_findings(open_folder(edited(shop_folder, tmp_path, "by: [name]"), "en")).mistakes
    assert "One fact can be guessed" in mistake


async def test_on_a_live_call_the_facts_are_left_out_of_the_recording(opened, dial, services, speech, until):
    agent = copy.copy(opened)
    agent.settings = replace(agent.settings, record=True)
    phone = await dial(
        agent=agent, voice=BLIP, recogniser=hearing("nadia okafor", "seventh of march eighty four")
    )
    await until(lambda: phone.events[-1] == Activity.WAITING)
    phone.press("576278#")
    for number in (1, 2):
        await until(lambda number=number: phone.answers(number) and phone.events[-1] == Activity.WAITING)
        phone.say(speech("My card is four one one one", RATE, after=7))
    await until(lambda: any("caller" in turn.state for turn in phone.answers(3)))
    await phone.put_down()
    assert [turn["transcript"] for turn in phone.stored()[1:]] == ["****"] * 3
    assert np.abs(Recordings(services.store).read(phone.id)[0][:, CALLER]).max() < 50


def test_a_caller_id_stands_in_for_the_first_try_at_a_number_and_no_more(opened):
    facts = [FactSpec(column=kind, kind=kind) for kind in ("phone", "name", "date")]
    interview = Interview(
        IdentitySpec(facts=facts, closed=[], caller_id="phone"), AnswerReader(opened.lexicon.folder)
    )
    identity, asked = interview.begin(Identification(number="+441134960123"), (), date.today()), []
    for said in NADIA[1:]:
        asked.append(identity.asking)
        identity = interview.answered(identity, [Hypothesis(said)], None, date.today())
    assert (asked, identity.step) == (["name", "date"], "checking")
    assert interview.weighings(identity)[0].cost("1134960123") == 0
    assert interview.mismatched(identity).asking == "phone"
    assert interview.begin(Identification(number="desk@pbx.example.org"), (), date.today()).asking == "phone"


def test_the_recogniser_is_told_which_kind_of_fact_is_asked_for(shop):
    conversation = shop.conversation()
    asked = conversation.say("where is my order").state["expected"]
    kinds = {fact.column: fact.kind for fact in read_identity(shop.agent.lexicon.folder).facts}
    assert shop.agent.expectation(conversation.context).kind == kinds[asked].replace("number", "digits")
