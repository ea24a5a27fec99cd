"""Days that are counted from other days: "the Friday before", "the weekend of", "two days after"."""

from calendar import monthrange
from collections.abc import Sequence
from datetime import date, timedelta

from callframe.slu.values import Fields

SATURDAY, SUNDAY = 6, 7
LONG_WEEKEND_DAYS = 2  # a day this near a weekend is part of it


def counted_days(fields: Fields, first: date, last: date) -> list[date]:
    """The days that the fields name, on their side of the days from `first` to `last`."""
    if fields.get("side") == "of":
        return _days_of(fields, first, last)
    if fields.get("side") == "around":
        return days_between(first - timedelta(fields["length"]), last + timedelta(fields["length"]))
    step = direction(fields)
    edge = last if step > 0 else first
    further = timedelta(weeks=step * (fields.get("nth", 1) - 1))
    if "weekday" in fields:
        return [_beyond(edge, fields["weekday"], step) + further]
    if "set" in fields:
        near = _beyond(edge, SATURDAY if step > 0 else SUNDAY, step) + further
        return sorted([near, near + timedelta(step)])
    if "length" in fields:
        return sorted(edge + timedelta(step * count) for count in range(1, fields["length"] + 1))
    return [
        months_on(edge, step * fields.get("shift_months", 0)) + timedelta(step * abs(fields.get("shift", 0)))
    ]


def direction(fields: Fields) -> int:
    return -1 if fields.get("side") == "before" or fields.get("shift", 0) < 0 else 1


def lacks_base(fields: Fields) -> bool:
    """Whether it counts from a day that it does not name."""
    return "base" not in fields and ("side" in fields or fields.keys() - {"or", "relation"} == {"shift"})


def with_base_among(fields: Fields, earlier: Sequence[Fields]) -> Fields:
    """Counts from the last day said. In "Friday, the day before or the day after", both count from Friday."""
    if earlier and fields.get("which") == "following" and fields.keys() == {"weekday", "which"}:
        fields = {"weekday": fields["weekday"], "side": "after"}
    if not earlier or not lacks_base(fields):
        return fields
    base = earlier[-1]
    while base in earlier[1:] and base.get("base") in earlier and direction(base) != direction(fields):
        base = base["base"]
    return fields | {"base": base}


def month_after(day: date, count: int) -> tuple[int, int]:
    years, month = divmod(day.month - 1 + count, 12)
    return day.year + years, month + 1


def months_on(day: date, count: int) -> date:
    """The same day of another month, or its last if it is too short."""
    year, month = month_after(day, count)
    return date(year, month, min(day.day, monthrange(year, month)[1]))


def days_between(first: date, last: date) -> list[date]:
    return [first + timedelta(count) for count in range((last - first).days + 1)]


def _days_of(fields: Fields, first: date, last: date) -> list[date]:
    middle = first + (last - first) // 2
    if "weekday" in fields:
        return [_nearest(middle, fields["weekday"])]
    if "set" not in fields:
        monday = middle - timedelta(middle.weekday())
        return days_between(monday, monday + timedelta(6))
    saturday = _nearest(middle, SATURDAY)
    ends = [saturday, saturday + timedelta(1)]
    if min(abs((middle - end).days) for end in ends) <= LONG_WEEKEND_DAYS:
        ends.append(middle)
    return days_between(min(ends), max(ends))


def _nearest(day: date, weekday: int) -> date:
    return day + timedelta((weekday - day.isoweekday() + 3) % 7 - 3)


def _beyond(day: date, weekday: int, step: int) -> date:
    """The first such weekday after the day, or before it if the step is negative."""
    return day + timedelta(step * ((step * (weekday - day.isoweekday()) - 1) % 7 + 1))
