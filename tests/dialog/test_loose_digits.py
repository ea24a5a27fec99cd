import json
from datetime import date

import pytest

from callframe.dialog.context import Context
from callframe.nbest import Hypothesis

SEARCH = "flights from Boston to Denver on Friday before 8 am"


def play(agent, *said):
    context, turns = Context(), []
    for text in said:
        context, turn = agent.respond(context, [Hypothesis(text)], date(2027, 3, 1))
        turns.append(turn)
    return turns


@pytest.mark.parametrize("before", [(), (SEARCH,), (f"book {SEARCH}", "the first one", "Smith")])
@pytest.mark.parametrize(
    ("parts", "kept"),
    [
        (("four nine two nine, eight six eight six", "seven nine seven nine", "six eight six eight"), 0),
        (("my card number is 4929", "8686", "7979", "and 6868", "expiry 09 29", "987"), 1),
        (("4929", "then 868679", "79686"), 1),
        (("forty nine twenty nine", "eighty six eighty six", "seventy nine seventy nine"), 1),
    ],
)
def test_of_a_card_in_parts_only_the_start_is_kept(flights, before, parts, kept):
    turns = play(flights, *before, *parts)[len(before) + kept :]
    for turn in turns:
        assert "card" in turn.rules
        assert "****" in turn.transcript
        assert not turn.hypotheses
        record = json.dumps([turn.transcript, turn.slots, turn.readings, turn.state])
        assert not any(digits in record for digits in ("86", "79", "eight six", "nine", "eighty"))


def test_half_a_card_is_no_booking_code(flights):
    assert all("card" in turn.rules for turn in play(flights, "cancel it", "4929 8686", "7979 6868")[1:])


def test_a_word_between_the_parts_does_not_start_the_count_again(flights):
    assert "card" in play(flights, "4929", "are you there", "8686")[-1].rules


@pytest.mark.parametrize(
    "said",
    [
        ("United flight 1168", "Delta flight 1760", "flight 1932", "what about flight 323"),
        ("flight 1168 blorp", "flight 1168 blorp", "flight 1168 blorp"),
        (SEARCH, "1168", "go back", "378"),
        ("flights from Boston to Denver", "six twenty five", "at seven fifteen", "after ten thirty"),
        ("flights from Boston to Denver on March 23rd 2027 at 6:15 am for 1200 dollars blorp",),
        ("cancel my booking", "12345", "123456"),
        ("cancel booking 123456", "no, booking 123457"),
        ("4929", SEARCH, "9999"),
    ],
)
def test_numbers_with_a_purpose_are_heard(flights, said):
    assert not any("card" in turn.rules for turn in play(flights, *said))
