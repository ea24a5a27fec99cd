import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest

from callframe.agent import Agent
from callframe.db.store.core import record_of
from callframe.db.store.task_cards import TaskCard, check_call
from callframe.dialog.context.state import Context
from callframe.domain.folder import COMMON, find_folder
from callframe.errors import CallframeError
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.studio.studies.cards import make_cards
from callframe.studio.studies.texts import texts_of
from callframe.tables.embedded import embedded_database

MONTHS_LATER = date(2027, 6, 16)


def records(agent, *texts, today=None):
    context, found = Context(), []
    for text in texts:
        context, turn = agent.respond(context, [Hypothesis(text)], today)
        found.append(record_of(turn))
    return found


def request_for(card, **changed):
    requests = {"suit": "flights", "costs": "fares", "with": "airlines", "town": "ground transportation"}
    markers = {"From": "from", "To": "to", "By way of": "via", "Day": "on", "Take-off": "leaving"}
    markers |= {"Landing": "arriving", "Carrier": "on", "On board": "with", "City": "in", "Airport": "at"}
    facts = (f"{markers.get(label, '')} {changed.get(label, value)}" for label, value in card.facts)
    return " ".join([requests[card.goal.split()[-1][:-1]], *facts])


@pytest.fixture(scope="module")
def cards(flights):
    return make_cards(flights, 12, 0)


def test_cards_are_varied_and_show_facts_rather_than_the_sentence(cards):
    assert len({tuple(card.facts) for card in cards}) == 12
    assert len({card.goal for card in cards}) >= 3
    assert len({label for card in cards for label, _ in card.facts}) >= 7
    assert not any(card.solution[0] in str([card.goal, card.facts]).lower() for card in cards)


def test_the_facts_alone_solve_a_card_months_later_and_no_other_card(flights, cards):
    for card in cards:
        call = records(flights, request_for(card), today=MONTHS_LATER)
        assert [other for other in cards if check_call(other, call)] == [card], card.facts


def test_no_card_is_achieved_with_another_day_seat_ticket_or_preference(flights):
    others = {"Day": ("Monday", "Friday"), "Seat": ("economy", "first class")}
    others |= {"Ticket": ("one way", "round trip"), "Preference": ("the latest", "the cheapest")}
    tried = set()
    for card in make_cards(flights, 24, 1):
        for label, value in (fact for fact in card.facts if fact[0] in others):
            other = next(other for other in others[label] if other != value.replace("coach", "economy"))
            call = records(flights, request_for(card, **{label: other}))
            assert check_call(card, call) is False, card.facts
            tried.add((label, call[0]["act"]))
    assert tried >= {(label, "answer") for label in others}


def test_french_cards_are_in_french(flights):
    with closing(Agent(replace(flights.settings, language="fr"))) as agent:
        card, *_ = make_cards(agent, 2, 0)
        assert "Trouvez" in card.goal
        assert {label for label, _ in card.facts} <= set(texts_of(agent).labels.values())
        assert texts_of(agent).pages.keys() == texts_of(flights).pages.keys()


def test_every_language_has_the_texts():
    assert all((path.parent / "study.yaml").is_file() for path in COMMON.glob("*/wording.yaml"))


def test_cards_come_from_the_database_that_is_given(tmp_path):
    own = shutil.copyfile(embedded_database(find_folder("restaurants", "en")), tmp_path / "own.sqlite")
    with closing(sqlite3.connect(own)) as database, database:
        database.execute("UPDATE restaurant SET area = 'west', phone = NULL, postcode = NULL")
    with closing(Agent(Settings("restaurants", db=str(own)))) as agent:
        cards = make_cards(agent, 10, 0)
        assert {card.slots.get("area") for card in cards} <= {"west", None}
        card = next(card for card in cards if card.follow_up and "food" in card.slots)
        assert {card.follow_up.get("detail") for card in cards} <= {"addr", None}
        wish = " ".join(value for _, value in card.facts[:-1])
        assert check_call(card, records(agent, wish, "what's the postcode")) is False
        assert check_call(card, records(agent, wish, "what's the address")) is True


def test_a_domain_with_nothing_to_ask_says_so(flights, monkeypatch):
    monkeypatch.setattr(flights.lexicon, "examples", lambda *_: [])
    with pytest.raises(CallframeError, match="no cards can be made"):
        make_cards(flights, 1, 0)


@pytest.fixture(scope="module")
def morning(flights):
    (record,) = records(flights, "flights from Boston to Denver on Friday morning")
    slots = {"origin": "BOSTON", "destination": "DENVER", "date": {"weekday": 5}}
    slots["depart_time"] = {edge: record["state"]["depart_time"][edge] for edge in ("from", "to")}
    rows = [str(row["flight_id"]) for row in record["rows"]]
    return TaskCard(
        goal="",
        facts=[],
        solution=[],
        intents=["request(flight)"],
        slots=slots,
        column="flight_id",
        rows=rows,
    )


@pytest.mark.parametrize(
    ("texts", "achieved"),
    [
        (["morning flights from Boston to Denver on March twelfth"], True),
        (["I need a flight to Denver", "Boston", "Friday", "in the morning", "goodbye"], True),
        (["the earliest flight from Logan airport to Denver on Friday"], True),
        (["flights from Boston to Denver on Friday before 7 am"], True),
        (["flights from Boston to Denver on Friday"], False),
        (["the earliest flight from Boston to Denver on Monday"], False),
        (["the earliest flight from Boston to Denver"], False),
        (["morning flights from Boston to Denver on weekdays"], False),
        (["flights from Denver to Boston on Friday morning"], False),
        (["flights from Boston to Denver on Friday evening"], False),
        (["how many flights from Boston to Denver on Friday morning"], False),
        (["fares from Boston to Denver on Friday morning"], False),
        ([], False),
    ],
)
def test_a_call_is_checked_by_its_meaning(flights, morning, texts, achieved):
    assert check_call(morning, records(flights, *texts)) is achieved


def test_a_wizards_own_words_leave_the_verdict_to_people(flights, morning):
    (record,) = records(flights, "flights from Boston to Denver on Friday morning")
    assert check_call(morning, [record | {"wizard": {"mode": "paraphrase"}}]) is True
    assert check_call(morning, [record | {"wizard": {"mode": "reply"}}]) is None


@pytest.mark.parametrize(
    ("price", "achieved"), [({"under": 300}, True), (None, True), ({"over": 300}, False)]
)
def test_rows_bear_out_a_limit_unless_the_opposite_one_chose_them(flights, morning, price, achieved):
    (record,) = records(flights, "flights from Boston to Denver on Friday morning")
    card = morning.model_copy(update={"slots": morning.slots | {"price": {"at_most": 400}}})
    assert check_call(card, [record | {"state": record["state"] | {"price": price}}]) is achieved
