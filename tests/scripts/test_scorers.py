"""Each scorer must be able to fail, in each way that an answer can be wrong."""

import pytest
from benchmarks import answers, speech, tables
from benchmarks._capacity_crowd import Exchange
from benchmarks._capacity_trial import delays
from benchmarks._marks import Mark, mark
from benchmarks._told import tells
from corpora.atis import is_right

from callframe.turn import Turn

QUESTION = {"columns": ["city", "fare"], "answer": [["OSLO", 80], ["BERGEN", 95]]}
OSLO, BERGEN = {"city": "OSLO", "fare": 80}, {"city": "BERGEN", "fare": 95}
NOTHING = {"columns": ["city"], "answer": []}


def test_order_repeats_letter_case_and_further_columns_do_not_matter():
    assert is_right(QUESTION, [BERGEN | {"gate": 4}, {"city": "Oslo", "fare": 80.0}, OSLO])


@pytest.mark.parametrize(
    "rows",
    [
        pytest.param([OSLO], id="a row missing"),
        pytest.param([OSLO, BERGEN, {"city": "MOLDE", "fare": 70}], id="a row too many"),
        pytest.param([OSLO, BERGEN | {"fare": 96}], id="a wrong number"),
        pytest.param([OSLO, BERGEN | {"city": "BERGEN OP ZOOM"}], id="a wrong text"),
        pytest.param([OSLO, BERGEN | {"fare": None}], id="an empty cell"),
        pytest.param([OSLO | {"fare": 95}, BERGEN | {"fare": 80}], id="values in each other's rows"),
        pytest.param([{"city": 80, "fare": "OSLO"}, {"city": 95, "fare": "BERGEN"}], id="columns swapped"),
        pytest.param([OSLO, {"city": "BERGEN"}], id="a column missing"),
        pytest.param([], id="no rows"),
        pytest.param(None, id="no query"),
    ],
)
def test_wrong_rows_are_wrong(rows):
    assert not is_right(QUESTION, rows)


def test_an_empty_reference_needs_a_query_that_finds_nothing():
    assert [is_right(NOTHING, rows) for rows in ([], None, [OSLO])] == [True, False, False]


def test_only_an_answer_given_at_once_counts_in_the_headline():
    asked = [
        (QUESTION, "answer", [OSLO, BERGEN]),
        (QUESTION, "confirm", [OSLO, BERGEN]),
        (QUESTION, "reject", [OSLO, BERGEN]),
        (QUESTION, "answer", [OSLO]),
        (NOTHING, "answer", []),
    ]
    assert answers.figures([one[0] for one in asked], [mark(*one) for one in asked]) == {
        "questions": 5,
        "accuracy": 0.4,
        "right_rows_any_act": 0.8,
        "answered_at_once": 0.6,
        "wrong_answers": 1,
        "empty_references": 1,
        "accuracy_nonempty": 0.25,
    }


def test_a_spoken_wrong_answer_counts_though_the_typed_one_is_wrong_too():
    right, wrong, doubted = Mark(True, "answer"), Mark(False, "answer"), Mark(False, "confirm")
    found = speech.answer_figures([wrong, wrong, doubted], [wrong] * 3, typed=[right, wrong, wrong])
    assert [found[f"wrong_answers{kind}"] for kind in ("", "_misheard", "_trusting")] == [2, 1, 3]


def test_capacity_gives_the_whole_wait():
    found = delays([Exchange(None, False, ended=0, delay=1.9, waited=1.5)])
    assert (found["median_ms"], found["p95_ms"], found["p95_ms_less_planned_waits"]) == (1900, 1900, 400)


@pytest.mark.parametrize(
    ("column", "cell", "right", "wrong"),
    [
        ("price", 8.5, "costs 8 pounds 50", ["costs 8 pounds", "costs 18 pounds 50", "is on the list"]),
        ("price", 8, "costs eight pounds", ["costs 8 pounds 50", "costs 80 pounds", "leaves at 8 AM"]),
        ("price", "$0.75", "costs 75 cents", ["costs 75 dollars"]),
        ("price", 0, "is free", ["has no price listed, as I have no price", "costs 10 dollars"]),
        ("berths", 12, "sleeps 12", ["sleeps 2"]),
        ("weight", 2600, "weighs 2,600 kilograms", ["weighs 600 kilograms"]),
        ("minutes", 150, "takes two hours and 30 minutes", ["takes two hours", "takes 30 minutes"]),
        ("arrives", "18:15", "arrives at 6:15 PM", ["arrives at 6:15 AM", "arrives at 6 PM"]),
        ("starts", "12:00 PM", "starts at noon", ["starts at midnight"]),
        ("date", "2027-03-02", "is on Tuesday, March 2nd", ["is on March 20th", "is on March 2nd, 2028"]),
        ("phone", "555-0102", "is on 5 5 5, 0 1 0 2", ["is on 5 5 5, 0 1 2 0", "is on 5 5 5, 0 1 0 2 3"]),
        ("days", "Mon-Fri", "runs on weekdays", ["runs on Mondays and Fridays", "runs on all days"]),
        ("days", "Tue, Sat", "runs on Tuesdays and Saturdays", ["runs Tuesdays to Saturdays"]),
        ("colours", "red; pale blue", "is pale blue and red", ["is red", "is tired and pale blue"]),
        ("heated", "no", "is not heated", ["is heated", "is red", "is here. Yes. It is not heated"]),
        ("heated", "Yes", "is heated", ["is not heated", "is red"]),
        ("town", "Rover", "is in Rover", ["is in Leeds"]),
    ],
)
def test_a_reply_must_tell_the_value(column, cell, right, wrong):
    told = [tells(f"Rover 12 {words}.", "Rover 12", column, cell) for words in (right, *wrong)]
    assert told == [True] + [False] * len(wrong)


def test_a_table_question_needs_the_row_the_value_and_an_answer():
    field = {"columns": ["city", "fare"], "answer": [["Oslo", 80]]}
    assert tables.is_told(field, Turn("answer", "Oslo costs 80 euros.", rows=[OSLO]))
    assert not tables.is_told(field, Turn("answer", "Oslo is in Norway.", rows=[OSLO]))
    assert not tables.is_told(field, Turn("answer", "Bergen costs 80 euros.", rows=[BERGEN]))
    assert not tables.is_told(field, Turn("reject", "Oslo costs 80 euros.", rows=[OSLO]))
    count = {"columns": ["count"], "answer": [[2]]}
    assert tables.is_told(count, Turn("answer", "There are two cities.", rows=[{"count": 2}]))
    assert not tables.is_told(count, Turn("answer", "There are 5 cities.", rows=[{"count": 2}]))
