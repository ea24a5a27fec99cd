"""Card numbers here are the usual test ones, or made up."""

import json
import random
import re
from contextlib import closing
from datetime import date

import pytest

from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis, with_posteriors
from callframe.settings import Settings
from callframe.slu.masking import digits_in, masked

SEARCH = "flights from Boston to Denver on Friday before 8 am"
ASKING = {
    "nothing": (),
    "a search": (SEARCH,),
    "a day": ("book a flight from Boston to Denver",),
    "a time": ("flights from Boston to Denver on Friday",),
    "a name": (f"book {SEARCH}", "the first one"),
    "a yes": (f"book {SEARCH}", "the first one", "Smith"),
    "a code": ("cancel my booking",),
}


def play(agent, *said):
    """A turn that starts with # is keyed."""
    context, turns, today = Context(), [], date(2027, 3, 1)
    for text in said:
        if text.startswith("#"):
            context, turn = agent.press(context, text[1:], today)
        else:
            context, turn = agent.respond(context, [Hypothesis(text)], today)
        turns.append(turn)
    return turns


def assert_none_kept(flights, before, parts):
    turns = play(flights, *before, *parts)
    state = turns[len(before) - 1].state if before else {}
    for part, turn in zip(parts, turns[len(before) :], strict=True):
        assert turn.masked and not turn.hypotheses, part
        assert turn.state == state, part
        words = re.findall("[a-z]+|[0-9]+", json.dumps([turn.transcript, turn.slots]))
        assert not any(word.isdigit() or digits_in(word, flights.lexicon) for word in words), part


@pytest.mark.parametrize("before", ASKING.values(), ids=ASKING)
@pytest.mark.parametrize(
    "parts",
    [
        ("four nine two nine, eight six eight six", "seven nine seven nine", "six eight six eight"),
        ("my card number is 4929", "8686", "7979", "and 6868", "expiry 09 29", "987"),
        ("forty nine twenty nine", "eighty six eighty six", "seventy nine seventy nine"),
        ("it's a mastercard, 5105 1051", "then the next four are 0510", "the last four are 1030", "cvv 123"),
        ("#4111", "#1111", "#1111", "#1111", "#1229", "#737"),
        ("4242", "1030", "1115", "0305"),
        ("the security code is 737",),
        ("my card is 4929 8686 7979 6868", "11/28", "737", "good through November 2028"),
        ("put 4929 0151 down for two people",),
    ],
)
def test_no_part_of_a_card_is_kept(flights, before, parts):
    assert_none_kept(flights, before, parts)


def test_no_part_of_a_random_card_is_kept(flights):
    rng = random.Random(0)
    for _ in range(100):
        card = rng.choice(["4", "51", "55", "37", "60"]).ljust(16, "x")
        card = re.sub("x", lambda _: rng.choice("0011223456789"), card)
        size, form = rng.choice([4, 4, 8]), rng.choice(["{}", "#{}", "and {}", "then it is {}"])
        parts = [form.format(card[start : start + size]) for start in range(0, 16, size)]
        assert_none_kept(flights, rng.choice(list(ASKING.values())), parts)


def test_digits_are_a_card_once_it_is_announced_but_not_after_a_question_about_paying(flights):
    assert all(turn.masked for turn in play(flights, "my card number is", "four", "nine", "1030")[1:])
    assert play(flights, *ASKING["a time"], "can I pay by card", "1030")[-1].state["depart_time"]


def test_the_call_goes_on_after_a_card(flights):
    assert play(flights, *ASKING["a day"], "#4111", "#1111", "Friday", "#0700")[-1].state["depart_time"]


def test_tries_at_some_other_number_are_not_kept_nor_taken_for_a_card(flights):
    turns = play(flights, SEARCH, "my zip code is 60614", "60614", "60615")[1:]
    assert all(turn.masked and not turn.hides_card for turn in turns)
    assert play(flights, *ASKING["a day"], "#1332", "#0305")[-1].state["date"]["date"] == "2027-03-05"


@pytest.mark.parametrize("text", ["The fares are $229, $315, $480 and $612.", "for $1,100 - $1,400"])
def test_prices_are_no_card(flights, text):
    assert masked(text, flights.lexicon) is None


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
        ("is flight 1168 on Friday, and can I pay by card",),
    ],
)
def test_numbers_with_a_purpose_are_heard(flights, said):
    assert not any("card" in turn.rules for turn in play(flights, *said))


def test_a_typed_date_that_fits_no_slot_is_left_over_as_plain_words(flights):
    turn = play(flights, "what does UA mean", "coming back on March 3rd 2027")[-1]
    assert "|" not in json.dumps([turn.reply, turn.readings])


def test_a_card_is_hidden_whatever_the_rule_that_refuses_it_is_called(flights_copy):
    own = "rules:\n  - {name: no_payment, when: call.event == 'card', do: [wait], act: reject, say: card}\n"
    edited = flights_copy / "dialog.yaml"
    edited.write_text(edited.read_text().replace("rules:\n", own))
    with closing(Agent(Settings(domain=str(flights_copy)))) as agent:
        _, turn = agent.respond(Context(), [Hypothesis("4111 1111 1111 1111")])
    assert (turn.rules, turn.hides_card) == (["no_payment"], True)


@pytest.mark.parametrize(
    "card",
    [
        "4111 1111 1111 1111",
        "4111-1111-1111-1111",
        "378282246310005",
        "four one one one to two to three five five five five six six six six",
        "forty one eleven twenty two thirty three forty four fifty five sixty six seventy seven",
    ],
)
def test_a_card_number_is_nowhere_in_the_record(flights, card):
    heard = with_posteriors([Hypothesis(f"my card is {card}", 0), Hypothesis(f"my cart is {card}", -1)])
    _, turn = flights.respond(Context(), heard)
    record = json.dumps(turn.to_json() | {"timings": None, "reply": None})
    assert turn.rules == ["card"]
    assert "****" in turn.transcript
    assert not any(part in record for part in card.replace("-", " ").split() if part != "to")


def test_a_question_full_of_numbers_is_no_card(ask):
    turn = ask("United flight 1168 from Boston on March 23rd 2027 between 6:15 and 10:45 am")
    assert turn.slots["flight_number"] == 1168


def test_triple_stands_for_digits_only_before_one(flights):
    assert not play(flights, "triple shot twelve ounce")[0].masked
    assert play(flights, "four triple one")[0].masked
