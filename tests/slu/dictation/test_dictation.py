import re
from contextlib import closing
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from callframe.agent import Agent
from callframe.settings import Settings
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import SlotValue, by_slot

TODAY = date(2027, 3, 1)
ASKED = DialogState(TODAY, "request(flight)", "name")
AGAIN = {"change": "name"}  # the line asks for the spelling


@pytest.fixture(scope="module")
def french():
    with closing(Agent(Settings(language="fr", today=TODAY))) as agent:
        yield agent


def read_back(name):
    return DialogState(TODAY, "request(flight)", known=(SlotValue("name", "text", name),), yes_or_no=True)


def slots(agent, text, state=ASKED):
    frames = agent.parser.parse(agent.parser.words(text), state, text).frames
    return by_slot(tuple(fill for frame in frames for fill in frame.fills))


def spoken(text):
    return re.sub("[,.]", "", text).lower()


def check(agent, text, name, state=ASKED):
    """Typed, the name is as written. As a recogniser gives it, it has the same letters."""
    for form, case in ((text, str), (spoken(text), str.lower)):
        heard = slots(agent, form, state)
        assert case(heard.pop("name", "")) == case(name), form
        assert heard.keys() <= {"answer", "amend"}, form


@pytest.mark.parametrize(
    "name", ["March", "Hope", "Sunday", "Dallas", "No", "Oh", "Ma", "Miles", "Book", "Her"]
)
@pytest.mark.parametrize("form", ["{}", "my surname is {}", "name {}", "Dr. {}"])
def test_a_word_with_another_meaning_is_the_name_that_was_asked_for(flights, form, name):
    check(flights, form.format(name), name)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("yes, it's Ward, thanks", "Ward"),
        ("June Day", "June Day"),
        ("Helen Will", "Helen Will"),
        ("Di Marco", "Di Marco"),
        ("Peña-Ruiz", "Peña-Ruiz"),
        ("Carl Webb, Sr.", "Carl Webb Sr"),
        ("J R Hartley", "J R Hartley"),
        ("first name Ada, last name March", "Ada March"),
        ("surname Okafor, first name Chidi", "Chidi Okafor"),
        ("John, J O N, Smith, S M Y T H", "Jon Smyth"),
        ("Omar, O M A R, and the last name is Khan, K H A N", "Omar Khan"),
        ("Ann Smith, last name S M Y T H", "Ann Smyth"),
        ("Mary-Rose Brown", "Mary-Rose Brown"),
        ("Monday, like the day", "Monday"),
        ("Reid, I mean Reed", "Reed"),
        ("O apostrophe D O double N E double L", "O'Donnell"),
        ("oh apostrophe H A R A", "O'Hara"),
        ("L L O Y D dash W E B B", "Lloyd-Webb"),
        ("Day hyphen Hope", "Day-Hope"),
        ("L A space R O S A", "La Rosa"),
        ("M A C capital L E O D", "MacLeod"),
        ("W-E-B-B", "Webb"),
        ("C O okay", "Cook"),
        ("Tom Reed, R E I D", "Tom Reid"),
        ("Brandt, D T", "Brandt"),
        ("L as in lion, Z as in Edward, X as in x ray", "Lex"),
        ("M as in Mary, as in apple, Y as in yellow", "May"),
        ("R as in Robert, and, O as in Oscar, Y as in yellow", "Roy"),
        ("R E E, no wait, R E I D", "Reid"),
        ("T A I, sorry, A Y L O R", "Taylor"),
        ("B R O, let me start again, W E B B", "Webb"),
        ("Tailor with a Y", "Taylor"),
        ("Browne with an E", "Browne"),
        ("Olson with an E", "Olsen"),
        ("Carlson with a K, not a C", "Karlson"),
        ("Eliot with two Ls", "Elliot"),
    ],
)
def test_a_name_is_written_as_it_was_given(flights, text, name):
    check(flights, text, name)


@pytest.mark.parametrize(
    ("held", "text", "name"),
    [
        ("Brown", "no, Browne with an E", "Browne"),
        ("Ada Brown", "no, it's Browne", "Ada Browne"),
        ("Brown", "no, there's an E on the end", "Browne"),
        ("Browne", "no, without the E", "Brown"),
        ("Tailor", "Y, not I", "Taylor"),
        ("Ohara", "with an apostrophe", "O'Hara"),
        ("Reed", "you spelled it wrong, it's R E I D", "Reid"),
        ("Reed", "no, it's Mrs Hope", "Hope"),
        ("Reed", "change the name to Sunday", "Sunday"),
    ],
)
def test_a_name_is_put_right_at_the_read_back(flights, held, text, name):
    check(flights, text, name, read_back(held))


@pytest.mark.parametrize(
    "text", ["Reed with a Q", "Mimi with a Y", "R E E, sorry, I D", "W E B B, no, E", "Anderson, S E N"]
)
def test_a_spelling_that_leaves_a_choice_is_asked_for_again(flights, text):
    assert slots(flights, text) == slots(flights, spoken(text)) == AGAIN


@pytest.mark.parametrize(("held", "text"), [("Reid", "with an I"), ("Anderson", "S E N")])
def test_a_correction_that_changes_nothing_or_only_an_end_has_the_name_spelled(flights, held, text):
    assert slots(flights, text, read_back(held)) == AGAIN


@pytest.mark.parametrize(
    ("text", "slot"),
    [
        ("go back", "command"),
        ("help", "command"),
        ("oh no", "answer"),
        ("for three people", "passengers"),
        ("make it Sunday", "date"),
        ("early Sunday", "date"),
        ("tomorrow", "date"),
        ("two p m", "depart_time"),
        ("round-trip", "trip"),
        ("from J F K", "origin"),
    ],
)
def test_commands_and_changes_are_no_names(flights, text, slot):
    heard = slots(flights, text)
    assert slot in heard
    assert "name" not in heard


@pytest.mark.parametrize(
    "text",
    [
        "I forgot",
        "oh I see",
        "my name is on the ticket",
        "my name is hard to spell",
        "why do you need it",
        "Mrs",
        "Jr",
        "um",
        "[unk]",
        "W E the B",
    ],
)
def test_other_talk_is_no_name(flights, text):
    assert "name" not in slots(flights, text)


@pytest.mark.parametrize(
    "text", ["with a meal", "no I want two seats", "no, Sunday", "the name is fine", "no, B O S", "no 7 a m"]
)
def test_other_answers_to_the_read_back_leave_the_name(flights, text):
    assert slots(flights, text, read_back("Reid")).keys().isdisjoint({"name", "change"})


def test_a_name_leaves_the_rest_of_the_turn_its_meaning(flights):
    assert slots(flights, "Hope, and make it three people")["passengers"] == 3
    heard = slots(flights, "book a flight to Denver, name Austin", DialogState(TODAY))
    assert heard == {"goal": "book", "destination": "DENVER", "name": "Austin"}
    assert "name" not in slots(flights, "name some airlines", DialogState(TODAY))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Avril", "Avril"),
        ("je m' appelle Paris", "Paris"),
        ("M. Le Goff", "Le Goff"),
        ("au nom d'Aubert", "Aubert"),
        ("D apostrophe A M O U R", "D'Amour"),
        ("R O I grec tiret C O T E accent aigu", "Roy-Coté"),
        ("M A R, pardon, M O R E deux L E", "Morelle"),
        ("Renaud avec un T à la fin", "Renaut"),
    ],
)
def test_french_names(french, text, name):
    check(french, text, name)


@pytest.mark.parametrize("text", ["à Dallas", "de Dallas", "le samedi", "demain", "non"])
def test_french_changes_are_no_names(french, text):
    assert "name" not in slots(french, text)


PIECES = "a|i|B as in boy|as in|double|capital|hyphen|'|-|,|space|sorry|no|with a|not|name is|Mrs"
PIECES += "|Jr|Lee|May|um|7|é|ß|İ|\u0301"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=8), st.sampled_from([ASKED, read_back("Lee")]))
def test_any_mixture_gives_a_name_of_letters_or_none(flights, pieces, state):
    name = slots(flights, " ".join(pieces), state).get("name", "Lee")
    assert re.fullmatch(r"[^\W\d](?:[ '-]?[\w\u0300-\u036f])*", name)
