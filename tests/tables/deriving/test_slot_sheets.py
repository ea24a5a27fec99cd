"""Sheets of slots as owners write them. All are model-written."""

from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.domain.cell_notation import Ambiguous, CellStyle
from callframe.errors import CallframeError
from callframe.tables.deriving.derived import open_folder
from callframe.tables.deriving.diary.starts import read_day, read_span, split_start
from callframe.tables.deriving.folder import write_domain
from callframe.tables.deriving.plan import OwnerChoices


@pytest.fixture
def read(tmp_path):
    def read(content, timezone=None):
        source = tmp_path / "slots.csv"
        source.write_text(content.replace(" / ", "\n"), encoding="utf-8")
        options = {"book": "slots", "timezone": timezone}
        return write_domain(
            tmp_path / "line", str(source), None, CellStyle(), OwnerChoices(), "en", **options
        ).diary

    return read


def free(diary, *fields):
    return [tuple(map(row.get, fields)) for row in diary.slots.rows if row["capacity"]]


@pytest.mark.parametrize(
    "content",
    [
        "Date,Time / 2027-03-15,09:30 / 2027-03-15,14:00",
        "Day,Date,Start,End / Mon,15/03/2027,9:30,10:00 / Mon,15/03/2027,2:00,2:30",
        "Date,Time / 3/15/27,9.30am / ,2pm",
        'Date,Slot / "Monday, March 15th, 2027",9:30-10 / Mon 15 Mar 2027,2-2:30pm',
        "id,starts_at / 7,2027-03-15T09:30:00 / 8,2027-03-15 14:00",
        'When,Notes / 15 March 2027 at 9:30 am,new / "Mon 15/03/2027, 2.00 pm",',
        "Start,Doctor / 2027-03-15T14:30:00Z,Rao / 2027-03-15T14:00:00-05:00,Rao",
        "Date,Time / 46461,0.395833333 / 46461,0.583333333",
        "Appointment date,Start time,Booked on / 15.03.2027,0930,2027-01-05 / 15.03.2027,1400,",
        "Date,Time / 2027-03-15,09:30-10:00 / 2027-03-15,14:00-14:30",
        "Date,Slots / 2027-03-15,9:30 AM - 10:30 AM / 2027-03-15,2:00 PM to 3:00 PM",
        "Slot,Patient,Phone / 2027-03-15 9:30,, / 2027-03-15 10:00,Jo,555 0148 / 2027-03-15 14:00,,",
        "Date,Time,Client / Monday 15 March 2027,, / ,9:30, / ,10:00,Jo / ,2:00,",
        "Created,Booking date,Booking time / 2027-01-05,2027-03-15,9h30 / 2027-01-05,2027-03-15,14h",
    ],
)
def test_a_start_is_read_however_it_is_written(read, content):
    assert free(read(content, "America/Chicago"), "day", "clock") == [
        ("2027-03-15", 930),
        ("2027-03-15", 1400),
    ]


def test_a_weekday_settles_the_year_and_the_order_and_must_be_right():
    day = date(date.today().year, 11, 4)
    assert read_day(f"{day:%a} 4 Nov", None) == str(day)
    assert read_day("Tue 02/03/2027", None) == "2027-03-02"
    assert read_day("Wed 02/03/2027", None) == "2027-02-03"
    with pytest.raises(ValueError, match="not on that day"):
        read_day("Fri 2 March 2027", None)


@pytest.mark.parametrize(
    ("header", "open_one", "taken_one"),
    [
        ("Status", "Available", "Booked"),
        ("Status", "", "Mrs Bloggs"),
        ("Booked", "no", "yes"),
        ("Booked?", "", "x"),
        ("is_booked", "0", "1"),
        ("Available", "TRUE", "FALSE"),
        ("Available", "yes", ""),
        ("Available", "", "no"),
        ("Patient name", "", "Jo Bloggs"),
        ("Booked by", "-", "Jo Bloggs"),
        ("Name", "", "Jo Bloggs"),
        ("Diary", "free", "taken"),
        ("Places left", "2", "0"),
        ("Spots", "3", "FULL"),
        ("Doses available", "3", "0"),
        ("Availability", "3 left", "Full"),
        ("Notes", "", "BOOKED"),
        ("Vet", "Ann", "LUNCH"),
        ("Subject", "Free", "Mrs Bloggs"),
        ("Car", "", "Bloggs's van"),
    ],
)
def test_a_slot_that_the_sheet_marks_as_taken_has_no_room(read, header, open_one, taken_one):
    diary = read(f"Date,Time,{header} / 2027-03-15,9:00,{open_one} / 2027-03-15,9:30,{taken_one}")
    assert free(diary, "clock") == [(900,)]
    assert "Bloggs" not in str(diary.slots)


def test_places_prices_and_choices(read):
    diary = read(
        "Date,Time,Class,Teacher,Length,Capacity,Booked,Price / 2027-03-15,18:00,Yoga,Ana,1 hour,12,9,£8.50"
        " / 2027-03-15,18:00,Spin,Bo,45 min,6,6,£9 / 2027-03-16,18:00,Yoga,Ana,60,12,,£8.50"
    )
    assert free(diary, "capacity", "price", "minutes") == [(3, 8.5, 60), (12, 8.5, 60)]
    assert (diary.slots.choices, diary.slots.currency) == ({"Teacher": "who", "Class": "what"}, "pound")


def test_a_range_gives_the_length(read):
    assert free(read("Date,Time / 2027-03-15,12:30-1:00"), "clock", "minutes") == [(1230, 30)]


def test_a_name_that_recurs_is_still_a_holder(read):
    rows = " / ".join(f"2027-03-{day},9:00,{'Jo Bloggs' * (day < 19)}" for day in range(15, 20))
    assert free(read(f"Date,Time,Name / {rows}"), "day", "choices") == [("2027-03-19", ())]


def test_a_service_that_only_taken_slots_have_is_no_choice(read):
    diary = read("Date,Time,Client,Service / 2027-03-15,9:00,Jo,Wart / 2027-03-15,9:30,,")
    assert not diary.slots.choices and "Wart" not in str(diary.slots)


@pytest.mark.parametrize(
    ("first", "second", "kind"), [("Court 1", "Court 2", "where"), ("Dr Lee", "Dr Rao", "who")]
)
def test_a_column_for_each_court_or_person_gives_a_slot_for_each(read, first, second, kind):
    diary = read(f"Date,Time,{first},{second} / 2027-03-15,9:00,Bloggs, / 2027-03-15,10:00,,x")
    assert free(diary, "clock", "choices") == [(900, (second,)), (1000, (first,))]
    assert list(diary.slots.choices.values()) == [kind] and "Bloggs" not in str(diary.slots)


def test_two_rows_alike_are_two_places(read):
    assert free(read("Date,Time / 2027-03-15,19:00 / 2027-03-15,7pm"), "capacity") == [(2,)]


def test_a_table_goes_to_one_party(read):
    diary = read("Date,Time,Table,Seats / 2027-03-15,19:00,Booth,4 / 2027-03-15,19:00,Window,2")
    assert free(diary, "capacity", "seats") == [(1, 4), (1, 2)]


def test_rows_with_weekdays_recur(read):
    diary = read("Day,Time,Minutes,Class / Mon,18:00,60,Yoga / Tue & Thu,9:30 am,45,Spin")
    assert free(diary, "hours") == [("Monday 6:00pm-7:00pm",), ("Tuesday, Thursday 9:30am-10:15am",)]


def test_a_cell_that_cannot_be_read_costs_only_its_row(read):
    rows = " / ".join(f"2027-03-{day},9:00" for day in (15, 16, 17, 18, 32))
    diary = read(f"Date,Time / {rows}")
    assert len(free(diary)) == 4
    assert "slots.csv:6: Date is '2027-03-32'" in str(diary.sheet.notes[0])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Date,Time / 02/03/2027,9:00", "slots.csv:2: .*--date-order"),
        ("Doctor,Time / Rao,9:00", "slots.csv:1: no column holds the slots' dates"),
        ("Year,Month,Day,Time / 2027,3,15,9:00", "no column holds the slots' dates"),
        ('Date,Times / 2027-03-15,"9:00, 9:30"', "no column holds the slots' times"),
        ("Date,Doctor / 2027-03-15,Rao", "slots.csv:1: no column holds the slots' times"),
    ],
)
def test_a_sheet_that_cannot_be_booked_says_why(read, content, message):
    with pytest.raises(CallframeError, match=message):
        read(content)


def test_a_lost_column_of_marks_does_not_free_the_slots(read, tmp_path):
    read("Date,Time,Patient / 2027-03-15,9:00,Jo Bloggs")
    (tmp_path / "slots.csv").write_text("Date,Time,Seen\n2027-03-15,9:00,Jo Bloggs\n")
    with pytest.raises(CallframeError, match="no column 'Patient'"):
        open_folder(str(tmp_path / "line"), "en")


@pytest.mark.parametrize(
    ("book", "message"),
    [
        ("{table: slots}", "no table 'slots'"),
        ("{length: 20}", "either `table`, or `hours`"),
        ("{hours: by arrangement}", "cannot (read|keep to)"),
        ("{hours: 9am-5pm}", "write hours with their days"),
        ("{hours: Mon 9am-10am, length: 90}", "no room for 90 minutes"),
        ("{hours: Mon 9am-5pm, closed: [[2027-03-09, 2027-03-01]]}", "ends before it begins"),
    ],
)
def test_a_mistake_in_book_has_its_line(tmp_path, book, message):
    (tmp_path / "line.yaml").write_text(f"name: Clinic\nbook: {book}\n")
    with pytest.raises(CallframeError, match=f"line.yaml:2: .*{message}"):
        open_folder(str(tmp_path), "en")


@given(
    st.lists(st.sampled_from([*"0123456789:/.-, TZ+h", "Mon", "March", "pm", "at", "2027", "²", "٣"])).map(
        "".join
    )
)
def test_any_cell_is_read_or_refused(cell):
    day, clock = split_start(cell, "Europe/London")
    with suppress(ValueError, Ambiguous):
        assert date.fromisoformat(read_day(day, None))
    with suppress(ValueError):
        assert 0 <= read_span(clock or cell)[0] < 24 * 60


def test_a_column_of_given_names_is_a_choice_of_person(read):
    rows = (f"2027-03-1{day},9:00,{name},Dog" for day in (5, 6) for name in ("Maria", "Luis"))
    diary = read(" / ".join(["Date,Time,Groomer,Animal", *rows]))
    assert diary.slots.choices == {"Groomer": "who", "Animal": "what"}
