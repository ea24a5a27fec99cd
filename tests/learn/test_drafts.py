from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.errors import CallframeError
from callframe.learn.drafts import Drafter, Mark
from callframe.slu.moment import Moment

MOMENT = Moment(date(2027, 3, 1))


@pytest.fixture
def drafter(flights):
    return Drafter(flights.parser)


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
def test_the_lines_reading_lands_on_the_words_as_written(drafter, text, intent, slots):
    draft = drafter.draft(text, MOMENT)
    assert (draft.intents, marked(text, draft.marks)) == ([intent], slots)


def test_an_answer_takes_the_slot_that_was_asked_for(drafter):
    draft = drafter.draft("Boston", Moment(MOMENT.today, "request(flight)", "origin"))
    assert (draft.intents, draft.marks) == (["fragment"], [Mark(0, 1, "origin")])


def test_a_slot_is_tagged_by_the_kind_of_its_words(drafter):
    marks = [Mark(0, 2, "origin"), Mark(2, 3, "destination"), Mark(3, 4, "depart_time"), Mark(5, 6, "cabin")]
    tags = drafter.tags("salt lake BOS morning in coach", marks)
    assert tags == (
        *("B-fromloc.city_name", "I-fromloc.city_name", "B-toloc.airport_code"),
        *("B-depart_time.period_of_day", "O", "B-cabin"),
    )
    assert [mark.slot for mark in drafter.marks(tags)] == [mark.slot for mark in marks]


@pytest.mark.parametrize("marks", [[(0, 3)], [(-1, 1)], [(1, 1)], [(0, 2), (1, 2)]])
def test_marks_must_fit(drafter, marks):
    with pytest.raises(CallframeError, match="within the transcript"):
        drafter.tags("to denver", [Mark(*mark, "origin") for mark in marks])


WORDS = ["to", "from", "boston", "no", "645", "p.m.", "'s", "-", "friday", "[unk]", "or", "$50", "uh", "…"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=12))
def test_any_draft_can_be_saved(flights, words):
    text, drafter = " ".join(" ".join(words).split()), Drafter(flights.parser)
    assert len(drafter.tags(text, drafter.draft(text, MOMENT).marks)) == len(text.split())
