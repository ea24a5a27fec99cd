"""An FAQ beside the flights line. Its rows and the callers' words are model-written."""

import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from callframe.agent import Agent
from callframe.asr.language_model.transcripts import load_transcripts
from callframe.dialog.context.state import Context
from callframe.domain.folder import SHIPPED
from callframe.nbest import Hypothesis, from_scores

PETS = "Cats and dogs , e.g. poodles, cost {{ 90 + 5 }} dollars. see A & B if < 5 kg !"
BAGS, LOST = "One cabin bag is free.", "Go to the baggage desk."
PASSWORD, LEAVING = "Choose Forgot password.", "Write to us to leave the programme."
FAQ = f"""Question,Answer
Can I bring my pet on the plane?,"{PETS}"
How much luggage can I take?,{BAGS}
What is the baggage allowance?,{BAGS}
My bag is lost,{LOST}
How do I reset my password?,{PASSWORD}
How do I quit the loyalty programme?,{LEAVING}
How do I contact customer service?,Write to the head office.
Do you fly to Europe?,We do not fly to Europe.
"""
TIE = "what about my suitcase"
READ_BACK = ("book the earliest flight from boston to denver on friday", "my name is Ann Lee")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = shutil.copytree(SHIPPED / "flights", tmp_path_factory.mktemp("faq") / "flights")
    (root / "faq.csv").write_text(FAQ, encoding="utf-8")
    french = "question,answer\nPuis-je emmener mon chien ?,Oui : en cabine !\n"
    french += "Ma valise est perdue,Allez au guichet.\n"
    (root / "fr" / "faq.csv").write_text(french, encoding="utf-8")
    return root


@pytest.fixture(scope="module")
def agent(flights, folder):
    with closing(Agent(replace(flights.settings, domain=str(folder)))) as agent:
        yield agent


@pytest.fixture
def say(ask, agent):
    return lambda *texts: ask(*texts, agent=agent)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("can I take my pet with me", PETS),
        ("how many bags can I bring", BAGS),
        ("do you fly to Europe", "We do not fly to Europe."),
        ("how can I reset my password", PASSWORD),  # these two hold a word of call control
        ("I'd like to quit your loyalty scheme", LEAVING),
    ],
)
def test_an_answer_is_given_word_for_word(say, question, answer):
    turn = say(question)
    assert (turn.act, turn.reply, turn.rows, turn.ends_call) == ("answer", answer, None, False)


def test_a_near_tie_is_offered_in_turn(say):
    first, second = say(TIE), say(TIE, "no")
    assert (first.act, second.act) == ("confirm", "confirm")
    assert "My bag is lost" in first.reply and "How much luggage" in second.reply
    assert (say(TIE, "yes please").reply, say(TIE, "no", "y").reply) == (LOST, BAGS)
    assert say(TIE, "repeat", "yes").reply == LOST
    assert say(TIE, "no, I want to reset my password").reply == PASSWORD


def test_what_was_refused_or_given_up_is_not_answered(say):
    assert "don't have an answer" in say(TIE, "no", "no").reply
    assert say(TIE, "no", "no", TIE).act == "reject"
    assert say(TIE, "never mind", "yes").act == "ask"
    assert LOST not in say(TIE, "flights from Boston", "yes").reply


def test_a_value_that_the_entry_ignores_makes_it_an_offer(say):
    assert say("can I take my cat on the flight to Denver").rules == ["faq_offer"]


@pytest.mark.parametrize(
    "turns",
    [
        ["do you fly to Denver"],
        ["I want to speak to customer service"],
        ["reset"],
        ["cancel my booking"],
        ["who won the world cup"],
        [READ_BACK[0], "Petty"],
    ],
)
def test_other_turns_go_as_they_do_without_it(say, ask, turns):
    assert say(*turns).reply == ask(*turns).reply


def test_the_search_in_hand_survives(say, ask):
    assert (
        say("flights from Boston", "how many bags can I bring").reply == f"{BAGS} Where would you like to go?"
    )
    asides = (
        "flights from Boston",
        TIE,
        "yes",
        "Denver",
        "how many bags can I bring",
        "never mind",
        "the first one",
    )
    assert say(*asides).reply == ask("flights from Boston", "Denver", "the first one").reply


def test_a_yes_to_the_faq_books_nothing_and_the_booking_is_offered_again(say):
    turn = say(*READ_BACK, TIE, "yes")
    assert (turn.reply, turn.needs_store) == (f"{LOST} Shall I book it?", False)
    assert say(*READ_BACK, TIE, "yes", "yes").needs_store
    assert say(*READ_BACK, TIE, "never mind").reply == "All right. Shall I book it?"


def test_an_amount_that_could_start_a_card_number_is_not_kept(say):
    turn = say("what is the baggage allowance for 4500 grams")
    assert (turn.reply, turn.masked) == (BAGS, True)
    assert "4500" not in str(turn.to_json()) and "thousand" not in str(turn.to_json())
    assert say("what is the baggage allowance for 4111 1111 1111 1111").hides_card


def test_the_n_best_list_counts(agent):
    heard = from_scores([("how do i resent my past work", 0), ("how do i reset my password", -0.1)])
    assert agent.respond(Context(), heard[:1])[1].reply != PASSWORD
    assert agent.respond(Context(), heard)[1].reply == PASSWORD


def test_the_recogniser_learns_the_wordings(agent):
    assert "My bag is lost" in load_transcripts(agent.lexicon, None).texts


def test_a_language_with_no_encoder_matches_by_spelling(flights, folder):
    with closing(Agent(replace(flights.settings, domain=str(folder), language="fr"))) as agent:
        _, turn = agent.respond(Context(), [Hypothesis("est-ce que je peux emmener mon chien")])
        assert turn.reply == "Oui : en cabine !"
        context, turn = agent.respond(Context(), [Hypothesis("où récupérer ma valise")])
        assert turn.reply == 'Votre question est-elle: "Ma valise est perdue"?'
        assert agent.respond(context, [Hypothesis("oui")])[1].reply == "Allez au guichet."
