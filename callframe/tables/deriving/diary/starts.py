"""When a slot starts, however a sheet writes it. Each reader raises ValueError for anything else."""

import re
from contextlib import suppress
from datetime import date, datetime
from zoneinfo import ZoneInfo

from callframe.domain.cell_notation import Ambiguous
from callframe.domain.hours.schedule import DAY
from callframe.domain.hours.weekdays import read_weekdays
from callframe.tables.reading import dates

EARLIEST_BARE_HOUR = 7  # in a sheet that writes no a.m. or p.m., "2:30" is in the afternoon

_CLOCK = r"\d\d?(?:[:.h]\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?| ?[ap]\.?m\.?)"
_ENDS_IN_CLOCK = re.compile(rf"(.{{5,40}}?)[ ,@-]+(?:[^\W\d]{{1,2}} )?({_CLOCK}(?: ?[-–] ?{_CLOCK})?)", re.I)
_LEADING_WORD = re.compile(r"([^\W\d]+)\.?,? (.+)")


def split_start(cell: str, zone: str | None = None) -> tuple[str, str]:
    """The day's part and the time's. A moment with an offset is put on the line's clock."""
    with suppress(ValueError, OverflowError):
        if zone and (moment := datetime.fromisoformat(cell)).tzinfo:
            day, _, clock = f"{moment.astimezone(ZoneInfo(zone)):%Y-%m-%d %H:%M}".partition(" ")
            return day, clock
    match = _ENDS_IN_CLOCK.fullmatch(cell)
    return (match[1], match[2]) if match else dates.split_clock(cell)


def without_weekday(cell: str) -> tuple[str, int | None]:
    with suppress(ValueError):
        if (match := _LEADING_WORD.fullmatch(cell)) and len(days := read_weekdays(match[1])) == 1:
            return match[2], min(days)
    return cell, None


def read_day(cell: str, order: str | None) -> str:
    """A weekday beside the date settles its year or its order, and must agree with it."""
    text, weekday = without_weekday(cell)
    if weekday is None:
        return dates.read_date(text, order)
    year, mark = date.today().year, next((sign for sign in "/." if sign in text), " ")
    found = []
    for full in (text, *(f"{text.rstrip('.')}{mark}{year + ahead}" for ahead in (0, 1, -1))):
        for tried in [order] if order else ["dmy", "mdy"]:
            with suppress(ValueError):
                found.append(date.fromisoformat(dates.read_date(full, tried)))
        if fitting := {day for day in found if day.isoweekday() == weekday}:
            if len(fitting) > 1:
                raise Ambiguous("the day or the month may come first: give --date-order dmy or mdy")
            return str(fitting.pop())
        if found and full == text:
            break
    raise ValueError(
        "the date is not on that day of the week" if found else "write a date such as 2027-03-31"
    )


def read_span(cell: str) -> tuple[int, int | None]:
    """The minute of the day at which it starts, and its length if the cell is a range."""
    if re.fullmatch(r"0\.\d{3,}|0\.5", cell):  # a spreadsheet's fraction of a day
        return round(float(cell) * DAY) % DAY, None
    # The start of "10:00-10:30" or of "9:00, 9:30" is no day.
    day, clock = split_start(cell)
    for text in (cell, "" if re.search(r"\d(:\d| ?[ap]m)", day, re.I) else clock):
        with suppress(ValueError):
            return _minute(dates.read_time(text)), None
        with suppress(ValueError):
            start, end = map(_minute, dates.read_hours(text).split("-"))
            return start, (end - start) % (DAY // 2 if is_bare(text) else DAY) or None
    raise ValueError("write a time such as 9:30 or 14:00")


def is_bare(cell: str) -> bool:
    """It has neither a.m. or p.m. nor the leading zero of a 24-hour clock."""
    return bool(re.fullmatch(r"[1-9][\d:. –-]*", cell))


def _minute(clock: str) -> int:
    return int(clock[:2]) * 60 + int(clock[3:])
