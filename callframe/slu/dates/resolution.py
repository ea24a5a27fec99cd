"""Turns the fields that a date grammar built into days of the calendar."""

import calendar
import math
from collections.abc import Sequence
from datetime import MAXYEAR, MINYEAR, date, timedelta

from callframe.slu.dates.counted_days import (
    counted_days,
    days_between,
    lacks_base,
    month_after,
    months_on,
    with_base_among,
)
from callframe.slu.dates.holidays import holiday_date
from callframe.slu.values import Fields, ImpossibleValue, spread_choices, without_repeats

MAX_RANGE_DAYS = 366
OPEN_RANGE_DAYS = 7  # "after the 10th" is the week that follows it
SHORT_YEARS_AHEAD = 10  # a two-digit year is at most this far in the future
MONTHS_BETWEEN_LEAP_DAYS = 8 * 12

SETS = {"weekdays": (1, 2, 3, 4, 5), "weekend": (6, 7)}
# The first and last day of each part, in a week and in a month.
WEEK_PARTS = {"early": (1, 3), "middle": (2, 4), "late": (4, 7)}
MONTH_PARTS = {"early": (1, 10), "middle": (11, 20), "late": (21, 31)}
# For each bound, whether it gives the first day or the last, and how far that is from the day named.
BOUNDS = {"over": (True, 1), "at_least": (True, 0), "under": (False, -1), "at_most": (False, 0)}
# Fields that answer the same question. Two mentions that answer one differently are two dates.
QUESTIONS = (
    ("weekday",),
    ("set",),
    ("day", "days", "holiday", "offset"),
    ("month", "months", "weeks", "within"),
    ("year", "years"),
    ("shift",),
)
STRETCHES = frozenset({"weeks", "months", "month", "within"})


def resolve_dates(
    mentions: Sequence[Fields], today: date, anchor: date | None = None, either: bool = False
) -> list[Fields]:
    """The days that one utterance's mentions of one slot stand for, as alternatives.

    `anchor` is the date that "the following day" or a return weekday counts from. `either` says that the
    caller joined the mentions by "or", so that a weekday beside a date is another day.
    """
    said, mentions = mentions, []
    for mention in said:
        mentions.append(with_base_among(mention, mentions))
    widened = [mention.get("base") for mention in mentions if mention.get("side") == "around"]
    mentions = _with_weekdays_among([mention for mention in mentions if mention not in widened], either)
    bounds = [mention for mention in mentions if mention.get("bound") in BOUNDS]
    # People who must be back "by the 11th" travel on the 11th.
    plain = [_unbounded(mention) for mention in mentions if mention not in bounds]
    dates = _share_months(_merge(list(spread_choices(plain)), either))
    try:
        if bounds and either:
            days = [day for bound in bounds for day in _within([bound], [], today, anchor)]
            return without_repeats(
                days + [day for fields in dates for day in _resolve(fields, today, anchor)]
            )
        if bounds:
            return _within(bounds, dates, today, anchor)
        return without_repeats([day for fields in dates for day in _resolve(fields, today, anchor)])
    except (OverflowError, ValueError) as error:  # past the calendar's last year
        raise ImpossibleValue("no_such_date", day=None, month=None) from error


def _with_weekdays_among(mentions: list[Fields], either: bool) -> list[Fields]:
    """In "the week before Easter, on Tuesday", the weekday is one of the counted days."""
    weekdays = [fields for fields in mentions if fields.keys() - {"every"} == {"weekday"}]
    others = [fields for fields in mentions if fields not in weekdays]
    if len(others) != 1 or "base" not in others[0] or others[0]["base"] in weekdays:
        return mentions
    if not weekdays or (either and len(weekdays) == 1):
        return mentions
    return [others[0] | {"on": fields["weekday"]} for fields in weekdays]


def _merge(mentions: Sequence[Fields], either: bool) -> list[Fields]:
    """Joins the parts of one date. A week or a month that is said alone holds for every day named."""
    days = [mention for mention in mentions if not _is_stretch(mention)]
    stretches = [mention for mention in mentions if _is_stretch(mention)]
    merged: list[Fields] = []
    for mention in days:
        if merged and not either and _agree(merged[-1], mention):
            merged[-1] = merged[-1] | mention
        else:
            merged.append(mention)
    if len(stretches) == len(merged) == 1 and _is_range(merged[0]) and not either:
        return [_range_inside(stretches[0], merged[0], said_first=mentions[0] is stretches[0])]
    if len(stretches) == 1 and merged and not (either and len(merged) == 1):
        return [_inside(stretches[0], fields) for fields in merged]
    return merged + stretches


def _inside(stretch: Fields, fields: Fields) -> Fields:
    if "base" in fields:
        return fields | {"base": _inside(stretch, fields["base"])}
    return stretch | fields if _agree(fields, stretch) else fields


def _range_inside(stretch: Fields, fields: Fields, said_first: bool) -> Fields:
    """The week or month is that of the end beside it: "Sunday till Monday next week" starts in this one."""
    near = {name: value for name, value in fields.items() if name not in ("until", "last_day")}
    far = fields.get("until") or {"day": fields["last_day"]}
    unit = "weekday" if "weeks" in stretch else "day"
    if "within" in stretch or unit not in far or not _agree(far, stretch):
        return fields
    if near.keys() != {unit}:
        return near | {"until": stretch | far}
    if said_first or near[unit] <= far[unit] or stretch.get("weeks") == 0:
        return stretch | near | {"until": far}
    if unit == "weekday":
        return near | {"weeks": stretch["weeks"] - 1, "which": "this", "until": far}
    return near | {"until": stretch | far}


def is_one_range(mentions: Sequence[Fields]) -> bool:
    """Whether both ends of the days were named."""
    days = [mention for mention in mentions if not _is_stretch(mention)]
    return len(days) == 1 and _is_range(days[0])


def _is_stretch(fields: Fields) -> bool:
    return fields.keys() <= STRETCHES | {"year"}


def _agree(one: Fields, other: Fields) -> bool:
    if any(_is_range(fields) or _is_counted(fields) for fields in (one, other)):
        return False
    for question in QUESTIONS:
        first, second = ({name: part[name] for name in question if name in part} for part in (one, other))
        if first and second and first != second:
            return False
    return True


def _is_range(fields: Fields) -> bool:
    return "until" in fields or "last_day" in fields


def _is_counted(fields: Fields) -> bool:
    return "base" in fields or lacks_base(fields)


def _share_months(dates: Sequence[Fields]) -> list[Fields]:
    """A day with no month takes its neighbour's, unless that would put the two out of order."""
    shared = list(dates)
    steps = [(index, index - 1) for index in range(1, len(shared))]
    for index, beside in steps + [(before, after) for after, before in reversed(steps)]:
        fields, neighbour = shared[index], shared[beside]
        if fields.keys() & {"month", "months"} or "day" not in fields or "day" not in neighbour:
            continue
        if (fields["day"] - neighbour["day"]) * (index - beside) >= 0:
            shared[index] = {k: v for k, v in neighbour.items() if k in ("month", "months", "year")} | fields
    return shared


def _resolve(fields: Fields, today: date, anchor: date | None) -> list[Fields]:
    if _is_range(fields):
        return _range(fields, today, anchor)
    if fields == {"shift": 0} and anchor is None:
        return []  # the same day as a trip on any day is any day
    if _is_counted(fields):
        days = _counted(fields, today, anchor)
        days = _on_weekday(fields["on"], days) if "on" in fields else days
        of = "weekend" if "set" in fields and len(days) == 2 else "range"
        return [_dated(day) | ({"of": of} if days[1:] else {}) for day in days]
    if fields.keys() & {"day", "days", "shift", "holiday"}:
        return [_dated(_one_day(fields, today, anchor))]
    wanted = [fields["weekday"]] if "weekday" in fields else SETS.get(fields.get("set", ""), range(1, 8))
    of = fields.get("set", "range")
    if fields.keys() & STRETCHES:
        stretch = _span(fields["within"], today, anchor) if "within" in fields else _stretch(fields, today)
        days = [day for day in stretch if day.isoweekday() in wanted and _is_in_part(day, fields)]
        if not days and fields.keys() & {"part", "nth", "within"}:
            raise ImpossibleValue("no_such_date", day=None, month=None)
        if len(days) > 1:
            return [_dated(day) | {"of": of} for day in days]
        if days:
            return [_dated(days[0])]
    if "weekday" in fields:
        every = fields.get("every")
        return [{"weekday": fields["weekday"]} if every else _dated(_one_day(fields, today, anchor))]
    if "which" not in fields:
        return [{"weekday": weekday, "of": of} for weekday in wanted]
    start = max(today, anchor or today)
    if fields["which"] != "this":
        start = _on_or_after(start + timedelta(1), wanted[0])
    days = days_between(start, _on_or_after(start, wanted[-1]))
    return [_dated(day) | {"of": of} for day in days if day.isoweekday() in wanted]


def _counted(fields: Fields, today: date, anchor: date | None) -> list[date]:
    """A yearly base may have gone by: on Black Friday, the Sunday after Thanksgiving is two days off."""
    if "base" not in fields:
        if anchor is None:
            raise ImpossibleValue("no_earlier_date")
        return counted_days(fields, anchor, anchor)
    base = _unbounded(fields["base"])
    yearly = _is_yearly(base)
    start = months_on(today, -12) if yearly else today
    while True:
        named = [day["date"] for day in resolve_dates([base], start, anchor) if "date" in day]
        if not named:
            raise ImpossibleValue("no_earlier_date")
        first, last = date.fromisoformat(min(named)), date.fromisoformat(max(named))
        days = counted_days(fields, first, last)
        if days[-1] >= today or not yearly:
            return [day for day in days if day >= today] or days
        start = last + timedelta(1)


def _on_weekday(weekday: int, days: list[date]) -> list[date]:
    if kept := [day for day in days if day.isoweekday() == weekday]:
        return kept
    by_weekday = _on_or_after(days[0], weekday)
    raise ImpossibleValue("weekday_mismatch", by_date=_dated(days[0]), by_weekday=_dated(by_weekday))


def _is_yearly(fields: Fields) -> bool:
    if "base" in fields:
        return _is_yearly(fields["base"])
    fixed = fields.keys() & {"year", "years", "weekday", "days", "until", "last_day", "or"}
    return not fixed and ("holiday" in fields or {"month", "day"} <= fields.keys())


def _span(length: Fields, today: date, anchor: date | None) -> list[date]:
    """The days from now until so many months, days or hours have passed."""
    first, hours = max(today, anchor or today), length.get("hours", 0)
    days = length.get("days", 0) + (math.ceil(hours / 24) if hours >= 24 else 0)
    last = months_on(first, length.get("months", 0)) + timedelta(days)
    if (last - first).days > MAX_RANGE_DAYS:
        raise ImpossibleValue("range_too_long", limit=MAX_RANGE_DAYS)
    return days_between(first, last)


def _one_day(fields: Fields, today: date, anchor: date | None) -> date:
    if _is_counted(fields):
        return _counted(fields, today, anchor)[0]
    if "years" in fields:
        fields = fields | {"year": today.year + fields["years"]}
    if "holiday" in fields:
        day = holiday_date(fields, today, _full_year(fields["year"], today) if "year" in fields else None)
    elif "day" in fields:
        day = _calendar_day(fields, today, anchor)
    elif "days" in fields:
        day = today + timedelta(fields["days"])
    elif "weekday" in fields:
        day = _named_day(fields, today, anchor)
    else:
        day = anchor or today
    if fields.get("weekday", day.isoweekday()) != day.isoweekday():
        by_weekday = _named_day(fields, today, anchor)
        raise ImpossibleValue("weekday_mismatch", by_date=_dated(day), by_weekday=_dated(by_weekday))
    return day + timedelta(fields.get("shift", 0) * (-1 if fields.get("back") else 1))


def _named_day(fields: Fields, today: date, anchor: date | None) -> date:
    which = fields.get("which")
    start = today if which == "this" else today + timedelta(1)
    if fields.get("weeks"):
        start = _stretch(fields, today)[0]
    elif anchor:
        start = max(anchor + timedelta(which == "following"), start if which else anchor)
    return _on_or_after(start, fields["weekday"])


def _calendar_day(fields: Fields, today: date, anchor: date | None) -> date:
    day, start = fields["day"], today
    if "months" in fields:
        months = [month_after(today, fields["months"])]
    elif "month" in fields and "year" in fields:
        months = [(_full_year(fields["year"], today), fields["month"])]
    else:
        start = today if "month" in fields else anchor or today
        ahead = (month_after(start, count) for count in range(MONTHS_BETWEEN_LEAP_DAYS + 1))
        months = [
            (year, month)
            for year, month in ahead
            if month == fields.get("month", month) and (year, month, day) >= start.timetuple()[:3]
        ]
    for year, month in months:
        is_month = MINYEAR <= year <= MAXYEAR and 1 <= month <= 12
        if is_month and 1 <= day <= calendar.monthrange(year, month)[1]:
            return date(year, month, day)
    raise ImpossibleValue(
        "no_such_date", day=day, month=months[0][1] if len(months) == 1 else fields.get("month")
    )


def _stretch(fields: Fields, today: date) -> list[date]:
    """The days of a week or a month, less any that have gone by. A month with its year is whole."""
    if "weeks" in fields:
        first = today + timedelta(weeks=fields["weeks"], days=-today.weekday())
        return days_between(max(first, today), first + timedelta(6))
    if "year" in fields:
        first = _calendar_day(fields | {"day": 1}, today, None)
    else:
        ahead = fields["months"] if "months" in fields else (fields["month"] - today.month) % 12
        first = max(today, date(*month_after(today, ahead), 1))
    return days_between(first, first.replace(day=calendar.monthrange(first.year, first.month)[1]))


def _is_in_part(day: date, fields: Fields) -> bool:
    """For "early next week" and "the last Friday of March". A weekend is counted by its Saturday."""
    if "nth" in fields:
        counted = day - timedelta(fields.get("set") == "weekend" and day.isoweekday() == 7)
        is_last = (counted + timedelta(7)).month != counted.month
        return counted.month == day.month and (
            is_last if fields["nth"] < 0 else (counted.day + 6) // 7 == fields["nth"]
        )
    if "part" not in fields:
        return True
    first, last = (WEEK_PARTS if "weeks" in fields else MONTH_PARTS)[fields["part"]]
    return first <= (day.isoweekday() if "weeks" in fields else day.day) <= last


def _range(fields: Fields, today: date, anchor: date | None) -> list[Fields]:
    near = {name: value for name, value in fields.items() if name not in ("until", "last_day")}
    near, far = _share_months([near, fields.get("until") or {"day": fields["last_day"]}])
    if near.keys() | far.keys() <= {"weekday", "every"}:
        length = (far["weekday"] - near["weekday"]) % 7 + 1
        return [{"weekday": (near["weekday"] + step - 1) % 7 + 1, "of": "range"} for step in range(length)]
    first = _one_day(near, today, anchor)
    last = _one_day(far, first if far.keys() & {"month", "holiday", "base"} else today, first)
    # Counted on from July 5th, July 3rd is next year's, which nobody means.
    went_round = "year" not in far and (last.year, last.month) == (first.year + 1, first.month)
    if last < first or went_round:
        raise ImpossibleValue("backward_range")
    if (last - first).days >= MAX_RANGE_DAYS:
        raise ImpossibleValue("range_too_long", limit=MAX_RANGE_DAYS)
    return [_dated(day) | {"of": "range"} for day in days_between(first, last)]


def _within(
    bounds: Sequence[Fields], dates: Sequence[Fields], today: date, anchor: date | None
) -> list[Fields]:
    """The days "before Friday" or "after the 10th", and of them those that the other mentions name."""
    edges: dict[bool, date] = {}  # by whether it is the first day
    for fields in sorted(bounds, key=lambda fields: not BOUNDS[fields["bound"]][0]):
        is_first, step = BOUNDS[fields["bound"]]
        named = _unbounded(fields)
        days = [day["date"] for day in _resolve(named, today, edges.get(True, anchor)) if "date" in day]
        if not days:
            raise ImpossibleValue("no_earlier_date")
        edges[is_first] = date.fromisoformat(days[-1 if is_first == bool(step) else 0]) + timedelta(step)
    first = edges.get(True) or max(today, anchor or today)
    weekly = all(fields.keys() <= {"weekday", "every", "set"} for fields in dates)
    last = edges.get(False) or first + timedelta((OPEN_RANGE_DAYS if weekly else MAX_RANGE_DAYS) - 1)
    if (last - first).days >= MAX_RANGE_DAYS:
        raise ImpossibleValue("range_too_long", limit=MAX_RANGE_DAYS)
    field = "weekday" if weekly else "date"
    wanted = {day.get(field) for fields in dates for day in _resolve(fields, today, anchor)}
    found = [day for day in map(_dated, days_between(first, last)) if not dates or day[field] in wanted]
    if not found:
        raise ImpossibleValue("backward_range")
    span = date.fromisoformat(found[-1]["date"]) - date.fromisoformat(found[0]["date"])
    return [day | {"of": "range"} for day in found] if found[1:] and span.days < len(found) else found


def _unbounded(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if name != "bound"}


def _full_year(year: int, today: date) -> int:
    latest = today.year + SHORT_YEARS_AHEAD
    return year if year >= 100 else latest - (latest - year) % 100


def _on_or_after(start: date, weekday: int) -> date:
    return start + timedelta((weekday - start.isoweekday()) % 7)


def _dated(day: date) -> Fields:
    return {"date": day.isoformat(), "weekday": day.isoweekday()}
