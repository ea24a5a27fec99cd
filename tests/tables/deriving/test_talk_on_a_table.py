"""A table's line tells talk from conditions as a written one does."""

import pytest

REQUEST = "I'm looking for a walking tour"


@pytest.mark.parametrize(
    "talk", ["oh hello dear", "my daughter lives in Denver", "sorry, Tommy, put that down", "I'm bored"]
)
def test_talk_changes_nothing(call, talk):
    assert call(f"{talk}, {REQUEST}").reply == call(REQUEST).reply


def test_an_unknown_condition_is_put_to_the_caller(call):
    turn = call(f"my daughter lives in Denver, {REQUEST} that takes dogs")
    assert turn.act == "confirm"
    assert "dogs" in turn.reply
    assert "denver" not in turn.reply.lower()


def test_an_unrelated_question_is_declined(call):
    assert call("who won the hockey match yesterday").act == "reject"
