"""Finds a card number in what a wizard typed. Unlike speech, writing shows where one number ends."""

import re
from collections.abc import Iterator

from stdnum import luhn

from callframe.domain.lexicon import Lexicon
from callframe.slu.masking import CARD_DIGITS, MASK, masked

MAX_CARD_DIGITS = 19

_NUMERAL = re.compile(r"\d+")
_GROUPS = re.compile(r"\d+(?:([\s,./_\u2010-\u2015-]+)\d+(?:\1\d+)*)?")  # one separator throughout
_AS_PRINTED = re.compile(r"\d{13}|\d{4}[\s-]+(?:\d{4}[\s-]+\d{4}[\s-]+\d{3}|\d{6}[\s-]+\d{4})")
_ANY_DIGITS = re.compile(r"\d(?:\W*\d)*")


def without_card(text: str, lexicon: Lexicon) -> str:
    """As typed, unless it has a card number. Then every number goes, since the rest may be its code."""
    if _AS_PRINTED.search(text) or any(map(luhn.is_valid, _candidates(text))):
        return _ANY_DIGITS.sub(MASK, text)
    return masked(_NUMERAL.sub(" ", text), lexicon) or text  # one that is spelled out


def _candidates(text: str) -> Iterator[str]:
    """No card is given in threes, but prices are, and one list in ten would pass the check."""
    for numeral in _NUMERAL.finditer(text):
        if len(numeral[0]) != 3 and (run := _GROUPS.match(text, numeral.start())):
            digits = ""
            for group in _NUMERAL.findall(run[0]):
                if CARD_DIGITS <= len(digits := digits + group) <= MAX_CARD_DIGITS:
                    yield digits
