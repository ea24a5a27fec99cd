"""Gives each stretch of opening hours its days and its season. What is not plain stays unknown."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, takewhile

from callframe.domain.cell_notation import notation, whole_words
from callframe.domain.hours.schedule import (
    CLOSED,
    DAY,
    UNKNOWN,
    WEEK,
    DayHours,
    HoursRule,
    Schedule,
    Season,
    joined,
)
from callframe.domain.hours.spans import read_spans
from callframe.domain.hours.tokens import HoursPart as Part
from callframe.domain.hours.tokens import HoursToken, hours_tokens

MAX_HOURS_CHARACTERS = 1000
MAX_SCHEDULES_KEPT = 20_000
# Several columns make one text: a line for each, with what its hours are for and then the hours.
NEXT_COLUMN, AFTER_SCOPE = "\n", "\t"

_SCOPES, _BREAKS = (Part.DAYS, Part.SEASON), (Part.COMMA, Part.STOP)
_VALUES = (Part.TIMES, Part.ALL_DAY, Part.LOOSE, Part.UNSURE, Part.CLOSED)
_BETWEEN_TIMES = ((), (Part.COMMA,), (Part.STOP,))
_ADVICE = "write hours such as Mon-Fri 9am-5pm"


@lru_cache(MAX_SCHEDULES_KEPT)
def read_schedule(text: str) -> Schedule:
    """Never fails: what cannot be read has no rules."""
    lines = [line.rpartition(AFTER_SCOPE)[::2] for line in text.split(NEXT_COLUMN) if line]
    if notice := next((cell for _, cell in lines if is_shut_down(cell)), None):
        return Schedule(notice, is_shut_down=True)
    written = "; ".join(f"{scope}: {cell}" if scope else cell for scope, cell in lines if cell)
    rules, remarks = list[HoursRule](), list[str]()
    try:
        for scope, cell in lines:
            tokens = list(hours_tokens(cell[: MAX_HOURS_CHARACTERS + 1]))
            remarks += [token.text for token in tokens if token.kind == Part.REMARK]
            rules += _line_rules(scope, cell, [token for token in tokens if token.kind != Part.REMARK])
    except ValueError:
        return Schedule(written)
    if any(rule.hours != CLOSED for rule in rules):
        return Schedule(written, tuple(rules), tuple(dict.fromkeys(remarks)))
    always = {day for rule in rules if not rule.seasons for day in rule.days or WEEK} == WEEK
    return Schedule(written, tuple(rules), is_shut_down=always)


def is_shut_down(cell: str) -> bool:
    return whole_words(notation().hours.shut_down).fullmatch(cell.strip(" .!*")) is not None


def has_times(cell: str) -> bool:
    kinds = {token.kind for token in hours_tokens(cell[:MAX_HOURS_CHARACTERS])}
    return not kinds.isdisjoint((Part.TIMES, Part.ALL_DAY, Part.LOOSE))


def is_readable(cell: str) -> bool:
    schedule = read_schedule(cell)
    known = all(rule.hours.is_open is not None for rule in schedule.rules)
    return schedule.is_shut_down or (bool(schedule.rules) and known)


def named_days(text: str) -> frozenset[int]:
    """The days of a text that names nothing else, such as a header."""
    tokens = [token for token in hours_tokens(text) if token.kind not in _BREAKS]
    return _scope(tokens)[0] or frozenset() if all(token.kind in _SCOPES for token in tokens) else frozenset()


def _line_rules(scope: str, cell: str, tokens: list[HoursToken]) -> list[HoursRule]:
    heading = list(hours_tokens(scope))
    if len(cell) > MAX_HOURS_CHARACTERS or any(token.kind not in (*_SCOPES, *_BREAKS) for token in heading):
        raise ValueError(_ADVICE)
    days, seasons = _scope(heading)
    try:
        rules = _RuleReader(tokens).read()
    except ValueError:
        if not days or any(token.kind in _SCOPES for token in tokens):
            raise
        rules = []
    rules = rules or [HoursRule(replace(UNKNOWN, written=cell))]
    return [replace(rule, days=rule.days or days, seasons=rule.seasons or seasons) for rule in rules]


def _scope(tokens: Sequence[HoursToken]) -> tuple[frozenset[int] | None, tuple[Season, ...]]:
    days, excepting = None, False
    for token in tokens:
        excepting |= token.kind == Part.EXCEPT
        if token.kind == Part.DAYS:
            days = (days or WEEK) - token.days if excepting else (days or frozenset()) | token.days
        if days == frozenset() or (excepting and token.kind == Part.SEASON):
            raise ValueError(_ADVICE)
    return days, tuple(token.season for token in tokens if token.kind == Part.SEASON)


class _RuleReader:
    """Days may stand before their hours or after them, and so may a season."""

    def __init__(self, tokens: list[HoursToken]) -> None:
        self._left = tokens
        self._rules: list[HoursRule] = []
        self._season: tuple[Season, ...] = ()  # a heading, which holds until the next

    def read(self) -> list[HoursRule]:
        while self._take(*_BREAKS) or self._left:
            if self._is_next(Part.PAUSE, Part.TIMES) or self._is_next(Part.CLOSED, Part.TIMES):
                self._pause()
            elif self._left:
                self._rule()
        return self._rules

    def _rule(self) -> None:
        excepts = bool(self._rules and self._take(Part.EXCEPT))
        before = self._take(*_SCOPES, *_BREAKS, Part.EXCEPT)
        days, seasons = _scope(before)
        if excepts and before and not self._left:
            self._rules.append(HoursRule(CLOSED, days, seasons or self._season))
            return
        if any(one.kind == Part.DAYS and then.text in ";|" for one, then in pairwise(before)):
            raise ValueError(_ADVICE)  # these days have no hours of their own
        hours = self._hours(has_days=bool(days))
        heads = bool(seasons) and hours != CLOSED and not HoursRule(hours, days, seasons).is_for_a_date
        self._season = seasons if heads else self._season
        later_days, later_seasons = _scope(
            self._following(days is None and not (seasons and hours == CLOSED), not seasons)
        )
        unseasoned = self._rules and not self._rules[-1].seasons and self._rules[-1].days not in (None, days)
        if later_seasons and hours != CLOSED and unseasoned:
            raise ValueError(_ADVICE)  # the season may be that of the earlier days too
        days = days or later_days
        if days is None and not (seasons or later_seasons) and self._rules:
            raise ValueError(_ADVICE)
        self._rules.append(HoursRule(hours, days, seasons or later_seasons or self._season))

    def _hours(self, has_days: bool) -> DayHours:
        if not self._left or self._left[0].kind not in _VALUES:
            raise ValueError(_ADVICE)
        taken = [self._left.pop(0)]
        kind = taken[0].kind
        while kind == Part.TIMES and any(self._is_next(*lead, kind) for lead in _BETWEEN_TIMES):
            self._take(*_BREAKS)
            taken.append(self._left.pop(0))
        written = ", ".join(token.text for token in taken)
        if has_days and kind == Part.TIMES and self._is_next(Part.OTHER) and len(self._left[0].text) == 1:
            return replace(UNKNOWN, written=written + self._left.pop(0).text)  # a slip, or a footnote's mark
        if kind != Part.TIMES:
            known = {Part.CLOSED: CLOSED, Part.ALL_DAY: DayHours(((0, DAY),), True)}
            return known.get(kind, DayHours(None, kind == Part.LOOSE or None, written))
        try:
            return DayHours(joined(read_spans([token.ends for token in taken])), True)
        except ValueError:
            if not has_days:
                raise
            return DayHours(None, True, written)

    def _following(self, days: bool, seasons: bool) -> list[HoursToken]:
        """What stands after the hours and belongs to them, and not to the next hours."""
        wanted = [Part.COMMA, *[Part.DAYS] * days, *[Part.SEASON] * seasons]
        run = list(takewhile(lambda token: token.kind in wanted, self._left))
        rest = self._left[len(run) :]
        ends_in_scope = [token.kind in _SCOPES for token in self._left if token.kind not in _BREAKS][-1:]
        leads_on = bool(run and rest) and rest[0].kind in (*_VALUES, *_SCOPES)
        if leads_on and run[-1].kind != Part.COMMA:
            commas = [at for at, token in enumerate(run) if token.kind == Part.COMMA]
            if not commas and ends_in_scope != [True]:  # "Closed Mon. Tue-Sun 9-5"
                commas = [at for at, token in enumerate(run[:-1], 1) if token.text.endswith(".")]
            if commas[:1] == [0] or not (commas or days):
                return []
            if len(commas) != 1 and (commas or ends_in_scope != [True]):
                raise ValueError(_ADVICE)
            run = run[: commas[0]] if commas else run
        del self._left[: len(run)]
        return run

    def _pause(self) -> None:
        """ "9-5, closed 12-1". After several rules, it is not plain which of them it cuts."""
        _, times, *self._left = self._left
        if len(self._rules) != 1 or not (spans := self._rules[0].hours.spans):
            raise ValueError(_ADVICE)
        ((start, end),) = read_spans([times.ends])
        if not any(opens < start and end < closes for opens, closes in spans):
            raise ValueError(_ADVICE)
        parts = (part for a, b in spans for part in ((a, min(b, start)), (max(a, end), b)))
        self._rules[0] = replace(
            self._rules[0], hours=DayHours(joined(p for p in parts if p[0] < p[1]), True)
        )

    def _is_next(self, *kinds: Part) -> bool:
        return tuple(token.kind for token in self._left[: len(kinds)]) == kinds

    def _take(self, *kinds: Part) -> list[HoursToken]:
        taken = list(takewhile(lambda token: token.kind in kinds, self._left))
        del self._left[: len(taken)]
        return taken
