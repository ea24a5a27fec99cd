"""Says what line.yaml and the commands say, in the Line page's own words."""

import re
from pathlib import Path
from typing import Any

from callframe.studio.line.keys import Change, Keys

KINDS = {
    "category": "A name or type",
    "place": "A place",
    "list": "A list of things",
    "text": "A description",
    "code": "A code",
    "number": "A number",
    "money": "A price",
    "flag": "Yes or no",
    "date": "A date",
    "datetime": "A date and time",
    "time": "A time of day",
    "hours": "Opening hours",
    "weekday": "Days of the week",
    "phone": "A phone number",
    "contact": "An email or web address",
}
ROLES = {
    "date": "The day",
    "weekday": "The day of each week",
    "time": "The time",
    "ends": "When it ends",
    "length": "How long it lasts",
    "who": "Who it is with",
    "where": "Where it is",
    "what": "What it is for",
    "price": "The price",
    "capacity": "How many places it has",
    "left": "How many places are left",
    "seats": "The largest party",
    "status": "A word such as free or booked",
    "free": "Yes if it is free",
    "taken": "Yes if it is taken",
    "holder": "Who has taken it (never said)",
    "grid": "A choice of its own, taken where filled in",
    "id": "Its number (never said)",
    "ignored": "Left out",
}
_KEYS = {
    "name": "name",
    "timezone": "time zone",
    "embed": "sites that may show the caller's page",
    "tables": "table",
    "transfer": "department",
    "transit": "timetable",
    "faq": "questions and answers",
    "answers": "answer to",
    "book": "bookings",
    "identify": "who must identify",
    "collect": "forms",
    "notify": "webhook",
    "from": "file",
    "open": "open to any caller",
    "row": "what a row is called",
    "name_column": "the column that names a row",
    "date_order": "order of dates",
    "also": "other words",
    "to": "number",
    "by": "facts asked for",
    "ask": "details asked for",
    "noun": "what a booking is called",
    "length": "minutes",
    "capacity": "places",
    "closed": "days closed",
    "days_ahead": "days ahead",
    "columns": "column",
    "public": "said even if it looks secret",
}
_NAMING = ("tables", "transfer", "answers", "columns", "hours", "links")  # the next key is the owner's own
_UNSAID = ("copied", "diary")
_REWORDINGS = (
    (r"^[^:]*line\.yaml:\d+: ", ""),
    (r"(?<!\S)/(?:[^/:\n]+/)+", ""),  # the server's folders
    (r"^([^:]+):(\d+): ", r"\1, line \2: "),
    (r"give --date-order dmy or mdy", "choose the order of dates under “How the file is written”"),
    (r"give --decimal point or comma", "choose the decimal mark under “How the file is written”"),
    (r"; (`new )?--include .*? lets callers hear it|; (set|give it|give it a) `.*|, in quotes", ""),
    (r", which line\.yaml lists under [\w.]+", ", which tells what is taken"),
    (
        r'write "sip:\S+ or "tel:\S+',
        "write a number with its country's code, as +44 20 7946 0958, or a sip: address",
    ),
    (r"name those that it needs with --table", "add a copy with only those that it needs"),
    (r"`", ""),
)


def plainly(message: object) -> str:
    text = str(message)
    for pattern, replacement in _REWORDINGS:
        text = re.sub(pattern, replacement, text)
    starts_with_file = re.match(r"[^:.]*\w\.[a-z]\w{1,6}\b", text)
    return text if starts_with_file else text[:1].upper() + text[1:]


def spaced(table: str) -> str:
    """A table's name in line.yaml, as its owner wrote it."""
    return table.replace("_", " ")


def place_of(keys: Keys) -> str:
    """Such as: Table “dentists”, column “Fee”, other words."""
    said = ""
    for before, key in zip(("", *keys), keys, strict=False):
        own = spaced(key) if before == "tables" else key
        said += f" “{own}”" * bool(key) if before in _NAMING else f", {_KEYS.get(key, key)}"
    return said[2:3].upper() + said[3:]


def describe(change: Change) -> str | None:
    """None for what only the line itself keeps count of."""
    keys, old, new = change
    match keys:
        case (*_, last) if last in _UNSAID:
            return None
        case ("tables", _, "open") if new is not None:
            return f"{place_of(keys[:2])}: {'any caller can hear it' if new else 'kept private'}."
        case ("tables", _, "columns", _, "kind") if "hidden" in (old, new):
            return (
                f"{place_of(keys[:4])}: {'hidden from callers' if new == 'hidden' else 'no longer hidden'}."
            )
        case (*_, "from") if old and new:
            return f"{place_of(keys[:-1])}: replaced with the file {Path(new).name}."
    if new is None:
        return f"{place_of(keys)}: removed{'' if isinstance(old, dict) else f' (was {_value(keys, old)})'}."
    if isinstance(new, dict) and "from" in new:
        return f"{place_of(keys)}: added, from the file {Path(new['from']).name}."
    if isinstance(new, dict):
        parts = ((key, one) for key, one in new.items() if key not in (*_UNSAID, "columns"))
        listed = "; ".join(f"{_KEYS.get(key, key)} {_value((*keys, key), one)}" for key, one in parts)
        return f"{place_of(keys)}: added ({listed})."
    said = f"{place_of(keys)}: {_value(keys, new)}{'' if old is None else f' (was {_value(keys, old)})'}"
    return said if said.endswith((".”", "?”", "!”")) else f"{said}."


def _value(keys: Keys, value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_value(keys, one)}" for key, one in value.items())
    if isinstance(value, list):
        return ", ".join(_value(keys, one) for one in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if keys[-1] == "table":
        return f"“{spaced(value)}”"
    names = KINDS if keys[-1] == "kind" else ROLES if keys[:2] == ("book", "columns") else {}
    return f"“{names.get(value, value)}”"
