"""Whether a reply tells a table's cell, as a listener would take it. It shares no code with the product."""

import calendar
import re
from collections.abc import Iterator
from datetime import date

NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
CLOCK = r"\b(?:\d{1,2}(?::\d\d)? ?[ap]m|\d{1,2}:\d\d|noon|midnight)\b"
MONTHS = [name.lower() for name in calendar.month_name]
DAY = rf"\b({'|'.join(MONTHS[1:])}) (\d{{1,2}})(?:st|nd|rd|th)?\b(?:,? (\d{{4}})\b)?"

_WEEK = [name.lower() for name in calendar.day_abbr]
_WEEKDAY = r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|(?:s|nes|rs|ur)?days?)?\b"
_WEEK_PARTS = {
    r"\b(?:daily|every day|all days)\b": "mon-sun",
    r"\bweekdays\b": "mon-fri",
    r"\bweekends?\b": "sat-sun",
}
_FLAGS = {"yes": True, "true": True, "y": True, "no": False, "false": False, "n": False}
_AMOUNT = re.compile(
    r"""(?P<whole>\d+)\ (?:dollar|pound|euro)s?\ (?:and\ )?(?P<part>\d{1,2})\b
    | (?P<cents>\d+)\ (?:cents?|pence)\b
    | (?P<hours>\d+)\ hours?(?:\ (?:and\ )?(?P<minutes>\d+)\ minutes?)?
    | (?P<plain>(?<![\w.])-?\d+(?:\.\d+)?)""",
    re.VERBOSE,
)


def tells(reply: str, name: str, column: str, cell: object) -> bool:
    """The row's name is left out, since a value that is part of it has not been told."""
    said = re.sub(rf"(?<!\w){re.escape(name.lower())}(?!\w)", "it", reply.lower()) if name else reply.lower()
    written = str(cell).lower().strip()
    if cell is None or re.search(r"\bi have no\b", said):
        return cell is None and "i have no" in said
    if written in _FLAGS:
        return _verdict(said, column) is _FLAGS[written]
    if amount := re.fullmatch(r"[$£€]?(-?\d+(?:\.\d+)?)%?", written.replace(",", "")):
        return any(abs(one - float(amount[1])) < 0.005 for one in _amounts(said))
    if re.fullmatch(CLOCK, written):
        return clock_time(written) in map(clock_time, re.findall(CLOCK, said))
    if re.fullmatch(r"\d{4}-\d\d-\d\d", written):
        day = date.fromisoformat(written)
        days = re.findall(DAY, said)
        return any(
            (MONTHS.index(m), int(d), int(y or day.year)) == (day.month, day.day, day.year)
            for m, d, y in days
        )
    if re.fullmatch(r"[\d\s()+.-]+", written):
        digits = [re.sub(r"\D", "", run) for run in re.findall(r"\d[\d\s(),.-]*", said)]
        return re.sub(r"\D", "", written) in digits
    if not re.search(r"\w", re.sub("|".join([_WEEKDAY, *_WEEK_PARTS, r"\b(?:to|and)\b"]), "", written)):
        return _weekdays(said) == _weekdays(written)
    return all(_words(item) in _words(said) for item in re.split(r"[,;/|]", written) if item.strip())


def clock_time(text: str) -> int:
    """As 1730, from a match of CLOCK."""
    text = {"noon": "12:00", "midnight": "0:00"}.get(text, text)
    hour, minute, half = re.findall(r"(\d+)(?::(\d+))? ?([ap]m)?", text)[0]
    return 100 * (int(hour) % 12 + 12 * (half == "pm") if half else int(hour)) + int(minute or 0)


def _verdict(said: str, column: str) -> bool | None:
    """None if it says neither, or both."""
    verdicts = set()
    for sentence in re.split(r"[.?!,]\s*", said):
        if sentence in ("yes", "no"):
            verdicts.add(sentence == "yes")
        elif any(word[:4] in sentence for word in re.findall(r"\w{4,}", column.lower())):
            verdicts.add(not re.search(r"\b(?:no|not)\b|n't", sentence))
    return verdicts.pop() if len(verdicts) == 1 else None


def _amounts(said: str) -> Iterator[float]:
    said = re.sub(rf"{CLOCK}|{DAY}", "", said)
    said = re.sub(r"(?<=\d),(?=\d{3}\b)", "", said).replace("minus ", "-")
    said = re.sub(r"\b(?:no(?= )|none|free)\b", "0", said)
    said = re.sub(rf"\b(?:{'|'.join(NUMBERS)})\b", lambda word: str(NUMBERS.index(word[0])), said)
    for found in _AMOUNT.finditer(said):
        if found["hours"]:
            minutes = 60 * int(found["hours"]) + int(found["minutes"] or 0)
            yield from (minutes, minutes / 60)
        else:
            yield (
                float(found["plain"] or found["whole"] or 0) + int(found["part"] or found["cents"] or 0) / 100
            )


def _weekdays(text: str) -> set[int]:
    for part, days in _WEEK_PARTS.items():
        text = re.sub(part, days, text)
    found = set()
    for first, last in re.findall(rf"{_WEEKDAY}(?: ?(?:-|to|through) ?{_WEEKDAY})?", text):
        start = _WEEK.index(first)
        found |= {(start + step) % 7 for step in range((_WEEK.index(last or first) - start) % 7 + 1)}
    return found


def _words(text: str) -> str:
    return " " + " ".join(re.findall(r"\w+", text)) + " "
