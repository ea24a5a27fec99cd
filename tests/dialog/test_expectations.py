import pytest

from callframe.nbest import Hypothesis

TRIP = "flights from boston to denver tomorrow morning"


def expectation(agent, *texts):
    context, _ = agent.greet()
    for text in texts:
        context, _ = agent.respond(context, [Hypothesis(text)])
    return agent.expectation(context)


@pytest.mark.parametrize(
    ("texts", "kind", "concept", "length"),
    [
        (["cancel my booking"], "digits", "reference", 6),
        (["cancel my booking", "123456"], "name", "person", None),
        (["flights to denver"], "value", "city", None),
        ([TRIP, "book the first one", "smith"], "yes_no", "yes", None),
    ],
)
def test_a_question_says_what_to_listen_for(flights, texts, kind, concept, length):
    expected = expectation(flights, *texts)
    assert (expected.kind, expected.length) == (kind, length)
    assert concept in expected.answers
    assert {"agent", "repeat", "start_over"} <= set(expected.commands)


@pytest.mark.parametrize("texts", [[], ["cancel my booking", "start over"]])
def test_an_open_question_expects_nothing(flights, texts):
    assert expectation(flights, *texts) is None
