import pytest

from callframe.dialog.rules.confirmation import decide
from callframe.dialog.spec import Costs
from callframe.slu.semantics.frames import Frame, Reading, SlotValue

BOSTON, AUSTIN = SlotValue("origin", "city", "BOSTON"), SlotValue("origin", "city", "AUSTIN")


def reading(fill, confidence):
    return Reading("", (Frame(None, (fill,)),), confidence=confidence)


@pytest.mark.parametrize(
    ("confidence", "move"), [(0.995, "accept"), (0.95, "mention"), (0.7, "confirm"), (0.1, "ask_again")]
)
def test_less_confidence_buys_more_checking(confidence, move):
    assert decide([reading(BOSTON, confidence)], [], Costs()).move == move


def test_a_close_rival_is_offered_beside_the_best():
    decision = decide([reading(BOSTON, 0.5), reading(AUSTIN, 0.4)], [], Costs())
    assert (decision.move, decision.candidates) == ("choose", (BOSTON, AUSTIN))


def test_a_denied_value_that_is_unlikely_is_not_offered_again():
    readings = [reading(BOSTON, 0.5), reading(AUSTIN, 0.4)]
    assert decide(readings, [AUSTIN], Costs()).move == "confirm"
    assert decide(readings, [BOSTON], Costs()).move == "ask_again"


def test_a_denial_never_lets_a_value_through_that_would_have_been_checked():
    for confidence in (hundredths / 100 for hundredths in range(101)):
        usual, denied = (decide([reading(BOSTON, confidence)], no, Costs()).move for no in ([], [BOSTON]))
        assert denied in (usual, "ask_again")


def test_dearer_mistakes_are_confirmed_sooner():
    assert decide([reading(BOSTON, 0.95)], [], Costs(wrong=200, wrong_mentioned=100)).move == "confirm"
