"""What a caller wants of a time, and how far a time is from that."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Any

from callframe.dialog.context.topics import values_of
from callframe.dialog.transactions.diary.times import Moment, start_of
from callframe.domain.hours.schedule import DAY
from callframe.slu.semantics.frames import ANY, SlotValue
from callframe.slu.times import NOON, minute_of_day
from callframe.turn import Row

DATE, TIME, CHOSEN = "date", "time", "slot"
LENGTH, CHEAPEST = "length", "cheapest"
PART = "_part"  # ends the kind of a value that is only some words of the diary's
# The diary's notes among the request's values. No caller fills them.
OFFER, FORMER, RANK, AFTER, BEFORE, NOT_AT = "_offer", "_former", "_rank", "_after", "_before", "_not_at"
_POINTS = ("at", "around")


def noted(fills: Sequence[SlotValue], slot: str) -> Any:
    return next((fill.value for fill in values_of(fills, slot)), None)


def note(slot: str, value: Any) -> SlotValue:
    return SlotValue(slot, slot, value)


class Wish:
    def __init__(self, fills: Sequence[SlotValue], choices: Sequence[str], times: Sequence[Row]) -> None:
        """Of a clock said with no a.m. or p.m., the reading nearer to one of `times` is taken."""
        clocks = {row["clock"] for row in times}
        self.days = values_of(fills, DATE)
        self.windows = [_likelier(fill, clocks) for fill in values_of(fills, TIME)]
        self.choices = {slot: found for slot in choices if (found := values_of(fills, slot))}
        self.after, self.before, self.rank = (noted(fills, slot) for slot in (AFTER, BEFORE, RANK))
        self.is_thrifty = bool(noted(fills, CHEAPEST))
        # A length that no time has rules out none of them. The reply says how long they are.
        length = noted(fills, LENGTH)
        self._length = length if length and any(row.get("minutes") == length for row in times) else None
        self._not_at = noted(fills, NOT_AT)
        self._excluded = [
            fill
            for fill in fills
            if fill.negated and fill.slot in (DATE, TIME, *choices) and fill.value != ANY
        ]
        self._day_gaps: dict[str, int] = {}

    @property
    def dates(self) -> list[date]:
        """In order. There are none if any day of the wish recurs."""
        dated = all("date" in fill.value for fill in self.days)
        return sorted(date.fromisoformat(fill.value["date"]) for fill in self.days) if dated else []

    @property
    def is_exact(self) -> bool:
        return bool(self.windows) and all(fill.value["from"] == fill.value["to"] for fill in self.windows)

    @property
    def target(self) -> int | None:
        """The clock that was named, where times near it are better than others."""
        said = self.windows[0].value["said"] if len(self.windows) == 1 else ()
        return next((part["clock"] for part in said if part.get("relation") in _POINTS), None)

    def fits(self, row: Row) -> bool:
        is_then = not self.day_gap(row) and not self.time_gap(row)
        return is_then and self.has_choices(row) and self.is_in_reach(row) and self.allows(row)

    def allows(self, row: Row) -> bool:
        """What the caller has ruled out is not offered even as the nearest."""
        return start_of(row) != self._not_at and not any(_holds(fill, row) for fill in self._excluded)

    def has_service(self, row: Row, services: Sequence[str]) -> bool:
        return all(self._has(row, slot) for slot in services if slot in self.choices)

    def has_choices(self, row: Row) -> bool:
        return self._length in (None, row.get("minutes")) and all(self._has(row, one) for one in self.choices)

    def _has(self, row: Row, slot: str) -> bool:
        return any(_holds(fill, row) for fill in self.choices[slot])

    def is_in_reach(self, row: Row) -> bool:
        start: Moment = start_of(row)
        return (not self.after or start > self.after) and (not self.before or start < self.before)

    def day_gap(self, row: Row) -> int:
        if row["day"] not in self._day_gaps:
            gaps = (_day_gap(fill.value, row["day"]) for fill in self.days)
            self._day_gaps[row["day"]] = min(gaps, default=0)
        return self._day_gaps[row["day"]]

    def time_gap(self, row: Row) -> int:
        return min((_time_gap(fill.value, row["clock"]) for fill in self.windows), default=0)


def _holds(fill: SlotValue, row: Row) -> bool:
    if fill.slot == DATE:
        return not _day_gap(fill.value, row["day"])
    if fill.slot == TIME:
        return not _time_gap(fill.value, row["clock"])
    if fill.kind.endswith(PART):
        return _has_words(row.get(fill.slot) or "", fill.value)
    return bool(row.get(fill.slot) == fill.value)


@lru_cache(maxsize=4096)
def _has_words(value: str, words: str) -> bool:
    return bool(re.search(rf"\b{re.escape(words)}", value, re.IGNORECASE))


def _day_gap(wished: dict[str, Any], day: str) -> int:
    when = date.fromisoformat(day)
    if "date" in wished:
        return abs((when - date.fromisoformat(wished["date"])).days)
    ahead: int = (wished["weekday"] - when.isoweekday()) % 7
    return min(ahead, 7 - ahead)


def _time_gap(window: dict[str, Any], clock: int) -> int:
    """In minutes."""
    start, end, minute = minute_of_day(window["from"]), minute_of_day(window["to"]), minute_of_day(clock)
    if (minute - start) % DAY <= (end - start) % DAY:
        return 0
    return min(abs(minute - start), abs(minute - end))


def _likelier(fill: SlotValue, clocks: set[int]) -> SlotValue:
    window = fill.value
    is_bounded = all(part.get("relation") in (*_POINTS, "between") for part in window["said"])
    if not window.get("assumed") or not is_bounded or not clocks:
        return fill
    other = other_half(window)
    gaps = [min(_time_gap(one, clock) for clock in clocks) for one in (window, other)]
    return replace(fill, value=other) if gaps[1] < gaps[0] else fill


def other_half(window: dict[str, Any]) -> dict[str, Any]:
    """The same clocks, twelve hours away."""
    said = [_turned(one, ("clock", "until")) for one in window["said"]]
    return _turned(window, ("from", "to")) | {"said": said}


def _turned(fields: dict[str, Any], names: Sequence[str]) -> dict[str, Any]:
    """With these clocks in the other half of the day."""
    half = NOON // 60 * 100
    return fields | {name: (fields[name] + half) % (2 * half) for name in names if name in fields}
