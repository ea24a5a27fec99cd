from contextlib import closing
from dataclasses import replace

import pytest

from callframe.agent import Agent
from callframe.errors import CallframeError
from callframe.nbest import Hypothesis


def reply(agent, text):
    return agent.respond(agent.greet()[0], [Hypothesis(text)])[1].reply


def test_a_copy_has_the_new_prompts_and_the_original_keeps_its_own(flights):
    before = flights.greet()[1].reply
    other = flights.reworded({"greeting": "Speak. {{ invite() }}", "invite": "Go on.", "goodbye": "Bye now."})
    assert other.greet()[1].reply == "Speak. Go on."
    assert reply(other, "goodbye") == "Bye now."
    assert "Bye now." in other.fixed_phrases()
    assert (flights.greet()[1].reply, reply(flights, "goodbye")) == (before, "Thanks for calling. Goodbye.")
    assert other.parser is flights.parser


def test_a_phrase_keeps_its_arguments(flights):
    other = flights.reworded({"clock": "{{ time }} hours"})
    assert " hours" in reply(other, "the earliest flight from Boston to Denver tomorrow")


def test_copies_are_kept_and_can_be_reworded_again(flights):
    other = flights.reworded({"greeting": "Speak."})
    assert flights.reworded({"greeting": "Speak."}) is other
    assert flights.reworded({}) is flights
    assert other.reworded({"goodbye": "Bye."}).greet()[1].reply == "Speak."


def test_a_greeting_replaces_the_operators_but_not_the_notice(flights):
    with closing(Agent(replace(flights.settings, greeting="Acme here.", notice="Calls are logged."))) as own:
        assert own.reworded({"greeting": "Speak."}).greet()[1].reply == "Calls are logged. Speak."
        assert own.reworded({"goodbye": "Bye."}).greet()[1].reply == "Calls are logged. Acme here."


@pytest.mark.parametrize(
    ("prompts", "problem"),
    [
        ({"greting": "Hi."}, "no prompt named 'greting'"),
        ({"greet": "Hi."}, "must hear its notice"),
        ({"recording_notice": ""}, "must hear its notice"),
        ({"goodbye": "{% if %}"}, "the prompt goodbye"),
        ({"goodbye": "{{ nothing }}"}, "nothing named 'nothing'"),
        ({"goodbye": "{{ 1 | nothing }}"}, "No filter named"),
        ({"goodbye": "{% endmacro %}{% macro recording_notice() %}"}, "the prompt goodbye"),
        ({"goodbye": "Bye {#"}, "the prompt goodbye"),
        ({"goodbye": "{{" + "(" * 900 + "1" + ")" * 900 + "}}"}, "nested too deeply"),
        ({"goodbye": "a" * 2_001}, "over 2,000 characters"),
        ({"greeting": "{{ call.__class__.__mro__ }}"}, "unsafe"),
    ],
)
def test_bad_prompts_are_refused(flights, prompts, problem):
    with pytest.raises(CallframeError, match=problem):
        flights.reworded(prompts)
