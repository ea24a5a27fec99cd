"""When a place is open. Times are minutes since midnight, and count on past the next one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta

DAY = 24 * 60
WEEK = frozenset(range(1, 8))  # Monday is 1

TimeSpan = tuple[int, int]  # the second is the first minute that it is closed
Season = tuple[str, str]  # its first and last day, as MM-DD


@dataclass(frozen=True)
class DayHours:
    spans: tuple[TimeSpan, ...] | None  # None where the times are not known
    is_open: bool | None  # at some time of the day
    written: str = ""  # what stands in place of times


CLOSED, UNKNOWN = DayHours((), False), DayHours(None, None)


@dataclass(frozen=True)
class HoursRule:
    hours: DayHours
    days: frozenset[int] | None = None
    seasons: tuple[Season, ...] = ()

    def is_in_season(self, day: date) -> bool:
        when = day.isoformat()[5:]
        return not self.seasons or any(
            first <= when <= last if first <= last else not last < when < first
            for first, last in self.seasons
        )

    @property
    def is_for_a_date(self) -> bool:
        return bool(self.seasons) and all(first == last for first, last in self.seasons)

    @property
    def breadth(self) -> tuple[bool, bool, int]:
        """Of two rules for one day, the narrower is the exception."""
        return not self.is_for_a_date, not self.seasons, len(self.days or WEEK) + (self.days is None)


@dataclass(frozen=True)
class Schedule:
    written: str
    rules: tuple[HoursRule, ...] = ()  # with none, nothing is known
    remarks: tuple[str, ...] = ()  # such as "closed on holidays", which are told as they stand
    is_shut_down: bool = False

    @property
    def names_days(self) -> bool:
        return any(rule.days or rule.hours.spans == ((0, DAY),) for rule in self.rules)

    @property
    def is_seasonal(self) -> bool:
        return any(rule.seasons for rule in self.rules)

    def on(self, day: date) -> DayHours:
        """The hours that begin on this day. A day that a list of open days leaves out is closed."""
        if self.is_shut_down:
            return CLOSED
        in_season = (
            [rule for rule in self.rules if rule.is_in_season(day)] if self.is_seasonal else self.rules
        )
        rules = [rule for rule in in_season if day.isoweekday() in (rule.days or WEEK)]
        if not rules:
            return CLOSED if any(rule.hours != CLOSED for rule in self.rules) else UNKNOWN
        first, *others = sorted(rules, key=lambda rule: rule.breadth)
        if first.hours.is_open and not first.seasons and any(_replaces(rule, first) for rule in in_season):
            return UNKNOWN  # "daily 9-5, Nov-Mar weekends 10-4" may or may not be open on a winter Monday
        hours = first.hours
        for rule in (rule for rule in others if rule.seasons == first.seasons):
            mine, theirs = hours.spans, rule.hours.spans
            if mine and theirs and not any(a < d and c < b for a, b in mine for c, d in theirs):
                hours = DayHours(joined([*mine, *theirs]), True)  # lunch on some days, and dinner on all
            elif rule.breadth == first.breadth and rule.hours != hours:
                return UNKNOWN
        return hours

    def is_open(self, day: date, start: int, end: int, *, throughout: bool = False) -> bool | None:
        """At some minute from `start` to `end` of this day. The night before may run on into it."""
        days = {step: self.on(day + timedelta(step)) for step in range(-(start < DAY), 1 + end // DAY)}
        spans = joined(
            (opens + step * DAY, closes + step * DAY)
            for step, hours in days.items()
            for opens, closes in hours.spans or ()
        )
        if any(a <= start and end < b if throughout else a <= end and start < b for a, b in spans):
            return True
        doubted = (step for step, hours in days.items() if hours.spans is None)
        return None if any(step >= 0 or start < DAY // 4 for step in doubted) else False

    def openings(self, first: date, after: int) -> Iterator[tuple[date, int]]:
        """The times when it opens from this minute on, up to a day whose hours are not known."""
        for ahead in range(0 if self.is_shut_down else 367 if self.is_seasonal else 8):
            day = first + timedelta(ahead)
            if (spans := self.on(day).spans) is None:
                return
            yield from ((day, opens) for opens, _ in spans if ahead or opens >= after)


def joined(spans: Iterable[TimeSpan]) -> tuple[TimeSpan, ...]:
    merged: list[TimeSpan] = []
    for opens, closes in sorted(spans):
        if merged and opens <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(closes, merged[-1][1])
        else:
            merged.append((opens, closes))
    return tuple(merged)


def _replaces(seasonal: HoursRule, usual: HoursRule) -> bool:
    shares_days = (seasonal.days or WEEK) & (usual.days or WEEK)
    return bool(seasonal.seasons and seasonal.hours.is_open and shares_days)
