"""Sums, averages, groups, and steps along a timetable. The table and sentences are model-written."""

from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        (
            "what is the average price of the walking tours",
            "The average price of the two Walking tours is $10.25.",
        ),
        (
            "how much does a tour from York cost on average",
            "The average price of the two tours from York is $19.",
        ),
        ("average price of walking tours|what about boating", "River Cruise costs $30."),
        ("what is the total distance of all the tours", "That is 25.5 kilometers altogether"),
        ("how much are the castle walk and the ghost walk together", "That comes to $20.50 altogether"),
        ("what is the total price to Leeds", "There are two tours to Leeds"),
        ("what is the average price of tours over 100 dollars", "Sorry, there are no tours for over $100."),
        ("which guide has the most tours", "Ann Lee has the most tours: 2."),
        ("who leads the fewest tours", "Mia Fox and Tom Ray have the fewest tours: 1 each."),
        ("which guide is most expensive on average", "Ann Lee has the highest average price: $21.25."),
        ("which extras have the most tours", "Lunch has the most tours: 2."),
        ("how many tours of each type", "Walking, 2; Boating, 1; and Food, 1."),
        ("tours led by Ann|which guide is cheapest", "Café Crawl"),
        ("tours above the average price", 'I have no information about "above the average".'),
    ],
)
def test_replies(call, said, reply):
    turn = call(*said.split("|"))
    assert reply in (turn.written or turn.reply)


def test_rows_hold_the_figure(call):
    assert call("what is the average price").rows == [{"average": 12.625, "count": 4, "known": 4}]
    assert call("which type has the most tours").rows == [{"group": "Walking", "count": 2}]


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("tours from York|which tour is cheapest", ["Ghost Walk"]),
        ("tours from York|which have lunch", ["River Cruise"]),
        ("tours from York|which tours go to York", ["Castle Walk"]),
        ("tours from York|the next one", ["Ghost Walk"]),
        ("tours from York|when is the next one|and the next one", ["River Cruise"]),
        ("what is the next tour|and the one after that|and after that", ["River Cruise"]),
    ],
)
def test_follow_ups(call, said, names):
    assert [row["tour"] for row in call(*said.split("|"), now=datetime(2027, 3, 1, 9)).rows] == names


def test_rows_at_several_times_have_no_one_after_them(call):
    assert call("tours from York", "the one after that").act == "reject"


WORDS = """average total altogether sum which who each per most fewest cheapest how many much price distance
tours type guide day date extras York walk two of the not and next one after that"""


@settings(max_examples=60)
@given(st.lists(st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join), min_size=1, max_size=2))
def test_any_words_get_a_reply_and_sound_sql(call, said):
    turn = call(*said)
    assert turn.reply and "None" not in turn.reply and "no_database" not in turn.rules
