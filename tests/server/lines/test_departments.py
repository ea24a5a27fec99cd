"""A line with departments: typed, and then over SIP and Twilio on loopback."""

from contextlib import closing
from dataclasses import replace
from datetime import datetime
from functools import partial

import pytest
from callers import dial
from callers.sip import header

from callframe.agent import Agent
from callframe.call.limits import Limits
from callframe.call.wizard.turns import ghosted
from callframe.db.store.bookings.listing import BookingSearch, Listing
from callframe.db.store.bookings.service import BookingService
from callframe.db.store.core import Store
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis
from callframe.server.call_manager import CallManager
from callframe.settings import Settings
from callframe.slu.departments import DepartmentSpotter
from tests.server.lines.test_sip import requests
from tests.server.lines.test_twilio import parameters, twiml

LINE = """
tables: {staff: staff.csv}
transfer:
  billing: {to: "sip:billing@127.0.0.1:5999", hours: Mon-Fri 9am-5pm, also: [accounts]}
  front_desk: {to: "sip:desk@127.0.0.1:5999", also: reception}
  pharmacy: "+1 555 0123"
"""
STAFF = "Name,Team,Floor\nAnn Rao,Pharmacy,1\nBo Kim,Surgery,2\nCy Lund,Pharmacy,1\nDi Moss,Surgery,3\n"
MONDAY, SUNDAY = datetime(2027, 3, 1, 11), datetime(2027, 2, 28, 11)


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    root = tmp_path_factory.mktemp("clinic")
    (root / "line.yaml").write_text(LINE)
    (root / "staff.csv").write_text(STAFF)
    with closing(Agent(Settings(domain=str(root)))) as agent:
        yield agent


def say(agent, *texts, now=MONDAY, context=None, run=None):
    context = context or Context()
    for text in texts:
        keyed = len(text) == 1
        step = agent.press(context, text, now) if keyed else agent.respond(context, [Hypothesis(text)], now)
        context, turn = agent.settle(step, run, now)
    return context, turn


@pytest.mark.parametrize(
    ("said", "department"),
    [
        (["Could I speak to someone in billing about my invoice?"], "billing"),
        (["accounts, please"], "billing"),
        (["connect me to the front desk"], "front desk"),
        (["put me through to the pharmacy"], "pharmacy"),
        (["I'd like a real person", "um, it's for the pharmacy"], "pharmacy"),
        (["agent", "not billing, reception"], "front desk"),
        (["agent", "the zoo", "billing or reception", "reception"], "front desk"),
        (["agent", "I don't mind"], "billing"),
        (["0", "2"], "front desk"),
        (["3"], "pharmacy"),
        (["agent", "the second one, please"], "front desk"),
        (["hi, is anyone in billing available?"], "billing"),
        (["is there a pharmacy"], None),
        (["agent"], None),
        (["agent", "can I speak to someone in radiology"], None),
        (["agent", "are there any staff in surgery"], None),
        (["agent", "yes"], None),
        (["agent", "9"], None),
        (["agent", "never mind", "anyone"], None),
        (["when does reception open"], None),
        (["I don't want to speak to billing"], None),
        (["pharmacy"], None),  # a team of the table
    ],
)
def test_who_is_asked_for(agent, said, department):
    _, turn = say(agent, *said)
    assert (turn.department if turn.transfers else None) == department, turn.reply


def test_the_recognisers_doubt_between_two_chooses_neither(agent):
    heard = [
        Hypothesis("billing", posterior=0.4),
        Hypothesis("reception", posterior=0.35),
        Hypothesis("building", posterior=0.25),
    ]
    spot = partial(DepartmentSpotter(agent.departments, agent.lexicon).spot, asked=False, alone=True)
    assert spot(heard).name is None
    assert spot([*heard, Hypothesis("accounts", posterior=0.3)]).name == "billing"
    assert spot([*heard, Hypothesis("filling", posterior=0.9)]) is None


def test_a_caller_who_cannot_choose_gets_the_first_that_is_in(agent):
    assert say(agent, "agent", *["the zoo"] * 5, now=SUNDAY)[1].department == "front desk"
    assert ghosted(agent, say(agent, "hello"), Context())[1].transfers


def test_out_of_hours_a_message_is_taken_for_the_department(agent, tmp_path):
    context, turn = say(agent, "billing please", now=SUNDAY)
    assert "no one from billing is in just now. You can reach someone tomorrow from 9" in turn.reply
    assert [say(agent, no, context=context)[0].topic.task for no in ("no", "no thanks")] == [None, None]
    assert say(agent, "reception", context=context)[1].department == "front desk"
    with closing(Store(str(tmp_path / "calls.sqlite"))) as store:
        run = partial(BookingService(store, settings=agent.settings).run, "call")
        say(
            agent,
            "Ann Lee",
            "020 7946 0958",
            "I was charged twice for one visit",
            "yes",
            context=context,
            run=run,
        )
        (left,) = Listing(store, agent.settings.domain).find(BookingSearch())
    assert (left.kind, left.fields["department"]) == ("message", "billing")
    assert left.fields["text"] == "I was charged twice for one visit"


def test_a_line_that_cannot_transfer_takes_a_message(agent):
    _, turn = say(agent, "reception", context=Context(can_transfer=False))
    assert turn.reply.startswith("Sorry, I can't put you through to front desk on this line. I can take a")


def test_the_option_is_for_a_caller_who_names_none(agent):
    with closing(Agent(replace(agent.settings, transfer_to="sip:all@127.0.0.1"))) as other:
        turns = [say(other, text)[1] for text in ("agent", "billing")]
    assert [(turn.transfers, turn.department) for turn in turns] == [(True, ""), (True, "billing")]


@pytest.mark.usefixtures("namespace")
async def test_over_sip_one_that_is_busy_leaves_the_others(agent, services, open_line, until):
    call_manager = CallManager(replace(services, agent=agent), Limits())
    async with dial("sip", await open_line("sip", call_manager)) as caller:
        (call,) = await until(lambda: list(call_manager.calls))
        await caller.next_sound()
        for keys, target, status in (
            ("2", "sip:desk@127.0.0.1:5999", "486 Busy"),
            ("03", "tel:+15550123", "200 OK"),
        ):
            caller.requests.clear()
            for key in keys:
                count = len(services.store.turns(call.id))
                await caller.press(key)
                await until(lambda count=count: services.store.turns(call.id)[count:])
            (refer,) = await caller.until(lambda: requests(caller, "REFER"))
            assert header(refer, "Refer-To").strip("<>") == target
            await caller.report_transfer(status)
            told = await until(lambda: services.store.turns(call.id)[2:])
        assert await call.ended() == "transferred"
    assert told[0].record["reply"].startswith("Sorry, I couldn't put you through to front desk. I can take")


async def test_twilio_dials_the_department_and_comes_back_with_it(agent, services, open_line):
    url = await open_line("twilio", CallManager(replace(services, agent=agent), Limits()))
    async with dial("twilio", url) as caller:
        await caller.next_sound()
        await caller.press("3")
        await caller.until(caller.ended.is_set)
    assert caller.afterwards.find("Dial/Number").text == "+15550123"
    back = await twiml(url, "/dialled", CallSid=caller._call, DialCallStatus="busy")
    assert parameters(back)["unreached"] == "pharmacy"
