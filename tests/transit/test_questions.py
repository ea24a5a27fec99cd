"""What riders ask, and what they hear."""

import re
from pathlib import Path
from random import Random

import pytest


def told(turn):
    assert turn.act == "answer", turn.reply
    return [(row["stop_id"], row["date"][5:], row["departure_time"][:5]) for row in turn.rows or ()]


def test_a_departure_names_its_route_stop_and_times(rider):
    turn = rider("when is the next bus from Union Station to the hospital")
    assert turn.reply == (
        "The next bus is route 5 toward Hospital. It leaves Union Station, Bay 1 at 9 AM"
        " and gets to Saint Mary's Hospital at 9:25 AM."
    )
    assert [(row["trip_id"], row["to_stop_id"], row["arrival_time"]) for row in turn.rows] == [
        ("e2", "clinic", "09:25:00")
    ]


@pytest.mark.parametrize(
    ("when", "day", "time"),
    [
        ("the first bus tomorrow", "03-02", "08:00"),
        ("the last bus", "03-01", "17:00"),
        ("the last bus tonight", "03-01", "17:00"),
        ("a bus after 10", "03-01", "17:00"),
        ("a bus on Wednesday leaving before 5 pm", "03-03", "09:00"),
        ("a bus tomorrow afternoon", "03-02", "17:00"),
        ("a bus that arrives by 9:25 tomorrow", "03-02", "09:00"),
        ("a bus that arrives by 9:20 tomorrow", "03-02", "08:00"),
        ("on Thursday the first bus", "03-04", "08:00"),
        ("the last bus on Monday the first", "03-01", "17:00"),
        ("a bus in two hours", "03-01", "17:00"),
        ("the first bus on Saturday", "03-06", "11:00"),  # by calendar_dates alone
    ],
)
def test_times_and_days(rider, when, day, time):
    assert told(rider(f"{when} from Union Station to the hospital")) == [("bay1", day, time)]


@pytest.mark.parametrize(
    "name",
    [
        "Main St & 3rd Ave",
        "Third Avenue and Main Street",
        "main at third",
        "3rd/Main",
        "the corner of Main and 3rd",
    ],
)
def test_a_corner_is_one_place_and_the_destination_picks_its_side(rider, name):
    assert told(rider(f"next bus from {name} to Union Station")) == [("main_w", "03-01", "08:50")]
    assert told(rider(f"first bus from {name} to St Mary's Hospital tomorrow")) == [
        ("main_e", "03-02", "08:05")
    ]


@pytest.mark.parametrize(
    "said",
    [
        ["next bus from stop 302"],
        ["next bus at stop number three oh two"],
        ["#302"],
        ["when is the next bus", "#302"],
        ["next bus from Highway two sixty seven and Pine"],
        ["next bus from the Walmart on Pine Drive"],
        ["next number 7 from Walmart"],
        ["next bus from Walmart", "the one on Pine"],
        ["next bus from Walmart", "route 7"],
        ["next bus from Walmart", "drive"],
        ["next bus from Walmart", "the second one"],
        ["next bus from Walmart", "#2"],
    ],
)
def test_ways_to_name_a_stop(rider, said):
    assert told(rider(*said)) == [("pine", "03-01", "09:20")]


def test_places_of_one_name_are_told_apart(rider):
    turn = rider("next bus from Church Lane")
    assert (turn.act, turn.state["expected"]) == ("ask", "origin")
    assert turn.reply == "Are you leaving from Church Lane on route 7; or Church Lane on the Lakeside Loop?"
    assert told(rider("next bus from Church Lane", "the Lakeside Loop")) == [("church_s", "03-01", "10:15")]


def test_the_one_after_that_and_the_one_before(rider):
    asked = ["next bus from the marina", "and the one after that"]
    assert told(rider(*asked)) == [("marina", "03-01", "10:40")]
    assert told(rider(*asked, "next", "later", "the one after that")) == [("marina", "03-02", "10:10")]
    assert told(rider(*asked, "the one before that")) == [("marina", "03-01", "10:10")]
    assert told(rider(*asked, "what about Friday")) == [("marina", "03-05", "10:10")]


def test_a_new_question_keeps_nothing_of_the_last(rider):
    turn = rider(
        "last bus from Union Station to the hospital on Friday", "when is the next bus from the marina"
    )
    assert told(turn) == [("marina", "03-01", "10:10")]


def test_the_way_back(rider):
    turn = rider("last bus from Union Station to the hospital on Friday", "and the way back")
    assert told(turn) == [("clinic", "03-05", "08:30")]
    assert rider("next bus from Main and Third", "the other direction").state["expected"] == "destination"
    assert (
        told(rider("next bus from Main and Third", "the other direction", "Union Station"))[0][0] == "main_w"
    )


def test_a_clock_is_said_back_as_it_was_taken(rider):
    turn = rider("a bus from Union Station to the hospital after 7", now="2027-03-01 00:30")
    assert "after 7 AM" in turn.reply
    assert told(turn) == [("bay1", "03-01", "08:00")]


def test_one_change_where_there_is_no_direct_trip(rider):
    turn = rider("how do I get from the hospital to the college")
    assert told(turn) == [("clinic", "03-01", "08:30"), ("bay2", "03-01", "09:10")]
    assert "Walk to Union Station, Bay 2, and change to route 7" in turn.reply


def test_trips_after_midnight_belong_to_the_day_before(rider):
    assert told(rider("last bus from the college", now="2027-03-01 23:00")) == [("college", "03-02", "00:40")]
    for asked in ("next bus from the college", "last bus from the college tonight"):
        assert told(rider(asked, now="2027-03-02 00:20")) == [("college", "03-02", "00:40")]
    assert told(rider("a bus from the college after midnight", now="2027-03-01 23:00")) == [
        ("college", "03-02", "00:40")
    ]


@pytest.mark.parametrize(
    ("day", "shown"), [("March 14", "00:30"), ("March 15", "01:30"), ("November 7", "01:30")]
)
def test_times_count_from_twelve_hours_before_noon(rider, day, shown):
    assert told(rider(f"first bus from the college on {day}"))[0][2] == shown


def test_a_trip_just_after_midnight_is_tonights_whichever_day_the_feed_gives_it(rider):
    turn = rider("a bus from the college to Union Station today after 11 pm", "the one after that")
    assert told(turn) == [("college", "03-02", "01:30")]
    turn = rider("the next two buses from the college", now="2027-03-01 23:00")
    assert [time for *_, time in told(turn)] == ["00:40", "01:30"]


def test_the_last_of_the_day_is_followed_by_the_last_of_the_night(rider):
    turn = rider("the last bus from the college")
    assert told(turn) == [("college", "03-02", "00:40")]
    assert turn.reply.endswith("After midnight, the last of the night leaves at 1:30 AM.")


def test_no_pick_up_and_no_drop_off(rider):
    assert told(rider("last bus from Main and Oak")) == [("oak", "03-01", "09:10")]
    assert not rider("next bus from Union Station to stop 303").rows


def test_a_holiday_has_no_buses_and_a_date_outside_the_feed_has_no_timetable(rider):
    holiday = rider("first bus from Main and Oak on May 31")
    assert not holiday.rows
    assert "no buses" in holiday.reply
    assert "8:10 AM on Tuesday, June 1st" in holiday.reply
    for turn in (
        rider("first bus from the marina on January 5 2028"),
        rider("next bus from the marina", now="2028-02-01 08:00"),
    ):
        assert not turn.rows
        assert "no timetable" in turn.reply
        assert "no buses" not in turn.reply


@pytest.mark.parametrize(
    ("asked", "heard"),
    [
        ("which routes serve Main and Third", "Main Street and 3rd Avenue is served by route 5."),
        ("which bus goes from Union Station to the college", "Route 7 goes from"),
        ("how often does the Lakeside Loop run", "every 30 minutes, from 10 AM to 11:30 AM"),
        ("how long does it take from Union Station to the college", "It takes 20 minutes."),
        ("how much is it from Union Station to the college", "one dollar and 50 cents"),
        ("what's the fare from the hospital to the college", "4 dollars and 50 cents"),
        ("how much is the fare", "Which stop are you leaving from?"),
        ("next bus from the marina on route 99", "I don't know route 99"),
        ("next bus from stop 999", "I can't find stop 9 9 9"),
        ("next bus from Pine and Oak", "I can't find a stop at Pine"),
        ("next bus from Narnia", 'I don\'t know "narnia"'),
        ("next westbound bus from Main and Third", "8:50 AM"),
        ("next inbound bus from the marina", "I can't look that up by"),
        ("does the 5 run on Saturday", "once, at 11 AM"),
        ("does the 7 run on Sunday", "There are no buses on route 7 on Sunday"),
        ("are buses running on Sunday", "There are the Lakeside Loop and route N1 on Sunday"),
        (
            "where does the 7 go",
            "from Union Station, by way of Church Lane; Pine Drive at Highway 267, to Millford",
        ),
        ("what stops are on the Lakeside Loop", "by way of Marina; Church Lane, and back"),
        ("where does the bus go", "Which route?"),
        ("what's the stop number for the marina", "Marina is stop 4 0 1."),
        ("what is the stop number for Main and Third", "toward Union Station, is stop 2 0 2."),
        ("next bus from the marina with a wheelchair", "no information about"),
    ],
)
def test_other_questions(rider, asked, heard):
    assert heard in rider(asked).reply


@pytest.mark.parametrize(
    ("said", "times"),
    [
        (["the next three buses from the marina"], ["10:10", "10:40", "11:10"]),
        (["next few departures", "the marina"], ["10:10", "10:40", "11:10"]),
        (["the last couple of buses from the marina"], ["11:40", "11:10"]),
        (["next two buses from the marina", "the one after that"], ["11:10"]),
        (["next five buses from the marina after 11"], ["11:10", "11:40"]),
    ],
)
def test_several_departures_are_all_told(rider, said, times):
    turn = rider(*said)
    assert [time for *_, time in told(turn)] == times
    assert all(time in turn.reply for time in times)
    assert ("no others" in turn.reply) == ("five" in said[0])


def test_a_break_in_the_service_is_no_gap(rider):
    reply = rider("how often does the 5 leave Union Station").reply
    assert "every hour, from 8 AM to 9 AM and at 5 PM." in reply


def misread(rider, origin="Union Station", destination="the college"):
    """The wordings that are not answered at once as their heading says."""
    for block in (Path(__file__).parent / "wordings.txt").read_text(encoding="utf-8").split("\n\n")[1:]:
        heading, *wordings = block.splitlines()
        for wording in wordings:
            turn = rider(re.sub(r"\bA\b", origin, re.sub(r"\bB\b", destination, wording)))
            state = turn.state
            ends = [
                {"Union Station": "A", "Millford Community College": "B"}.get(str(state.get(end)))
                for end in ("origin", "destination")
            ]
            times = [slot for slot in ("leave", "arrive") if slot in state]
            order = [state["order"]] if state.get("order", "next") != "next" and not times else []
            kind = "request(departure)" if times else state.get("task")
            found = [str(kind)[8:-1], *filter(None, ends), *order, *times]
            if (turn.act, found) != ("answer", heading.split()):
                yield f"{wording}: {found} {turn.act} {turn.reply[:70]}"


def test_many_ways_to_ask(rider):
    assert list(misread(rider)) == []


def test_the_usual_dates_and_times_are_dates_and_times(millford):
    lexicon, rng = millford.lexicon, Random(0)
    for entity in ("date", "time"):
        for words in {lexicon.sample(f"usual_{entity}", rng) for _ in range(1000)}:
            assert [entity in span.meanings for span in lexicon.spans(words)] == [True], words


@pytest.mark.parametrize("street", ["at 29th", "from 21st", "at 101st", "at one hundred and twelfth"])
def test_a_numbered_street_is_no_time(rider, street):
    assert "leave" not in rider(f"next bus {street} and Oak").slots


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("when does the last bus get to the hospital", "It gets to Saint Mary's Hospital at 5:25 PM."),
        ("what time does the first bus arrive at the college tomorrow", "College at 9:30 AM tomorrow."),
        ("when does the last bus get to the hospital|the one before that", "Hospital at 9:25 AM."),
        ("I get to the hospital at 8, when is the last bus", "It leaves Saint Mary's Hospital at 8:30 AM"),
    ],
)
def test_the_first_and_last_arrivals(rider, said, words):
    assert words in rider(*said.split("|")).reply


@pytest.mark.parametrize("stop", ["Unoin Station", "Union Staton", "Unionn Sation"])
def test_a_mistyped_stop_is_put_right_and_confirmed(rider, stop):
    said = f"next bus from {stop} to the hosptal"
    assert rider(said).act == "confirm"
    assert told(rider(said, "yes")) == [("bay1", "03-01", "09:00")]
    assert rider("next bus from Onion Crescent").act != "answer"
