import pytest

from callframe.call.end_of_turn import (
    BREATH_SECONDS,
    CLOSING_SECONDS,
    DICTATION_SECONDS,
    LACKING_SECONDS,
    UNFINISHED_SECONDS,
    EndOfTurnPolicy,
)
from callframe.nbest import Hypothesis

NAMING = "book the earliest flight from boston to denver on friday"


@pytest.mark.parametrize(
    ("turns", "seconds"),
    [
        (["flights from boston to denver"], 0),
        (["flights from boston to denver at five p m"], 0),
        (["flights from boston to washington d c"], 0),
        (["flights from boston to denver on delta"], 0),
        (["early flights from boston to denver", "the second one"], 0),
        (["flights from boston to denver", "any"], 0),
        (["flights to denver", "boston"], 0),
        ([NAMING, "okafor", "yes"], 0),
        (["look up my booking", "one two three four five six"], 0),
        (["flights from boston to"], UNFINISHED_SECONDS),
        (["flights from boston to los"], UNFINISHED_SECONDS),
        (["flights from boston to denver before"], UNFINISHED_SECONDS),
        (["flights from boston to denver dallas"], UNFINISHED_SECONDS),
        (["flights from boston to denver um"], UNFINISHED_SECONDS),
        (["i would like a"], UNFINISHED_SECONDS),
        (["show me"], UNFINISHED_SECONDS),
        (["i would"], UNFINISHED_SECONDS),
        (["what"], UNFINISHED_SECONDS),
        (["what was that"], 0),
        (["flight one four"], DICTATION_SECONDS),
        (["look up my booking", "one two three"], UNFINISHED_SECONDS),
        ([NAMING, "o k f"], DICTATION_SECONDS),
        (["what is fare code q"], DICTATION_SECONDS),
        (["i need a flight from boston"], LACKING_SECONDS),
    ],
)
def test_the_words_say_how_long_to_wait(flights, turns, seconds):
    context, turn = flights.greet()
    for text in turns:
        before, heard = turn, [Hypothesis(text)]
        context, turn = flights.respond(context, heard)
    assert EndOfTurnPolicy(flights.lexicon).after(heard, turn, before) == seconds


@pytest.mark.parametrize(
    ("turns", "finality", "seconds"),
    [
        (["flights from boston to denver"], 1.5, 0),
        (["flights from boston to denver"], -0.3, BREATH_SECONDS),
        (["flights from boston to denver please"], -0.3, 0),
        (["flights to denver", "from boston"], 1.5, 0),
        (["i need a flight from boston"], 1, CLOSING_SECONDS),
        (["i need a flight from boston"], -1, LACKING_SECONDS),
        (["flights from boston to"], 1.5, UNFINISHED_SECONDS),
        (["look up my booking", "one two three"], 1.5, UNFINISHED_SECONDS),
    ],
)
def test_the_sound_counts_where_the_words_leave_doubt(flights, turns, finality, seconds):
    context, turn = flights.greet()
    for text in turns:
        before, heard = turn, [Hypothesis(text)]
        context, turn = flights.respond(context, heard)
    assert EndOfTurnPolicy(flights.lexicon).after(heard, turn, before, finality) == seconds
