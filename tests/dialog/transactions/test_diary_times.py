"""What the store's bookings leave of a diary, also after its owner has changed it."""

from collections import Counter
from datetime import date

import pytest

from callframe.dialog.spec import DiarySpec
from callframe.dialog.transactions.diary.times import Diary

DAY = date(2027, 3, 2)  # a Tuesday


def diary(**keys):
    return Diary(DiarySpec(name="clinic", lookup="slots", **keys), [])


def left(book, rows, sold=None, last=DAY):
    return list(book.with_room(book.times(rows, DAY, last), sold or {}))


def selling(book, row, quantity=1):
    return Counter({(stock.item, stock.day): quantity for stock in book.stock(row, quantity)})


def sheet(*rows, capacity=1):
    keys = ("clock", "doctor", "room")
    return [{"day": str(DAY), "capacity": capacity} | dict(zip(keys, row, strict=True)) for row in rows]


@pytest.mark.parametrize(
    ("edited", "free"),
    [
        ([(900, "Dr Wu", "B"), (900, "DR. LEE", "a")], ["Dr Wu"]),
        ([(900, "Dr Wu", "A"), (900, "Dr Lee", "Annex")], ["Dr Wu"]),
        ([(900, "Dr Ann Wu", "B"), (900, "Dr Tom Lee", "A")], ["Dr Ann Wu"]),
        ([(900, "Dr Okafor", "C"), (900, "Dr Wu", "B")], []),  # either may have taken over
        ([(900, "Dr Wu", "B"), (930, "Dr Lee", "A")], ["Dr Wu", "Dr Lee"]),
    ],
)
@pytest.mark.parametrize("by", [["doctor", "room"], ["doctor"]])
def test_a_booking_stays_with_its_row_when_the_sheet_is_edited(edited, free, by):
    first = diary(by=["doctor", "room"])
    sold = selling(first, left(first, sheet((900, "Dr Lee", "A"), (900, "Dr Wu", "B")))[0])
    assert [row["doctor"] for row in left(diary(by=by), sheet(*edited), sold)] == free


def test_a_choice_keeps_its_value_whatever_it_is_called():
    (row,) = left(diary(by=["doctor", "room"]), sheet((900, "Dr Lee", "2")))
    assert (row["doctor"], row["room"]) == ("Dr Lee", "2")


def test_places_sold_under_an_old_name_are_not_sold_again():
    book = diary(by=["doctor"])
    sold = selling(book, left(book, sheet((900, "Yoga", ""), capacity=5))[0], 3)
    (row,) = left(book, sheet((900, "Hatha yoga", ""), capacity=5), sold)
    assert (row["left"], book.stock(row, 1)[0].capacity) == (2, 2)


def test_a_table_is_taken_by_a_party_of_any_size():
    book, rows = diary(), [{"day": str(DAY), "clock": 1900, "capacity": 1, "seats": 4}]
    (row,) = left(book, rows)
    assert (row["left"], book.stock(row, 2)[0].capacity) == (4, 2)
    assert not left(book, rows, selling(book, row))


def test_weekly_hours_count_people_for_as_long_as_they_stay():
    book, rows = diary(length=90, every=30), [{"hours": "Tue-Sat 6pm-9pm", "capacity": 6}]
    sold = selling(book, left(book, rows)[0], 4)
    assert [(row["clock"], row["left"]) for row in left(book, rows, sold)] == [
        (1800, 2),
        (1830, 2),
        (1900, 2),
        (1930, 6),
    ]
    assert [row["left"] for row in left(diary(length=40), rows, sold)] == [2, 2, 2, 6]


def test_weekly_hours_skip_closed_days_and_run_past_midnight():
    book = diary(length=60, closed=[("2027-03-03", "2027-03-04")])
    times = left(book, [{"hours": "Tue-Fri 11pm-1am", "capacity": 1}], last=date(2027, 3, 5))
    assert [(row["day"][-1], row["clock"]) for row in times] == [("2", 2300), ("3", 0), ("5", 2300)]
