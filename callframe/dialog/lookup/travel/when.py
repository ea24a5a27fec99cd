"""Which part of the timetable a request is about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from typing import Any

from callframe.dialog.context.topics import values_of
from callframe.dialog.lookup.clocks import LAST_MINUTE
from callframe.dialog.lookup.travel.slots import ARRIVE, DAY, FIRST, LAST, LEAVE, ORDER, STEP
from callframe.slu.semantics.frames import ANY, SlotValue
from callframe.slu.times import NEXT_DAY, ROLES, minute_of_day
from callframe.transit.calendar import Calendar
from callframe.transit.journeys import NEVER

HOUR = 3600
DAY_MINUTES = 24 * 60
SMALL_HOURS = 4 * 60  # until then it is still "tonight"
LATELY = 3 * HOUR  # a time longer ago than this, with no day, is tomorrow's


@dataclass(frozen=True)
class When:
    """Times are in seconds since the epoch, and inclusive."""

    day: date
    is_named: bool  # the caller gave the day
    start: int = -NEVER
    end: int = NEVER
    by: int = NEVER  # for the arrival
    arrives_from: int = -NEVER
    latest: bool = False  # the last that fits is wanted, and not the first
    of_service: bool = False  # it goes by the service day, whose last trip may leave after midnight
    is_open: bool = False  # if nothing is left, a later day's will do
    turned: tuple[int, ...] = ()  # clocks with no a.m. or p.m. that were taken for the other half of the day
    beyond: tuple[int, ...] = ()  # the order of a journey that was told, which the next must be past


def when_of(fills: Sequence[SlotValue], now: datetime, calendar: Calendar, day: date | None) -> When:
    """`now` is on the agency's clock, and `day` is one that the caller named."""
    order, leave, arrive, step = (_one(fills, slot) for slot in (ORDER, LEAVE, ARRIVE, STEP))
    moment, today = int(now.timestamp()) // 60 * 60, now.date()
    when = When(day or today, day is not None, latest=order == LAST)
    if step:
        told = tuple(step["order"])
        when = When(calendar.moment(told[0]).date(), False, beyond=told, latest=not step["later"])
        return replace(when, start=told[0], is_open=True) if step["later"] else replace(when, end=told[0])
    if leave and order == LAST and not arrive and _is_rest_of_day(leave):
        leave = None
    if not leave and not arrive:
        if order in (LAST, FIRST) or when.day != today:
            return replace(when, of_service=True)
        return replace(when, start=moment, is_open=not when.is_named)
    clock = _Clock(now, calendar, day)
    start = end = -NEVER
    if leave:
        start, end, is_deadline = clock.window(leave)
        when = replace(when, start=start, end=end, latest=when.latest or (is_deadline and order is None))
    if arrive:
        first, last, is_deadline = clock.window(arrive, arriving=True)
        when = replace(when, by=last, arrives_from=-NEVER if is_deadline else first)
        when = replace(when, latest=order == LAST or (is_deadline and not leave and order != FIRST))
        end = last
        when = (
            when
            if leave
            else replace(when, start=min(clock.midnight(), (last if is_deadline else first) - 4 * HOUR))
        )
    if (
        when.start < moment <= end
        and clock.day >= today - timedelta(not when.is_named or day == today)
        and (order != FIRST or not when.is_named)
    ):
        when = replace(when, start=moment)
    return replace(
        when,
        day=clock.day,
        turned=tuple(clock.turned),
        is_open=not when.is_named and when.end == when.by == NEVER,
    )


def with_one_time(fills: tuple[SlotValue, ...]) -> tuple[SlotValue, ...]:
    """In "by seven tonight", the part of the day only says which seven."""
    fills = tuple(
        _turned_round(fill) if fill.negated and fill.slot in (LEAVE, ARRIVE) else fill for fill in fills
    )
    leave, arrive = _one(fills, LEAVE), _one(fills, ARRIVE)
    if (
        not leave
        or not arrive
        or any("period" not in part for part in leave["said"])
        or "clock" not in arrive["said"][-1]
    ):
        return fills
    said = arrive["said"][-1]
    for clock in (said["clock"], (said["clock"] + 1200) % 2400)[: 1 + bool(arrive.get("assumed"))]:
        if (clock - leave["from"]) % 2400 <= (leave["to"] - leave["from"]) % 2400:
            value = {"from": 0, "to": clock, "said": [said | {"clock": clock}]} | (
                {NEXT_DAY: True} if clock < leave["from"] else {}
            )
            return tuple(
                replace(fill, value=value) if fill.slot == ARRIVE else fill
                for fill in fills
                if fill.slot != LEAVE
            )
    return fills


def _turned_round(fill: SlotValue) -> SlotValue:
    """ "Not until five" is from five, and "not after five" is by five."""
    part = fill.value["said"][0]
    if fill.value["said"][1:] or not (role := ROLES.get(part.get("relation", ""))):
        return fill
    relation, ends = ("from", (part["clock"], LAST_MINUTE)) if role == "end" else ("by", (0, part["clock"]))
    window = {"from": ends[0], "to": ends[1], "said": [part | {"relation": relation}]}
    return replace(fill, value=fill.value | window, negated=False)


def days_in(fills: Sequence[SlotValue], today: date) -> list[date]:
    """A weekday with no date is the next such day."""
    days = [fill.value for fill in values_of(fills, DAY) if fill.value != ANY]
    return sorted(
        {
            date.fromisoformat(day["date"])
            if "date" in day
            else today + timedelta((day["weekday"] - today.isoweekday()) % 7)
            for day in days
        }
    )


def _one(fills: Sequence[SlotValue], slot: str) -> Any:
    return next((fill.value for fill in values_of(fills, slot) if fill.value != ANY), None)


def _is_rest_of_day(window: Mapping[str, Any]) -> bool:
    """ "The last one tonight" is the day's last, however early or late."""
    return all("period" in part for part in window["said"]) and window["from"] >= 1800


class _Clock:
    """Puts times of day on the calendar. `day` moves if they show that another is meant."""

    def __init__(self, now: datetime, calendar: Calendar, day: date | None) -> None:
        self._now, self._calendar, self._is_named = now, calendar, day is not None
        self.day = day or now.date()
        self.turned: list[int] = []
        self._is_placed = False

    def midnight(self) -> int:
        return self._at(0)

    def window(self, value: Mapping[str, Any], arriving: bool = False) -> tuple[int, int, bool]:
        """Its two ends, and whether the end is what matters."""
        first, last, is_deadline = _minutes(value, arriving)
        key = last if first is None or is_deadline else first
        assert key is not None
        shift = self._shift(value, key, key if last is None else last)
        self._is_placed = True
        self.turned += [
            part[end]
            for part in value["said"]
            for end in ("clock", "until")
            if end in part and shift % DAY_MINUTES
        ]
        start = (
            self._at(first + shift)
            if first is not None
            else min(self._at(0), self._at(key + shift) - 4 * HOUR)
        )
        return start, NEVER if last is None else self._at(last + shift) + 59, is_deadline

    def _shift(self, value: Mapping[str, Any], key: int, last: int) -> int:
        """In minutes: the other half of the day, or the night after it."""
        now, is_today = self._now.timestamp(), self.day == self._now.date()
        minute = self._now.hour * 60 + self._now.minute
        is_night = bool(value.get(NEXT_DAY)) or last >= DAY_MINUTES
        if is_night and is_today and minute < SMALL_HOURS and not self._is_placed:
            is_over = last % DAY_MINUTES + LATELY // 60 < minute
            self.day -= timedelta(not is_over)
        if value.get(NEXT_DAY):
            return DAY_MINUTES * (key < DAY_MINUTES)
        if is_today and value.get("assumed"):  # with no a.m. or p.m., the next such time
            turns = (-720, 0, 720) if self._is_named or key < 720 else (-720, 0, 720, 1440)
            ahead = [
                shift for shift in turns if key + shift >= 0 and self._at(last + shift) >= now - HOUR / 2
            ]
            ahead = [shift for shift in ahead if shift >= 0 or key + shift >= 5 * 60 or minute < SMALL_HOURS]
            if ahead and (not self._is_named or key + ahead[0] < DAY_MINUTES):
                self.day += timedelta((key + ahead[0]) // DAY_MINUTES)
                return (key + ahead[0]) % DAY_MINUTES - key
        has_end = any(ROLES.get(part.get("relation", "")) != "start" for part in value["said"])
        if (
            not self._is_named
            and is_today
            and not self._is_placed
            and self._at(last) < now - (60 if has_end else LATELY)
        ):
            self.day += timedelta(1)
        return 0

    def _at(self, minutes: int) -> int:
        wall = datetime.combine(self.day, time()) + timedelta(minutes=minutes)
        return int(wall.replace(tzinfo=self._calendar.zone).timestamp())


def _minutes(value: Mapping[str, Any], arriving: bool) -> tuple[int | None, int | None, bool]:
    """From the start of the day. "After five" takes in five, and "at five" is five or soon after."""
    first, last = minute_of_day(value["from"]), minute_of_day(value["to"])
    said = {
        ROLES.get(part.get("relation", ""), part.get("relation", "period")): part for part in value["said"]
    }
    if "period" in said or "between" in said or {"start", "end"} <= said.keys():
        first -= (
            said.get("start", {}).get("relation") == "after"
            and first == minute_of_day(said["start"]["clock"]) + 1
        )
        return first, last + DAY_MINUTES * (last < first), "end" in said and "start" not in said
    ((role, part),) = list(said.items())[-1:]
    clock = minute_of_day(part["clock"]) or DAY_MINUTES  # midnight ends the day
    if role == "end" or (arriving and role != "start"):
        return None, clock - (part["relation"] == "before"), True
    return clock, None, False
