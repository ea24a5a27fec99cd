from dataclasses import replace

import pytest

from callframe.call.turn_taking.barge_in import (
    LineActivity,
    SoundKind,
    classify_sound,
    favour_interruptions,
    is_backchannel,
)
from callframe.nbest import Hypothesis, from_scores

SILENCE, TELLING, ASKING = LineActivity
NOTHING, WORDS, REACTION = SoundKind


@pytest.mark.parametrize(
    ("heard", "before", "over", "expected"),
    [
        ("stop", None, TELLING, WORDS),
        (None, None, SILENCE, NOTHING),
        ("", None, SILENCE, NOTHING),
        ("uh", None, TELLING, NOTHING),
        ("[unk]", None, TELLING, NOTHING),
        ("[unk]", None, SILENCE, WORDS),
        ("mm hm", None, TELLING, NOTHING),
        ("okay right", None, TELLING, NOTHING),
        ("okay book it", None, TELLING, WORDS),
        ("mm hm", None, ASKING, WORDS),
        ("to reno on friday", "to reno", TELLING, WORDS),
        ("to reno uh", "to reno", SILENCE, NOTHING),
        ("to reno [unk]", "to reno", TELLING, NOTHING),
        ("to reno uh huh", "to reno", TELLING, NOTHING),
        ("to reno stop", "to reno", TELLING, REACTION),
        ("to reno no", "to reno", ASKING, REACTION),
        ("with one stop", "with one", SILENCE, WORDS),
        ("from reno to [unk]", "from reno to", SILENCE, WORDS),
        ("", "to reno", SILENCE, NOTHING),
    ],
)
def test_what_a_sound_means(flights, heard, before, over, expected):
    now, earlier = ([] if text is None else [Hypothesis(text)] for text in (heard, before))
    assert classify_sound(now, earlier, flights.lexicon, over) is expected


@pytest.mark.parametrize(
    ("heard", "before", "best"),
    [
        ({"top": 0.9, "stop": 0.1}, "", "stop"),
        ({"weight": 0.7, "wait": 0.3}, "", "wait"),
        ({"okay": 0.99, "stop": 0.01}, "", "okay"),
        ({"to denver stops": 0.9, "to denver stop": 0.1}, "to denver", "to denver stop"),
        ({"one way": 0.9, "one stop": 0.1}, "", "one way"),
    ],
)
def test_a_short_sound_over_a_reply_is_likelier_to_be_an_interruption(flights, heard, before, best):
    hypotheses = [Hypothesis(text, posterior=posterior) for text, posterior in heard.items()]
    assert favour_interruptions(hypotheses, [Hypothesis(before)], flights.lexicon)[0].text == best


@pytest.mark.parametrize(("confidence", "is_hum"), [(0.85, True), (0.97, False)])
def test_only_a_sure_goodbye_over_a_reply_ends_the_call(flights, ask, confidence, is_hum):
    assert is_backchannel(replace(ask("i'm done"), confidence=confidence), flights.lexicon) is is_hum


@pytest.mark.parametrize(("rival", "is_hum"), [("mhm", True), ("uh huh", True), ("i am done", False)])
def test_no_call_is_ended_on_a_sound_that_may_have_been_a_hum(flights, ask, rival, is_hum):
    heard = from_scores([("i'm done", 0), (rival, -5)])
    turn = replace(ask("i'm done"), confidence=0.97, hypotheses=heard)
    assert is_backchannel(turn, flights.lexicon) is is_hum


def test_a_short_sound_that_would_only_be_refused_is_a_backchannel(flights, ask):
    heard = replace(ask("hello"), confidence=0.7)
    assert not is_backchannel(heard, flights.lexicon)
    assert is_backchannel(replace(heard, act="reject"), flights.lexicon)
