"""Calls to a diary whose slots have services, lengths and prices."""

from datetime import datetime

import pytest

from callframe.api import Service
from callframe.db.store.tables import bookings, sold
from callframe.settings import Settings

NOW = datetime(2027, 3, 1, 10, 7)  # a Monday
SHEET = """Date,Time,Stylist,Service,Minutes,Price
2027-03-02,8:00,Amy,Cut & Blow Dry,60,£42
2027-03-02,10:00,Amy,Cut & Blow Dry,60,£42
2027-03-02,10:00,Marco,Beard Trim,30,£15
2027-03-02,11:00,Amy,Cut & Blow Dry,60,£42
2027-03-02,13:00,May,Colour Appointment,90,£75
2027-03-02,15:00,Marco,Men's Cut,30,£20
2027-03-02,20:00,Marco,Men's Cut,30,£20
2027-03-03,11:00,Amy,Cut & Blow Dry,60,£42
2027-03-09,11:00,Amy,Cut & Blow Dry,60,£42
2027-03-10,11:00,Amy,Cut & Blow Dry,60,£42
"""


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    root = tmp_path_factory.mktemp("salon")
    (root / "line.yaml").write_text("tables: {slots: slots.csv}\nbook: slots\n", encoding="utf-8")
    (root / "slots.csv").write_text(SHEET, encoding="utf-8")
    with Service(Settings(domain=str(root), store=str(root / "store.sqlite"), today=NOW)) as service:
        yield service


@pytest.fixture
def hold(opened):
    with opened.store.transaction() as connection:
        connection.execute(bookings.delete())
        connection.execute(sold.delete())

    def hold(*said):
        call = opened.conversation()
        return [call.say(text) for text in said][-1]

    return hold


@pytest.fixture
def code(hold):
    return hold("tomorrow at 11", "Okafor", "(312) 555-0148", "yes").state["code"]


def times(turn):
    return sorted(f"{row['date'][8:]} {row['time']}" for row in turn.rows)


@pytest.mark.parametrize(
    ("said", "offered"),
    [
        (["a trim tomorrow"], ["02 10:00"]),
        (["a haircut tomorrow afternoon"], ["02 15:00"]),
        (["an appointment tomorrow before 9"], ["02 08:00"]),
        (["anything with May tomorrow"], ["02 13:00"]),
        (["90 minutes tomorrow"], ["02 13:00"]),
        (["the cheapest slot tomorrow"], ["02 10:00"]),
        (["your last appointment tomorrow"], ["02 20:00"]),
        (["with Amy, any day but Tuesday"], ["03 11:00"]),
        (["tomorrow from 3"], ["02 15:00", "02 20:00"]),
        (["tomorrow at 8", "in the evening"], ["02 20:00"]),
        (["tomorrow with Marco", "the morning one"], ["02 10:00"]),
        (["a blow dry tomorrow at 3"], ["02 10:00", "02 11:00", "02 08:00"]),
    ],
)
def test_every_part_of_a_wish_counts(hold, said, offered):
    assert times(hold(*said)) == sorted(offered)


@pytest.mark.parametrize(
    ("said", "told"),
    [
        ("what services do you have", "Beard Trim, Colour Appointment, Cut & Blow Dry and Men's Cut"),
        ("a perm tomorrow", 'follow "perm". For the service, I have Beard Trim'),
        ("how much is a trim", "15 pounds"),
        ("a trim and a colour tomorrow", "one appointment at a time"),
        ("every Tuesday at 10", "one appointment at a time"),
        ("tomorrow at 11 for two people", "one person at a time. I can do"),
        ("tomorrow at 11 for two hours", "for one hour, not two hours"),
        ("I want to cancel but I lost my code", "without its code"),
        ("a trim tomorrow, but not with Marco", "no free time"),
    ],
)
def test_what_times_cannot_show_is_said(hold, said, told):
    assert told in hold(said).reply


@pytest.mark.parametrize(
    ("before", "after", "moved"),
    [
        ("push my appointment back a week", [], "09 11:00"),
        ("can you bring it forward an hour", [], "02 10:00"),
        ("I can't come tomorrow, can I come on March 10th at 11 instead", [], "10 11:00"),
        ("I want to change the time", ["at 10"], "02 10:00"),
        ("my appointment is tomorrow, can I come earlier", ["at 8"], "02 08:00"),
        ("update my booking", ["the day after"], "03 11:00"),
        ("update my booking", ["the same time next week"], "09 11:00"),
        ("update my booking", ["an hour earlier"], "02 10:00"),
    ],
)
def test_a_move_counts_from_the_booking(hold, code, before, after, moved):
    turn = hold(before, code, "Okafor", *after)
    assert (turn.act, times(turn)) == ("confirm", [moved]) and "replaces" in turn.reply


def test_not_too_early_offers_the_end_of_the_day(hold):
    assert "1 PM with May" in hold("tomorrow, but not too early").reply


def test_a_caller_who_set_out_to_move_can_cancel(hold, code):
    assert hold("I need to reschedule", code, "Okafor", "just cancel it", "yes").act == "cancelled"
