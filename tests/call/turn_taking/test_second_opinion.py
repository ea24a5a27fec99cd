import numpy as np
import pytest

from callframe.call.turn_taking.actions import AskAgent
from callframe.call.turn_taking.events import Answered, Recognised
from callframe.nbest import Hypothesis
from tests.call.turn_taking.simulator import Simulator


class UnsureCall(Simulator):
    """Every spoken turn is unsure, and the second opinion hears `second`. It fails on None."""

    second = "flights from boston to dallas"

    def perform(self, action):
        if not (isinstance(action, AskAgent) and isinstance(action.event, Recognised)):
            return super().perform(action)
        if action.doubt:
            if self.second is None:
                return self.give(Answered(None))
            action = action._replace(event=Recognised([Hypothesis(self.second)]), doubt=None)
        answer = self._responder.answer(action)
        answer.draft.doubt = "unsure"
        return self.give(answer)

    @property
    def opinions(self):
        return [np.concatenate(job.audio) for job in self.actions(AskAgent) if job.doubt]


@pytest.fixture
def call(flights):
    return UnsureCall(flights).hear_out()


def test_a_breath_costs_no_second_opinion_and_the_end_gets_one_on_the_whole_turn(call):
    call.say("flights from boston", then=0.2)
    call.say("to denver", then=1)
    (audio,) = call.opinions
    assert set(audio) == {0, 1, 2}
    assert [turn.transcript for turn in call.answers(1)] == [call.second]


def test_the_first_answer_stands_if_the_second_opinion_fails(call):
    call.second = None
    call.say("flights from boston to denver", then=1)
    assert len(call.opinions) == 1
    assert [turn.transcript for turn in call.answers(1)] == ["flights from boston to denver"]


def test_a_key_ends_the_turn_with_no_second_opinion(call):
    call.say("flights from boston to denver", then=0.15)
    call.press("1")
    call.wait(5)
    assert not call.opinions


def test_a_reaction_to_a_reply_has_a_second_opinion_of_its_own(call):
    call.say("flights from boston to denver", then=0.8)
    call.say("stop", 0.4, then=1)
    assert set(call.opinions[-1]) == {0, 2}
