import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.dialog.interpreter import MAX_WORDS
from callframe.errors import CallframeError
from callframe.nbest import Hypothesis, with_posteriors
from callframe.settings import Settings
from callframe.tables.embedded import embedded_database

PIECES = [
    *(
        "flights",
        "fares",
        "airlines",
        "from Boston",
        "to Denver",
        "Dallas",
        "tomorrow",
        "Friday",
        "February 30th",
    ),
    *(
        "morning",
        "after 5",
        "not",
        "and",
        "or",
        "nonstop",
        "cheapest",
        "Delta",
        "first class",
        "how many",
        "any",
    ),
    *(
        "the second one",
        "it",
        "later",
        "earlier",
        "more",
        "yes",
        "no",
        "go back",
        "book it",
        "cancel",
        "returning",
    ),
    *(
        "two people",
        "Smith",
        "s m i t h",
        "123456",
        "the name",
        "taxi",
        "what does",
        "mean",
        "QX",
        "757",
        "meals",
    ),
    *(
        "under 200 dollars",
        "round trip",
        "next flight",
        "airports",
        "where",
        "stop",
        "[unk]",
        "doesn't matter",
    ),
]
TURNS = st.lists(
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map(" ".join), min_size=1, max_size=8
)


@settings(suppress_health_check=[HealthCheck.too_slow])
@given(TURNS)
def test_any_conversation_gets_clean_replies(flights, texts):
    context = Context()
    for text in texts:
        context, turn = flights.respond(context, [Hypothesis(text)])
        assert turn.reply[0].isupper() or turn.reply[0].isdigit()
        assert turn.reply.endswith((".", "?"))
        assert "None" not in turn.reply
        assert "no_database" not in turn.rules
        assert 0 <= turn.confidence <= 1
        json.dumps(turn.to_json())


@given(st.text())
def test_any_text_gets_a_reply(flights, text):
    assert flights.respond(Context(), [Hypothesis(text)])[1].reply


@pytest.mark.parametrize("text", ["", "colorless green ideas", "'; DROP TABLE calls; --", "{{ 7 * 7 }}"])
def test_nonsense_is_rejected_and_runs_no_query(ask, text):
    turn = ask(text)
    assert (turn.act, turn.sql, turn.rows) == ("reject", None, None)


def test_a_callers_words_reach_the_database_only_as_parameters(ask):
    turn = ask("flights from Boston to robert'); drop table flight")
    assert turn.act in ("reject", "confirm")
    assert "drop" not in (turn.sql or "").lower()


def test_a_ramble_is_read_back_and_one_past_the_limit_is_refused(ask):
    ramble = "well you know my cousin keeps bees in the yard " * 50
    assert ask(ramble + "flights from Boston to Denver").act in ("confirm", "reject")
    assert ask("word " * (MAX_WORDS + 1)).rules == ["too_long"]


def test_keeping_the_old_context_takes_a_turn_back(flights):
    context, _ = flights.respond(Context(), [Hypothesis("flights from Boston")])
    flights.respond(context, [Hypothesis("to Dallas on Friday")])
    state = flights.respond(context, [Hypothesis("to Denver")])[1].state
    assert (state["destination"], "date" in state) == ("DENVER", False)


@pytest.mark.parametrize(
    "card",
    [
        "4111 1111 1111 1111",
        "4111-1111-1111-1111",
        "378282246310005",
        "four one one one to two to three five five five five six six six six",
        "forty one eleven twenty two thirty three forty four fifty five sixty six seventy seven",
    ],
)
def test_a_card_number_is_nowhere_in_the_record(flights, card):
    heard = with_posteriors([Hypothesis(f"my card is {card}", 0), Hypothesis(f"my cart is {card}", -1)])
    _, turn = flights.respond(Context(), heard)
    record = json.dumps(turn.to_json() | {"timings": None, "reply": None})
    assert turn.rules == ["card"]
    assert "****" in turn.transcript
    assert not any(part in record for part in card.replace("-", " ").split() if part != "to")


def test_a_question_full_of_numbers_is_no_card(ask):
    turn = ask("United flight 1168 from Boston on March 23rd 2027 between 6:15 and 10:45 am")
    assert turn.slots["flight_number"] == 1168


def test_the_operators_notice_comes_before_the_greeting(private_environment):
    agent = Agent(Settings(greeting="This is {{ Acme }} Air.", notice="All flights from Denver are delayed."))
    assert agent.greet()[1].reply == "All flights from Denver are delayed. This is {{ Acme }} Air."


def test_today_follows_the_airports_time_zone_and_else_the_lines(ask, private_environment):
    east, west = (Agent(Settings(timezone=zone)) for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"))
    assert (east.today() - west.today()).days in (1, 2)  # their clocks are 25 hours apart
    night = datetime(2027, 3, 2, 6, tzinfo=UTC)  # the 2nd in Boston, and still the 1st in Denver

    def days(text):
        return [ask(text, agent=agent, today=night).slots["date"]["date"] for agent in (east, west)]

    assert days("flights to Miami today") == ["2027-03-02", "2027-03-01"]
    assert days("Boston to Miami today") == ["2027-03-02"] * 2
    assert days("Denver to Miami today") == ["2027-03-01"] * 2


def test_a_person_is_offered_only_in_their_hours(ask, private_environment):
    agent = Agent(Settings(agent_hours="Mon-Fri 09:00-17:00"))
    monday, friday_night = datetime(2027, 3, 1, 10), datetime(2027, 3, 5, 20)
    assert ask("an agent please", agent=agent, today=monday).transfers
    assert ask(*["blah"] * 5, agent=agent, today=monday).rules == ["hand_over"]
    closed = ask("an agent please", agent=agent, today=friday_night)
    assert not closed.transfers
    assert "on Monday from 9 AM" in closed.reply
    context, _ = agent.greet(can_transfer=False)
    assert not agent.respond(context, [Hypothesis("operator")], monday)[1].transfers


def test_a_database_that_fails_in_mid_call_loses_nothing(flights, tmp_path):
    path = shutil.copy(embedded_database(flights.lexicon.folder), tmp_path / "timetable.sqlite")
    agent = Agent(Settings(db=str(path)))
    context, _ = agent.respond(Context(), [Hypothesis("flights from Boston")])
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("ALTER TABLE flight RENAME TO away")
        context, failed = agent.respond(context, [Hypothesis("to Denver")])
        connection.execute("ALTER TABLE away RENAME TO flight")
    assert (failed.rules, failed.rows) == (["no_database"], None)
    assert "14 flights from Boston to Denver" in agent.respond(context, [Hypothesis("to Denver")])[1].reply


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"domain": "trains"}, "no domain 'trains'"),
        ({"language": "xx"}, "no language 'xx'"),
        ({"timezone": "Mars/Olympus"}, "no time zone"),
        ({"agent_hours": "weekdays"}, "cannot read the hours"),
        ({"db": "nowhere.sqlite"}, "no database at"),
    ],
)
def test_a_wrong_setting_is_named(wrong, cause):
    with pytest.raises(CallframeError, match=cause):
        Agent(Settings(**wrong))
