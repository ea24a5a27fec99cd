from datetime import datetime

import pytest
from benchmarks.reservations import SLOTS
from corpora.replay import after_reply, believed

from callframe.agent import Agent
from callframe.check.dialogs import run_script
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.slu.semantics.dialog_state import SystemAct
from callframe.slu.semantics.frames import by_slot


@pytest.fixture(scope="module")
def agent():
    restaurants = Agent(Settings(domain="restaurants"))
    yield restaurants
    restaurants.close()


def last_turn(agent, sentences):
    context, turn = agent.greet()
    for sentence in sentences.split(" / "):
        context, turn = agent.respond(context, [Hypothesis(sentence)])
    return turn


@pytest.mark.parametrize(
    ("sentence", "slots"),
    [
        ("a moderately priced place in the north part of town", {"pricerange": "moderate", "area": "north"}),
        ("how about sea food", {"alternative": "other", "food": "seafood"}),
        ("any kind of food in any area", {"food": "any", "area": "any"}),
        ("Thai, and I don't care about the price", {"food": "thai", "pricerange": "any"}),
        ("what's the address and post code", {"detail": ["addr", "postcode"]}),
        ("what type of food do they serve", {"detail": "food"}),
        ("is it in the center", {"is_area": "centre"}),
        ("anything but French", {"food": {"not": "french"}}),
    ],
)
def test_sentences(agent, sentence, slots):
    assert last_turn(agent, sentence).slots == slots


@pytest.mark.parametrize(
    ("sentences", "act", "reply"),
    [
        ("cheap Indian food in the west", "answer", "Monsoon Table is a cheap Indian restaurant in the west"),
        ("a cheap restaurant", "answer", "What kind of food would you like?"),
        ("a cheap restaurant / I don't mind", "answer", "Cedar Window is a cheap Lebanese restaurant"),
        ("Thai food / anything else", "answer", "Orchid Boat is an expensive Thai restaurant"),
        ("Thai food / anything else / what area is it in", "answer", "It's in the west of town."),
        ("Thai food / anything else / anything else", "ask", "I know of no other Thai restaurants."),
        ("Chinese food / phone number", "answer", "The phone number is 0 1 6 3 2, 9 6 0 3 4 1."),
        ("Chinese food / is it cheap", "answer", "No. It's moderately priced."),
        ("Chinese food / the address of the Blue Bicycle", "answer", "The address is 45 Clock Lane."),
        ("expensive Greek food", "answer", "no expensive Greek restaurants. But White Windmill"),
        ("Swedish food", "answer", "I know of no Swedish restaurants."),
        ("Martian food", "reject", 'I don\'t know "martian"'),
        ("Chinese food / what's the phone number of the hospital", "reject", "Sorry"),
        ("Chinese food / do they deliver", "reject", "I have no information about"),
        ("what's the phone number", "ask", "Let's find a restaurant first."),
        ("goodbye, thank you", "goodbye", "Goodbye."),
    ],
)
def test_calls(agent, sentences, act, reply):
    turn = last_turn(agent, sentences)
    assert turn.act == act
    assert reply in turn.reply


def test_reservations(agent):
    path = agent.lexicon.folder.spoken / "dialogs" / "reservations.txt"
    assert [str(failure) for call in run_script(agent, path, set()) for failure in call] == []


@pytest.mark.parametrize(
    ("sentence", "slots"),
    [
        ("a table for 6:30pm", {"time": 1830}),
        ("a table for 3 women and 2 boys", {"people": 5}),
        ("put us down for two couples, 7ish", {"people": 4, "time": 700}),
        ("can you seat 4 at 6.45 on 3/9/27", {"people": 4, "time": 645, "date": "2027-03-09"}),
        ("anything in half an hour?", {"time": 1000, "date": "2027-03-01"}),
        ("the one at 12 o'clock", {"time": 1200}),
        ("booked yesterday under Ana Quil, for 2", {"first_name": "Ana", "last_name": "Quil", "people": 2}),
        ("Hello, Zuri Okafor here", {"first_name": "Zuri", "last_name": "Okafor"}),
        ("cancel the reservation for the Okafor party", {"last_name": "Okafor"}),
        ("my name is Mary Ann van der Berg", {"first_name": "Mary Ann", "last_name": "van der Berg"}),
        ("a table for a birthday party", {}),
        ("I am looking for Harbour Lights", {}),
        ("I'm vegan", {}),
    ],
)  # fmt: skip
def test_what_a_first_turn_says_of_a_reservation(agent, sentence, slots):
    _, turn = agent.respond(Context(), [Hypothesis(sentence)], datetime(2027, 3, 1, 9, 30))
    heard = {slot: turn.slots[slot] for slot in SLOTS if slot in turn.slots}
    heard |= {"date": heard["date"]["date"]} if "date" in heard else {}
    heard |= {"time": heard["time"]["said"][0]["clock"]} if "time" in heard else {}
    assert heard == slots


def test_no_preference_is_a_rival_of_the_values_asked_for(agent):
    asked = after_reply(Context(), [SystemAct("request", "food")])
    _, turn = agent.respond(asked, [Hypothesis("danish", 0), Hypothesis("don't care", -0.1)])
    values = [value for one in turn.readings for frame in one["frames"] for value in frame["values"]]
    likely = {value["value"]: value["confidence"] for value in values}
    assert likely["danish"] + likely["any"] <= 1
    assert len(turn.readings[0]["frames"][0]["values"]) == 1


def test_a_close_call_offers_both_candidates(agent):
    _, turn = agent.respond(Context(), [Hypothesis("polish food", 0), Hypothesis("danish food", -0.1)])
    assert turn.reply == "Did you say Polish or Danish?"


@pytest.mark.parametrize(
    ("answer", "goal"),
    [
        ("no, a cheap restaurant", {"food": "thai", "pricerange": "cheap"}),
        ("no, Greek", {"food": "greek"}),
        ("yes, a cheap restaurant", {"food": "polish", "pricerange": "cheap"}),
        ("cheap", {"food": "polish", "pricerange": "cheap"}),
    ],
)
def test_a_no_refuses_the_one_value_asked_about_whatever_follows_it(agent, answer, goal):
    context, _ = agent.respond(Context(), [Hypothesis("Thai food")])
    context, turn = agent.respond(context, [Hypothesis("polish food", 0), Hypothesis("food", -0.3)])
    assert turn.act == "confirm"
    context, _ = agent.respond(context, [Hypothesis(answer)])
    assert by_slot(context.topic.fills) == goal


@pytest.mark.parametrize(
    ("said", "answer", "goal"),
    [
        (SystemAct("request", "area"), "I don't care", {"food": "thai", "area": "any"}),
        (SystemAct("request", "area"), "I don't mind, the east", {"food": "thai", "area": "east"}),
        (SystemAct("confirm", "area", "east"), "yes", {"food": "thai", "area": "east"}),
        (SystemAct("confirm", "area", "east"), "cheap", {"food": "thai", "pricerange": "cheap"}),
        (SystemAct("confirm", "food", "greek"), "hello", {"food": "thai"}),
        (SystemAct("confirm", "food", "thai"), "no", {}),
        (SystemAct("confirm", "food", "thai"), "no, Greek", {"food": "greek"}),
    ],
)
def test_a_recorded_reply_takes_the_place_of_ours(agent, said, answer, goal):
    context, _ = agent.respond(Context(), [Hypothesis("Thai food")])
    context, _ = agent.respond(after_reply(context, [said]), [Hypothesis(answer)])
    assert by_slot(believed(context)) == goal
