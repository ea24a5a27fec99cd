import pytest

from callframe.db.store.studies.studies import StudyCondition
from callframe.errors import CallframeError
from callframe.studio.studies import prompts
from callframe.studio.studies.prompts import try_prompts


def trying(agent, **bodies):
    try_prompts(agent, [StudyCondition(name="Plain"), StudyCondition(name="Other", prompts=bodies)])


@pytest.fixture
def few_calls(monkeypatch):
    """As in a domain without dialog tests."""
    monkeypatch.setattr(prompts, "run_dialogs", lambda _: None)
    monkeypatch.setattr(prompts, "EXAMPLES", 10)


@pytest.mark.usefixtures("few_calls")
@pytest.mark.parametrize(
    ("name", "body", "problem"),
    [
        ("greeting", "Hello, {{ name }}.", "name is not text"),
        ("greeting", "{{ invite }}", "invite is not text"),
        ("greeting", "{{ 'Hello, ' ~ name }}", "not words"),
        ("greeting", "{{ '%s' % call.topic }}", "not words"),
        ("greeting", "{{ call.main }}", "Python NoneType"),
        ("greeting", "{{ use('nowhere') }}", "no phrase named"),
        ("goodbye", "Enjoy {{ call.destination }}.", "call.destination"),
        ("goodbye", "{{ 1 // call.before.bookings_made }}", "by zero"),
        ("goodbye", "{% if call.today.year == 1990 %}{{ call.topic.city }}{% endif %}", "call.topic.city"),
        ("goodbye", "{% if call.today.year == 1990 %}{{ words }}{% endif %}", "words is not text"),
        ("fault", "Sorry. {{ prompt() }}", "has no attribute"),
    ],
)
def test_a_prompt_that_would_fail_or_print_an_object_is_refused(flights, name, body, problem):
    with pytest.raises(CallframeError, match=f"in the condition Other, the prompt {name}.*{problem}"):
        trying(flights, **{name: body})


def test_a_prompt_is_tried_with_the_arguments_that_calls_give_it(flights):
    with pytest.raises(CallframeError, match=r"the prompt one_day: .*Python dict"):
        trying(flights, one_day="{{ day }}")


def test_every_standard_phrase_passes_as_a_prompt(flights, monkeypatch):
    monkeypatch.setattr(prompts, "TRIES", 1)
    wording = flights.wording
    standard = {name: wording.spec.phrases[signature] for name, signature in wording.signatures().items()}
    bodies = {name: f"{body} " for name, body in standard.items() if len(body) < 2000}
    own = {"greeting": "It is {{ call.today }} [test]. {{ examples() }}", "no_database": "Oh. {{ prompt() }}"}
    try_prompts(
        flights, [StudyCondition(name="Same", prompts=bodies), StudyCondition(name="Own", prompts=own)]
    )


@pytest.mark.parametrize("body", ["Bye, {{ name }}.", "Enjoy {{ call.destination }}."])
def test_a_stored_prompt_that_fails_in_a_call_gives_way_to_the_standard_one(flights, ask, caplog, body):
    assert ask("goodbye", agent=flights.reworded({"goodbye": body})).reply == ask("goodbye").reply
    assert "a reworded prompt failed" in caplog.text
