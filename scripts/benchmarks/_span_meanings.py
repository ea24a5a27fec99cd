"""What a labelled span of the reservations corpus means. It uses nothing of callframe.

Each function gives the values that would be right, and none for a span that it cannot read.
"""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

from dateutil import parser
from num2words import num2words

NUMBERS = {num2words(number).replace("-", " "): number for number in range(60)}
ORDINALS = {num2words(day, to="ordinal").replace("-", " "): f"{day}th" for day in range(1, 32)}
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
FEASTS = {"new year's eve": "dec 31", "christmas eve": "dec 24", "christmas": "dec 25", "valentine": "feb 14"}
HALF_A_DAY = 720

_WEEKDAY = r"\b(mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b"
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_FRACTIONS = {"half": 30, "quarter": 15}
_PAIRS = {"couple": 2, "couples": 2, "parents": 2, "grandparents": 2, "twins": 2, "triplets": 3}
_UNCOUNTED = {"kids", "children", "friends", "people", "others", "adults", "colleagues", "siblings", "family"}
_ONE_PERSON = re.compile(
    "me|myself|i|solo|wife|husband|hubby|partner|spouse|(boy|girl)?friend|mate|colleague|boss|mom|mum|dad|parent|sis|"
    "(grand)?(son|daughter|mother|father|child)|sister|brother|aunt|uncle|nephew|niece|cousin|nan|man|woman|boy|girl|"
    "kid|baby|adult|senior|guest|person"
)


def _with_digits(span: str) -> str:
    text = " ".join(span.lower().replace("’", "'").replace("-", " ").split())
    for table in (ORDINALS, NUMBERS):
        words = "|".join(sorted(table, key=len, reverse=True))
        text = re.sub(rf"\b({words})\b", lambda found, table=table: str(table[found[0]]), text)
    return text


def _from_now(text: str) -> timedelta | None:
    if text.strip(" .,!?") in ("now", "right now"):
        return timedelta()
    text = re.sub(r"\b(a )?couple( of)?\b", "2", text).replace("half an hour", "30 minutes")
    found = re.search(r"\b(\d+|an?) (?:more )?(minute|hour|day|week)s?\b(?! (before|after|past|to))", text)
    return found and timedelta(**{f"{found[2]}s": int(found[1]) if found[1].isdecimal() else 1})


def dates(span: str, now: datetime) -> set[str]:
    text, today = _with_digits(span), now.date()
    text = next((day for feast, day in FEASTS.items() if feast in text), text)
    if (ahead := _from_now(text)) is not None:
        return {(now + ahead).date().isoformat()}
    if "tomorrow" in text or re.search("today|tonight|this (morning|afternoon|evening)", text):
        return {(today + timedelta(("tomorrow" in text) + ("after tomorrow" in text))).isoformat()}
    weekday, rest = re.search(_WEEKDAY, text), re.sub(_WEEKDAY, "", text)
    if weekday and not re.search(rf"\d|last|{_MONTH}", re.sub(r"at \d.*", "", rest)):
        day = today + timedelta((WEEKDAYS.index(weekday[1][:3]) - today.weekday() - 1) % 7 + 1)
        # People differ on which day "next Friday" is.
        return {(day + timedelta(weeks=weeks)).isoformat() for weeks in ((0, 1) if "next" in text else (0,))}
    if not re.search(r"\d", rest) or (weekday and re.search(rf"\dth {_WEEKDAY} of", text)):
        return set()
    if bare := re.fullmatch(r"(?:the|on|[\s,.])*(\d\d?)(?:st|nd|rd|th)?[\s,.]*", rest):
        days = (today + timedelta(ahead) for ahead in range(366))
        fitting = (day for day in days if not weekday or WEEKDAYS[day.weekday()] == weekday[1][:3])
        return {next((day.isoformat() for day in fitting if day.day == int(bare[1])), "")} - {""}
    with suppress(ValueError, OverflowError):
        rest = re.sub(r",|(?<=[a-z])(?=\d)", " ", rest)
        found: date = parser.parse(rest, default=now, fuzzy=True).date()
        is_next_year = found < today and not re.search(r"\d{4}", rest)
        is_whole = re.search(rf"{_MONTH}|\d/\d", rest)
        return {found.replace(year=found.year + is_next_year).isoformat()} if is_whole else set()
    return set()


def minutes(span: str, after: str, now: datetime) -> set[int]:
    """Since midnight. Many spans stop short of their "p.m.", which is then in the words `after`."""
    text = _with_digits(span)
    if (ahead := _from_now(text)) is not None:
        return {(now + ahead).hour * 60 + (now + ahead).minute}
    text = re.sub("noon|midday", "12 pm", text.replace("afternoon", "evening")).replace("midnight", "12 am")
    text, shift = text.replace("an hour before", "60 before"), 0
    if part := re.search(r"(half|quarter|\d+)(?: minutes)? (past|after|to|before) |(half) ", text):
        size = _FRACTIONS.get(part[1] or part[3]) or int(part[1])
        text, shift = text[part.end() :], -size if part[2] in ("to", "before") else size
    clock = re.search(r"(\d\d?)(?:[:. ]?(\d\d))?(?!\d)", text)
    if not clock or int(clock[1]) > 24 or int(clock[2] or 0) > 59:
        return set()
    hour, said = (
        int(clock[1]),
        text + " " + "".join(re.findall(r"^\W*(?:in the \w+|[ap]\.?m\b)", after.lower())),
    )
    halves = [0, HALF_A_DAY]
    if hour > 12 or not hour:
        halves = [HALF_A_DAY * (12 < hour < 24)]
    elif re.search(r"(?<![a-z])p\.? ?m|evening|afternoon|night", said):
        halves = [HALF_A_DAY]
    elif re.search(r"(?<![a-z])a\.? ?m|morning", said):
        halves = [0]
    return {(hour % 12 * 60 + int(clock[2] or 0) + half + shift) % (2 * HALF_A_DAY) for half in halves}


def head_counts(span: str) -> set[int]:
    """Everyone that the span names. One that opens with "with" counts the caller too."""
    words = re.findall(r"\d+|[a-z]+", re.sub(r"\b(lady|of (my|us|our))\b", "", _with_digits(span)))
    total, counted = 0, False  # whether a number has counted the noun to come
    for place, word in enumerate(words):
        if word.isdecimal():
            total, counted = (
                total + int(word) * (2 if words[place + 1 : place + 2] == ["couples"] else 1),
                True,
            )
        elif word in ("few", "several", "some") or (word in _UNCOUNTED and not counted):
            return set()
        elif word in ("and", "plus", "with"):
            counted = False
        elif word in _PAIRS or _ONE_PERSON.fullmatch(word) or word in _UNCOUNTED:
            is_caller = word in ("me", "myself", "i")
            total, counted = total + (0 if counted and not is_caller else _PAIRS.get(word, 1)), False
    joins_caller = words[:1] == ["with"] and not {"me", "myself", "i"} & set(words)
    return {total + joins_caller} if total else set()


def names(span: str) -> set[str]:
    return {re.sub(r"[\W\d_]", "", span.casefold())} - {""}
