import re
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from callframe.agent import Agent
from callframe.nbest import Hypothesis, with_posteriors
from callframe.settings import Settings
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import SlotValue, by_slot, fills_of
from callframe.slu.understanding import Understander

TODAY, TASK = date(2027, 3, 1), "request(flight)"
HELD = {
    "name": "Carl Smith",
    "phone": "(415) 555-0123",
    "postcode": "SW1A 1AD",
    "email": "carl.smith@gmail.com",
}
DIGITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


@pytest.fixture(scope="module")
def french():
    with closing(Agent(Settings(language="fr", today=TODAY))) as agent:
        yield agent


def state(expected=None, **held):
    known = tuple(SlotValue(slot, "text" if slot == "name" else slot, value) for slot, value in held.items())
    return DialogState(TODAY, TASK, expected, known, yes_or_no=not expected, collected={TASK: list(HELD)})


def heard(agent, text, at):
    frames = agent.parser.parse(agent.parser.words(text), at, text).frames
    found = by_slot(tuple(fill for fill in fills_of(frames) if fill.slot not in ("answer", "amend")))
    return found | {problem.slot: problem.reason for frame in frames for problem in frame.problems}


def table(text):
    return [tuple(map(str.strip, line.split("|"))) for line in text.strip().splitlines()]


def forms(text):
    """As it is typed, and as a recogniser writes it."""
    return {text, text if re.search(r"\d|\w\.\w|@", text) else re.sub("[,.]", "", text).lower()}


@pytest.mark.parametrize(
    ("slot", "text", "value"),
    table("""
    phone | 415-555-0123 | (415) 555-0123
    phone | It's (415) 555.0123, thanks | (415) 555-0123
    phone | one four one five five five five oh one two three | (415) 555-0123
    phone | area code four fifteen, triple five, oh one twenty three | (415) 555-0123
    phone | eight hundred five five five twelve hundred | (800) 555-1200
    phone | four one five, um, five five five, zero one to three | (415) 555-0123
    phone | oh gosh, I suppose 4155550123 is best | (415) 555-0123
    phone | 555 0123 | 555-0123
    phone | 415 555 0123 extension 12 | (415) 555-0123 x12
    phone | oh double seven double oh, nine double oh, one two three | 07700 900123
    phone | my number is oh two oh seven nine four six oh nine five eight | 020 7946 0958
    phone | plus four four two zero seven nine four six zero nine five eight | +44 20 7946 0958
    phone | +33 6 12 34 56 78 | +33 6 12 34 56 78
    phone | four one six, sorry, four one five five five five oh one two three | (415) 555-0123
    phone | four one five five five six, sorry, five oh one two three | (415) 555-0123
    phone | four one five five five five oh one two | bad_phone
    phone | four one five five five five oh one two three four five | bad_phone
    phone | oh two oh, seven nine four six, treble oh one | 020 7946 0001
    phone | 020 7946 | bad_phone
    phone | I don't have a phone | withheld
    phone | the number I'm calling from | no_caller_id
    phone | 415 555 | bad_phone
    postcode | sw1a1aa | SW1A 1AA
    postcode | it's EC1A 1BB please | EC1A 1BB
    postcode | S W one A, one double A | SW1A 1AA
    postcode | sierra whiskey nineteen, two alpha bravo | SW19 2AB
    postcode | M for mother, four, four T for Tommy, B as in boy | M4 4TB
    postcode | oh X one oh, oh A B | OX10 0AB
    postcode | see B two, one tea N | CB2 1TN
    postcode | N one, two A B | N1 2AB
    postcode | LS 6 2 QT | LS6 2QT
    postcode | K1A 0B1 | K1A 0B1
    postcode | nine oh two one oh | 90210
    postcode | my zip code is oh two one three nine, I think | 02139
    postcode | 02139-4307 | 02139-4307
    postcode | nine oh two one | bad_postcode
    postcode | S W one A | bad_postcode
    email | Sure, A-B_c+d@Example.co.uk. | a-b_c+d@example.co.uk
    email | john dot smith at gmail dot com, please | john.smith@gmail.com
    email | it's john.smith at g mail.com | john.smith@gmail.com
    email | hello at big corp dot co dot uk, thank you | hello@bigcorp.co.uk
    email | mike underscore lee ninety nine at hotmail dot com | mike_lee99@hotmail.com
    email | j for john, o, double l, y at icloud | jolly@icloud.com
    email | tango oscar mike at a o l dot com | tom@aol.com
    email | ann smith, that's S M Y T H, all one word, at yahoo dot com | annsmyth@yahoo.com
    email | my email is bee dash keeper at mail dot o r g | bee-keeper@mail.org
    email | ann at yahoo dot com, sorry, ann at outlook dot com | ann@outlook.com
    email | j smith, that's J S M Y T H, at acme dot com | jsmyth@acme.com
    email | sara with an h dot jones at yahoo dot com | sarah.jones@yahoo.com
    email | info at the corner shop dot com | info@thecornershop.com
    email | john at yahoo | bad_email
    email | john dot smith | bad_email
    """),
)
def test_a_value_that_was_asked_for(flights, slot, text, value):
    for form in forms(text):
        assert heard(flights, form, state(slot)) == {slot: value}, form


@pytest.mark.parametrize(
    ("text", "slot", "value"),
    table("""
    no, the last digit is five | phone | (415) 555-0125
    no, the last two digits are forty five | phone | (415) 555-0145
    the second digit should be a two | phone | (425) 555-0123
    the second to last digit is nine, not two | phone | (415) 555-0193
    no, it ends in oh one three two | phone | (415) 555-0132
    the area code is six one seven | phone | (617) 555-0123
    no, it's oh one two four | phone | (415) 555-0124
    five five six, not five five five | phone | (415) 556-0123
    no, it's 617 555 0199 | phone | (617) 555-0199
    the last digit is five and the first digit is six | phone | (615) 555-0125
    my number is wrong | change | phone
    the last three digits are four five | change | phone
    the postcode ends in B for boy | postcode | SW1A 1AB
    the last digit of the postcode is two | postcode | SW1A 2AD
    no, it's one A B | postcode | SW1A 1AB
    change my postcode to N1 9GU | postcode | N1 9GU
    it's dot org | email | carl.smith@gmail.org
    no, .co.uk | email | carl.smith@gmail.co.uk
    no, at hotmail | email | carl.smith@hotmail.com
    yahoo, not gmail | email | carl.smith@yahoo.com
    there's no dot | email | carlsmith@gmail.com
    underscore instead of the dot | email | carl_smith@gmail.com
    there's a seven after smith | email | carl.smith7@gmail.com
    the email is with a K | email | karl.smith@gmail.com
    no, all one word | email | carlsmith@gmail.com
    the email has a two after smith | email | carl.smith2@gmail.com
    no, my first name is Otto | name | Otto Smith
    no, the last name is Jones | name | Carl Jones
    no, with a K | name | Karl Smith
    no, the last letter of my name is an E | name | Carl Smite
    """),
)
def test_a_part_is_put_right_after_all_was_read_back(flights, text, slot, value):
    for form in forms(text):
        assert heard(flights, form, state(**HELD)) == {slot: value}, form


@pytest.mark.parametrize(
    "text",
    ["yes", "no", "make it three people", "no, at five", "no, the last one", "at ten thirty", "no, 10:30"],
)
def test_other_words_change_no_value(flights, text):
    assert heard(flights, text, state(**HELD)).keys().isdisjoint({*HELD, "change"})


@pytest.mark.parametrize(
    ("slot", "begun", "text", "value"),
    [("phone", "415", "555 0123", "(415) 555-0123"),
     ("phone", "415555", "oh one two three", "(415) 555-0123"),
     ("phone", "415", "415 555 0123", "(415) 555-0123"), ("phone", "415", "sorry, 555 0123", "555-0123"),
     ("postcode", "sw1", "nine, eight D X", "SW19 8DX"),
     ("email", "bo .li ", "at outlook dot com", "bo.li@outlook.com"),
     ("email", "bo .li ", "ann@lee.org", "ann@lee.org")],
)  # fmt: skip
def test_a_value_goes_on_from_an_earlier_turn_unless_it_begins_again(flights, slot, begun, text, value):
    assert heard(flights, text, replace(state(slot), begun=begun)) == {slot: value}


def test_the_words_beside_a_value_are_understood(flights):
    text = "Ann Lee, my number is 415 555 0123 and my email is ann@lee.org"
    assert heard(flights, text, state("name")) == {
        "name": "Ann Lee",
        "phone": HELD["phone"],
        "email": "ann@lee.org",
    }
    text = "four one five five five five oh one two three two people"
    assert heard(flights, text, state("phone")) == {"phone": HELD["phone"], "passengers": 2}


def test_a_short_answer_is_no_change_to_an_earlier_one(flights):
    assert heard(flights, "0124", state("postcode", phone=HELD["phone"])) == {"postcode": "bad_postcode"}


def test_a_line_that_collects_no_number_takes_none(flights):
    assert "phone" not in heard(flights, "my number is 415 555 0123", DialogState(TODAY, TASK))


@pytest.mark.parametrize(
    ("slot", "text", "value"),
    table("""
    phone | c'est le zéro six douze trente-quatre soixante et onze quatre-vingt-dix | 06 12 34 71 90
    phone | zéro un quatre vingts dix neuf vingt et un zéro zéro zéro cinq | 01 99 21 00 05
    phone | zéro six septante-cinq douze huitante-quatre nonante-six | 06 75 12 84 96
    name | Jean-Pierre Roy | Jean-Pierre Roy
    name | Martin, prénom Sophie | Sophie Martin
    postcode | soixante-quinze mille onze | 75011
    postcode | soixante neuf zéro zéro trois | 69003
    postcode | treize mille | 13000
    postcode | quatre-vingt-douze cent trente | 92130
    email | jean tiret luc point roy arobase orange point f r | jean-luc.roy@orange.fr
    """),
)
def test_french(french, slot, text, value):
    assert heard(french, text, state(slot)) == {slot: value}


def test_french_corrections(french):
    held = state(phone="06 12 34 56 78", email="luc@free.fr")
    assert heard(french, "non, les deux derniers chiffres sont quatre-vingts", held) == {
        "phone": "06 12 34 56 80"
    }
    assert heard(french, "non, trente-cinq, pas trente-quatre", held) == {"phone": "06 12 35 56 78"}
    assert heard(french, "non, c'est point com", held) == {"email": "luc@free.com"}


@pytest.mark.parametrize(
    ("slot", "keys", "value"),
    [("phone", "02079460958", "020 7946 0958"), ("postcode", "02139", "02139"),
     ("postcode", "6210904182", "N1 9GU"), ("email", "2170122211236361", "a7@b.com")],
)  # fmt: skip
def test_keys(flights, slot, keys, value):
    text = flights.wording.phrases.without_variables(f"keyed_{slot}", keys)
    assert heard(flights, text, state(slot)) == {slot: value}


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.from_regex(r"[2-9][0-9]{2}[2-9][0-9]{6}", fullmatch=True), st.integers(0, 9))
def test_every_digit_is_kept_and_one_can_be_changed(flights, digits, last):
    said = re.sub(r"\b(\w+) \1\b", r"double \1", " ".join(DIGITS[int(digit)] for digit in digits))
    number = heard(flights, said, state("phone"))["phone"]
    assert re.sub(r"\D", "", number) == digits
    changed = heard(flights, f"no the last digit is {DIGITS[last]}", state(phone=number))
    assert changed == {"phone": f"{number[:-1]}{last}"}


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.from_regex(r"[a-z][a-z0-9]{0,6}([._-][a-z0-9]{1,4})?@[a-z]{2,5}\.(com|org|co\.uk)", fullmatch=True))
def test_an_address_is_understood_as_the_line_itself_says_it(flights, address):
    said = flights.wording.phrases.without_variables("email_aloud", address)
    assert heard(flights, said, state("email")) == {"email": address}


WORDS = (
    "oh one double triple hundred thousand twenty 0 415 sw1a at dot @ . + - ' a b for as in sorry not no "
    "last first digit letter is the number postcode email and with between x é ² [unk] gmail com extension "
    ", ends"
)


@settings(max_examples=120, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=12),
    st.sampled_from([" ", " ", ""]),
    st.sampled_from([None, *HELD]),
)
def test_any_words_give_a_well_formed_value_or_none(flights, words, joint, expected):
    found = heard(flights, joint.join(words), state(expected, **HELD))
    forms = {"phone": r"[-+() x\d]{7,}", "postcode": r"[- A-Z\d]{5,10}", "email": r"[^@\s]+@[^@\s]+\.[a-z]+"}
    for slot in found.keys() & forms:
        assert re.fullmatch(f"{forms[slot]}|bad_{slot}", found[slot])


def test_a_well_formed_value_wins_over_a_likelier_path_that_makes_none(flights):
    paths = [Hypothesis("c b two one tea and", 0), Hypothesis("c b two one t n", -0.3)]
    understood = Understander(flights.parser, None).understand(with_posteriors(paths), state("postcode"))
    assert by_slot(understood.readings[0].fills) == {"postcode": "CB2 1TN"}
