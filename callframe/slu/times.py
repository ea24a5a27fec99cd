"""Turns the fields that a time grammar built into windows of the day.

Bounds are HHMM outside this module and minutes since midnight inside it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Annotated

from pydantic import AfterValidator, Field

from callframe.domain.files import Spec, mistake, read_spec
from callframe.domain.folder import Folder
from callframe.domain.hours.schedule import DAY
from callframe.errors import CallframeError
from callframe.slu.values import Fields, ImpossibleValue, spread_choices, without_repeats

NOON = DAY // 2
AROUND_MINUTES = 30
DAWN = 6 * 60  # where "after midnight" ends
NEXT_DAY = "next_day"  # marks a window of the night that lies wholly after midnight
# With no a.m. or p.m., a clock is taken to lie in the twelve hours that start here, unless its grammar
# gives another hour as `likely_from`.
LIKELY_FROM = {"after": 8 * 60, "from": 8 * 60}
USUALLY_FROM = 6 * 60 + 30

# One window has at most one condition in each role. A second starts an alternative.
ROLES = {"after": "start", "from": "start", "before": "end", "by": "end"}


def _check_clock(clock: int) -> int:
    if not 0 <= clock < 2400 or clock % 100 >= 60:
        raise ValueError("expected a time from 0 to 2359, such as 1730")
    return clock


ClockTime = Annotated[int, AfterValidator(_check_clock)]


class DayPeriod(Spec):
    start: ClockTime = Field(alias="from")
    end: ClockTime = Field(alias="to")
    typical: ClockTime | None = None
    of: frozenset[str] = frozenset()

    @property
    def minutes(self) -> frozenset[int]:
        return _arc(minute_of_day(self.start), minute_of_day(self.end))

    @property
    def centre(self) -> int:
        if self.typical is not None:
            return minute_of_day(self.typical)
        return (minute_of_day(self.start) + len(self.minutes) // 2) % DAY


Periods = Mapping[str, DayPeriod]


class _PeriodsFile(Spec):
    periods: dict[str, DayPeriod]


@dataclass(frozen=True)
class _Condition:
    relation: str
    clock: int
    until: int | None = None

    @property
    def minutes(self) -> frozenset[int]:
        if self.until is not None:
            return _arc(self.clock, self.until)
        if self.relation == "around":
            return _arc(self.clock - AROUND_MINUTES, self.clock + AROUND_MINUTES)
        if ROLES.get(self.relation) == "start":
            return frozenset(range(self.clock + (self.relation == "after"), DAY if self.clock else DAWN + 1))
        if ROLES.get(self.relation) == "end":
            return frozenset(range(self.clock + (self.relation == "by") if self.clock else DAY))
        return frozenset([self.clock])

    @property
    def said(self) -> Fields:
        until = {} if self.until is None else {"until": _hhmm(self.until)}
        return {"relation": self.relation, "clock": _hhmm(self.clock)} | until


def read_periods(folder: Folder) -> Periods:
    paths = folder.shared_files("periods.yaml")
    periods = read_spec(paths, _PeriodsFile).periods
    for name, period in periods.items():
        if unknown := period.of - periods.keys():
            raise mistake(paths, ["periods", name, "of"], f"no period is named {min(unknown)!r}")
    return periods


def resolve_times(mentions: Sequence[Fields], periods: Periods, either: bool = False) -> list[Fields]:
    """The windows that one utterance's mentions of one slot stand for, as alternatives.

    `either` says that the caller joined the mentions by "or".
    """
    mentions = without_repeats(list(spread_choices(mentions)))
    for mention in mentions:
        for part in (mention, mention.get("until", {})):
            if "period" in part and part["period"] not in periods:
                raise CallframeError(
                    f"a grammar names the period {part['period']!r}, which periods.yaml lacks"
                )
    names = _join_periods([mention["period"] for mention in mentions if _is_period(mention)], periods, either)
    groups = _group([mention for mention in mentions if not _is_period(mention)], either)
    # The period holds for the clocks in "evening, at seven or eight", but not in "morning or after six".
    if groups and len(names) == 1 and not (either and len(groups) == 1):
        return without_repeats([_window(group, names[0], periods) for group in groups])
    if len(groups) == 1 and names and not either:
        return _each_that_fits(groups[0], names, periods)
    windows = [_window([], name, periods) for name in names]
    return without_repeats(windows + [_window(group, None, periods) for group in groups])


def _is_period(mention: Fields) -> bool:
    return mention.keys() == {"period"}


def _join_periods(names: Sequence[str], periods: Periods, either: bool) -> list[str]:
    """Neighbours that make a narrower period become it. Of a period and a part of it, the part is kept."""
    joined: list[str] = []
    for name in names:
        pair = {*joined[-1:], name}
        narrower = [key for key, period in periods.items() if period.of == pair]
        if not either:
            shared = frozenset.intersection(*(periods[key].minutes for key in pair))
            narrower += [key for key in sorted(pair) if periods[key].minutes == shared]
        if len(pair) == 2 and narrower:
            joined[-1] = narrower[0]
        else:
            joined.append(name)
    return joined


def _group(mentions: Sequence[Fields], either: bool) -> list[list[Fields]]:
    groups: list[dict[str, Fields]] = []
    for mention in _share_halves(mentions):
        role = ROLES.get(mention.get("relation", ""), "point")
        if either or not groups or role in groups[-1]:
            groups.append({})
        groups[-1][role] = mention
    return [list(group.values()) for group in groups]


def _share_halves(mentions: Sequence[Fields]) -> list[Fields]:
    """In "seven or eight p m", seven is the one that comes just before the eight."""
    shared = list(mentions)
    for index, (mention, following) in enumerate(pairwise(mentions)):
        alike = mention.get("relation", "at") == following.get("relation", "at")
        if alike and "hour" in mention and "hour" in following and "until" not in mention:
            half = {name: following[name] for name in ("half", "period") if name in following}
            if mention["hour"] % 12 <= following["hour"] % 12 and not mention.keys() & {"half", "period"}:
                shared[index] = mention | half
    return shared


def _each_that_fits(group: Sequence[Fields], names: Sequence[str], periods: Periods) -> list[Fields]:
    """A clock beside several periods narrows those that it falls in, and leaves the others whole."""
    alone = _window(group, None, periods)
    allowed = _arc(minute_of_day(alone["from"]), minute_of_day(alone["to"]))
    windows = [_window(group if allowed & periods[name].minutes else [], name, periods) for name in names]
    if not any(allowed & periods[name].minutes for name in names):
        windows.append(alone)
    return without_repeats(windows)


def _window(group: Sequence[Fields], name: str | None, periods: Periods) -> Fields:
    period = periods[name] if name else None
    if period and not group:
        return {"from": period.start, "to": period.end, "said": [{"period": name}]}
    readings = product(*(_readings(mention, period, periods) for mention in group))
    possible = [(conditions, minutes) for conditions in readings if (minutes := _overlap(conditions))]
    # A window that runs past midnight is taken only when nothing else is left.
    possible = [each for each in possible if not {0, DAY - 1} <= each[1] or len(group) == 1] or possible
    if not possible:
        raise ImpossibleValue("contradictory_times")
    conditions, minutes = possible[0]
    said = [condition.said for condition in conditions]
    # A point or a span in a period needs no more of it: "early in the morning, around eight".
    open_ended = all(condition.relation in ROLES for condition in conditions)
    if period and open_ended and frozenset() < minutes & period.minutes < minutes:
        minutes &= period.minutes
        said.insert(0, {"period": name})
    start, end = _latest_run(minutes)
    assumed = {"assumed": True} if len(possible) > 1 else {}
    named = [period, *(periods[mention["period"]] for mention in group if "period" in mention)]
    late = any(each and each.start > each.end and start <= end <= DAWN for each in named)
    return (
        {"from": _hhmm(start), "to": _hhmm(end), "said": said} | assumed | ({NEXT_DAY: True} if late else {})
    )


def _overlap(conditions: Sequence[_Condition]) -> frozenset[int]:
    minutes = frozenset.intersection(*(condition.minutes for condition in conditions))
    roles = {ROLES.get(condition.relation): condition for condition in conditions}
    if not minutes and len(conditions) == 2 and roles.keys() == {"start", "end"}:
        start, end = roles["start"], roles["end"]
        if end.clock <= DAWN and start.clock >= NOON:
            return start.minutes | end.minutes
    return minutes


def _readings(mention: Fields, beside: DayPeriod | None, periods: Periods) -> list[_Condition]:
    """What one mention may mean, the likeliest first."""
    relation = mention.get("relation", "at")
    if "hour" not in mention:
        period = periods[mention["period"]]
        return [_Condition(relation, minute_of_day(period.end if relation == "after" else period.start))]
    if "until" not in mention:
        return [_Condition(relation, clock) for clock in _clocks(mention, relation, beside, periods)]
    starts, ends = (_clocks(edge, relation, None, periods) for edge in (mention, mention["until"]))
    if beside and len(starts) == len(ends) == 2:
        starts = _clocks(mention, relation, beside, periods)
    lengths = {(start, end): (end - start) % DAY or DAY for start, end in product(starts, ends)}
    shortest = min(lengths.values())
    return [_Condition(relation, *edges) for edges, length in lengths.items() if length == shortest]


def _clocks(fields: Fields, relation: str, beside: DayPeriod | None, periods: Periods) -> list[int]:
    """The minutes of the day that a clock may be, the likeliest first."""
    hour, minute, half = fields["hour"], fields.get("minute", 0), fields.get("half")
    if minute >= 60 or hour * 60 + minute > DAY or (half == "am" and 12 < hour < 24):
        raise ImpossibleValue("no_such_time", hour=hour, minute=minute)
    morning = (hour % 12 * 60 + minute - fields.get("minutes_to", 0)) % DAY
    both = [morning, (morning + NOON) % DAY]
    if half == 24 or not 1 <= hour <= 12:
        clocks = [both[12 <= hour < 24]]
    else:
        first = fields.get("likely_from", 0) * 60 or LIKELY_FROM.get(relation, USUALLY_FROM)
        clocks = [both[half == "pm"]] if half else sorted(both, key=lambda clock: (clock - first) % DAY)
    period = periods[fields["period"]] if "period" in fields else beside
    if period is None:
        return clocks
    nearest = min(
        clocks + both, key=lambda clock: min((clock - period.centre) % DAY, (period.centre - clock) % DAY)
    )
    if nearest in clocks:
        return [nearest]
    if clocks[0] in period.minutes or (
        relation in ROLES and _Condition(relation, clocks[0]).minutes & period.minutes
    ):
        return clocks
    raise ImpossibleValue("contradictory_times")


def _latest_run(minutes: frozenset[int]) -> tuple[int, int]:
    """Night "before eleven" is two runs, and the caller means the one that the clock cut short."""
    if len(minutes) == DAY:
        return 0, DAY - 1
    starts = [minute for minute in minutes if (minute - 1) % DAY not in minutes]
    start = max(starts)
    ends = [minute for minute in minutes if (minute + 1) % DAY not in minutes]
    return start, min(ends, key=lambda end: (end - start) % DAY)


def _arc(start: int, end: int) -> frozenset[int]:
    return frozenset((start + step) % DAY for step in range((end - start) % DAY + 1))


def minute_of_day(clock: int) -> int:
    return clock // 100 * 60 + clock % 100


def _hhmm(minutes: int) -> int:
    return minutes // 60 * 100 + minutes % 60
