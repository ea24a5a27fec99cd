"""Finds stored callers by a number or an address, however it is spelled."""

import re
import unicodedata
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, select

from callframe.db.store.tables import calls

SUBSCRIBER_DIGITS = 7  # a shorter number is an extension, and only ever matches in full
COUNTRY_DIGITS = 3

_ADDRESS = re.compile(r"(?:[^<]*<)?(?:sips?:|tel:)?(?P<user>[^@;>]*)[^@>]*(?:@(?P<host>[^;>:]*))?")
_NUMBER = re.compile(r"[+\d\s().\-/\u2010-\u2015]+")
_DIALLING_PREFIX = re.compile(r"^(?:0011|011(?=\d{10})|0+)")


@dataclass(frozen=True)
class _Caller:
    user: str
    host: str | None
    digits: str  # empty unless it is a number
    has_country: bool

    @property
    def national(self) -> str:
        return self.digits if self.has_country else _DIALLING_PREFIX.sub("", self.digits)


def matching_callers(connection: Connection, typed: str) -> list[str]:
    """Without its country code, a number may match callers of several countries."""
    wanted = _parsed(typed)
    if not wanted.user:
        return []
    likely: ColumnElement[bool]
    if wanted.digits:
        likely = calls.c.caller.like("%".join(["", *wanted.digits[-SUBSCRIBER_DIGITS:], ""]))
    else:
        likely = calls.c.caller.icontains(wanted.user, autoescape=True) | (calls.c.caller == typed.strip())
    found = connection.scalars(select(calls.c.caller).where(calls.c.caller > "", likely).distinct())
    return sorted(caller for caller in found if _are_alike(wanted, _parsed(caller)))


def _parsed(text: str) -> _Caller:
    # A number that is copied from an address book often has invisible marks of direction around it.
    visible = "".join(character for character in text if unicodedata.category(character) != "Cf")
    parts = _ADDRESS.match(unicodedata.normalize("NFKC", visible).strip().lower())
    assert parts  # every part of it may be empty
    user = parts["user"].strip()
    if not _NUMBER.fullmatch(user):
        return _Caller(user, parts["host"], "", False)
    digits = "".join(str(int(digit)) for digit in re.findall(r"\d", user.replace("(0)", "")))
    return _Caller(user, parts["host"], digits, "+" in user)


def _are_alike(one: _Caller, other: _Caller) -> bool:
    short, long = sorted((one, other), key=lambda caller: len(caller.national))
    if len(short.national) >= SUBSCRIBER_DIGITS:
        country = long.national.removesuffix(short.national)
        return not country or (len(country) <= COUNTRY_DIGITS and not short.has_country)
    same_host = not (one.host and other.host) or one.host == other.host
    return same_host and (one.digits or one.user) == (other.digits or other.user)
