import pytest

from callframe.asr.whisper.guards import believed
from callframe.asr.whisper.model import Transcript

PROMPT = "Boston, San Diego, Denver, Miami.\nShow me the first boat."


def kept(text, log_probability=-1.0, no_speech=0.02, ended=True):
    one = believed(Transcript(text, log_probability, len(text.split()) + 2, no_speech, ended), PROMPT)
    return one and one.text


@pytest.mark.parametrize(
    ("text", "ended", "once"),
    [
        ("Make me a mocha. Make me a mocha.", True, "Make me a mocha"),
        ("Stop stop stop stop stop sto", False, "Stop"),
        ("March 3rd, 1928 March 3rd, 1928 March 3", False, "March 3rd, 1928"),
        ("I want to go to the to the to the to the", False, None),
        ("4 1 2 4 1 2", True, "4 1 2 4 1 2"),
        ("four one two four one two", True, "four one two four one two"),
        ("B-A-R-B-A-R-A", True, "B-A-R-B-A-R-A"),
        ("No, no.", True, "No, no."),
    ],
)
def test_a_loop_is_cut_but_a_code_may_repeat(text, ended, once):
    assert kept(text, ended=ended) == once


def test_the_prompt_is_not_echoed():
    assert kept("San Diego, Denver, Miami.") is None
    assert kept("Show me the first boat.", no_speech=0.3) is None
    assert kept("Show me the first boat.") and kept("San Diego, Denver.")


def test_words_that_it_doubts_over_what_may_be_no_speech_are_dropped():
    assert kept("Thanks for watching!", no_speech=0.85) is None
    assert kept("I'm going to go.", -9, 0.6) is None
    assert kept("Okay.", -2.7, 0.24) is None
    assert kept("Oh.", -2.1, 0.14) is None
    assert kept("...") is None
    assert kept("Okay.", -0.5, 0.24) and kept("3, 9, 6, 4, 4, 9", -2.2, 0.7)
