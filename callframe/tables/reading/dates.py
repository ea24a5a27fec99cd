"""Dates and times of day in cells. Each reader raises ValueError for anything else."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from callframe.domain.cell_notation import Ambiguous, notation
from callframe.domain.hours.spans import LATEST_HOUR

SERIAL_DAYS = range(10_000, 80_000)  # how spreadsheets count the days from 1927 to 2119
SHORT_YEAR_PIVOT = 60

_SERIAL_START = date(1899, 12, 30)
_NUMERIC_DATE = re.compile(r"(\d{1,4})([-/. ]) ?(\d\d?)\2 ?(\d{1,4})")
_CLOCK = re.compile(r"(\d\d?)(?:[:.h]?([0-5]\d)|h)?(?::[0-5]\d(?:\.\d+)?)? ?(?:([ap])\.?(?: ?m\.?)?)?")
_WITH_CLOCK = re.compile(
    r"(.{6,40}?)(?:,? |t)(\d\d?(?::\d\d[\d:.]*(?: ?[ap]m)?| ?[ap]m))(?:z|[+-]\d\d:?\d\d)?", re.IGNORECASE
)
_TOKEN = re.compile(r"\d+|[^\W\d]+")
_DATE_ADVICE = "write a date such as 2027-03-31"


def date_orders(cells: Iterable[str]) -> set[str]:
    """The orders of day and month that these cells show beyond doubt."""
    found = (_NUMERIC_DATE.fullmatch(split_clock(cell)[0]) for cell in cells)
    pairs = {(int(match[1]), int(match[3])) for match in found if match and len(match[1]) <= 2}
    return {"dmy" if first > 12 else "mdy" for first, second in pairs if (first > 12) != (second > 12)}


def split_clock(cell: str) -> tuple[str, str]:
    """A date, and the time of day after it if there is one."""
    if serial := re.fullmatch(r"(\d{5})(\.\d*[1-9]\d*)", cell):  # a spreadsheet's fraction of a day
        minutes = min(round(float(serial[2]) * 24 * 60), 24 * 60 - 1)
        return serial[1], "{}:{:02}".format(*divmod(minutes, 60))
    match = _WITH_CLOCK.fullmatch(cell)
    return (match[1], match[2]) if match else (cell, "")


def read_date(cell: str, order: str | None) -> str:
    text = split_clock(cell)[0].lower()
    if re.fullmatch(r"\d{5}(\.\d+)?", text) and int(text[:5]) in SERIAL_DAYS:
        return (_SERIAL_START + timedelta(int(text[:5]))).isoformat()
    if re.fullmatch(r"(19|20)\d{6}", text):
        return _day(text[:4], int(text[4:6]), text[6:])
    if match := _NUMERIC_DATE.fullmatch(text):
        first, _, second, last = match.groups()
        if len(first) == 4:
            return _day(first, int(second), last)
        if order is None and int(first) != int(second) and max(int(first), int(second)) <= 12:
            _day(last, int(first), second)
            raise Ambiguous("the day or the month may come first: give --date-order dmy or mdy")
        return _day(last, int(second), first) if order == "dmy" else _day(last, int(first), second)
    tokens = _TOKEN.findall(re.sub(r"(?<=\d)[a-z]{2}\b", "", text))  # without the ending of "1st"
    months = [notation().month_written[word] for word in tokens if word in notation().month_written]
    figures = sorted((token for token in tokens if token.isdecimal()), key=lambda token: len(token) == 4)
    if len(months) != 1 or len(figures) != 2 or len(tokens) > 5:
        raise ValueError(_DATE_ADVICE)
    return _day(figures[1], months[0], figures[0])


def read_date_and_time(cell: str, order: str | None) -> str:
    clock = split_clock(cell)[1]
    return f"{read_date(cell, order)} {read_time(clock)}" if clock else read_date(cell, order)


def read_time(cell: str) -> str:
    hour, minute = read_late_time(cell).split(":")
    return f"{int(hour) % 24:02}:{minute}"


def read_late_time(cell: str) -> str:
    """A timetable's day runs on past midnight: 25:10 is ten past one, in the night that follows it."""
    text = re.sub(r" ?\(?\+ ?1\)?$", "", cell.lower())  # the mark of the next day
    match = _CLOCK.fullmatch(notation().clocks.get(text, text))
    if not match or int(match[1]) > (12 if match[3] else LATEST_HOUR if ":" in text else 24):
        raise ValueError("write a time such as 17:30")
    hour = int(match[1]) % 12 + 12 * (match[3] == "p") if match[3] else int(match[1])
    hour += 24 * (text != cell.lower() and hour < 24)
    return f"{hour:02}:{match[2] or '00'}"


def read_hours(cell: str) -> str:
    """One stretch of the day, for a schema's HOURS column."""
    ends = re.split(rf" ?[-–—] ?| (?:{'|'.join(notation().through)}) ", cell.lower())
    if len(ends) != 2:
        raise ValueError("write hours such as 09:00-17:30")
    opens, closes = map(read_time, ends)
    if not re.search("[a-z]", ends[1]) and not ends[1].startswith("0") and "01" <= closes <= opens < "12":
        closes = read_time(f"{ends[1]} pm")  # "9-5"
    if ends[1].endswith("pm") and re.fullmatch(r"[\d:.]+", ends[0]) and opens < "12":
        opens = later if (later := read_time(f"{ends[0]} pm")) < closes else opens  # "2-4pm"
    return f"{opens}-{closes}"


def _day(year: str, month: int, day: str) -> str:
    if len(year) not in (2, 4) or len(day) > 2:
        raise ValueError(_DATE_ADVICE)
    century = 0 if len(year) == 4 else 2000 if int(year) < SHORT_YEAR_PIVOT else 1900
    return date(century + int(year), month, int(day)).isoformat()
