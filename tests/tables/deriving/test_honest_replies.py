"""Requests whose words a table only seems to cover. The table and sentences are model-written."""

from contextlib import closing
from datetime import datetime

import pytest

from tests.tables.conftest import open_line

TIRES = """Tire,Season,Size,Work,Standard,Deluxe,Date,Hours,Day rate,Seats,Setup included,Notes
Ice Snow,Winter,225/65R17,Fitting,$20,$30,2027-03-01,9am-5pm,$5,2,yes,
Blizzard,Winter,205/55R16,Fitting,$18,$28,2027-03-08,9am-5pm,$6,4,no,Studs cost extra
Road Suit,Summer,225/65R17,Storage,$25,$35,2027-03-08,9am-5pm,$7,5,no,Sold in pairs
Trail Hawk,Summer,265/70R17,Fitting,$30,$40,2027-03-09,9am-5pm,$8,7,no,
Any other tire,Summer,195/65R15,Balancing,from $9,$15,2027-03-09,9am-5pm,$9,2,no,
"""


@pytest.fixture(scope="module")
def line(tmp_path_factory):
    with closing(open_line(tmp_path_factory.mktemp("tires"), TIRES)) as line:
        yield line


def names(turn):
    return [row["tire"] for row in turn.rows]


@pytest.mark.parametrize(
    ("said", "found"),
    [
        ("I need a 225 65 17", ["Ice Snow", "Road Suit"]),
        ("do you make suits", ["Road Suit"]),
        ("how much is the snow", ["Ice Snow"]),
        ("I need a tire for six people", ["Trail Hawk"]),
        ("which tires do you set up", ["Ice Snow"]),
    ],
)
def test_rows(line, said, found):
    turn = line(said)
    assert (turn.act, names(turn)) == ("answer", found)


@pytest.mark.parametrize(
    ("said", "found"),
    [
        ("I'm looking for snow tires", ["Ice Snow", "Blizzard"]),
        ("what is the cheapest hawk", ["Trail Hawk"]),
        ("how much is balancing for the blizzard", ["Any other tire"]),
    ],
)
def test_a_guess_awaits_a_yes(line, said, found):
    assert line(said).act == "confirm"
    assert names(line(said, "yes")) == found


@pytest.mark.parametrize(
    ("said", "quoted"),
    [
        ("do you repair tires", "you repair"),
        ("do you have used tires", "used tires"),
        ("where is the blizzard", "where"),
        ("how often is the blizzard", "how often"),
        ("what's the difference between standard and deluxe", "difference between standard and deluxe"),
    ],
)
def test_words_with_no_effect_are_quoted(line, said, quoted):
    turn = line(said)
    assert turn.act != "answer"
    assert f'"{quoted}"' in turn.shown


def test_a_row_of_another_kind_does_not_pass_for_the_one_asked_about(line):
    assert line("how much is storage for the blizzard").shown.startswith("Sorry, there are no tires")


def test_a_word_in_the_notes_is_no_yes(line):
    shown = line("does the blizzard come with studs").shown
    assert "Studs cost extra" in shown and "Yes" not in shown


def test_a_description_gives_a_rough_price(line):
    assert "from $9" in line("tell me about any other tire").shown


def test_hours_hold_only_on_the_rows_date(line):
    assert names(line("what is open now", now=datetime(2027, 3, 1, 10))) == ["Ice Snow"]
