"""Tells a misheard card or account number from a real one by its check digits."""

import re
from collections.abc import Callable

from stdnum import damm, iban, luhn, verhoeff
from stdnum.iso7064 import mod_97_10
from stdnum.us import rtn

from callframe.errors import CallframeError

CARD_LENGTHS = range(12, 20)  # ISO/IEC 7812
_USUAL_CARD = re.compile(r"3[47]\d{13}|3[0689]\d{12}|(2[2-7]|35|[4-6]\d)\d{14}")


def _is_card(number: str) -> bool:
    return len(number) in CARD_LENGTHS and luhn.is_valid(number)


def begins_with_card(digits: str) -> bool:
    """An expiry date or a security code may follow it."""
    number = _USUAL_CARD.match(digits)
    return bool(number and luhn.is_valid(number[0]))


SCHEMES: dict[str, Callable[[str], bool]] = {
    "card": _is_card,
    "luhn": luhn.is_valid,
    "iban": iban.is_valid,
    "routing": rtn.is_valid,
    "mod97": mod_97_10.is_valid,
    "verhoeff": verhoeff.is_valid,
    "damm": damm.is_valid,
}


def passes_check(number: str, scheme: str) -> bool:
    """Whether a number, as the digit grammars give it, is valid under one of `SCHEMES`."""
    if scheme not in SCHEMES:
        raise CallframeError(f"no check-digit scheme {scheme!r}: give one of {', '.join(SCHEMES)}")
    return SCHEMES[scheme](number)
