"""Whisper is real, and hears synthetic speech. What Vosk heard is given, so its mistakes are known."""

from types import SimpleNamespace

import numpy as np
import pytest

from callframe.asr.whisper.listener import WhisperListener
from callframe.audio.samples import level_of, to_samples
from callframe.dialog.context.state import Context
from callframe.expectation import Expectation
from callframe.hearing.budget import TimeBudget
from callframe.hearing.combination import combined
from callframe.hearing.listener import Listener
from callframe.hearing.speech import Speech
from callframe.nbest import Hypothesis, from_scores

RATE = 16000
QUESTION = "Show me flights from Boston to Denver."
RIGHT, WRONG = "show me flights from boston to denver", "show me flights from boston to dallas"


@pytest.fixture(scope="module")
def whisper(flights):
    return WhisperListener(flights.lexicon)


@pytest.fixture(scope="module")
def second(whisper):
    """Each recording is transcribed once."""
    heard = {}

    def hear(samples, rate, expected, **how):
        if (key := (samples.tobytes(), *how.values())) not in heard:
            heard[key] = whisper.hear(samples, rate, expected, **how)
        return heard[key]

    return SimpleNamespace(hear=hear, matcher=whisper.matcher, as_typed=whisper.as_typed)


@pytest.fixture
def respond(flights, second, speech):
    def respond(said, *nbest, second=second, budget=None, context=None):
        samples = speech(said, RATE) if isinstance(said, str) else said
        listener = Listener(flights, SimpleNamespace(second=second), budget)
        return listener.respond(context or Context(), Speech(samples, RATE, from_scores(nbest)))[1]

    return respond


def test_vosk_answers_alone_when_it_is_sure(respond):
    turn = respond(QUESTION, (RIGHT, 0), ("show me the flights from boston to denver", -5))
    assert (turn.act, turn.opinion) == ("answer", None)


def test_in_noise_even_a_sure_turn_is_checked_but_no_bare_command(respond, speech):
    def in_noise(text):
        said = np.pad(speech(text, RATE), RATE // 3)
        return to_samples(said + np.random.default_rng(0).normal(0, 0.2 * level_of(said), len(said)))

    turn = respond(in_noise(QUESTION), (WRONG, 0), ("show me the flights from boston to dallas", -5))
    assert (turn.opinion["why"], turn.opinion["outcome"]) == ("noise", "differed")
    assert turn.act != "answer"
    assert respond(in_noise("Repeat that."), ("repeat that", 0), ("repeat it", -5)).opinion is None


@pytest.mark.parametrize(("score", "why"), [(-4, "look_alike"), (-9, None)])
def test_the_unknown_word_is_a_look_alike_only_if_it_is_near(respond, score, why):
    turn = respond(QUESTION, (RIGHT, 0), ("show me flights from boston to [unk]", score))
    assert (turn.opinion or {}).get("why") == why


def test_agreement_saves_a_confirmation(respond):
    nbest = (RIGHT, 0), (WRONG, -0.1)
    assert respond(QUESTION, *nbest, second=None).act != "answer"
    turn = respond(QUESTION, *nbest)
    assert (turn.act, turn.slots["destination"].upper()) == ("answer", "DENVER")
    assert turn.opinion == {"why": "unsure", "outcome": "agreed", "said": QUESTION}
    assert turn.hypotheses[0].heard_by == ("vosk", "whisper")
    assert turn.timings["opinion"] > 0


def test_a_value_that_only_whisper_heard_is_confirmed(respond):
    turn = respond(QUESTION, (WRONG, 0), ("show me flights from boston to detroit", -0.1))
    assert (turn.act, turn.slots["destination"].upper()) == ("confirm", "DENVER")
    assert turn.opinion["outcome"] == "differed"


def test_an_unknown_town_is_not_taken_for_one_that_it_sounds_like(respond):
    nbest = (RIGHT, 0), ("show me flights from boston to dancers", -6)
    said = "Show me flights from Boston to Danvers."
    assert respond(said, *nbest, second=None).act == "answer"
    turn = respond(said, *nbest)
    assert turn.act != "answer"
    assert turn.opinion["why"] == "look_alike"
    assert respond(QUESTION, *nbest).act == "answer"


def test_a_name_with_an_ending_is_confirmed_though_both_write_it(respond):
    nbest = (f"{RIGHT}'s", 0), (RIGHT, -5)
    assert respond("Show me flights from Boston to Denver's.", *nbest).act == "confirm"


def test_noise_gets_no_words_from_whisper(respond):
    noise = np.random.default_rng(0).normal(0, 2000, 2 * RATE).astype(np.int16)
    assert respond(noise).opinion is None
    turn = respond(noise, (RIGHT, 0), (WRONG, -0.1))
    assert turn.opinion["said"] == ""
    assert {one.text for one in turn.hypotheses} == {RIGHT, WRONG}
    assert turn.act != "answer"


def test_a_card_that_only_whisper_heard_is_kept_nowhere(respond):
    turn = respond(
        "My card number is four one two seven.", ("my car numbers for wanted heaven", 0), ("my", -1)
    )
    assert turn.hides_card
    assert turn.masked
    assert turn.opinion["said"] == "****"
    assert not any(word in str(turn.to_json()) for word in ("4127", "seven"))


def test_a_surname_is_taken_as_whisper_heard_it(flights, respond):
    context = Context()
    for text in ("flights from boston to denver tomorrow", "book the first one", "one way", "economy"):
        if context.expected != "name":
            context, _ = flights.respond(context, from_scores([(text, 0)]))
    turn = respond("Margaret Henderson.", ("market and a sun", 0), ("market in the sun", -1), context=context)
    assert turn.opinion["why"] == "dictation"
    assert turn.slots["name"] == "Margaret Henderson"


def test_a_message_is_taken_as_whisper_wrote_it(flights, second, speech):
    hearing = second.hear(speech(QUESTION, RATE), RATE, None, prompted=True)
    heard = combined(from_scores([(WRONG, 0)]), hearing, Expectation("text"), second, flights.lexicon)
    assert (heard[0].text, round(heard[0].posterior, 2)) == (QUESTION, 1)


def test_with_no_time_or_after_a_failure_the_turn_is_vosks(respond, caplog):
    nbest = (RIGHT, 0), (WRONG, -0.1)
    alone, budget = respond(QUESTION, *nbest, second=None), TimeBudget()
    budget.load = 1
    skipped = respond(QUESTION, *nbest, budget=budget)
    failed = respond(QUESTION, *nbest, second=SimpleNamespace(hear=lambda *_, **how: 1 / 0))
    assert [turn.opinion["outcome"] for turn in (skipped, failed)] == ["skipped", "failed"]
    assert skipped.reply == failed.reply == alone.reply
    assert "the second opinion" in caplog.text


async def test_a_call_takes_a_second_opinion_and_stores_it(services, dial, second, speech, until):
    nbest = from_scores([(RIGHT, 0), (WRONG, -0.1)])
    unsure = SimpleNamespace(feed=lambda _: "", finish=lambda _: nbest, close=lambda: None)
    recogniser = SimpleNamespace(listen=lambda _: unsure, streams=True, second=second)
    phone = await dial(recogniser=recogniser, budget=TimeBudget())
    phone.say(speech(QUESTION, phone.rate))
    await until(lambda: phone.answers(1))
    await phone.put_down()
    record = phone.stored()[1]
    assert (record["act"], record["opinion"]["outcome"]) == ("answer", "agreed")


@pytest.fixture
def asked_for_code(flights):
    return flights.respond(Context(), [Hypothesis("cancel my booking")])[0]


@pytest.mark.parametrize("misheard", ["four one seven two five three", "six four one seven two nine three"])
def test_a_code_is_put_right_digit_by_digit(respond, asked_for_code, misheard):
    nbest = (misheard, 0), ("four one seven to five free", -3)
    turn = respond("Four, one, seven, two, nine, three.", *nbest, context=asked_for_code)
    assert (turn.state["code"], turn.state["expected"]) == ("417293", "name")


def test_other_words_are_not_forced_into_a_code(respond, asked_for_code):
    turn = respond(
        "Let me talk to a person.", ("eight three two two one seven", 0), ("a", -1), context=asked_for_code
    )
    assert turn.slots == {"command": "agent"}
