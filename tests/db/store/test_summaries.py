"""What the dashboard and the search make of real calls, also of those that revision 0007 stored."""

from contextlib import closing
from functools import partial

import pytest
from alembic import command
from sqlalchemy import create_engine

from callframe.check.dialogs import scratch_booking_service
from callframe.db.store import migrations, tables
from callframe.db.store.calls.search import CallSearch, find_calls
from callframe.db.store.calls.statistics import commonest_misunderstood
from callframe.db.store.core import Store, record_of, utc_now
from callframe.db.store.studies.outcomes import TaskOutcomes
from callframe.db.store.summaries import folded, summary_of
from callframe.db.store.tables import outcomes, participants, studies
from callframe.db.store.task_cards import TaskCard
from callframe.db.urls import database_url
from callframe.nbest import Hypothesis

BOOKING = ["book the earliest flight from Dallas to Atlanta on Thursday", "Novak", "yes"]


@pytest.fixture
def hold(flights):
    def records(*texts):
        context, found = flights.greet()[0], []
        for text in texts:
            step = flights.respond(context, [Hypothesis(text)])
            context, turn = flights.settle(step, partial(booking_service.run, str(hash(texts))))
            found.append(record_of(turn))
        return found

    with scratch_booking_service() as booking_service:
        yield records


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Québec,", "QUEBEC"),
        ("What\N{RIGHT SINGLE QUOTATION MARK}s on?!", "whats on"),
        ("St. Paul — 6 a.m.", "st paul 6 am"),
        ("Winston-Salem", "winston salem"),
        ("Straße, Łódź, CŒUR", "strasse lodz coeur"),
        ("Zu\N{COMBINING DIAERESIS}rich", "Zürich"),
    ],
)
def test_words_are_compared_without_case_accents_or_punctuation(one, other):
    assert folded(one) == folded(other) != ""


@pytest.mark.parametrize(
    ("texts", "misunderstood"),
    [
        (["flights from Dallas to Atlanta with a trombone"], True),
        (["flights from Narnia to Atlanta"], True),
        (["purple trombones"], True),
        (["I need a hotel"], True),
        (["flights from Dallas to Atlanta"], False),
        (["let me speak to an agent"], False),
        (["my card is 4111 1111 1111 1111"], False),
        (BOOKING[:2], False),
    ],
)
def test_a_turn_is_misunderstood_if_its_words_were_not_followed(hold, texts, misunderstood):
    assert summary_of(hold(*texts)[-1])["misunderstood"] is misunderstood


@pytest.mark.parametrize(
    ("texts", "served"),
    [
        ([*BOOKING, "thanks"], True),
        ([*BOOKING, "much obliged, you marvel", "goodbye"], True),
        ([*BOOKING, "thanks for booking that"], True),
        ([*BOOKING, "go back", "no"], True),
        ([*BOOKING, "cancel it", "yes", "much obliged, you marvel"], True),
        ([*BOOKING, "flights to Narnia"], False),
        ([*BOOKING, "I need a hotel"], False),
        (["flights from Dallas to Atlanta", "start over", "purple trombones"], False),
        ([*BOOKING[:2], "much obliged, you marvel"], False),
        (["purple trombones"], False),
        (["thanks"], None),
    ],
)
def test_a_call_is_served_if_its_last_request_was(hold, tmp_path, texts, served):
    with closing(Store(str(tmp_path / "calls.sqlite"))) as store:
        call_id = store.start_call(line="sip", domain="flights", language="en")
        for record in hold(*texts):
            store.add_record(call_id, record, utc_now())
        assert store.call(call_id).served is served


def test_an_older_store_is_counted_searched_and_checked_afresh(location, hold, tmp_path):
    calls = {
        "booked": hold(*BOOKING, "Much obliged, you marvel!"),
        "lost": hold("much obliged you marvel", "flights from Montréal to Atlanta with a trombone"),
        "monday": hold("the earliest flight from Dallas to Atlanta on Monday"),
    }
    flight = str(calls["monday"][0]["rows"][0]["flight_id"])
    card = TaskCard(goal="", facts=[], solution=[], intents=["request(flight)"], slots={}, column="flight_id")
    card = card.model_dump() | {"slots": {"date": {"weekday": 5}}, "rows": [flight]}
    (tmp_path / "new").mkdir()
    engine, config, now = create_engine(database_url(location)), migrations._config(), utc_now()
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0007")
        for call_id, records in calls.items():
            call = {"started_at": now, "line": "sip", "domain": "flights", "language": "en", "served": False}
            connection.execute(tables.calls.insert(), call | {"id": call_id, "turn_count": len(records)})
            for number, record in enumerate(records, 1):
                turn = summary_of(record) | {"call_id": call_id, "number": number, "created_at": now}
                del turn["folded"], turn["misunderstood"]
                connection.execute(tables.turn_summaries.insert(), turn)
                kept = {name: turn.get(name, record) for name in tables.turns.c.keys()}  # noqa: SIM118
                connection.execute(tables.turns.insert(), kept)
        study = {"id": "s", "created_at": now, "author": "", "design": {}, "invited": 1, "withdrawn": 0}
        connection.execute(studies.insert(), study | {"cards": [card]})
        person = {"id": "p", "study_id": "s", "number": 1, "token": "t", "cards": [0], "tasks_done": 1}
        connection.execute(participants.insert(), person)
        noted = {"call_id": "monday", "participant_id": "p", "card": 0, "turns": 1, "rejections": 0}
        successes = dict.fromkeys(("achieved", "checked", "reported"), True)
        connection.execute(outcomes.insert(), noted | successes | {"seconds": 1})
    engine.dispose()

    with closing(Store(location)) as store:
        assert [store.call(call_id).served for call_id in calls] == [True, False, True]
        listed = [(folded(words), times) for words, times in commonest_misunderstood(store, now, 5)]
        assert listed == [("much obliged you marvel", 2), (folded(calls["lost"][1]["transcript"]), 1)]
        assert [found.call.id for found in find_calls(store, CallSearch("montreal,"), 0, 5)[0]] == ["lost"]
        (outcome,) = TaskOutcomes(store).of_study("s")
        assert (outcome.achieved, outcome.checked, outcome.reported) == (False, False, True)
