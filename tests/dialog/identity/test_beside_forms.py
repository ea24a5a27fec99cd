"""A line that identifies callers, books and takes messages. Its tables and the calls are model-written."""

import json
from datetime import date

import pytest

from callframe.api import Service
from callframe.settings import Settings

FILES = {
    "members.csv": "Member number,Customer name,DOB,Balance\n"
    "400123,Nadia Okafor,1984-03-07,£0.00\n400456,Tom Reed,1959-11-23,£9.00\n",
    "invoices.csv": "Invoice No,Member number,Invoice date,Amount,Paid\n"
    "INV-0301,400123,2027-01-01,£30.00,yes\nINV-0302,400456,2027-01-01,£55.00,no\n"
    "INV-0303,400123,2027-02-01,£32.00,no\n",
    "services.csv": "Service,Price\nSwim Lesson,£20\nSports Massage,£45\n",
    "faq.csv": "question,answer\nWhat is your cancellation policy?,See our cancellation policy.\n",
    "line.yaml": """
timezone: Europe/London
tables: {members: members.csv, invoices: invoices.csv, services: services.csv}
faq: faq.csv
identify: {table: members, by: [member number, name, dob]}
book: {hours: Mon-Fri 9am-5pm}
collect: [message]
""",
}
NADIA = ("four double oh one two three", "nadia okafor", "the seventh of march eighty four")


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    settings = Settings(domain=str(folder), store=str(folder / "calls.sqlite"), today=date(2027, 3, 1))
    with Service(settings) as service:
        yield service


def last_turn(club, *said):
    conversation = club.conversation()
    return [conversation.say(one) for one in said][-1]


def test_a_date_of_birth_is_no_day_to_book_and_the_booking_goes_on(club):
    turn = last_turn(club, "book an appointment tomorrow at ten", "what do I owe", *NADIA)
    assert "balance for your account is £0" in turn.shown
    assert (turn.state["caller"], turn.state["expected"]) == ("400123", "name")


def test_a_message_about_ones_own_rows_needs_no_proof(club):
    assert last_turn(club, "I want to leave a message about my invoice").state["task"] == "collect(message)"
    assert last_turn(club, "what do I owe", "leave a message").state["task"] == "collect(message)"


@pytest.mark.parametrize("number", ["303", "INV-0303", "i n v oh three oh three"])
def test_a_number_is_found_by_its_digits(club, number):
    turn = last_turn(club, f"how much is invoice {number}", *NADIA)
    assert [row["invoice no"] for row in turn.rows] == ["INV-0303"]
    assert not last_turn(club, "how much is invoice 302", *NADIA).rows


def test_a_first_column_that_is_a_fact_is_masked_in_the_store(club):
    conversation = club.conversation()
    turns = [conversation.say(one) for one in ("what do I owe on 400123", *NADIA, "list my invoices")]
    assert turns[-1].state["caller"] == "400123"
    kept = [turn.record for turn in club.store.turns(conversation.id)]
    assert kept[-1]["state"]["caller"] == "****"
    assert "400123" not in json.dumps(kept)


def test_an_identified_caller_is_asked_for_a_name_only_to_change_it(club):
    booking = ("what do I owe", *NADIA, "book an appointment tomorrow at ten", "020 7946 0123")
    turn = last_turn(club, *booking)
    assert (turn.act, turn.state["name"]) == ("confirm", "Nadia Okafor")
    assert last_turn(club, *booking, "change the name", "Ann Reed").state["name"] == "Ann Reed"


def test_a_booking_keeps_a_service_of_the_price_list(club):
    begun = ("can I book a swim lesson tomorrow at two", "how much is a sports massage")
    assert "£45" in last_turn(club, *begun).shown
    assert "The service is Swim Lesson." in last_turn(club, *begun, "Ann Reed", "020 7946 0123").reply


def test_what_would_happen_is_a_question_for_the_faq(club):
    assert "cancellation policy" in last_turn(club, "what happens if I cancel").reply
