"""The hours when a person can take the call, written as `Mon-Fri 09:00-17:00, Sat 10:00-14:00`."""

import re
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from callframe.errors import CallframeError

_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_DAY = rf"({'|'.join(_DAYS)})[a-z]*"
_TIME = r"([01]?\d|2[0-4])(?::([0-5]\d))?"
_SHIFT = re.compile(rf"\s*(?:{_DAY}(?:\s*-\s*{_DAY})?\s+)?{_TIME}\s*-\s*{_TIME}\s*", re.IGNORECASE)
_DAY_LENGTH = timedelta(days=1)


@dataclass(frozen=True)
class Shift:
    weekday: int  # Monday is 0
    start: timedelta
    length: timedelta


@dataclass(frozen=True)
class Hours:
    shifts: tuple[Shift, ...]

    def next_open(self, now: datetime) -> datetime:
        """Now, if they are open."""
        midnight = datetime.combine(now.date(), time(), now.tzinfo)
        days = [midnight + ahead * _DAY_LENGTH for ahead in range(-1, len(_DAYS) + 1)]
        starts = [
            (day + shift.start, shift.length)
            for day in days
            for shift in self.shifts
            if day.weekday() == shift.weekday
        ]
        return min(max(start, now) for start, length in starts if now < start + length)


def parse_hours(text: str) -> Hours:
    shifts = []
    for part in text.split(","):
        match = _SHIFT.fullmatch(part)
        if not match:
            raise CallframeError(f"cannot read the hours {part.strip()!r}: write them as Mon-Fri 09:00-17:00")
        first = _DAYS.index((match[1] or _DAYS[0]).lower())
        last = _DAYS.index((match[2] or match[1] or _DAYS[-1]).lower())
        start, end = (timedelta(hours=int(match[at]), minutes=int(match[at + 1] or 0)) for at in (3, 5))
        if end < start <= timedelta(hours=12) and not match[5].startswith("0"):
            raise CallframeError(
                f"cannot read the hours {part.strip()!r}: use the 24-hour clock, as in 09:00-17:00"
            )
        length = (end - start) % _DAY_LENGTH or _DAY_LENGTH  # an earlier end is on the next day
        shifts += [
            Shift((first + day) % len(_DAYS), start, length) for day in range((last - first) % len(_DAYS) + 1)
        ]
    return Hours(tuple(shifts))
