import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.asr.signs import Ballot, voted
from callframe.expectation import Expectation

CODE, NAME = Expectation("digits", length=6), Expectation("name")


def ballot(edit_cost=3, **scores):
    return Ballot.of(((signs.strip("_"), score) for signs, score in scores.items()), edit_cost)


def test_each_hearing_mends_the_sign_that_the_other_doubts(ferries):
    ballots = [ballot(_123459=0, _123458=0, _123457=0), ballot(_723456=0, _823456=0, _923456=0)]
    assert voted(ballots, CODE, ferries)[0].text == "one two three four five six"


def test_a_lost_digit_comes_from_the_other_hearing(ferries):
    ballots = [ballot(4, _92976=0), ballot(2, _129763=0)]
    assert voted(ballots, CODE, ferries)[0].text == "nine two nine seven six three"


def test_a_code_that_all_heard_as_too_short_is_not_filled_out(ferries):
    ballots = [ballot(4, _92976=0, _929766=-5), ballot(4, _92976=0), ballot(2, _92976=0)]
    assert voted(ballots, CODE, ferries)[0].text == "nine two nine seven six"


@pytest.mark.parametrize(("second", "name"), [("smith", "s m i t h"), ("smitf", "s m i t f")])
def test_a_common_name_settles_a_dispute_but_not_against_both_hearings(ferries, second, name):
    ballots = [ballot(4, smitf=0, smith=-6), ballot(2.5, **{second: 0})]
    assert voted(ballots, NAME, ferries)[0].text == name


SCORED = st.lists(st.tuples(st.text("0123456789", min_size=1, max_size=20), st.floats(-50, 0)), min_size=1)


@given(SCORED, SCORED)
def test_any_hearings_give_a_distribution(ferries, one, other):
    found = voted([Ballot.of(one, 4), Ballot.of(other, 2)], CODE, ferries)
    assert sum(each.posterior for each in found) == pytest.approx(1)
