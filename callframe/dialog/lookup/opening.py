"""Questions about opening hours.

A day and a time mean something only together, so each schedule is judged here, and SQL is given the verdicts.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import lru_cache

from propcache.api import cached_property

from callframe.db.query.builder import Inexpressible
from callframe.dialog.context.topics import slots_in
from callframe.domain.hours.parser import read_schedule
from callframe.domain.hours.schedule import DAY, Schedule
from callframe.slu.columns.spec import (
    ASKED,
    CHECKED,
    EITHER,
    EXTREME,
    FROM_NOW,
    HOLIDAY,
    MOST,
    NONE,
    NOW,
    SHUT_DOWN,
    SOME,
    TOP,
    ColumnSlot,
)
from callframe.slu.semantics.frames import ANY, SlotValue
from callframe.slu.times import DAWN, NEXT_DAY, minute_of_day

SCHEDULES = "schedules"  # the lookup of the distinct schedules, and the kind of a value that holds verdicts
AT, ON_DAY, OPENS, CLOSES = "at", "day", "opens", "closes"
MAX_DAYS_ASKED = 92  # of a longer stretch, only so many are looked at

_EDGE = "\x1f"  # no cell holds it

Verdict = bool | None
FetchSchedules = Callable[[Sequence[SlotValue]], list[str]]


@dataclass(frozen=True)
class OpeningQuestion:
    columns: Mapping[str, ColumnSlot]
    fills: Sequence[SlotValue]
    now: datetime

    def role(self, slot: object) -> str | None:
        column = self.columns.get(slot) if isinstance(slot, str) else None
        return column.opening if column else None

    @cached_property
    def given(self) -> list[SlotValue]:
        return [fill for fill in self.fills if self.role(fill.slot) and fill.value != ANY]

    @cached_property
    def asked(self) -> set[str]:
        return {role for fill in self.fills if fill.slot == ASKED and (role := self.role(fill.value))}

    @property
    def asks_when_closed(self) -> bool:
        return any(fill.slot == ASKED and fill.kind == NONE and self.role(fill.value) for fill in self.fills)

    @cached_property
    def ranking(self) -> SlotValue | None:
        ranks = (fill for fill in self.fills if fill.slot == EXTREME and fill.kind == EXTREME)
        return next((fill for fill in ranks if any(map(self.role, fill.value.values()))), None)

    @property
    def table(self) -> str | None:
        """Whose hours are given or ranked, where there are several tables."""
        slots = [*(fill.slot for fill in self.given), *(self.ranking.value.values() if self.ranking else ())]
        return self.columns[slots[0]].table

    @cached_property
    def is_now(self) -> bool:
        return any((fill.kind, fill.value) == (SOME, NOW) for fill in self.given)

    @cached_property
    def is_holiday(self) -> bool:
        """Then the verdicts are only of the usual hours, and give no yes or no."""
        return any(isinstance(fill.value, dict) and HOLIDAY in fill.value for fill in self._with(ON_DAY))

    @cached_property
    def minute(self) -> int:
        return self.now.hour * 60 + self.now.minute

    @cached_property
    def days(self) -> list[date]:
        """Those that are asked about, if any."""
        days = [day for fill in self._with(ON_DAY) for day in self._dates(fill)]
        return [self.now.date()] if self.is_now else list(dict.fromkeys(days))

    @cached_property
    def week(self) -> list[date]:
        return [self.now.date() + timedelta(ahead) for ahead in range(7)]

    def weekdays(self, fills: Sequence[SlotValue]) -> list[int]:
        return list(dict.fromkeys(day.isoweekday() for fill in fills for day in self._dates(fill)))

    def windows(self, day: date) -> list[tuple[int, int]]:
        return [self._window(fill, day) for fill in self._with(AT)]

    def until(self, fill: SlotValue) -> int | None:
        """The time in "open until eight", as HHMM. With no a.m. or p.m., it is the evening's."""
        if fill.kind != "time" or _relations(fill) != ["by"]:
            return None
        clock: int = fill.value["said"][-1]["clock"]
        clock += 1200 * (clock < 1200 and "assumed" in fill.value)
        return clock + 2400 * (minute_of_day(clock) < DAWN)

    def conditions(self, row_slots: Sequence[str], fetch: FetchSchedules) -> list[SlotValue]:
        """The request's values, with verdicts in place of those about opening hours."""
        if not self.given and not self.ranking:
            return list(self.fills)
        others = [fill for fill in self.fills if fill not in self.given and fill is not self.ranking]
        naming = [fill for fill in others if fill.slot in row_slots and not fill.negated]
        either = {slot for fill in others if fill.slot == EITHER for slot in fill.value["slots"]}
        groups = [[fill] for fill in self.given if fill.slot in either]
        groups += filter(None, [[fill for fill in self.given if fill.slot not in either]])
        if naming and self.asked and self.given == self._with(ON_DAY) and CHECKED not in slots_in(others):
            groups = []  # in "when does it close on Sunday", the day only says which hours to tell
        for group in groups:
            part = replace(self, fills=group)
            verdicts = {text: part.fits(read_schedule(text)) for text in fetch(naming)}
            others.append(_verdicts(group[0].slot, verdicts, joint=group[0].slot not in either))
        if self.ranking:
            conditions = [fill for fill in others if fill.slot in (*self.columns, *row_slots, EITHER)]
            others.append(self._best(self.ranking, fetch(conditions)))
        return others

    def fits(self, schedule: Schedule) -> Verdict:
        days, times = self._with(ON_DAY), self._with(AT, OPENS, CLOSES)
        wanted, unwanted = ([fill for fill in days if fill.negated == negated] for negated in (False, True))
        # "Closed on Sunday at noon" and "closed at noon on Sunday" deny the same thing.
        denies = any(fill.negated for fill in times) or (bool(unwanted) and not wanted)
        if not wanted and not unwanted:
            week = [self.now.date()] if self.is_now else self.week
            verdict = _any(self._fits_on(schedule, day, times) for day in week)
            return _not(verdict) if denies else verdict

        def on(fill: SlotValue) -> Verdict:
            dates = self._dates(fill)
            verdict = _any(self._fits_on(schedule, day, times) for day in dates)
            is_vouched = schedule.names_days or schedule.is_seasonal or dates == [self.now.date()]
            return None if verdict and not is_vouched else verdict  # "9-5" does not say on which days

        if not wanted:
            return _not(_any(map(on, unwanted)))
        every = any(fill.joint for fill in wanted) or len(wanted) == len(self.week)
        verdict = (_all if every else _any)(map(on, wanted))
        return _all([_not(verdict) if denies else verdict, _not(_any(map(on, unwanted)))])

    def _with(self, *roles: str) -> list[SlotValue]:
        return [fill for fill in self.given if self.role(fill.slot) in roles]

    def _fits_on(self, schedule: Schedule, day: date, times: list[SlotValue]) -> Verdict:
        if not times:
            return schedule.on(day).is_open
        return _all(
            _any(self._fits_time(schedule, day, fill) for fill in times if fill.slot == slot)
            for slot in slots_in(times)
        )

    def _fits_time(self, schedule: Schedule, day: date, fill: SlotValue) -> Verdict:
        role = self.role(fill.slot)
        if fill.value == SHUT_DOWN:
            return schedule.is_shut_down
        if role == AT:
            whole = fill.value == SOME or (fill.kind == "time" and _relations(fill) == ["between"])
            start, end = self._window(fill, day)
            return schedule.is_open(day, start, end - whole, throughout=whole)
        if fill.kind != "time":
            raise Inexpressible(fill)
        if (spans := schedule.on(day).spans) is None:
            return None
        start, end = (minute_of_day(fill.value[edge]) for edge in ("from", "to"))
        if role == OPENS:
            return any((opens - start) % DAY <= (end - start) % DAY for opens, _ in spans)
        start += DAY * (start <= DAWN and _relations(fill)[:1] not in (["before"], ["by"]))
        end = 2 * DAY if _relations(fill)[-1:] in (["after"], ["from"]) else start + (end - start) % DAY
        end += DAY * (end <= DAWN)
        return bool(spans) and start <= spans[-1][1] <= end

    def _window(self, fill: SlotValue, day: date) -> tuple[int, int]:
        """In minutes from the start of the day, whose night runs on into the next."""
        if fill.kind == SOME:
            return (self.minute, self.minute) if fill.value == NOW else (0, DAY)
        if fill.kind != "time":
            raise Inexpressible(fill)
        start, end = (minute_of_day(fill.value[edge]) for edge in ("from", "to"))
        clocks = [part.get("clock") for part in fill.value.get("said", [])]
        if (clock := self.until(fill)) is not None:  # "until eight" and "by eight" both ask about eight
            return minute_of_day(clock) - 1, minute_of_day(clock)
        if start == 0 and end > DAWN:
            return DAWN, end  # the morning is not the end of last night
        if start > end or NEXT_DAY in fill.value or clocks == [0]:
            if day == self.now.date() and 0 < self.minute <= end:
                return start * (start <= end), end  # at one in the morning, "tonight" has begun
            return start + DAY * (start <= end), end + DAY
        return start, end

    def _dates(self, fill: SlotValue) -> list[date]:
        """A weekday, or a day with no year, is the next such."""
        if fill.kind == "weekly":
            return [day for day in self.week if day.isoweekday() == fill.value["day"]]
        if fill.kind not in ("dates", "yearly") or fill.value.get("from") == date.min.isoformat():
            raise Inexpressible(fill)
        return _stretch(fill.value["from"], fill.value["to"], self.now.date())

    def _best(self, ranking: SlotValue, texts: list[str]) -> SlotValue:
        ((end, slot),) = ranking.value.items()
        keys = {text: list(self._keys(read_schedule(text), ranking)) for text in texts}
        best = {text: (max if end == MOST else min)(found) for text, found in keys.items() if found}
        top = next((fill.value for fill in self.fills if fill.slot == TOP), 1)
        winning = sorted(best.values(), reverse=end == MOST)[:top]
        return _verdicts(slot, {text: best.get(text) in winning for text in texts}, joint=True)

    def _keys(self, schedule: Schedule, ranking: SlotValue) -> Iterator[int]:
        ((end, slot),) = ranking.value.items()
        if ranking.relation == FROM_NOW:
            first = min(self.days or self.week)
            for day, opens in schedule.openings(first, self.minute * (first == self.now.date())):
                yield (day - first).days * DAY + opens
                return
            return
        closes = self.role(slot) == CLOSES or (self.role(slot) != OPENS and end == MOST)
        for day in self.days or self.week:
            if spans := schedule.on(day).spans:
                yield spans[-1][1] if closes else spans[0][0]


@lru_cache(64)
def _stretch(first: str, last: str, today: date) -> list[date]:
    if len(first) == len("MM-DD"):
        year = (today + timedelta(ahead) for ahead in range(366))
        return [day for day in year if first <= day.isoformat()[5:] <= last][:MAX_DAYS_ASKED]
    start, end = date.fromisoformat(first), date.fromisoformat(last)
    return [start + timedelta(ahead) for ahead in range(min((end - start).days + 1, MAX_DAYS_ASKED))]


def _verdicts(slot: str, verdicts: Mapping[str, Verdict], joint: bool) -> SlotValue:
    def listed(wanted: bool) -> str:
        return _EDGE.join(["", *(text for text, verdict in verdicts.items() if verdict is wanted), ""])

    value = {"edge": _EDGE, "fit": listed(True), "unfit": listed(False)}
    return SlotValue(slot, SCHEDULES, value, joint=joint)


def _relations(fill: SlotValue) -> list[str]:
    return [part["relation"] for part in fill.value.get("said", []) if "relation" in part]


def _any(verdicts: Iterable[Verdict]) -> Verdict:
    result: Verdict = False
    for verdict in verdicts:
        if verdict:
            return True
        result = None if verdict is None else result
    return result


def _all(verdicts: Iterable[Verdict]) -> Verdict:
    return _not(_any(map(_not, verdicts)))


def _not(verdict: Verdict) -> Verdict:
    return None if verdict is None else not verdict
