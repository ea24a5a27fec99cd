"""Calls to lines that book a time in a diary."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from threading import Barrier

import pytest
from sqlalchemy import select

from callframe.api import Service
from callframe.db.store.tables import bookings, sold
from callframe.dialog.rules.turn_state import DialogEvent, OperatorStatus
from callframe.settings import Settings
from callframe.slu.semantics.frames import Frame, Reading, SlotValue

NOW = datetime(2027, 3, 1, 10, 7)  # a Monday
PHONE = "312 555 0148"
SHEET = """Date,Time,Dentist,Places,Fee,Patient
2027-03-01,9:00,Dr. Priya Rao,1,$40,
2027-03-01,15:00,Dr. Priya Rao,1,$40,
2027-03-02,9:00,Dr. Priya Rao,1,$40,Jo Bloggs
2027-03-02,9:30,Dr. Priya Rao,1,$40,
2027-03-02,9:30,Dr. Tom Lee,1,$55,
2027-03-02,10:00,Dr. Priya Rao,1,$40,
2027-03-02,11:00,Dr. Priya Rao,1,$40,
2027-03-02,14:00,Dr. Tom Lee,1,$55,
2027-03-04,9:00,Dr. Tom Lee,1,$55,
2027-03-04,19:00,Dr. Priya Rao,3,$10,
2027-03-09,9:00,Dr. Priya Rao,1,$40,
2027-03-11,10:00,Dr. Tom Lee,1,$55,
2027-03-11,16:00,Dr. Tom Lee,1,$55,
2027-09-07,9:00,Dr. Tom Lee,1,$55,
"""
LINE = "tables: {slots: slots.csv}\nfaq: faq.csv\nbook: slots\n"
FAQ = "question,answer\nIs there parking?,Behind the clinic.\n"


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    root = tmp_path_factory.mktemp("diary")
    for name, text in {"line.yaml": LINE, "slots.csv": SHEET, "faq.csv": FAQ}.items():
        (root / name).write_text(text, encoding="utf-8")
    with Service(Settings(domain=str(root), store=str(root / "store.sqlite"), today=NOW)) as service:
        yield service


@pytest.fixture
def clinic(opened):
    with opened.store.transaction() as connection:
        connection.execute(bookings.delete())
        connection.execute(sold.delete())
    return opened


def hold(service, *said, call=None, now=None):
    call = call or service.conversation()
    return [call.say(text, now) for text in said][-1]


def book(service, wish, name="Okafor"):
    turn = hold(service, f"book {wish}", name, PHONE, "yes")
    assert turn.act == "booked", turn.reply
    return turn.state["code"]


def times(turn):
    return [f"{row['date'][5:]} {row['time']}" for row in turn.rows]


def standing(service):
    rows = service.store.rows(select(bookings).filter_by(status="booked"))
    return sorted((*row.details["rows"][0].values(), row.quantity) for row in rows)


@pytest.mark.parametrize(
    ("said", "expected", "offered"),
    [
        (["anything today"], "time", ["03-01 15:00"]),
        (["what's the earliest appointment"], "name", ["03-01 15:00"]),
        (["the latest you have tomorrow"], "name", ["03-02 14:00"]),
        (["can I come tomorrow", "anything later"], "time", ["03-02 14:00"]),
        (["can I come tomorrow", "the second one"], "name", ["03-02 10:00"]),
        (["can I come tomorrow", "I'll take the third one"], "name", ["03-02 11:00"]),
        (["can I come tomorrow", "two"], "name", ["03-02 14:00"]),
        (["can I come tomorrow", "with Dr Lee"], "time", ["03-02 09:30", "03-02 14:00"]),
        (["can I come tomorrow", "is there parking", "eleven"], "name", ["03-02 11:00"]),
        (["tomorrow afternoon", "yes"], "name", ["03-02 14:00"]),
        (["tomorrow at 11", "something earlier"], "time", ["03-02 09:30", "03-02 10:00", "03-02 09:30"]),
        (["next week, in the morning"], "time", ["03-09 09:00", "03-11 10:00"]),
        (["next week, in the morning", "what about Thursday"], "time", ["03-11 10:00"]),
        (["Thursday at seven"], "name", ["03-04 19:00"]),
        (["Thursday but not with Dr Lee"], "time", ["03-04 19:00"]),
        (["an appointment for three people", "as soon as possible"], "name", ["03-04 19:00"]),
        (["tomorrow at 9"], "time", ["03-02 09:30", "03-02 10:00", "03-04 09:00"]),
        (["tomorrow at 9", "Thursday at nine"], "name", ["03-04 09:00"]),
        (["August 30th"], "time", ["09-07 09:00"]),
        (
            ["tomorrow at 10", "Thursday with Dr Nobody", "Dr Rao"],
            "time",
            ["03-04 19:00", "03-02 10:00", "03-02 09:30"],
        ),
    ],
)
def test_only_what_is_free_and_ahead_is_offered(clinic, said, expected, offered):
    turn = hold(clinic, *said)
    assert (turn.state["expected"], sorted(times(turn))) == (expected, sorted(offered)), turn.reply


def test_a_time_is_read_back_booked_found_moved_and_cancelled(clinic):
    call = clinic.conversation()
    turn = hold(clinic, "I'd like an appointment", "tomorrow at 9:30 with Dr Lee", "Okafor", PHONE, call=call)
    assert turn.act == "confirm"
    assert turn.rows == [
        {"date": "2027-03-02", "time": "09:30", "places": 1, "fee": 55, "dentist": "Dr. Tom Lee"}
    ]
    assert "55 dollars" in turn.reply and not standing(clinic)
    code = call.say("yes").state["code"]
    assert "March 2nd at 9:30 AM" in hold(clinic, "when is my appointment", code, "Okafor").reply
    assert hold(clinic, "tomorrow at 9:30").rows[0]["dentist"] == "Dr. Priya Rao"

    moved = hold(clinic, "move my appointment on Tuesday to Thursday", code, "Okafor", "the first one", "yes")
    assert standing(clinic) == [("2027-03-04", "09:00", "Dr. Tom Lee", 1)]
    assert hold(clinic, "cancel my appointment", moved.state["code"], "Okafor", "yes").act == "cancelled"
    assert hold(clinic, "Thursday at 9").state["expected"] == "name"


def test_a_move_to_a_time_just_taken_keeps_the_old_one(clinic):
    code, call = book(clinic, "tomorrow at 10"), clinic.conversation()
    assert hold(clinic, "I need to reschedule", code, "Okafor", "tomorrow at 11", call=call).act == "confirm"
    book(clinic, "tomorrow at 11", "Novak")
    turn = call.say("yes")
    assert "just been taken" in turn.reply and "stands" in turn.reply
    assert "03-02 11:00" not in times(turn)
    assert [one[1] for one in standing(clinic)] == ["10:00", "11:00"]


def test_a_time_that_passes_during_the_call_is_not_booked(clinic):
    call = clinic.conversation()
    hold(clinic, "today at 3", "Okafor", PHONE, call=call)
    assert call.say("yes", NOW.replace(hour=15)).act == "ask"
    assert not standing(clinic)


def test_of_callers_who_agree_at_once_only_as_many_as_fit_are_booked(clinic):
    calls, start = [clinic.conversation() for _ in range(6)], Barrier(6)
    for call in calls:
        assert hold(clinic, "Thursday at 7 pm", "Okafor", PHONE, call=call).act == "confirm"
    with ThreadPoolExecutor(6) as pool:
        acts = list(pool.map(lambda call: [start.wait(), call.say("yes").act][1], calls))
    assert acts.count("booked") == len(standing(clinic)) == 3


def test_random_calls_book_only_what_was_agreed_and_never_too_much(clinic):
    rng, places = random.Random(0), Counter()
    for day, time, dentist, count, _, patient in (line.split(",") for line in SHEET.splitlines()[2:]):
        places[day, time.zfill(5), dentist] = 0 if patient else int(count)
    wishes = [
        "tomorrow",
        "Thursday at 7",
        "the earliest",
        "later",
        "earlier",
        "the first one",
        "with Dr Lee",
        "no",
    ]
    wishes += [
        "for two people",
        "go back",
        "move it to Thursday",
        "cancel it",
        "another day",
        "any time",
        "yes",
    ]
    calls, commits = [(clinic.conversation(), None) for _ in range(3)], 0
    for _ in range(200):
        call, last = calls[place := rng.randrange(3)]
        answer = {"name": "Okafor", "phone": PHONE, "time": "the first one"}.get(
            last and last.state.get("expected")
        )
        answer = "yes" if last and last.act == "confirm" else answer
        before, said = standing(clinic), answer if answer and rng.random() < 0.75 else rng.choice(wishes)
        turn, after, taken = call.say(said), standing(clinic), Counter()
        for *slot, quantity in after:
            taken[tuple(slot)] += quantity
        assert taken <= places
        if after != before:
            commits += 1
            assert (said, last.act) == ("yes", "confirm")
            assert (
                len(after) - len(before)
                == {"booked": "replaces" not in last.reply, "cancelled": -1}[turn.act]
            )
        if turn.act == "booked":
            assert (last.rows[0]["date"], last.rows[0]["time"], last.rows[0]["dentist"]) in taken
        if "check_diary" in turn.rules and "earlier" not in turn.reply and not call.context.topic.replaces:
            offered = ((row["date"], row["time"], row["dentist"]) for row in turn.rows or ())
            assert all(taken[slot] < places[slot] for slot in offered)
        hangs_up = turn.ends_call or rng.random() < 0.06
        calls[place] = (clinic.conversation(), None) if hangs_up else (call, turn)
    assert commits >= 8


def heard(service, context, *times):
    """Speech, whose readings are each a clock and its confidence."""
    readings = []
    for clock, confidence in times:
        at = {"from": clock, "to": clock, "said": [{"relation": "at", "clock": clock}]}
        frames = (Frame(None, (SlotValue("time", "time", at),)),)
        readings.append(Reading("", frames, confidence, confidence, 3, structure=("of speech",)))
    step = service.agent.manager.step(context, DialogEvent("speech", readings), NOW, OperatorStatus())
    return service.agent.look_up(step)


def test_a_doubtful_time_that_the_diary_never_has_gives_way(clinic):
    hold(clinic, "can I come tomorrow", call=(call := clinic.conversation()))
    _, turn = heard(clinic, call.context, (933, 0.35), (930, 0.1))
    assert "9:30" in turn.reply and "9:33" not in turn.reply


def test_a_wish_that_is_barely_heard_twice_is_put_to_the_caller(clinic):
    hold(clinic, "can I come tomorrow", call=(call := clinic.conversation()))
    context, first = heard(clinic, call.context, (930, 0.02))
    _, second = heard(clinic, context, (930, 0.02))
    assert (first.act, second.act) == ("reject", "confirm") and "9:30" in second.reply


def test_a_party_can_grow_into_the_places_that_are_left(clinic):
    code = book(clinic, "Thursday at 7 pm for two people")
    turn = hold(clinic, "change my booking", code, "Okafor", "make it three people", "yes")
    assert (turn.act, standing(clinic)) == ("booked", [("2027-03-04", "19:00", "Dr. Priya Rao", 3)])
    assert "one to 3 people" in hold(clinic, "an appointment for ten people").reply
