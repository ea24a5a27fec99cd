import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.errors import CallframeError
from callframe.slu.check_digits import SCHEMES, passes_check

# The test numbers that each scheme's own description gives.
VALID = {
    "card": "4111111111111111",
    "luhn": "79927398713",
    "iban": "GB82WEST12345698765432",
    "routing": "111000025",
    "mod97": "79444",
    "verhoeff": "2363",
    "damm": "5724",
}


@pytest.mark.parametrize("scheme", SCHEMES)
def test_one_misheard_digit_fails(scheme):
    number = VALID[scheme]
    assert passes_check(number, scheme)
    for index in (index for index, character in enumerate(number) if character.isdigit()):
        for digit in set("0123456789") - {number[index]}:
            assert not passes_check(number[:index] + digit + number[index + 1 :], scheme)


def test_a_card_needs_a_cards_length():
    assert not passes_check(VALID["luhn"], "card")


@given(st.text("0123456789ABZ+", max_size=30), st.sampled_from(sorted(SCHEMES)))
def test_anything_a_grammar_gives_gets_an_answer(number, scheme):
    assert passes_check(number, scheme) in (True, False)


def test_an_unknown_scheme_lists_the_known_ones():
    with pytest.raises(CallframeError, match=r"'isbn'.*luhn"):
        passes_check("1", "isbn")
