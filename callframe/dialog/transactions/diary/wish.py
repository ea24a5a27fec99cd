"""What a caller wants of a time, and how far a time is from that."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from callframe.dialog.context.topics import values_of
from callframe.dialog.transactions.diary.times import Moment, start_of
from callframe.domain.hours.schedule import DAY
from callframe.slu.semantics.frames import ANY, SlotValue
from callframe.slu.times import NOON, minute_of_day
from callframe.turn import Row

DATE, TIME, CHOSEN = "date", "time", "slot"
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

    def has_choices(self, row: Row) -> bool:
        return all(any(_holds(fill, row) for fill in fills) for fills in self.choices.values())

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
    return not _time_gap(fill.value, row["clock"]) if fill.slot == TIME else row.get(fill.slot) == fill.value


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
    other = _turned(window, ("from", "to")) | {
        "said": [_turned(one, ("clock", "until")) for one in window["said"]]
    }
    gaps = [min(_time_gap(one, clock) for clock in clocks) for one in (window, other)]
    return replace(fill, value=other) if gaps[1] < gaps[0] else fill


def _turned(fields: dict[str, Any], names: Sequence[str]) -> dict[str, Any]:
    """With these clocks in the other half of the day."""
    half = NOON // 60 * 100
    return fields | {name: (fields[name] + half) % (2 * half) for name in names if name in fields}
