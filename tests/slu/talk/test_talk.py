"""Model-written talk and conditions, none of them among the examples that the classifier learns from."""

import re
from contextlib import closing

import pytest

from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.domain.folder import Folder
from callframe.errors import CallframeError, DomainError
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.slu.encoder import SentenceEncoder
from callframe.slu.talk.phrases import TalkPhrases

REQUEST = "I need a flight from Boston to Denver"
READ_BACK = ("book the 6:25 am from Boston to Denver on Friday", "Kim")
TALK = [
    "my nephew is getting baptised",
    "we just sold the farm",
    "Lily, stop pulling her hair",
    "I hope I'm not bothering you",
    "my grandma is turning a hundred",
    "you sound very friendly",
    "to be honest",
]
CONDITIONS = [
    "that takes dogs",
    "I'm lactose intolerant",
    "we have a ferret",
    "nothing too shabby",
    "I'm craving dumplings",
    "I'm in the military",
    "my uncle is ninety and very wobbly",
    "I had my appendix out and can hardly stand",
    "I'm flying on Icelandair",
    "kosher, Tommy, put that down",
]


def arrangements(words):
    """Before and after the request, typed and as a recogniser writes it."""
    typed = [f"{words}, {REQUEST}", f"{REQUEST}, {words}"]
    return typed + [text.replace(",", "").lower() for text in typed]


@pytest.mark.parametrize("talk", TALK)
def test_talk_changes_nothing(ask, talk):
    assert {ask(text).reply for text in arrangements(talk)} == {ask(REQUEST).reply}


@pytest.mark.parametrize("condition", CONDITIONS)
def test_what_may_be_a_condition_is_never_passed_over(ask, condition):
    assert "answer" not in {ask(text).act for text in arrangements(condition)}


def test_a_clause_in_doubt_is_owned_up_to_and_not_quoted(ask):
    assert ask(f"I've got a terrible cold, {REQUEST}").reply.startswith(
        "I didn't follow all of that. Shall I"
    )


@pytest.mark.parametrize("talk", [*TALK, "honestly", "dear"])
def test_a_yes_with_talk_books_nothing(ask, talk):
    turn = ask(*READ_BACK, f"yes {talk}")
    assert (turn.act, turn.needs_store) == ("confirm", False)


@pytest.mark.parametrize("name", ["Love", "Darling", "Dear"])
def test_a_name_is_no_form_of_address(ask, name):
    assert f"The name is {name}" in ask(READ_BACK[0], name).reply


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("a bit slower please", "slower"),
        ("would you mind going slower for an old lady", "slower"),
        ("sorry, the kettle was whistling, say that again", "repeat"),
        ("hang on while I fetch my spectacles", "hold_on"),
        ("me no follow good, repeat", "repeat"),
        ("thanks love, bye", "goodbye"),
    ],
)
def test_a_command_among_talk_is_obeyed(ask, text, rule):
    assert ask(REQUEST, text).rules[-1] == rule


@pytest.mark.parametrize(
    "text",
    [
        "how much does a giraffe weigh",
        "when does the pharmacy in Denver close",
        "my purse was stolen, how much did I pay",
    ],
)
def test_an_unrelated_request_is_declined(ask, text):
    turn = ask(text)
    assert (turn.act, turn.rows) == ("reject", None)


def test_a_turn_that_breaks_off_inside_talk_is_unfinished(ask):
    turn = ask(f"{REQUEST} my niece is getting married in")
    assert turn.unfinished and "niece" not in turn.reply


def test_talk_is_passed_over_in_speech_too(flights):
    heard = [
        Hypothesis(f"my {who} is getting married {REQUEST}", -n) for n, who in enumerate(["niece", "nephew"])
    ]
    _, turn = flights.respond(Context(), heard)
    assert "from Boston to Denver" in turn.reply
    assert "follow" not in turn.reply


def test_without_the_encoder_only_written_phrases_are_talk(ask, monkeypatch):
    def fail(_):
        raise CallframeError("there is no network")

    monkeypatch.setattr(SentenceEncoder, "fetch", fail)
    with closing(Agent(Settings())) as agent:
        assert ask(f"oh hello dear, {REQUEST}", agent=agent).act == "answer"
        assert "farm" in ask(f"we just sold the farm, {REQUEST}", agent=agent).reply


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("padding:\n  - (by gum", "its brackets do not match"),
        ("padding:\n  - by <gum>", "there is no list named 'gum'"),
        ("padding:\n  - <gum>\nlists: {gum: [by <gum>]}", "the list 'gum' holds itself"),
    ],
)
def test_a_mistake_in_a_pattern_names_its_line(flights, tmp_path, content, cause):
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "talk.yaml").write_text(content)
    with pytest.raises(DomainError, match=rf"talk.yaml:2: .*{re.escape(cause)}"):
        TalkPhrases(Folder(tmp_path, "en"), flights.lexicon.words)
