"""Opening hours and the clock, as callers ask. The tables and sentences are model-written."""

from contextlib import closing
from datetime import date, datetime

import pytest

from callframe.db.query.builder import QueryBuilder
from callframe.db.query.database import Database
from callframe.db.query.rules import SqlRules
from callframe.domain.files import read_spec
from callframe.domain.hours.parser import read_schedule
from callframe.slu.dates.holidays import country_of, is_public_holiday
from callframe.slu.semantics.frames import SlotValue
from callframe.tables.deriving.derived import open_folder
from callframe.tables.embedded import data_notes, embedded_database
from tests.domain.hours.test_parser import week
from tests.tables.conftest import open_line, stored

SHOPS = """Shop,Hours,Days,Phone,Address
Bakery,6am-1pm,Daily,555-010-0001,12 N. Market St.
Florist,9am-5pm,Mon-Fri,555-010-0002,400 S. Market St.
Arcade,noon-3am,Weekends,555-010-0003,7 W. 63rd St.
Deli,"Tue-Fri 11-2, 5-9; Sun 1-4",,555-010-0004,90 Mill Rd
Kiosk,Apr-Oct: daily 10-6,,555-010-0005,3 Pier Ave
Tailor,most afternoons,,555-010-0006,18 Mill Rd
Cobbler,,,Closed for repairs,21 Mill Rd
"""
MONDAY_AFTERNOON = datetime(2027, 3, 1, 14, 10)


@pytest.fixture(scope="module")
def line(tmp_path_factory):
    with closing(open_line(tmp_path_factory.mktemp("shops"), SHOPS)) as line:
        yield line


@pytest.mark.parametrize(
    ("text", "shops"),
    [
        ("what is open now", "Florist"),
        ("which shops are currently open", "Florist"),
        ("which shops are closed right now", "Bakery Arcade Deli Kiosk Cobbler"),
        ("now which shops are open at 7 am", "Bakery"),
        ("what is open on Sunday", "Bakery Arcade Deli"),
        ("what is open on Monday at 2 am", "Arcade"),
        ("what is open on Saturday at 2 am", ""),
        ("what is open on Friday and Sunday", "Bakery Deli"),
        ("what is open on July 7th at 5:30 pm", "Deli Kiosk"),
        ("which shop closes latest on Friday", "Deli"),
        ("what is open until 8 on Friday", "Deli"),
        ("what is open at seven in the evening on Friday", "Deli"),
        ("which shops are closed for repairs", "Cobbler"),
    ],
)
def test_which_are_open(line, text, shops):
    assert [row["shop"] for row in line(text, now=MONDAY_AFTERNOON).rows] == shops.split()


def test_a_test_of_one_row_is_carried_to_others(line):
    asked = "is the florist open on Sunday"
    assert line(asked, "what about the deli", now=MONDAY_AFTERNOON).reply.startswith("Yes. Deli")
    assert [row["shop"] for row in line(asked, "which ones are", now=MONDAY_AFTERNOON).rows] == [
        "Bakery",
        "Arcade",
        "Deli",
    ]


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("is the florist open now", "Yes. Florist is open from 9 AM to 5 PM today."),
        (
            "is the bakery open at the moment",
            "No. Bakery is open from 6 AM to 1 PM today. It opens tomorrow at 6 AM.",
        ),
        ("how early does the florist open on Friday", "Florist opens at 9 AM on Friday."),
        ("when is the florist open tomorrow evening", "Florist is open from 9 AM to 5 PM tomorrow."),
        (
            "is the deli open at 6 pm",
            "Deli is open from 11 AM to 2 PM and from 5 PM to 9 PM on Tuesdays to Fridays, "
            "and from 1 PM to 4 PM on Sundays.",
        ),
        ("is the florist open late tonight", "Florist is open from 9 AM to 5 PM today."),
        (
            "what days is the florist closed",
            "Florist is closed on weekends, and open from 9 AM to 5 PM on weekdays.",
        ),
        ("until when is the florist open today", "Florist closes at 5 PM today."),
        ("is the arcade open Saturday night at 2 am", "Yes. Arcade is open from noon to 3 AM on Saturday."),
        (
            "is the deli open tomorrow at 3 pm",
            "No. Deli is open from 11 AM to 2 PM and from 5 PM to 9 PM tomorrow.",
        ),
        ("is the florist open today|what about Sunday", "No. Florist is closed on Sunday."),
        ("is the kiosk open today", "No. Kiosk is closed today. It opens on Thursday, April 1st at 10 AM."),
        ("what time does the arcade close", "Arcade closes at 3 AM on weekends."),
        ("when does the deli open next", "Deli is open from 11 AM to 2 PM and from 5 PM to 9 PM tomorrow."),
        ("is the florist still open", "Yes. Florist is open from 9 AM to 5 PM today."),
        ("what is open on Sunday|is the second one open on Friday", "No. Arcade is closed on Friday."),
        (
            "what is open on Sunday|the third one|is it open at 2 pm",
            "Yes. Deli is open from 1 PM to 4 PM on Sunday.",
        ),
        ("is the tailor open now", "For Tailor, my list says: most afternoons."),
        ("is the cobbler open on Friday", "No. Cobbler is closed for repairs."),
    ],
)
def test_one_row_is_told_the_hours_that_answer(line, said, reply):
    assert line(*said.split("|"), now=MONDAY_AFTERNOON).reply == reply


@pytest.mark.parametrize(
    ("other", "told"),
    [("bakery", "Bakery is open from 6 AM to 1 PM"), ("tailor", "most afternoons"), ("cobbler", "repairs")],
)
@pytest.mark.parametrize("text", ["is the florist or the %s open now", "are the %s and the florist open now"])
def test_each_named_row_is_answered_for(line, text, other, told):
    reply = line(text % other, now=MONDAY_AFTERNOON).reply
    assert told in reply and "Florist is open from 9 AM to 5 PM" in reply


@pytest.mark.parametrize(
    ("said", "usual"),
    [
        ("are you open on Christmas Day", "two shops open on a usual Saturday"),
        ("how many shops are open on Thanksgiving", "open on a usual Thursday"),
        ("which shops are closed on New Year's Day", "closed on a usual Saturday"),
        ("what is open on Christmas at 4 am", "on a usual Saturday"),
        ("is the florist open on Labor Day", "Florist is open from 9 AM to 5 PM on a usual Monday."),
        ("is the florist open on July 5th", "Florist is open from 9 AM to 5 PM on a usual Monday."),
        ("is the bakery open on the 25th of December", "6 AM to 1 PM on a usual Saturday."),
        ("is the florist open on Christmas", "Florist is closed on a usual Saturday."),
        ("is the florist open today|what about Easter Monday", "5 PM on a usual Monday."),
        ("when does the bakery close on Christmas Eve", "Bakery closes at 1 PM on a usual Friday."),
        ("what is open on Sunday|is the second one open on Good Friday", "closed on a usual Friday."),
    ],
)
def test_a_holiday_gets_the_usual_hours_and_no_yes_or_no(line, said, usual):
    reply = line(*said.split("|"), now=MONDAY_AFTERNOON).reply
    assert usual in reply and reply.count("I don't know the hours for the holiday itself.") == 1
    assert "Yes." not in reply and "No." not in reply


@pytest.mark.parametrize("text", ["is the florist open now", "is the florist open today"])
def test_today_may_be_a_holiday_where_the_line_is(line, text):
    assert "the holiday itself" in line(text, now=datetime(2027, 11, 25, 10)).reply
    assert line(text, now=datetime(2027, 11, 26, 10)).reply.startswith("Yes.")


def test_a_time_zone_gives_the_country_of_the_holidays():
    assert is_public_holiday(country_of("Europe/London"), date(2027, 5, 3))
    assert not is_public_holiday(country_of("America/Chicago"), date(2027, 5, 3))
    assert country_of("UTC") is None


@pytest.mark.parametrize(
    ("text", "act", "shops"),
    [
        ("which shops are on Market Street", "answer", "Bakery Florist"),
        ("shops on south market street", "answer", "Florist"),
        ("what is on 63rd street", "answer", "Arcade"),
        ("which shop is at 400 south market", "answer", "Florist"),
        ("is there a shop at 500 South Market Street", "confirm", "Florist"),
        ("is there a shop at 500 Pelican Street", "reject", ""),
        ("what is open at 7 am on Market Street", "answer", "Bakery"),
        ("what is open past eight on Friday", "answer", "Deli"),
    ],
)
def test_a_street_is_a_condition_and_a_house_number_is_no_time(line, text, act, shops):
    turn = line(text, now=MONDAY_AFTERNOON)
    assert (turn.act, [row["shop"] for row in turn.rows]) == (act, shops.split())


def test_availability_that_no_column_holds_is_not_known(line):
    assert "I don't know whether it is available." in line("is the kiosk still available").reply


def test_each_named_row_is_told_its_usual_hours_for_a_holiday(line):
    reply = line("are the bakery and the florist open on Christmas", now=MONDAY_AFTERNOON).reply
    assert reply.count("on a usual Saturday") == 2 and "the holiday itself" in reply


def test_the_day_asked_after_a_holiday_is_a_usual_one(line):
    turn = line("is the florist open on Christmas", "what about Tuesday", now=MONDAY_AFTERNOON)
    assert turn.reply == "Yes. Florist is open from 9 AM to 5 PM tomorrow."


@pytest.mark.parametrize("condition", ["out of stock", "in stock", "sold out"])
def test_stock_is_not_passed_over_where_no_column_has_it(line, condition):
    turn = line(f"which shops are {condition}")
    assert turn.act != "answer" and condition in turn.reply


def test_open_now_says_the_time_and_what_it_cannot_tell(line):
    reply = line("what is open now", now=MONDAY_AFTERNOON).reply
    assert "open now, at 2:10 PM" in reply and "I can't tell for one other" in reply


@pytest.mark.parametrize(
    ("header", "cells", "hours"),
    [
        ("Mon,Tue,Wed,Thu,Fri,Sat", "9-5,9-5,Closed,9-1,9-8,10-2", "9-17 9-17 x 9-13 9-20 10-14 x"),
        ("Weekday hours,Weekend hours", "8am-6pm,10am-4pm", "8-18 8-18 8-18 8-18 8-18 10-16 10-16"),
        ("Sunday hours", "10-4", "? ? ? ? ? ? 10-16"),
        ("Opens,Closes,Closed on", "6 pm,1 am,Mon", "x 18-25 18-25 18-25 18-25 18-25 18-25"),
        ("Mon-Fri open,Mon-Fri close", "9:00,17:00", "9-17 9-17 9-17 9-17 9-17 x x"),
        ("Summer hours,Winter hours", "9-6,10-4", "? ? ? ? ? ? ?"),
        ("Hours,Kitchen hours", "Sat 9-9,noon-3", "x x x x x 9-21 x"),
    ],
)
def test_columns_make_one_schedule(make, header, cells, hours):
    root, _ = make(f"Shop,{header}\nDeli,{cells}\n")
    assert week(stored(root, 'SELECT "schedule text" FROM "table"')[0][0]) == hours


def test_hours_that_cannot_be_read_are_kept_and_noted(make):
    root, _ = make("Shop,Hours\nDeli,9-5\nTailor,most afternoons\n")
    assert read_schedule(stored(root)[1][-1]).written == "most afternoons"
    assert "3: Hours is 'most afternoons'" in data_notes(open_folder(str(root), "en"))[0]


@pytest.mark.parametrize(
    ("slot", "window", "trips"),
    [
        ("departs", (2201, 2359), "Link Ghost Owl"),
        ("departs", (0, 1159), "Lark"),
        ("departs", (110, 110), "Owl"),
        ("arrives", (0, 859), "Lark"),
    ],
)
def test_a_timetables_day_runs_on_past_midnight(make, slot, window, trips):
    root, _ = make(
        "Trip,Departs,Arrives\nOwl,25:10,25:55\nGhost,24:00,24:45\nLink,23:40,00:25\nLark,7:10,7:55\n"
    )
    folder = open_folder(str(root), "en")
    builder = QueryBuilder(read_spec(folder.shared_files("sql.yaml"), SqlRules))
    query = builder.build("rows", [SlotValue(slot, "time", dict(zip(("from", "to"), window, strict=True)))])
    with closing(Database(str(embedded_database(folder)))) as database:
        assert [row["trip"] for row in database.rows(query.sql, query.params)] == trips.split()
