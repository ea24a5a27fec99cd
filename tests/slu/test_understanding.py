"""The flights domain as shipped, with no labelled calls."""

import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.nbest import Hypothesis, TimedWord
from callframe.slu.semantics.dialog_state import DialogState, SystemAct
from callframe.slu.semantics.frames import SlotValue, by_slot
from callframe.slu.understanding import Understander

TODAY = date(2027, 3, 1)
TO = "show me flights from dallas to "
DENVER = SlotValue("destination", "city", "DENVER")


@pytest.fixture(scope="module")
def understand(flights):
    understander = Understander(flights.parser, None)
    return lambda *nbest, **state: understander.understand(
        [one if isinstance(one, Hypothesis) else Hypothesis(*one) for one in nbest],
        DialogState(TODAY, **state),
    )


def confidence_of(reading, slot):
    return next(fill.confidence for fill in reading.fills if fill.slot == slot)


def test_typed_words_are_believed_even_if_denied_before(understand):
    (reading,) = understand((TO + "denver", 0), denied=(DENVER,)).readings
    assert by_slot(reading.fills) == {"origin": "DALLAS", "destination": "DENVER"}
    assert (reading.confidence, reading.reliability) == (1, 1)


def test_typed_words_that_fit_nowhere_leave_a_doubt(understand):
    (reading,) = understand((TO + "denver with zebras", 0)).readings
    assert reading.confidence < 0.7
    assert reading.reliability > 1


def test_hypotheses_that_differ_only_in_wording_are_one_sure_reading(understand):
    nbest = (TO + "denver", 0), ("show me the flights from dallas to denver", -1), (TO + "denver please", -3)
    (reading,) = understand(*nbest).readings
    assert reading.posterior == pytest.approx(1)
    assert reading.confidence > 0.9
    assert reading.reliability == 1


def test_doubt_about_one_value_leaves_the_other_sure(understand):
    first, second = understand((TO + "denver", 0), (TO + "boston", -0.3)).readings
    assert [by_slot(one.fills)["destination"] for one in (first, second)] == ["DENVER", "BOSTON"]
    assert 0.25 < second.confidence <= first.confidence < 0.7
    assert confidence_of(first, "origin") > 0.9 > confidence_of(first, "destination")
    assert first.reliability == 2


def test_many_hypotheses_outweigh_the_best_one(understand):
    rivals = [
        (f"{opening} flights from dallas to boston", -0.2) for opening in ("show me", "list", "show", "find")
    ]
    reading = understand((TO + "denver", 0), *rivals).readings[0]
    assert by_slot(reading.fills)["destination"] == "BOSTON"
    assert reading.rejected == (DENVER,)


def test_an_unknown_word_in_a_rival_casts_doubt_on_the_city(understand):
    sure = understand((TO + "denver", 0), (TO + "denver please", -1)).readings[0]
    unsure = understand((TO + "denver", 0), (TO + "[unk]", -1)).readings[0]
    assert confidence_of(unsure, "destination") < 0.85 < confidence_of(sure, "destination")


def test_an_unknown_name_is_not_corrected_to_a_less_likely_city(understand):
    reading = understand((TO + "london", 0), (TO + "boston", -3)).readings[0]
    assert [(problem.slot, problem.words) for problem in reading.frames[0].problems] == [
        ("destination", "london")
    ]


def test_side_talk_is_doubted_and_keeps_its_leftovers(understand):
    reading = understand(("honey where are my keys", 0), ("honey where are my fares", -2)).readings[0]
    assert reading.confidence < 0.3
    assert reading.frames[0].leftovers


def test_a_denied_value_loses_unless_the_evidence_is_overwhelming(understand):
    state = {
        "denied": (DENVER,),
        "expected": "destination",
        "system_acts": (SystemAct("request", "destination"),),
    }
    close = understand(("denver", 0), ("boston", -1.5), **state).readings[0]
    clear = understand((TO + "denver", 0), (TO + "boston", -30), **state).readings[0]
    assert [by_slot(one.fills)["destination"] for one in (close, clear)] == ["BOSTON", "DENVER"]


def test_what_was_asked_for_is_likelier(understand):
    def slots(expected):
        state = {"expected": expected, "system_acts": (SystemAct("request", expected),)}
        return list(by_slot(understand(("on monday", 0), ("on united", 0), **state).readings[0].fills))

    assert (slots("date"), slots("airline")) == (["date"], ["airline"])


def test_a_bare_answer_wins_a_tie_even_if_examples_rarely_give_it(understand):
    state = {"expected": "destination", "system_acts": (SystemAct("request", "destination"),)}
    reading = understand(("boston", 0), ("united", 0), **state).readings[0]
    assert by_slot(reading.fills) == {"destination": "BOSTON"}


def test_evidence_is_carried_from_turn_to_turn(understand):
    first = understand((TO + "miami", 0), (TO + "boston", -0.1))
    again = (TO + "denver", 0), (TO + "boston", 0)

    def boston(**state):
        readings = understand(*again, **state).readings
        return next(one.confidence for one in readings if by_slot(one.fills)["destination"] == "BOSTON")

    assert first.beliefs["destination"].keys() == {'"MIAMI"', '"BOSTON"'}
    assert boston(beliefs=first.beliefs) > boston()


def test_one_hypothesis_with_word_times_was_heard_and_may_be_wrong(understand):
    heard = Hypothesis("to denver", words=(TimedWord("to", 0, 0.2), TimedWord("denver", 0.2, 0.7)))
    assert 0.5 < understand(heard).readings[0].confidence < 1


@pytest.mark.parametrize("nbest", [[], [("", 0)], [("", 0), (" ", -1)]])
def test_no_words_are_no_reading(understand, nbest):
    (reading,) = understand(*nbest).readings
    assert (reading.frames, reading.confidence, reading.reliability) == ((), 0, 4)


@pytest.mark.parametrize("text", ["flight {}", "under ${}", "{} dollars and fifty cents"])
@pytest.mark.parametrize("digits", [400, 5000])
def test_a_huge_number_is_left_over(understand, text, digits):
    reading = understand((text.format("9" * digits), 0)).readings[0]
    assert any(frame.leftovers for frame in reading.frames)
    json.dumps(reading.to_json(), allow_nan=False)


WORDS = [
    "from",
    "to",
    "boston",
    "denver",
    "fares",
    "and",
    "not",
    "monday",
    "five",
    "[unk]",
    "yes",
    "no",
    "uh",
]


@given(
    st.lists(st.tuples(st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join), st.floats()), max_size=12)
)
def test_any_list_gives_probabilities(understand, nbest):
    first, *others = understand(*nbest).readings
    assert all(0 <= first.confidence <= fill.confidence <= 1 for fill in first.fills)
    assert all(other.confidence <= min(first.confidence, 1 - first.confidence) for other in others)
    assert first.reliability in (1, 2, 3, 4)
    json.dumps(first.to_json(), allow_nan=False)


def test_only_a_spoken_turn_needs_the_confidence_model(flights, monkeypatch):
    def untrained(_parser):
        raise LookupError

    monkeypatch.setattr("callframe.slu.understanding.default_confidence", untrained)
    understander, state = Understander(flights.parser, None), DialogState(date(2027, 3, 1))
    assert understander.understand([Hypothesis("flights to denver")], state).readings[0].fills
    with pytest.raises(LookupError):
        understander.understand([Hypothesis("to denver", 0.6), Hypothesis("to dallas", 0.4)], state)
