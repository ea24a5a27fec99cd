"""Settles a.m. and p.m. in stretches such as "9-5". One that could well be either is refused."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from callframe.domain.cell_notation import notation
from callframe.domain.hours.schedule import DAY, TimeSpan

HOUR, NOON = 60, DAY // 2
LATEST_HOUR = 30  # "18:00-26:00"
EARLIEST_BARE_MORNING = 6 * HOUR  # "1-5" is the afternoon

_CLOCK = re.compile(r"(\d\d?)(?:[:.h]?([0-5]\d)|h)?(?::\d\d)? ?(?:([ap])\.?(?: ?m\.?)?)?")


class _Clock(NamedTuple):
    minutes: int
    is_sure: bool  # of its half of the day
    has_half: bool
    has_minutes: bool


def read_spans(ends: Sequence[tuple[str, str]]) -> list[TimeSpan]:
    """One day's stretches, in the order that they are written."""
    clocks = [(_clock(opens), _clock(closes)) for opens, closes in ends]
    spans: list[TimeSpan] = []
    for number, (opens, closes) in enumerate(clocks, 1):
        start = _start(opens, closes, spans[-1][1] if spans else None)
        step = DAY if closes.is_sure else NOON
        end = start + ((closes.minutes - start) % step or step)
        short_morning = not closes.is_sure and end < NOON and number == len(clocks) == 1
        if start >= DAY or (short_morning and not (opens.has_minutes and closes.has_minutes)):
            raise ValueError("write am and pm")  # "7-11" may be a morning, an evening or a whole day
        is_guess = bool(spans) and end > DAY and not (opens.is_sure or closes.is_sure)
        if is_guess or any(start < last and first < end for first, last in spans):
            raise ValueError("give each stretch its days")  # it is likely to be another day's
        spans.append((start, end + (end % DAY == DAY - 1)))  # 23:59 stands for midnight
    return spans


def _start(opens: _Clock, closes: _Clock, previous: int | None) -> int:
    if opens.is_sure:
        return opens.minutes
    morning, evening = opens.minutes % NOON, opens.minutes % NOON + NOON
    if previous is not None:
        return morning if morning >= previous else evening
    if opens.minutes >= NOON or (closes.is_sure and not closes.has_half):
        return opens.minutes  # "12-8", and "9-17"
    if closes.has_half and closes.minutes >= NOON:
        return evening if evening < closes.minutes else morning
    if closes.has_half:
        if morning < closes.minutes:
            return morning
        if morning <= EARLIEST_BARE_MORNING:
            return evening  # "5-2am"
        if morning >= 10 * HOUR and not closes.minutes:
            return morning  # "11-midnight"
        raise ValueError("write am and pm")
    if morning < EARLIEST_BARE_MORNING and closes.minutes <= morning:
        raise ValueError("write am and pm")  # "5-2" is a bakery's or a bar's
    return evening if morning < EARLIEST_BARE_MORNING else morning


def _clock(text: str) -> _Clock:
    if named := notation().clocks.get(text.removeprefix("12").strip()):
        return _Clock(int(named[:2]) * HOUR, True, True, True)
    match = _CLOCK.fullmatch(text)
    if not match or int(match[1]) > (12 if match[3] else LATEST_HOUR if match[2] else 24):
        raise ValueError("write hours such as Mon-Fri 9am-5pm")
    hour = int(match[1]) % 12 + 12 * (match[3] == "p") if match[3] else int(match[1])
    is_sure = bool(match[3]) or hour > 12 or text.startswith("0") or "h" in text
    return _Clock(hour * HOUR + int(match[2] or 0), is_sure, bool(match[3]), bool(match[2]))
