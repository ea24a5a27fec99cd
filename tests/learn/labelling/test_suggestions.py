from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.errors import CallframeError
from callframe.learn.labelling.suggestions import LabelSuggester, SlotMark
from callframe.slu.semantics.dialog_state import DialogState

STATE = DialogState(date(2027, 3, 1))


@pytest.fixture
def suggester(flights):
    return LabelSuggester(flights.parser)


def marked(text, marks):
    return [(mark.slot, " ".join(text.split()[mark.start : mark.end])) for mark in marks]


@pytest.mark.parametrize(
    ("text", "intent", "slots"),
    [
        (
            "What's the fare from St. Louis to Denver on March 5th?",
            "request(fare)",
            [("origin", "St. Louis"), ("destination", "Denver"), ("date", "March 5th?")],
        ),
        (
            "flights from Boston no from Dallas to Boston",
            "request(flight)",
            [("origin", "Dallas"), ("destination", "Boston")],
        ),
        ("yes please", "control", []),
    ],
)
def test_the_lines_reading_lands_on_the_words_as_written(suggester, text, intent, slots):
    label = suggester.suggest(text, STATE)
    assert (label.intents, marked(text, label.marks)) == ([intent], slots)


def test_an_answer_takes_the_slot_that_was_asked_for(suggester):
    label = suggester.suggest("Boston", DialogState(STATE.today, "request(flight)", "origin"))
    assert (label.intents, label.marks) == (["fragment"], [SlotMark(0, 1, "origin")])


def test_a_slot_is_tagged_by_the_kind_of_its_words(suggester):
    marks = [
        SlotMark(0, 2, "origin"),
        SlotMark(2, 3, "destination"),
        SlotMark(3, 4, "depart_time"),
        SlotMark(5, 6, "cabin"),
    ]
    tags = suggester.tags("salt lake BOS morning in coach", marks)
    assert tags == (
        *("B-fromloc.city_name", "I-fromloc.city_name", "B-toloc.airport_code"),
        *("B-depart_time.period_of_day", "O", "B-cabin"),
    )
    assert [mark.slot for mark in suggester.marks(tags)] == [mark.slot for mark in marks]


@pytest.mark.parametrize("marks", [[(0, 3)], [(-1, 1)], [(1, 1)], [(0, 2), (1, 2)]])
def test_marks_must_fit(suggester, marks):
    with pytest.raises(CallframeError, match="within the transcript"):
        suggester.tags("to denver", [SlotMark(*mark, "origin") for mark in marks])


WORDS = ["to", "from", "boston", "no", "645", "p.m.", "'s", "-", "friday", "[unk]", "or", "$50", "uh", "…"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=12))
def test_any_draft_can_be_saved(flights, words):
    text, suggester = " ".join(" ".join(words).split()), LabelSuggester(flights.parser)
    assert len(suggester.tags(text, suggester.suggest(text, STATE).marks)) == len(text.split())
