import pytest

from callframe.call.turn_taking.resumption import resume
from callframe.nbest import Hypothesis, TimedWord


def timed(text, posterior=1.0):
    """Each word takes a second."""
    words = tuple(TimedWord(word, start, start + 1) for start, word in enumerate(text.split()))
    return Hypothesis(text, posterior=posterior, words=words)


def test_the_last_words_are_heard_again_and_the_lists_are_joined(flights):
    before = [timed("flights from boston to salt", 0.8), timed("flights from austin to salt", 0.2)]
    resumption = resume(before, flights.lexicon)
    assert resumption.start == 3
    assert resumption.join_partial("to salt lake") == "flights from boston to salt lake"
    joined = resumption.join([timed("two salt lake city", 0.5), timed("to salt lake city", 0.5)])
    assert [(one.text, one.posterior) for one in joined] == [
        ("flights from boston to salt lake city", pytest.approx(0.8)),
        ("flights from austin to salt lake city", pytest.approx(0.2)),
    ]
    assert joined[0].words == timed(joined[0].text).words  # so that it can be resumed in its turn


def test_a_name_is_never_divided(flights):
    assert resume([timed("flights from salt lake city to")], flights.lexicon).start == 2


def test_what_was_heard_stands_if_the_rest_is_nothing(flights):
    before = [timed("flights from boston to denver")]
    assert resume(before, flights.lexicon).join([]) == before


@pytest.mark.parametrize("before", [[], [timed("to denver")], [Hypothesis("flights from boston to denver")]])
def test_a_short_turn_or_one_without_times_is_decoded_again_whole(flights, before):
    resumption, latest = resume(before, flights.lexicon), [timed("to denver on friday")]
    assert (resumption.start, resumption.join(latest)) == (0, latest)
