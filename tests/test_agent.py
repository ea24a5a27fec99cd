import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.errors import CallframeError
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.tables.embedded import embedded_database

PIECES = re.split(
    r",\s",
    """\
flights, fares, airlines, from Boston, to Denver, Dallas, tomorrow, Friday, February 30th, morning,
after 5, not, and, or, nonstop, cheapest, Delta, first class, how many, any, the second one, it, later,
earlier, more, yes, no, go back, book it, cancel, returning, two people, Smith, s m i t h, 123456,
the name, taxi, what does, mean, QX, 757, meals, under 200 dollars, round trip, next flight, airports,
where, stop, [unk], doesn't matter""",
)
TURNS = st.lists(
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map(" ".join), min_size=1, max_size=8
)


@settings(max_examples=25, suppress_health_check=[HealthCheck.too_slow])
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


def test_keeping_the_old_context_takes_a_turn_back(flights):
    context, _ = flights.respond(Context(), [Hypothesis("flights from Boston")])
    flights.respond(context, [Hypothesis("to Dallas on Friday")])
    state = flights.respond(context, [Hypothesis("to Denver")])[1].state
    assert (state["destination"], "date" in state) == ("DENVER", False)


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


def test_a_call_with_no_screen_words_its_table_only_if_it_is_read(flights, ask, monkeypatch):
    question = "flights from boston to denver"
    table, word, worded = ask(question).table, flights.wording.table, []
    monkeypatch.setattr(flights.wording, "table", lambda *given: worded.append(True) or word(*given))
    turn = ask(question, agent=flights.without_screen())
    assert (turn.to_json()["table"], worded) == ([], [])
    assert list(turn.table) == table != []
