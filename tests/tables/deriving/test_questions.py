"""A generated folder, asked as callers ask. The sentences are model-written."""

from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

CASTLE, GHOST, RIVER, CAFE = "Castle Walk", "Ghost Walk", "River Cruise", "Café Crawl"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("which walking tours do you have", {CASTLE, GHOST}),
        ("anything except walking", {RIVER, CAFE}),
        ("tours from York", {GHOST, RIVER}),
        ("Leeds to York", {CASTLE}),
        ("from York but not to Leeds", {RIVER}),
        ("tours under ten dollars", {GHOST, CAFE}),
        ("between $8 and $12.50", {CASTLE, GHOST}),
        ("12.50 or more", {CASTLE, RIVER}),
        ("free tours", {CAFE}),
        ("cheaper than the ghost walk", {CAFE}),
        ("tours that take less than an hour and a half", {GHOST, CAFE}),
        ("farther than 3000 meters", {CASTLE, RIVER}),
        ("the most expensive tour from Leeds", {CASTLE}),
        ("the two cheapest tours", {GHOST, CAFE}),
        ("which tour has the highest distance", {RIVER}),
        ("what leaves after noon", {GHOST, RIVER}),
        ("the first tour to leave in the morning", {CASTLE}),
        ("what runs on Sundays", {GHOST, RIVER}),
        ("tours in March", {CASTLE, GHOST}),
        ("tours after March 10th", {GHOST, RIVER}),
        ("tours from last year", {CAFE}),
        ("what is the next tour", {CASTLE}),
        ("accessible tours", {CASTLE, RIVER}),
        ("which are not wheelchair accessible", {GHOST, CAFE}),
        ("tours with lunch and drinks", {RIVER}),
        ("tours with a torch or a map", {CASTLE, GHOST}),
        ("tours without lunch", {GHOST, CAFE}),
        ("tours with no extras", {CAFE}),
        ("accessible or under 5 dollars", {CASTLE, RIVER, CAFE}),
        ("accessible or under 5 dollars, and to Leeds or with drinks", {RIVER, CAFE}),
        ("what does Ann lead", {CASTLE, RIVER}),
        ("tell me about the cafe crawl", {CAFE}),
        ("is the ghost walk accessible", {GHOST}),
        ("accessible tours other than the castle walk", {RIVER}),
        ("tours to Paris", set()),
    ],
)
def test_rows(call, text, names):
    assert {row["tour"] for row in call(text).rows} == names


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        (["how much is the castle walk"], "Castle Walk costs 12 dollars 50."),
        (["how long does the river cruise take"], "River Cruise takes two hours and 30 minutes."),
        (["how many tours go to Leeds"], "There are two tours to Leeds."),
        (["what's the cheapest tour"], "The cheapest tour is Café Crawl, for free."),
        (["is the ghost walk wheelchair accessible"], "No. Ghost Walk is not wheelchair accessible."),
        (
            ["how much is the castle walk on Sunday"],
            "Castle Walk is on weekdays and costs 12 dollars 50.",
        ),
        (
            ["does the ghost walk or the river cruise go to Selby"],
            "Ghost Walk goes to Leeds. River Cruise goes to Selby.",
        ),
        (["does the cruise go to Hull"], "No. River Cruise goes to Selby."),
        (["does the river cruise go to Hull"], "No. River Cruise goes to Selby."),
        (["does the river cruise run on Sunday"], "Yes. River Cruise is on all days."),
        (["phone number for the ghost walk"], "The phone number for Ghost Walk is 5 5 5, 0 1 0, 0 0 0 2."),
        (["do you have origami"], 'Sorry, I have nothing on "origami". What would you like to know?'),
        (
            ["do you have kayaking"],
            'I have no exact match for "kayaking". Shall I look up Boating tours?',
        ),
        (["tours from York with pelicans"], 'I didn\'t follow "pelicans". Shall I look up tours from York?'),
        (["how much is the castle walk", "what about the ghost walk"], "Ghost Walk costs 8 dollars."),
        (["how much is the castle walk", "and the guide"], "Castle Walk is with Ann Lee."),
        (
            ["how much is the river cruise", "how many of those are accessible"],
            "There are two tours that are wheelchair accessible.",
        ),
        (["tours from York", "how much is the second one"], "River Cruise costs 30 dollars."),
        (
            ["tours from York", "how many of those are accessible"],
            "There is one tour from York that is wheelchair accessible.",
        ),
        (
            ["tours from York", "how many tours are accessible"],
            "There are two tours that are wheelchair accessible.",
        ),
        (
            ["tours from York", "which is cheapest", "is it accessible"],
            "No. Ghost Walk is not wheelchair accessible.",
        ),
    ],
)
def test_replies(call, said, reply):
    assert call(*said).reply == reply


@pytest.mark.parametrize("text", ["slower", "a bit slower please", "can you go slower"])
def test_slower_alone_is_said_of_the_voice(call, text):
    assert "slower" in call("tours from York", text).rules


@pytest.mark.parametrize("text", ["which is slower", "a slower tour", "anything slower"])
def test_slower_is_still_said_of_rows(call, text):
    assert [row["tour"] for row in call(text).rows] == [RIVER]


@pytest.mark.parametrize("text", ["hi there", "Hi there, how are you today?", "how's it going this morning"])
def test_a_greeting_asks_for_no_rows(call, text):
    turn = call(text)
    assert turn.rows is None and turn.reply.endswith(". What would you like to know?")


def test_a_greeting_adds_no_day_to_a_question(call):
    assert len(call("hello there, how are you today, which tours go to Leeds").rows) == 2


def test_rows_have_the_headers_in_lower_case_and_nothing_private(call):
    assert call("how much is the castle walk").rows == [
        {
            "tour": CASTLE, "type": "Walking", "from": "Leeds", "to": "York", "date": "2027-03-06",
            "departs": "09:30", "days": "Monday, Tuesday, Wednesday, Thursday, Friday", "price": 12.5,
            "duration": 90, "distance (km)": 4, "guide": "Ann Lee", "extras": "lunch, map",
            "wheelchair accessible": "yes", "phone": "555-010-0001",
        }
    ]  # fmt: skip
    assert call("how many tours are there").rows == [{"count": 4}]


@pytest.mark.parametrize(
    ("now", "name"), [(datetime(2027, 3, 6, 9), CASTLE), (datetime(2027, 3, 6, 10), GHOST)]
)
def test_the_next_one_has_not_started(call, now, name):
    assert [row["tour"] for row in call("what is the next tour", now=now).rows] == [name]


WORDS = """not no or and between to from under over than
cheaper cheapest most least next first last one it the is how many much
price tours York Ann walk lunch accessible free 5 12.50 2027 dollars hours km March Monday 9:30
after every day top three with without plus blorp"""


@settings(max_examples=100)
@given(st.lists(st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join), min_size=1, max_size=3))
def test_any_words_get_a_reply_and_sound_sql(call, said):
    turn = call(*said)
    assert turn.reply and "None" not in turn.reply and "no_database" not in turn.rules


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("how much is the castle walk", "Castle Walk costs $12.50."),
        ("phone number for the ghost walk", "The phone number for Ghost Walk is 555-010-0002."),
        (
            "which walking tours are there",
            "There are two Walking tours: Castle Walk, for $12.50; and Ghost Walk, for $8.",
        ),
    ],
)
def test_a_screen_shows_values_as_people_write_them(call, text, written):
    turn = call(text)
    assert turn.written == written and {row["price"] for row in turn.table} <= {"$12.50", "$8.00"}


def test_a_name_that_is_put_right_is_not_joined_to_the_slip(call):
    assert call("how much is the ghost, no, the cruise").shown == "River Cruise costs $30."
