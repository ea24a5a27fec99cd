"""The part of a row's opening hours that answers the question."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from callframe.dialog.lookup.opening import CLOSES, OPENS, OpeningQuestion
from callframe.domain.hours.parser import read_schedule
from callframe.domain.hours.schedule import CLOSED, DAY, DayHours, Schedule, Season
from callframe.slu.columns.spec import FROM_NOW

MAX_DAYS_TOLD = 3  # one by one; more are told as the week


@dataclass(frozen=True)
class ToldDays:
    """Wording templates read it."""

    spans: list[tuple[int, int]] | None  # as HHMM; empty when it is closed, and None when they are not known
    written: str = ""
    day: date | None = None
    weekdays: list[int] = field(default_factory=list)
    seasons: tuple[Season, ...] = ()
    is_usual: bool = False  # the day is a holiday, and these are only the hours of its weekday


@dataclass(frozen=True)
class ToldHours:
    """Wording templates read it. With no parts, there is only what is written."""

    schedule: Schedule
    parts: list[ToldDays] = field(default_factory=list)
    edge: str | None = None  # only this end of the hours was asked for
    opens_next: tuple[date, int] | None = None


def hours_told(question: OpeningQuestion, text: str) -> ToldHours:
    schedule, days, today = read_schedule(text), question.days, question.now.date()
    if schedule.is_shut_down or all(rule.hours.is_open is None for rule in schedule.rules):
        return ToldHours(schedule)
    ranking = question.ranking
    roles = question.asked | {question.role(fill.slot) for fill in question.given}
    roles |= {question.role(slot) for slot in ranking.value.values()} if ranking else set()
    edges = [edge for edge in (OPENS, CLOSES) if edge in roles]
    edge = edges[0] if len(edges) == 1 else None
    if not schedule.names_days and not schedule.is_seasonal:
        return ToldHours(schedule, [_told(schedule.on(today))], edge)
    if ranking and ranking.relation == FROM_NOW:
        first = min(days or [today])
        days = [day for day, _ in schedule.openings(first, question.minute * (first == today))][:1]
    elif edge and not days and not question.given and not ranking:
        week = [] if schedule.is_seasonal else _week(schedule, question.week)
        if len(week) == 1:
            return ToldHours(schedule, week, edge)
        days = [today]
    closed = (
        sorted(day.isoweekday() for day in question.week if schedule.on(day) == CLOSED)
        if question.asks_when_closed
        else []
    )
    if closed and not days and not schedule.is_seasonal:
        return ToldHours(schedule, [_told(CLOSED, weekdays=closed), *_week(schedule, question.week)])
    if not 0 < len(days) <= MAX_DAYS_TOLD:
        return ToldHours(
            schedule, _seasons(schedule) if schedule.is_seasonal else _week(schedule, question.week)
        )
    days = [_night_before(schedule, day, question) or day for day in days]
    parts = [_told(schedule.on(day), day=day) for day in days]
    if question.is_holiday:
        usual = [not _is_singled_out(schedule, day) for day in days]
        return ToldHours(schedule, [replace(p, is_usual=u) for p, u in zip(parts, usual, strict=True)], edge)
    spans = schedule.on(days[-1]).spans
    if len(days) > 1 and spans and all(part.spans == parts[0].spans for part in parts):
        return ToldHours(
            schedule, [replace(parts[0], day=None, weekdays=[day.isoweekday() for day in days])], edge
        )
    is_over = question.is_now and days == [today] and spans and spans[-1][1] <= question.minute
    if is_over or not any(part.spans != [] for part in parts):
        day, opens = next(schedule.openings(days[-1] + timedelta(1), 0), (None, 0))
        day = day if days[-1] <= today + timedelta(1) or schedule.is_seasonal else None
        return ToldHours(schedule, parts, edge, (day, _hhmm(opens)) if day else None)
    return ToldHours(schedule, parts, edge)


def _is_singled_out(schedule: Schedule, day: date) -> bool:
    """As by "Dec 25 closed"."""
    return all(schedule.on(day) != schedule.on(day + timedelta(weeks=step)) for step in (-1, 1))


def _night_before(schedule: Schedule, day: date, question: OpeningQuestion) -> date | None:
    """At two on Sunday morning, it is Saturday's hours that hold."""
    before = day - timedelta(1)
    ends = [closes - DAY for _, closes in schedule.on(before).spans or ()]
    return before if any(start < end for start, _ in question.windows(day) for end in ends) else None


def _week(schedule: Schedule, week: Sequence[date]) -> list[ToldDays]:
    alike: dict[DayHours, list[int]] = {}
    for day in sorted(week, key=date.isoweekday):
        alike.setdefault(schedule.on(day), []).append(day.isoweekday())
    return [_told(hours, weekdays=days) for hours, days in alike.items() if hours != CLOSED]


def _seasons(schedule: Schedule) -> list[ToldDays]:
    return [_told(rule.hours, None, sorted(rule.days or ()), rule.seasons) for rule in schedule.rules]


def _told(
    hours: DayHours, day: date | None = None, weekdays: Sequence[int] = (), seasons: tuple[Season, ...] = ()
) -> ToldDays:
    spans = None if hours.spans is None else [(_hhmm(opens), _hhmm(closes)) for opens, closes in hours.spans]
    return ToldDays(spans, hours.written, day, list(weekdays), seasons)


def _hhmm(minutes: int) -> int:
    return minutes // 60 * 100 + minutes % 60
