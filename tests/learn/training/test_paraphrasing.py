"""A wording that failed is understood after one label. The sentences are model-written and model-labelled."""

from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.agent import Agent
from callframe.check.dialogs import run_dialogs
from callframe.dialog.context.state import Context
from callframe.learn.data.labelled import LabelledLine
from callframe.learn.training.train import train_folder
from callframe.nbest import Hypothesis, with_posteriors

FARE, FLIGHT = "request(fare)", "request(flight)"
ROUTE = {"origin": "DALLAS", "destination": "SAN FRANCISCO"}
_TAGS = {"": "O", "o": "B-fromloc.city_name", "d": "B-toloc.city_name"}


def tagged(text, intent):
    words, _, marks = zip(*(word.partition("/") for word in text.split()), strict=True)
    return LabelledLine(
        text, " ".join(words), (intent,), tuple(_TAGS.get(mark, f"B-{mark}") for mark in marks)
    )


def paraphrased(text, meaning, **more):
    return LabelledLine(text, text, None, paraphrase=meaning, **more)


LEARNED = [
    (tagged("what's the damage from Boston/o to Denver/d", FARE), [FARE], ROUTE),
    (tagged("got any birds headed Denver/d way out of Boston/o", FLIGHT), [FLIGHT], ROUTE),
    (tagged("what'll it set me back to fly from Boston/o to Denver/d", FARE), [FARE], ROUTE),
    (tagged("what kind of metal flies from Boston/o to Denver/d", "aircraft"), ["request(aircraft)"], ROUTE),
    (tagged("Denver/d is where i'm bound and Boston/o is where i'm at", FLIGHT), [FLIGHT], ROUTE),
    (tagged("flights from Boston/o to Denver/d for the big shindig", FLIGHT), [FLIGHT], ROUTE),
    (
        tagged("i need wheels in Boston/city", "ground_service"),
        ["request(ground_service)"],
        {"city": "DALLAS"},
    ),
    (tagged("no dice", "control"), [], {"answer": "no"}),
    (LabelledLine("a", "who's got wings from Boston to Denver", ("airline",)), ["request(airline)"], ROUTE),
    (LabelledLine("b", "any hops from Boston to Denver", (FLIGHT,)), [FLIGHT], ROUTE),
    (LabelledLine("c", "toodles", ("Goodbye",)), [], {"command": "goodbye"}),
    (LabelledLine("d", "you betcha", ("yes",)), [], {"answer": "yes"}),
    (LabelledLine("e", "can i bring my ferret from Boston to Denver", ("other",)), [], {}),
    (paraphrased("run that by me again", "repeat that"), [], {"command": "repeat"}),
    (paraphrased("get me a warm body", "let me talk to an agent"), [], {"command": "agent"}),
    (
        paraphrased("rock bottom from Boston to Denver", "cheapest flight from Boston to Denver"),
        [FLIGHT],
        ROUTE | {"order": "cheapest"},
    ),
    (
        paraphrased("flights from beantown to Denver", "flights from Boston to Denver"),
        [FLIGHT],
        ROUTE | {"origin": "BOSTON"},
    ),
]
NOT_LEARNED = [
    tagged("Boston/o to Denver/d at the crack/depart_time of dawn/depart_time", FLIGHT),
    tagged("Boston/o to Denver/d without touching down", FLIGHT),
    tagged("flights from Boston/o to lisbon", FLIGHT),
    tagged("Boston/o to Denver/d in sub first class", FLIGHT),
    LabelledLine("f", "flights from Boston to Denver with a parrot", (FLIGHT,)),
    LabelledLine("g", "yes", ("other",)),
    tagged("fares from Boston/o to Denver/d", FLIGHT),
    paraphrased("flights from Boston to Atlanta", "flights from Boston to Oakland"),
    paraphrased("flights from Boston to tulsa", "flights from Boston to Tampa", checked=False),
    paraphrased("and to Denver", "fares from Miami to Denver"),
    paraphrased("a nonstop jaunt from Boston to Denver", "flights from Boston to Denver"),
    paraphrased("cheapest flights from Boston to Miami", "flights from Boston to Miami"),
    paraphrased("jaunts from Boston to Denver not on Delta", "flights from Boston to Denver on Delta"),
]


def elsewhere(line):
    return line.text.replace("Boston", "Dallas").replace("Denver", "San Francisco")


@pytest.fixture(scope="module")
def taught(flights, tmp_path_factory):
    folder = tmp_path_factory.mktemp("taught") / "trained"
    train_folder(flights.lexicon, [*(line for line, _, _ in LEARNED), *NOT_LEARNED], folder)
    with closing(Agent(replace(flights.settings, trained=folder))) as agent:
        yield agent


@pytest.mark.parametrize(("line", "intents", "slots"), LEARNED, ids=[line.text for line, _, _ in LEARNED])
def test_one_label_is_enough_also_for_other_cities(ask, taught, line, intents, slots):
    before, after = ask(elsewhere(line)), ask(elsewhere(line), agent=taught)
    assert (before.act, before.intents, before.slots) != (after.act, after.intents, after.slots)
    assert (after.intents, after.slots, after.transcript) == (intents, slots, elsewhere(line))
    assert after.confidence == 1 if slots else after.act == "reject"
    assert after.act == "answer" or not intents


@pytest.mark.parametrize("line", NOT_LEARNED, ids=[line.text for line in NOT_LEARNED])
def test_a_label_that_would_lose_or_change_a_value_teaches_no_wording(ask, taught, line):
    before, after = ask(line.text), ask(line.text, agent=taught)
    assert (after.act, after.slots, after.reply) == (before.act, before.slots, before.reply)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("what's the damage from Boston to Denver with a ferret", "ferret"),
        ("any storm damage from Boston to Denver", "storm damage"),
        ("can i take birds from Boston to Denver", "birds"),
        ("got any birds headed to lisbon from Boston", "lisbon"),
        ("what's the damage to my suitcase", "suitcase"),
    ],
)
def test_other_words_are_still_not_dropped(ask, taught, text, complaint):
    turn = ask(text, agent=taught)
    assert turn.act in ("confirm", "reject")
    assert complaint in turn.reply.lower()


def test_a_wording_holds_inside_a_longer_turn_and_when_spoken(taught):
    texts = [f"um what's the {word} to miami from boston tomorrow" for word in ("damage", "manage")]
    heard = with_posteriors(Hypothesis(text, -6.0 * rank) for rank, text in enumerate(texts))
    turn = taught.respond(Context(), heard)[1]
    assert (turn.act, turn.intents, turn.slots["date"]["date"]) == ("answer", [FARE], "2027-03-02")
    assert turn.transcript == texts[0]


def test_a_few_labels_and_some_wrong_ones_break_no_dialog(taught):
    assert run_dialogs(taught).failures == []


@given(
    st.lists(st.sampled_from(["is", "the", "damage", "beantown", "miami", "to", "from", "no", "dice", ","]))
)
def test_reading_keeps_every_name_and_all_else_unless_a_wording_is_there(taught, parts):
    text = " ".join(parts)
    plain, read = taught.lexicon.words(text), taught.parser.words(text)
    assert read.count("miami") == plain.count("miami")
    assert read.count("boston") == plain.count("beantown")
    assert read == plain or {"damage", "beantown", "dice"} & set(plain)
